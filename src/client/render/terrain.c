#include "client/render/terrain.h"

#include "common/base/log.h"
#include "common/base/text.h"

#include <string.h>

enum {
    ALL_FACES = (1 << FACE_COUNT) - 1,
    /* As many as 16-bit indices can reach. */
    QUADS_PER_DRAW = 1 << 14,
    /* Beyond this the holes in leaves are smaller than a pixel, and leaves are drawn as opaque. */
    FOLIAGE_DETAIL_DISTANCE = 24,
    /* Beyond this a quad is small on screen, and its light and fog are worked out only at its corners. */
    SMALL_QUAD_DISTANCE = 56,
};

typedef enum Pass { PASS_OPAQUE, PASS_CUTOUT, PASS_SHAPES, PASS_TRANSLUCENT, PASS_COUNT } Pass;

/* Each pass has a program for each of these, so that a frame pays only for what it shows. */
typedef enum Style { STYLE_PLAIN, STYLE_SHADOWED, STYLE_SUBMERGED, STYLE_CASTING, STYLE_COUNT } Style;

typedef struct Visible {
    ChunkModel *model;
    double distance;
    int chunk_steps; /* From the eyes' chunk, summed over the axes: an exact order from front to back. */
    unsigned faces;  /* A bit for each Face that can look toward the eyes. */
    bool plugged;
} Visible;

struct Terrain {
    GLuint programs[STYLE_COUNT][PASS_COUNT], distant_program, vertex_array, indices;
    bool packed, has_boxes; /* What those programs are made for. */
    Arena shape_corners;
    ChunkModels models;
    ARRAY(Visible) visible;
    ARRAY(GLsizei) counts;
    ARRAY(GLint) first_vertices;
    ARRAY(const void *) offsets;
    size_t quads_drawn;
};

static void create_indices(Terrain *terrain) {
    static const uint16_t CORNERS[6] = {0, 1, 2, 2, 1, 3};
    size_t count = (size_t)QUADS_PER_DRAW * 6;
    uint16_t *indices = mem_alloc(count * sizeof *indices);
    for (size_t i = 0; i < count; i++) indices[i] = (uint16_t)(i / 6 * 4 + CORNERS[i % 6]);
    glGenVertexArrays(1, &terrain->vertex_array);
    glBindVertexArray(terrain->vertex_array);
    glGenBuffers(1, &terrain->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, terrain->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices, GL_STATIC_DRAW);
    free(indices);
}

static void upload_shapes(Terrain *terrain) {
    ShapeModels models;
    shape_models_build(&models);
    terrain->shape_corners = (Arena){.unit = UNIT_SHAPES,
                                     .format = GL_RGBA32F,
                                     .item_size = sizeof(ShapeCorner[4]),
                                     .limit = SHAPE_FACES_MAX};
    ArenaRange range;
    arena_allocate(&terrain->shape_corners, (uint32_t)models.faces.count, &range);
    for (size_t i = 0; i < models.faces.count; i++)
        arena_write(&terrain->shape_corners, i * sizeof(ShapeCorner[4]), sizeof(ShapeCorner[4]),
                    models.faces.items[i].corners);
    shape_models_free(&models);
}

static void delete_programs(Terrain *terrain) {
    for (int style = 0; style < STYLE_COUNT; style++)
        for (int pass = 0; pass < PASS_COUNT; pass++) glDeleteProgram(terrain->programs[style][pass]);
    glDeleteProgram(terrain->distant_program);
    memset(terrain->programs, 0, sizeof terrain->programs);
    terrain->distant_program = 0;
}

static bool load_programs(Terrain *terrain, Error *error) {
    static const char *const PASSES[PASS_COUNT] = {"", "CUTOUT", "SHAPES", "TRANSLUCENT"};
    static const char *const STYLES[STYLE_COUNT] = {"", "SHADOWS", "CAUSTICS", "CASTING"};
    for (int style = 0; style < STYLE_COUNT; style++)
        for (int pass = 0; pass < (style == STYLE_CASTING ? PASS_TRANSLUCENT : PASS_COUNT); pass++) {
            char variants[64];
            text_format(variants, sizeof variants, "%s %s %s %s", PASSES[pass], STYLES[style],
                        terrain->packed ? "PACKED" : "",
                        terrain->has_boxes && pass >= PASS_SHAPES ? "BOXES" : "");
            terrain->programs[style][pass] = frame_program_load(
                "terrain.vert", style == STYLE_CASTING ? "casting.frag" : "terrain.frag", variants, error);
            if (!terrain->programs[style][pass]) return false;
        }
    terrain->distant_program = frame_program_load("terrain.vert", "distant.frag",
                                                  terrain->packed ? "DISTANT PACKED" : "DISTANT", error);
    return terrain->distant_program;
}

Terrain *terrain_create(Error *error) {
    Terrain *terrain = mem_alloc(sizeof *terrain);
    terrain->models = chunk_models_create();
    create_indices(terrain);
    upload_shapes(terrain);
    if (load_programs(terrain, error)) return terrain;
    terrain_destroy(terrain);
    return NULL;
}

void terrain_destroy(Terrain *terrain) {
    if (!terrain) return;
    delete_programs(terrain);
    arena_free(&terrain->shape_corners);
    glDeleteBuffers(1, &terrain->indices);
    glDeleteVertexArrays(1, &terrain->vertex_array);
    chunk_models_free(&terrain->models);
    free(terrain->visible.items);
    free(terrain->counts.items);
    free(terrain->first_vertices.items);
    free(terrain->offsets.items);
    free(terrain);
}

void terrain_use_tiles(Terrain *terrain, const Tiles *tiles) {
    if (terrain->packed == tiles->blocks.packed && terrain->has_boxes == tiles->has_boxes) return;
    terrain->packed = tiles->blocks.packed;
    terrain->has_boxes = tiles->has_boxes;
    delete_programs(terrain);
    Error error;
    if (!load_programs(terrain, &error)) log_error("%s", error.text);
}

static int nearer_first(const void *left, const void *right) {
    return ((const Visible *)left)->chunk_steps - ((const Visible *)right)->chunk_steps;
}

/* Lists the models within the view distance that lie in the camera's frustum, nearest first. */
static void find_visible(Terrain *terrain, Camera *camera) {
    ChunkPos home = block_chunk(block_at(camera->eyes));
    terrain->visible.count = 0;
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&terrain->models.by_pos, &cursor));) {
        Visible visible = {.model = slot->value};
        LocalBox bounds = visible.model->bounds;
        Vec3 corner = block_corner(chunk_origin(slot->pos)), size, gap;
        for (int a = 0; a < 3; a++) {
            corner.axis[a] += bounds.min.axis[a];
            size.axis[a] = bounds.max.axis[a] - bounds.min.axis[a] + 1;
            double within = camera->eyes.axis[a] - corner.axis[a];
            gap.axis[a] = within - CLAMP(within, 0, size.axis[a]);
            visible.faces |= (unsigned)(within < size.axis[a]) << 2 * a | (unsigned)(within > 0)
                                                                              << (2 * a + 1);
        }
        visible.distance = vec3_length(gap);
        if (chunk_distance(slot->pos, camera->eyes) > camera->view_distance ||
            !camera_sees(camera, corner, size))
            continue;
        for (int a = 0; a < 3; a++) visible.chunk_steps += abs(slot->pos.axis[a] - home.axis[a]);
        ARRAY_PUSH(terrain->visible, visible);
    }
    if (terrain->visible.count)
        qsort(terrain->visible.items, terrain->visible.count, sizeof(Visible), nearer_first);
}

/* Queues the groups of one layer whose bit is set in `faces`, joining those that lie side by side. */
static void queue_layer(Terrain *terrain, const ChunkModel *model, MeshLayer layer, unsigned faces) {
    for (int face = 0; face < FACE_COUNT; face++) {
        uint32_t first = model->layout.starts[mesh_group(layer, face)];
        while (face < FACE_COUNT && faces >> face & 1) face++;
        for (uint32_t end = model->layout.starts[mesh_group(layer, face)]; first < end;
             first += QUADS_PER_DRAW) {
            uint32_t count = MIN(end - first, QUADS_PER_DRAW);
            ARRAY_PUSH(terrain->counts, (GLsizei)count * 6);
            ARRAY_PUSH(terrain->first_vertices, (GLint)(chunk_model_first_quad(model) + first) * 4);
            ARRAY_PUSH(terrain->offsets, NULL);
            terrain->quads_drawn += count;
        }
    }
}

static void draw_queued(Terrain *terrain, GLuint program) {
    if (!terrain->counts.count) return;
    glUseProgram(program);
    glBindVertexArray(terrain->vertex_array);
    glMultiDrawElementsBaseVertex(GL_TRIANGLES, terrain->counts.items, GL_UNSIGNED_SHORT,
                                  terrain->offsets.items, (GLsizei)terrain->counts.count,
                                  terrain->first_vertices.items);
    terrain->counts.count = terrain->first_vertices.count = terrain->offsets.count = 0;
}

/* From daylight, a distant cave can be seen only down a long, straight and nearly black tunnel. */
static void plug_caves(Terrain *terrain, const Frame *frame) {
    static const double SEEN_WITHIN[] = {[GLOOM_NONE] = INFINITY, [GLOOM_LAMPLIT] = 80, [GLOOM_DARK] = 40};
    for (size_t i = 0; frame->exposure > 0.25 && i < terrain->visible.count; i++) {
        Visible *visible = &terrain->visible.items[i];
        visible->plugged = visible->distance > SEEN_WITHIN[visible->model->layout.gloom];
    }
}

static void queue_opaque(Terrain *terrain, double nearest, double farthest) {
    for (size_t i = 0; i < terrain->visible.count; i++) {
        const Visible *visible = &terrain->visible.items[i];
        if (visible->distance < nearest || visible->distance >= farthest) continue;
        if (!visible->plugged && visible->distance > FOLIAGE_DETAIL_DISTANCE)
            queue_layer(terrain, visible->model, LAYER_FOLIAGE, visible->faces);
        queue_layer(terrain, visible->model, visible->plugged ? LAYER_PLUGS : LAYER_OPAQUE, visible->faces);
    }
}

static void draw_visible(Terrain *terrain, const Frame *frame, Style style) {
    const GLuint *programs = terrain->programs[style];
    double distant = style == STYLE_PLAIN      ? SMALL_QUAD_DISTANCE
                     : style == STYLE_SHADOWED ? frame->shadow_distance
                                               : INFINITY;
    queue_opaque(terrain, 0, distant);
    draw_queued(terrain, programs[PASS_OPAQUE]);

    for (size_t i = 0; i < terrain->visible.count; i++) {
        const Visible *visible = &terrain->visible.items[i];
        if (!visible->plugged) queue_layer(terrain, visible->model, LAYER_CUTOUT, visible->faces);
        if (visible->distance > FOLIAGE_DETAIL_DISTANCE) continue;
        queue_layer(terrain, visible->model, LAYER_FOLIAGE, visible->faces);
        queue_layer(terrain, visible->model, LAYER_INNER, visible->faces);
    }
    draw_queued(terrain, programs[PASS_CUTOUT]);

    queue_opaque(terrain, distant, INFINITY);
    draw_queued(terrain, terrain->distant_program);

    for (size_t i = 0; i < terrain->visible.count; i++) {
        const Visible *visible = &terrain->visible.items[i];
        if (visible->plugged) continue;
        queue_layer(terrain, visible->model, LAYER_SHAPES, ALL_FACES);
        if (style != STYLE_CASTING && visible->distance < frame->plant_distance)
            queue_layer(terrain, visible->model, LAYER_PLANTS, ALL_FACES);
    }
    glDisable(GL_CULL_FACE);
    draw_queued(terrain, programs[PASS_SHAPES]);
    glEnable(GL_CULL_FACE);
}

void terrain_draw_casters(Terrain *terrain, Frame *frame) {
    Camera light = frame->camera;
    glm_frustum_planes(frame->shadow_projection, light.frustum);
    find_visible(terrain, &light);
    unsigned lit_faces = 1U << FACE_TOP;
    for (int a = 0; a < 3; a += 2) lit_faces |= 1U << (2 * a + (frame->daylight.key[a] > 0));
    for (size_t i = 0; i < terrain->visible.count; i++) {
        Visible *visible = &terrain->visible.items[i];
        visible->faces = lit_faces;
        visible->plugged = visible->model->layout.gloom != GLOOM_NONE;
    }
    draw_visible(terrain, frame, STYLE_CASTING);
}

static Style style_of(const Frame *frame) {
    return frame->camera.under_water ? STYLE_SUBMERGED : frame->shadows ? STYLE_SHADOWED : STYLE_PLAIN;
}

void terrain_draw_solid(Terrain *terrain, Frame *frame) {
    terrain->quads_drawn = 0;
    find_visible(terrain, &frame->camera);
    plug_caves(terrain, frame);
    draw_visible(terrain, frame, style_of(frame));
}

void terrain_draw_translucent(Terrain *terrain, const Frame *frame) {
    for (size_t i = terrain->visible.count; i-- > 0;) {
        ChunkModel *model = terrain->visible.items[i].model;
        chunk_models_sort(&terrain->models, model, frame->camera.eyes);
        queue_layer(terrain, model, LAYER_TRANSLUCENT, ALL_FACES);
    }
    /* From below, the surface of the water is seen from its back. */
    if (frame->camera.under_water) glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    draw_queued(terrain, terrain->programs[style_of(frame)][PASS_TRANSLUCENT]);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    glEnable(GL_CULL_FACE);
}

ChunkModels *terrain_models(Terrain *terrain) { return &terrain->models; }

size_t terrain_quads_drawn(const Terrain *terrain) { return terrain->quads_drawn; }
