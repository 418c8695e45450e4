#version 330 core
// Expands a packed Quad (src/client/mesh/mesher.h) into four corners. There are no vertex attributes.
#include "atmosphere.glsl"

uniform usamplerBuffer quads;   // The shape; then the texture layer, with the chunk's slot above it.
uniform isamplerBuffer origins; // By slot: the chunk's position.
uniform mat4 view_projection;
uniform ivec3 home_chunk; // The chunk that the eyes are in,
uniform vec3 home_corner; // and its corner, from the eyes.
uniform float overlap;

out vec3 offset;
out vec2 uv;
flat out vec4 light_and_layer;
flat out vec3 facing;

const float SURFACE_DROP = 0.12;

void main() {
    uvec2 quad = texelFetch(quads, gl_VertexID >> 2).xy;
    ivec3 chunk = texelFetch(origins, int(quad.y >> 16)).xyz - home_chunk;
    vec3 cell = vec3(uvec3(quad.x, quad.x >> 10, quad.x >> 5) & 31u);
    vec2 size = vec2(uvec2(quad.x >> 15, quad.x >> 20) & 31u) + 1.0;
    uint face = quad.x >> 25 & 7u;

    // Arithmetic and not tables: a software renderer pays dearly for an indexed array.
    vec3 across = vec3(equal(uvec3(face >> 1), uvec3(0, 1, 2)));
    vec3 wide = vec3(1.0 - across.x, 0.0, across.x);
    vec3 high = vec3(0.0, 1.0 - across.y, across.y);
    float positive = float(face & 1u);
    vec3 normal = across * (positive * 2.0 - 1.0);

    // Half the faces run their width backward, which keeps them counter-clockwise and their texture unmirrored.
    float turn = dot(cross(wide, high), normal);
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    corner.x = 0.5 + (corner.x - 0.5) * turn;
    vec3 local = cell + across * positive + wide * corner.x * size.x + high * corner.y * size.y;
    local.y -= SURFACE_DROP * float(quad.x >> 28 & 1u) * max(corner.y, across.y);
    uv = vec2(dot(local, wide) * turn, -dot(local, high));

    // Merged quads meet in T-junctions. Growing each by a sliver of a pixel closes the pinholes there.
    offset = vec3(chunk * 32) + home_corner + local;
    vec3 outward = wide * (corner.x - 0.5) + high * (corner.y - 0.5);
    gl_Position = view_projection * vec4(offset + outward * overlap * length(offset), 1.0);
    light_and_layer = vec4(daylight(normal), float(quad.y & 0xffffu));
    facing = normal;
}
