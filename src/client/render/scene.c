#include "client/render/scene.h"

#include "client/gl/driver.h"
#include "client/gl/target.h"
#include "client/render/creatures.h"
#include "client/render/dropped_items.h"
#include "client/render/figures.h"
#include "client/render/hand.h"
#include "client/render/horizon.h"
#include "client/render/marks.h"
#include "client/render/particles.h"
#include "client/render/shadows.h"
#include "client/render/sign_boards.h"
#include "client/render/sky.h"
#include "client/render/terrain.h"
#include "common/base/clock.h"

#define UPLOAD_SECONDS 0.002
/* A frame waits this long at most for the player's own edit, which then shows a frame sooner. */
#define EDIT_WAIT_SECONDS 0.005
/* After a reload a frame waits this long at most, so that what is near is never seen half made. */
#define RELOAD_WAIT_SECONDS 0.1
/* The hand is drawn into the nearest part of the range of depths, so it never pokes into a wall. */
#define HAND_DEPTH 0.005

/* What belongs to one client's visit. */
typedef struct Visit {
    Client *client;
    MeshQueue *meshes;
    Tiles tiles;
    uint32_t content_revision, edits_shown;
    bool has_new_meshes;
    ChunkMap outdated; /* The set of models from before a reload. Each shows until it is made again. */
    double drawn_at;
    Viewpoint viewpoint;
    Hands hands;
    Poses poses;
    Particles particles;
    SignBoards boards;
} Visit;

struct Scene {
    Terrain *terrain;
    Horizon *horizon;
    Sky sky;
    BatchDrawer drawer;
    Shadows shadows;
    Target target;
    GLuint uniforms, waves;
    bool is_slow;

    Visit visit;
    Frame frame;
    Stage stage;
};

Scene *scene_create(Error *error) {
    /* cglm's matrices may ask for more alignment than malloc() gives. */
    Scene *scene = aligned_alloc(_Alignof(Scene), sizeof *scene);
    if (!scene) abort();
    *scene = (Scene){.terrain = terrain_create(error), .is_slow = driver_is_software()};
    glGenBuffers(1, &scene->uniforms);
    if (scene->terrain) scene->horizon = horizon_create(error);
    if (scene->horizon && sky_open(&scene->sky, error) && batch_drawer_open(&scene->drawer, error))
        scene->waves = texture_load(UNIT_WAVES, "waves.png", error);
    if (scene->waves) return scene;
    scene_destroy(scene);
    return NULL;
}

void scene_destroy(Scene *scene) {
    if (!scene) return;
    scene_attach(scene, NULL);
    terrain_destroy(scene->terrain);
    horizon_destroy(scene->horizon);
    sky_close(&scene->sky);
    batch_drawer_close(&scene->drawer);
    shadows_free(&scene->shadows);
    target_free(&scene->target);
    glDeleteBuffers(1, &scene->uniforms);
    glDeleteTextures(1, &scene->waves);
    Stage *stage = &scene->stage;
    Batch *const batches[] = {&stage->bodies, &stage->details, &stage->decals, &stage->letters, &stage->hand};
    for (size_t i = 0; i < COUNT_OF(batches); i++) free(batches[i]->items);
    free(scene);
}

void scene_attach(Scene *scene, Client *client) {
    Visit *visit = &scene->visit;
    mesh_queue_destroy(visit->meshes);
    tiles_free(&visit->tiles);
    chunk_map_free(&visit->outdated);
    sign_boards_free(&visit->boards);
    ARRAY_FREE(visit->poses);
    ARRAY_FREE(visit->particles.live);
    if (scene->terrain) chunk_models_clear(terrain_models(scene->terrain));
    if (scene->horizon) horizon_forget(scene->horizon);
    *visit = (Visit){.client = client};
}

/* A model holds the looks of its faces. */
static bool models_still_fit(const Tiles *old, const Tiles *tiles) {
    if (old->registry != tiles->registry) return false;
    for (size_t cell = 0; cell < tiles->registry->blocks.count; cell++)
        for (Face face = 0; face < FACE_COUNT; face++)
            if (tiles_look(old, (Cell)cell, face) != tiles_look(tiles, (Cell)cell, face)) return false;
    return true;
}

static void start_meshes(Scene *scene) {
    Visit *visit = &scene->visit;
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&terrain_models(scene->terrain)->by_pos, &cursor));)
        chunk_map_put(&visit->outdated, slot->pos, visit);
    visit->has_new_meshes = visit->meshes != NULL;
    mesh_queue_destroy(visit->meshes);
    visit->meshes = mesh_queue_create(visit->client->world);
    mesh_queue_set_style(visit->meshes, chunk_models_style(terrain_models(scene->terrain), &visit->tiles));
    lighting_begin_near(mesh_queue_lighting(visit->meshes), visit->client->self.body.position);
}

/* Until this has run, the old registry lasts, because the light has it on loan. */
static void follow_content(Scene *scene) {
    Visit *visit = &scene->visit;
    if (visit->meshes && visit->content_revision == visit->client->content_revision) return;
    visit->content_revision = visit->client->content_revision;
    Tiles old = visit->tiles;
    visit->tiles = tiles_load(visit->client->world->registry, visit->client->assets);
    bool fits = models_still_fit(&old, &visit->tiles);
    tiles_free(&old);
    visit->particles.live.count = 0;
    horizon_follow(scene->horizon, visit->client, &visit->tiles);
    if (!fits) start_meshes(scene);
}

Lighting *scene_lighting(Scene *scene) {
    follow_content(scene);
    return mesh_queue_lighting(scene->visit.meshes);
}

static void put_mesh(Scene *scene, MeshResult result) {
    horizon_note_chunk(scene->horizon, result.pos, result.is_held);
    chunk_models_put(terrain_models(scene->terrain), result);
}

static void drop_outdated(Scene *scene) {
    Visit *visit = &scene->visit;
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&visit->outdated, &cursor));)
        put_mesh(scene, (MeshResult){.pos = slot->pos});
    chunk_map_free(&visit->outdated);
}

void scene_refresh(Scene *scene, const SceneOptions *options, bool completely) {
    Visit *visit = &scene->visit;
    const Client *client = visit->client;
    if (!client || client->state != CLIENT_PLAYING) return;
    Lighting *lighting = scene_lighting(scene);
    double patience = completely                                 ? INFINITY
                      : visit->has_new_meshes                    ? RELOAD_WAIT_SECONDS
                      : visit->edits_shown != client->edits_sent ? EDIT_WAIT_SECONDS
                                                                 : 0;
    visit->edits_shown = client->edits_sent;
    horizon_refresh(scene->horizon, completely);
    mesh_queue_update(
        visit->meshes,
        (MeshView){client->self.body.position, (int)client->welcome.view_distance, options->smooth_lighting},
        patience);
    double deadline = clock_seconds() + (completely || visit->has_new_meshes ? INFINITY : UPLOAD_SECONDS);
    visit->has_new_meshes = false;
    bool all_are_made = visit->outdated.count && lighting_is_idle(lighting);
    for (MeshResult result; mesh_queue_take(visit->meshes, &result);) {
        chunk_map_remove(&visit->outdated, result.pos);
        put_mesh(scene, result);
        if (clock_seconds() > deadline) return;
    }
    if (all_are_made) drop_outdated(scene);
}

/* Returns how many vertices of the bodies are seen, and not just cast shadows. */
static size_t set_stage(Scene *scene, const SceneOptions *options, PixelSize size, const BlockPos *aimed) {
    Visit *visit = &scene->visit;
    const Client *client = visit->client;
    Stage *stage = &scene->stage;
    Frame *frame = stage->frame = &scene->frame;
    stage->client = client;
    stage->lighting = mesh_queue_lighting(visit->meshes);
    stage->tiles = &visit->tiles;
    stage->elapsed = client->clock.paused ? 0 : fmin(client->now - visit->drawn_at, 2);
    stage->bodies.count = stage->details.count = stage->decals.count = stage->letters.count =
        stage->hand.count = 0;
    visit->drawn_at = client->now;

    viewpoint_update(&visit->viewpoint, stage, options, size);
    frame->seconds += stage->elapsed;
    tiles_animate(&visit->tiles, frame->seconds);
    terrain_use_tiles(scene->terrain, &visit->tiles);
    batch_drawer_use_tiles(&scene->drawer, &visit->tiles);
    frame->daylight = daylight_at(client_days(client));
    frame->plant_distance = scene->is_slow ? 64 : fmaxf(frame->camera.view_distance / 2, 64);
    horizon_set_distance(scene->horizon, frame, stage->elapsed);
    frame->shadows = options->shadows;
    if (frame->shadows) shadows_aim(&scene->shadows, frame, scene->is_slow);
    else if (scene->shadows.texture) shadows_free(&scene->shadows);

    bool is_first_person = options->perspective == PERSPECTIVE_FIRST;
    if (is_first_person && options->shows_hand) hands_add(stage, &visit->hands, &visit->viewpoint);
    if (aimed) marks_add_outline(stage, *aimed);
    marks_add_cracks(stage);
    sign_boards_add(stage, &visit->boards);
    particles_add(stage, &visit->particles);
    creatures_add(stage);
    dropped_items_add(stage, visit->viewpoint.feet);
    return figures_add(stage, &visit->poses, visit->viewpoint.feet, !is_first_person);
}

static void choose_far_land(void *context, const Occlusion *chunks) {
    Scene *scene = context;
    horizon_choose(scene->horizon, &scene->frame, chunks);
}

void scene_draw(Scene *scene, const SceneOptions *options, PixelSize size, const BlockPos *aimed) {
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    if (!scene->visit.meshes) {
        glViewport(0, 0, size.width, size.height);
        glClear(GL_COLOR_BUFFER_BIT);
        return;
    }
    follow_content(scene);
    Frame *frame = &scene->frame;
    Stage *stage = &scene->stage;
    size_t bodies_seen = set_stage(scene, options, size, aimed);
    frame_uniforms_upload(scene->uniforms, frame);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glDepthFunc(GL_LEQUAL);
    if (frame->shadows) {
        shadows_begin(&scene->shadows);
        terrain_draw_casters(scene->terrain, frame);
        batch_draw(&scene->drawer, &stage->bodies, BATCH_CASTING, false);
    }
    stage->bodies.count = bodies_seen;

    target_begin(&scene->target, size, options->msaa);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDepthRange(0, HAND_DEPTH);
    batch_draw(&scene->drawer, &stage->hand, BATCH_SOLID, false);
    glDepthRange(0, HORIZON_DEPTH);
    batch_draw(&scene->drawer, &stage->bodies, BATCH_SOLID, frame->shadows);
    batch_draw(&scene->drawer, &stage->details, BATCH_SOLID, frame->shadows);
    terrain_draw_solid(scene->terrain, frame, (OcclusionListener){choose_far_land, scene});
    horizon_draw(scene->horizon, frame);
    /* After the land, so that only the pixels that are left are shaded. */
    glDepthRange(0, 1);
    sky_draw(&scene->sky, frame);
    glDepthRange(0, HORIZON_DEPTH);
    batch_draw(&scene->drawer, &stage->decals, BATCH_DECALS, false);
    batch_draw(&scene->drawer, &stage->letters, BATCH_LETTERS, false);
    terrain_draw_translucent(scene->terrain, frame);
    glDepthRange(0, 1);
    target_end(&scene->target);
}

Camera *scene_camera(Scene *scene) { return &scene->frame.camera; }

const Tiles *scene_tiles(Scene *scene) {
    if (scene->visit.meshes) follow_content(scene);
    return &scene->visit.tiles;
}

size_t scene_quads_drawn(const Scene *scene) {
    return terrain_quads_drawn(scene->terrain) + horizon_quads_drawn(scene->horizon);
}
