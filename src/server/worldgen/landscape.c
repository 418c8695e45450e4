#include "server/worldgen/landscape.h"

#include "common/base/memory.h"
#include "server/worldgen/noise.h"

#include <assert.h>

enum {
    WARP_X,
    WARP_Z,
    CONTINENT,
    RELIEF,
    HILLS,
    RANGES,
    RIDGES,
    DETAIL,
    WOODS,
    VARIETY,
    OPENING,
    FIELD_COUNT
};

static const NoiseField FIELDS[FIELD_COUNT] = {
    [WARP_X] = {.salt = 1, .wavelength = 170, .octaves = 2, .gain = 0.4F},
    [WARP_Z] = {.salt = 2, .wavelength = 170, .octaves = 2, .gain = 0.4F},
    [CONTINENT] = {.salt = 3, .wavelength = 1200, .octaves = 5, .gain = 0.5F},
    [RELIEF] = {.salt = 4, .wavelength = 520, .octaves = 1},
    [HILLS] = {.salt = 5, .wavelength = 130, .octaves = 3, .gain = 0.38F},
    [RANGES] = {.salt = 6, .wavelength = 820, .octaves = 2, .gain = 0.25F},
    [RIDGES] = {.salt = 7, .wavelength = 270, .octaves = 4, .gain = 0.5F, .ridged = true},
    [DETAIL] = {.salt = 8, .wavelength = 27, .octaves = 2, .gain = 0.5F},
    [WOODS] = {.salt = 9, .wavelength = 210, .octaves = 2, .gain = 0.5F},
    [VARIETY] = {.salt = 10, .wavelength = 47, .octaves = 2, .gain = 0.6F},
    [OPENING] = {.salt = 11, .wavelength = 90, .octaves = 1},
};

enum { WARP_BLOCKS = 22, SNOW_LINE = 80, ROCK_LINE = 66, CAVE_ROOF = 7 };

/* From the deep sea over a shelf and a flat beach up to the inland plateau. */
static float continent_height(float continent) {
    static const float CURVE[][2] = {{-2.5F, -64}, {-0.5F, -34}, {-0.18F, -11}, {-0.04F, -2}, {0, 0.6F},
                                     {0.06F, 3},   {0.35F, 10},  {1, 20},       {2.5F, 30}};
    size_t i = 1;
    while (i + 1 < COUNT_OF(CURVE) && continent > CURVE[i][0]) i++;
    return noise_lerp(CURVE[i - 1][1], CURVE[i][1],
                      (continent - CURVE[i - 1][0]) / (CURVE[i][0] - CURVE[i - 1][0]));
}

static LandSample combine(float fields[FIELD_COUNT][LAND_SAMPLES_MAX], int i) {
    float continent = fields[CONTINENT][i] + 0.14F, ridge = fields[RIDGES][i];
    float hilly = noise_ramp(-0.25F, 0.6F, fields[RELIEF][i]) * noise_ramp(0, 0.22F, continent);
    float alpine = noise_ramp(0, 0.8F, fields[RANGES][i]) * noise_ramp(-0.06F, 0.42F, continent);
    float height = continent_height(continent);
    height += fields[HILLS][i] * 3 + (fields[HILLS][i] + 0.45F) * 16 * hilly;
    height += alpine * (6 + ridge * ridge * 122);
    height += fields[DETAIL][i] * (0.7F + hilly + 4.5F * alpine);
    return (LandSample){.height = MIN(height, LAND_HEIGHT_MAX),
                        .woods = noise_ramp(-0.05F, 0.45F, fields[WOODS][i]),
                        .variety = fields[VARIETY][i],
                        .opening = fields[OPENING][i] - 0.55F};
}

void landscape_sample(uint64_t seed, int count, const int32_t *x, const int32_t *z, LandSample *out) {
    assert(count <= LAND_SAMPLES_MAX);
    float fields[FIELD_COUNT][LAND_SAMPLES_MAX];
    NoisePoints straight = {.count = count, .x = x, .z = z};
    noise_flat(seed, &FIELDS[WARP_X], straight, fields[WARP_X]);
    noise_flat(seed, &FIELDS[WARP_Z], straight, fields[WARP_Z]);

    /* Bending the coordinates makes coasts and ridges wind. */
    int32_t bent_x[LAND_SAMPLES_MAX], bent_z[LAND_SAMPLES_MAX];
    for (int i = 0; i < count; i++) {
        bent_x[i] = x[i] + (int32_t)floorf(fields[WARP_X][i] * WARP_BLOCKS);
        bent_z[i] = z[i] + (int32_t)floorf(fields[WARP_Z][i] * WARP_BLOCKS);
    }
    NoisePoints bent = {.count = count, .x = bent_x, .z = bent_z};
    for (int field = CONTINENT; field < FIELD_COUNT; field++)
        noise_flat(seed, &FIELDS[field], bent, fields[field]);
    for (int i = 0; i < count; i++) out[i] = combine(fields, i);
}

void landscape_patch(uint64_t seed, ChunkPos chunk, LandPatch *patch) {
    BlockPos origin = chunk_origin(chunk);
    int32_t x[LAND_SAMPLES_MAX], z[LAND_SAMPLES_MAX];
    for (int i = 0; i < LAND_SAMPLES_MAX; i++) {
        x[i] = origin.x - LAND_MARGIN + i % LAND_POINTS * LAND_STEP;
        z[i] = origin.z - LAND_MARGIN + i / LAND_POINTS * LAND_STEP;
    }
    LandSample *samples = (LandSample *)patch->samples;
    landscape_sample(seed, LAND_SAMPLES_MAX, x, z, samples);
    float highest = samples[0].height;
    for (int i = 1; i < LAND_SAMPLES_MAX; i++) highest = MAX(highest, samples[i].height);
    patch->highest = (int)ceilf(highest);
}

static LandSample blend(LandSample a, LandSample b, float t) {
    return (LandSample){noise_lerp(a.height, b.height, t), noise_lerp(a.woods, b.woods, t),
                        noise_lerp(a.variety, b.variety, t), noise_lerp(a.opening, b.opening, t)};
}

static Cover cover_of(LandSample land, float slope) {
    float level = land.height + land.variety * 14;
    if (land.height < -7 && land.variety > 0.2F) return COVER_GRAVEL;
    if (land.height < 2.3F + land.variety * 1.6F || land.height < 1)
        return slope > 1.3F ? COVER_ROCK : COVER_SAND;
    if (level > SNOW_LINE) return slope > 2.3F ? COVER_ROCK : COVER_SNOW;
    return level > ROCK_LINE || slope > 1.25F + land.variety * 0.3F ? COVER_ROCK : COVER_TURF;
}

Column landscape_column(const LandPatch *patch, int x, int z) {
    int i = (x + LAND_MARGIN) / LAND_STEP, j = (z + LAND_MARGIN) / LAND_STEP;
    float tx = (float)((x + LAND_MARGIN) % LAND_STEP) / LAND_STEP,
          tz = (float)((z + LAND_MARGIN) % LAND_STEP) / LAND_STEP;
    const LandSample *north = &patch->samples[j][i], *south = &patch->samples[j + 1][i];
    LandSample near = blend(north[0], north[1], tx), far = blend(south[0], south[1], tx);
    LandSample land = blend(near, far, tz);
    float rise_x = noise_lerp(north[1].height - north[0].height, south[1].height - south[0].height, tz);
    float rise_z = far.height - near.height;

    Column column = {.height = (int)floorf(land.height),
                     .cover = cover_of(land, sqrtf(rise_x * rise_x + rise_z * rise_z) / LAND_STEP),
                     .cover_depth = land.variety > 0 ? 4 : 3,
                     .woods = land.woods,
                     .variety = land.variety};
    /* Near the sea a cave keeps its roof, or it would stand open and dry beside the water. */
    bool open = land.opening > 0 && column.height > CAVE_ROOF;
    column.cave_ceiling = column.height - (open ? 0 : CAVE_ROOF);
    return column;
}
