/* Goes outward ring by ring, and keeps the place with the best vista among those that are fit to start on. */
#include "server/worldgen/vista.h"

enum { SEARCH_STEP = 24, SEARCH_RINGS = 36, RINGS_MAX = 140, INSPECTIONS_MAX = 300 };
enum { HEIGHT_MIN = 7, HEIGHT_MAX = 56, CLEAR_AHEAD = 24, CHUNKS_KEPT = 32 };

typedef struct Places {
    int count;
    int32_t x[LAND_SAMPLES_MAX], z[LAND_SAMPLES_MAX];
} Places;

typedef struct Search {
    const Generator *generator;
    BlockPos best; /* Until a place has a score, the nearest dry one. */
    float best_score;
    int inspections_left; /* Land that a mod has overgrown has no room anywhere. */
    /* The last that were made, since the boxes of an inspection lie in the same few. */
    struct {
        ChunkPos pos;
        Chunk *chunk;
    } kept[CHUNKS_KEPT];
    int made;
} Search;

static void add_place(Places *places, BlockPos at) {
    places->x[places->count] = at.x;
    places->z[places->count++] = at.z;
}

static void sample_places(const Generator *generator, const Places *places, LandSample *out) {
    landscape_sample(generator->seed, generator->recipe, places->count, places->x, places->z, out);
}

static const Chunk *chunk_at(Search *search, ChunkPos pos) {
    for (int i = 0; i < MIN(search->made, CHUNKS_KEPT); i++)
        if (chunk_pos_equal(search->kept[i].pos, pos)) return search->kept[i].chunk;
    int slot = search->made++ % CHUNKS_KEPT;
    chunk_destroy(search->kept[slot].chunk);
    search->kept[slot].pos = pos;
    return search->kept[slot].chunk = generator_make(search->generator, pos);
}

static bool is_all_air(Search *search, BlockBox box) {
    ChunkBox chunks = box_chunks(box);
    FOR_BOX (ChunkPos, pos, chunks) {
        const Chunk *chunk = chunk_at(search, pos);
        LocalBox part = box_within(box, pos);
        FOR_BOX (LocalPos, at, part)
            if (chunk_get(chunk, at) != CELL_AIR) return false;
    }
    return true;
}

/* A lone tree or a cave mouth is too small for the samples to see, so the best places are looked at block
 * by block. */
static bool has_room(Search *search, BlockPos feet, int ray) {
    for (int distance = 0; distance <= CLEAR_AHEAD; distance += 8) {
        BlockBox box = box_around(vista_along(feet, ray, distance), 4 + distance / 8);
        box.min.y = feet.y + VISTA_EYE_HEIGHT;
        if (!is_all_air(search, box)) return false;
    }
    BlockPos ground = block_beside(feet, FACE_BOTTOM);
    return is_all_air(search, (BlockBox){feet, block_beside(feet, FACE_TOP)}) &&
           !is_all_air(search, (BlockBox){ground, ground});
}

/* A newcomer's first steps go straight ahead. */
static bool has_safe_first_steps(const Generator *generator, BlockPos feet, int ray) {
    enum { STEPS = 8, STRIDE = 2, DROP_MAX = 4 };
    Places steps = {0};
    for (int i = 1; i <= STEPS; i++) add_place(&steps, vista_along(feet, ray, i * STRIDE));
    LandSample land[STEPS];
    sample_places(generator, &steps, land);
    float before = (float)feet.y;
    for (int i = 0; i < STEPS; i++) {
        if (before - landscape_height(&land[i]) > DROP_MAX) return false;
        before = landscape_height(&land[i]);
    }
    return true;
}

static void consider(Search *search, int32_t x, int32_t z, const LandSample *land) {
    const Generator *generator = search->generator;
    BlockPos feet = {{x, (int32_t)floorf(landscape_height(land)), z}};
    if (feet.y < HEIGHT_MIN || feet.y > HEIGHT_MAX) return;
    if (!search->best.y) search->best = feet;
    int biome = climate_biome(generator->recipe, landscape_climate(land));
    if (!search->inspections_left || !generator->recipe->biomes.items[biome].spawn ||
        vista_woodedness(generator->recipe, land, biome) > 0.4F)
        return;
    Vista vista = vista_find(generator, feet);
    if (vista.score <= search->best_score || !has_safe_first_steps(generator, feet, vista.ray)) return;
    search->inspections_left--;
    if (!has_room(search, feet, vista.ray)) return;
    search->best = feet;
    search->best_score = vista.score;
}

static void consider_all(Search *search, Places *places) {
    LandSample land[LAND_SAMPLES_MAX];
    sample_places(search->generator, places, land);
    for (int i = 0; i < places->count; i++) consider(search, places->x[i], places->z[i], &land[i]);
    places->count = 0;
}

static void search_ring(Search *search, int ring) {
    Places places = {0};
    for (int j = -ring; j <= ring; j++)
        for (int i = -ring; i <= ring; i += abs(j) == ring ? 1 : 2 * ring) {
            if (places.count == LAND_SAMPLES_MAX) consider_all(search, &places);
            add_place(&places, (BlockPos){{i * SEARCH_STEP, 0, j * SEARCH_STEP}});
        }
    consider_all(search, &places);
}

BlockPos generator_find_spawn(const Generator *generator) {
    Search search = {.generator = generator, .best_score = -INFINITY, .inspections_left = INSPECTIONS_MAX};
    if (generator->kind == GENERATOR_FLAT) return search.best;
    /* The search only widens past SEARCH_RINGS when the origin lies far from any fit place. */
    for (int ring = 0; ring <= (isinf(search.best_score) ? RINGS_MAX : SEARCH_RINGS); ring++)
        search_ring(&search, ring);
    for (int i = 0; i < CHUNKS_KEPT; i++) chunk_destroy(search.kept[i].chunk);
    return search.best;
}

double generator_spawn_yaw(const Generator *generator, BlockPos spawn) {
    if (generator->kind == GENERATOR_FLAT) return 0;
    return vista_find(generator, spawn).ray * (360.0 / VISTA_RAYS);
}
