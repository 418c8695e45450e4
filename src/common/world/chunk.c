#include "common/world/chunk.h"

#include "common/base/simd_row.h"

#include <assert.h>

static int bits_for(int palette_count) {
    int bits = 0;
    while (1 << bits < palette_count) bits = bits ? bits * 2 : 1;
    return bits;
}

static int palette_capacity(int bits) { return MIN(1 << bits, CHUNK_CELLS); }

Chunk *chunk_allocate(int palette_count) {
    assert(palette_count >= 1 && palette_count <= CHUNK_CELLS);
    Chunk *chunk = mem_alloc(sizeof *chunk);
    chunk->bits = bits_for(palette_count);
    chunk->palette_count = palette_count;
    chunk->palette = mem_alloc((size_t)palette_capacity(chunk->bits) * sizeof(Cell));
    if (chunk->bits) chunk->indices = mem_alloc(chunk_index_bytes(chunk->bits));
    return chunk;
}

Chunk *chunk_create(Cell cell) {
    Chunk *chunk = chunk_allocate(1);
    chunk->palette[0] = cell;
    return chunk;
}

Chunk *chunk_copy(const Chunk *chunk) {
    Chunk *copy = chunk_allocate(chunk->palette_count);
    memcpy(copy->palette, chunk->palette, (size_t)chunk->palette_count * sizeof(Cell));
    if (copy->indices) memcpy(copy->indices, chunk->indices, chunk_index_bytes(chunk->bits));
    return copy;
}

void chunk_destroy(Chunk *chunk) {
    if (!chunk) return;
    free(chunk->palette);
    free(chunk->indices);
    free(chunk);
}

static void write_index(Chunk *chunk, int at, unsigned index) {
    size_t bit = (size_t)at * (size_t)chunk->bits;
    uint8_t *byte = chunk->indices + bit / 8;
    if (chunk->bits == 16) {
        byte[0] = (uint8_t)index;
        byte[1] = (uint8_t)(index >> 8);
    } else {
        unsigned mask = ((1U << chunk->bits) - 1) << (bit % 8);
        *byte = (uint8_t)((*byte & ~mask) | index << (bit % 8));
    }
}

enum { NARROW_KINDS_MAX = 256 };

/* The cells as a byte each, numbered in the order in which they first appear. */
typedef struct Numbering {
    uint8_t numbers[CHUNK_CELLS];
    Cell kinds[NARROW_KINDS_MAX];
    int count;
    bool fits;
    uint16_t *seen; /* By cell: its number plus 1. */
} Numbering;

SIMD_FUNCTION(find_highest, (Cell * result, const Cell *cells), (result, cells)) {
    Cell highest = 0;
    for (int at = 0; at < CHUNK_CELLS; at++) highest = MAX(highest, cells[at]);
    *result = highest;
}

/* A row of land holds few kinds, so it is worked through kind by kind. */
SIMD_FUNCTION(number_cells, (Numbering *restrict numbering, const Cell *cells), (numbering, cells)) {
    uint8_t row[CHUNK_EDGE] = {0};
    for (int at = 0; at < CHUNK_CELLS; at += CHUNK_EDGE) {
        for (uint32_t left = ~0U; left;) {
            Cell cell = cells[at + __builtin_ctz(left)];
            if (!numbering->seen[cell]) {
                if (numbering->count == NARROW_KINDS_MAX) return;
                numbering->kinds[numbering->count++] = cell;
                numbering->seen[cell] = (uint16_t)numbering->count;
            }
            uint32_t same = simd_wide_matches(path, cells + at, cell);
            simd_row_change(path, row, same, 0xff, (uint8_t)(numbering->seen[cell] - 1));
            left &= ~same;
        }
        simd_row_pack(path, numbering->numbers + at, row, 8);
    }
    numbering->fits = true;
}

SIMD_FUNCTION(pack_numbers, (Chunk * chunk, uint8_t *restrict numbers, const uint8_t *restrict index_of),
              (chunk, numbers, index_of)) {
    int bits = chunk->bits;
    uint8_t *out = chunk->indices;
    for (int at = 0; bits == 8 && at < CHUNK_CELLS; at++) out[at] = index_of[numbers[at]];
    for (int at = 0; bits < 8 && at < CHUNK_CELLS; at += CHUNK_EDGE, out += CHUNK_EDGE * bits / 8) {
        simd_row_look_up(path, numbers + at, index_of);
        if (bits == 4) simd_row_pack(path, out, numbers + at, 4);
        else simd_row_pack(path, out, numbers + at, bits);
    }
}

Chunk *chunk_pack(const Cell *cells) {
    Cell highest;
    find_highest(&highest, cells);
    uint16_t *seen = mem_alloc(((size_t)highest + 1) * sizeof *seen);
    Numbering numbering;
    numbering.count = 0;
    numbering.fits = false;
    numbering.seen = seen;
    number_cells(&numbering, cells);
    bool is_wide = !numbering.fits;
    for (int at = 0; is_wide && at < CHUNK_CELLS; at++) {
        numbering.count += !seen[cells[at]];
        seen[cells[at]] = 1;
    }

    /* The palette is in rising order, and from here on `seen` holds the index. */
    Chunk *chunk = chunk_allocate(numbering.count);
    for (int cell = 0, next = 0; cell <= highest; cell++) {
        if (!seen[cell]) continue;
        chunk->palette[next] = (Cell)cell;
        seen[cell] = (uint16_t)next++;
    }
    for (int at = 0; is_wide && at < CHUNK_CELLS; at++) write_index(chunk, at, seen[cells[at]]);
    if (chunk->bits && !is_wide) {
        uint8_t index_of[NARROW_KINDS_MAX] = {0};
        for (int i = 0; i < numbering.count; i++) index_of[i] = (uint8_t)seen[numbering.kinds[i]];
        pack_numbers(chunk, numbering.numbers, index_of);
    }
    free(seen);
    return chunk;
}

void chunk_unpack(const Chunk *chunk, Cell *cells) {
    for (int at = 0; at < CHUNK_CELLS; at++) cells[at] = chunk_cell(chunk, at);
}

static void replace_contents(Chunk *chunk, Chunk *fresh) {
    Chunk old = *chunk;
    *chunk = *fresh;
    *fresh = old;
    chunk_destroy(fresh);
}

/* Packing afresh drops the entries that are no longer used before it widens the indices. */
static void fill_by_repacking(Chunk *chunk, LocalBox box, Cell cell) {
    Cell *cells = mem_resize(NULL, CHUNK_CELLS * sizeof *cells);
    chunk_unpack(chunk, cells);
    FOR_BOX (LocalPos, pos, box) cells[cell_index(pos.x, pos.y, pos.z)] = cell;
    replace_contents(chunk, chunk_pack(cells));
    free(cells);
}

static bool box_holds_only(const Chunk *chunk, LocalBox box, Cell cell) {
    if (!chunk->bits) return chunk->palette[0] == cell;
    FOR_BOX (LocalPos, pos, box)
        if (chunk_get(chunk, pos) != cell) return false;
    return true;
}

bool chunk_fill(Chunk *chunk, LocalBox box, Cell cell) {
    assert(local_box_is_valid(box));
    if (box_holds_only(chunk, box, cell)) return false;
    int index = 0;
    while (index < chunk->palette_count && chunk->palette[index] != cell) index++;
    bool whole =
        !(box.min.x | box.min.y | box.min.z) && (box.max.x & box.max.y & box.max.z) == CHUNK_EDGE - 1;
    if (whole) {
        replace_contents(chunk, chunk_create(cell));
    } else if (index == palette_capacity(chunk->bits)) {
        fill_by_repacking(chunk, box, cell);
    } else {
        if (index == chunk->palette_count) chunk->palette[chunk->palette_count++] = cell;
        FOR_BOX (LocalPos, pos, box) write_index(chunk, cell_index(pos.x, pos.y, pos.z), (unsigned)index);
    }
    return true;
}
