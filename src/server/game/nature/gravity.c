/* Sand falls as blocks, from cell to cell within one batch, so none is ever on its way when the server stops.
 */
#include "server/game/nature/workings.h"

enum { FALL_TICKS = 2, FALL_CELLS_MAX = 6, SIGHT = 16 };

static BlockPos raised(BlockPos block, int cells) {
    block.y += cells;
    return block;
}

void gravity_book(Game *game, BlockPos block) {
    BlockPos floor = raised(block, -1);
    if (nature_cell(game, floor) == CELL_UNLOADED || block_gives_way(nature_block(game, floor)))
        nature_book(game, block, TASK_SETTLE, FALL_TICKS);
}

/* It sinks through a liquid in one go, which leaves no holes in a lake. A plant stops it for a step. */
static int measure_drop(const Game *game, Task task) {
    int speed = MIN(1 + task.steps_fallen / 3, FALL_CELLS_MAX), drop = 0;
    for (bool goes_on = true; goes_on && drop < SIGHT; drop++) {
        const BlockType *type = nature_block(game, raised(task.block, -drop - 1));
        if (!block_gives_way(type)) break;
        goes_on = type->liquid || (type->shape != SHAPE_PLANT && drop + 1 < speed);
    }
    return drop;
}

void gravity_settle(Game *game, Task task) {
    BlockPos block = task.block;
    if (!nature_can_see(game, task, (BlockBox){raised(block, -SIGHT), raised(block, SIGHT)})) return;
    Cell cell = nature_cell(game, block);
    int possible = measure_drop(game, task), drop = 0, height = 1;
    while (drop < possible && !nature_would_bury(game, raised(block, -drop - 1), cell)) drop++;
    if (possible && !drop) nature_book(game, block, TASK_SETTLE, FALL_TICKS);
    if (!drop) return;

    /* A column of one kind moves by losing its top and gaining a foot. */
    while (height < SIGHT && nature_cell(game, raised(block, height)) == cell) height++;
    agenda_book(game->nature->agenda, (Task){raised(block, -drop), TASK_SETTLE, task.steps_fallen + 1},
                FALL_TICKS);
    int moved = MIN(height, drop);
    for (int i = 0; i < moved; i++) nature_displace(game, raised(block, i - drop), cell);
    for (int i = 1; i <= moved; i++) nature_set(game, raised(block, height - i), CELL_AIR);
}

void gravity_loosen(Game *game, Task task) {
    if (!nature_can_see(game, task, box_around(task.block, 1))) return;
    const BlockType *type = nature_block(game, task.block);
    Face support = block_support(type);
    if (support != FACE_COUNT &&
        !block_holds_up(nature_block(game, block_beside(task.block, (int)support)), type))
        nature_displace(game, task.block, CELL_AIR);
}
