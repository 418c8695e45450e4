#version 330 core
// Draws into the shadow map, which has only depth.
// Variants: CUTOUT SHAPES PROPS
#include "tiles.glsl"

#if defined(CUTOUT) || defined(SHAPES) || defined(PROPS)
in vec2 uv;
flat in vec4 key_and_layer;

void main() {
#ifdef PROPS
    if (tile_sharp_texel(uv, key_and_layer.w).a < 0.5) discard;
#else
    if (texture(tiles, vec3(uv, key_and_layer.w)).a < 0.5) discard;
#endif
}
#else
void main() {}
#endif
