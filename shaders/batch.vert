#version 330 core
// Players, particles and all else that is built anew each frame: see src/client/render/batch.h.
// Variants: CASTING
#include "atmosphere.glsl"

layout(location = 0) in vec3 place;
layout(location = 1) in vec3 source;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec4 dye;
layout(location = 4) in vec4 levels; // Sky, red, green and blue.
layout(location = 5) in float glows;
layout(location = 6) in float flush;

uniform samplerBuffer tile_spots; // See tiles.glsl.

out vec3 offset;
flat out vec4 spot;
centroid out vec2 uv;
flat out vec4 shade;
flat out vec4 key_and_layer;
flat out vec4 facing_and_flush;
out vec3 fog_gain, fog_light;

void main() {
    vec4 sky = sky_brightness(levels.xxxx);
    vec3 lamps = (lamp_brightness(levels) * lamp_weight(sky)).yzw * lamp_shade(normal);
    // Warmed by the ground, or skin would look grey in the shade.
    vec3 light = sky.x * (ambient_on(normal) + key_colour * 0.3 * (1.0 - max(dot(normal, key), 0.0))) + lamps + max(lamps.r, max(lamps.g, lamps.b)) * 0.11 + GLOOM * 1.6;
    shade = vec4(max(light, glows), 1.0) * dye;
    key_and_layer = vec4(key_on(normal) * sun_share(levels).x * dye.rgb * (1.0 - glows), source.z);
    offset = place;
    fog_light = fogged(vec3(0.0), place);
    fog_gain = fogged(vec3(1.0), place) - fog_light;
    uv = source.xy;
    spot = texelFetch(tile_spots, int(source.z));
    facing_and_flush = vec4(normal, flush);
#ifdef CASTING
    gl_Position = shadow_projection * vec4(place, 1.0);
#else
    gl_Position = view_projection * vec4(place, 1.0);
#endif
}
