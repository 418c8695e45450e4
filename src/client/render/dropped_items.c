#include "client/render/dropped_items.h"

#include "client/render/item_shapes.h"

#define SEEN_DISTANCE 48.0
/* Farther than this, a stack is drawn as one item, with no shade. */
#define NEAR_DISTANCE 16.0
#define FLIGHT_SECONDS 0.25
#define BLOCK_SIZE 0.26F
#define PICTURE_SIZE 0.46F

static int copies_for(int count) { return count > 32 ? 4 : count > 8 ? 3 : count > 1 ? 2 : 1; }

static void add_stack(Stage *stage, Vec3 base, double turn, ItemId item, int copies, float scale) {
    static const vec3 BLOCK_OFFSETS[] = {
        {0, 0, 0}, {0.45F, 0.3F, 0.25F}, {-0.3F, 0.5F, 0.4F}, {0.1F, 0.7F, -0.35F}};
    static const vec3 PICTURE_OFFSETS[] = {
        {0, 0, 0}, {0.14F, 0.08F, 0.1F}, {-0.13F, 0.13F, -0.1F}, {0.03F, 0.2F, 0.2F}};
    bool is_block = item_hold(stage->tiles, item) == HOLD_BLOCK;
    Finish finish = stage_finish_at(stage, vec3_add(base, (Vec3){{0, 0.2, 0}}));
    mat4 model, copy;
    stage_place(stage, base, model);
    glm_rotate_y(model, (float)fmod(turn, 2 * GLM_PI), model);
    glm_scale_uni(model, scale * (is_block ? BLOCK_SIZE : PICTURE_SIZE));
    for (int i = 0; i < copies; i++) {
        const float *offset = is_block ? BLOCK_OFFSETS[i] : PICTURE_OFFSETS[i];
        glm_translate_to(model, (vec3){offset[0] - 0.5F, offset[1], offset[2] - 0.5F}, copy);
        item_shape_add(&stage->bodies, copy, item, stage->tiles, finish);
    }
}

static void add_lying(Stage *stage, const Being *being) {
    Camera *camera = &stage->frame->camera;
    double distance = vec3_distance(being->position, camera->eyes);
    if (distance > SEEN_DISTANCE ||
        !camera_sees(camera, vec3_sub(being->position, (Vec3){{0.5, 0, 0.5}}), (Vec3){{1, 1, 1}}))
        return;
    double time = stage->frame->seconds + being->id * 1.7, lift = 0.1 + 0.05 * sin(time * 2.4);
    bool is_near = distance < NEAR_DISTANCE;
    add_stack(stage, vec3_add(being->position, (Vec3){{0, lift, 0}}), time * 1.3, being->stack.item,
              is_near ? copies_for(being->stack.count) : 1, 1);
    if (is_near) stage_add_shade(stage, being->position, 0.5F, 0.9 - lift * 2);
}

static const Other *find_in_sight(const Others *others, EntityId id) {
    for (size_t i = 0; i < others->count; i++)
        if (others->items[i].id == id && other_is_in_sight(&others->items[i])) return &others->items[i];
    return NULL;
}

static void add_flying(Stage *stage, const Effect *pick_up, Vec3 own_feet) {
    double progress = (stage->client->now - pick_up->at) / FLIGHT_SECONDS;
    if (progress >= 1) return;
    const Other *taker = find_in_sight(&stage->client->others, pick_up->subject);
    if (!taker && !pick_up->is_own) return;
    Vec3 waist = vec3_add(taker ? taker->position : own_feet, (Vec3){{0, 0.8, 0}});
    Vec3 place = vec3_lerp(pick_up->position, waist, progress * progress);
    place.y += 0.25 * sin(progress * GLM_PI);
    add_stack(stage, place, progress * 2, pick_up->item, 1, (float)(1 - 0.5 * progress));
}

void dropped_items_add(Stage *stage, Vec3 own_feet) {
    const Client *client = stage->client;
    for (size_t i = 0; i < client->herd.beings.count; i++)
        if (client->herd.beings.items[i].is_item) add_lying(stage, &client->herd.beings.items[i]);
    size_t cursor = 0;
    for (const Effect *effect; (effect = effects_next(&client->effects, &cursor));)
        if (effect->kind == EFFECT_PICKED_UP) add_flying(stage, effect, own_feet);
}
