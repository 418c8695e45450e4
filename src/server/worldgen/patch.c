#include "server/worldgen/patch.h"

#include "common/base/random.h"
#include "server/worldgen/noise.h"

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

/* Blends only what makes the height, a row at a time, in loops that the compiler vectorises. */
static void measure_row(Patch *patch, int z) {
    float base[PATCH_EDGE], cliff[PATCH_EDGE], cliff_height[PATCH_EDGE];
    const LandSample *north = patch->samples[z / PATCH_STEP], *south = patch->samples[z / PATCH_STEP + 1];
    LandSample west = blend(north, south, step_share(z));
    for (int i = 1; i < PATCH_POINTS; i++) {
        LandSample east = blend(&north[i], &south[i], step_share(z));
        for (int step = 0; step < PATCH_STEP; step++) {
            int x = (i - 1) * PATCH_STEP + step;
            base[x] = noise_lerp(west.base, east.base, step_share(step));
            cliff[x] = noise_lerp(west.cliff, east.cliff, step_share(step));
            cliff_height[x] = noise_lerp(west.cliff_height, east.cliff_height, step_share(step));
        }
        west = east;
    }
    for (int x = 0; x < PATCH_EDGE; x++) {
        float height = base[x] + cliff_height[x] * landscape_cliff_share(cliff[x]);
        /* A cast rounds down once the value is positive. */
        patch->heights[z][x] = (int32_t)(height + LAND_HEIGHT_MAX) - LAND_HEIGHT_MAX;
    }
}

void patch_survey(Patch *patch, uint64_t seed, const Recipe *recipe, ChunkPos chunk) {
    patch->seed = seed;
    patch->recipe = recipe;
    patch->origin = chunk_origin((ChunkPos){{chunk.x, 0, chunk.z}});
    int32_t xs[SAMPLES], zs[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        xs[i] = patch->origin.x - PATCH_MARGIN + i % PATCH_POINTS * PATCH_STEP;
        zs[i] = patch->origin.z - PATCH_MARGIN + i / PATCH_POINTS * PATCH_STEP;
    }
    landscape_sample(seed, recipe, SAMPLES, xs, zs, (LandSample *)patch->samples);

    int32_t lowest = INT32_MAX, highest = INT32_MIN;
    for (int z = 0; z < PATCH_EDGE; z++) {
        measure_row(patch, z);
        for (int x = 0; x < PATCH_EDGE; x++) {
            lowest = MIN(lowest, patch->heights[z][x]);
            highest = MAX(highest, patch->heights[z][x]);
        }
    }
    patch->lowest = lowest;
    patch->highest = highest;
}

Column patch_column(const Patch *patch, int x, int z) {
    int i = x + PATCH_MARGIN, j = z + PATCH_MARGIN;
    const LandSample *north = &patch->samples[j / PATCH_STEP][i / PATCH_STEP],
                     *south = &patch->samples[j / PATCH_STEP + 1][i / PATCH_STEP];
    LandSample west = blend(north, south, step_share(j)), east = blend(north + 1, south + 1, step_share(j));
    Column column;
    column.land = blend(&west, &east, step_share(i));
    column.height = patch_height(patch, x, z);
    column.foot = MIN(MIN(patch_height(patch, x - 1, z), patch_height(patch, x + 1, z)),
                      MIN(patch_height(patch, x, z - 1), patch_height(patch, x, z + 1)));
    column.foot = MIN(column.foot, column.height);

    /* Cliffs are left out of the slope, so turf runs to their brink and along their ledges. */
    float rise_x = east.base - west.base;
    float rise_z = noise_lerp(south[0].base - north[0].base, south[1].base - north[1].base, step_share(i));
    float limit =
        (BARE_SLOPE + column.land.variety * 0.3F + (float)MAX(column.height - 60, 0) * 0.016F) * PATCH_STEP;
    column.bare = rise_x * rise_x + rise_z * rise_z > limit * limit;

    uint64_t hash = random_at(patch->seed, patch->origin.x + x, 0, patch->origin.z + z);
    column.climate = climate_jittered(landscape_climate(&column.land), hash, COVER_JITTER);
    column.biome = climate_biome(patch->recipe, column.climate);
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
