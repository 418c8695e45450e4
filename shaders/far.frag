#version 330 core
// Far land, whose colour is settled at its corners; and far water, which shaders/terrain.frag must match.
// Variants: WATER

out vec4 pixel;

#ifdef WATER
#include "atmosphere.glsl"

uniform sampler2D waves;

in vec3 offset;
flat in vec3 body;

void main() {
    // Waves are too small to see from here, but the patches where the wind ruffles them are not.
    vec2 wave = texture(waves, (offset.xz + world_offset.xz) / 256.0 + seconds * 0.002).rg - 0.5;
    vec3 view = normalize(offset), normal = normalize(vec3(wave.x * 0.12, 1.0, wave.y * 0.12));
    vec3 mirrored = reflect(view, normal);
    mirrored.y = abs(mirrored.y);
    float glance = 1.0 - abs(dot(view, normal));
    glance *= glance;
    float glint = max(dot(mirrored, key), 0.0);
    glint = min(pow(glint, 260.0) * 1.6 + pow(glint, 24.0) * 0.16, 1.0);
    vec3 colour = mix(body, sky_colour(mirrored), 0.04 + 0.8 * glance * glance) +
                  (key_colour * 1.2 + dot(key_colour, vec3(0.2))) * glint;
    pixel = vec4(fogged(toned(colour), offset), 1.0);
}
#else
centroid in vec3 colour;

void main() { pixel = vec4(colour, 1.0); }
#endif
