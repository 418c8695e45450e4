#include "client/render/figures.h"

#include "client/render/outfit.h"

#define SWING_SECONDS 0.25
#define NECK_TURN_MAX 55.0

typedef enum Joint { NECK, WAIST, LEFT_SHOULDER, RIGHT_SHOULDER, LEFT_HIP, RIGHT_HIP, JOINT_COUNT } Joint;

/* In blocks, for a figure that faces -z. */
typedef struct Part {
    Joint joint;
    vec3 corner, size; /* The corner is the lowest one, from the joint. */
    Dye dye;
    FixedTile front, side, back, top, bottom;
} Part;

#define ALL_ROUND(tile) tile, tile, tile, TILE_CLOTH, TILE_CLOTH
#define ALL_OVER(tile) tile, tile, tile, tile, tile

/* clang-format off */
static const Part PARTS[] = {
    {NECK,           {-0.22F, 0, -0.22F},          {0.44F, 0.44F, 0.44F},   DYE_SKIN,     ALL_OVER(TILE_SKIN)},
    {NECK,           {-0.22F, 0, -0.226F},         {0.44F, 0.44F, 0.002F},  DYE_NONE,     TILE_FACE, TILE_CLEAR, TILE_CLEAR, TILE_CLEAR, TILE_CLEAR},
    {NECK,           {-0.24F, -0.01F, -0.24F},     {0.48F, 0.48F, 0.48F},   DYE_HAIR,     TILE_FRINGE, TILE_HAIR_SIDE, TILE_HAIR, TILE_HAIR, TILE_CLEAR},
    {WAIST,          {-0.235F, 0.06F, -0.13F},     {0.47F, 0.58F, 0.26F},   DYE_SHIRT,    TILE_SHIRT, TILE_CLOTH, TILE_CLOTH, TILE_CLOTH, TILE_CLOTH},
    {WAIST,          {-0.245F, -0.02F, -0.14F},    {0.49F, 0.09F, 0.28F},   DYE_NONE,     TILE_BELT, TILE_LEATHER, TILE_LEATHER, TILE_LEATHER, TILE_LEATHER},
    {LEFT_SHOULDER,  {-0.1F, -0.3F, -0.11F},       {0.2F, 0.39F, 0.22F},    DYE_SHIRT,    ALL_ROUND(TILE_SLEEVE)},
    {LEFT_SHOULDER,  {-0.08F, -0.58F, -0.09F},     {0.16F, 0.28F, 0.18F},   DYE_SKIN,     ALL_OVER(TILE_SKIN)},
    {RIGHT_SHOULDER, {-0.1F, -0.3F, -0.11F},       {0.2F, 0.39F, 0.22F},    DYE_SHIRT,    ALL_ROUND(TILE_SLEEVE)},
    {RIGHT_SHOULDER, {-0.08F, -0.58F, -0.09F},     {0.16F, 0.28F, 0.18F},   DYE_SKIN,     ALL_OVER(TILE_SKIN)},
    {LEFT_HIP,       {-0.105F, -0.52F, -0.11F},    {0.21F, 0.52F, 0.22F},   DYE_TROUSERS, ALL_OVER(TILE_CLOTH)},
    {LEFT_HIP,       {-0.115F, -0.72F, -0.15F},    {0.23F, 0.2F, 0.275F},   DYE_NONE,     ALL_OVER(TILE_LEATHER)},
    {RIGHT_HIP,      {-0.105F, -0.52F, -0.11F},    {0.21F, 0.52F, 0.22F},   DYE_TROUSERS, ALL_OVER(TILE_CLOTH)},
    {RIGHT_HIP,      {-0.115F, -0.72F, -0.15F},    {0.23F, 0.2F, 0.275F},   DYE_NONE,     ALL_OVER(TILE_LEATHER)},
};
/* clang-format on */

/* A player as of this frame. */
typedef struct Figure {
    PlayerId id;
    const char *name;
    Vec3 feet;
    double yaw, pitch, swing;
    unsigned keys;
    Cell held;
} Figure;

double figure_swing(double now, double swung_at, bool digging, double dig_started_at) {
    if (digging) return fmod((now - dig_started_at) / SWING_SECONDS, 1);
    return swung_at > 0 && now - swung_at < SWING_SECONDS ? (now - swung_at) / SWING_SECONDS : 0;
}

static Pose next_pose(const Stage *stage, const Poses *poses, const Figure *figure) {
    Pose pose = {.id = figure->id, .position = figure->feet, .body_yaw = figure->yaw};
    for (size_t i = 0; i < poses->count; i++)
        if (poses->items[i].id == figure->id) pose = poses->items[i];
    double walked = fmin(hypot(figure->feet.x - pose.position.x, figure->feet.z - pose.position.z), 1);
    pose.position = figure->feet;
    pose.stride += figure->keys & KEY_FLY ? walked / 6 : walked;
    if (stage->elapsed > 0) stage_ease(stage, &pose.pace, walked / stage->elapsed, 0.1);
    stage_ease(stage, &pose.crouch, (figure->keys & (KEY_SNEAK | KEY_FLY)) == KEY_SNEAK, 0.07);

    double neck = remainder(figure->yaw - pose.body_yaw, 360);
    if (pose.pace > 0.5 || figure->swing > 0) stage_ease(stage, &neck, 0, 0.12);
    pose.body_yaw = figure->yaw - CLAMP(neck, -NECK_TURN_MAX, NECK_TURN_MAX);
    return pose;
}

static void bend(mat4 parent, float x, float y, double forward, mat4 joint) {
    glm_translate_to(parent, (vec3){x, y, 0}, joint);
    glm_rotate_x(joint, (float)forward, joint);
}

static void place_joints(const Stage *stage, const Figure *figure, const Pose *pose,
                         mat4 joints[JOINT_COUNT]) {
    double step = sin(pose->stride * 2.2) * MIN(pose->pace / 5.5, 1) * (figure->keys & KEY_FLY ? 0.2 : 0.85);
    double lean = pose->crouch * 0.5, breath = sin(stage->frame->seconds * 1.6 + figure->id) * 0.025;
    double blow = sin(sqrt(figure->swing) * GLM_PI);
    mat4 body;
    stage_place(stage, figure->feet, body);
    glm_rotate_y(body, (float)(-pose->body_yaw * DEGREES), body);
    glm_translate(body,
                  (vec3){0, (float)(-0.06 * pose->crouch - 0.05 * fabs(step)), (float)(0.2 * pose->crouch)});
    bend(body, -0.12F, 0.72F, step + lean * 0.3, joints[LEFT_HIP]);
    bend(body, 0.12F, 0.72F, -step + lean * 0.3, joints[RIGHT_HIP]);
    bend(body, 0, 0.72F, -lean, joints[WAIST]);
    bend(joints[WAIST], 0, 0.64F, lean, joints[NECK]);
    glm_rotate_y(joints[NECK], (float)((pose->body_yaw - figure->yaw) * DEGREES), joints[NECK]);
    glm_rotate_x(joints[NECK], (float)(figure->pitch * DEGREES * 0.75), joints[NECK]);

    glm_rotate_y(joints[WAIST], (float)(blow * 0.25), joints[WAIST]);
    double raised =
        (figure->held ? 0.5 + step * 0.35 : step * 0.8) + blow * (1.1 + figure->pitch * DEGREES * 0.6);
    bend(joints[WAIST], -0.335F, 0.55F, lean * 0.6 - step * 0.8, joints[LEFT_SHOULDER]);
    bend(joints[WAIST], 0.335F, 0.55F, lean * 0.6 + raised, joints[RIGHT_SHOULDER]);
    glm_rotate_z(joints[LEFT_SHOULDER], (float)(-0.06 - breath), joints[LEFT_SHOULDER]);
    glm_rotate_z(joints[RIGHT_SHOULDER], (float)(0.06 + breath), joints[RIGHT_SHOULDER]);
}

/* A soft patch on the ground, without which a figure seems to float. */
static void add_ground_shade(Stage *stage, Vec3 feet) {
    double drop = -collision_sweep(&stage->client->world->view, feet, 1, -2);
    Finish finish = {.dye = {0, 0, 0, (uint8_t)(110 * (1 - drop / 2))}};
    vec3 corner;
    camera_relative(&stage->frame->camera, vec3_add(feet, (Vec3){{-0.5, 0.004 - drop, 0.5}}), corner);
    batch_quad(&stage->decals, corner, (vec3){1, 0, 0}, (vec3){0, 0, -1}, WHOLE_TILE(TILE_BLOT), finish);
}

static void add_figure(Stage *stage, const Figure *figure, const Pose *pose) {
    mat4 joints[JOINT_COUNT];
    place_joints(stage, figure, pose, joints);
    Outfit outfit = outfit_of(figure->name);
    Finish finish = stage_finish_at(stage, vec3_add(figure->feet, (Vec3){{0, 1.1, 0}}));
    for (const Part *part = PARTS; part < PARTS + COUNT_OF(PARTS); part++) {
        const FixedTile tiles[FACE_COUNT] = {part->side, part->side,  part->bottom,
                                             part->top,  part->front, part->back};
        uint16_t layers[FACE_COUNT];
        for (int face = 0; face < FACE_COUNT; face++) layers[face] = (uint16_t)tiles[face];
        finish.dye = outfit.dyes[part->dye];
        batch_box(&stage->bodies, joints[part->joint], part->corner, part->size, layers, finish);
    }
    if (figure->held == CELL_AIR) return;
    mat4 grip;
    glm_translate_to(joints[RIGHT_SHOULDER], (vec3){0, -0.55F, -0.06F}, grip);
    glm_rotate_x(grip, -0.9F, grip);
    glm_scale_uni(grip, 0.27F);
    glm_translate(grip, (vec3){-0.5F, -0.1F, -0.7F});
    finish.dye = UNDYED;
    batch_held_block(&stage->bodies, grip, figure->held, stage->tiles, finish);
}

static Figure figure_of_other(const Other *other, double now) {
    const EntityState *state = &other->trail[0].state;
    return (Figure){
        other->id,          other->name,
        other->position,    other->yaw,
        other->pitch,       figure_swing(now, other->swung_at, other->digging, other->dig_started_at),
        state->stance.keys, CELL_AIR};
}

static Figure figure_of_self(const Client *client, Vec3 feet) {
    const Controls *controls = &client->controls;

    return (Figure){
        client->welcome.id,
        client->options.name,
        feet,
        controls->yaw,
        controls->pitch,
        figure_swing(client->now, client->swung_at, client->digging.active, client->digging.started_at),
        controls_keys(controls),
        catalog_item(client_catalog(client), client_held(client))->places};
}

size_t figures_add(Stage *stage, Poses *poses, Vec3 own_feet, bool shows_self) {
    const Client *client = stage->client;
    Camera *camera = &stage->frame->camera;
    Poses next = {0};
    size_t shown = 0;
    for (size_t i = 0; i <= client->others.count; i++) {
        bool is_self = i == client->others.count;
        if (!is_self && !other_is_in_sight(&client->others.items[i])) continue;
        Figure figure = is_self ? figure_of_self(client, own_feet)
                                : figure_of_other(&client->others.items[i], client->now);
        /* The margin is for their shadows. */
        if (!camera_sees(camera, vec3_sub(figure.feet, (Vec3){{4, 2, 4}}), (Vec3){{8, 5, 8}})) continue;
        ARRAY_PUSH(next, next_pose(stage, poses, &figure));
        /* Players do not collide, and the inside of a head is nothing to look at. */
        bool is_seen = (!is_self || shows_self) && vec3_distance(body_eyes(figure.feet), camera->eyes) > 0.5;
        if (is_seen || (is_self && stage->frame->shadows))
            add_figure(stage, &figure, &next.items[next.count - 1]);
        if (!is_seen) continue;
        add_ground_shade(stage, figure.feet);
        shown = stage->bodies.count;
    }
    ARRAY_FREE(*poses);
    *poses = next;
    return shown;
}
