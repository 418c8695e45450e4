#version 330 core
// A unit cube of 36 vertices, with a texture layer for each face. There are no vertex attributes.
#include "atmosphere.glsl"

uniform mat4 view_projection;
uniform mat4 model;
uniform int layers[6];

out vec3 offset;
out vec2 uv;
flat out vec4 light_and_layer;

// For each Face: its normal, and the directions of a texture's right and up, seen from outside.
const vec3 NORMALS[6] = vec3[](vec3(-1, 0, 0), vec3(1, 0, 0), vec3(0, -1, 0), vec3(0, 1, 0), vec3(0, 0, -1), vec3(0, 0, 1));
const vec3 RIGHTS[6] = vec3[](vec3(0, 0, 1), vec3(0, 0, -1), vec3(1, 0, 0), vec3(1, 0, 0), vec3(-1, 0, 0), vec3(1, 0, 0));
const vec3 UPS[6] = vec3[](vec3(0, 1, 0), vec3(0, 1, 0), vec3(0, 0, 1), vec3(0, 0, -1), vec3(0, 1, 0), vec3(0, 1, 0));
const vec2 CORNERS[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1));

void main() {
    int face = gl_VertexID / 6;
    vec2 corner = CORNERS[gl_VertexID % 6];
    vec3 local = 0.5 + NORMALS[face] * 0.5 + RIGHTS[face] * (corner.x - 0.5) + UPS[face] * (corner.y - 0.5);
    offset = (model * vec4(local, 1.0)).xyz;
    // The west side is mirrored, so that both sides of a head have their front at the front.
    uv = vec2(face == 0 ? 1.0 - corner.x : corner.x, 1.0 - corner.y) * 0.998 + 0.001;
    vec3 light = mix(daylight(normalize(mat3(model) * NORMALS[face])), vec3(1.0), 0.35);
    light_and_layer = vec4(light, layers[face]);
    gl_Position = view_projection * vec4(offset, 1.0);
}
