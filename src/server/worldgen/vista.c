#include "server/worldgen/vista.h"

enum { RAYS = VISTA_RAYS, RANGES = 10, HEIGHT_BEST = 28, CANOPY_HEIGHT = 9 };

static const int DISTANCES[RANGES] = {5, 12, 22, 36, 54, 76, 100, 128, 160, 196};

/* The sines of the rays' yaws, in thousandths. */
static const int SINES[RAYS] = {0, 383,  707,  924,  1000,  924,  707,  383,
                                0, -383, -707, -924, -1000, -924, -707, -383};

/* What can be seen along a ray, or along several. */
typedef struct Sights {
    float water, woods, land, cliffs, peak, hindrance;
    BiomeSet biomes;
} Sights;

BlockPos vista_along(BlockPos from, int ray, int distance) {
    return (BlockPos){{from.x + SINES[ray] * distance / 1000, from.y,
                       from.z - SINES[(ray + RAYS / 4) % RAYS] * distance / 1000}};
}

float vista_woodedness(const Recipe *recipe, const LandSample *land, int biome) {
    double crowns = 0;
    for (size_t i = 0; i < recipe->trees.count; i++) {
        const Tree *tree = &recipe->trees.items[i];
        if (tree->habitat.biomes & biome_set_of(biome) && land->clearing < tree->habitat.coverage)
            crowns += tree->habitat.density * tree->radius * tree->height_max * 3;
    }
    return (float)MIN(crowns, 1);
}

static Sights look_along(const Recipe *recipe, const LandSample *samples, int feet) {
    Sights sights = {0};
    float horizon = -INFINITY;
    for (int i = 0; i < RANGES; i++) {
        float ground = landscape_height(&samples[i]), distance = (float)DISTANCES[i];
        int biome = climate_biome(recipe, landscape_climate(&samples[i]));
        float woods = ground < 0 ? 0 : vista_woodedness(recipe, &samples[i], biome);
        float rise = MAX(ground, 0) + woods * CANOPY_HEIGHT - (float)(feet + VISTA_EYE_HEIGHT);
        if (distance < 40) sights.hindrance += woods + MAX(rise / distance + 0.12F, 0) * 6;
        if (distance < 6) sights.hindrance += MAX(-rise - 5, 0); /* A brink is no place to learn to walk. */
        if (rise / distance < horizon) continue;
        horizon = rise / distance;
        sights.biomes |= biome_set_of(biome);
        if (distance < 30) continue;
        if (ground < 0) sights.water++;
        else sights.land++;
        sights.woods += woods;
        if (samples[i].cliff_height > 12 && samples[i].cliff > 0 && samples[i - 1].cliff < 0) sights.cliffs++;
        sights.peak = MAX(sights.peak, MIN(rise, distance * 0.45F));
    }
    return sights;
}

/* Scores the five rays that fill the screen. Each kind of sight counts only so far, so a mix wins. */
static float score_toward(const Sights *rays, int middle) {
    Sights all = {0};
    for (int turn = -2; turn <= 2; turn++) {
        const Sights *ray = &rays[(middle + turn + RAYS) % RAYS];
        float weight = abs(turn) < 2 ? 1 : 0.5F;
        all.water += ray->water * weight;
        all.cliffs += ray->cliffs * weight;
        all.land += ray->land * weight;
        all.woods += ray->woods * weight;
        all.hindrance += ray->hindrance * weight;
        all.peak = MAX(all.peak, ray->peak * weight);
        all.biomes |= ray->biomes;
    }
    int biomes = __builtin_popcountll(all.biomes);
    return MIN(all.water, 9) * 2.5F + MIN(all.land, 14) * 0.7F + MIN(all.cliffs, 2) * 3 +
           MIN(all.woods, 5) * 2 + MIN(all.peak, 80) * 0.3F + (float)MIN(biomes, 5) * 2 - all.hindrance * 2;
}

Vista vista_find(const Generator *generator, BlockPos feet) {
    int32_t x[RAYS * RANGES], z[RAYS * RANGES];
    for (int i = 0; i < RAYS * RANGES; i++) {
        BlockPos at = vista_along(feet, i / RANGES, DISTANCES[i % RANGES]);
        x[i] = at.x;
        z[i] = at.z;
    }
    LandSample samples[RAYS][RANGES];
    landscape_sample(generator->seed, generator_shape(generator, block_chunk(feet)), RAYS * RANGES, x, z,
                     (LandSample *)samples);
    Sights rays[RAYS];
    for (int ray = 0; ray < RAYS; ray++) rays[ray] = look_along(generator->recipe, samples[ray], feet.y);
    Vista best = {-INFINITY, 0};
    for (int ray = 0; ray < RAYS; ray++) {
        float score = score_toward(rays, ray) + (float)MIN(feet.y, HEIGHT_BEST) * 0.45F;
        if (score > best.score) best = (Vista){score, ray};
    }
    return best;
}
