#include "client/light/light_field.h"

#include "client/light/light_seed.h"
#include "common/world/chunk_map.h"

/* For a larger change it is quicker to light the chunk afresh. */
enum { DOUBTED_CELLS_MAX = 2048 };

typedef struct Column {
    SkyHeights *sky;
    ARRAY(LitChunk *) chunks;
} Column;

struct LightField {
    LightFlow flow;
    ChunkMap chunks;  /* Of LitChunk. */
    ChunkMap columns; /* Of Column, while it has heights or chunks. */
    FieldChanges changes;
};

LightField *light_field_create(const Registry *registry) {
    LightField *field = mem_alloc(sizeof *field);
    field->flow = light_flow_create(registry);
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
    light_flow_free(&field->flow);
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

static void settle(LightField *field) {
    LightFlow *flow = &field->flow;
    light_flow_settle(flow);
    for (size_t i = 0; i < flow->touched.count; i++) {
        LitChunk *chunk = flow->touched.items[i];
        ARRAY_PUSH(field->changes, (FieldChange){chunk->pos, chunk->touched});
        chunk->touched = 0;
    }
    flow->touched.count = 0;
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
    light_seed_doubt_neighbours(&field->flow, chunk);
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

static void doubt_box(LightFlow *flow, LitChunk *chunk, LocalBox box) {
    FOR_BOX (LocalPos, pos, box) {
        LitCell cell = {chunk, cell_index(pos.x, pos.y, pos.z)};
        light_flow_doubt(flow, cell);
        for (int face = 0; face < FACE_COUNT; face++)
            if (pos.axis[face / 2] == (face % 2 ? box.max : box.min).axis[face / 2])
                light_flow_doubt(flow, lit_cell_beside(cell, face));
    }
}

static void install(LightField *field, LitChunk *chunk, HeldChunk *held, LocalBox box) {
    LightFlow *flow = &field->flow;
    held_chunk_retain(held);
    held_chunk_release(chunk->held);
    chunk->held = held;
    int volume = 1;
    for (int a = 0; a < 3; a++) volume *= box.max.axis[a] - box.min.axis[a] + 1;
    if (chunk->grid && volume <= DOUBTED_CELLS_MAX) {
        doubt_box(flow, chunk, box);
    } else {
        if (chunk->grid) light_seed_doubt_neighbours(flow, chunk);
        light_grid_release(chunk->grid);
        light_seed(flow, chunk);
        box = WHOLE_CHUNK;
    }
    light_flow_touch(flow, chunk, light_flow_reach(box));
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
        for (int at = 0; !chunk->beside[FACE_TOP] && at < CHUNK_EDGE * CHUNK_EDGE; at++)
            if ((old ? old->y[at] : 0) != (sky ? sky->y[at] : 0))
                light_flow_doubt(&field->flow, (LitCell){chunk, TOP_LAYER + at});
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
