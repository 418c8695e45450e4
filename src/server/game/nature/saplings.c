/* A sapling becomes one of the generator's trees. The tree takes only air and wild leaves. */
#include "common/sim/edit_rules.h"
#include "server/game/claims.h"
#include "server/game/nature/workings.h"
#include "server/worldgen/tree_shapes.h"

typedef ARRAY(PlannedCell) Plan;

static const Tree *choose_kind(Game *game, Cell sapling) {
    const Recipe *recipe = game->parts.generator->recipe;
    const Tree *chosen = NULL;
    int count = 0;
    for (size_t i = 0; i < recipe->trees.count; i++)
        if (recipe->trees.items[i].sapling == registry_current(game->parts.registry, sapling) &&
            !random_between(&game->random, 0, count++))
            chosen = &recipe->trees.items[i];
    return chosen;
}

static bool plan_tree(Game *game, BlockPos root, const Tree *kind, const Chunk *model, Plan *plan) {
    for (int at = 0; at < CHUNK_CELLS; at++) {
        Cell cell = chunk_cell(model, at);
        if (cell == CELL_AIR) continue;
        LocalPos pos = cell_local(at);
        BlockPos block;
        for (int a = 0; a < 3; a++) block.axis[a] = root.axis[a] + pos.axis[a] - TREE_MODEL_ROOT.axis[a];
        const BlockType *present = nature_block(game, block);
        bool is_wood = cell != kind->leaves,
             is_trunk = is_wood && block.x == root.x && block.z == root.z && block.y >= root.y;
        bool is_free = present->draw == DRAW_NONE || block_equal(block, root) ||
                       (is_wood && present->decays && present->variant != LEAVES_PLACED);
        is_free = is_free && claims_let_in(game, root, block);
        if (is_free ? nature_would_bury(game, block, cell) : is_trunk) return false;
        if (is_free) ARRAY_PUSH(*plan, (PlannedCell){block, cell});
    }
    return true;
}

bool saplings_grow(Game *game, BlockPos block) {
    enum { COST_OF_MODEL = 128 };
    const Tree *kind = choose_kind(game, nature_cell(game, block));
    BlockBox room = box_around(block, TREE_RADIUS_MAX);
    if (kind) room.max.y = block.y + kind->height_max + CROWN_HEIGHT_MAX;
    if (!kind || world_want_box(game->world, room) != PRESENCE_READY) return false;
    nature_spend(game, COST_OF_MODEL);
    Chunk *model = tree_model(kind, (Random){random_next(&game->random)});
    Plan plan = {0};
    bool fits = plan_tree(game, block, kind, model, &plan);
    for (size_t i = 0; fits && i < plan.count; i++) nature_set(game, plan.items[i].block, plan.items[i].cell);
    ARRAY_FREE(plan);
    chunk_destroy(model);
    return fits;
}
