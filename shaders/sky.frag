#version 330 core
// Variants: STARS
#include "atmosphere.glsl"

uniform sampler2D clouds; // Red is their thickness, and green how it falls off toward +x.
uniform mat3 heavens;     // Turns a direction into the frame of the stars, in which the sun is at +x.
uniform float moon_phase; // In radians; 0 is full.

in vec3 ray;
flat in Air air;
flat in vec4 drift_clearness_and_day;
flat in vec4 lit_and_slant;
flat in vec3 shaded, sunlight;

out vec4 pixel;

#ifdef STARS
vec3 hash(vec3 cell) {
    uvec3 bits = uvec3(ivec3(cell) + 4096) * uvec3(1597334673u, 3812015801u, 2798796415u);
    bits = (bits.x ^ bits.y ^ bits.z) * uvec3(1597334673u, 3812015801u, 2798796415u);
    return vec3((bits ^ bits >> 15) & 0xffffu) / 65535.0;
}

// Space is cut into cubes, and some that the sphere passes through hold a star.
vec3 stars(vec3 direction) {
    const float CELLS = 64.0;
    vec3 cell = floor(direction * CELLS), chance = hash(cell);
    vec3 star = cell + 0.3 + 0.4 * chance;
    float strength = fract(dot(chance, vec3(37.0, 59.0, 83.0)));
    float band = max(1.0 - abs(direction.z * 0.8 + direction.y * 0.6) * 3.5, 0.0);
    strength = pow(strength, 16.0 - band * 10.0) * step(abs(length(star) - CELLS), 0.3);
    float radius = max(pixel_angle, 0.0012) * (1.0 + strength * 0.35);
    float disc = max(1.0 - distance(normalize(star), direction) / radius, 0.0);
    float twinkle = 0.8 + 0.2 * sin(seconds * 3.1415927 + chance.x * 40.0);
    return mix(vec3(0.7, 0.8, 1.0), vec3(1.0, 0.88, 0.72), chance.y) * disc * strength * twinkle * 1.9 +
           vec3(0.028, 0.026, 0.042) * band * band;
}

vec3 with_moon(vec3 colour, vec3 direction) {
    vec2 place = direction.yz / 0.05;
    float edge = direction.x < 0.0 ? dot(place, place) : 1e4;
    vec3 normal = vec3(place, sqrt(max(1.0 - edge, 0.0)));
    float lit = smoothstep(-0.05, 0.2, dot(normal, vec3(0.0, sin(moon_phase), cos(moon_phase))));
    float seas = textureLod(clouds, place * 0.07 + 0.4, 0.0).r;
    vec3 moon = mix(zenith * 1.25, vec3(0.96, 0.96, 0.9) * (1.12 - seas * 0.6), lit);
    vec3 halo = vec3(0.16, 0.19, 0.26) * (0.6 + 0.4 * cos(moon_phase)) / (1.0 + edge * 0.25);
    return mix(colour + halo * night, max(moon, colour * (1.0 - night)), 1.0 - smoothstep(0.93, 1.0, edge));
}
#endif

void main() {
    vec3 direction = normalize(ray);
    vec3 colour = sky_colour_in(air, direction);
    float day = drift_clearness_and_day.w;
    // Nothing shows below the horizon, where the land fades into the plain colour of the sky.
    float clear = smoothstep(-0.005, 0.05, direction.y) * drift_clearness_and_day.z;
    vec3 beyond = colour;

#ifdef STARS
    vec3 fixed_direction = heavens * direction;
    beyond = with_moon(beyond + stars(fixed_direction) * night * night * min(direction.y * 4.0, 1.0), fixed_direction);
#endif
    float from_sun = 1.0 - dot(direction, air.sun);
    float halo = 0.0022 / (from_sun + 0.003);
    beyond = mix(beyond, sunlight, halo * day) + vec3(0.5, 0.45, 0.35) * (1.0 - smoothstep(0.0007, 0.001, from_sun));

    vec2 cloud = textureLod(clouds, direction.xz / (max(direction.y, 0.0) + 0.14) * 0.2 + drift_clearness_and_day.xy, 0.0).rg;
    float cover = smoothstep(0.52, 0.66, cloud.r) * smoothstep(0.02, 0.2, direction.y);
    float lit = clamp(1.0 - (cloud.r - 0.56) * 2.3 + (cloud.g - 0.5) * lit_and_slant.w, 0.0, 1.0);
    vec3 vapour = mix(shaded, lit_and_slant.rgb, lit) + sunlight * (0.03 / (from_sun + 0.08)) * lit * day;
    pixel = vec4(mix(colour, mix(beyond, vapour, cover * 0.93), clear), 1.0);
    // A hair of noise hides the bands of eight bits in a smooth sky.
    pixel.rgb += (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
}
