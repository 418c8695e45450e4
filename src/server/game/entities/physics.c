#include "server/game/entities/physics.h"

#include "server/game/activity.h"
#include "server/game/entities/parcels.h"

/* In blocks and seconds. A leap clears 1.25 blocks, as a player's does. */
#define GRAVITY 30.0
#define LEAP_SPEED 7.9
#define FALL_SPEED_MAX 40.0
#define RISE_SPEED 2.0
#define LEDGE_HEIGHT 0.5625
/* A body floats with this share of its height below the surface, which lies this high in its cell. */
#define DRAUGHT 0.4
#define SURFACE 0.875

/* The share of the gap to the wanted velocity that one tick closes. */
#define GRIP_ON_GROUND 0.6
#define GRIP_AFLOAT 0.3
#define GRIP_IN_AIR 0.2

enum { STEP_REACH = 3, PUSH_RADIUS = 1 };

static ChunkBox chunks_in_reach(const Entity *entity) {
    BlockBox reach = box_around(block_at(entity->body.position), STEP_REACH);
    reach.max.y += (int32_t)entity->hull.height;
    return box_chunks(reach);
}

void physics_expect(const Game *game, const Entity *entity) {
    ChunkBox chunks = chunks_in_reach(entity);
    if (chunk_pos_equal(chunks.min, chunks.max)) return;
    FOR_BOX (ChunkPos, chunk, chunks) chunk_map_expect(&game->active, chunk);
}

bool physics_can_step(const Game *game, const Entity *entity) {
    ChunkBox chunks = chunks_in_reach(entity);
    if (chunk_pos_equal(chunks.min, chunks.max)) return true;
    FOR_BOX (ChunkPos, chunk, chunks)
        if (!chunk_pos_equal(chunk, entity->parcel->pos) && !activity_holds(game, chunk)) return false;
    return true;
}

/* What is buried deep rises until it finds room. */
static void push_out(const WorldView *view, Entity *entity) {
    Vec3 free_place, above = vec3_add(entity->body.position, (Vec3){{0, 1, 0}});
    if (hull_nearest_free(view, entity->hull, entity->body.position, PUSH_RADIUS, &free_place))
        entity->body = (Body){.position = free_place};
    else if (point_in_world(above)) entity->body = (Body){.position = above};
}

/* How far a body has to rise to float, or -INFINITY if it is in no liquid. */
static double depth_of(const WorldView *view, const Entity *entity) {
    Vec3 waterline = entity->body.position;
    waterline.y += collision_snap(MIN(entity->hull.height, 1.75) * DRAUGHT);
    BlockPos block = block_at(waterline);
    const BlockType *type = view_block(view, block);
    if (!type->liquid) return -INFINITY;
    if (view_is_liquid(view, block_beside(block, FACE_TOP))) return 1;
    double drained = type->variant == LIQUID_FALLING ? 0 : type->variant / (type->flow.reach + 1.0);
    return collision_snap(SURFACE * (1 - drained)) - (waterline.y - block.y);
}

static double approach(double value, double wanted, double grip) {
    return fabs(wanted - value) < 0.05 ? wanted : value + (wanted - value) * grip;
}

static void accelerate(Body *body, Effort effort, double depth) {
    bool afloat = isfinite(depth), steers = effort.velocity.x != 0 || effort.velocity.z != 0;
    double grip = afloat ? GRIP_AFLOAT : body->on_ground ? GRIP_ON_GROUND : steers ? GRIP_IN_AIR : 0;
    for (int a = 0; a < 3; a += 2)
        body->velocity.axis[a] =
            approach(body->velocity.axis[a], effort.velocity.axis[a] * (afloat ? 0.6 : 1), grip);
    if (!afloat || body->velocity.y > RISE_SPEED)
        body->velocity.y = MAX(body->velocity.y - GRAVITY * TICK_SECONDS, -FALL_SPEED_MAX);
    else if (body->velocity.y < -RISE_SPEED) body->velocity.y /= 2;
    else body->velocity.y = CLAMP(depth * TICKS_PER_SECOND, -RISE_SPEED, RISE_SPEED);
}

/* Tries a move from `lift` higher up. Returns how far it gets, and where that is. */
static double sweep_raised(const WorldView *view, const Entity *entity, double lift, int axis,
                           double distance, Vec3 *end) {
    *end = entity->body.position;
    end->y += hull_sweep(view, entity->hull, *end, 1, lift);
    double moved = hull_sweep(view, entity->hull, *end, axis, distance);
    end->axis[axis] += moved;
    return moved;
}

/* Returns true if something is in the way that cannot be climbed. */
static bool slide_level(const Passage *passage, Entity *entity, int axis, double wanted, Effort effort,
                        bool afloat) {
    const WorldView *view = passage->view;
    Body *body = &entity->body;
    double moved = passage_sweep(passage, body->position, axis, wanted);
    bool climbs = moved != wanted && effort.leaps && (body->on_ground || afloat);
    Vec3 end;
    if (climbs && sweep_raised(view, entity, LEDGE_HEIGHT, axis, wanted, &end) == wanted) {
        end.y += hull_sweep(view, entity->hull, end, 1, body->position.y - end.y);
        body->position = end;
        return false;
    }
    bool leaps = climbs && sweep_raised(view, entity, ROUTE_CLIMB, axis, wanted, &end) == wanted;
    body->position.axis[axis] += moved;
    if (leaps) body->velocity.y = LEAP_SPEED + GRAVITY * TICK_SECONDS;
    /* A leaper keeps pressing forward, so as to get on top. */
    else if (moved != wanted && !effort.leaps) body->velocity.axis[axis] = 0;
    return moved != wanted && !leaps;
}

static bool move(const WorldView *view, Entity *entity, Effort effort) {
    Body *body = &entity->body;
    double depth = depth_of(view, entity);
    accelerate(body, effort, depth);
    Vec3 wanted = collision_snap_point(vec3_scale(body->velocity, TICK_SECONDS));
    Passage passage;
    passage_survey(&passage, view, entity->hull, body->position, wanted);
    double moved = passage_sweep(&passage, body->position, 1, wanted.y);
    body->position.y += moved;
    body->on_ground = moved > wanted.y;
    if (moved != wanted.y) body->velocity.y = 0;
    bool blocked = slide_level(&passage, entity, 0, wanted.x, effort, isfinite(depth));
    return slide_level(&passage, entity, 2, wanted.z, effort, isfinite(depth)) || blocked;
}

bool physics_step(Game *game, Entity *entity, Effort effort) {
    const WorldView *view = world_view(game->world);
    Vec3 before = entity->body.position;
    bool blocked = false;
    /* Moving never leads into a block, but checking each time also catches one that is placed on a mover. */
    if (hull_fits(view, entity->hull, before)) blocked = move(view, entity, effort);
    else push_out(view, entity);
    bool moved = vec3_distance(before, entity->body.position) > 0;
    if (moved) parcels_note_move(game, entity);
    parcels_set_at_rest(game, entity, !moved && vec3_length(entity->body.velocity) == 0);
    return blocked;
}
