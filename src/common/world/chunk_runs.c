#include "common/world/chunk_runs.h"

#include "common/base/simd_row.h"

enum { LENGTH_MAX = 16, INDEX_FOLLOWS = 15, LAYER_CELLS = CHUNK_EDGE * CHUNK_EDGE };

static const uint8_t ZEROS[CHUNK_EDGE];

/* The row that the one at a cell_index() is compared with: the one before, or at z = 0 the one below. */
SIMD_INLINE const uint8_t *model_of(const uint8_t *indices, unsigned at, unsigned bits) {
    return at % LAYER_CELLS ? indices + (at - CHUNK_EDGE) * bits / 8
           : at             ? indices + (at - LAYER_CELLS) * bits / 8
                            : ZEROS;
}

SIMD_INLINE bool find_with(SimdPath path, ChunkRuns *restrict runs, const uint8_t *indices, unsigned bits) {
    uint8_t *gaps = runs->gaps, *fills = runs->fills;
    for (unsigned at = 0, done = 0, count = 0; at < CHUNK_CELLS; at += CHUNK_EDGE) {
        const uint8_t *packed = indices + at * bits / 8, *packed_model = model_of(indices, at, bits);
        if (path == SIMD_PORTABLE && !memcmp(packed, packed_model, CHUNK_EDGE * bits / 8)) continue;
        uint8_t row[CHUNK_EDGE], model[CHUNK_EDGE];
        simd_row_unpack(path, row, packed, (int)bits);
        simd_row_unpack(path, model, packed_model, (int)bits);
        for (uint32_t left = simd_row_differences(path, row, model); left; count++) {
            if (count == CHUNK_RUNS_MAX) return false;
            unsigned x = (unsigned)__builtin_ctz(left), gap = at + x - done;
            uint8_t index = row[x];
            uint32_t stops = simd_row_other_than(path, row, index) >> x | 1U << LENGTH_MAX;
            uint32_t covered = left >> x & ((stops & -stops) - 1);
            unsigned length = 32 - (unsigned)__builtin_clz(covered);
            left ^= covered << x;
            done = at + x + length;
            for (; gap >= RUN_GAP_MORE; gap -= RUN_GAP_MORE) *gaps++ = RUN_GAP_MORE;
            *gaps++ = (uint8_t)gap;
            *fills++ = (uint8_t)((unsigned)MIN(index, INDEX_FOLLOWS) << 4 | (length - 1));
            if (index >= INDEX_FOLLOWS) *fills++ = index;
        }
    }
    runs->gaps_size = (size_t)(gaps - runs->gaps);
    runs->fills_size = (size_t)(fills - runs->fills);
    return true;
}

SIMD_FUNCTION(find, (bool *fits, ChunkRuns *runs, const Chunk *chunk), (fits, runs, chunk)) {
    if (chunk->bits == 1) *fits = find_with(path, runs, chunk->indices, 1);
    else if (chunk->bits == 2) *fits = find_with(path, runs, chunk->indices, 2);
    else if (chunk->bits == 4) *fits = find_with(path, runs, chunk->indices, 4);
    else *fits = find_with(path, runs, chunk->indices, 8);
}

bool chunk_runs_find(ChunkRuns *runs, const Chunk *chunk) {
    bool fits;
    find(&fits, runs, chunk);
    return fits;
}

typedef struct Run {
    uint16_t start;
    uint8_t length, index;
} Run;

/* Checks all of the runs, and ends their list with one that starts past the chunk. */
static bool read_runs(Run *list, const ChunkRuns *runs, int palette_count, Error *error) {
    const uint8_t *fills = runs->fills, *fills_end = fills + runs->fills_size;
    size_t at = 0, count = 0;
    for (size_t i = 0; i < runs->gaps_size; i++) {
        at += runs->gaps[i];
        if (runs->gaps[i] == RUN_GAP_MORE) continue;
        if (count == CHUNK_RUNS_MAX || fills == fills_end) return FAIL(error, "it has too many runs");
        unsigned length = (*fills & 15U) + 1, index = *fills++ >> 4;
        if (index == INDEX_FOLLOWS) index = fills == fills_end ? CHUNK_CELLS : *fills++;
        if (index >= (unsigned)palette_count) return FAIL(error, "a cell is outside its palette");
        if (at >= CHUNK_CELLS || at % CHUNK_EDGE + length > CHUNK_EDGE)
            return FAIL(error, "a run leaves its row");
        list[count++] = (Run){(uint16_t)at, (uint8_t)length, (uint8_t)index};
        at += length;
    }
    list[count] = (Run){.start = CHUNK_CELLS};
    return fills == fills_end || FAIL(error, "it has too few runs");
}

SIMD_INLINE void apply_with(SimdPath path, uint8_t *indices, const Run *run, unsigned bits) {
    for (unsigned layer = 0; layer < CHUNK_CELLS; layer += LAYER_CELLS) {
        uint8_t row[CHUNK_EDGE], packed[CHUNK_EDGE];
        memcpy(packed, model_of(indices, layer, bits), CHUNK_EDGE * bits / 8);
        simd_row_unpack(path, row, packed, (int)bits);
        for (unsigned at = layer; at < layer + LAYER_CELLS; at += CHUNK_EDGE) {
            bool differs = run->start < at + CHUNK_EDGE;
            for (; run->start < at + CHUNK_EDGE; run++)
                simd_row_change(path, row, ((1U << run->length) - 1) << run->start % CHUNK_EDGE, 0xff,
                                run->index);
            if (differs) simd_row_pack(path, packed, row, (int)bits);
            memcpy(indices + at * bits / 8, packed, CHUNK_EDGE * bits / 8);
        }
    }
}

SIMD_FUNCTION(apply, (Chunk * chunk, const Run *list), (chunk, list)) {
    if (chunk->bits == 1) apply_with(path, chunk->indices, list, 1);
    else if (chunk->bits == 2) apply_with(path, chunk->indices, list, 2);
    else if (chunk->bits == 4) apply_with(path, chunk->indices, list, 4);
    else apply_with(path, chunk->indices, list, 8);
}

bool chunk_runs_apply(const ChunkRuns *runs, Chunk *chunk, Error *error) {
    Run list[CHUNK_RUNS_MAX + 1];
    if (!read_runs(list, runs, chunk->palette_count, error)) return false;
    apply(chunk, list);
    return true;
}
