#include "client/render/figures.h"

#include "client/render/item_shapes.h"
#include "client/render/outfit.h"

#include <string.h>

#define SWING_SECONDS 0.25
#define MEAL_SECONDS 0.8
#define FALL_SECONDS 0.45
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

/* Each takes the tint of what is worn in its place. */
static const struct {
    Place place;
    Part part;
} ARMOUR[] = {
    {PLACE_HEAD, {NECK,           {-0.265F, 0, -0.265F},      {0.53F, 0.5F, 0.53F},   DYE_NONE, TILE_HELMET_FRONT, TILE_HELMET_SIDE, TILE_PLATE, TILE_CLOTH, TILE_CLEAR}},
    {PLACE_HEAD, {NECK,           {-0.035F, 0.38F, -0.29F},   {0.07F, 0.17F, 0.56F},  DYE_NONE, ALL_OVER(TILE_SKIN)}},
    {PLACE_BODY, {WAIST,          {-0.255F, 0.08F, -0.16F},   {0.51F, 0.575F, 0.32F}, DYE_NONE, TILE_CUIRASS, TILE_PLATE, TILE_PLATE, TILE_CLOTH, TILE_CLOTH}},
    {PLACE_BODY, {LEFT_SHOULDER,  {-0.135F, -0.13F, -0.14F},  {0.25F, 0.25F, 0.28F},  DYE_NONE, ALL_ROUND(TILE_PLATE)}},
    {PLACE_BODY, {RIGHT_SHOULDER, {-0.115F, -0.13F, -0.14F},  {0.25F, 0.25F, 0.28F},  DYE_NONE, ALL_ROUND(TILE_PLATE)}},
    {PLACE_FEET, {LEFT_HIP,       {-0.13F, -0.6F, -0.135F},   {0.248F, 0.22F, 0.27F}, DYE_NONE, ALL_ROUND(TILE_PLATE)}},
    {PLACE_FEET, {LEFT_HIP,       {-0.135F, -0.725F, -0.19F}, {0.254F, 0.13F, 0.33F}, DYE_NONE, ALL_ROUND(TILE_PLATE)}},
    {PLACE_FEET, {RIGHT_HIP,      {-0.118F, -0.6F, -0.135F},  {0.248F, 0.22F, 0.27F}, DYE_NONE, ALL_ROUND(TILE_PLATE)}},
    {PLACE_FEET, {RIGHT_HIP,      {-0.119F, -0.725F, -0.19F}, {0.254F, 0.13F, 0.33F}, DYE_NONE, ALL_ROUND(TILE_PLATE)}},
};
/* clang-format on */

/* A player as of this frame. */
typedef struct Figure {
    PlayerId id;
    const char *name;
    Vec3 feet;
    double yaw, pitch, swing;
    unsigned keys;
    bool dead;
    ItemId held, worn[WORN_SLOTS];
    double bite; /* How near the hand is to the mouth, from 0 to 1. */
} Figure;

static ItemId worn_at(const Figure *figure, Place place) { return figure->worn[place - PLACE_OFF_HAND]; }

const Effect *figure_meal(const Client *client, PlayerId id, double *progress) {
    for (EffectKind kind = EFFECT_ATE; kind <= EFFECT_DRANK; kind++) {
        const Effect *meal = effects_latest(&client->effects, kind, id);
        if (!meal || client->now - meal->at >= MEAL_SECONDS) continue;
        *progress = (client->now - meal->at) / MEAL_SECONDS;
        return meal;
    }
    return NULL;
}

static double figure_swing(double now, double swung_at, bool digging, double dig_started_at) {
    if (digging) return fmod((now - dig_started_at) / SWING_SECONDS, 1);
    return swung_at > 0 && now - swung_at < SWING_SECONDS ? (now - swung_at) / SWING_SECONDS : 0;
}

double figure_own_swing(const Client *client) {
    return figure_swing(client->now, fmax(client->swung_at, client->attacked_at), client->digging.active,
                        client->digging.started_at);
}

static int lower_id_first(const void *left, const void *right) {
    PlayerId a = ((const Pose *)left)->id, b = ((const Pose *)right)->id;
    return (a > b) - (a < b);
}

static Pose next_pose(const Stage *stage, const Poses *poses, const Figure *figure) {
    Pose pose = {.id = figure->id, .position = figure->feet, .body_yaw = figure->yaw, .fallen = figure->dead};
    const Pose *last =
        poses->count ? bsearch(&pose, poses->items, poses->count, sizeof pose, lower_id_first) : NULL;
    if (last) pose = *last;
    double walked = fmin(hypot(figure->feet.x - pose.position.x, figure->feet.z - pose.position.z), 1);
    pose.position = figure->feet;
    pose.stride += figure->keys & KEY_FLY ? walked / 6 : walked;
    if (stage->elapsed > 0) stage_ease(stage, &pose.pace, walked / stage->elapsed, 0.1);
    stage_ease(stage, &pose.crouch, (figure->keys & (KEY_SNEAK | KEY_FLY)) == KEY_SNEAK, 0.07);
    pose.fallen = figure->dead ? fmin(pose.fallen + stage->elapsed / FALL_SECONDS, 1) : 0;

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
    double lean = pose->crouch * 0.5,
           breath = figure->dead ? 0 : sin(stage->frame->seconds * 1.6 + figure->id) * 0.025;
    double blow = sin(sqrt(figure->swing) * GLM_PI);
    mat4 body;
    stage_place(stage, figure->feet, body);
    glm_rotate_y(body, (float)(-pose->body_yaw * DEGREES), body);
    double fallen = pose->fallen * pose->fallen;
    glm_translate_y(body, (float)(0.15 * fallen));
    glm_rotate_x(body, (float)(fallen * GLM_PI_2), body);
    glm_translate(body,
                  (vec3){0, (float)(-0.06 * pose->crouch - 0.05 * fabs(step)), (float)(0.2 * pose->crouch)});
    bend(body, -0.12F, 0.72F, step + lean * 0.3, joints[LEFT_HIP]);
    bend(body, 0.12F, 0.72F, -step + lean * 0.3, joints[RIGHT_HIP]);
    bend(body, 0, 0.72F, -lean, joints[WAIST]);
    bend(joints[WAIST], 0, 0.64F, lean, joints[NECK]);
    glm_rotate_y(joints[NECK], (float)((pose->body_yaw - figure->yaw) * DEGREES), joints[NECK]);
    glm_rotate_x(joints[NECK], (float)(figure->pitch * DEGREES * 0.75 * (1 - fallen)), joints[NECK]);

    glm_rotate_y(joints[WAIST], (float)(blow * 0.25), joints[WAIST]);
    double raised =
        (figure->held ? 0.5 + step * 0.35 : step * 0.8) + blow * (1.1 + figure->pitch * DEGREES * 0.6);
    raised = (raised + (1.9 - raised) * figure->bite) * (1 - fallen);
    double guard = worn_at(figure, PLACE_OFF_HAND) ? 0.35 - step * 0.3 : -step * 0.8;
    bend(joints[WAIST], -0.335F, 0.55F, lean * 0.6 + guard, joints[LEFT_SHOULDER]);
    bend(joints[WAIST], 0.335F, 0.55F, lean * 0.6 + raised, joints[RIGHT_SHOULDER]);
    glm_rotate_z(joints[LEFT_SHOULDER], (float)(-0.06 - breath - fallen * 0.7), joints[LEFT_SHOULDER]);
    glm_rotate_z(joints[RIGHT_SHOULDER], (float)(0.06 + breath + fallen * 0.4 - figure->bite * 0.5),
                 joints[RIGHT_SHOULDER]);
}

static void add_part(Stage *stage, const Part *part, mat4 joints[JOINT_COUNT], Finish finish) {
    const FixedTile tiles[FACE_COUNT] = {part->side, part->side,  part->bottom,
                                         part->top,  part->front, part->back};
    uint16_t layers[FACE_COUNT];
    for (int face = 0; face < FACE_COUNT; face++) layers[face] = (uint16_t)tiles[face];
    batch_box(&stage->bodies, joints[part->joint], part->corner, part->size, layers, finish);
}

/* `side` is 1 for the right hand and -1 for the left. */
static void add_held(Stage *stage, ItemId item, mat4 shoulder, float side, Finish finish) {
    /* From the right shoulder. It tips forward, and then turns about its own upright. */
    static const struct {
        vec3 place;
        float tip, turn, size;
    } GRIPS[HOLD_COUNT] = {
        [HOLD_BLOCK] = {{0, -0.6F, -0.08F}, -0.9F, 0, 0.27F},
        [HOLD_PICTURE] = {{0, -0.56F, -0.08F}, -0.8F, -0.5F, 0.42F},
        [HOLD_TOOL] = {{0, -0.52F, 0}, -1.35F, -GLM_PI_2f, 0.72F},
        [HOLD_SHIELD] = {{0.1F, -0.4F, -0.1F}, -0.35F, 2.15F, 0.8F},
    };
    if (!item) return;
    Hold hold = item_hold(stage->tiles, item);
    mat4 grip;
    glm_translate_to(shoulder,
                     (vec3){GRIPS[hold].place[0] * side, GRIPS[hold].place[1], GRIPS[hold].place[2]}, grip);
    glm_rotate_x(grip, GRIPS[hold].tip, grip);
    glm_rotate_y(grip, GRIPS[hold].turn * (hold == HOLD_TOOL ? 1 : side), grip);
    glm_scale_uni(grip, GRIPS[hold].size);
    item_move_to_grip(hold, grip);
    item_shape_add(&stage->bodies, grip, item, stage->tiles, finish);
}

static void add_figure(Stage *stage, const Figure *figure, const Pose *pose) {
    const Client *client = stage->client;
    mat4 joints[JOINT_COUNT];
    place_joints(stage, figure, pose, joints);
    Finish finish = stage_finish_at(stage, vec3_add(figure->feet, (Vec3){{0, 1.1, 0}}));
    add_held(stage, figure->held, joints[RIGHT_SHOULDER], 1, finish);
    add_held(stage, worn_at(figure, PLACE_OFF_HAND), joints[LEFT_SHOULDER], -1, finish);

    const Effect *harm = effects_latest(&client->effects, EFFECT_HURT, figure->id);
    finish.flush = stage_flush(stage, harm ? harm->at : 0);
    Outfit outfit = outfit_of(figure->name);
    for (const Part *part = PARTS; part < PARTS + COUNT_OF(PARTS); part++) {
        finish.dye = outfit.dyes[part->dye];
        add_part(stage, part, joints, finish);
    }
    for (size_t i = 0; i < COUNT_OF(ARMOUR); i++) {
        ItemId item = worn_at(figure, ARMOUR[i].place);
        const ItemType *type = catalog_item(client_catalog(client), item);
        finish.dye = type->missing ? UNDYED : (Rgba){type->tint[0], type->tint[1], type->tint[2], 255};
        if (item) add_part(stage, &ARMOUR[i].part, joints, finish);
    }
}

static Figure figure_of_other(const Other *other, double now) {
    const EntityState *state = &other->trail[0].state;
    Figure figure = {
        other->id,          other->name,
        other->position,    other->yaw,
        other->pitch,       figure_swing(now, other->swung_at, other->digging, other->dig_started_at),
        state->stance.keys, state->dead,
        .held = state->held};
    memcpy(figure.worn, state->worn, sizeof figure.worn);
    return figure;
}

static Figure figure_of_self(const Client *client, Vec3 feet) {
    const Controls *controls = &client->controls;
    Figure figure = {client->welcome.id,      client->options.name,   feet,
                     controls->yaw,           controls->pitch,        figure_own_swing(client),
                     controls_keys(controls), client_is_dead(client), .held = client_held(client)};
    for (int i = 0; i < WORN_SLOTS; i++) figure.worn[i] = client->own.bag.slots[PLACE_OFF_HAND + i].item;
    return figure;
}

static void serve_meal(const Client *client, Figure *figure) {
    double progress;
    const Effect *meal = figure_meal(client, figure->id, &progress);
    if (!meal) return;
    figure->held = meal->item;
    figure->bite = fmin(sin(progress * GLM_PI) * 2, 1);
}

size_t figures_add(Stage *stage, Poses *poses, Vec3 own_feet, bool shows_self) {
    const Client *client = stage->client;
    Camera *camera = &stage->frame->camera;
    Poses next = {0};
    size_t shown = stage->bodies.count;
    for (size_t i = 0; i <= client->others.count; i++) {
        bool is_self = i == client->others.count;
        if (!is_self && !other_is_in_sight(&client->others.items[i])) continue;
        Figure figure = is_self ? figure_of_self(client, own_feet)
                                : figure_of_other(&client->others.items[i], client->now);
        /* The margin is for their shadows. */
        if (!camera_sees(camera, vec3_sub(figure.feet, (Vec3){{4, 2, 4}}), (Vec3){{8, 5, 8}})) continue;
        serve_meal(client, &figure);
        ARRAY_PUSH(next, next_pose(stage, poses, &figure));
        /* Players do not collide, and the inside of a head is nothing to look at. */
        bool is_seen = (!is_self || shows_self) && vec3_distance(body_eyes(figure.feet), camera->eyes) > 0.5;
        if (is_seen || (is_self && stage->frame->shadows))
            add_figure(stage, &figure, &next.items[next.count - 1]);
        if (!is_seen) continue;
        stage_add_shade(stage, figure.feet, 1, 1);
        shown = stage->bodies.count;
    }
    if (next.count) qsort(next.items, next.count, sizeof(Pose), lower_id_first);
    ARRAY_FREE(*poses);
    *poses = next;
    return shown;
}
