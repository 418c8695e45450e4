#include "client/game/walker.h"

/* In blocks and seconds. */
#define TOUCHING (1.0 / 32)
#define GROUND_REACH 1.5
#define LANDING_DROP 0.75
#define USUAL_DROP 2.0
/* Nobody moves faster, so more than this is a teleport. */
#define LEAP 2.0
#define LEAP_SPEED 70.0
/* From a standstill the first step comes early. */
#define FIRST_STRIDE 0.6
#define SNEAK_STRENGTH 0.3

typedef struct Pace {
    EffectKind kind;
    double length, strength;
} Pace;

static const Pace WALKING = {EFFECT_STEP, 1.8, 1}, SPRINTING = {EFFECT_STEP, 2.1, 1.25},
                  SNEAKING = {EFFECT_STEP, 1.0, SNEAK_STRENGTH}, CLIMBING = {EFFECT_STEP, 1.1, 0.8},
                  WADING = {EFFECT_STEP, 1.4, 1}, SWIMMING = {EFFECT_STROKE, 2.2, 1};

/* Of the blocks that hold up feet resting there, the one nearest their middle. A fence reaches up from the
 * cell below. */
static Cell cell_underfoot(const WorldView *view, Vec3 feet) {
    feet.y -= TOUCHING;
    BlockBox near = box_around(block_at(feet), 1);
    near.max.y--;
    Cell cell = CELL_UNLOADED;
    double least = INFINITY;
    FOR_BOX (BlockPos, block, near) {
        ShapeBoxes boxes = view_boxes(view, block, BOXES_COLLIDED);
        double distance = vec3_distance(block_centre(block), feet);
        if (distance >= least || !collision_overlaps(feet, block, &boxes)) continue;
        least = distance;
        cell = view_cell(view, block);
    }
    return cell;
}

/* Returns true if the distance completes a stride. */
static bool stride_on(Walker *walker, const Pace *pace, double distance, Cell cell, Effect *effect) {
    walker->stride += distance / pace->length;
    if (walker->stride < 1) return false;
    walker->stride = fmod(walker->stride, 1);
    *effect = (Effect){pace->kind, walker->feet, cell, .strength = pace->strength};
    return true;
}

static double impact(double drop) { return CLAMP(sqrt(MAX(drop, 0) / USUAL_DROP), 0.4, 2); }

static bool move_in_water(Walker *walker, const WorldView *view, Vec3 moved, Effect *effect) {
    BlockPos block = block_at(walker->feet);
    bool shallow = !view_is_liquid(view, block_beside(block, FACE_TOP)) &&
                   collision_sweep(view, walker->feet, 1, -TOUCHING) > -TOUCHING;
    moved.y = MAX(moved.y, 0); /* Sinking takes no effort. */
    return stride_on(walker, shallow ? &WADING : &SWIMMING, vec3_length(moved), view_cell(view, block),
                     effect);
}

static bool move_on_land(Walker *walker, const WorldView *view, Vec3 moved, unsigned keys, Effect *effect) {
    const Pace *pace = keys & KEY_SNEAK ? &SNEAKING : keys & KEY_SPRINT ? &SPRINTING : &WALKING;
    double gap = -collision_sweep(view, walker->feet, 1, -GROUND_REACH), level = hypot(moved.x, moved.z);
    /* A player who jumps again at once may touch the ground only between two frames. */
    bool bounced = walker->falling && moved.y > 0 && gap < GROUND_REACH;
    if (gap >= TOUCHING && !bounced) {
        walker->apex = MAX(walker->apex, walker->feet.y);
        walker->stride = MIN(walker->stride + level / pace->length, 1);
        return false;
    }
    Vec3 ground = {{walker->feet.x, walker->feet.y - gap, walker->feet.z}};
    double drop = walker->apex - ground.y;
    walker->apex = ground.y;
    if (drop >= LANDING_DROP) {
        walker->stride = 0;
        *effect = (Effect){EFFECT_LANDED, ground, CELL_AIR,
                           .strength = impact(drop) * (keys & KEY_SNEAK ? SNEAK_STRENGTH : 1)};
    } else if (!stride_on(walker, pace, level, CELL_AIR, effect)) {
        return false;
    }
    effect->cell = cell_underfoot(view, ground);
    return effect->cell != CELL_UNLOADED;
}

static bool move(Walker *walker, const WorldView *view, Vec3 moved, unsigned keys, Effect *effect) {
    BlockPos block = block_at(walker->feet);
    Cell cell = view_cell(view, block);
    const BlockType *type = registry_block(view->registry, cell);
    if (!type->liquid && (type->shape != SHAPE_LADDER || moved.y == 0))
        return move_on_land(walker, view, moved, keys, effect);
    double drop = walker->apex - walker->feet.y;
    walker->apex = walker->feet.y;
    if (!type->liquid) return stride_on(walker, &CLIMBING, fabs(moved.y), cell, effect);
    if (walker->wet) return move_in_water(walker, view, moved, effect);
    walker->stride = 0;
    *effect = (Effect){
        EFFECT_SPLASH, {{walker->feet.x, block.y + 1, walker->feet.z}}, cell, .strength = impact(drop)};
    return true;
}

bool walker_advance(Walker *walker, const WorldView *view, Vec3 feet, unsigned keys, double seconds,
                    Effect *effect) {
    Vec3 moved = vec3_sub(feet, walker->feet);
    double distance = vec3_length(moved);
    bool caused = false;
    walker->feet = feet;
    if (!walker->seen || keys & KEY_FLY || distance > LEAP + LEAP_SPEED * seconds) {
        *walker = (Walker){.seen = true, .feet = feet, .stride = FIRST_STRIDE, .apex = feet.y};
    } else if (distance > 0) {
        caused = move(walker, view, moved, keys, effect);
        walker->falling = moved.y < 0;
    } else if (seconds > 0) {
        walker->stride = FIRST_STRIDE;
    }
    walker->wet = view_is_liquid(view, block_at(feet));
    return caused;
}
