#include "server/game/far/imprint.h"

#include <string.h>

/* From so many cleared cells on, a chunk may be part of a pit, and its caves are noted too. */
enum { PIT_CELLS_MIN = 256 };

typedef ARRAY(Mark) Marks;

/* Returns air for what is too slight to see, and one cell for all the variants of a block. */
static Cell bulk_of(const Registry *registry, Cell cell) {
    const BlockType *type = registry_block(registry, cell);
    bool is_slight = type->shape == SHAPE_PLANT || type->shape == SHAPE_TORCH ||
                     type->shape == SHAPE_LADDER || type->shape == SHAPE_SIGN;
    return is_slight ? CELL_AIR : type->first_variant && !type->missing ? type->first_variant : cell;
}

/* The first changed cell speaks for the layer, unless a later one outnumbers it. */
static void vote(Mark *layer, int *lead, int bit, Cell cell) {
    layer->cells |= (uint16_t)(1U << bit);
    if (!*lead) layer->cell = cell;
    *lead += layer->cell == cell ? 1 : -1;
}

static void extend(Marks *marks, Mark *open, Mark layer) {
    if (open->cells == layer.cells && open->cell == layer.cell) {
        open->top = layer.top;
        return;
    }
    if (open->cells) ARRAY_PUSH(*marks, *open);
    *open = layer;
}

static void compare_square(const Registry *registry, const Cell *before, const Cell *after, LocalPos corner,
                           Marks *marks) {
    Mark open[2] = {0};
    for (int y = 0; y <= CHUNK_EDGE; y++) {
        Mark blank = {.x = corner.x, .z = corner.z, .bottom = (uint8_t)y, .top = (uint8_t)(y + 1)};
        Mark layers[2] = {blank, blank};
        layers[true].is_cleared = true;
        int leads[2] = {0};
        for (int bit = 0; y < CHUNK_EDGE && bit < MARK_EDGE * MARK_EDGE; bit++) {
            int at = cell_index(corner.x + bit % MARK_EDGE, y, corner.z + bit / MARK_EDGE);
            if (before[at] == after[at]) continue;
            Cell was = bulk_of(registry, before[at]), is = bulk_of(registry, after[at]);
            bool cleared = is == CELL_AIR;
            if (was != is) vote(&layers[cleared], &leads[cleared], bit, cleared ? was : is);
        }
        for (int i = 0; i < 2; i++) extend(marks, &open[i], layers[i]);
    }
}

static void find_hollows(const Registry *registry, const Cell *before, const Cell *after, LocalPos corner,
                         Marks *marks) {
    Mark open = {0};
    for (int y = 0; y <= CHUNK_EDGE; y++) {
        Mark layer = {corner.x, corner.z, (uint8_t)y, (uint8_t)(y + 1), .cell = CELL_AIR, .is_cleared = true};
        for (int bit = 0; y < CHUNK_EDGE && bit < MARK_EDGE * MARK_EDGE; bit++) {
            int at = cell_index(corner.x + bit % MARK_EDGE, y, corner.z + bit / MARK_EDGE);
            if (bulk_of(registry, before[at]) == CELL_AIR && bulk_of(registry, after[at]) == CELL_AIR)
                layer.cells |= (uint16_t)(1U << bit);
        }
        extend(marks, &open, layer);
    }
}

static int count_cleared(const Marks *marks) {
    int count = 0;
    for (size_t i = 0; i < marks->count; i++) {
        Mark mark = marks->items[i];
        if (mark.is_cleared) count += __builtin_popcount(mark.cells) * (mark.top - mark.bottom);
    }
    return count;
}

Imprint *imprint_take(const Registry *registry, ChunkPos pos, const Chunk *generated, const Chunk *present) {
    Cell *before = mem_resize(NULL, sizeof(Cell[2][CHUNK_CELLS])), *after = before + CHUNK_CELLS;
    chunk_unpack(generated, before);
    chunk_unpack(present, after);
    Marks marks = {0};
    for (uint8_t z = 0; z < (uint8_t)CHUNK_EDGE; z += MARK_EDGE)
        for (uint8_t x = 0; x < (uint8_t)CHUNK_EDGE; x += MARK_EDGE)
            compare_square(registry, before, after, (LocalPos){{x, 0, z}}, &marks);
    bool may_be_pit = count_cleared(&marks) >= PIT_CELLS_MIN;
    for (uint8_t z = 0; may_be_pit && z < (uint8_t)CHUNK_EDGE; z += MARK_EDGE)
        for (uint8_t x = 0; x < (uint8_t)CHUNK_EDGE; x += MARK_EDGE)
            find_hollows(registry, before, after, (LocalPos){{x, 0, z}}, &marks);
    free(before);
    if (!marks.count) return NULL;
    Imprint *imprint = mem_alloc(sizeof *imprint + marks.count * sizeof(Mark));
    *imprint = (Imprint){.pos = pos, .holders = 1, .count = marks.count};
    memcpy(imprint->marks, marks.items, marks.count * sizeof(Mark));
    ARRAY_FREE(marks);
    return imprint;
}

static int weight_of(const Mark *mark) {
    int cells = __builtin_popcount(mark->cells) * (mark->top - mark->bottom);
    return mark->cell == CELL_AIR ? 0 : mark->is_cleared ? cells : cells + CHUNK_CELLS;
}

static int weightier_first(const void *left, const void *right) { return weight_of(right) - weight_of(left); }

Imprint *imprint_simplify(Imprint *imprint, size_t marks_max) {
    if (!imprint || imprint->count <= marks_max) return imprint;
    qsort(imprint->marks, imprint->count, sizeof(Mark), weightier_first);
    imprint->count = marks_max;
    return mem_resize(imprint, imprint_bytes(imprint));
}

size_t imprint_bytes(const Imprint *imprint) {
    return imprint ? sizeof *imprint + imprint->count * sizeof(Mark) : 0;
}

static bool mark_equal(Mark a, Mark b) {
    return a.x == b.x && a.z == b.z && a.bottom == b.bottom && a.top == b.top && a.cells == b.cells &&
           a.cell == b.cell && a.is_cleared == b.is_cleared;
}

bool imprint_equal(const Imprint *a, const Imprint *b) {
    if (!a || !b) return a == b;
    bool equal = a->count == b->count;
    for (size_t i = 0; equal && i < a->count; i++) equal = mark_equal(a->marks[i], b->marks[i]);
    return equal;
}

Imprint *imprint_hold(Imprint *imprint) {
    imprint->holders++;
    return imprint;
}

void imprint_release(Imprint *imprint) {
    if (imprint && !--imprint->holders) free(imprint);
}
