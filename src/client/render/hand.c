#include "client/render/hand.h"

#include "client/render/figures.h"
#include "client/render/item_shapes.h"
#include "client/render/outfit.h"

/* The hand looks the same at any field of view. */
#define HAND_FIELD_OF_VIEW 70.0
#define CHANGE_SECONDS 0.09
#define TRAIL_DEGREES_MAX 12.0

/* How something lies in the right hand: it tips forward, leans to the left, and turns about its upright. */
typedef struct Grip {
    vec3 wrist, place; /* The first moves the whole arm. */
    float tip, lean, turn, size;
} Grip;

static const Grip GRIPS[HOLD_COUNT] = {
    [HOLD_BLOCK] = {{0, 0, 0}, {-0.035F, 0.075F, -0.1F}, 0.1F, 0, 0.05F, 0.2F},
    [HOLD_PICTURE] = {{0, 0.04F, 0}, {-0.025F, 0.09F, -0.09F}, -0.1F, 0.05F, -0.25F, 0.32F},
    [HOLD_TOOL] = {{-0.02F, 0.06F, 0}, {-0.035F, 0.055F, -0.085F}, -0.25F, 0.02F, -1.0F, 0.52F},
    [HOLD_SHIELD] = {{0.12F, -0.03F, 0}, {-0.02F, 0.06F, -0.16F}, -0.1F, 0, -0.3F, 0.44F},
};

static void change_to(const Stage *stage, Hand *hand, ItemId held) {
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

static void place_view(const Stage *stage, Hands *hands, mat4 view) {
    const Camera *camera = &stage->frame->camera;
    float zoom = (float)(tan(camera->field_of_view * DEGREES / 2) / tan(HAND_FIELD_OF_VIEW * DEGREES / 2));
    glm_rotate_make(view, (float)(-camera->yaw * DEGREES), GLM_YUP);
    glm_rotate_x(view, (float)(camera->pitch * DEGREES), view);
    glm_rotate_z(view, (float)(camera->roll * DEGREES), view);
    glm_scale(view, (vec3){zoom, zoom, 1});
    glm_rotate_y(view, (float)(-trail(stage, &hands->yaw, camera->yaw) * DEGREES * 0.25), view);
    glm_rotate_x(view, (float)(trail(stage, &hands->pitch, camera->pitch) * DEGREES * 0.25), view);
}

/* How far a hand at rest is from the middle of the view. */
static float aside(const Stage *stage) {
    PixelSize size = stage->frame->camera.size;
    return 0.35F * fminf((float)size.width / (float)size.height, 2);
}

/* `side` is 1 for the right hand and -1 for the left, here and below. */
static void place_wrist(const Stage *stage, const Viewpoint *viewpoint, const Hand *hand, float side,
                        mat4 wrist) {
    glm_translate(
        wrist,
        (vec3){side * aside(stage) + (float)(sin(viewpoint->stride) * 0.018 * viewpoint->bob),
               (float)(-0.54 - fabs(cos(viewpoint->stride)) * 0.02 * viewpoint->bob - hand->lowered * 0.6),
               -0.78F});
}

/* The arm jabs. A tool also chops in the fist, and a blade cuts across: `flick` gets that. */
static void swing(const Stage *stage, ItemId item, mat4 wrist, mat4 flick) {
    double root = sqrt(figure_own_swing(stage->client));
    float blow = (float)sin(root * GLM_PI), arc = (float)sin(root * 2 * GLM_PI);
    glm_translate(wrist, (vec3){-blow * 0.24F, arc * 0.07F + blow * 0.06F, -blow * 0.14F});
    glm_rotate_x(wrist, -blow * 0.2F, wrist);
    glm_rotate_y(wrist, blow * 0.25F, wrist);

    const ItemType *type = catalog_item(client_catalog(stage->client), item);
    glm_rotate_z(flick, blow * (type->tool == TOOL_BLADE ? 0.95F : 0.2F), flick);
    glm_rotate_x(flick, type->slot == GEAR_MAIN_HAND ? arc * 0.3F - blow * 0.55F : -blow * 0.3F, flick);
}

static void bring_to_mouth(const Stage *stage, const Effect *meal, double progress, mat4 wrist) {
    float near = (float)fmin(sin(progress * GLM_PI) * 2.2, 1),
          chew = (float)sin(progress * 8 * GLM_PI) * near;
    bool drinks = meal->kind == EFFECT_DRANK;
    glm_translate(wrist,
                  (vec3){near * (0.12F - aside(stage)),
                         near * (drinks ? 0.2F : 0.12F) + chew * (drinks ? 0.006F : 0.022F), near * 0.24F});
    glm_rotate_z(wrist, near * (drinks ? 0.9F : 0.45F), wrist);
    glm_rotate_x(wrist, near * (drinks ? 0.6F : 0.1F), wrist);
}

static void add_arm(Stage *stage, mat4 wrist, float side, Finish finish) {
    static const uint16_t SKIN[] = {TILE_SKIN, TILE_SKIN, TILE_SKIN, TILE_SKIN, TILE_SKIN, TILE_SKIN};
    static const uint16_t CLOTH[] = {TILE_CLOTH, TILE_CLOTH, TILE_CLOTH, TILE_CLOTH, TILE_CLOTH, TILE_CLOTH};
    Outfit outfit = outfit_of(stage->client->options.name);
    mat4 arm;
    glm_mat4_copy(wrist, arm);
    glm_rotate_y(arm, 0.2F * side, arm);
    glm_rotate_x(arm, 0.45F, arm);
    glm_rotate_z(arm, -0.25F * side, arm);
    finish.dye = outfit.dyes[DYE_SKIN];
    batch_box(&stage->hand, arm, (vec3){-0.065F, -0.065F, -0.12F}, (vec3){0.13F, 0.13F, 0.15F}, SKIN, finish);
    finish.dye = outfit.dyes[DYE_SHIRT];
    batch_box(&stage->hand, arm, (vec3){-0.078F, -0.078F, 0.03F}, (vec3){0.156F, 0.156F, 0.8F}, CLOTH,
              finish);
}

static void add_holding(Stage *stage, mat4 wrist, mat4 flick, ItemId item, float side, Finish finish) {
    Hold hold = item_hold(stage->tiles, item);
    const Grip *grip = &GRIPS[hold];
    glm_translate(wrist,
                  item ? (vec3){grip->wrist[0] * side, grip->wrist[1], grip->wrist[2]} : (vec3){0, 0.15F, 0});
    add_arm(stage, wrist, side, finish);
    if (!item) return;
    glm_translate(wrist, (vec3){grip->place[0] * side, grip->place[1], grip->place[2]});
    glm_mat4_mul(wrist, flick, wrist);
    glm_rotate_x(wrist, grip->tip, wrist);
    glm_rotate_z(wrist, grip->lean * side, wrist);
    glm_rotate_y(wrist, grip->turn * side, wrist);
    glm_scale_uni(wrist, grip->size);
    item_move_to_grip(hold, wrist);
    item_shape_add(&stage->hand, wrist, item, stage->tiles, finish);
}

void hands_add(Stage *stage, Hands *hands, const Viewpoint *viewpoint) {
    const Client *client = stage->client;
    if (client_is_dead(client)) return;
    double progress;
    const Effect *meal = figure_meal(client, client->welcome.id, &progress);
    change_to(stage, &hands->main, meal ? meal->item : client_held(client));
    change_to(stage, &hands->off, client->own.bag.slots[PLACE_OFF_HAND].item);
    Finish finish = stage_finish_at(stage, stage->frame->camera.eyes);
    mat4 right, left, flick = GLM_MAT4_IDENTITY_INIT;
    place_view(stage, hands, right);
    glm_mat4_copy(right, left);

    place_wrist(stage, viewpoint, &hands->main, 1, right);
    if (meal) bring_to_mouth(stage, meal, progress, right);
    else swing(stage, hands->main.shown, right, flick);
    add_holding(stage, right, flick, hands->main.shown, 1, finish);

    if (!hands->off.shown) return;
    place_wrist(stage, viewpoint, &hands->off, -1, left);
    add_holding(stage, left, GLM_MAT4_IDENTITY, hands->off.shown, -1, finish);
}
