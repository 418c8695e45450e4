/* A place is judged by what an eye there would see along a ring of rays: water, peaks, cliffs, woods and
 * other biomes count for it, and whatever stands in the way counts against it. */
#include "server/worldgen/generator.h"
#include "server/worldgen/landscape.h"

enum { RAYS = 16, RANGES = 10, SEARCH_STEP = 24, SEARCH_RINGS = 36, RINGS_MAX = 140, INSPECTIONS_MAX = 300 };
enum {
    HEIGHT_MIN = 7,
    HEIGHT_BEST = 28,
    HEIGHT_MAX = 56,
    EYE_HEIGHT = 2,
    CANOPY_HEIGHT = 9,
    CLEAR_AHEAD = 24
};

static const int DISTANCES[RANGES] = {5, 12, 22, 36, 54, 76, 100, 128, 160, 196};

/* The sines of the rays' yaws, in thousandths. */
static const int SINES[RAYS] = {0, 383,  707,  924,  1000,  924,  707,  383,
                                0, -383, -707, -924, -1000, -924, -707, -383};

/* What can be seen along a ray, or along several. */
typedef struct Sights {
    float water, woods, land, cliffs, peak, hindrance;
    BiomeSet biomes;
} Sights;

typedef struct View {
    float score;
    int ray;
} View;

static BlockPos along(BlockPos from, int ray, int distance) {
    return (BlockPos){{from.x + SINES[ray] * distance / 1000, from.y,
                       from.z - SINES[(ray + RAYS / 4) % RAYS] * distance / 1000}};
}

static LandSample sample_at(const Generator *generator, BlockPos at) {
    LandSample land;
    landscape_sample(generator->seed, generator->recipe, 1, &at.x, &at.z, &land);
    return land;
}

/* From 0 in the open to 1 in a closed wood. */
static float woodedness(const Recipe *recipe, const LandSample *land, int biome) {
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
        float woods = ground < 0 ? 0 : woodedness(recipe, &samples[i], biome);
        float rise = MAX(ground, 0) + woods * CANOPY_HEIGHT - (float)(feet + EYE_HEIGHT);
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

static View best_view(const Generator *generator, BlockPos feet) {
    int32_t x[RAYS * RANGES], z[RAYS * RANGES];
    for (int i = 0; i < RAYS * RANGES; i++) {
        BlockPos at = along(feet, i / RANGES, DISTANCES[i % RANGES]);
        x[i] = at.x;
        z[i] = at.z;
    }
    LandSample samples[RAYS][RANGES];
    landscape_sample(generator->seed, generator_shape(generator, block_chunk(feet)), RAYS * RANGES, x, z,
                     (LandSample *)samples);
    Sights rays[RAYS];
    for (int ray = 0; ray < RAYS; ray++) rays[ray] = look_along(generator->recipe, samples[ray], feet.y);
    View best = {-INFINITY, 0};
    for (int ray = 0; ray < RAYS; ray++) {
        float score = score_toward(rays, ray) + (float)MIN(feet.y, HEIGHT_BEST) * 0.45F;
        if (score > best.score) best = (View){score, ray};
    }
    return best;
}

static bool is_all_air(const Generator *generator, BlockBox box) {
    ChunkBox chunks = box_chunks(box);
    FOR_BOX (ChunkPos, pos, chunks) {
        Chunk *chunk = generator_make(generator, pos);
        bool empty = !chunk_fill(chunk, box_within(box, pos), CELL_AIR);
        chunk_destroy(chunk);
        if (!empty) return false;
    }
    return true;
}

/* A lone tree or a cave mouth is too small for the samples to see, so the best places are looked at block
 * by block. */
static bool has_room(const Generator *generator, BlockPos feet, int ray) {
    for (int distance = 0; distance <= CLEAR_AHEAD; distance += 8) {
        BlockBox box = box_around(along(feet, ray, distance), 4 + distance / 8);
        box.min.y = feet.y + EYE_HEIGHT;
        if (!is_all_air(generator, box)) return false;
    }
    BlockPos ground = block_beside(feet, FACE_BOTTOM);
    return is_all_air(generator, (BlockBox){feet, block_beside(feet, FACE_TOP)}) &&
           !is_all_air(generator, (BlockBox){ground, ground});
}

/* A newcomer's first steps go straight ahead. */
static bool has_safe_first_steps(const Generator *generator, BlockPos feet, int ray) {
    enum { FIRST_STEPS = 16, DROP_MAX = 4 };
    float before = (float)feet.y;
    for (int distance = 2; distance <= FIRST_STEPS; distance += 2) {
        LandSample land = sample_at(generator, along(feet, ray, distance));
        if (before - landscape_height(&land) > DROP_MAX) return false;
        before = landscape_height(&land);
    }
    return true;
}

typedef struct Search {
    const Generator *generator;
    BlockPos best; /* Until a place has a score, the nearest dry one. */
    float best_score;
    int inspections_left; /* Land that a mod has overgrown has no room anywhere. */
} Search;

static void consider(Search *search, BlockPos feet) {
    const Generator *generator = search->generator;
    LandSample land = sample_at(generator, feet);
    feet.y = (int32_t)floorf(landscape_height(&land));
    if (feet.y < HEIGHT_MIN || feet.y > HEIGHT_MAX) return;
    if (!search->best.y) search->best = feet;
    int biome = climate_biome(generator->recipe, landscape_climate(&land));
    if (!generator->recipe->biomes.items[biome].spawn || woodedness(generator->recipe, &land, biome) > 0.4F)
        return;
    View view = best_view(generator, feet);
    if (view.score > search->best_score && !has_safe_first_steps(generator, feet, view.ray)) return;
    if (view.score <= search->best_score || search->inspections_left-- <= 0 ||
        !has_room(generator, feet, view.ray))
        return;
    search->best = feet;
    search->best_score = view.score;
}

BlockPos generator_find_spawn(const Generator *generator) {
    Search search = {.generator = generator, .best_score = -INFINITY, .inspections_left = INSPECTIONS_MAX};
    if (generator->kind == GENERATOR_FLAT) return search.best;
    /* The search only widens past SEARCH_RINGS when the origin lies far from any fit place. */
    for (int ring = 0; ring <= (isinf(search.best_score) ? RINGS_MAX : SEARCH_RINGS); ring++)
        for (int j = -ring; j <= ring; j++)
            for (int i = -ring; i <= ring; i += abs(j) == ring ? 1 : 2 * ring)
                consider(&search, (BlockPos){{i * SEARCH_STEP, 0, j * SEARCH_STEP}});
    return search.best;
}

double generator_spawn_yaw(const Generator *generator, BlockPos spawn) {
    return generator->kind == GENERATOR_FLAT ? 0 : best_view(generator, spawn).ray * (360.0 / RAYS);
}
