#include "common/sim/movement.h"

#define STEP_SECONDS (1.0 / STEPS_PER_SECOND)

/* In blocks and seconds. A jump clears 1.25 blocks. */
#define GRAVITY 30.0
#define JUMP_SPEED 8.9
#define FALL_SPEED_MAX 60.0
#define SWIM_UP_SPEED 3.6
#define SINK_SPEED 1.2
#define CLIMB_OUT_SPEED 6.5
#define FLY_CLIMB_SPEED 9.0
#define WADING_DEPTH 0.5
#define LADDER_SPEED 3.0
#define CURRENT_SPEED 1.2
/* A ledge up to this high, such as a slab, is walked onto. */
#define LEDGE_HEIGHT 0.5625

typedef struct Gait {
    double speed, sprint_speed, sneak_speed;
    double grip; /* The share of the gap to the wanted velocity that one step closes. */
} Gait;

static const Gait WALKING = {4.5, 6.5, 1.5, 0.35};
static const Gait AIRBORNE = {4.5, 6.5, 1.5, 0.1};
static const Gait SWIMMING = {2.6, 3.8, 2.6, 0.12};
static const Gait FLYING = {11, 24, 11, 0.2};

Angle angle_from_degrees(double degrees) {
    return (Angle)(int32_t)lround(fmod(degrees, 360) * (65536.0 / 360));
}

double angle_to_degrees(Angle angle) { return (angle < 32768 ? angle : angle - 65536) * (360.0 / 65536); }

/* A series of our own, because C libraries differ in the last bit of sin(). */
static double sine(Angle angle) {
    int within_half = angle % 32768;
    double x = MIN(within_half, 32768 - within_half) * (DEGREES * 360 / 65536), sum = 1;
#pragma GCC unroll 8
    for (int n = 17; n >= 3; n -= 2) sum = 1 - sum * (x * x * (1.0 / (n * (n - 1))));
    return angle < 32768 ? x * sum : -x * sum;
}

static int key_axis(MoveInput input, MoveKey positive, MoveKey negative) {
    return !!(input.keys & positive) - !!(input.keys & negative);
}

static double approach(double value, double wanted, double grip) {
    return fabs(wanted - value) < 0.001 ? wanted : value + (wanted - value) * grip;
}

/* A stream pushes away from the cells that feed it, and a thick one less. */
static Vec3 current_at(const WorldView *view, BlockPos block, const BlockType *own) {
    Vec3 current = {0};
    if (!block_is_flowing(own) || own->variant == LIQUID_FALLING) return current;
    for (int facing = 0; facing < FACING_COUNT; facing++) {
        Face face = facing_face(facing);
        const BlockType *other = view_block(view, block_beside(block, (int)face));
        if (other->first_variant == own->first_variant && block_cells_run(other) < own->variant)
            current.axis[face / 2] += face % 2 ? -1 : 1;
    }
    double length = vec3_length(current);
    return length > 0 ? vec3_scale(current, CURRENT_SPEED * own->flow.reach / LIQUID_REACH_MAX / length)
                      : current;
}

static void steer(Body *body, MoveInput input, const Gait *gait, Vec3 current) {
    int ahead = key_axis(input, KEY_FORWARD, KEY_BACK), aside = key_axis(input, KEY_RIGHT, KEY_LEFT);
    double speed = input.keys & KEY_SPRINT ? gait->sprint_speed : gait->speed;
    if (input.keys & KEY_SNEAK) speed = gait->sneak_speed;
    if (ahead && aside) speed *= sqrt(0.5);
    double east = sine(input.yaw), north = sine((Angle)(input.yaw + 16384));
    body->velocity.x =
        approach(body->velocity.x, (ahead * east + aside * north) * speed + current.x, gait->grip);
    body->velocity.z =
        approach(body->velocity.z, (aside * east - ahead * north) * speed + current.z, gait->grip);
}

static double vertical_speed(const Body *body, MoveInput input, const Gait *gait, bool on_ladder) {
    int up = key_axis(input, KEY_JUMP, KEY_SNEAK);
    if (gait == &FLYING)
        return approach(body->velocity.y, up * FLY_CLIMB_SPEED * (input.keys & KEY_SPRINT ? 2 : 1),
                        gait->grip);
    if (gait == &SWIMMING)
        return approach(body->velocity.y, up ? up * SWIM_UP_SPEED : -SINK_SPEED, gait->grip);
    if (on_ladder && input.keys & (KEY_JUMP | KEY_SNEAK)) return input.keys & KEY_JUMP ? LADDER_SPEED : 0;
    if (body->on_ground && input.keys & KEY_JUMP) return JUMP_SPEED;
    return MAX(body->velocity.y - GRAVITY * STEP_SECONDS, on_ladder ? -LADDER_SPEED : -FALL_SPEED_MAX);
}

static bool has_footing(const WorldView *view, Vec3 feet) {
    return collision_sweep(view, feet, 1, -LEDGE_HEIGHT) > -LEDGE_HEIGHT;
}

/* Tries a move that was blocked again from a ledge's height, and returns how far it got. */
static double climb_ledge(const WorldView *view, Vec3 *feet, int axis, double wanted, double moved) {
    Vec3 raised = *feet;
    double lift = collision_sweep(view, raised, 1, LEDGE_HEIGHT);
    raised.y += lift;
    double further = collision_sweep(view, raised, axis, wanted);
    if (fabs(further) <= fabs(moved)) return moved;
    raised.axis[axis] += further;
    feet->y = raised.y + collision_sweep(view, raised, 1, -lift);
    return further;
}

/* Moves along one axis, and returns whether something was in the way. */
static inline bool slide(Body *body, const Passage *passage, int axis, double wanted, bool keep_footing) {
    const WorldView *view = passage->view;
    double moved = passage_sweep(passage, body->position, axis, wanted);
    Vec3 next = body->position;
    if (moved != wanted && axis != 1 && body->on_ground)
        moved = climb_ledge(view, &next, axis, wanted, moved);
    next.axis[axis] += moved;
    bool at_edge = keep_footing && !has_footing(view, next);
    if (!at_edge) body->position = next;
    if (at_edge || moved != wanted) body->velocity.axis[axis] = 0;
    return moved != wanted;
}

/* The far half of a stream is too shallow to swim in. */
static bool liquid_at(const WorldView *view, Vec3 feet, double height) {
    feet.y += height;
    const BlockType *type = view_block(view, block_at(feet));
    return type->liquid && block_cells_run(type) * 2 <= type->flow.reach;
}

void movement_step(Body *body, MoveInput input, const WorldView *view) {
    const Gait *gait = body->on_ground ? &WALKING : &AIRBORNE;
    if (input.keys & KEY_FLY) gait = &FLYING;
    else if (liquid_at(view, body->position, WADING_DEPTH)) gait = &SWIMMING;
    BlockPos block = block_at(body->position);
    const BlockType *own = view_block(view, block);
    steer(body, input, gait, gait == &FLYING ? (Vec3){0} : current_at(view, block, own));
    bool on_ladder = gait != &FLYING && own->shape == SHAPE_LADDER;
    body->velocity.y = vertical_speed(body, input, gait, on_ladder);

    Vec3 move = collision_snap_point(vec3_scale(body->velocity, STEP_SECONDS));
    Passage passage;
    passage_survey(&passage, view, PLAYER_HULL, body->position, move);
    slide(body, &passage, 1, move.y, false);
    body->on_ground =
        body->velocity.y <= 0 && passage_sweep(&passage, body->position, 1, -1 / COLLISION_GRID) == 0;
    bool keep_footing = body->on_ground && input.keys & KEY_SNEAK && gait != &FLYING;
    bool blocked = slide(body, &passage, 0, move.x, keep_footing);
    blocked |= slide(body, &passage, 2, move.z, keep_footing);

    if (on_ladder && blocked && !(input.keys & KEY_SNEAK)) body->velocity.y = LADDER_SPEED;
    bool at_surface = blocked && liquid_at(view, body->position, 0) && !liquid_at(view, body->position, 1);
    if (at_surface && input.keys & KEY_JUMP && gait != &FLYING)
        body->velocity.y = MAX(body->velocity.y, CLIMB_OUT_SPEED);
}

bool movement_can_step(const Body *body, const WorldView *view) {
    enum { STEP_REACH = 3 };
    BlockPos feet = block_at(body->position);
    if (view_cell(view, feet) == CELL_UNLOADED) return false;
    BlockBox reach = {{{feet.x - STEP_REACH, feet.y - STEP_REACH, feet.z - STEP_REACH}},
                      {{feet.x + STEP_REACH, feet.y + STEP_REACH, feet.z + STEP_REACH}}};
    ChunkBox near = {block_chunk(reach.min), block_chunk(reach.max)};
    if (chunk_pos_equal(near.min, near.max)) return true;
    FOR_BOX (ChunkPos, chunk, near) {
        /* Any cell of the chunk would do, but the nearest is the likeliest to be in the cache. */
        BlockPos low = chunk_origin(chunk);
        BlockPos nearest = {{CLAMP(feet.x, low.x, low.x + CHUNK_EDGE - 1),
                             CLAMP(feet.y, low.y, low.y + CHUNK_EDGE - 1),
                             CLAMP(feet.z, low.z, low.z + CHUNK_EDGE - 1)}};
        if (view_cell(view, nearest) == CELL_UNLOADED) return false;
    }
    return true;
}

double movement_fall_height(double speed) { return speed < 0 ? speed * speed / (2 * GRAVITY) : 0; }

bool body_equal(const Body *a, const Body *b) {
    for (int i = 0; i < 3; i++)
        if (a->position.axis[i] != b->position.axis[i] || a->velocity.axis[i] != b->velocity.axis[i])
            return false;
    return a->on_ground == b->on_ground;
}
