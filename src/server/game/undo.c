#include "server/game/undo.h"

#include "server/game/items/contents.h"

#include <string.h>

/* How far the walk back through one cell's changes has come. */
typedef struct Trace {
    bool is_closed; /* By somebody else's change. */
    bool is_kept;
    bool is_undone; /* A rollback took back the changes up to one that began with `undone_to`. */
    Cell undone_to;
} Trace;

typedef struct CellChange {
    Cell before, after;
    bool is_theirs, is_natural, is_rollback;
} CellChange;

static bool is_same_block(const Registry *registry, Cell a, Cell b) {
    return registry_block(registry, a)->first_variant == registry_block(registry, b)->first_variant;
}

static void step_back(Undo *undo, Trace *trace, int at, CellChange change, const Registry *registry) {
    Cell *wanted = &undo->wanted.cells[at];
    if (undo->expected.cells[at] == CELL_UNLOADED) {
        undo->expected.cells[at] = change.after;
        undo->by_nature[at] = change.is_natural;
    }
    bool only_swings = registry_block(registry, change.after)->shape == SHAPE_DOOR &&
                       is_same_block(registry, change.before, change.after);
    if (change.before == change.after) return;
    if (trace->is_undone) {
        trace->is_undone = change.is_natural || change.before != trace->undone_to;
    } else if (change.is_theirs && !trace->is_closed) {
        *wanted = change.before;
    } else if (change.is_theirs) {
        undo->kept += *wanted == CELL_UNLOADED && !trace->is_kept;
        trace->is_kept = true;
    } else if (change.is_rollback) {
        trace->is_undone = true;
        trace->undone_to = change.after;
    } else if (!change.is_natural && !only_swings) {
        trace->is_closed = true;
    }
}

Undo *undo_plan(const Journal *journal, UndoScope scope, const Registry *registry, ChunkCodec *codec) {
    Undo *undo = mem_alloc(sizeof *undo);
    patch_fill(&undo->wanted, WHOLE_CHUNK, CELL_UNLOADED);
    undo->expected = undo->wanted;
    Trace *traces = mem_alloc(CHUNK_CELLS * sizeof *traces);
    size_t first = 0;
    while (first < journal->count && journal->items[first].unix_ms < MAX(scope.since_ms, 1)) first++;
    for (size_t i = journal->count; i-- > first;) {
        const JournalEntry *entry = &journal->items[i];
        Error ignored;
        Chunk *old =
            entry->old_chunk.size ? chunk_decode(codec, buffer_span(&entry->old_chunk), &ignored) : NULL;
        CellChange change = {.before = entry->old_cell,
                             .after = entry->change.cell,
                             .is_theirs = entry->has_key && entry->unix_ms >= scope.since_ms &&
                                          !memcmp(&entry->actor_key, &scope.key, sizeof scope.key),
                             .is_natural = !strcmp(entry->actor, ACTOR_WORLD),
                             .is_rollback = !strncmp(entry->actor, ACTOR_ROLLBACK, strlen(ACTOR_ROLLBACK))};
        /* With no record of what a box replaced, there is nothing to go back to. */
        if (!old && entry->old_chunk.size) change.is_theirs = false;
        FOR_BOX (LocalPos, pos, entry->change.box) {
            int at = cell_index(pos.x, pos.y, pos.z);
            if (old) change.before = chunk_cell(old, at);
            step_back(undo, &traces[at], at, change, registry);
        }
        chunk_destroy(old);
    }
    free(traces);
    return undo;
}

static void keep(Undo *undo, int at) {
    undo->kept += undo->wanted.cells[at] != CELL_UNLOADED;
    undo->wanted.cells[at] = CELL_UNLOADED;
}

void undo_reconcile(Undo *undo, const Chunk *chunk, const BlockDataList *data, const Registry *registry) {
    for (int at = 0; at < CHUNK_CELLS; at++) {
        Cell *wanted = &undo->wanted.cells[at];
        if (*wanted == CELL_UNLOADED) continue;
        Cell now = chunk_cell(chunk, at);
        const BlockType *type = registry_block(registry, now);
        /* A grave is journalled under its owner's name, but is not their work, and its items are in it once.
         */
        if (registry_block(registry, *wanted)->use == USE_GRAVE) *wanted = CELL_AIR;
        bool is_built_on =
            now != CELL_AIR && !type->liquid && !is_same_block(registry, now, undo->expected.cells[at]);
        if (now == *wanted || type->use == USE_GRAVE) *wanted = CELL_UNLOADED;
        else if (is_built_on) keep(undo, at);
    }
    for (size_t i = 0; i < data->count; i++) {
        LocalPos pos = block_local(data->items[i].block);
        if (contents_is_kind(data->items[i].kind)) keep(undo, cell_index(pos.x, pos.y, pos.z));
    }
}

bool undo_spare_supports(Undo *undo, ChunkPos pos, const WorldView *view) {
    bool holds_across_border = false;
    /* From the top down, so that all of a stack of reeds stays. */
    for (int at = CHUNK_CELLS; at-- > 0;) {
        BlockPos block = chunk_block(pos, cell_local(at));
        for (int face = 0; face < FACE_COUNT && undo->wanted.cells[at] != CELL_UNLOADED; face++) {
            BlockPos beside = block_beside(block, face);
            const BlockType *type = view_block(view, beside);
            Face support = block_support(type);
            if (support == FACE_COUNT || !block_equal(block_beside(beside, (int)support), block) ||
                block_holds_up(registry_block(view->registry, undo->wanted.cells[at]), type))
                continue;
            LocalPos local = block_local(beside);
            bool is_inside = chunk_pos_equal(block_chunk(beside), pos);
            if (is_inside && undo->wanted.cells[cell_index(local.x, local.y, local.z)] != CELL_UNLOADED)
                continue;
            holds_across_border |= !is_inside;
            keep(undo, at);
        }
    }
    return holds_across_border;
}
