/** @file
 *  Moves light from cell to cell until each has exactly what its neighbours and its own lamp give it.
 *  Only light_field.c and light_seed.c use this.
 */
#pragma once

#include "client/game/held_chunk.h"
#include "client/light/optics.h"

enum { LAYER_CELLS = CHUNK_EDGE * CHUNK_EDGE, TOP_LAYER = CHUNK_CELLS - LAYER_CELLS };

typedef struct LitChunk LitChunk;
struct LitChunk {
    ChunkPos pos;
    HeldChunk *held;
    LightGrid *grid;
    LitChunk *beside[FACE_COUNT]; /**< NULL where there is none. */
    const SkyHeights *sky;        /**< Lights the top while there is no chunk above. NULL is a height of 0. */
    uint32_t touched;             /**< A bit for each chunk_around_index() that borders on a changed cell. */
};

typedef struct LitCell {
    LitChunk *chunk; /**< NULL for a cell that is not held. */
    int at;
} LitCell;

typedef ARRAY(LitCell) LitCells;

/** Start with light_flow_create(). The owner calls light_flow_free(). */
typedef struct LightFlow {
    ARRAY(Optics) optics; /**< By cell, and last those of any unknown cell. */
    LitCells doubted, sources;
    ARRAY(LitChunk *) touched; /**< Those whose `touched` is not 0. The reader empties it. */
} LightFlow;

LightFlow light_flow_create(const Registry *registry);

void light_flow_free(LightFlow *flow);

static inline const Optics *light_flow_optics(const LightFlow *flow, LitCell cell) {
    size_t value = chunk_cell(cell.chunk->held->cells, cell.at);
    return &flow->optics.items[MIN(value, flow->optics.count - 1)];
}

static inline Light lit_cell_light(LitCell cell) { return light_grid_at(cell.chunk->grid, cell.at); }

static inline LitCell lit_cell_beside(LitCell cell, int face) {
    int shift = (int[]){0, 10, 5}[face / 2], edge = (CHUNK_EDGE - 1) << shift;
    if ((cell.at & edge) == (face % 2 ? edge : 0)) return (LitCell){cell.chunk->beside[face], cell.at ^ edge};
    return (LitCell){cell.chunk, cell.at + (face % 2 ? 1 : -1) * (1 << shift)};
}

/** The light that reaches a cell from its neighbour beyond `face`. */
LightLanes light_flow_arriving(const LightFlow *flow, LitCell cell, int face);

/** Notes that the look of the chunks in `around`, as bits of `touched`, has changed. */
void light_flow_touch(LightFlow *flow, LitChunk *chunk, uint32_t around);

/** The bits of `touched` for a change to a box. */
uint32_t light_flow_reach(LocalBox box);

/** Raises a cell to at least `light`, and has it passed on. */
void light_flow_offer(LightFlow *flow, LitCell cell, LightLanes light);

/** Has a cell worked out again: it may be too bright or too dark. */
static inline void light_flow_doubt(LightFlow *flow, LitCell cell) {
    if (cell.chunk) ARRAY_PUSH(flow->doubted, cell);
}

void light_flow_settle(LightFlow *flow);
