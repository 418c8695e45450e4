#include "client/light/light_grid.h"

#include "common/base/simd_row.h"

enum { ROW_BYTES = CHUNK_EDGE / 2, LAYER_BYTES = CHUNK_EDGE * ROW_BYTES };

const LightLevels LIGHT_DARK = {0};
const LightLevels LIGHT_FULL = {
    .packed = {[0 ... CHUNK_CELLS / 2 - 1] = 0xff},
    .edges = {[0 ... FACE_COUNT - 1] = {{[0 ... LEVEL_BITS - 1] = {[0 ... CHUNK_EDGE - 1] = ~0U}}}},
    .reach = (1U << AROUND_COUNT) - 1};

/* Returns the level of every cell in a layer, or -1 if they differ. */
SIMD_INLINE int even_level(const LightBits *bits, int y) {
    uint32_t uneven = 0, level = 0;
    for (int bit = 0; bit < LEVEL_BITS; bit++) {
        uint32_t first = bits->layers[bit][y][0] & 1;
        for (int z = 0; z < CHUNK_EDGE; z++) uneven |= bits->layers[bit][y][z] ^ -first;
        level |= first << bit;
    }
    return uneven ? -1 : (int)level;
}

SIMD_INLINE void pack_layer(SimdPath path, LightLevels *restrict levels, const LightBits *restrict bits,
                            int y) {
    for (int z = 0; z < CHUNK_EDGE; z++) {
        uint8_t row[CHUNK_EDGE];
        simd_row_unpack(path, row, LIGHT_DARK.packed, 8);
#pragma GCC unroll 4
        for (int bit = 0; bit < LEVEL_BITS; bit++)
            simd_row_change(path, row, bits->layers[bit][y][z], 0, (uint8_t)(1 << bit));
        simd_row_pack(path, &levels->packed[y * LAYER_BYTES + z * ROW_BYTES], row, LEVEL_BITS);
    }
    for (int bit = 0; bit < LEVEL_BITS; bit++) {
        uint32_t west = 0, east = 0;
        for (int z = 0; z < CHUNK_EDGE; z++) {
            west |= ROW_BITS[z] & -(bits->layers[bit][y][z] & 1);
            east |= ROW_BITS[z] & -(bits->layers[bit][y][z] >> 31);
        }
        levels->edges[FACE_WEST].bits[bit][y] = west;
        levels->edges[FACE_EAST].bits[bit][y] = east;
    }
}

/* `seen` gets a bit for the level of each even layer, and one above those for any other layer. */
SIMD_FUNCTION(pack_layers, (LightLevels * levels, const LightBits *bits, unsigned *seen),
              (levels, bits, seen)) {
    for (int y = 0; y < CHUNK_EDGE; y++) {
        int level = even_level(bits, y);
        *seen |= 1U << (level < 0 ? LIGHT_MAX + 1 : level);
        if (level < 0) pack_layer(path, levels, bits, y);
        else memset(levels->packed + (size_t)y * LAYER_BYTES, level * 0x11, LAYER_BYTES);
        for (int bit = 0; bit < LEVEL_BITS; bit++) {
            const uint32_t *rows = bits->layers[bit][y];
            if (level >= 0)
                levels->edges[FACE_WEST].bits[bit][y] = levels->edges[FACE_EAST].bits[bit][y] = rows[0];
            levels->edges[FACE_NORTH].bits[bit][y] = rows[0];
            levels->edges[FACE_SOUTH].bits[bit][y] = rows[CHUNK_EDGE - 1];
        }
    }
}

static uint32_t compare_edges(const LightLevels *a, const LightLevels *b) {
    uint32_t around = 1U << AROUND_CENTRE;
    for (int face = 0; face < FACE_COUNT; face++)
        around |= light_edge_compare(&a->edges[face], &b->edges[face], face);
    return around;
}

const LightLevels *light_levels_from_bits(LightLevels *room, const LightBits *bits) {
    unsigned seen = 0;
    pack_layers(room, bits, &seen);
    if (seen == 1) return &LIGHT_DARK;
    if (seen == 1 << LIGHT_MAX) return &LIGHT_FULL;
    for (int bit = 0; bit < LEVEL_BITS; bit++) {
        memcpy(room->edges[FACE_BOTTOM].bits[bit], bits->layers[bit][0], sizeof(Plane));
        memcpy(room->edges[FACE_TOP].bits[bit], bits->layers[bit][CHUNK_EDGE - 1], sizeof(Plane));
    }
    room->reach = compare_edges(room, &LIGHT_DARK);
    return room;
}

uint32_t light_levels_compare(const LightLevels *a, const LightLevels *b) {
    return a == b || !memcmp(a->packed, b->packed, sizeof a->packed) ? 0 : compare_edges(a, b);
}

static bool is_shared(const LightLevels *levels) { return levels == &LIGHT_DARK || levels == &LIGHT_FULL; }

LightGrid *light_grid_of(const LightLevels *const channels[LIGHT_CHANNELS]) {
    size_t count = 0;
    for (int channel = 0; channel < LIGHT_CHANNELS; channel++) count += !is_shared(channels[channel]);
    LightGrid *grid = mem_resize(NULL, sizeof *grid + count * sizeof(LightLevels));
    atomic_init(&grid->references, 1);
    grid->has_lamps = false;
    LightLevels *next = grid->own;
    for (int channel = 0; channel < LIGHT_CHANNELS; channel++) {
        const LightLevels *levels = channels[channel];
        grid->channels[channel] = is_shared(levels) ? levels : memcpy(next++, levels, sizeof *levels);
        grid->has_lamps |= channel != LIGHT_SKY && levels != &LIGHT_DARK;
    }
    return grid;
}

typedef struct Packing {
    LightBits bits;
    LightLevels rooms[LIGHT_CHANNELS];
} Packing;

LightGrid *light_grid_pack(const Light *cells) {
    Packing *work = mem_resize(NULL, sizeof *work);
    const LightLevels *channels[LIGHT_CHANNELS];
    for (int channel = 0; channel < LIGHT_CHANNELS; channel++) {
        for (int bit = 0; bit < LEVEL_BITS; bit++)
            for (int row = 0; row < CELL_ROWS; row++) {
                uint32_t word = 0;
                for (int x = 0; x < CHUNK_EDGE; x++)
                    word |= ROW_BITS[x] & -(uint32_t)(cells[row * CHUNK_EDGE + x] >> (4 * channel + bit) & 1);
                work->bits.layers[bit][row / CHUNK_EDGE][row % CHUNK_EDGE] = word;
            }
        channels[channel] = light_levels_from_bits(&work->rooms[channel], &work->bits);
    }
    LightGrid *grid = light_grid_of(channels);
    free(work);
    return grid;
}

LightGrid *light_grid_create(Light light) {
    Packing *work = mem_resize(NULL, sizeof *work);
    const LightLevels *channels[LIGHT_CHANNELS];
    for (int channel = 0; channel < LIGHT_CHANNELS; channel++) {
        int level = light_level(light, channel);
        channels[channel] = level ? &LIGHT_FULL : &LIGHT_DARK;
        if (level == 0 || level == LIGHT_MAX) continue;
        for (int bit = 0; bit < LEVEL_BITS; bit++)
            memset(work->bits.layers[bit], -(level >> bit & 1), sizeof work->bits.layers[bit]);
        channels[channel] = light_levels_from_bits(&work->rooms[channel], &work->bits);
    }
    LightGrid *grid = light_grid_of(channels);
    free(work);
    return grid;
}

LightGrid *light_grid_retain(LightGrid *grid) {
    if (grid) atomic_fetch_add(&grid->references, 1);
    return grid;
}

void light_grid_release(LightGrid *grid) {
    if (grid && atomic_fetch_sub(&grid->references, 1) == 1) free(grid);
}
