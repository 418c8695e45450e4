#include "client/render/chunk_models.h"

#include "common/base/log.h"
#include "common/base/samples.h"

#include <string.h>

enum { QUADS_MAX = 1 << 26 };

ChunkModels chunk_models_create(bool keeps_shapes) {
    GLint driver_limit;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &driver_limit);
    uint32_t pages = (uint32_t)MIN(driver_limit, QUADS_MAX) / PAGE_QUADS;
    return (ChunkModels){
        .keeps_shapes = keeps_shapes,
        .quads = {.unit = UNIT_QUADS,
                  .format = GL_RGBA32UI,
                  .item_size = sizeof(Quad[PAGE_QUADS]),
                  .limit = pages},
        .origins = {
            .unit = UNIT_ORIGINS, .format = GL_RGBA32I, .item_size = sizeof(int32_t[4]), .limit = pages}};
}

static void discard(ChunkModels *models, ChunkModel *model) {
    if (!model) return;
    arena_release(&models->quads, model->pages);
    arena_release(&models->origins, model->pages);
    free(model->shapes);
    free(model->sortable);
    free(model);
}

void chunk_models_free(ChunkModels *models) {
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&models->by_pos, &cursor));) discard(models, slot->value);
    chunk_map_free(&models->by_pos);
    arena_free(&models->quads);
    arena_free(&models->origins);
}

void chunk_models_clear(ChunkModels *models) {
    chunk_models_free(models);
    *models = chunk_models_create(models->keeps_shapes);
}

static uint32_t translucent_count(const ChunkModel *model) {
    return model->layout.starts[mesh_group(LAYER_TRANSLUCENT, FACE_COUNT)] -
           model->layout.starts[mesh_group(LAYER_TRANSLUCENT, 0)];
}

static void write_quads(const ChunkModels *models, const ChunkModel *model, uint32_t first, uint32_t count,
                        const Quad *quads) {
    arena_write(&models->quads, (chunk_model_first_quad(model) + first) * sizeof(Quad), count * sizeof(Quad),
                quads);
}

static void upload(const ChunkModels *models, ChunkModel *model, const Quad *quads) {
    uint32_t count = model->layout.starts[MESH_GROUPS];
    write_quads(models, model, 0, count, quads);
    int32_t(*origins)[4] = mem_alloc(model->pages.count * sizeof *origins);
    for (uint32_t i = 0; i < model->pages.count; i++)
        memcpy(origins[i], model->pos.axis, sizeof model->pos.axis);
    arena_write(&models->origins, model->pages.first * sizeof *origins, model->pages.count * sizeof *origins,
                origins);
    free(origins);
    if (model->layout.needs_sorting && translucent_count(model))
        model->sortable = mem_duplicate(quads + model->layout.starts[mesh_group(LAYER_TRANSLUCENT, 0)],
                                        translucent_count(model) * sizeof(Quad));
}

MeshStyle chunk_models_style(const ChunkModels *models, const Tiles *tiles) {
    MeshStyle style = {mem_alloc(tiles->block_count * sizeof *style.looks), tiles->block_count,
                       models->keeps_shapes};
    for (size_t cell = 0; cell < style.look_count; cell++)
        for (Face face = 0; face < FACE_COUNT; face++)
            style.looks[cell][face] = tiles_look(tiles, (Cell)cell, face);
    return style;
}

void chunk_models_put(ChunkModels *models, MeshResult result) {
    discard(models, chunk_map_remove(&models->by_pos, result.pos));
    if (!result.mesh.quads) return;
    ChunkModel model = {
        .pos = result.pos, .layout = result.mesh.layout, .bounds = result.bounds, .shapes = result.shapes};
    uint32_t pages = (model.layout.starts[MESH_GROUPS] + PAGE_QUADS - 1) / PAGE_QUADS;
    bool fits = arena_allocate(&models->quads, pages, &model.pages);
    if (arena_allocate(&models->origins, pages, &model.pages) && fits) {
        upload(models, &model, result.mesh.quads);
        chunk_map_put(&models->by_pos, result.pos, mem_duplicate(&model, sizeof model));
    } else {
        free(result.shapes);
        if (!models->reported_full)
            log_error("the graphics driver has no room for more land; lower the view distance");
        models->reported_full = true;
    }
    free(result.mesh.quads);
}

typedef struct RankedQuad {
    double nearness; /* First, for sorting. */
    Quad quad;
} RankedQuad;

void chunk_models_sort(const ChunkModels *models, ChunkModel *model, Vec3 eyes) {
    /* Along any ray, the number of cell borders from the eyes only rises. So that order is exact, and
     * holds for every place from which the same borders lie on the same side. */
    BlockPos origin = chunk_origin(model->pos), from = block_at(eyes);
    for (int a = 0; a < 3; a++) from.axis[a] = CLAMP(from.axis[a] - origin.axis[a], -1, CHUNK_EDGE);
    if (!model->sortable || (model->sorted && block_equal(from, model->sorted_for))) return;
    model->sorted = true;
    model->sorted_for = from;

    uint32_t count = translucent_count(model);
    RankedQuad *ranked = mem_resize(NULL, count * sizeof *ranked);
    for (uint32_t i = 0; i < count; i++) {
        Quad quad = model->sortable[i];
        int face = (int)quad_face(quad);
        ranked[i] = (RankedQuad){0, quad};
        for (int a = 0; a < 3; a++)
            ranked[i].nearness -= fabs(quad_origin(quad).axis[a] - from.axis[a] +
                                       (a != face / 2 || quad_is_part(quad) ? 0 : face % 2 - 0.5));
    }
    qsort(ranked, count, sizeof *ranked, samples_ascending);
    for (uint32_t i = 0; i < count; i++) model->sortable[i] = ranked[i].quad;
    free(ranked);
    write_quads(models, model, model->layout.starts[mesh_group(LAYER_TRANSLUCENT, 0)], count,
                model->sortable);
}
