#version 330 core
// Expands a FarQuad (src/client/mesh/far_mesher.h) into four corners. There are no vertex attributes.
// Variants: WATER
#include "atmosphere.glsl"

uniform usamplerBuffer far_quads;
uniform mat4 far_projection;

#ifdef WATER
out vec3 offset;
flat out vec3 body;
#else
centroid out vec3 colour;
#endif

const uint FOOTED = 1u, GROUND = 2u, GLOWING = 4u, BURIED = 5u;
const float SURFACE_DROP = 0.125;

void main() {
    uvec4 quad = texelFetch(far_quads, gl_VertexID >> 2);
    uint face = quad.z >> 26 & 7u, kind = quad.z >> 29;
    uvec3 steps = uvec3(quad.x, quad.y, quad.x >> 16) - uvec3(home_chunk * 32);
    vec3 corner = vec3(int(steps.x << 16) >> 16, int(steps.y), int(steps.z << 16) >> 16) + home_corner;

    vec3 across = vec3(equal(uvec3(face >> 1), uvec3(0, 1, 2)));
    vec3 wide = vec3(1.0 - across.x, 0.0, across.x), lengthwise = vec3(0.0, across.y - 1.0, across.y);
    vec3 normal = across * (float(face & 1u) * 2.0 - 1.0);
    vec2 size = vec2(quad.z & 0xfffu, quad.z >> 12 & 0x3fffu) + 1.0;
    vec2 within = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    within.x = 0.5 + (within.x - 0.5) * dot(cross(wide, lengthwise), normal);
    vec3 place = corner + wide * within.x * size.x + lengthwise * within.y * size.y;
    float foot = within.y * (1.0 - across.y);
    // Water must meet the near water, and on dry land so little does not show.
    place.y -= SURFACE_DROP;
    // Quads meet in T-junctions. Growing each by a sliver of a pixel closes the pinholes there, but a wall
    // that grew upward would show through the top beside it.
    vec3 growth = wide * (within.x - 0.5) + lengthwise * (within.y - 0.5 * across.y);
    gl_Position = far_projection * vec4(place + growth * (0.06 * pixel_angle * length(place)), 1.0);

    vec3 paint = vec3(uvec3(quad.w, quad.w >> 8, quad.w >> 16) & 255u) / 255.0;
    vec3 from_sky = ambient_on(normal) + GLOOM * lamp_shade(normal), from_sun = key_on(normal);
#ifdef WATER
    offset = place;
    body = paint * (from_sky + from_sun);
#else
    // A column stands for many steps, which from afar take the light as one slope.
    vec2 slope = (vec2(quad.w >> 24 & 15u, quad.w >> 28) - 8.0) / 4.0;
    vec3 upward = normalize(vec3(-slope.x, 1.0, -slope.y));
    float relief = kind == GROUND ? 0.5 : 0.0;
    from_sun = mix(from_sun, key_on(upward), relief);
    float open = kind == FOOTED || kind == GROUND ? 1.0 - 0.34 * foot : 1.0;
    vec3 light = from_sky * open + from_sun * (0.5 + 0.5 * open);
    light = kind == GLOWING ? max(light, 1.0) : kind == BURIED ? mix(GLOOM, light, exposure) : light;
    vec4 fog = fog_at(place);
    colour = mix(toned(paint * light), fog.rgb, fog.a);
#endif
}
