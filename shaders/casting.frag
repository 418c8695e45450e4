#version 330 core
// Draws into the shadow map, which has only depth.
// Variants: CUTOUT SHAPES PROPS
#include "tiles.glsl"

#if defined(CUTOUT) || defined(SHAPES) || defined(PROPS)
in vec2 uv;
#ifdef PROPS
flat in vec4 spot;
#else
flat in vec4 key_and_layer;
#endif

void main() {
#ifdef PROPS
    if (tile_sharp_texel(fract(uv), spot).a < 0.5) discard;
#else
    if (block_texel(uv, key_and_layer.w).a < 0.5) discard;
#endif
}
#else
void main() {}
#endif
