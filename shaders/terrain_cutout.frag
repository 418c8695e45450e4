#version 330 core
#include "atmosphere.glsl"
#include "terrain_surface.glsl"

void main() {
    vec4 texel = lit_texel();
    // Below a half, so that thin frames outlast a few mipmap levels.
    if (texel.a < 0.35) discard;
    pixel = vec4(fogged(texel.rgb, offset), 1.0);
}
