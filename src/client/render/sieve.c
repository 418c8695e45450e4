#include "client/render/sieve.h"

#include "client/gl/quad_runs.h"
#include "common/base/aide.h"
#include "common/base/thread.h"

/* Plants and leaves sway out of their cells. */
#define SWAY_BLOCKS 0.5F
/* How far one sees into a crown of leaves. */
#define CROWN_BLOCKS 4.0F

typedef struct Progress {
    size_t chunks, quads, indices[HEAP_COUNT];
} Progress;

struct Sieve {
    /* The owner's. */
    Aide *aide;
    Progress taken;

    /* Set by the owner while the thread rests. The heaps have room for all, so they never move. */
    Camera *camera;
    Visible *chunks;
    size_t count;
    ARRAY(uint32_t) heaps[HEAP_COUNT];

    /* The thread's. */
    Occlusion *occlusion;
    float holes_distance;
    size_t quads;

    Monitor *monitor; /* Guards the rest. */
    Progress done;
    size_t awaited;
};

static void pick(Sieve *sieve, Heap heap, Shown quad) {
    for (unsigned half = 0; half < 2; half++) {
        uint32_t *out = sieve->heaps[heap].items + sieve->heaps[heap].count;
        for (unsigned i = 0; i < 3; i++) out[i] = quad.number * 4 + QUAD_CORNERS[half * 3 + i];
        sieve->heaps[heap].count += quad.halves >> half & 1 ? 3 : 0;
    }
    sieve->quads++;
}

static bool is_within(const vec3 corner, uint32_t shape, float distance) {
    LocalBox cells = quad_cells((Quad){.shape = shape});
    vec3 gap;
    for (int a = 0; a < 3; a++)
        gap[a] =
            MAX(MAX(corner[a] + (float)cells.min.axis[a], 0), -(corner[a] + (float)cells.max.axis[a] + 1));
    return glm_vec3_norm2(gap) < distance * distance;
}

static void add_opaque(Sieve *sieve, const ChunkModel *model, const vec3 corner, Face face, uint32_t first,
                       uint32_t end) {
    if (first < end)
        occlusion_add(sieve->occlusion, corner, face, model->shapes + first, end - first,
                      chunk_model_first_quad(model) + first);
}

static void add_foliage(Sieve *sieve, const Visible *chunk, const vec3 corner, Face face) {
    const ChunkModel *model = chunk->model;
    const uint32_t *starts = &model->layout.starts[mesh_group(LAYER_FOLIAGE, (int)face)];
    uint32_t first = starts[0];
    for (uint32_t at = first; chunk->has_holes && at < starts[1]; at++) {
        if (!is_within(corner, model->shapes[at], sieve->holes_distance)) continue;
        add_opaque(sieve, model, corner, face, first, at);
        pick(sieve, HEAP_HOLED, (Shown){chunk_model_first_quad(model) + at, BOTH_HALVES});
        first = at + 1;
    }
    add_opaque(sieve, model, corner, face, first, starts[1]);
}

/* Nearest first, so that each fills holes that the next need not. */
static void add_inner(Sieve *sieve, const ChunkModel *model, const vec3 corner, Face face) {
    const uint32_t *starts = &model->layout.starts[mesh_group(LAYER_INNER, (int)face)];
    for (uint32_t i = 0; i < starts[1] - starts[0]; i++) {
        uint32_t at = face % 2 ? starts[1] - 1 - i : starts[0] + i;
        if (is_within(corner, model->shapes[at], sieve->holes_distance + CROWN_BLOCKS))
            pick(sieve, HEAP_HOLED, (Shown){chunk_model_first_quad(model) + at, BOTH_HALVES});
    }
}

static void sift(Sieve *sieve, Visible *chunk) {
    const ChunkModel *model = chunk->model;
    vec3 corner, low, high;
    camera_relative(sieve->camera, block_corner(chunk_origin(model->pos)), corner);
    for (int a = 0; a < 3; a++) {
        low[a] = corner[a] + (float)model->bounds.min.axis[a] - SWAY_BLOCKS;
        high[a] = corner[a] + (float)model->bounds.max.axis[a] + 1 + SWAY_BLOCKS;
    }
    chunk->hidden = !occlusion_sees_box(sieve->occlusion, low, high);
    if (chunk->hidden || chunk->plugged) return;

    for (Face face = 0; face < FACE_COUNT; face++)
        if (chunk->faces >> face & 1) add_foliage(sieve, chunk, corner, face);
    for (Face face = 0; face < FACE_COUNT; face++) {
        if (!(chunk->faces >> face & 1)) continue;
        const uint32_t *starts = &model->layout.starts[mesh_group(LAYER_OPAQUE, (int)face)];
        add_opaque(sieve, model, corner, face, starts[0], starts[1]);
        if (chunk->has_holes) add_inner(sieve, model, corner, face);
    }
    size_t count;
    const Shown *shown = occlusion_collect(sieve->occlusion, &count);
    for (size_t i = 0; i < count; i++) pick(sieve, chunk->is_distant ? HEAP_DISTANT : HEAP_NEAR, shown[i]);
}

static void begin(Sieve *sieve) {
    Camera *camera = sieve->camera;
    sieve->quads = 0;
    occlusion_begin(sieve->occlusion, camera->view_projection, camera->size);
    /* Where the smallest hole in a leaf is as large as a pixel. */
    double focal_pixels = camera->size.height / (2 * tan(camera->field_of_view * DEGREES / 2));
    sieve->holes_distance = fmaxf((float)focal_pixels / TILE_EDGE_MIN, FOLIAGE_DETAIL_DISTANCE);
}

static void sift_all(void *argument) {
    Sieve *sieve = argument;
    begin(sieve);
    for (size_t i = 0; i < sieve->count; i++) {
        sift(sieve, &sieve->chunks[i]);
        monitor_enter(sieve->monitor);
        for (Heap heap = 0; heap < HEAP_COUNT; heap++) sieve->done.indices[heap] = sieve->heaps[heap].count;
        sieve->done.quads = sieve->quads;
        if (++sieve->done.chunks == sieve->awaited) monitor_wake_all(sieve->monitor);
        monitor_leave(sieve->monitor);
    }
}

Sieve *sieve_create(void) {
    Sieve *sieve = mem_alloc(sizeof *sieve);
    sieve->occlusion = occlusion_create();
    sieve->monitor = monitor_create();
    sieve->aide = aide_create();
    return sieve;
}

void sieve_destroy(Sieve *sieve) {
    if (!sieve) return;
    aide_destroy(sieve->aide);
    monitor_destroy(sieve->monitor);
    occlusion_destroy(sieve->occlusion);
    for (Heap heap = 0; heap < HEAP_COUNT; heap++) free(sieve->heaps[heap].items);
    free(sieve);
}

void sieve_start(Sieve *sieve, Camera *camera, Visible *chunks, size_t count) {
    aide_wait(sieve->aide);
    size_t most[HEAP_COUNT] = {0};
    for (const Visible *chunk = chunks; chunk < chunks + count; chunk++) {
        const uint32_t *starts = chunk->model->layout.starts;
        most[chunk->is_distant ? HEAP_DISTANT : HEAP_NEAR] += starts[mesh_group(LAYER_FOLIAGE, FACE_COUNT)];
        if (chunk->has_holes) most[HEAP_HOLED] += starts[mesh_group(LAYER_INNER, FACE_COUNT)];
    }
    for (Heap heap = 0; heap < HEAP_COUNT; heap++) {
        sieve->heaps[heap].count = 0;
        ARRAY_RESERVE(sieve->heaps[heap], most[heap] * COUNT_OF(QUAD_CORNERS) + 1);
    }
    sieve->camera = camera;
    sieve->chunks = chunks;
    sieve->count = count;
    sieve->done = sieve->taken = (Progress){0};
    if (count) aide_start(sieve->aide, sift_all, sieve);
}

Picks sieve_await(Sieve *sieve, size_t chunks) {
    monitor_enter(sieve->monitor);
    sieve->awaited = MIN(chunks, sieve->count);
    while (sieve->done.chunks < sieve->awaited) monitor_wait(sieve->monitor);
    Progress done = sieve->done;
    monitor_leave(sieve->monitor);
    Picks picks = {.quads = done.quads - sieve->taken.quads, .chunks = done.chunks};
    for (Heap heap = 0; heap < HEAP_COUNT; heap++) {
        picks.indices[heap] = sieve->heaps[heap].items + sieve->taken.indices[heap];
        picks.counts[heap] = done.indices[heap] - sieve->taken.indices[heap];
    }
    sieve->taken = done;
    return picks;
}

const Occlusion *sieve_occlusion(const Sieve *sieve) { return sieve->occlusion; }
