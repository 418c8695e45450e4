#include "common/world/patch.h"

Patch *patch_create(void) {
    Patch *patch = mem_alloc(sizeof *patch);
    patch_fill(patch, WHOLE_CHUNK, CELL_UNLOADED);
    return patch;
}

void patch_fill(Patch *patch, LocalBox box, Cell cell) {
    FOR_BOX (LocalPos, pos, box) patch->cells[cell_index(pos.x, pos.y, pos.z)] = cell;
}

static bool holds_only(const Patch *patch, LocalBox box, Cell cell) {
    FOR_BOX (LocalPos, pos, box)
        if (patch->cells[cell_index(pos.x, pos.y, pos.z)] != cell) return false;
    return true;
}

static void grow(const Patch *patch, Change *change, int axis) {
    while (change->box.max.axis[axis] < CHUNK_EDGE - 1) {
        LocalBox slice = change->box;
        slice.min.axis[axis] = ++slice.max.axis[axis];
        if (!holds_only(patch, slice, change->cell)) return;
        change->box.max = slice.max;
    }
}

void patch_take_changes(Patch *patch, ChunkPos chunk, ChangeList *changes) {
    for (int at = 0; at < CHUNK_CELLS; at++) {
        if (patch->cells[at] == CELL_UNLOADED) continue;
        Change change = {chunk, {cell_local(at), cell_local(at)}, patch->cells[at]};
        grow(patch, &change, 0);
        grow(patch, &change, 2);
        grow(patch, &change, 1);
        patch_fill(patch, change.box, CELL_UNLOADED);
        ARRAY_PUSH(*changes, change);
    }
}
