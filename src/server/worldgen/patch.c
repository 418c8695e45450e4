#include "server/worldgen/patch.h"

#include "common/base/random.h"
#include "common/base/simd.h"
#include "server/worldgen/noise.h"
#include "server/worldgen/survey_cache.h"

#include <assert.h>

enum { SAMPLES = PATCH_POINTS * PATCH_POINTS, FLOATING_DEPTH_MAX = 3 };

static_assert(PATCH_MARGIN % PATCH_STEP == 0, "neighbouring patches must sample the same places");

#define BARE_SLOPE 1.25F
#define COVER_JITTER 0.22F

static LandSample blend(const LandSample *a, const LandSample *b, float t) {
    LandSample mixed;
    for (size_t i = 0; i < COUNT_OF(mixed.values); i++)
        mixed.values[i] = noise_lerp(a->values[i], b->values[i], t);
    return mixed;
}

static float step_share(int at) { return (float)(at % PATCH_STEP) / PATCH_STEP; }

/* What makes the height, along one line of samples. */
typedef struct Line {
    float base[PATCH_EDGE], cliff[PATCH_EDGE], cliff_height[PATCH_EDGE];
} Line;

static void spread_line(const LandSample *samples, Line *line) {
    for (int i = 0; i < PATCH_POINTS - 1; i++)
        for (int step = 0; step < PATCH_STEP; step++) {
            const LandSample *west = &samples[i], *east = west + 1;
            int x = i * PATCH_STEP + step;
            line->base[x] = noise_lerp(west->base, east->base, step_share(step));
            line->cliff[x] = noise_lerp(west->cliff, east->cliff, step_share(step));
            line->cliff_height[x] = noise_lerp(west->cliff_height, east->cliff_height, step_share(step));
        }
}

SIMD_FUNCTION(measure_heights, (LandPatch * patch), (patch)) {
    Line lines[PATCH_POINTS];
    for (int j = 0; j < PATCH_POINTS; j++) spread_line(patch->samples[j], &lines[j]);
    int32_t highest = INT32_MIN;
    for (int z = 0; z < PATCH_EDGE; z++) {
        const Line *north = &lines[z / PATCH_STEP], *south = north + 1;
        float t = step_share(z);
        for (int x = 0; x < PATCH_EDGE; x++) {
            float height = noise_lerp(north->base[x], south->base[x], t) +
                           noise_lerp(north->cliff_height[x], south->cliff_height[x], t) *
                               landscape_cliff_share(noise_lerp(north->cliff[x], south->cliff[x], t));
            /* A cast rounds down once the value is positive. */
            patch->heights[z][x] = (int32_t)(height + LAND_HEIGHT_MAX) - LAND_HEIGHT_MAX;
            highest = MAX(highest, patch->heights[z][x]);
        }
    }
    patch->highest = highest;
}

static void sample_land(LandPatch *patch) {
    int32_t xs[SAMPLES], zs[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        xs[i] = patch->origin.x - PATCH_MARGIN + i % PATCH_POINTS * PATCH_STEP;
        zs[i] = patch->origin.z - PATCH_MARGIN + i / PATCH_POINTS * PATCH_STEP;
    }
    landscape_sample(patch->seed, patch->shape, SAMPLES, xs, zs, (LandSample *)patch->samples);
}

void patch_survey(LandPatch *patch, const Generator *generator, ChunkPos chunk) {
    patch_survey_as(patch, generator, chunk, generator_shape(generator, chunk));
}

void patch_survey_as(LandPatch *patch, const Generator *generator, ChunkPos chunk, const Recipe *shape) {
    patch->seed = generator->seed;
    patch->shape = shape;
    patch->recipe = generator->recipe;
    patch->origin = chunk_origin(chunk_column(chunk));
    if (!generator->surveys || !survey_cache_get(generator->surveys, patch)) {
        sample_land(patch);
        if (generator->surveys) survey_cache_put(generator->surveys, patch);
    }
    measure_heights(patch);
}

void column_settle(Column *column, const Recipe *recipe, float rise_x, float rise_z, uint64_t hash) {
    float limit =
        (BARE_SLOPE + column->land.variety * 0.3F + (float)MAX(column->height - 60, 0) * 0.016F) * PATCH_STEP;
    column->bare =
        rise_x * rise_x + rise_z * rise_z > limit * limit || landscape_is_cliff_wall(&column->land);
    column->climate = climate_jittered(landscape_climate(&column->land), hash, COVER_JITTER);
    column->biome = climate_biome(recipe, column->climate);
}

Column patch_column(const LandPatch *patch, int x, int z) {
    int i = x + PATCH_MARGIN, j = z + PATCH_MARGIN;
    const LandSample *north = &patch->samples[j / PATCH_STEP][i / PATCH_STEP],
                     *south = &patch->samples[j / PATCH_STEP + 1][i / PATCH_STEP];
    LandSample west = blend(north, south, step_share(j)), east = blend(north + 1, south + 1, step_share(j));
    Column column;
    column.land = blend(&west, &east, step_share(i));
    column.height = patch_height(patch, x, z);
    column.foot = patch_foot(patch, x, z);

    /* Cliffs are left out of the slope, so turf runs to their brink and along their ledges. */
    float rise_x = east.base - west.base;
    float rise_z = noise_lerp(south[0].base - north[0].base, south[1].base - north[1].base, step_share(i));
    column_settle(&column, patch->recipe, rise_x, rise_z,
                  random_at(patch->seed, patch->origin.x + x, 0, patch->origin.z + z));
    return column;
}

static bool offers(const Column *column, Footing footing) {
    switch (footing) {
    case ON_LAND: return column->height >= 0 && !column->bare;
    case ON_SHORE: return column->height == 0 && column->land.base < 0.55F;
    case ON_WATER: return column->height < 0 && column->height >= -FLOATING_DEPTH_MAX;
    case ON_BED: return column->height < -1;
    case ON_CAVE_FLOOR: break;
    }
    return true;
}

bool column_suits(const Column *column, const Habitat *habitat) {
    return offers(column, habitat->footing) && limits_hold(habitat->zone.heat, column->climate.heat) &&
           limits_hold(habitat->zone.humidity, column->climate.humidity) &&
           (habitat->footing == ON_CAVE_FLOOR || limits_hold(habitat->zone.y, column->height));
}
