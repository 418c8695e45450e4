#version 330 core
// Variants: SHADOWS
#include "atmosphere.glsl"
#include "shadow.glsl"
#include "tiles.glsl"

uniform float least_alpha;

in vec3 offset;
centroid in vec2 uv;
flat in vec4 shade;
flat in vec4 key_and_layer;
flat in vec3 facing;

out vec4 pixel;

void main() {
    vec4 texel = tile_texel(uv, key_and_layer.w);
    if (texel.a < least_alpha) discard;
    vec3 light = shade.rgb + key_and_layer.rgb * unshadowed(offset, facing);
    pixel = vec4(fogged(toned(texel.rgb * light), offset), texel.a * shade.a);
}
