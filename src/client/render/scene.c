#include "client/render/scene.h"

#include "client/render/figures.h"
#include "client/render/terrain.h"
#include "common/base/clock.h"

#include <string.h>

struct Scene {
    Client *client;
    MeshQueue *meshes;
    Terrain *terrain;
    Tiles tiles;
    Camera camera;
    GLuint sky_program, box_program, clouds, empty_vertex_array;
};

static bool load(Scene *scene, Error *error) {
    scene->terrain = terrain_create(error);
    if (scene->terrain) scene->sky_program = program_load("sky.vert", "sky.frag", error);
    if (scene->sky_program) scene->box_program = program_load("box.vert", "box.frag", error);
    if (scene->box_program) scene->clouds = texture_load(UNIT_CLOUDS, "clouds.png", error);
    if (!scene->clouds) return false;
    glUseProgram(scene->sky_program);
    glUniform1i(uniform(scene->sky_program, "clouds"), UNIT_CLOUDS);
    glUseProgram(scene->box_program);
    glUniform1i(uniform(scene->box_program, "tiles"), UNIT_TILES);
    glGenVertexArrays(1, &scene->empty_vertex_array);
    return true;
}

Scene *scene_create(Error *error) {
    Scene *scene = mem_alloc(sizeof *scene);
    if (load(scene, error)) return scene;
    scene_destroy(scene);
    return NULL;
}

void scene_destroy(Scene *scene) {
    if (!scene) return;
    if (scene->terrain) scene_attach(scene, NULL);
    terrain_destroy(scene->terrain);
    glDeleteProgram(scene->sky_program);
    glDeleteProgram(scene->box_program);
    glDeleteTextures(1, &scene->clouds);
    glDeleteVertexArrays(1, &scene->empty_vertex_array);
    free(scene);
}

void scene_attach(Scene *scene, Client *client) {
    mesh_queue_destroy(scene->meshes);
    tiles_free(&scene->tiles);
    chunk_models_free(terrain_models(scene->terrain));
    *terrain_models(scene->terrain) = chunk_models_create();
    scene->client = client;
    scene->meshes = client ? mesh_queue_create(client->world) : NULL;
}

void scene_refresh(Scene *scene, const SceneOptions *options, bool completely) {
    (void)options;
    const Client *client = scene->client;
    if (!client || client->state != CLIENT_PLAYING) return;
    (completely ? mesh_queue_finish : mesh_queue_update)(scene->meshes, client->self.body.position,
                                                         (int)client->welcome.view_distance);
    if (!scene->tiles.texture) scene->tiles = tiles_load(client->world->registry);
    double deadline = clock_seconds() + (completely ? INFINITY : 0.003);
    for (MeshResult result; mesh_queue_take(scene->meshes, &result);) {
        chunk_models_put(terrain_models(scene->terrain), result, &scene->tiles);
        if (clock_seconds() > deadline) break;
    }
}

Camera *scene_camera(Scene *scene) { return &scene->camera; }

const Tiles *scene_tiles(const Scene *scene) { return &scene->tiles; }

size_t scene_quads_drawn(const Scene *scene) { return terrain_quads_drawn(scene->terrain); }

bool scene_is_software_renderer(void) {
    static const char *const NAMES[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    for (size_t i = 0; renderer && i < COUNT_OF(NAMES); i++)
        if (strstr(renderer, NAMES[i])) return true;
    return false;
}

static void draw_sky(const Scene *scene, Camera *camera, double seconds) {
    mat4 inverse;
    glm_mat4_inv(camera->view_projection, inverse);
    camera_apply(camera, scene->sky_program);
    glUniformMatrix4fv(uniform(scene->sky_program, "inverse_view_projection"), 1, GL_FALSE, inverse[0]);
    glUniform1f(uniform(scene->sky_program, "drift"), (float)fmod(seconds / 900, 1));
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void scene_draw(Scene *scene, const SceneOptions *options, PixelSize size, const BlockPos *aimed) {
    const Client *client = scene->client;
    glViewport(0, 0, size.width, size.height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    if (!client || !scene->tiles.texture) return;
    Camera *camera = &scene->camera;
    *camera = (Camera){.eyes = body_eyes(predictor_drawn_position(&client->self)),
                       .yaw = client->controls.yaw,
                       .pitch = client->controls.pitch,
                       .field_of_view = options->field_of_view,
                       .size = size,
                       .view_distance = (float)MAX(client->welcome.view_distance, VIEW_DISTANCE_MIN)};
    camera->under_water = view_is_liquid(&client->world->view, block_at(camera->eyes));
    camera_prepare(camera);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glDepthFunc(GL_LEQUAL);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);

    terrain_draw_solid(scene->terrain, camera);
    glBindVertexArray(scene->empty_vertex_array);
    if (scene->tiles.texture)
        figures_draw_players(scene->box_program, camera, &client->others, &scene->tiles);
    if (aimed) figures_draw_outline(scene->box_program, camera, *aimed);
    /* After the land, so that only the pixels that are left are shaded. */
    draw_sky(scene, camera, client->now - client->started_at);
    terrain_draw_translucent(scene->terrain, camera);
}
