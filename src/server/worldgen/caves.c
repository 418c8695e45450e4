/* Tunnels run where two noise fields are both near zero, and caverns open where a third is high. The fields
 * are sampled on a lattice and blended between. */
#include "common/base/simd.h"
#include "server/worldgen/draft.h"
#include "server/worldgen/noise.h"

#include <string.h>

enum { STEP = 4, POINTS = CHUNK_EDGE / STEP + 1, COLUMNS = POINTS * POINTS, SAMPLES = POINTS * COLUMNS };
enum { TUNNEL_A, TUNNEL_B, CAVERN, FIELD_COUNT };

static const NoiseField FIELDS[FIELD_COUNT] = {
    [TUNNEL_A] = {.salt = 21, .wavelength = 130, .octaves = 2, .gain = 0.3F, .squash = 1.7},
    [TUNNEL_B] = {.salt = 22, .wavelength = 130, .octaves = 2, .gain = 0.3F, .squash = 1.3},
    [CAVERN] = {.salt = 23, .wavelength = 100, .octaves = 2, .gain = 0.45F, .squash = 1.9},
};

/* Tall and narrow, so it ribs the walls, and where it is highest leaves spikes and pillars standing. */
static const NoiseField RIBS = {.salt = 24, .wavelength = 15, .octaves = 1, .squash = 0.3};

#define TUNNEL_WIDTH 0.075F
#define CAVERN_LEVEL 0.88F

/* The fields at the corners of one lattice cell. Bit 0 of the corner is x, bit 1 is z and bit 2 is y. */
typedef struct Corners {
    float values[FIELD_COUNT][8];
} Corners;

/* Which blocks of one lattice cell are hollow, by y and then by z * STEP + x. */
typedef struct Hollows {
    int32_t at[STEP][STEP * STEP];
} Hollows;

/* Caves stay below this y. Beside water they keep a roof and walls, or the water would hang in the air. */
static int ceiling_of(const Column *column) {
    if (column->land.opening > 0 && column->foot > 2) return column->height;
    return column->foot - CRUST_DEPTH;
}

/* A blend never leaves the range of its corners, so what these say of them shows most lattice cells to be
 * solid. */
enum { A_BELOW = 1, A_ABOVE = 2, B_BELOW = 4, B_ABOVE = 8, IN_TUNNEL = 15, IN_CAVERN = 16 };

static bool may_be_hollow(unsigned signs) { return signs >= IN_TUNNEL; }

typedef struct Samples {
    float fields[FIELD_COUNT][SAMPLES];
    uint8_t signs[SAMPLES];
} Samples;

SIMD_FUNCTION(sample_fields, (uint64_t seed, NoisePoints columns, int layers, Samples *restrict out),
              (seed, columns, layers, out)) {
    float ribs[SAMPLES];
    noise_solid_columns(seed, &RIBS, columns, layers, ribs);
    for (int field = 0; field < FIELD_COUNT; field++)
        noise_solid_columns(seed, &FIELDS[field], columns, layers, out->fields[field]);
    float *a = out->fields[TUNNEL_A], *b = out->fields[TUNNEL_B], *cavern = out->fields[CAVERN];
    for (int layer = 0; layer < layers; layer++) {
        /* Caverns close up toward the surface. */
        float closing = noise_ramp(-44, 24, (float)columns.y[layer]);
        for (int i = layer * columns.count; i < (layer + 1) * columns.count; i++) {
            float excess = ribs[i] - 0.5F, spike = (excess + fabsf(excess)) * 0.5F;
            a[i] += ribs[i] * 0.03F;
            cavern[i] -= ribs[i] * 0.07F + spike * 0.9F + closing;
        }
    }
    for (int i = 0; i < layers * columns.count; i++)
        out->signs[i] = (uint8_t)((a[i] < TUNNEL_WIDTH) * A_BELOW | (a[i] > -TUNNEL_WIDTH) * A_ABOVE |
                                  (b[i] < TUNNEL_WIDTH) * B_BELOW | (b[i] > -TUNNEL_WIDTH) * B_ABOVE |
                                  (cavern[i] > CAVERN_LEVEL) * IN_CAVERN);
}

SIMD_INLINE void blend_layer(const float *corners, float out[STEP * STEP]) {
    for (int z = 0; z < STEP; z++) {
        float west = noise_lerp(corners[0], corners[2], (float)z / STEP),
              east = noise_lerp(corners[1], corners[3], (float)z / STEP);
        for (int x = 0; x < STEP; x++) out[z * STEP + x] = noise_lerp(west, east, (float)x / STEP);
    }
}

SIMD_FUNCTION(find_hollows, (const Corners *corners, Hollows *restrict hollows), (corners, hollows)) {
    float below[FIELD_COUNT][STEP * STEP], above[FIELD_COUNT][STEP * STEP];
    for (int field = 0; field < FIELD_COUNT; field++) {
        blend_layer(corners->values[field], below[field]);
        blend_layer(corners->values[field] + 4, above[field]);
    }
    for (int y = 0; y < STEP; y++)
        for (int i = 0; i < STEP * STEP; i++) {
            float t = (float)y / STEP, cavern = noise_lerp(below[CAVERN][i], above[CAVERN][i], t);
            float a = noise_lerp(below[TUNNEL_A][i], above[TUNNEL_A][i], t);
            float b = noise_lerp(below[TUNNEL_B][i], above[TUNNEL_B][i], t);
            hollows->at[y][i] = (a * a + b * b < TUNNEL_WIDTH * TUNNEL_WIDTH) | (cavern > CAVERN_LEVEL);
        }
}

static void carve_cell(Draft *draft, const Corners *corners, LocalPos at) {
    Hollows hollows;
    find_hollows(corners, &hollows);
    for (int i = 0; i < STEP * STEP; i++) {
        int x = at.x * STEP + i % STEP, bottom = at.y * STEP, z = at.z * STEP + i / STEP;
        int ceiling =
            draft->in_crust[z][x] ? ceiling_of(&draft->columns[z][x]) : patch_height(&draft->patch, x, z);
        int room = MIN(ceiling - draft->origin.y - bottom, STEP);
        for (int y = 0; y < room; y++) {
            Cell *cell = &draft->cells[cell_index(x, bottom + y, z)];
            *cell = hollows.at[y][i] ? CELL_AIR : *cell;
        }
    }
    draft->has_caves = true;
}

void caves_carve(Draft *draft) {
    int layers = MIN((draft->patch.highest - 1 - draft->origin.y) / STEP + 2, POINTS);
    int32_t x[COLUMNS], y[POINTS], z[COLUMNS];
    for (int i = 0; i < COLUMNS; i++) {
        x[i] = draft->origin.x + i % POINTS * STEP;
        z[i] = draft->origin.z + i / POINTS * STEP;
    }
    for (int i = 0; i < POINTS; i++) y[i] = draft->origin.y + i * STEP;
    Samples samples;
    sample_fields(draft->seed, (NoisePoints){COLUMNS, x, y, z}, layers, &samples);

    static const int OFFSETS[8] = {0,       1,           POINTS,           POINTS + 1,
                                   COLUMNS, COLUMNS + 1, COLUMNS + POINTS, COLUMNS + POINTS + 1};
    const LocalBox lattice = {.max = {{POINTS - 2, (uint8_t)(layers - 2), POINTS - 2}}};
    FOR_BOX (LocalPos, at, lattice) {
        int first = (at.y * POINTS + at.z) * POINTS + at.x;
        unsigned signs = 0;
        for (int i = 0; i < 8; i++) signs |= samples.signs[first + OFFSETS[i]];
        if (!may_be_hollow(signs)) continue;
        Corners corners;
        for (int field = 0; field < FIELD_COUNT; field++)
            for (int i = 0; i < 8; i++) corners.values[field][i] = samples.fields[field][first + OFFSETS[i]];
        carve_cell(draft, &corners, at);
    }
}

bool caves_break_surface(const Draft *draft, const Column *column, int x, int z) {
    if (ceiling_of(column) < column->height) return false;
    BlockPos top = {{draft->origin.x + x, column->height - 1, draft->origin.z + z}}, base;
    for (int axis = 0; axis < 3; axis++) base.axis[axis] = floor_div(top.axis[axis], STEP) * STEP;
    const int32_t xs[4] = {base.x, base.x + STEP, base.x, base.x + STEP}, ys[2] = {base.y, base.y + STEP},
                  zs[4] = {base.z, base.z, base.z + STEP, base.z + STEP};
    Samples samples;
    sample_fields(draft->seed, (NoisePoints){4, xs, ys, zs}, 2, &samples);
    unsigned signs = 0;
    for (int i = 0; i < 8; i++) signs |= samples.signs[i];
    if (!may_be_hollow(signs)) return false;
    Corners corners;
    for (int field = 0; field < FIELD_COUNT; field++)
        memcpy(corners.values[field], samples.fields[field], sizeof corners.values[field]);
    Hollows hollows;
    find_hollows(&corners, &hollows);
    return hollows.at[top.y - base.y][(top.z - base.z) * STEP + top.x - base.x];
}
