#include "client/mesh/mesh_queue.h"

#include "common/base/clock.h"
#include "common/base/samples.h"
#include "common/base/thread.h"

/* How long chunks are meshed before the thread looks for edits again. */
#define SLICE_SECONDS 0.004
/* An edit's meshes are delivered together however long they take, or a hole would show between them. */
#define EDIT_DISTANCE 24.0
#define VIEWER_SLACK 4.0
/* The faces within crowns of leaves are two in five of a forest's, and are drawn only from near by. They are
 * left out beyond the first distance, and made up for within the second. */
#define HOLLOW_DISTANCE 80.0
#define FILLED_DISTANCE 64.0

typedef struct Candidate {
    double distance; /* First, for sorting. */
    ChunkPos pos;
} Candidate;

typedef ARRAY(MeshResult) MeshResults;

struct MeshQueue {
    /* The owner's. */
    Lighting *lighting;
    MeshResults taken;
    size_t taken_read;

    /* The light thread's. */
    const Registry *registry;
    MeshStyle style;
    Mesher mesher;
    ChunkMap stale, settled, drawn; /* Sets. The second have had a result, and the third one with quads. */
    ChunkMap hollow;                /* The set of those whose foliage lacks its inner faces. */
    bool smooth;
    ARRAY(Candidate) ready;
    MeshResults made;

    Monitor *monitor; /* Guards the rest. */
    MeshView view;
    MeshResults results;
};

static bool has_blocks(const HeldChunk *held) {
    return held && (held->cells->bits || held->cells->palette[0] != CELL_AIR);
}

static bool has_foliage(const Registry *registry, const Chunk *cells) {
    for (int i = 0; i < cells->palette_count; i++)
        if (registry_block(registry, cells->palette[i])->draw == DRAW_FOLIAGE) return true;
    return false;
}

static LocalBox bounds_of(const Mesh *mesh) {
    LocalBox bounds = {0};
    if (!mesh->quads) return bounds;
    bounds.min = quad_origin(mesh->quads[0]);
    for (const Quad *quad = mesh->quads; quad < mesh->quads + mesh->layout.starts[MESH_GROUPS]; quad++) {
        LocalBox cells = quad_cells(*quad);
        for (int a = 0; a < 3; a++) {
            bounds.min.axis[a] = MIN(bounds.min.axis[a], cells.min.axis[a]);
            bounds.max.axis[a] = MAX(bounds.max.axis[a], cells.max.axis[a]);
        }
    }
    return bounds;
}

/* Returns the shapes, if the style wants them. */
static uint32_t *apply_style(const MeshStyle *style, Mesh mesh) {
    if (!mesh.quads || !style->looks) return NULL;
    for (Quad *quad = mesh.quads; quad < mesh.quads + mesh.layout.starts[MESH_GROUPS]; quad++)
        quad->cell = quad->cell < style->look_count ? style->looks[quad->cell][quad_face(*quad)] : 0;
    uint32_t count = style->wants_shapes ? mesh.layout.starts[mesh_group(LAYER_INNER, FACE_COUNT)] : 0;
    uint32_t *shapes = count ? mem_resize(NULL, count * sizeof *shapes) : NULL;
    for (uint32_t i = 0; i < count; i++) shapes[i] = mesh.quads[i].shape;
    return shapes;
}

static void deliver(MeshQueue *queue, ChunkPos pos, bool is_held, Mesh mesh) {
    chunk_map_remove(&queue->stale, pos);
    chunk_map_remove(&queue->hollow, pos);
    bool was_held = chunk_map_remove(&queue->settled, pos), was_drawn = chunk_map_remove(&queue->drawn, pos);
    if (is_held) chunk_map_put(&queue->settled, pos, queue);
    if (mesh.quads) chunk_map_put(&queue->drawn, pos, queue);
    if (mesh.quads || was_drawn || is_held != was_held)
        ARRAY_PUSH(queue->made,
                   (MeshResult){pos, mesh, is_held, bounds_of(&mesh), apply_style(&queue->style, mesh)});
}

static void mark_stale(MeshQueue *queue, const LightField *field, FieldChange change) {
    for (uint32_t left = change.around; left; left &= left - 1) {
        ChunkPos pos = chunk_around(change.pos, __builtin_ctz(left));
        const HeldChunk *held = light_field_chunk(field, pos).held;
        if (has_blocks(held)) chunk_map_put(&queue->stale, pos, queue);
        else deliver(queue, pos, held != NULL, (Mesh){0});
    }
}

static bool awaits_neighbour(const MeshQueue *queue, const LightField *field, ChunkPos pos, MeshView view) {
    for (int i = 0; i < AROUND_COUNT; i++) {
        ChunkPos other = chunk_around(pos, i);
        if (light_field_chunk(field, other).held) continue;
        double distance = chunk_distance(other, view.viewer);
        if (distance < view.view_distance - CHUNK_EDGE / 2.0 &&
            lighting_expects(queue->lighting, other, distance))
            return true;
    }
    return false;
}

static void list_ready(MeshQueue *queue, const LightField *field, MeshView view) {
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; view.smooth != queue->smooth && (slot = chunk_map_next(&queue->drawn, &cursor));)
        chunk_map_put(&queue->stale, slot->pos, queue);
    queue->smooth = view.smooth;
    ChunkBox near = box_chunks(box_around(block_at(view.viewer), (int)FILLED_DISTANCE));
    FOR_BOX (ChunkPos, pos, near)
        if (chunk_map_get(&queue->hollow, pos) && chunk_distance(pos, view.viewer) < FILLED_DISTANCE)
            chunk_map_put(&queue->stale, pos, queue);
    queue->ready.count = 0;
    for (size_t cursor = 0; queue->stale.count && (slot = chunk_map_next(&queue->stale, &cursor));) {
        double distance = chunk_distance(slot->pos, view.viewer);
        bool is_edited = distance < EDIT_DISTANCE && chunk_map_get(&queue->drawn, slot->pos);
        if (is_edited || !awaits_neighbour(queue, field, slot->pos, view))
            ARRAY_PUSH(queue->ready, (Candidate){distance, slot->pos});
    }
    if (queue->ready.count)
        qsort(queue->ready.items, queue->ready.count, sizeof(Candidate), samples_ascending);
}

static bool follow_light(void *context, const LightField *field, const FieldChanges *changes) {
    MeshQueue *queue = context;
    monitor_enter(queue->monitor);
    MeshView view = queue->view;
    monitor_leave(queue->monitor);
    for (size_t i = 0; i < changes->count; i++) mark_stale(queue, field, changes->items[i]);
    list_ready(queue, field, view);

    size_t done = 0;
    for (double until = clock_seconds() + SLICE_SECONDS; done < queue->ready.count; done++) {
        Candidate next = queue->ready.items[done];
        if (done && next.distance > EDIT_DISTANCE && clock_seconds() > until) break;
        MeshInput input = mesh_input_of(field, next.pos, queue->registry, view.smooth);
        input.hollow = next.distance > HOLLOW_DISTANCE;
        deliver(queue, next.pos, true, mesher_run(&queue->mesher, &input));
        if (input.hollow && has_foliage(queue->registry, mesh_input_centre(&input)->cells))
            chunk_map_put(&queue->hollow, next.pos, queue);
    }
    monitor_enter(queue->monitor);
    for (size_t i = 0; i < queue->made.count; i++) ARRAY_PUSH(queue->results, queue->made.items[i]);
    monitor_leave(queue->monitor);
    queue->made.count = 0;
    return done < queue->ready.count;
}

void mesh_queue_update(MeshQueue *queue, MeshView view, double seconds) {
    monitor_enter(queue->monitor);
    bool differs = view.smooth != queue->view.smooth || view.view_distance != queue->view.view_distance ||
                   vec3_distance(view.viewer, queue->view.viewer) > VIEWER_SLACK;
    if (differs) queue->view = view;
    monitor_leave(queue->monitor);
    if (differs) lighting_wake(queue->lighting);
    lighting_finish(queue->lighting, seconds);
}

bool mesh_queue_take(MeshQueue *queue, MeshResult *result) {
    if (queue->taken_read == queue->taken.count) {
        MeshResults spent = {queue->taken.items, 0, queue->taken.capacity};
        queue->taken_read = 0;
        monitor_enter(queue->monitor);
        queue->taken = queue->results;
        queue->results = spent;
        monitor_leave(queue->monitor);
    }
    if (!queue->taken.count) return false;
    *result = queue->taken.items[queue->taken_read++];
    return true;
}

void mesh_queue_set_style(MeshQueue *queue, MeshStyle style) { queue->style = style; }

Lighting *mesh_queue_lighting(MeshQueue *queue) { return queue->lighting; }

MeshQueue *mesh_queue_create(ClientWorld *world) {
    MeshQueue *queue = mem_alloc(sizeof *queue);
    queue->registry = world->registry;
    queue->monitor = monitor_create();
    queue->lighting = lighting_create(world, (LightFollower){queue, follow_light});
    return queue;
}

void mesh_queue_destroy(MeshQueue *queue) {
    if (!queue) return;
    lighting_destroy(queue->lighting);
    for (MeshResult result; mesh_queue_take(queue, &result); free(result.shapes)) free(result.mesh.quads);
    free(queue->style.looks);
    mesher_free(&queue->mesher);
    chunk_map_free(&queue->stale);
    chunk_map_free(&queue->settled);
    chunk_map_free(&queue->hollow);
    chunk_map_free(&queue->drawn);
    ARRAY_FREE(queue->ready);
    ARRAY_FREE(queue->made);
    ARRAY_FREE(queue->taken);
    ARRAY_FREE(queue->results);
    monitor_destroy(queue->monitor);
    free(queue);
}
