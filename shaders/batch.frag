#version 330 core
// Variants: SHADOWS LETTERS ANY_PACKED
#include "atmosphere.glsl"
#include "shadow.glsl"
#include "tiles.glsl"

uniform float least_alpha;

in vec3 offset;
flat in vec4 spot;
centroid in vec2 uv;
flat in vec4 shade;
flat in vec4 key_and_layer;
flat in vec4 facing_and_flush;
in vec3 fog_gain, fog_light;

out vec4 pixel;

const vec3 FLUSH = vec3(0.95, 0.16, 0.12);

// From 0 to 1, and evenly spread over any patch of pixels.
float dither() { return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))); }

void main() {
#ifdef LETTERS
    vec4 texel = texture(tiles, vec3(uv, key_and_layer.w));
#else
    vec4 texel = tile_texel(uv, spot);
#endif
    if (texel.a < least_alpha || (least_alpha > 0.0 && shade.a < dither())) discard;
    vec3 light = shade.rgb + key_and_layer.rgb * unshadowed(offset, facing_and_flush.xyz);
    vec3 colour = mix(toned(texel.rgb * light), FLUSH, facing_and_flush.w);
    pixel = vec4(colour * fog_gain + fog_light, texel.a * shade.a);
}
