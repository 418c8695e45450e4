#version 330 core
// Expands a FarQuad (src/client/mesh/far_mesher.h) into four corners. There are no vertex attributes.
// Variants: WATER
#include "atmosphere.glsl"

uniform usamplerBuffer far_quads;
uniform mat4 far_projection;

#ifdef WATER
// A software renderer reads a flat input much faster than a uniform.
out vec3 offset;
out vec2 uv;
centroid out vec3 sky;
centroid out vec4 corner_fog;
flat out vec3 body, sun_or_moon, glitter;
#else
centroid out vec3 colour;
#endif

const uint FOLIAGE = 1u, GROUND = 2u, GLOWING = 4u, BURIED = 5u;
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
#ifdef WATER
    // At a glancing angle it takes more to make that sliver, and there is no wall behind to fill in.
    growth *= min(length(place) / max(abs(place.y), 0.01), 16.0);
#endif
    gl_Position = far_projection * vec4(place + growth * (0.06 * pixel_angle * length(place)), 1.0);

    vec3 paint = vec3(uvec3(quad.w, quad.w >> 8, quad.w >> 16) & 255u) / 255.0;
    vec3 from_sky = ambient_on(normal) + GLOOM * lamp_shade(normal), from_sun = key_on(normal);
#ifdef WATER
    offset = place;
    uv = (place.xz + world_offset.xz) / 256.0 + seconds * 0.002;
    sky = sky_colour(normalize(vec3(place.x, abs(place.y), place.z)));
    corner_fog = fog_at(place);
    body = paint * (from_sky + from_sun);
    sun_or_moon = key;
    glitter = key_colour * 1.2 + dot(key_colour, vec3(0.2));
#else
    // A column stands for many steps, which from afar take the light as one slope, and shade each other.
    vec2 slope = (vec2(quad.w >> 24 & 15u, quad.w >> 28) - 8.0) / 4.0;
    float ground = float(kind == GROUND), foliage = float(kind == FOLIAGE);
    vec3 upward = normalize(vec3(-slope.x * ground, 1.0, -slope.y * ground));
    float coarse = smoothstep(200.0, 900.0, length(place));
    from_sun = mix(from_sun, key_on(upward), ground * (0.25 + 0.5 * coarse) + foliage * 0.45 * (1.0 - foot));
    float open = 1.0 - ground * (1.0 - across.y) * mix(0.14 + 0.26 * foot, 0.17, coarse) - foliage * foot * 0.16;
    vec3 light = (from_sky + from_sun) * open;
    light = kind == GLOWING ? max(light, 1.0) : kind == BURIED ? mix(GLOOM, light, exposure) : light;
    vec4 fog = fog_at(place);
    colour = mix(toned(paint * light), fog.rgb, fog.a);
#endif
}
