#include "client/light/light_field.h"

#include "client/light/light_solver.h"
#include "common/world/chunk_map.h"

enum { ALL_CHANNELS = (1 << LIGHT_CHANNELS) - 1 };

/* A chunk that is not stale has exactly the light that its cells and its neighbours' edges give it. Light
 * never feeds itself, so there is only one state in which that holds for all, and any order of work ends
 * there. */
typedef struct LitChunk LitChunk;
struct LitChunk {
    ChunkPos pos;
    HeldChunk *held;
    LightGrid *grid;              /* NULL until it is first lit. */
    LitChunk *beside[FACE_COUNT]; /* NULL where there is none. */
    const SkyHeights *sky;        /* Lights the top while there is no chunk above. NULL is a height of 0. */
    unsigned stale;               /* A bit for each LightChannel. */
    uint32_t touched;             /* A bit for each chunk_around_index() that borders on a changed cell. */
};

typedef ARRAY(LitChunk *) LitChunks;

typedef struct Column {
    SkyHeights *sky;
    LitChunks chunks;
} Column;

struct LightField {
    const Registry *registry;
    LightSolver *solver;
    ChunkMap chunks;          /* Of LitChunk. */
    ChunkMap columns;         /* Of Column, while it has heights or chunks. */
    LitChunks stale, touched; /* Those in which that field is not 0. */
    FieldChanges changes;
};

LightField *light_field_create(const Registry *registry) {
    LightField *field = mem_alloc(sizeof *field);
    field->registry = registry;
    field->solver = light_solver_create(registry);
    return field;
}

static void chunk_free(LitChunk *chunk) {
    held_chunk_release(chunk->held);
    light_grid_release(chunk->grid);
    free(chunk);
}

static void column_free(Column *column) {
    free(column->sky);
    ARRAY_FREE(column->chunks);
    free(column);
}

void light_field_destroy(LightField *field) {
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&field->chunks, &cursor));) chunk_free(slot->value);
    for (size_t cursor = 0; (slot = chunk_map_next(&field->columns, &cursor));) column_free(slot->value);
    chunk_map_free(&field->chunks);
    chunk_map_free(&field->columns);
    free(field->solver);
    ARRAY_FREE(field->stale);
    ARRAY_FREE(field->touched);
    ARRAY_FREE(field->changes);
    free(field);
}

static Column *column_of(LightField *field, ChunkPos pos) {
    Column *column = chunk_map_get(&field->columns, chunk_column(pos));
    if (!column) chunk_map_put(&field->columns, chunk_column(pos), column = mem_alloc(sizeof *column));
    return column;
}

static void drop_column_if_empty(LightField *field, ChunkPos pos) {
    const Column *column = column_of(field, pos);
    if (!column->sky && !column->chunks.count)
        column_free(chunk_map_remove(&field->columns, chunk_column(pos)));
}

static void mark_stale(LightField *field, LitChunk *chunk, unsigned channels) {
    if (!chunk->stale) ARRAY_PUSH(field->stale, chunk);
    chunk->stale |= channels;
}

static void touch(LightField *field, LitChunk *chunk, uint32_t around) {
    if (!chunk->touched) ARRAY_PUSH(field->touched, chunk);
    chunk->touched |= around;
}

/* The light beyond a face of `chunk`, if the chunk there had `grid`, which is NULL for none. */
static const LightEdge *edge_beyond(const LitChunk *chunk, int face, int channel, const LightGrid *grid,
                                    LightEdge *spare) {
    if (grid) return &grid->channels[channel]->edges[face ^ 1];
    if (face != FACE_TOP || channel != LIGHT_SKY) return &LIGHT_DARK.edges[0];
    light_edge_of_sky(spare, chunk->sky, chunk_origin(chunk->pos).y + CHUNK_EDGE);
    return spare;
}

static void note_edge(LightField *field, LitChunk *chunk, int face, int channel, const LightEdge *before,
                      const LightEdge *after) {
    if (before != after && !(chunk->stale >> channel & 1) &&
        light_edge_change_matters(before, after, &chunk->grid->channels[channel]->edges[face],
                                  held_chunk_opaque(chunk->held, face / 2, cell_mask_border(face)),
                                  face == FACE_TOP && channel == LIGHT_SKY))
        mark_stale(field, chunk, 1U << channel);
}

/* Either grid may be NULL, for a chunk that comes or goes. */
static void tell_neighbours(LightField *field, const LitChunk *chunk, unsigned channels,
                            const LightGrid *before, const LightGrid *after) {
    for (int face = 0; face < FACE_COUNT; face++) {
        LitChunk *other = chunk->beside[face ^ 1];
        for (int channel = 0; other && !other->held->all_opaque && channel < LIGHT_CHANNELS; channel++) {
            LightEdge spare;
            if (channels >> channel & 1)
                note_edge(field, other, face, channel, edge_beyond(other, face, channel, before, &spare),
                          edge_beyond(other, face, channel, after, &spare));
        }
    }
}

static const LightLevels *solve_channel(LightField *field, const LitChunk *chunk, int channel) {
    LightEdge spares[FACE_COUNT];
    const LightEdge *edges[FACE_COUNT];
    for (int face = 0; face < FACE_COUNT; face++) {
        const LitChunk *other = chunk->beside[face];
        edges[face] = edge_beyond(chunk, face, channel, other ? other->grid : NULL, &spares[face]);
        if (!other || !other->held->partial || !other->grid->channels[channel]->reach) continue;
        spares[face] = *edges[face];
        light_edge_shut(&spares[face], other->held, face ^ 1, field->registry);
        edges[face] = &spares[face];
    }
    return light_solve(field->solver, chunk->held, channel, edges);
}

static void relight(LightField *field, LitChunk *chunk) {
    LightGrid *old = chunk->grid;
    const LightLevels *levels[LIGHT_CHANNELS];
    unsigned changed = 0;
    for (int channel = 0; channel < LIGHT_CHANNELS; channel++) {
        bool is_kept = old && !(chunk->stale >> channel & 1);
        levels[channel] = is_kept ? old->channels[channel] : solve_channel(field, chunk, channel);
        uint32_t around =
            old ? light_levels_compare(old->channels[channel], levels[channel]) : 1U << AROUND_CENTRE;
        if (around) touch(field, chunk, around);
        changed |= (unsigned)(around != 0) << channel;
    }
    chunk->stale = 0;
    if (!changed) return;
    chunk->grid = light_grid_of(levels);
    tell_neighbours(field, chunk, changed, old, chunk->grid);
    light_grid_release(old);
}

static void settle(LightField *field) {
    for (size_t i = 0; i < field->stale.count; i++) relight(field, field->stale.items[i]);
    for (size_t i = 0; i < field->touched.count; i++) {
        LitChunk *chunk = field->touched.items[i];
        ARRAY_PUSH(field->changes, (FieldChange){chunk->pos, chunk->touched});
        chunk->touched = 0;
    }
    field->stale.count = field->touched.count = 0;
}

static LitChunk *add(LightField *field, ChunkPos pos) {
    Column *column = column_of(field, pos);
    LitChunk *chunk = mem_alloc(sizeof *chunk);
    *chunk = (LitChunk){.pos = pos, .sky = column->sky};
    for (int face = 0; face < FACE_COUNT; face++) {
        chunk->beside[face] = chunk_map_get(&field->chunks, chunk_beside(pos, face));
        if (chunk->beside[face]) chunk->beside[face]->beside[face ^ 1] = chunk;
    }
    ARRAY_PUSH(column->chunks, chunk);
    chunk_map_put(&field->chunks, pos, chunk);
    return chunk;
}

static void take_out(LightField *field, LitChunk *chunk) {
    tell_neighbours(field, chunk, ALL_CHANNELS, chunk->grid, NULL);
    for (int face = 0; face < FACE_COUNT; face++)
        if (chunk->beside[face]) chunk->beside[face]->beside[face ^ 1] = NULL;
    Column *column = column_of(field, chunk->pos);
    size_t index = 0;
    while (column->chunks.items[index] != chunk) index++;
    ARRAY_REMOVE(column->chunks, index, 1);
    drop_column_if_empty(field, chunk->pos);
    /* The neighbours keep their meshes: all that they would lose is faces toward the edge of the view. */
    ARRAY_PUSH(field->changes, (FieldChange){chunk->pos, 1U << AROUND_CENTRE});
    chunk_free(chunk_map_remove(&field->chunks, chunk->pos));
}

/* The chunks that border on a box. */
static uint32_t reach_of(LocalBox box) {
    uint32_t around = 1U << AROUND_CENTRE;
    for (int a = 0; a < 3; a++) {
        int stride = chunk_around_stride(a);
        around |= (box.min.axis[a] == 0 ? around >> stride : 0) |
                  (box.max.axis[a] == CHUNK_EDGE - 1 ? around << stride : 0);
    }
    return around;
}

static void install(LightField *field, LitChunk *chunk, HeldChunk *held, LocalBox box) {
    mark_stale(field, chunk, ALL_CHANNELS);
    /* A slab on the border decides what leaves, even where the light within stays the same. */
    bool has_slabs = chunk->held && (chunk->held->partial || held->partial);
    for (int face = 0; has_slabs && face < FACE_COUNT; face++)
        if (chunk->beside[face] && (face % 2 ? box.max : box.min).axis[face / 2] == cell_mask_border(face))
            mark_stale(field, chunk->beside[face], ALL_CHANNELS);
    touch(field, chunk, reach_of(chunk->held ? box : WHOLE_CHUNK));
    held_chunk_retain(held);
    held_chunk_release(chunk->held);
    chunk->held = held;
}

void light_field_put(LightField *field, ChunkPos pos, HeldChunk *held, LocalBox box) {
    LitChunk *chunk = chunk_map_get(&field->chunks, pos);
    if (held) install(field, chunk ? chunk : add(field, pos), held, box);
    else if (chunk) take_out(field, chunk);
    settle(field);
}

void light_field_put_sky(LightField *field, ChunkPos column_pos, const SkyHeights *sky) {
    Column *column = column_of(field, column_pos);
    SkyHeights *old = column->sky;
    column->sky = sky ? mem_duplicate(sky, sizeof *sky) : NULL;
    for (size_t i = 0; i < column->chunks.count; i++) {
        LitChunk *chunk = column->chunks.items[i];
        chunk->sky = column->sky;
        if (chunk->beside[FACE_TOP]) continue;
        LightEdge before, after;
        light_edge_of_sky(&before, old, chunk_origin(chunk->pos).y + CHUNK_EDGE);
        light_edge_of_sky(&after, sky, chunk_origin(chunk->pos).y + CHUNK_EDGE);
        note_edge(field, chunk, FACE_TOP, LIGHT_SKY, &before, &after);
    }
    free(old);
    drop_column_if_empty(field, column_pos);
    settle(field);
}

FieldChunk light_field_chunk(const LightField *field, ChunkPos pos) {
    const LitChunk *chunk = chunk_map_get(&field->chunks, pos);
    return chunk ? (FieldChunk){chunk->held, chunk->grid} : (FieldChunk){0};
}

FieldChanges *light_field_changes(LightField *field) { return &field->changes; }
