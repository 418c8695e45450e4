#include "common/world/chunk.h"

#include <assert.h>
#include <string.h>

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

static bool row_is_even(const Cell *row) {
    unsigned differences = 0;
    for (int x = 0; x < CHUNK_EDGE; x++) differences |= row[x] ^ row[0];
    return !differences;
}

static inline void pack_row(uint8_t *out, const Cell *row, const uint16_t *index_of, int bits) {
    int per_byte = 8 / bits;
    for (int x = 0; x < CHUNK_EDGE; x += per_byte) {
        unsigned byte = 0;
        for (int i = 0; i < per_byte; i++) byte |= (unsigned)index_of[row[x + i]] << (i * bits);
        *out++ = (uint8_t)byte;
    }
}

static void pack_indices(Chunk *chunk, const Cell *cells, const uint16_t *index_of) {
    int bits = chunk->bits;
    for (int at = 0; at < CHUNK_CELLS; at += CHUNK_EDGE) {
        uint8_t *out = chunk->indices + at * bits / 8;
        const Cell *row = cells + at;
        if (bits == 16) {
            for (int x = 0; x < CHUNK_EDGE; x++) write_index(chunk, at + x, index_of[row[x]]);
        } else if (row_is_even(row)) {
            memset(out, index_of[row[0]] * (255 / ((1 << bits) - 1)), (size_t)bits * CHUNK_EDGE / 8);
        } else if (bits == 4) {
            pack_row(out, row, index_of, 4);
        } else {
            pack_row(out, row, index_of, bits);
        }
    }
}

Chunk *chunk_pack(const Cell *cells) {
    Cell highest = 0;
    for (int at = 0; at < CHUNK_CELLS; at++) highest = MAX(highest, cells[at]);
    uint16_t *index_of = mem_alloc(((size_t)highest + 1) * sizeof *index_of);
    for (const Cell *row = cells; row < cells + CHUNK_CELLS; row += CHUNK_EDGE)
        for (int x = row_is_even(row) ? CHUNK_EDGE - 1 : 0; x < CHUNK_EDGE; x++) index_of[row[x]] = 1;

    int count = 0;
    for (int cell = 0; cell <= highest; cell++) count += index_of[cell];
    Chunk *chunk = chunk_allocate(count);
    for (int cell = 0, next = 0; cell <= highest; cell++) {
        if (!index_of[cell]) continue;
        chunk->palette[next] = (Cell)cell;
        index_of[cell] = (uint16_t)next++;
    }
    if (chunk->indices) pack_indices(chunk, cells, index_of);
    free(index_of);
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
