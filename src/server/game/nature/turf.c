/* Soil that was laid bare beside turf grows over again, near players. Biomes say which turf belongs on which
 * soil. */
#include "server/game/activity.h"
#include "server/game/nature/workings.h"

static bool is_bare_soil(const Game *game, BlockPos block) {
    if (nature_cell(game, block) != game->parts.generator->recipe->materials.soil) return false;
    const BlockType *cover = nature_block(game, block_beside(block, FACE_TOP));
    return block_gives_way(cover) && !cover->liquid;
}

static bool is_turf(const Game *game, Cell cell) {
    const Recipe *recipe = game->parts.generator->recipe;
    for (size_t i = 0; cell != recipe->materials.soil && i < recipe->biomes.count; i++) {
        const Biome *biome = &recipe->biomes.items[i];
        if (biome->soil == recipe->materials.soil && biome->top == cell) return true;
    }
    return false;
}

static void book(Game *game, BlockPos block) {
    if (is_bare_soil(game, block))
        nature_book(game, block, TASK_TURF,
                    random_between(&game->random, AGENDA_DELAY_MAX * 2 / 3, AGENDA_DELAY_MAX));
}

void turf_note_change(Game *game, BlockPos block) {
    if (!activity_holds(game, block_chunk(block))) return;
    book(game, block);
    book(game, block_beside(block, FACE_BOTTOM));
    if (!is_turf(game, nature_cell(game, block))) return;
    for (int facing = 0; facing < FACING_COUNT; facing++)
        book(game, block_beside(block, (int)facing_face(facing)));
}

void turf_spread(Game *game, Task task) {
    if (!activity_holds(game, block_chunk(task.block)) || !is_bare_soil(game, task.block)) return;
    for (int facing = 0; facing < FACING_COUNT; facing++) {
        Cell beside = nature_cell(game, block_beside(task.block, (int)facing_face(facing)));
        if (!is_turf(game, beside)) continue;
        if (growth_is_under_sky(game, task.block)) nature_set(game, task.block, beside);
        return;
    }
}
