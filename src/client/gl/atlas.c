#include "client/gl/atlas.h"

#include "common/base/memory.h"

enum {
    /* Packed tiles cost more to draw, so this many texels may be spent on giving each a layer. */
    SPARE_TEXELS = 1 << 20,
    /* With so many, layers of the 1,024 texels that OpenGL promises hold all that an atlas may. */
    LAYERS_MIN = ATLAS_TEXELS_MAX >> 20,
    /* As many as a TileLook can number. */
    LAYERS_MAX = 4096,
};

int atlas_layer_limit(void) {
    GLint limit;
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &limit);
    const char *chosen = getenv("HEWN_TEXTURE_LAYERS");
    long wanted = chosen && *chosen ? strtol(chosen, NULL, 10) : LAYERS_MAX;
    return MIN(limit, (int)CLAMP(wanted, LAYERS_MIN, LAYERS_MAX));
}

static size_t squared(int edge) { return (size_t)edge * (size_t)edge; }

static size_t texels_between(const AtlasSpot *spots, size_t count, int least_edge, int most_edge) {
    size_t texels = 0;
    for (const AtlasSpot *spot = spots; spot < spots + count; spot++)
        texels += squared(CLAMP(spot->edge, least_edge, most_edge)) * (size_t)spot->frames;
    return texels;
}

/* Returns the largest edge that is left. If the smallest tiles are still too many, the last animations stop.
 */
static int fit_memory(AtlasSpot *spots, size_t count) {
    int limit = TILE_EDGE_MAX, largest = TILE_EDGE_MIN;
    while (limit > TILE_EDGE_MIN && texels_between(spots, count, 0, limit) > ATLAS_TEXELS_MAX) limit /= 2;
    size_t texels = texels_between(spots, count, 0, limit);
    for (AtlasSpot *spot = spots + count; spot-- > spots;) {
        spot->edge = MIN(spot->edge, limit);
        largest = MAX(largest, spot->edge);
        if (texels <= ATLAS_TEXELS_MAX) continue;
        texels -= squared(spot->edge) * (size_t)(spot->frames - 1);
        spot->frames = 1;
    }
    return largest;
}

static int even_bits(size_t bits) {
    int gathered = 0;
    for (int i = 0; bits; i++, bits >>= 2) gathered |= (int)(bits & 1) << i;
    return gathered;
}

/* From the largest down along a Z-order curve, which aligns every tile and leaves no gap. */
static Atlas pack(AtlasSpot *spots, size_t count, int largest, int layer_limit) {
    size_t texels = 0, at = 0;
    for (size_t i = 0; i < count; i++) texels += squared(spots[i].edge);
    Atlas atlas = {.edge = largest, .packed = true};
    while (texels > squared(atlas.edge) * (size_t)layer_limit) atlas.edge *= 2;
    for (int edge = largest; edge >= TILE_EDGE_MIN; edge /= 2)
        for (AtlasSpot *spot = spots; spot < spots + count; spot++) {
            if (spot->edge != edge) continue;
            spot->x = even_bits(at % squared(atlas.edge));
            spot->y = even_bits(at % squared(atlas.edge) >> 1);
            spot->layer = (int)(at / squared(atlas.edge));
            atlas.layers = spot->layer + 1;
            at += squared(edge);
        }
    return atlas;
}

Atlas atlas_plan(AtlasSpot *spots, size_t count, int layer_limit) {
    int largest = fit_memory(spots, count);
    size_t needed = texels_between(spots, count, 0, largest),
           even = texels_between(spots, count, largest, largest);
    if (count > (size_t)layer_limit || even > MIN(needed + SPARE_TEXELS, ATLAS_TEXELS_MAX))
        return pack(spots, count, largest, layer_limit);
    for (size_t i = 0; i < count; i++) spots[i] = (AtlasSpot){largest, spots[i].frames, .layer = (int)i};
    return (Atlas){.edge = largest, .layers = (int)count};
}

void atlas_open(Atlas *atlas, TextureUnit unit) {
    atlas->unit = unit;
    atlas->texture = texture_create(unit, GL_TEXTURE_2D_ARRAY);
    for (int level = 0, edge = atlas->edge; edge; level++, edge /= 2)
        glTexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, edge, edge, atlas->layers, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

static Rgba mean_of(Rgba a, Rgba b, Rgba c, Rgba d) {
    return (Rgba){(uint8_t)((a.r + b.r + c.r + d.r + 2) / 4), (uint8_t)((a.g + b.g + c.g + d.g + 2) / 4),
                  (uint8_t)((a.b + b.b + c.b + d.b + 2) / 4), (uint8_t)((a.a + b.a + c.a + d.a + 2) / 4)};
}

void atlas_finish_chain(Rgba *chain, int edge) {
    for (Rgba *out = chain + squared(edge); edge > 1; chain += squared(edge), edge /= 2)
        for (int y = 0; y < edge; y += 2)
            for (int at = y * edge; at < (y + 1) * edge; at += 2)
                *out++ = mean_of(chain[at], chain[at + 1], chain[at + edge], chain[at + edge + 1]);
}

void atlas_put(const Atlas *atlas, AtlasSpot spot, const Rgba *chain) {
    glActiveTexture(GL_TEXTURE0 + atlas->unit);
    for (int level = 0, edge = spot.edge; edge; level++, chain += squared(edge), edge /= 2)
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, spot.x >> level, spot.y >> level, spot.layer, edge, edge,
                        1, GL_RGBA, GL_UNSIGNED_BYTE, chain);
}
