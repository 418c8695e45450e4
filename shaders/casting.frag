#version 330 core
// Draws into the shadow map, which has only depth.
// Variants: CUTOUT SHAPES

#if defined(CUTOUT) || defined(SHAPES)
uniform sampler2DArray tiles;

in vec2 uv;
flat in vec4 key_and_layer;

void main() {
    if (texture(tiles, vec3(uv, key_and_layer.w)).a < 0.5) discard;
}
#else
void main() {}
#endif
