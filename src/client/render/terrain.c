#include "client/render/terrain.h"

#include "client/gl/driver.h"
#include "client/gl/quad_runs.h"
#include "client/render/sieve.h"
#include "common/base/log.h"
#include "common/base/text.h"

#include <string.h>

enum {
    ALL_FACES = (1 << FACE_COUNT) - 1,
    /* Drawing starts once so many chunks have been sifted, and goes on in ever larger lots. */
    FIRST_SIFTED_CHUNKS = 12,
    /* Beyond this a quad is small on screen, and its light and fog are worked out only at its corners. */
    SMALL_QUAD_DISTANCE = 56,
    CACHE_LINE_BYTES = 64,
};

typedef enum Pass { PASS_OPAQUE, PASS_CUTOUT, PASS_SHAPES, PASS_TRANSLUCENT, PASS_COUNT } Pass;

/* Each pass has a program for each of these, so that a frame pays only for what it shows. */
typedef enum Style { STYLE_PLAIN, STYLE_SHADOWED, STYLE_SUBMERGED, STYLE_CASTING, STYLE_COUNT } Style;

struct Terrain {
    GLuint programs[STYLE_COUNT][PASS_COUNT], distant_program;
    bool has_tried[STYLE_COUNT];
    bool packed, has_boxes; /* What those programs are made for. */
    Arena shape_corners;
    ChunkModels models;
    Sieve *sieve; /* Only for a software renderer. */
    GLuint picks_array, picks;
    ARRAY(Visible) visible;
    QuadRuns runs;
    size_t quads_drawn;
};

static void create_picks(Terrain *terrain) {
    glGenVertexArrays(1, &terrain->picks_array);
    glBindVertexArray(terrain->picks_array);
    glGenBuffers(1, &terrain->picks);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, terrain->picks);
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
    memset(terrain->has_tried, 0, sizeof terrain->has_tried);
    terrain->distant_program = 0;
}

static bool load_style(Terrain *terrain, Style style, Error *error) {
    static const char *const PASSES[PASS_COUNT] = {"", "CUTOUT", "SHAPES", "TRANSLUCENT"};
    static const char *const STYLES[STYLE_COUNT] = {"", "SHADOWS", "CAUSTICS", "CASTING"};
    terrain->has_tried[style] = true;
    for (int pass = 0; pass < (style == STYLE_CASTING ? PASS_TRANSLUCENT : PASS_COUNT); pass++) {
        char variants[64];
        text_format(variants, sizeof variants, "%s %s %s %s", PASSES[pass], STYLES[style],
                    terrain->packed ? "PACKED" : "",
                    terrain->has_boxes && pass >= PASS_SHAPES ? "BOXES" : "");
        terrain->programs[style][pass] = frame_program_load(
            "terrain.vert", style == STYLE_CASTING ? "casting.frag" : "terrain.frag", variants, error);
        if (!terrain->programs[style][pass]) return false;
    }
    return true;
}

/* A software renderer stalls at a program's first use whenever it was loaded, so there the rest can wait. */
static bool load_programs(Terrain *terrain, Error *error) {
    for (Style style = 0; style < (driver_is_software() ? STYLE_PLAIN + 1 : STYLE_COUNT); style++)
        if (!load_style(terrain, style, error)) return false;
    terrain->distant_program = frame_program_load("terrain.vert", "distant.frag",
                                                  terrain->packed ? "DISTANT PACKED" : "DISTANT", error);
    return terrain->distant_program;
}

static bool should_sift(void) {
    const char *chosen = getenv("HEWN_SIFT");
    return chosen && *chosen ? !text_same(chosen, "off") : driver_is_software();
}

Terrain *terrain_create(Error *error) {
    Terrain *terrain = mem_alloc(sizeof *terrain);
    if (should_sift()) terrain->sieve = sieve_create();
    terrain->models = chunk_models_create(terrain->sieve != NULL);
    terrain->runs = quad_runs_create();
    create_picks(terrain);
    upload_shapes(terrain);
    if (load_programs(terrain, error)) return terrain;
    terrain_destroy(terrain);
    return NULL;
}

void terrain_destroy(Terrain *terrain) {
    if (!terrain) return;
    delete_programs(terrain);
    arena_free(&terrain->shape_corners);
    quad_runs_free(&terrain->runs);
    glDeleteBuffers(1, &terrain->picks);
    glDeleteVertexArrays(1, &terrain->picks_array);
    sieve_destroy(terrain->sieve);
    chunk_models_free(&terrain->models);
    free(terrain->visible.items);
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

/* Goes by positions alone. Most models are out of sight, and each that is read is a wait for memory. */
static void list_chunks_in_sight(Terrain *terrain, Camera *camera) {
    terrain->visible.count = 0;
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&terrain->models.by_pos, &cursor));) {
        if (!camera_sees(camera, block_corner(chunk_origin(slot->pos)),
                         (Vec3){{CHUNK_EDGE, CHUNK_EDGE, CHUNK_EDGE}}) ||
            chunk_distance(slot->pos, camera->eyes) > camera->view_distance)
            continue;
        ChunkModel *model = slot->value;
        for (size_t at = 0; at < sizeof *model; at += CACHE_LINE_BYTES)
            __builtin_prefetch((char *)model + at);
        ARRAY_PUSH(terrain->visible, (Visible){.model = model});
    }
}

/* Lists the models within the view distance that lie in the camera's frustum, nearest first. */
static void find_visible(Terrain *terrain, Camera *camera) {
    list_chunks_in_sight(terrain, camera);
    ChunkPos home = block_chunk(block_at(camera->eyes));
    size_t count = 0;
    for (size_t i = 0; i < terrain->visible.count; i++) {
        Visible visible = terrain->visible.items[i];
        ChunkPos pos = visible.model->pos;
        LocalBox bounds = visible.model->bounds;
        Vec3 corner = block_corner(chunk_origin(pos)), size, gap;
        for (int a = 0; a < 3; a++) {
            corner.axis[a] += bounds.min.axis[a];
            size.axis[a] = bounds.max.axis[a] - bounds.min.axis[a] + 1;
            double within = camera->eyes.axis[a] - corner.axis[a];
            gap.axis[a] = within - CLAMP(within, 0, size.axis[a]);
            visible.faces |= (unsigned)(within < size.axis[a]) << 2 * a | (unsigned)(within > 0)
                                                                              << (2 * a + 1);
            visible.chunk_steps += abs(pos.axis[a] - home.axis[a]);
        }
        visible.distance = vec3_length(gap);
        if (camera_sees(camera, corner, size)) terrain->visible.items[count++] = visible;
    }
    terrain->visible.count = count;
    if (count) qsort(terrain->visible.items, count, sizeof(Visible), nearer_first);
}

/* Queues the groups of one layer whose bit is set in `faces`, joining those that lie side by side. */
static void queue_layer(Terrain *terrain, const ChunkModel *model, MeshLayer layer, unsigned faces) {
    for (int face = 0; face < FACE_COUNT; face++) {
        uint32_t first = model->layout.starts[mesh_group(layer, face)];
        while (face < FACE_COUNT && faces >> face & 1) face++;
        uint32_t count = model->layout.starts[mesh_group(layer, face)] - first;
        quad_runs_add(&terrain->runs, chunk_model_first_quad(model) + first, count);
        terrain->quads_drawn += count;
    }
}

/* From daylight, a distant cave can be seen only down a long, straight and nearly black tunnel. */
static void plug_caves(Terrain *terrain, const Frame *frame) {
    static const double SEEN_WITHIN[] = {[GLOOM_NONE] = INFINITY, [GLOOM_LAMPLIT] = 80, [GLOOM_DARK] = 40};
    for (size_t i = 0; frame->exposure > 0.25 && i < terrain->visible.count; i++) {
        Visible *visible = &terrain->visible.items[i];
        visible->plugged = visible->distance > SEEN_WITHIN[visible->model->layout.gloom];
    }
}

static void choose_detail(Terrain *terrain, const Frame *frame, Style style) {
    double distant = style == STYLE_PLAIN      ? SMALL_QUAD_DISTANCE
                     : style == STYLE_SHADOWED ? frame->shadow_distance
                                               : INFINITY;
    for (size_t i = 0; i < terrain->visible.count; i++) {
        Visible *visible = &terrain->visible.items[i];
        visible->is_distant = visible->distance >= distant;
        visible->has_holes = visible->distance <= FOLIAGE_DETAIL_DISTANCE;
    }
}

static void queue_opaque(Terrain *terrain, bool distant) {
    for (size_t i = 0; i < terrain->visible.count; i++) {
        const Visible *visible = &terrain->visible.items[i];
        if (visible->is_distant != distant || visible->plugged) continue;
        if (!visible->has_holes) queue_layer(terrain, visible->model, LAYER_FOLIAGE, visible->faces);
        queue_layer(terrain, visible->model, LAYER_OPAQUE, visible->faces);
    }
}

/* Draws all of the opaque blocks and the foliage, which a graphics card does faster than they can be sifted.
 */
static void draw_whole(Terrain *terrain, const GLuint programs[HEAP_COUNT]) {
    queue_opaque(terrain, false);
    quad_runs_draw(&terrain->runs, programs[HEAP_NEAR]);
    for (size_t i = 0; i < terrain->visible.count; i++) {
        const Visible *visible = &terrain->visible.items[i];
        if (!visible->has_holes) continue;
        queue_layer(terrain, visible->model, LAYER_FOLIAGE, visible->faces);
        queue_layer(terrain, visible->model, LAYER_INNER, visible->faces);
    }
    quad_runs_draw(&terrain->runs, programs[HEAP_HOLED]);
    queue_opaque(terrain, true);
    quad_runs_draw(&terrain->runs, programs[HEAP_DISTANT]);
}

static void draw_sifted(Terrain *terrain, Camera *camera, const GLuint programs[HEAP_COUNT],
                        OcclusionListener listener) {
    sieve_start(terrain->sieve, camera, terrain->visible.items, terrain->visible.count);
    glBindVertexArray(terrain->picks_array);
    for (size_t done = 0; done < terrain->visible.count;) {
        Picks picks = sieve_await(terrain->sieve, done * 2 + FIRST_SIFTED_CHUNKS);
        done = picks.chunks;
        if (done == terrain->visible.count) listener.hear(listener.context, sieve_occlusion(terrain->sieve));
        for (Heap heap = 0; heap < HEAP_COUNT; heap++) {
            if (!picks.counts[heap]) continue;
            glUseProgram(programs[heap]);
            glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(picks.counts[heap] * sizeof(uint32_t)),
                         picks.indices[heap], GL_STREAM_DRAW);
            glDrawElements(GL_TRIANGLES, (GLsizei)picks.counts[heap], GL_UNSIGNED_INT, NULL);
        }
        terrain->quads_drawn += picks.quads;
        /* The driver's threads fill these triangles while this one sets up the next. */
        glFlush();
    }
}

static bool has_one_sample(void) {
    GLint sample_buffers;
    glGetIntegerv(GL_SAMPLE_BUFFERS, &sample_buffers);
    return !sample_buffers;
}

static void queue_shown(Terrain *terrain, MeshLayer layer) {
    for (size_t i = 0; i < terrain->visible.count; i++) {
        const Visible *visible = &terrain->visible.items[i];
        if (!visible->hidden && visible->plugged == (layer == LAYER_PLUGS))
            queue_layer(terrain, visible->model, layer, visible->faces);
    }
}

static void draw_visible(Terrain *terrain, Frame *frame, Style style, OcclusionListener listener) {
    Error error;
    if (!terrain->has_tried[style] && !load_style(terrain, style, &error)) log_error("%s", error.text);
    const GLuint *programs = terrain->programs[style];
    bool has_distant = style == STYLE_PLAIN || style == STYLE_SHADOWED;
    const GLuint by_heap[HEAP_COUNT] = {programs[PASS_OPAQUE], programs[PASS_CUTOUT],
                                        has_distant ? terrain->distant_program : programs[PASS_OPAQUE]};
    choose_detail(terrain, frame, style);
    if (terrain->sieve && terrain->visible.count && style != STYLE_CASTING && has_one_sample()) {
        draw_sifted(terrain, &frame->camera, by_heap, listener);
    } else {
        if (style != STYLE_CASTING) listener.hear(listener.context, NULL);
        draw_whole(terrain, by_heap);
    }
    queue_shown(terrain, LAYER_PLUGS);
    quad_runs_draw(&terrain->runs, by_heap[HEAP_DISTANT]);
    queue_shown(terrain, LAYER_CUTOUT);
    quad_runs_draw(&terrain->runs, programs[PASS_CUTOUT]);

    for (size_t i = 0; i < terrain->visible.count; i++) {
        const Visible *visible = &terrain->visible.items[i];
        if (visible->plugged || visible->hidden) continue;
        queue_layer(terrain, visible->model, LAYER_SHAPES, ALL_FACES);
        if (style != STYLE_CASTING && visible->distance < frame->plant_distance)
            queue_layer(terrain, visible->model, LAYER_PLANTS, ALL_FACES);
    }
    glDisable(GL_CULL_FACE);
    quad_runs_draw(&terrain->runs, programs[PASS_SHAPES]);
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
    draw_visible(terrain, frame, STYLE_CASTING, (OcclusionListener){0});
}

static Style style_of(const Frame *frame) {
    return frame->camera.under_water ? STYLE_SUBMERGED : frame->shadows ? STYLE_SHADOWED : STYLE_PLAIN;
}

void terrain_draw_solid(Terrain *terrain, Frame *frame, OcclusionListener listener) {
    terrain->quads_drawn = 0;
    find_visible(terrain, &frame->camera);
    plug_caves(terrain, frame);
    draw_visible(terrain, frame, style_of(frame), listener);
}

void terrain_draw_translucent(Terrain *terrain, const Frame *frame) {
    for (size_t i = terrain->visible.count; i-- > 0;) {
        if (terrain->visible.items[i].hidden) continue;
        ChunkModel *model = terrain->visible.items[i].model;
        chunk_models_sort(&terrain->models, model, frame->camera.eyes);
        queue_layer(terrain, model, LAYER_TRANSLUCENT, ALL_FACES);
    }
    /* From below, the surface of the water is seen from its back. */
    if (frame->camera.under_water) glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    quad_runs_draw(&terrain->runs, terrain->programs[style_of(frame)][PASS_TRANSLUCENT]);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    glEnable(GL_CULL_FACE);
}

ChunkModels *terrain_models(Terrain *terrain) { return &terrain->models; }

size_t terrain_quads_drawn(const Terrain *terrain) { return terrain->quads_drawn; }
