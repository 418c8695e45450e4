#include "server/worldgen/generator.h"
#include "server/worldgen/landscape.h"

/* A place is judged by a fan of samples to the north, where a new player looks. */
enum { RAYS = 5, RANGES = 7, SAMPLES = 1 + RAYS * RANGES, SEARCH_STEP = 32, SEARCH_RINGS = 28 };

static float judge(uint64_t seed, int32_t x, int32_t z) {
    static const int DISTANCES[RANGES] = {8, 20, 40, 70, 105, 140, 175};
    int32_t xs[SAMPLES] = {x}, zs[SAMPLES] = {z};
    LandSample land[SAMPLES];
    landscape_sample(seed, 1, xs, zs, land);
    float height = land[0].height;
    if (height < 8 || height > 40 || land[0].woods > 0.05F || land[0].opening > -0.2F) return -INFINITY;

    for (int i = 0; i < RAYS * RANGES; i++) {
        xs[i + 1] = x + (i % RAYS - RAYS / 2) * DISTANCES[i / RAYS] / 3;
        zs[i + 1] = z - DISTANCES[i / RAYS];
    }
    landscape_sample(seed, SAMPLES, xs, zs, land);
    float water = 0, woods = 0, peak = 0, in_the_way = 0;
    for (int i = 0; i < RAYS * RANGES; i++) {
        const LandSample *sample = &land[i + 1];
        float rise = sample->height - height;
        /* The best ground falls gently away, and is clear of trees. */
        int distance = DISTANCES[i / RAYS];
        if (distance <= 40) in_the_way += fabsf(rise + (float)distance * 0.2F) * 0.35F + sample->woods * 1.5F;
        if (sample->height < -1) water += distance <= 105 ? 1 : 0.4F;
        else woods += sample->woods;
        peak = MAX(peak, rise);
    }
    return MIN(water, 5) * 3 + MIN(woods, 6) * 2 + MIN(peak, 70) * 0.35F + MIN(height, 18) * 0.5F -
           in_the_way;
}

/* A lone tree is too small for the samples to see, so the best places are looked at block by block. */
static bool has_room(const Generator *generator, BlockPos feet) {
    BlockBox ahead = {{{feet.x - 4, feet.y + 2, feet.z - 9}}, {{feet.x + 4, feet.y + 7, feet.z + 2}}};
    ChunkBox chunks = box_chunks(ahead);
    bool empty = true;
    FOR_BOX (ChunkPos, pos, chunks) {
        Chunk *chunk = generator_make(generator, pos);
        empty &= !chunk_fill(chunk, box_within(ahead, pos), CELL_AIR);
        chunk_destroy(chunk);
    }
    return empty;
}

BlockPos generator_find_spawn(const Generator *generator) {
    BlockPos best = {{0, 0, 0}};
    if (generator->kind == GENERATOR_FLAT) return best;
    float best_score = -INFINITY;
    /* The search only widens past SEARCH_RINGS when the origin lies far out at sea. */
    for (int ring = 0; ring <= SEARCH_RINGS || (isinf(best_score) && ring < 400); ring++)
        for (int j = -ring; j <= ring; j++)
            for (int i = -ring; i <= ring; i += abs(j) == ring ? 1 : 2 * ring) {
                float score = judge(generator->seed, i * SEARCH_STEP, j * SEARCH_STEP);
                if (score <= best_score) continue;
                BlockPos feet = {{i * SEARCH_STEP, 0, j * SEARCH_STEP}};
                feet.y = generator_surface(generator, feet.x, feet.z);
                if (!has_room(generator, feet)) continue;
                best_score = score;
                best = feet;
            }
    return best;
}

double generator_spawn_yaw(const Generator *generator, BlockPos spawn) {
    (void)generator;
    (void)spawn;
    return 0;
}
