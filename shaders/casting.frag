#version 330 core
// Draws into the shadow map, which has only depth.
// Variants: CUTOUT SHAPES

uniform sampler2DArray tiles;

in vec2 uv;
flat in vec4 key_and_layer;

void main() {
#if defined(CUTOUT) || defined(SHAPES)
    if (texture(tiles, vec3(uv, key_and_layer.w)).a < 0.5) discard;
#endif
}
