#include "client/render/creatures.h"

#include "client/render/creature_pose.h"

#define FADE_IN_SECONDS 0.4
#define SHADE_DISTANCE 32.0
/* A box that would cover fewer pixels than this is left out, unless it glows. */
#define LEAST_PIXELS 5.0
/* What glows is drawn at least this wide, so that eyes show from afar in the dark. */
#define GLOW_PIXELS 1.5F

static double largest_face(const vec3 size) {
    return fmaxf(size[0] * size[1], size[2] * fmaxf(size[0], size[1]));
}

static void add_model(Stage *stage, const Being *being, const CreatureModel *model, CreaturePose *pose,
                      Finish finish) {
    const Camera *camera = &stage->frame->camera;
    const uint16_t *skins = stage->tiles->skins[being->creature];
    double pixel = vec3_distance(being->position, camera->eyes) * 2 *
                   tan(camera->field_of_view * DEGREES / 2) / camera->size.height;
    for (const ModelBox *box = model->boxes; box < model->boxes + model->box_count; box++) {
        vec3 corner, size;
        for (int a = 0; a < 3; a++) {
            size[a] = fmaxf((float)box->size[a] / MODEL_UNITS, box->glows ? (float)pixel * GLOW_PIXELS : 0);
            corner[a] = (float)box->centre[a] / MODEL_UNITS - size[a] / 2;
        }
        if (!box->glows && largest_face(size) < LEAST_PIXELS * pixel * pixel) continue;
        uint16_t coat = skins[box->texture];
        mat4 frame;
        creature_pose_box(pose, box, frame);
        finish.dye = (Rgba){box->tint[0], box->tint[1], box->tint[2], finish.dye.a};
        finish.glows = box->glows;
        batch_coated_box(&stage->bodies, frame, corner, size,
                         (uint16_t[]){coat, coat, coat, coat, skins[box->front], coat},
                         box->front == box->texture ? 0 : 1U << FACE_NORTH, stage->frame->shadows, finish);
    }
}

static void add_placeholder(Stage *stage, const CreatureType *type, CreaturePose *pose, Finish finish) {
    float width = (float)type->width;
    batch_box(&stage->bodies, pose->body, (vec3){-width / 2, 0, -width / 2},
              (vec3){width, (float)type->height, width}, (uint16_t[FACE_COUNT]){TILE_PLACEHOLDER}, finish);
}

static void add_creature(Stage *stage, const Being *being) {
    const Client *client = stage->client;
    const CreatureType *type = &client->world->registry->creatures.items[being->creature];
    Camera *camera = &stage->frame->camera;
    /* Room for its limbs, and for its shadow. */
    double reach = fmax(type->width, type->height) * (stage->frame->shadows ? 2.5 : 1.25);
    if ((being->died_at > 0 && client->now - being->died_at >= CREATURE_DYING_SECONDS) ||
        !camera_sees(camera, vec3_sub(being->position, (Vec3){{reach, reach, reach}}),
                     (Vec3){{2 * reach, 2 * reach, 2 * reach}}))
        return;

    double presence = CLAMP((client->now - being->appeared_at) / FADE_IN_SECONDS, 0, 1);
    Finish finish = stage_finish_at(stage, vec3_add(being->position, (Vec3){{0, type->height * 0.6, 0}}));
    finish.dye.a = (uint8_t)(presence * 255);
    finish.flush = stage_flush(stage, being->hurt_at);
    mat4 feet;
    CreaturePose pose;
    stage_place(stage, being->position, feet);
    creature_pose(&pose, being, type, feet, client->now, stage->frame->seconds);
    if (type->model.box_count) add_model(stage, being, &type->model, &pose, finish);
    else add_placeholder(stage, type, &pose, finish);
    if (vec3_distance(being->position, camera->eyes) < SHADE_DISTANCE)
        stage_add_shade(stage, being->position, (float)type->width * 1.5F, presence);
}

void creatures_add(Stage *stage) {
    const Herd *herd = &stage->client->herd;
    for (size_t i = 0; i < herd->beings.count; i++)
        if (!herd->beings.items[i].is_item) add_creature(stage, &herd->beings.items[i]);
}
