#include "client/render/far_models.h"

#include "common/base/log.h"

/* The second bounds what one frame uploads. */
enum { QUADS_MAX = 1 << 25, JOBS_MAX = 48 };

typedef struct MeshJob {
    Job job;
    FarModels *models;
    FarLooks looks;
    FarTile *tile;
    FarMesh meshes[4];
} MeshJob;

ArenaRange far_models_upload(FarModels *models, const FarQuad *quads, uint32_t count) {
    ArenaRange range = {0};
    if (count && arena_allocate(&models->quads, count, &range)) {
        arena_write(&models->quads, range.first * sizeof *quads, count * sizeof *quads, quads);
    } else if (count && !models->reported_full) {
        log_error("the graphics driver has no room for more far land; lower its distance or its detail");
        models->reported_full = true;
    }
    return range;
}

static void replace(FarModels *models, FarPiece *piece, FarMesh mesh) {
    arena_release(&models->quads, piece->range);
    *piece = (FarPiece){mesh.layout, far_models_upload(models, mesh.quads, far_layout_count(&mesh.layout))};
}

static void drop_cut(FarModels *models, FarPatch *patch) {
    if (patch->cut) arena_release(&models->quads, patch->cut->piece.range);
    free(patch->cut);
    patch->cut = NULL;
}

static void discard(FarModels *models, FarModel *model) {
    for (size_t i = 0; model && i < COUNT_OF(model->patches); i++) {
        arena_release(&models->quads, model->patches[i].whole.range);
        drop_cut(models, &model->patches[i]);
    }
    free(model);
}

static void run_job(Job *job, int worker) {
    (void)worker;
    MeshJob *meshing = (MeshJob *)job;
    for (int i = 0; i < 4; i++) meshing->meshes[i] = far_mesh(meshing->tile, i, NULL, meshing->looks);
}

/* There is one worker, so the last job for a tile is also the last to finish. */
static void finish_job(Job *job) {
    MeshJob *meshing = (MeshJob *)job;
    FarModels *models = meshing->models;
    FarPos pos = meshing->tile->pos;
    if (models->land && far_land_tile(models->land, pos)) {
        FarModel *model = far_models_get(models, pos);
        if (!model) chunk_map_put(&models->by_key, far_key(pos), model = mem_alloc(sizeof *model));
        for (int i = 0; i < 4; i++) {
            replace(models, &model->patches[i].whole, meshing->meshes[i]);
            if (model->patches[i].cut) model->patches[i].cut->is_outdated = true;
        }
    }
    for (int i = 0; i < 4; i++) free(meshing->meshes[i].quads);
    free(meshing->tile);
    free(meshing);
}

/* Also ends the worker's use of the looks. */
static void let_go(FarModels *models) {
    if (models->land) models->land->tracks_updates = false;
    models->land = NULL;
    if (models->pool) job_pool_destroy(models->pool);
    models->pool = NULL;
    free(models->looks.items);
}

void far_models_free(FarModels *models) {
    let_go(models);
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&models->by_key, &cursor));) discard(models, slot->value);
    chunk_map_free(&models->by_key);
    chunk_map_free(&models->stale);
    ARRAY_FREE(models->fresh_cuts);
    arena_free(&models->quads);
    *models = (FarModels){0};
}

static uint32_t colour_of(const Tiles *tiles, Cell cell, Face face) {
    Rgba mean = tiles->all.items[tiles_layer(tiles, cell, face)].colour;
    return mean.r | (uint32_t)mean.g << 8 | (uint32_t)mean.b << 16;
}

static FarLooks looks_of(const Tiles *tiles) {
    FarLooks looks = {mem_alloc(tiles->block_count * sizeof(FarLook)), tiles->block_count};
    for (size_t cell = 0; cell < looks.count; cell++) {
        const BlockType *type = registry_block(tiles->registry, (Cell)cell);
        looks.items[cell] = (FarLook){.top = colour_of(tiles, (Cell)cell, FACE_TOP),
                                      .side = colour_of(tiles, (Cell)cell, FACE_WEST),
                                      .glows = block_shines(type),
                                      .is_water = type->liquid && !block_shines(type),
                                      .is_foliage = type->draw == DRAW_FOLIAGE};
    }
    return looks;
}

void far_models_follow(FarModels *models, FarLand *land, const Tiles *tiles) {
    let_go(models);
    models->land = land;
    models->looks = looks_of(tiles);
    land->tracks_updates = true;
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&land->tiles, &cursor));)
        chunk_map_put(&models->stale, slot->pos, models);
    if (models->quads.limit) return;
    GLint driver_limit;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &driver_limit);
    models->quads = (Arena){.unit = UNIT_FAR_QUADS,
                            .format = GL_RGBA32UI,
                            .item_size = sizeof(FarQuad),
                            .limit = (uint32_t)MIN(driver_limit, QUADS_MAX)};
}

static bool keep_unless_submitted(void *context, ChunkPos key, void *value) {
    (void)value;
    FarModels *models = context;
    const FarTile *tile = far_land_tile(models->land, far_pos_of_key(key));
    if (!tile) return false;
    if (!models->pool) models->pool = job_pool_create(1);
    if (job_pool_pending(models->pool) >= JOBS_MAX) return true;
    MeshJob job = {
        {.run = run_job, .finish = finish_job}, models, models->looks, .tile = far_tile_copy(tile)};
    job_pool_submit(models->pool, mem_duplicate(&job, sizeof job), false);
    return false;
}

void far_models_refresh(FarModels *models, bool completely) {
    FarLand *land = models->land;
    for (size_t i = 0; i < land->updates.count; i++) {
        FarPos pos = land->updates.items[i];
        if (far_land_tile(land, pos)) chunk_map_put(&models->stale, far_key(pos), models);
        else discard(models, chunk_map_remove(&models->by_key, far_key(pos)));
    }
    land->updates.count = 0;
    for (;;) {
        if (models->pool) job_pool_collect(models->pool);
        if (models->stale.count) chunk_map_filter(&models->stale, keep_unless_submitted, models);
        if (!completely || !models->pool || !job_pool_pending(models->pool)) return;
        job_pool_wait(models->pool);
    }
}

void far_models_cut(FarModels *models, FarPos pos, int quadrant, const FarCuts *cuts) {
    FarPatch *patch = &far_models_get(models, pos)->patches[quadrant];
    const FarTile *tile = cuts ? far_land_tile(models->land, pos) : NULL;
    if (!tile) {
        drop_cut(models, patch);
        return;
    }
    if (!patch->cut) patch->cut = mem_alloc(sizeof *patch->cut);
    FarMesh mesh = far_mesh(tile, quadrant, cuts, models->looks);
    *patch->cut = (CutPiece){{mesh.layout, patch->cut->piece.range}, *cuts, .quads = mesh.quads};
    ARRAY_PUSH(models->fresh_cuts, patch->cut);
}

void far_models_upload_cuts(FarModels *models) {
    for (size_t i = 0; i < models->fresh_cuts.count; i++) {
        CutPiece *cut = models->fresh_cuts.items[i];
        replace(models, &cut->piece, (FarMesh){.layout = cut->piece.layout, .quads = cut->quads});
        free(cut->quads);
        cut->quads = NULL;
    }
    models->fresh_cuts.count = 0;
}
