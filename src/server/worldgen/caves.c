/* Tunnels run where two noise fields are both near zero, and caverns open where a third is high. */
#include "server/worldgen/draft.h"
#include "server/worldgen/noise.h"

enum { STEP = 4, POINTS = CHUNK_EDGE / STEP + 1, SAMPLES = POINTS * POINTS * POINTS };
enum { TUNNEL_A, TUNNEL_B, CAVERN, FIELD_COUNT };

static const NoiseField FIELDS[FIELD_COUNT] = {
    [TUNNEL_A] = {.salt = 21, .wavelength = 120, .octaves = 2, .gain = 0.3F, .squash = 1.7},
    [TUNNEL_B] = {.salt = 22, .wavelength = 120, .octaves = 2, .gain = 0.3F, .squash = 1.3},
    [CAVERN] = {.salt = 23, .wavelength = 110, .octaves = 2, .gain = 0.35F, .squash = 2.2},
};

#define TUNNEL_WIDTH 0.068F
#define CAVERN_LEVEL 0.95F

/* The fields at the corners of one lattice cell. Bit 0 of the corner is x, bit 1 is z and bit 2 is y. */
typedef struct Corners {
    float values[FIELD_COUNT][8];
} Corners;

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

static float blend_layer(const float *values, float x, float z) {
    return noise_lerp(noise_lerp(values[0], values[1], x), noise_lerp(values[2], values[3], x), z);
}

static void carve_column(Draft *draft, const Corners *corners, int x, int bottom, int z) {
    float below[FIELD_COUNT], above[FIELD_COUNT], tx = (float)(x % STEP) / STEP,
                                                  tz = (float)(z % STEP) / STEP;
    for (int field = 0; field < FIELD_COUNT; field++) {
        below[field] = blend_layer(corners->values[field], tx, tz);
        above[field] = blend_layer(corners->values[field] + 4, tx, tz);
    }
    for (int y = bottom; y < bottom + STEP && draft->origin.y + y < draft->columns[z][x].cave_ceiling; y++) {
        float t = (float)(y - bottom) / STEP;
        float a = noise_lerp(below[TUNNEL_A], above[TUNNEL_A], t),
              b = noise_lerp(below[TUNNEL_B], above[TUNNEL_B], t);
        if (a * a + b * b < TUNNEL_WIDTH * TUNNEL_WIDTH ||
            noise_lerp(below[CAVERN], above[CAVERN], t) > CAVERN_LEVEL)
            draft->cells[cell_index(x, y, z)] = CELL_AIR;
    }
}

static void sample_fields(const Draft *draft, float fields[FIELD_COUNT][SAMPLES]) {
    int32_t x[SAMPLES], y[SAMPLES], z[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        x[i] = draft->origin.x + i % POINTS * STEP;
        z[i] = draft->origin.z + i / POINTS % POINTS * STEP;
        y[i] = draft->origin.y + i / (POINTS * POINTS) * STEP;
    }
    for (int field = 0; field < FIELD_COUNT; field++)
        noise_solid(draft->seed, &FIELDS[field], (NoisePoints){SAMPLES, x, y, z}, fields[field]);
    /* Caverns close up toward sea level. */
    for (int i = 0; i < SAMPLES; i++) fields[CAVERN][i] -= noise_ramp(-56, 0, (float)y[i]);
}

void caves_carve(Draft *draft) {
    float fields[FIELD_COUNT][SAMPLES];
    sample_fields(draft, fields);
    const LocalBox lattice = {.max = {{POINTS - 2, POINTS - 2, POINTS - 2}}};
    FOR_BOX (LocalPos, at, lattice) {
        Corners corners;
        for (int field = 0; field < FIELD_COUNT; field++)
            for (int i = 0; i < 8; i++)
                corners.values[field][i] =
                    fields[field][((at.y + i / 4) * POINTS + at.z + i / 2 % 2) * POINTS + at.x + i % 2];
        if (!may_be_hollow(&corners)) continue;
        for (int i = 0; i < STEP * STEP; i++)
            carve_column(draft, &corners, at.x * STEP + i % STEP, at.y * STEP, at.z * STEP + i / STEP);
    }
}
