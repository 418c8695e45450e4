#include "client/render/chunk_models.h"

#include "common/base/log.h"

/* A slot is 16 bits of a quad. */
enum { SLOTS_MAX = 1 << 16, QUADS_MAX = 1 << 26 };

ChunkModels chunk_models_create(void) {
    return (ChunkModels){
        .quads = {.unit = UNIT_QUADS, .format = GL_RG32UI, .item_size = sizeof(Quad), .limit = QUADS_MAX},
        .origins = {
            .unit = UNIT_ORIGINS, .format = GL_RGBA32I, .item_size = sizeof(int32_t[4]), .limit = SLOTS_MAX}};
}

static void discard(ChunkModels *models, ChunkModel *model) {
    if (!model) return;
    arena_release(&models->quads, model->quads);
    arena_release(&models->origins, model->slot);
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

static void extend_bounds(LocalBox *bounds, Quad quad) {
    int across = (int)quad_face(quad) / 2, size[3] = {1, 1, 1};
    size[across == 0 ? 2 : 0] = quad_width(quad);
    size[across == 1 ? 2 : 1] = quad_height(quad);
    LocalPos origin = quad_origin(quad);
    for (int a = 0; a < 3; a++) {
        bounds->min.axis[a] = MIN(bounds->min.axis[a], origin.axis[a]);
        bounds->max.axis[a] = (uint8_t)MAX(bounds->max.axis[a], origin.axis[a] + size[a] - 1);
    }
}

static ArenaRange translucent_range(const ChunkModel *model) {
    uint32_t first = model->layout.starts[mesh_group(LAYER_TRANSLUCENT, 0)];
    return (ArenaRange){model->quads.first + first,
                        model->layout.starts[mesh_group(LAYER_TRANSLUCENT, FACE_COUNT)] - first};
}

static void upload(const ChunkModels *models, ChunkModel *model, Quad *quads, const Tiles *tiles) {
    model->bounds.min = quad_origin(quads[0]);
    for (Quad *quad = quads; quad < quads + model->quads.count; quad++) {
        extend_bounds(&model->bounds, *quad);
        quad->cell = tiles_layer(tiles, (Cell)quad->cell, quad_face(*quad)) | model->slot.first << 16;
    }
    arena_write(&models->quads, model->quads, quads);
    arena_write(&models->origins, model->slot, (int32_t[4]){model->pos.x, model->pos.y, model->pos.z});
    ArenaRange translucent = translucent_range(model);
    if (model->layout.needs_sorting && translucent.count)
        model->sortable =
            mem_duplicate(quads + (translucent.first - model->quads.first), translucent.count * sizeof(Quad));
}

void chunk_models_put(ChunkModels *models, MeshResult result, const Tiles *tiles) {
    discard(models, chunk_map_remove(&models->by_pos, result.pos));
    if (!result.mesh.quads) return;
    ChunkModel *model = mem_alloc(sizeof *model);
    *model = (ChunkModel){.pos = result.pos, .layout = result.mesh.layout};
    if (arena_allocate(&models->origins, 1, &model->slot) &&
        arena_allocate(&models->quads, model->layout.starts[MESH_GROUPS], &model->quads)) {
        upload(models, model, result.mesh.quads, tiles);
        chunk_map_put(&models->by_pos, result.pos, model);
    } else {
        if (!models->reported_full)
            log_error("the graphics driver has no room for more land; lower --view-distance");
        models->reported_full = true;
        discard(models, model);
    }
    free(result.mesh.quads);
}

typedef struct RankedQuad {
    double distance;
    Quad quad;
} RankedQuad;

static int farther_first(const void *left, const void *right) {
    double a = ((const RankedQuad *)left)->distance, b = ((const RankedQuad *)right)->distance;
    return (a < b) - (a > b);
}

void chunk_models_sort(const ChunkModels *models, ChunkModel *model, Vec3 eyes) {
    /* Along any ray, the number of cell borders from the eyes only rises. So that order is exact, and
     * holds for every place from which the same borders lie on the same side. */
    BlockPos origin = chunk_origin(model->pos), from = block_at(eyes);
    for (int a = 0; a < 3; a++) from.axis[a] = CLAMP(from.axis[a] - origin.axis[a], -1, CHUNK_EDGE);
    if (!model->sortable || (model->sorted && block_equal(from, model->sorted_for))) return;
    model->sorted = true;
    model->sorted_for = from;

    ArenaRange range = translucent_range(model);
    RankedQuad *ranked = mem_resize(NULL, range.count * sizeof *ranked);
    for (uint32_t i = 0; i < range.count; i++) {
        Quad quad = model->sortable[i];
        int face = (int)quad_face(quad);
        ranked[i] = (RankedQuad){0, quad};
        for (int a = 0; a < 3; a++)
            ranked[i].distance +=
                fabs(quad_origin(quad).axis[a] - from.axis[a] + (a != face / 2 ? 0 : face % 2 - 0.5));
    }
    qsort(ranked, range.count, sizeof *ranked, farther_first);
    for (uint32_t i = 0; i < range.count; i++) model->sortable[i] = ranked[i].quad;
    free(ranked);
    arena_write(&models->quads, range, model->sortable);
}
