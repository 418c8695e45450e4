// The two atlases of src/client/render/tiles.h. A spot is an entry of its table: the corner of a tile and its
// edge, as shares of a layer's; and the layer, from PROP_LAYERS up for the second atlas.

uniform sampler2DArray tiles;
uniform sampler2DArray props;

const float PROP_LAYERS = 4096.0;

// How many tiles one pixel spans. Beyond one, a mipmap would show the neighbours.
float tile_span(vec2 uv) {
    vec2 across = dFdx(uv), down = dFdy(uv);
    return min(sqrt(max(dot(across, across), dot(down, down))), 1.0);
}

vec4 atlas_texel(sampler2DArray atlas, vec2 uv, vec4 spot, float span) {
    float edge = spot.z * float(textureSize(atlas, 0).x), texels = max(span * edge, 1.0);
    // Drivers round coordinates to a 256th of a texel, which must not lead over the border.
    float margin = 0.02 * texels / edge;
    return textureLod(atlas, vec3(spot.xy + clamp(fract(uv), margin, 1.0 - margin) * spot.z, spot.w), log2(texels));
}

// The spot must be the same all over a triangle. A `span` of 0 gives full detail, whatever the size on screen.
vec4 tile_texel(vec2 uv, vec4 spot, float span) {
    if (spot.w < PROP_LAYERS) return atlas_texel(tiles, uv, spot, span);
    return atlas_texel(props, uv, spot - vec4(0.0, 0.0, 0.0, PROP_LAYERS), span);
}

#ifdef PACKED
flat in vec3 block_spot;

vec4 block_texel(vec2 uv, float layer) { return atlas_texel(tiles, uv, vec4(block_spot, layer), tile_span(uv)); }
#else
vec4 block_texel(vec2 uv, float layer) { return texture(tiles, vec3(uv, layer)); }
#endif
