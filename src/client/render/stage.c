#include "client/render/stage.h"

#define FLUSH_SECONDS 0.35
/* A shade fades out over this height. */
#define SHADE_REACH 2.0

void stage_add_shade(Stage *stage, Vec3 feet, float width, double darkness) {
    double drop = -collision_sweep(&stage->client->world->view, feet, 1, -SHADE_REACH);
    Finish finish = {.dye = {0, 0, 0, (uint8_t)(110 * darkness * (1 - drop / SHADE_REACH))}};
    vec3 corner;
    camera_relative(&stage->frame->camera, vec3_add(feet, (Vec3){{-width / 2, 0.004 - drop, width / 2}}),
                    corner);
    batch_quad(&stage->decals, corner, (vec3){width, 0, 0}, (vec3){0, 0, -width}, WHOLE_TILE(TILE_BLOT),
               finish);
}

uint8_t stage_flush(const Stage *stage, double hurt_at) {
    double age = (stage->client->now - hurt_at) / FLUSH_SECONDS;
    return hurt_at > 0 && age >= 0 && age < 1 ? (uint8_t)(140 * (1 - age * age)) : 0;
}
