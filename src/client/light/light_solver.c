/* A flood that goes level by level from the brightest, with a bit for each cell. The front of one level is
 * the front of the level before, shifted a step each way, without the cells that are closed or lit already.
 */
#include "client/light/light_solver.h"

#include "common/base/simd.h"

#include <string.h>

enum { LEVELS = LIGHT_MAX + 1, MARGIN = 8 };

typedef Plane Layers[CHUNK_EDGE];

/* The cells of one level, with those of the six edges around them. */
typedef struct Front {
    uint32_t rows[CHUNK_EDGE + 2][MARGIN + CHUNK_EDGE + MARGIN]; /* By y + 1 and z + MARGIN. */
    Plane west, east;
    uint64_t layers; /* A bit for each y + 1 that has cells, the edges at the sides aside. */
    uint64_t sides;  /* The same for those edges. */
} Front;

/* A set of cells for each of some numbers. */
typedef struct Sets {
    Layers cells[LEVELS];
    unsigned used; /* A bit for each number. The other sets are empty, whatever they hold. */
} Sets;

struct LightSolver {
    Front fronts[2];
    LightBits bits;
    Layers clear, lit, liquid, foliage;
    Layers
        gates[FACE_COUNT]; /* The cells that light may enter by each face, if the chunk has partial ones. */
    Sets seeds;            /* By level: lamps, and tinted cells that brighter light has reached. */
    Sets tinted;           /* By how many more levels they take. */
    LightLevels results[LIGHT_CHANNELS];
    const Registry *registry;
    const HeldChunk *held;
    bool has_liquid, has_foliage;
    uint8_t values[CHUNK_CELLS]; /* These two go by palette index. */
    bool chosen[CHUNK_CELLS];
};

LightSolver *light_solver_create(const Registry *registry) {
    LightSolver *solver = mem_alloc(sizeof *solver);
    solver->registry = registry;
    return solver;
}

static const BlockType *type_of(const LightSolver *solver, int index) {
    return registry_block(solver->registry, solver->held->cells->palette[index]);
}

/* Finds the cells whose palette entry has `value` in `values`. Returns false, having written nothing, if
 * there is no such entry. */
static bool find_cells(LightSolver *solver, Layers cells, int value) {
    const Chunk *chunk = solver->held->cells;
    bool any = false;
    for (int i = 0; i < chunk->palette_count; i++) any |= solver->chosen[i] = solver->values[i] == value;
    if (any) cell_rows_build((uint32_t *)cells, chunk, solver->chosen);
    return any;
}

static void find_sets(LightSolver *solver, Sets *sets, int channel, bool of_tints) {
    sets->used = 0;
    for (int i = 0; channel != LIGHT_SKY && i < solver->held->cells->palette_count; i++) {
        const BlockType *type = type_of(solver, i);
        uint8_t tint = block_is_opaque(type) ? 0 : type->absorbs[channel - LIGHT_RED];
        solver->values[i] = (of_tints ? tint : type->light[channel - LIGHT_RED]) & LIGHT_MAX;
        sets->used |= 1U << solver->values[i] & ~1U;
    }
    for (unsigned left = sets->used; left; left &= left - 1)
        find_cells(solver, sets->cells[__builtin_ctz(left)], __builtin_ctz(left));
}

static void find_shade(LightSolver *solver) {
    enum { LIQUID = 1, FOLIAGE };
    for (int i = 0; i < solver->held->cells->palette_count; i++)
        solver->values[i] = type_of(solver, i)->liquid                 ? LIQUID
                            : type_of(solver, i)->draw == DRAW_FOLIAGE ? FOLIAGE
                                                                       : 0;
    solver->has_liquid = find_cells(solver, solver->liquid, LIQUID);
    solver->has_foliage = find_cells(solver, solver->foliage, FOLIAGE);
}

static void shut_gate(LightSolver *solver, int face, BlockPos block) {
    if ((unsigned)(block.x | block.y | block.z) < CHUNK_EDGE)
        solver->gates[face][block.y][block.z] &= ~(1U << block.x);
}

static void find_gates(LightSolver *solver) {
    memset(solver->gates, 0xff, sizeof solver->gates);
    for (int y = 0; y < CHUNK_EDGE; y++)
        for (int z = 0; z < CHUNK_EDGE; z++)
            for (uint32_t left = solver->held->partial->rows[1][y][z]; left; left &= left - 1) {
                BlockPos block = {{__builtin_ctz(left), y, z}};
                const BlockType *type = registry_block(
                    solver->registry, chunk_cell(solver->held->cells, cell_index(block.x, y, z)));
                unsigned closed = (unsigned)block_closed_faces(type), kept_in = light_kept_in(type);
                for (int face = 0; face < FACE_COUNT; face++) {
                    if (closed >> face & 1) shut_gate(solver, face, block);
                    if (kept_in >> face & 1) shut_gate(solver, face ^ 1, block_beside(block, face));
                }
            }
}

/* Writes the cells of an edge that have just this level, and returns a bit for each row that has some. */
SIMD_INLINE uint32_t cells_at_level(uint32_t *restrict out, const LightEdge *restrict edge, int level) {
    uint32_t rows = 0;
    for (int row = 0; row < CHUNK_EDGE; row++) {
        uint32_t cells = ~0U;
        for (int bit = 0; bit < LEVEL_BITS; bit++)
            cells &= edge->bits[bit][row] ^ (((uint32_t)level >> bit & 1) - 1);
        out[row] = cells;
        rows |= ROW_BITS[row] & -(uint32_t)(cells != 0);
    }
    return rows;
}

SIMD_INLINE void surround(Front *front, const LightEdge *const *edges, int level) {
    Plane north, south;
    uint32_t across_z =
        cells_at_level(north, edges[FACE_NORTH], level) | cells_at_level(south, edges[FACE_SOUTH], level);
    for (uint32_t left = across_z | (uint32_t)(front->sides >> 1); left; left &= left - 1) {
        int y = __builtin_ctz(left);
        front->rows[y + 1][MARGIN - 1] = north[y];
        front->rows[y + 1][MARGIN + CHUNK_EDGE] = south[y];
    }
    front->sides = (uint64_t)(across_z | cells_at_level(front->west, edges[FACE_WEST], level) |
                              cells_at_level(front->east, edges[FACE_EAST], level))
                   << 1;
    bool below = cells_at_level(front->rows[0] + MARGIN, edges[FACE_BOTTOM], level);
    bool above = cells_at_level(front->rows[CHUNK_EDGE + 1] + MARGIN, edges[FACE_TOP], level);
    front->layers = below | (uint64_t)above << (CHUNK_EDGE + 1);
}

/* The cells of a layer that are one step from a front. */
SIMD_INLINE void step_from(uint32_t *restrict out, const LightSolver *solver, const Front *front, int y,
                           bool gated) {
    const uint32_t *rows = front->rows[y + 1] + MARGIN, *below = front->rows[y] + MARGIN,
                   *above = front->rows[y + 2] + MARGIN;
    uint32_t west = front->west[y], east = front->east[y];
    for (int z = 0; z < CHUNK_EDGE; z++) {
#define GATE(face) (gated ? solver->gates[face][y][z] : ~0U)
        out[z] = ((rows[z] << 1 | ((west & ROW_BITS[z]) != 0)) & GATE(FACE_WEST)) |
                 ((rows[z] >> 1 | (uint32_t)((east & ROW_BITS[z]) != 0) << 31) & GATE(FACE_EAST)) |
                 (below[z] & GATE(FACE_BOTTOM)) | (above[z] & GATE(FACE_TOP)) |
                 (rows[z - 1] & GATE(FACE_NORTH)) | (rows[z + 1] & GATE(FACE_SOUTH));
#undef GATE
    }
}

/* Adds the cells into which sky light of this level falls from `above` at no cost. */
SIMD_INLINE void fall_from(uint32_t *restrict out, const LightSolver *solver, const uint32_t *above, int y,
                           int level) {
    const uint32_t *liquid = solver->has_liquid ? solver->liquid[y] : EMPTY_PLANE,
                   *foliage =
                       solver->has_foliage && level > LIGHT_OPEN_SHADE ? solver->foliage[y] : EMPTY_PLANE,
                   *gate = solver->held->partial ? solver->gates[FACE_TOP][y] : FULL_PLANE;
    uint32_t in_air = -(uint32_t)(level >= LIGHT_OPEN_SHADE),
             in_liquid = -(uint32_t)(y % 2 && level < LIGHT_MAX);
    for (int z = 0; z < CHUNK_EDGE; z++)
        out[z] |= above[z] & gate[z] & ((~(liquid[z] | foliage[z]) & in_air) | (liquid[z] & in_liquid));
}

/* Tinted cells that light would reach at `level` become seeds of a lower one. */
SIMD_INLINE void seed_tinted(LightSolver *solver, const uint32_t *restrict reached, int y, int level) {
    for (unsigned left = solver->tinted.used & ((1U << level) - 1); left; left &= left - 1) {
        int tint = __builtin_ctz(left);
        if (!(solver->seeds.used >> (level - tint) & 1))
            memset(solver->seeds.cells[level - tint], 0, sizeof(Layers));
        solver->seeds.used |= 1U << (level - tint);
        for (int z = 0; z < CHUNK_EDGE; z++)
            solver->seeds.cells[level - tint][y][z] |= reached[z] & solver->tinted.cells[tint][y][z];
    }
}

/* Gives `level` to the cells of a layer that are due it, and writes them to `out`. Returns false if none is.
 */
SIMD_INLINE bool light_layer(LightSolver *solver, uint32_t *restrict out, const uint32_t *restrict reached,
                             const uint32_t *restrict seeds, int y, int level) {
    uint32_t any = 0;
    for (int z = 0; z < CHUNK_EDGE; z++) {
        any |= out[z] = ((reached[z] & solver->clear[y][z]) | seeds[z]) & ~solver->lit[y][z];
        solver->lit[y][z] |= out[z];
    }
    if (!any) return false;
    for (int bit = 0; bit < LEVEL_BITS; bit++)
        if (level >> bit & 1)
            for (int z = 0; z < CHUNK_EDGE; z++) solver->bits.layers[bit][y][z] |= out[z];
    return true;
}

SIMD_INLINE void flood_level(LightSolver *solver, const LightEdge *const *edges, int level, bool is_sky) {
    Front *front = &solver->fronts[level % 2];
    const Front *last = &solver->fronts[!(level % 2)];
    uint64_t leftover = front->layers,
             near = last->layers | last->layers << 1 | last->layers >> 1 | last->sides;
    bool has_seeds = solver->seeds.used >> level & 1,
         may_fall = is_sky && (level >= LIGHT_OPEN_SHADE || solver->has_liquid);
    surround(front, edges, level);
    if (!(near | leftover | front->layers) && !has_seeds) return;
    for (int y = CHUNK_EDGE - 1; y >= 0; y--) {
        uint32_t *rows = front->rows[y + 1] + MARGIN;
        bool falls = may_fall && front->layers >> (y + 2) & 1;
        if (!(near >> (y + 1) & 1) && !falls && !has_seeds) {
            if (leftover >> (y + 1) & 1) memset(rows, 0, sizeof(Plane));
            continue;
        }
        Plane reached;
        if (solver->held->partial) step_from(reached, solver, last, y, true);
        else step_from(reached, solver, last, y, false);
        if (falls) fall_from(reached, solver, front->rows[y + 2] + MARGIN, y, level);
        seed_tinted(solver, reached, y, level);
        const uint32_t *seeds = has_seeds ? solver->seeds.cells[level][y] : EMPTY_PLANE;
        front->layers |= (uint64_t)light_layer(solver, rows, reached, seeds, y, level) << (y + 1);
    }
}

SIMD_FUNCTION(flood, (LightSolver * solver, const LightEdge *const *edges, bool is_sky),
              (solver, edges, is_sky)) {
    for (int y = 0; y < CHUNK_EDGE; y++) {
        const uint32_t *opaque = held_chunk_opaque(solver->held, 1, y);
        for (int z = 0; z < CHUNK_EDGE; z++) solver->clear[y][z] = ~opaque[z];
        for (unsigned left = solver->tinted.used; left; left &= left - 1)
            for (int z = 0; z < CHUNK_EDGE; z++)
                solver->clear[y][z] &= ~solver->tinted.cells[__builtin_ctz(left)][y][z];
    }
    memset(solver->fronts, 0, sizeof solver->fronts);
    memset(solver->lit, 0, sizeof solver->lit);
    memset(&solver->bits, 0, sizeof solver->bits);
    for (int level = LIGHT_MAX; level > 0; level--) flood_level(solver, edges, level, is_sky);
}

static bool has_light_around(const HeldChunk *held, const LightEdge *const *edges) {
    uint32_t any = 0;
    for (int face = 0; face < FACE_COUNT && !any; face++) {
        if (edges[face] == &LIGHT_DARK.edges[0] || edges[face] == &LIGHT_DARK.edges[face ^ 1]) continue;
        const uint32_t *opaque = held_chunk_opaque(held, face / 2, cell_mask_border(face));
        for (int bit = 0; bit < LEVEL_BITS; bit++)
            for (int row = 0; row < CHUNK_EDGE; row++) any |= edges[face]->bits[bit][row] & ~opaque[row];
    }
    return any;
}

const LightLevels *light_solve(LightSolver *solver, const HeldChunk *held, int channel,
                               const LightEdge *const edges[FACE_COUNT]) {
    bool is_sky = channel == LIGHT_SKY, is_air = !held->cells->bits && held->cells->palette[0] == CELL_AIR;
    if (is_sky && is_air && !memcmp(edges[FACE_TOP], &LIGHT_FULL.edges[0], sizeof(LightEdge)))
        return &LIGHT_FULL;
    solver->held = held;
    find_sets(solver, &solver->seeds, channel, false);
    if (!solver->seeds.used && !has_light_around(held, edges)) return &LIGHT_DARK;
    find_sets(solver, &solver->tinted, channel, true);
    if (is_sky) find_shade(solver);
    if (held->partial) find_gates(solver);
    flood(solver, edges, is_sky);
    return light_levels_from_bits(&solver->results[channel], &solver->bits);
}
