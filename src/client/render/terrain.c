#include "client/render/terrain.h"

enum {
    /* As many as 16-bit indices can reach. */
    QUADS_PER_DRAW = 1 << 14,
    /* Beyond this the holes in leaves are smaller than a pixel, and leaves are drawn as opaque. */
    FOLIAGE_DETAIL_DISTANCE = 24,
};

typedef enum Pass { PASS_OPAQUE, PASS_CUTOUT, PASS_TRANSLUCENT, PASS_COUNT } Pass;

typedef struct Visible {
    ChunkModel *model;
    double distance;
    int chunk_steps; /* From the eyes' chunk, summed over the axes: an exact order from front to back. */
    unsigned faces;  /* A bit for each Face that can look toward the eyes. */
} Visible;

struct Terrain {
    GLuint programs[PASS_COUNT], vertex_array, indices;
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

Terrain *terrain_create(Error *error) {
    static const char *const FRAGMENTS[PASS_COUNT] = {"terrain_opaque.frag", "terrain_cutout.frag",
                                                      "terrain_translucent.frag"};
    Terrain *terrain = mem_alloc(sizeof *terrain);
    terrain->models = chunk_models_create();
    create_indices(terrain);
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        GLuint program = terrain->programs[pass] = program_load("terrain.vert", FRAGMENTS[pass], error);
        if (!program) {
            terrain_destroy(terrain);
            return NULL;
        }
        glUseProgram(program);
        glUniform1i(uniform(program, "tiles"), UNIT_TILES);
        glUniform1i(uniform(program, "quads"), UNIT_QUADS);
        glUniform1i(uniform(program, "origins"), UNIT_ORIGINS);
        /* Blended quads must not overlap. */
        glUniform1f(uniform(program, "overlap"), pass == PASS_TRANSLUCENT ? 0 : 0.0001F);
    }
    return terrain;
}

void terrain_destroy(Terrain *terrain) {
    if (!terrain) return;
    for (int pass = 0; pass < PASS_COUNT; pass++) glDeleteProgram(terrain->programs[pass]);
    glDeleteBuffers(1, &terrain->indices);
    glDeleteVertexArrays(1, &terrain->vertex_array);
    chunk_models_free(&terrain->models);
    free(terrain->visible.items);
    free(terrain->counts.items);
    free(terrain->first_vertices.items);
    free(terrain->offsets.items);
    free(terrain);
}

static int nearer_first(const void *left, const void *right) {
    return ((const Visible *)left)->chunk_steps - ((const Visible *)right)->chunk_steps;
}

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
        if (visible.distance > camera->view_distance || !camera_sees(camera, corner, size)) continue;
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
            ARRAY_PUSH(terrain->first_vertices, (GLint)(model->quads.first + first) * 4);
            ARRAY_PUSH(terrain->offsets, NULL);
            terrain->quads_drawn += count;
        }
    }
}

static void draw_queued(Terrain *terrain, Pass pass, const Camera *camera) {
    if (!terrain->counts.count) return;
    GLuint program = terrain->programs[pass];
    ChunkPos home = block_chunk(block_at(camera->eyes));
    vec3 home_corner;
    camera_relative(camera, block_corner(chunk_origin(home)), home_corner);
    camera_apply(camera, program);
    glUniform3iv(uniform(program, "home_chunk"), 1, home.axis);
    glUniform3fv(uniform(program, "home_corner"), 1, home_corner);
    glBindVertexArray(terrain->vertex_array);
    glMultiDrawElementsBaseVertex(GL_TRIANGLES, terrain->counts.items, GL_UNSIGNED_SHORT,
                                  terrain->offsets.items, (GLsizei)terrain->counts.count,
                                  terrain->first_vertices.items);
    terrain->counts.count = terrain->first_vertices.count = terrain->offsets.count = 0;
}

void terrain_draw_solid(Terrain *terrain, Camera *camera) {
    terrain->quads_drawn = 0;
    find_visible(terrain, camera);
    for (size_t i = 0; i < terrain->visible.count; i++) {
        const Visible *visible = &terrain->visible.items[i];
        if (visible->distance > FOLIAGE_DETAIL_DISTANCE)
            queue_layer(terrain, visible->model, LAYER_FOLIAGE, visible->faces);
        queue_layer(terrain, visible->model, LAYER_OPAQUE, visible->faces);
    }
    draw_queued(terrain, PASS_OPAQUE, camera);

    for (size_t i = 0; i < terrain->visible.count; i++) {
        const Visible *visible = &terrain->visible.items[i];
        queue_layer(terrain, visible->model, LAYER_CUTOUT, visible->faces);
        if (visible->distance > FOLIAGE_DETAIL_DISTANCE) continue;
        queue_layer(terrain, visible->model, LAYER_FOLIAGE, visible->faces);
        queue_layer(terrain, visible->model, LAYER_INNER, visible->faces);
    }
    draw_queued(terrain, PASS_CUTOUT, camera);
}

void terrain_draw_translucent(Terrain *terrain, const Camera *camera) {
    enum { ALL_FACES = (1 << FACE_COUNT) - 1 };
    for (size_t i = terrain->visible.count; i-- > 0;) {
        ChunkModel *model = terrain->visible.items[i].model;
        chunk_models_sort(&terrain->models, model, camera->eyes);
        queue_layer(terrain, model, LAYER_TRANSLUCENT, ALL_FACES);
    }
    /* From below, the surface of the water is seen from its back. */
    if (camera->under_water) glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    draw_queued(terrain, PASS_TRANSLUCENT, camera);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    glEnable(GL_CULL_FACE);
}

ChunkModels *terrain_models(Terrain *terrain) { return &terrain->models; }

size_t terrain_quads_drawn(const Terrain *terrain) { return terrain->quads_drawn; }
