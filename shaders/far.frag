#version 330 core
// Far land, whose colour is settled at its corners; and far water, which shaders/terrain.frag must match.
// Variants: WATER

out vec4 pixel;

#ifdef WATER
#include "atmosphere.glsl"

uniform sampler2D waves;

in vec3 offset;
in vec2 uv;
centroid in vec3 sky;
centroid in vec4 corner_fog;
flat in vec3 body, sun_or_moon, glitter;

void main() {
    // Single waves fade with distance, and leave the patches where the wind ruffles the water.
    vec2 wave = texture(waves, uv).rg - 0.5;
    float ripple = texture(waves, uv * 16.0).r - 0.5;
    vec3 view = normalize(offset), normal = normalize(vec3(wave.x * 0.12, 1.0, wave.y * 0.12));
    float glance = 1.0 - abs(dot(view, normal)), square = glance * glance;
    float glint = max(dot(reflect(view, normal), sun_or_moon), 0.0);
    glint = min(pow(glint, 260.0) * 1.6 + pow(glint, 24.0) * 0.16, 1.0);
    vec3 colour = mix(body * (1.04 + ripple * 0.4), sky, 0.02 + 0.72 * square * square * glance) + glitter * glint;
    pixel = vec4(mix(toned(colour), corner_fog.rgb, corner_fog.a), 1.0);
}
#else
centroid in vec3 colour;

void main() { pixel = vec4(colour, 1.0); }
#endif
