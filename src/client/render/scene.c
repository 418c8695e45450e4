#include "client/render/scene.h"

#include "client/render/figures.h"
#include "common/base/clock.h"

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
    terrain_destroy(scene->terrain);
    tiles_free(&scene->tiles);
    glDeleteProgram(scene->sky_program);
    glDeleteProgram(scene->box_program);
    glDeleteTextures(1, &scene->clouds);
    glDeleteVertexArrays(1, &scene->empty_vertex_array);
    free(scene);
}

void scene_upload(Scene *scene, const Client *client, MeshQueue *meshes, double budget_seconds) {
    if (client->state != CLIENT_PLAYING) return;
    if (!scene->tiles.texture) scene->tiles = tiles_load(client->world->registry);
    double deadline = clock_seconds() + budget_seconds;
    for (MeshResult result; mesh_queue_take(meshes, &result);) {
        chunk_models_put(terrain_models(scene->terrain), result, &scene->tiles);
        if (clock_seconds() > deadline) break;
    }
}

static void draw_sky(const Scene *scene, Camera *camera, double seconds) {
    mat4 inverse;
    glm_mat4_inv(camera->view_projection, inverse);
    camera_apply(camera, scene->sky_program);
    glUniformMatrix4fv(uniform(scene->sky_program, "inverse_view_projection"), 1, GL_FALSE, inverse[0]);
    glUniform1f(uniform(scene->sky_program, "drift"), (float)fmod(seconds / 900, 1));
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void scene_draw(Scene *scene, Camera *camera, const Client *client, const BlockPos *aimed) {
    glViewport(0, 0, camera->size.width, camera->size.height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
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
