// The two texture arrays of src/client/render/tiles.h, as one run of layers.

uniform sampler2DArray tiles;
uniform sampler2DArray props;

const float TILE_PROPS = 4096.0;

// The layer must be the same all over a triangle.
vec4 tile_texel(vec2 uv, float layer) {
    if (layer < TILE_PROPS) return texture(tiles, vec3(uv, layer));
    return texture(props, vec3(uv, layer - TILE_PROPS));
}

// The same at full detail, whatever the size on screen.
vec4 tile_sharp_texel(vec2 uv, float layer) {
    if (layer < TILE_PROPS) return textureLod(tiles, vec3(uv, layer), 0.0);
    return textureLod(props, vec3(uv, layer - TILE_PROPS), 0.0);
}
