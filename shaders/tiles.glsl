// The two atlases of src/client/render/tiles.h. A spot is an entry of its table: the corner of a tile and its
// edge, as shares of a layer's; and the layer, from PROP_LAYERS up for the second atlas.

uniform sampler2DArray tiles;
uniform sampler2DArray props;

const float PROP_LAYERS = 4096.0;

vec4 packed_texel(sampler2DArray atlas, vec2 uv, vec4 spot) {
    // How many tiles one pixel spans. Beyond one, a mipmap would show the neighbours.
    vec2 across = dFdx(uv), down = dFdy(uv);
    float span = min(sqrt(max(dot(across, across), dot(down, down))), 1.0);
    float edge = spot.z * float(textureSize(atlas, 0).x), texels = max(span * edge, 1.0);
    // Drivers round coordinates to a 256th of a texel, which must not lead over the border.
    float margin = 0.02 * texels / edge;
    return textureLod(atlas, vec3(spot.xy + clamp(fract(uv), margin, 1.0 - margin) * spot.z, spot.w), log2(texels));
}

// The spot must be the same all over a triangle.
vec4 tile_texel(vec2 uv, vec4 spot) {
#ifdef ANY_PACKED
    if (spot.w < PROP_LAYERS) return packed_texel(tiles, uv, spot);
    return packed_texel(props, uv, spot - vec4(0.0, 0.0, 0.0, PROP_LAYERS));
#else
    if (spot.w < PROP_LAYERS) return texture(tiles, vec3(uv, spot.w));
    return texture(props, vec3(uv, spot.w - PROP_LAYERS));
#endif
}

// The same at full detail, whatever the size on screen. It does not repeat.
vec4 tile_sharp_texel(vec2 uv, vec4 spot) {
    vec2 place = spot.xy + clamp(uv, 0.001, 0.999) * spot.z;
    if (spot.w < PROP_LAYERS) return textureLod(tiles, vec3(place, spot.w), 0.0);
    return textureLod(props, vec3(place, spot.w - PROP_LAYERS), 0.0);
}

#ifdef PACKED
flat in vec3 block_spot;

vec4 block_texel(vec2 uv, float layer) { return packed_texel(tiles, uv, vec4(block_spot, layer)); }
#else
vec4 block_texel(vec2 uv, float layer) { return texture(tiles, vec3(uv, layer)); }
#endif
