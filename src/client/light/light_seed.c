#include "client/light/light_seed.h"

#include <string.h>

static LitCell border_cell(LitChunk *chunk, int face, int number) {
    return (LitCell){chunk, cell_mask_index(face / 2, face % 2 ? CHUNK_EDGE - 1 : 0, number / CHUNK_EDGE,
                                            number % CHUNK_EDGE)};
}

static bool is_even(const Light *layer) {
    return !memcmp(layer, layer + 1, (LAYER_CELLS - 1) * sizeof *layer);
}

/* Where two columns of a layer differ by more than a step, light goes sideways. */
static void find_sources(LightFlow *flow, LitChunk *chunk, int y) {
    const Light *cells = chunk->grid->cells;
    const CellMask *opaque = chunk->held->opaque;
    for (int z = 0; z < CHUNK_EDGE; z++) {
        int first = cell_index(0, y, z), last_z = MAX(z - 1, 0);
        uint32_t open = opaque ? ~opaque->rows[1][y][z] : ~0U;
        const uint32_t pairs[2] = {open & open << 1, open & (opaque ? ~opaque->rows[1][y][last_z] : ~0U)};
        const int steps[2] = {1, (z - last_z) * CHUNK_EDGE};
        for (int i = 0; i < 2; i++) {
            if (!memcmp(cells + first + !i, cells + first + !i - steps[i],
                        (size_t)(CHUNK_EDGE - !i) * sizeof *cells))
                continue;
            for (uint32_t left = pairs[i]; left; left &= left - 1) {
                int at = first + __builtin_ctz(left), difference = cells[at] - cells[at - steps[i]];
                if (abs(difference) > 1)
                    ARRAY_PUSH(flow->sources, (LitCell){chunk, difference > 0 ? at : at - steps[i]});
            }
        }
    }
}

/* Returns false if no light gets that far. */
static bool pour_layer(const LightFlow *flow, LitChunk *chunk, int y) {
    Light *cells = chunk->grid->cells, any = 0;
    const Chunk *blocks = chunk->held->cells;
    for (int at = y * LAYER_CELLS; at < (y + 1) * LAYER_CELLS; at++) {
        Light above = cells[at + LAYER_CELLS];
        if (!above) continue;
        bool stays_in_air =
            above >= LIGHT_OPEN_SHADE && !chunk_cell(blocks, at) && !chunk_cell(blocks, at + LAYER_CELLS);
        any |= cells[at] =
            stays_in_air ? above
                         : (Light)(light_flow_arriving(flow, (LitCell){chunk, at}, FACE_TOP) & LIGHT_MAX);
    }
    return any;
}

static void pour_sky_light(LightFlow *flow, LitChunk *chunk) {
    Light top[LAYER_CELLS];
    for (int i = 0; i < LAYER_CELLS; i++)
        top[i] = light_flow_arriving(flow, (LitCell){chunk, TOP_LAYER + i}, FACE_TOP) & LIGHT_MAX;
    const Chunk *blocks = chunk->held->cells;
    bool is_air = !blocks->bits && blocks->palette[0] == CELL_AIR;
    if (is_even(top) && (!top[0] || (is_air && top[0] >= LIGHT_OPEN_SHADE))) {
        chunk->grid->cells[0] = top[0];
        return;
    }
    LightGrid *dark = chunk->grid;
    chunk->grid = light_grid_expand(dark);
    light_grid_release(dark);
    memcpy(chunk->grid->cells + TOP_LAYER, top, sizeof top);
    for (int y = CHUNK_EDGE - 1; y >= 0 && (y == CHUNK_EDGE - 1 || pour_layer(flow, chunk, y)); y--)
        if (!is_even(chunk->grid->cells + (size_t)y * LAYER_CELLS)) find_sources(flow, chunk, y);
}

static void light_lamps(LightFlow *flow, LitChunk *chunk) {
    const Chunk *blocks = chunk->held->cells;
    bool *shines = mem_alloc((size_t)blocks->palette_count), any = false;
    for (int i = 0; i < blocks->palette_count; i++)
        any |= shines[i] =
            blocks->palette[i] < flow->optics.count && flow->optics.items[blocks->palette[i]].emits;
    uint32_t rows[LAYER_CELLS];
    if (any) cell_rows_build(rows, blocks, shines);
    for (int row = 0; any && row < LAYER_CELLS; row++)
        for (uint32_t left = rows[row]; left; left &= left - 1) {
            LitCell cell = {chunk, row * CHUNK_EDGE + __builtin_ctz(left)};
            light_flow_offer(flow, cell, light_flow_optics(flow, cell)->emits);
        }
    free(shines);
}

static bool are_evenly_alike(const LitChunk *a, const LitChunk *b) {
    return !a->grid->index_mask && !b->grid->index_mask && a->grid->cells[0] == b->grid->cells[0];
}

static void exchange(LightFlow *flow, LitChunk *chunk, int face) {
    if (!chunk->beside[face] || are_evenly_alike(chunk, chunk->beside[face])) return;
    for (int i = 0; i < LAYER_CELLS; i++) {
        LitCell own = border_cell(chunk, face, i), other = lit_cell_beside(own, face);
        if (lit_cell_light(own) == lit_cell_light(other)) continue;
        light_flow_offer(flow, own, light_flow_arriving(flow, own, face));
        light_flow_offer(flow, other, light_flow_arriving(flow, other, face ^ 1));
    }
}

/* The chunk below had the sky's heights for a ceiling, and now has this one. */
static void cover(LightFlow *flow, LitChunk *below) {
    if (!below || (!below->grid->index_mask && !below->grid->cells[0])) return;
    for (int i = 0; i < LAYER_CELLS; i++) {
        LitCell cell = {below, TOP_LAYER + i};
        unsigned sky = lit_cell_light(cell) & LIGHT_MAX;
        if (sky && sky > (light_flow_arriving(flow, cell, FACE_TOP) & LIGHT_MAX))
            light_flow_doubt(flow, cell);
    }
}

void light_seed(LightFlow *flow, LitChunk *chunk) {
    chunk->grid = light_grid_create(0);
    if (!chunk->held->all_opaque) pour_sky_light(flow, chunk);
    light_lamps(flow, chunk);
    for (int face = 0; face < FACE_COUNT; face++) exchange(flow, chunk, face);
    cover(flow, chunk->beside[FACE_BOTTOM]);
}

void light_seed_doubt_neighbours(LightFlow *flow, const LitChunk *chunk) {
    for (int face = 0; face < FACE_COUNT; face++) {
        LitChunk *other = chunk->beside[face];
        /* Only a step down leaves light as bright as it was. */
        if (!other || (face != FACE_BOTTOM && are_evenly_alike(chunk, other))) continue;
        for (int i = 0; i < LAYER_CELLS; i++) {
            LitCell cell = border_cell(other, face ^ 1, i);
            Light given = light_grid_at(chunk->grid, lit_cell_beside(cell, face ^ 1).at),
                  had = lit_cell_light(cell);
            if (face == FACE_BOTTOM || (had && given && had != given)) light_flow_doubt(flow, cell);
        }
    }
}
