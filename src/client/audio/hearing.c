#include "client/audio/hearing.h"

enum { SHORE_RADIUS = 12, SHORE_HEIGHT = 7 };

/* In blocks. */
#define FULL_GAIN_DISTANCE 3.0
/* A source this near fills both ears, so that passing through it is no jump from one to the other. */
#define HEAD_ROOM 0.8
#define WALL_STRIDE 0.5
/* What is this near a source is no wall: it is the block that sounds, or the floor around it. */
#define WALL_CLEARANCE 1.5

/* One silent ear sounds like a broken headphone, so the far one keeps a little. */
#define PAN_WIDTH 0.8
#define MUFFLE_BEHIND 0.3
#define MUFFLE_UNDER_WATER 0.93
#define GAIN_THROUGH_BLOCK 0.75
#define CLARITY_THROUGH_BLOCK 0.45
/* The water that makes half the sound of a lake, in blocks at one's feet. */
#define POND_BLOCKS 4.0

bool hearing_is_under_water(const Listener *listener) {
    return view_is_liquid(listener->view, block_at(listener->head));
}

/* Falls as 1 / distance, bent so that it reaches 0 at the end of the range. */
static double fade(double distance) {
    double spent = MIN(distance / HEARING_RANGE, 1);
    return FULL_GAIN_DISTANCE / MAX(distance, FULL_GAIN_DISTANCE) * (1 - spent * spent);
}

static bool is_wall(const BlockType *type) {
    return block_is_cube(type) && !block_gives_way(type) && type->draw != DRAW_FOLIAGE;
}

/* Returns the thickness in blocks. */
static double wall_between(const Listener *listener, Vec3 source, double distance) {
    double thickness = 0;
    for (int i = 1; i * WALL_STRIDE < distance - WALL_CLEARANCE; i++) {
        BlockPos block = block_at(vec3_lerp(listener->head, source, i * WALL_STRIDE / distance));
        if (is_wall(view_block(listener->view, block))) thickness += WALL_STRIDE;
    }
    return thickness;
}

Tone hearing_tone(const Listener *listener, Vec3 source, double gain) {
    Vec3 line = vec3_sub(source, listener->head), ahead = view_direction(listener->yaw, 0);
    double distance = vec3_length(line);
    if (distance >= HEARING_RANGE) return (Tone){0};
    Vec3 toward = vec3_scale(line, 1 / hypot(distance, HEAD_ROOM));
    double right = toward.z * ahead.x - toward.x * ahead.z, front = toward.x * ahead.x + toward.z * ahead.z;

    double wall = wall_between(listener, source, distance);
    double clarity = (1 - MUFFLE_BEHIND * MAX(-front, 0)) * pow(CLARITY_THROUGH_BLOCK, wall);
    if (hearing_is_under_water(listener)) clarity *= 1 - MUFFLE_UNDER_WATER;
    /* The two ears share a constant power, and each gets all of `gain` from straight ahead. */
    gain *= M_SQRT2 * fade(distance) * pow(GAIN_THROUGH_BLOCK, wall);
    double angle = (1 + right * PAN_WIDTH) * M_PI_4;
    return (Tone){(float)(gain * cos(angle)), (float)(gain * sin(angle)), (float)(1 - clarity)};
}

static bool is_surface(const WorldView *view, BlockPos block) {
    return view_is_liquid(view, block) && view_cell(view, block_beside(block, FACE_TOP)) == CELL_AIR;
}

BlockBox hearing_shore_box(const Listener *listener) {
    BlockPos centre = block_at(listener->head);
    BlockBox box = box_around(centre, SHORE_RADIUS);
    box.min.y = centre.y - SHORE_HEIGHT;
    box.max.y = centre.y + SHORE_HEIGHT;
    return box;
}

void hearing_find_shores(const Listener *listener, Shore shores[SHORE_KIND_COUNT]) {
    BlockBox box = hearing_shore_box(listener);
    double least[SHORE_KIND_COUNT] = {INFINITY, INFINITY}, blocks[SHORE_KIND_COUNT] = {0};
    for (int kind = 0; kind < SHORE_KIND_COUNT; kind++) shores[kind] = (Shore){0};
    FOR_BOX (BlockPos, block, box) {
        if (!is_surface(listener->view, block)) continue;
        ShoreKind kind = block_shines(view_block(listener->view, block)) ? SHORE_LAVA : SHORE_WATER;
        Vec3 point = block_floor(block_beside(block, FACE_TOP));
        double distance = vec3_distance(point, listener->head);
        /* It counts for less toward the edge of the search, so that it comes into hearing gently. */
        blocks[kind] += MAX(1 - distance / SHORE_RADIUS, 0);
        shores[kind].amount = blocks[kind] / (blocks[kind] + POND_BLOCKS);
        if (distance < least[kind]) shores[kind].nearest = point;
        least[kind] = MIN(least[kind], distance);
    }
}
