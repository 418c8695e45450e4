/* The land is built up in steps: continents, hills and ranges; the valleys of rivers; each biome's own
 * relief; the rivers' beds; and cliffs. A river follows a line where one noise field is zero. Such a line
 * never ends, so it winds on until it meets the sea. */
#include "server/worldgen/landscape.h"

#include "server/worldgen/noise.h"

#include <assert.h>

enum {
    WARP_X,
    WARP_Z,
    CONTINENT,
    ROUGHNESS,
    HILLS,
    RANGES,
    RIDGES,
    RIVER,
    PLATEAU,
    DETAIL,
    HEAT,
    HUMIDITY,
    GROVES,
    VARIETY,
    OPENING,
    FIELD_COUNT
};

static const NoiseField FIELDS[FIELD_COUNT] = {
    [WARP_X] = {.salt = 1, .wavelength = 150, .octaves = 2, .gain = 0.35F},
    [WARP_Z] = {.salt = 2, .wavelength = 150, .octaves = 2, .gain = 0.35F},
    [CONTINENT] = {.salt = 3, .wavelength = 1500, .octaves = 5, .gain = 0.48F},
    [ROUGHNESS] = {.salt = 4, .wavelength = 520, .octaves = 1},
    [HILLS] = {.salt = 5, .wavelength = 140, .octaves = 3, .gain = 0.36F},
    [RANGES] = {.salt = 6, .wavelength = 1150, .octaves = 2, .gain = 0.25F},
    [RIDGES] = {.salt = 7, .wavelength = 300, .octaves = 4, .gain = 0.47F, .ridged = true},
    [RIVER] = {.salt = 12, .wavelength = 1500, .octaves = 4, .gain = 0.46F},
    [PLATEAU] = {.salt = 13, .wavelength = 430, .octaves = 2, .gain = 0.45F},
    [DETAIL] = {.salt = 8, .wavelength = 25, .octaves = 2, .gain = 0.5F},
    [HEAT] = {.salt = 14, .wavelength = 1700, .octaves = 2, .gain = 0.3F},
    [HUMIDITY] = {.salt = 15, .wavelength = 1000, .octaves = 2, .gain = 0.35F},
    [GROVES] = {.salt = 9, .wavelength = 105, .octaves = 1},
    [VARIETY] = {.salt = 10, .wavelength = 33, .octaves = 2, .gain = 0.7F},
    [OPENING] = {.salt = 11, .wavelength = 170, .octaves = 1},
};

enum { WARP_BLOCKS = 30 };

/* About how many blocks it takes a field to change by 1 near its zero. */
enum { RIVER_BLOCKS = 640, COAST_BLOCKS = 520, PLATEAU_BLOCKS = 170, BUTTE_BLOCKS = 70 };

/* Land that lies lower only for the sake of a river or a lake counts as this high, and so is not beach. */
#define INLAND_LEVEL 6.0F
#define BANK_HEIGHT 1.3F

/* From the deep sea over a shelf and a flat beach up to the inland plain. */
static float continent_height(float continent) {
    static const float CURVE[][2] = {{-2.5F, -64},     {-0.55F, -36}, {-0.3F, -12},   {-0.12F, -5.5F},
                                     {-0.025F, -1.5F}, {0, 0.6F},     {0.035F, 2.6F}, {0.08F, 5.5F},
                                     {0.35F, 10},      {1, 19},       {2.5F, 30}};
    size_t i = 1;
    while (i + 1 < COUNT_OF(CURVE) && continent > CURVE[i][0]) i++;
    return noise_lerp(CURVE[i - 1][1], CURVE[i][1],
                      (continent - CURVE[i - 1][0]) / (CURVE[i][0] - CURVE[i - 1][0]));
}

static float upland_height(const float *at, float river) {
    float continent = at[CONTINENT], ridge = at[RIDGES];
    float hilly = noise_ramp(-0.3F, 0.7F, at[ROUGHNESS]) * noise_ramp(0.02F, 0.25F, continent);
    float alpine = noise_ramp(-0.1F, 0.7F, at[RANGES]) * noise_ramp(-0.06F, 0.32F, continent) *
                   noise_ramp(-20, 250, river);
    float swell = 1 + 2.2F * noise_ramp(0, 0.2F, fabsf(continent));
    return continent_height(continent) + at[HILLS] * swell + (at[HILLS] + 0.55F) * 17 * hilly +
           alpine * (20 + ridge * ridge * 135) + at[DETAIL] * (0.6F + 1.2F * hilly + 4 * alpine);
}

static float cut_valley(const float *at, float height, float river) {
    if (height <= BANK_HEIGHT) return height;
    /* Spurs and gullies keep the sides from looking like an embankment. */
    float across = river * (1 + at[GROVES] * 0.45F + at[VARIETY] * 0.13F + at[DETAIL] * 0.07F);
    return noise_lerp(BANK_HEIGHT, height, noise_ramp(4, 34 + height * 2.2F, across));
}

static float cut_river_bed(float height, float river, float detail) {
    float bed = MIN(height, detail - 4.5F);
    return noise_lerp(bed, height, noise_ramp(1, 13, river));
}

static Climate climate_of(const float *at, float level) {
    return (Climate){.heat = 53 + at[HEAT] * 46 - MAX(level - 20, 0) * 0.22F + at[VARIETY] * 1.3F,
                     .humidity = 50 + at[HUMIDITY] * 46 + at[DETAIL] * 1.8F,
                     .level = level};
}

static float apply_reliefs(const float *at, const float *shares, float height, float river) {
    float pools = 0.35F + at[VARIETY] * 1.9F + at[HILLS] * 1.2F;
    /* Crests run along the contour lines of the hills. */
    float phase = at[HILLS] * 1.7F + at[GROVES] * 0.5F, crest = fabsf(phase - floorf(phase) - 0.5F) * 2;
    float dunes = crest * crest * 6 * noise_ramp(10, 50, river);
    return noise_lerp(height, pools, shares[RELIEF_MARSH]) + dunes * shares[RELIEF_DUNES];
}

/* A plateau ends at its own edge, at the coast and at a river, which gives scarps, sea cliffs and gorges. */
static void raise_cliffs(const float *at, const float *shares, LandSample *land) {
    float mesas = shares[RELIEF_MESAS];
    float edge = noise_lerp((at[PLATEAU] - 0.3F) * PLATEAU_BLOCKS, (at[HILLS] - 0.12F) * BUTTE_BLOCKS, mesas);
    float coast = (at[CONTINENT] + 0.035F) * COAST_BLOCKS + at[HILLS] * 14;
    land->cliff = MIN(MIN(edge, coast), land->river - 16) + at[DETAIL] * 4.5F + at[VARIETY] * 2;
    float usual = 24 * noise_ramp(-0.75F, 0.35F, at[OPENING] * 0.4F - at[ROUGHNESS]);
    land->cliff_height = usual * shares[RELIEF_HILLS] + (29 + at[PLATEAU] * 9) * mesas;
}

static LandSample combine(const Recipe *recipe, const float *at) {
    LandSample land = {.river = fabsf(at[RIVER]) * RIVER_BLOCKS,
                       .clearing = CLAMP(0.5F + at[GROVES] * 0.52F, 0, 1),
                       .variety = at[VARIETY],
                       .opening = at[OPENING] + 0.15F,
                       .dip = at[HILLS] * 4 + at[PLATEAU] * 8 + at[VARIETY]};
    float upland = upland_height(at, land.river), height = cut_valley(at, upland, land.river);
    float inland = MAX(upland, continent_height(at[CONTINENT]) - 1);
    land.climate = climate_of(at, MAX(height, MIN(inland, INLAND_LEVEL)));
    float shares[RELIEF_COUNT];
    climate_reliefs(recipe, land.climate, shares);
    land.climate.level += at[VARIETY] * (0.5F + fabsf(height) * 0.11F);
    raise_cliffs(at, shares, &land);
    height = cut_river_bed(apply_reliefs(at, shares, height, land.river), land.river, at[DETAIL]);
    land.base = MIN(height, LAND_HEIGHT_MAX - land.cliff_height);
    return land;
}

void landscape_sample(uint64_t seed, const Recipe *recipe, int count, const int32_t *x, const int32_t *z,
                      LandSample *out) {
    assert(count <= LAND_SAMPLES_MAX);
    float fields[FIELD_COUNT][LAND_SAMPLES_MAX];
    NoisePoints straight = {.count = count, .x = x, .z = z};
    noise_flat(seed, &FIELDS[WARP_X], straight, fields[WARP_X]);
    noise_flat(seed, &FIELDS[WARP_Z], straight, fields[WARP_Z]);

    /* Bending the coordinates makes coasts, rivers and ridges wind. */
    int32_t bent_x[LAND_SAMPLES_MAX], bent_z[LAND_SAMPLES_MAX];
    for (int i = 0; i < count; i++) {
        bent_x[i] = x[i] + (int32_t)floorf(fields[WARP_X][i] * WARP_BLOCKS);
        bent_z[i] = z[i] + (int32_t)floorf(fields[WARP_Z][i] * WARP_BLOCKS);
    }
    NoisePoints bent = {.count = count, .x = bent_x, .z = bent_z};
    for (int field = CONTINENT; field < FIELD_COUNT; field++)
        noise_flat(seed, &FIELDS[field], field == DETAIL || field == VARIETY ? straight : bent,
                   fields[field]);

    for (int i = 0; i < count; i++) {
        float at[FIELD_COUNT];
        for (int field = 0; field < FIELD_COUNT; field++) at[field] = fields[field][i];
        at[CONTINENT] += 0.2F; /* More land than sea. */
        out[i] = combine(recipe, at);
    }
}
