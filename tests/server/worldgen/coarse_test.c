/* The coarse samples of the base mod's land, held against its chunks. */
#include "common/base/random.h"
#include "server/admin/world_folder.h"
#include "server/worldgen/coarse.h"
#include "support/test_game.h"

typedef struct Truth {
    int ground, top;
    Cell cover;
    bool is_wet, is_wooded;
} Truth;

static Truth look_down(const Generator *generator, const Registry *registry, int32_t x, int32_t z) {
    Truth truth = {0};
    Chunk *chunk = NULL;
    for (BlockPos at = {{x, generator_surface(generator, x, z) + 30, z}}; !truth.cover; at.y--) {
        if (!chunk || block_local(at).y == CHUNK_EDGE - 1) {
            chunk_destroy(chunk);
            chunk = generator_make(generator, block_chunk(at));
        }
        Cell cell = chunk_get(chunk, block_local(at));
        const BlockType *type = registry_block(registry, cell);
        if (type->decays && !truth.is_wooded) truth.top = at.y + 1;
        truth.is_wooded |= type->decays;
        truth.is_wet |= type->liquid;
        truth.ground = at.y + 1;
        if (block_is_opaque(type) && !type->holds_leaves && !type->decays) truth.cover = cell;
    }
    chunk_destroy(chunk);
    return truth;
}

TEST(coarse_samples_agree_with_chunks_on_ground_water_and_woods) {
    enum { TILES = 25, COLUMNS_EACH = 12, SAMPLES = TILES * COLUMNS_EACH };
    static FarColumn columns[FAR_COLUMNS];
    TestGame test = test_game_open("world");
    const Registry *registry = test.folder->registry;
    Generator generator = {GENERATOR_DEFAULT, 1, test.folder->generator.recipe, NULL, NULL};
    Random random = {1};
    for (int level = FAR_LEVEL_MIN; level <= FAR_LEVEL_MAX; level += 1 + (level >= 3) * 2) {
        int heights = 0, covers = 0, waters = 0, wet = 0, woods = 0, coarse_woods = 0, same_trees = 0;
        for (int tile = 0; tile < TILES; tile++) {
            FarPos pos = {random_between(&random, -9000, 9000), random_between(&random, -9000, 9000), level};
            coarse_sample(&generator, pos, columns);
            for (int n = 0; n < COLUMNS_EACH; n++) {
                int at = random_between(&random, 0, FAR_COLUMNS - 1), width = 1 << level;
                Truth truth =
                    look_down(&generator, registry, far_origin(pos).x + at % FAR_EDGE * width + width / 2,
                              far_origin(pos).z + at / FAR_EDGE * width + width / 2);
                const FarColumn *column = &columns[at];
                FarSpan highest = column->spans[column->count - 1];
                bool is_wooded = registry_block(registry, highest.top_cell)->decays;
                heights += abs(column->spans[0].top - truth.ground) <= 1;
                covers += column->spans[0].top_cell == truth.cover;
                waters += (column->count > 1 && column->spans[1].top == 0) == truth.is_wet;
                wet += truth.is_wet;
                woods += truth.is_wooded;
                coarse_woods += is_wooded;
                same_trees +=
                    is_wooded && truth.is_wooded && (level > 1 || abs(highest.top - truth.top) <= 4);
            }
        }
        REQUIRE(wet > SAMPLES / 20 && woods > SAMPLES / 20);
        REQUIRE(heights > SAMPLES * 9 / 10 && covers > SAMPLES * 9 / 10 && waters > SAMPLES * 19 / 20);
        REQUIRE(coarse_woods > woods * 2 / 3 && coarse_woods < woods * 2);
        /* By chance it would be about one in eight. */
        REQUIRE(level > 3 || same_trees > woods / 2);
    }
    test_game_close(&test);
}
