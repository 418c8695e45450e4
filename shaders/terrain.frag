#version 330 core
// Variants: SHAPES CUTOUT TRANSLUCENT SHADOWS CAUSTICS PACKED
#include "atmosphere.glsl"
#include "shadow.glsl"
#include "tiles.glsl"

uniform sampler2D waves; // Red and green are slopes, and blue is the light that they gather.

in vec3 offset;
in vec2 uv;
centroid in vec4 shade;
centroid in vec2 within;
flat in vec4 twist;
flat in vec4 key_and_layer;
flat in vec3 facing;
in vec3 fog_colour, fog_terms;

out vec4 pixel;

// Two trains of waves that cross. Both repeat within the periods of `world_offset` and `seconds`.
vec3 waves_at(vec2 place) {
    return texture(waves, place / 16.0 + seconds * vec2(0.020, 0.010)).rgb +
           texture(waves, place.yx * (3.0 / 32.0) - seconds * vec2(0.015, 0.030)).grb - vec3(1.0, 1.0, 0.0);
}

#if defined(SHAPES) || defined(TRANSLUCENT)
flat in vec3 stream;
#endif

#ifdef TRANSLUCENT
flat in vec4 depths;
flat in float is_liquid;
flat in Air air;

vec4 blended(vec4 texel, vec3 light, float sunlit, float open) {
    vec3 view = normalize(offset), place = offset + world_offset;
    // On a stream the waves are short, and run with it. On a fall they are drawn out into streaks.
    float runs = min(dot(stream.xy, stream.xy), 1.0), falls = runs * (1.0 - abs(facing.y));
    vec2 still = mix(vec2(place.x + place.z, place.y), place.xz, abs(facing.y));
    vec2 running = (floor(uv * 16.0) / 16.0 - stream.xy * seconds * 2.0) * mix(vec2(4.0), vec2(12.0, 2.0), falls);
    vec3 wave = waves_at(mix(still, running, runs)) * is_liquid;
    vec3 normal = normalize(facing + vec3(wave.x, 0.0, wave.y) * 0.3);
    float glance = 1.0 - abs(dot(view, normal));

    float depth = mix(mix(depths.x, depths.y, within.x), mix(depths.z, depths.w, within.x), within.y);
    depth = max(depth, runs * 0.55);
    // A blue liquid is green and clear in the shallows, like water. Any other keeps its colour and its body.
    float watery = clamp(min(texel.g - texel.r, texel.b - texel.g) * 10.0, 0.0, 1.0);
    vec3 water = texel.rgb * mix(vec3(1.15 - 0.35 * depth), mix(vec3(0.7, 1.75, 1.3), vec3(0.42, 0.8, 0.9), depth), watery) * (1.0 + wave.x * 0.3);
    float foam = smoothstep(0.0, 0.09, 0.17 + wave.x * 0.16 + wave.z * 0.05 - depth);
    foam = mix(foam, smoothstep(0.1, 0.6, wave.x + wave.z * 0.25) * 0.7, runs) * (0.3 + 0.7 * watery);
    vec4 body = vec4(mix(water, vec3(0.95), foam * 0.75), max(mix(0.36, 0.88, depth * (0.3 + 0.7 * depth)), foam * 0.55));
    body.a = max(body.a, texel.a * 0.85 * (1.0 - watery));
    body = mix(texel, body, is_liquid);
    body.rgb *= light;

    // From below, the sky shows through a wavering window overhead.
    if (!gl_FrontFacing) return vec4(air.murk * (0.85 + wave.z * 0.3) + key_colour * sunlit * wave.z * 0.2, smoothstep(0.0, 0.55, glance) * 0.6 + 0.4);

    // At a glancing angle a smooth surface mirrors the sky, and hides what is behind it.
    vec3 mirrored = reflect(view, normal);
    mirrored.y = abs(mirrored.y);
    float mirror = (0.04 + 0.86 * glance * glance * glance * glance) * (0.45 + 0.55 * is_liquid);
    float glint = max(dot(mirrored, key), 0.0);
    glint = min(pow(glint, 260.0) * 2.4 + pow(glint, 24.0) * 0.16, 1.0) * sunlit * is_liquid;
    vec3 colour = mix(body.rgb, sky_colour_in(air, mirrored) * open, mirror) + (key_colour * 1.2 + dot(key_colour, vec3(0.2))) * glint;
    return vec4(toned(colour), mix(body.a, 1.0, max(mirror, glint * min(key_colour.r * 2.0, 1.0))));
}
#endif

vec3 hazed(vec3 colour) {
#ifdef CAUSTICS
    return fogged(colour, offset);
#else
    return mix(colour, fog_colour, fog_share(length(offset), fog_terms));
#endif
}

void main() {
#if defined(SHAPES) || defined(TRANSLUCENT)
    // What is molten creeps and heaves, and its heat comes and goes in patches.
    vec2 phase = (uv.yx + uv * vec2(2.0, -2.0)) / 8.0 + seconds * vec2(0.13, 0.17);
    vec2 heave = (abs(fract(phase) - 0.5) * 4.0 - 1.0) * stream.z;
    vec4 texel = block_texel(uv - stream.xy * seconds * (1.0 - 0.75 * stream.z) + heave * 0.07, key_and_layer.w);
    texel.rgb *= 1.0 + stream.z * 0.15 + heave.x * heave.y * 0.25;
#else
    vec4 texel = block_texel(uv, key_and_layer.w);
#endif
    vec4 light = shade + twist * (within.x * within.y);
    float sunlit = light.a * unshadowed(offset, facing);
#ifdef CAUSTICS
    vec3 place = offset + world_offset;
    light.rgb *= 1.0 + waves_at(place.xz + place.y * 0.5).b * min(light.b, 0.5) * 1.3;
#endif
#if defined(CUTOUT) || defined(SHAPES)
    // Below a half, so that thin frames outlast a few mipmap levels. No texture may be read after this.
    if (texel.a < 0.35) discard;
#endif
#ifdef TRANSLUCENT
    // Under water, back faces are drawn for the sake of the surface. The others would lie on glass and leaves.
    vec4 colour = blended(texel, light.rgb + key_and_layer.rgb * sunlit, sunlit, min(light.a * 2.0, 1.0));
    if (!gl_FrontFacing && facing.y * is_liquid < 0.5) discard;
    pixel = vec4(hazed(colour.rgb), colour.a);
#elif defined(SHADOWS) || defined(CAUSTICS)
    pixel = vec4(hazed(toned(texel.rgb * (light.rgb + key_and_layer.rgb * sunlit))), 1.0);
#else
    pixel = vec4(hazed(toned(texel.rgb * light.rgb)), 1.0);
#endif
}
