#include "client/render/hand.h"

#include "client/render/figures.h"
#include "client/render/outfit.h"

/* The hand looks the same at any field of view. */
#define HAND_FIELD_OF_VIEW 70.0
#define CHANGE_SECONDS 0.09
#define TRAIL_DEGREES_MAX 12.0

static void change_hands(const Stage *stage, Hand *hand) {
    Cell held = catalog_item(client_catalog(stage->client), client_held(stage->client))->places;
    double dip = stage->elapsed / CHANGE_SECONDS;
    if (hand->shown != held) {
        hand->lowered += dip;
        if (hand->lowered < 1) return;
        hand->shown = held;
        dip = hand->lowered - 1;
        hand->lowered = 1;
    }
    hand->lowered = fmax(hand->lowered - dip, 0);
}

static double trail(const Stage *stage, double *angle, double wanted) {
    double behind = remainder(*angle - wanted, 360);
    stage_ease(stage, &behind, 0, 0.06);
    behind = CLAMP(behind, -TRAIL_DEGREES_MAX, TRAIL_DEGREES_MAX);
    *angle = wanted + behind;
    return behind;
}

static void place_wrist(const Stage *stage, Hand *hand, const Viewpoint *viewpoint, mat4 wrist) {
    const Client *client = stage->client;
    const Camera *camera = &stage->frame->camera;
    float zoom = (float)(tan(camera->field_of_view * DEGREES / 2) / tan(HAND_FIELD_OF_VIEW * DEGREES / 2));
    glm_rotate_make(wrist, (float)(-camera->yaw * DEGREES), GLM_YUP);
    glm_rotate_x(wrist, (float)(camera->pitch * DEGREES), wrist);
    glm_scale(wrist, (vec3){zoom, zoom, 1});
    glm_rotate_y(wrist, (float)(-trail(stage, &hand->yaw, camera->yaw) * DEGREES * 0.25), wrist);
    glm_rotate_x(wrist, (float)(trail(stage, &hand->pitch, camera->pitch) * DEGREES * 0.25), wrist);

    double swing =
        figure_swing(client->now, client->swung_at, client->digging.active, client->digging.started_at);
    double blow = sin(sqrt(swing) * GLM_PI), arc = sin(sqrt(swing) * 2 * GLM_PI);
    double aside = 0.35 * fmin((double)camera->size.width / camera->size.height, 2);
    glm_translate(wrist, (vec3){(float)(aside + sin(viewpoint->stride) * 0.018 * viewpoint->bob - blow * 0.2),
                                (float)(-0.54 - fabs(cos(viewpoint->stride)) * 0.02 * viewpoint->bob +
                                        arc * 0.07 - hand->lowered * 0.4),
                                (float)(-0.78 - blow * 0.14)});
    glm_rotate_x(wrist, (float)(-blow * 0.75), wrist);
    glm_rotate_y(wrist, (float)(blow * 0.35), wrist);
}

static void add_arm(Stage *stage, mat4 wrist, Finish finish) {
    static const uint16_t SKIN[] = {TILE_SKIN, TILE_SKIN, TILE_SKIN, TILE_SKIN, TILE_SKIN, TILE_SKIN};
    static const uint16_t CLOTH[] = {TILE_CLOTH, TILE_CLOTH, TILE_CLOTH, TILE_CLOTH, TILE_CLOTH, TILE_CLOTH};
    Outfit outfit = outfit_of(stage->client->options.name);
    mat4 arm;
    glm_mat4_copy(wrist, arm);
    glm_rotate_y(arm, 0.2F, arm);
    glm_rotate_x(arm, 0.45F, arm);
    glm_rotate_z(arm, -0.25F, arm);
    finish.dye = outfit.dyes[DYE_SKIN];
    batch_box(&stage->hand, arm, (vec3){-0.065F, -0.065F, -0.12F}, (vec3){0.13F, 0.13F, 0.15F}, SKIN, finish);
    finish.dye = outfit.dyes[DYE_SHIRT];
    batch_box(&stage->hand, arm, (vec3){-0.078F, -0.078F, 0.03F}, (vec3){0.156F, 0.156F, 0.4F}, CLOTH,
              finish);
}

void hand_add(Stage *stage, Hand *hand, const Viewpoint *viewpoint) {
    change_hands(stage, hand);
    mat4 wrist;
    place_wrist(stage, hand, viewpoint, wrist);
    Finish finish = stage_finish_at(stage, stage->frame->camera.eyes);
    if (hand->shown == CELL_AIR) glm_translate_y(wrist, 0.15F);
    add_arm(stage, wrist, finish);
    if (hand->shown == CELL_AIR) return;
    glm_translate(wrist, (vec3){-0.035F, 0.075F, -0.1F});
    glm_rotate_y(wrist, 0.05F, wrist);
    glm_rotate_x(wrist, 0.1F, wrist);
    glm_scale_uni(wrist, 0.2F);
    glm_translate(wrist, (vec3){-0.5F, 0, -0.5F});
    batch_held_block(&stage->hand, wrist, hand->shown, stage->tiles, finish);
}
