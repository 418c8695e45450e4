/* Tunnels run where two noise fields are both near zero, and caverns open where a third is high. The fields
 * are sampled on a lattice and blended between. */
#include "server/worldgen/draft.h"
#include "server/worldgen/noise.h"

#include <string.h>

enum { STEP = 4, POINTS = CHUNK_EDGE / STEP + 1, SAMPLES = POINTS * POINTS * POINTS };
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

static void sample_fields(uint64_t seed, NoisePoints points, float fields[FIELD_COUNT][SAMPLES]) {
    float ribs[SAMPLES];
    noise_solid(seed, &RIBS, points, ribs);
    for (int field = 0; field < FIELD_COUNT; field++)
        noise_solid(seed, &FIELDS[field], points, fields[field]);
    for (int i = 0; i < points.count; i++) {
        fields[TUNNEL_A][i] += ribs[i] * 0.03F;
        /* Caverns close up toward the surface. */
        fields[CAVERN][i] -=
            ribs[i] * 0.07F + MAX(ribs[i] - 0.5F, 0) * 0.9F + noise_ramp(-44, 24, (float)points.y[i]);
    }
}

/* A blend never leaves the range of its corners, so most lattice cells are solid at a glance. */
static bool may_be_hollow(const Corners *corners) {
    bool tunnel = true;
    for (int field = 0; field < FIELD_COUNT; field++) {
        float low = INFINITY, high = -INFINITY;
        for (int i = 0; i < 8; i++) {
            low = MIN(low, corners->values[field][i]);
            high = MAX(high, corners->values[field][i]);
        }
        if (field == CAVERN && high > CAVERN_LEVEL) return true;
        if (field != CAVERN) tunnel &= low < TUNNEL_WIDTH && high > -TUNNEL_WIDTH;
    }
    return tunnel;
}

static void blend_layer(const float *corners, float out[STEP * STEP]) {
    for (int z = 0; z < STEP; z++) {
        float west = noise_lerp(corners[0], corners[2], (float)z / STEP),
              east = noise_lerp(corners[1], corners[3], (float)z / STEP);
        for (int x = 0; x < STEP; x++) out[z * STEP + x] = noise_lerp(west, east, (float)x / STEP);
    }
}

static void find_hollows(const Corners *corners, Hollows *hollows) {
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
    int count = layers * POINTS * POINTS;
    int32_t x[SAMPLES], y[SAMPLES], z[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        x[i] = draft->origin.x + i % POINTS * STEP;
        z[i] = draft->origin.z + i / POINTS % POINTS * STEP;
        y[i] = draft->origin.y + i / (POINTS * POINTS) * STEP;
    }
    float fields[FIELD_COUNT][SAMPLES];
    sample_fields(draft->seed, (NoisePoints){count, x, y, z}, fields);

    const LocalBox lattice = {.max = {{POINTS - 2, (uint8_t)(layers - 2), POINTS - 2}}};
    FOR_BOX (LocalPos, at, lattice) {
        Corners corners;
        for (int field = 0; field < FIELD_COUNT; field++)
            for (int i = 0; i < 8; i++)
                corners.values[field][i] =
                    fields[field][((at.y + i / 4) * POINTS + at.z + i / 2 % 2) * POINTS + at.x + i % 2];
        if (may_be_hollow(&corners)) carve_cell(draft, &corners, at);
    }
}

bool caves_break_surface(const Draft *draft, const Column *column, int x, int z) {
    if (ceiling_of(column) < column->height) return false;
    BlockPos top = {{draft->origin.x + x, column->height - 1, draft->origin.z + z}}, base;
    for (int axis = 0; axis < 3; axis++) base.axis[axis] = floor_div(top.axis[axis], STEP) * STEP;
    int32_t xs[8], ys[8], zs[8];
    for (int i = 0; i < 8; i++) {
        xs[i] = base.x + i % 2 * STEP;
        zs[i] = base.z + i / 2 % 2 * STEP;
        ys[i] = base.y + i / 4 * STEP;
    }
    float fields[FIELD_COUNT][SAMPLES];
    sample_fields(draft->seed, (NoisePoints){8, xs, ys, zs}, fields);
    Corners corners;
    for (int field = 0; field < FIELD_COUNT; field++)
        memcpy(corners.values[field], fields[field], sizeof corners.values[field]);
    if (!may_be_hollow(&corners)) return false;
    Hollows hollows;
    find_hollows(&corners, &hollows);
    return hollows.at[top.y - base.y][(top.z - base.z) * STEP + top.x - base.x];
}
