/* Finds the tasks that follow from a large change, a layer of cells at a time. */
#include "server/game/nature/workings.h"

enum {
    SWEEPS_LOADING = 8,
    LAYER_CELLS = CHUNK_EDGE * CHUNK_EDGE,
    /* Of a larger box, the lowest cell says too little. */
    TRUNK_EDGE_MAX = 4,
};

static bool can_move(const BlockType *type) { return type->liquid || type->falls; }

static bool needs_support(const BlockType *type) { return block_support(type) != FACE_COUNT; }

static BlockBox box_of(ChunkPos chunk, LocalBox box) {
    return (BlockBox){chunk_block(chunk, box.min), chunk_block(chunk, box.max)};
}

/* The layer of cells that touches one side of a box. */
static BlockBox layer_beside(BlockBox box, int face) {
    int axis = face / 2;
    box.min.axis[axis] = box.max.axis[axis] = face % 2 ? box.max.axis[axis] + 1 : box.min.axis[axis] - 1;
    return box;
}

static void disturb_layer(Game *game, BlockBox layer, int face, const BlockType *filling) {
    if (!block_in_world(layer.min)) return;
    ChunkPos chunk = block_chunk(layer.min);
    Sweep sweep = {chunk, box_within(layer, chunk), nature_cell(game, layer.min) == CELL_UNLOADED};
    if (sweep.bared || nature_chunk_has(game, chunk, can_move)) agenda_add_sweep(game->nature->agenda, sweep);
    /* This cannot wait for the sweep, which would take a torch that is set in mid-air meanwhile for loose. */
    if (sweep.bared || !nature_chunk_has(game, chunk, needs_support)) return;
    FOR_BOX (BlockPos, at, layer) {
        const BlockType *type = nature_block(game, at);
        if ((int)block_support(type) == (face ^ 1) && !block_holds_up(filling, type))
            nature_book(game, at, TASK_LOOSEN, 1);
    }
}

void sweeps_note_fill(Game *game, Change change, const BlockType *before) {
    const BlockType *filling = registry_block(game->parts.registry, change.cell);
    BlockBox box = box_of(change.chunk, change.box);
    if (can_move(filling))
        agenda_add_sweep(game->nature->agenda, (Sweep){.chunk = change.chunk, .box = change.box});
    for (int face = 0; face < FACE_COUNT; face++) disturb_layer(game, layer_beside(box, face), face, filling);
    bool was_trunk = before->holds_leaves && box.max.x - box.min.x < TRUNK_EDGE_MAX &&
                     box.max.z - box.min.z < TRUNK_EDGE_MAX;
    if (!was_trunk || filling->holds_leaves) return;
    FOR_BOX (BlockPos, at, box) nature_book(game, at, TASK_RELEASE, 1);
}

static bool is_amid_its_like(const Chunk *cells, LocalPos pos, Cell cell) {
    for (int face = 0; face < FACE_COUNT; face++) {
        LocalPos next = pos;
        next.axis[face / 2] = (uint8_t)(next.axis[face / 2] + (face % 2 ? 1 : -1));
        if (next.axis[face / 2] >= CHUNK_EDGE || chunk_get(cells, next) != cell) return false;
    }
    return true;
}

static void sweep_layer(Game *game, Sweep sweep) {
    const Chunk *cells = world_cells(game->world, sweep.chunk);
    sweep.box.max.y = sweep.box.min.y;
    int reads = 0;
    FOR_BOX (LocalPos, pos, sweep.box) {
        Cell cell = chunk_get(cells, pos);
        const BlockType *type = registry_block(game->parts.registry, cell);
        BlockPos block = chunk_block(sweep.chunk, pos);
        reads++;
        if (sweep.bared && needs_support(type) &&
            !chunk_pos_equal(block_chunk(block_beside(block, (int)block_support(type))), sweep.chunk))
            nature_book(game, block, TASK_LOOSEN, 1);
        if (!can_move(type) || (!type->variant && is_amid_its_like(cells, pos, cell))) continue;
        reads += 2 * FACE_COUNT;
        if (type->falls) gravity_book(game, block);
        else if (liquids_may_move(game, block)) liquids_book(game, block, type);
    }
    nature_spend(game, 1 + reads / (2 * READS_PER_COST));
}

/* A layer may add a task for each cell, and one that overflowed would be swept again for ever. */
static bool has_room(const Game *game) {
    return agenda_task_count(game->nature->agenda) + LAYER_CELLS <= AGENDA_TASKS_MAX;
}

static bool are_neighbours_loaded(Game *game, const Sweep *sweep) {
    bool all = true;
    for (int face = 0; face < FACE_COUNT; face++) {
        ChunkPos next = block_chunk(layer_beside(box_of(sweep->chunk, sweep->box), face).min);
        all &= world_want(game->world, next, false) != PRESENCE_LOADING;
    }
    return all;
}

/* Returns whether the sweep is finished. */
static bool advance(Game *game, Sweep *sweep, int reserve) {
    enum { COST_OF_DECODING = 16 };
    Presence presence = world_want(game->world, sweep->chunk, false);
    if (presence != PRESENCE_READY) return presence == PRESENCE_UNREADABLE;
    nature_spend(game, COST_OF_DECODING);
    bool moves = nature_chunk_has(game, sweep->chunk, can_move);
    if (!moves && !(sweep->bared && nature_chunk_has(game, sweep->chunk, needs_support))) return true;
    if (moves && !are_neighbours_loaded(game, sweep)) return false;
    for (; game->nature->budget > reserve && has_room(game); sweep->box.min.y++) {
        sweep_layer(game, *sweep);
        if (sweep->box.min.y == sweep->box.max.y) return true;
    }
    return false;
}

void sweeps_advance(Game *game, int reserve) {
    Agenda *agenda = game->nature->agenda;
    for (size_t place = 0; place < SWEEPS_LOADING && game->nature->budget > reserve && has_room(game);) {
        Sweep *sweep = agenda_sweep(agenda, place);
        if (!sweep) return;
        if (advance(game, sweep, reserve)) agenda_finish_sweep(agenda, place);
        else place++;
    }
}
