#include "common/sim/edit_rules.h"
#include "server/game/items/loot.h"
#include "server/game/nature/workings.h"

Nature *nature_create(const Game *game) {
    Nature *nature = mem_alloc(sizeof *nature);
    nature->agenda = agenda_create(game->parts.writer);
    return nature;
}

void nature_destroy(Nature *nature) {
    agenda_destroy(nature->agenda);
    growth_end(nature);
    free(nature);
}

bool nature_can_see(Game *game, Task task, BlockBox box) {
    bool is_loading = false;
    ChunkBox chunks = box_chunks(box);
    FOR_BOX (ChunkPos, chunk, chunks) is_loading |= world_want(game->world, chunk, false) == PRESENCE_LOADING;
    if (is_loading) agenda_book(game->nature->agenda, task, 1);
    return !is_loading;
}

void nature_set(Game *game, BlockPos block, Cell cell) {
    nature_spend(game, NATURE_COST_OF_CHANGE);
    game_change(game, change_of_block(block, cell), ACTOR_WORLD);
}

void nature_displace(Game *game, BlockPos block, Cell cell) {
    Cell old = nature_cell(game, block);
    nature_set(game, block, cell);
    if (registry_is_solid(game->parts.registry, old)) loot_yield_block(game, old, NULL, block);
}

bool nature_would_bury(const Game *game, BlockPos block, Cell cell) {
    enum { NEAR = 3 };
    const GridFinds *near = game_players_near(game, block_centre(block), NEAR);
    for (size_t i = 0; i < near->count; i++) {
        const Player *player = near->items[i].member;
        if (player_is_alive(player) &&
            edit_is_obstructed_by(world_view(game->world), &(EditPlan){1, {{block, cell}}, true},
                                  player->body.position))
            return true;
    }
    return false;
}

bool nature_chunk_has(const Game *game, ChunkPos chunk, bool (*test)(const BlockType *)) {
    const Chunk *cells = world_cells(game->world, chunk);
    for (int i = 0; i < cells->palette_count; i++)
        if (test(registry_block(game->parts.registry, cells->palette[i]))) return true;
    return false;
}

/* `face` leads from a changed block to its neighbour. */
static void disturb(Game *game, BlockPos neighbour, int face, const BlockType *before, const BlockType *now) {
    Cell cell = nature_cell(game, neighbour);
    const BlockType *type = registry_block(game->parts.registry, cell);
    if (cell == CELL_UNLOADED) {
        nature_book(game, neighbour, TASK_SETTLE, 1);
        if (!block_gives_way(before) || (face == FACE_TOP && before->draw != DRAW_NONE))
            nature_book(game, neighbour, TASK_LOOSEN, 1);
    } else if (type->liquid) {
        liquids_book(game, neighbour, type);
    } else if (type->falls && face == FACE_TOP) {
        gravity_book(game, neighbour);
    } else if ((int)block_support(type) == (face ^ 1) && block_holds_up(before, type) &&
               !block_holds_up(now, type)) {
        nature_book(game, neighbour, TASK_LOOSEN, 1);
    }
}

void nature_note_change(Game *game, Change change, Cell before) {
    const BlockType *old = registry_block(game->parts.registry, before),
                    *now = registry_block(game->parts.registry, change.cell);
    if (now->grow_ms) growth_note_planting(game, change.chunk);
    if (!local_box_is_one_cell(change.box)) {
        sweeps_note_fill(game, change, old);
        return;
    }
    BlockPos block = chunk_block(change.chunk, change.box.min);
    if (now->liquid) liquids_book(game, block, now);
    if (now->falls) gravity_book(game, block);
    if (old->holds_leaves && !now->holds_leaves) nature_book(game, block, TASK_RELEASE, 1);
    for (int face = 0; face < FACE_COUNT; face++) disturb(game, block_beside(block, face), face, old, now);
    if (!now->liquid) turf_note_change(game, block);
}

void nature_resume(Game *game, ChunkPos chunk) {
    agenda_add_sweep(game->nature->agenda, (Sweep){.chunk = chunk, .box = WHOLE_CHUNK});
}

void nature_wake(Game *game, ChunkPos chunk) { growth_wake(game, chunk); }

static void settle(Game *game, Task task) {
    if (!nature_can_see(game, task, (BlockBox){task.block, task.block})) return;
    const BlockType *type = nature_block(game, task.block);
    if (type->liquid) liquids_settle(game, task);
    else if (type->falls) gravity_settle(game, task);
}

void nature_tick(Game *game) {
    static void (*const RUN[TASK_KIND_COUNT])(Game *, Task) = {[TASK_SETTLE] = settle,
                                                               [TASK_LOOSEN] = gravity_loosen,
                                                               [TASK_RELEASE] = leaves_release,
                                                               [TASK_DECAY] = leaves_decay,
                                                               [TASK_TURF] = turf_spread};
    Nature *nature = game->nature;
    nature->budget = MIN(nature->budget, 0) + NATURE_BUDGET;
    /* Each leaves a share for the next, so that none can starve another. */
    growth_advance(game, NATURE_BUDGET * 7 / 8);
    sweeps_advance(game, NATURE_BUDGET / 2);
    for (Task task; nature->budget > 0 && agenda_take(nature->agenda, &task);) {
        nature_spend(game, COST_OF_TASK);
        RUN[task.kind](game, task);
    }
    agenda_end_tick(nature->agenda);
}

NatureLoad nature_load(const Game *game) {
    const Nature *nature = game->nature;
    return (NatureLoad){agenda_task_count(nature->agenda), agenda_restless_count(nature->agenda),
                        nature->gardens.count};
}
