#include "client/render/horizon.h"

#include "client/gl/quad_runs.h"
#include "client/render/far_choice.h"
#include "common/base/aide.h"

#include <limits.h>

#define NEAR_PLANE_MIN 1.0
#define GLIDE_SECONDS 0.8

enum { CUTS_PER_FRAME = 2 };

struct Horizon {
    GLuint land_program, water_program;
    Client *client;
    FarModels models;
    NearCover cover;
    FarChoice choice;
    Aide *chooser;
    bool is_choosing;
    FarPiece aprons;
    bool is_complete;
    double land_distance;

    QuadRuns runs;
    size_t quads_drawn;
};

Horizon *horizon_create(Error *error) {
    /* cglm's matrices may ask for more alignment than malloc() gives. */
    Horizon *horizon = aligned_alloc(_Alignof(Horizon), sizeof *horizon);
    if (!horizon) abort();
    *horizon = (Horizon){.choice = {.models = &horizon->models, .cover = &horizon->cover}};
    horizon->chooser = aide_create();
    horizon->runs = quad_runs_create();
    horizon->land_program = frame_program_load("far.vert", "far.frag", "", error);
    if (horizon->land_program)
        horizon->water_program = frame_program_load("far.vert", "far.frag", "WATER", error);
    if (horizon->water_program) return horizon;
    horizon_destroy(horizon);
    return NULL;
}

void horizon_destroy(Horizon *horizon) {
    if (!horizon) return;
    horizon_forget(horizon);
    aide_destroy(horizon->chooser);
    far_choice_free(&horizon->choice);
    glDeleteProgram(horizon->land_program);
    glDeleteProgram(horizon->water_program);
    quad_runs_free(&horizon->runs);
    free(horizon);
}

void horizon_follow(Horizon *horizon, Client *client, const Tiles *tiles) {
    horizon->client = client;
    far_models_follow(&horizon->models, &client->far, tiles);
}

void horizon_forget(Horizon *horizon) {
    far_models_free(&horizon->models);
    near_cover_free(&horizon->cover);
    horizon->client = NULL;
    horizon->aprons.range = (ArenaRange){0};
    horizon->land_distance = 0;
    horizon->quads_drawn = 0;
}

void horizon_note_chunk(Horizon *horizon, ChunkPos pos, bool is_ready) {
    near_cover_note(&horizon->cover, horizon->client->world, pos, is_ready);
}

void horizon_refresh(Horizon *horizon, bool completely) {
    far_models_refresh(&horizon->models, completely);
    horizon->is_complete = completely;
}

/* How far the coarsest level is ready in every direction. */
static double distance_ready(const Horizon *horizon, Vec3 eyes) {
    FarView view = horizon->client->far.view;
    FarPos home = far_tile_at(block_at(eyes), far_view_coarsest(view));
    int radius = (int)view.distance / far_tile_blocks(home.level) + 1;
    double ready = view.distance;
    for (int z = -radius; z <= radius; z++)
        for (int x = -radius; x <= radius; x++) {
            FarPos pos = {home.x + x, home.z + z, home.level};
            if (!far_models_get(&horizon->models, pos)) ready = fmin(ready, far_tile_distance(pos, eyes));
        }
    return ready;
}

void horizon_set_distance(Horizon *horizon, Frame *frame, double elapsed) {
    double near = frame->camera.view_distance, far = fmax(horizon->client->far.view.distance, near);
    double wanted = fmax(distance_ready(horizon, frame->camera.eyes), near);
    double from = CLAMP(horizon->land_distance, near, far);
    /* The world stands still behind the settings, where a change should show all the same. */
    bool glides = !horizon->is_complete && elapsed > 0;
    horizon->land_distance = glides ? from * pow(wanted / from, 1 - exp(-elapsed / GLIDE_SECONDS)) : wanted;
    frame->land_distance = (float)horizon->land_distance;
}

static void draw_runs(Horizon *horizon, const FarRuns *runs, GLuint program) {
    if (!runs->count) return;
    for (size_t i = 0; i < runs->count; i++) {
        FarRun run = runs->items[i];
        if (!run.piece->range.count) continue;
        quad_runs_add(&horizon->runs, run.piece->range.first + run.first, run.count);
        horizon->quads_drawn += run.count;
    }
    glUseProgram(program);
    glUniformMatrix4fv(uniform(program, "far_projection"), 1, GL_FALSE,
                       horizon->choice.camera.view_projection[0]);
    quad_runs_draw(&horizon->runs, program);
}

static void choose(void *choice) { far_choice_make(choice); }

void horizon_choose(Horizon *horizon, const Frame *frame, const Occlusion *chunks) {
    double distance = horizon->client->far.view.distance;
    /* Under any liquid, the murk hides all that is beyond the shortest view. */
    if (distance <= frame->camera.view_distance || frame->camera.under_water) return;
    FarChoice *choice = &horizon->choice;
    choice->camera = frame->camera;
    choice->chunks = chunks;
    choice->cuts_left = horizon->is_complete ? INT_MAX : CUTS_PER_FRAME;
    camera_set_planes(&choice->camera, NEAR_PLANE_MIN, distance);
    aide_start(horizon->chooser, choose, choice);
    horizon->is_choosing = true;
}

void horizon_draw(Horizon *horizon, const Frame *frame) {
    horizon->quads_drawn = 0;
    if (!horizon->is_choosing) return;
    horizon->is_choosing = false;
    aide_wait(horizon->chooser);
    far_models_upload_cuts(&horizon->models);
    FarChoice *choice = &horizon->choice;
    if (isinf(choice->nearest)) return;

    ArenaRange *aprons = &horizon->aprons.range;
    arena_release(&horizon->models.quads, *aprons);
    *aprons = far_models_upload(&horizon->models, choice->aprons.items, (uint32_t)choice->aprons.count);
    ARRAY_PUSH(choice->land, (FarRun){&horizon->aprons, 0, aprons->count});
    /* The farther the near plane, the finer the depths. In a corner of the screen it is farthest of all. */
    double spread = tan(frame->camera.field_of_view * DEGREES / 2) *
                    hypot(1, (double)frame->camera.size.width / frame->camera.size.height);
    camera_set_planes(&choice->camera, fmax(choice->nearest / hypot(1, spread) - 1, NEAR_PLANE_MIN),
                      horizon->client->far.view.distance);
    glDepthRange(HORIZON_DEPTH, 1);
    draw_runs(horizon, &choice->land, horizon->land_program);
    draw_runs(horizon, &choice->water, horizon->water_program);
}

size_t horizon_quads_drawn(const Horizon *horizon) { return horizon->quads_drawn; }
