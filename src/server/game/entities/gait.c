#include "server/game/entities/gait.h"

#include "server/game/entities/physics.h"

#define POINT_REACHED 0.4
#define LOOK_AHEAD 0.45
/* A route is good until its goal has moved this far. */
#define GOAL_DRIFT 1.0

enum {
    TURN_PER_TICK = 65536 / 12,
    STROLL_SEARCH_MAX = 96,
    /* A creature waits this long for its next route, and longer after a long search. */
    ROUTE_PAUSE_TICKS = 8,
    CELLS_PER_PAUSE_TICK = 16,
};

void gait_stop(const Game *game, Creature *creature) {
    creature->pace = 0;
    creature->route.count = creature->route.next = 0;
    creature->route_due_at = MAX(creature->route_due_at, game->tick);
    creature->is_balked = false;
}

void gait_face(Creature *creature, Vec3 point) {
    Vec3 line = vec3_sub(point, creature->entity.body.position);
    if (line.x == 0 && line.z == 0) return;
    int turn = (int16_t)(angle_from_degrees(atan2(line.x, -line.z) / DEGREES) - creature->yaw);
    creature->yaw = (Angle)(creature->yaw + CLAMP(turn, -TURN_PER_TICK, TURN_PER_TICK));
}

static Vec3 next_point(Creature *creature) {
    Route *route = &creature->route;
    Vec3 feet = creature->entity.body.position;
    for (; route->next < route->count; route->next++) {
        Vec3 point = route->points[route->next];
        if (level_distance(feet, point) > POINT_REACHED || fabs(feet.y - point.y) > 0.75) return point;
    }
    return creature->goal;
}

static bool is_safe_ahead(const WorldView *view, const Entity *entity, Vec3 direction) {
    Vec3 ahead = vec3_add(entity->body.position, vec3_scale(direction, LOOK_AHEAD)), landing;
    Hull line = {1 / COLLISION_GRID, entity->hull.height};
    if (!entity->body.on_ground || route_landing(view, line, ahead, &landing)) return true;
    /* It may be a step up that has nothing under it. */
    return !hull_fits(view, line, ahead) && !view_block(view, block_at(ahead))->damage;
}

static Effort effort_toward(const Game *game, Creature *creature, Vec3 point) {
    Vec3 feet = creature->entity.body.position;
    double distance = level_distance(feet, point);
    if (distance < 0.01) return (Effort){0};
    Vec3 direction = {{(point.x - feet.x) / distance, 0, (point.z - feet.z) / distance}};
    gait_face(creature, point);
    creature->is_balked = !is_safe_ahead(world_view(game->world), &creature->entity, direction);
    if (creature->is_balked) return (Effort){0};
    return (Effort){vec3_scale(direction, MIN(creature->pace, distance * TICKS_PER_SECOND / 2)), true};
}

static bool needs_route(const Creature *creature) {
    if (creature->is_balked) return true;
    if (creature->route.next < creature->route.count)
        return vec3_distance(creature->routed_to, creature->goal) > GOAL_DRIFT;
    return vec3_distance(creature->entity.body.position, creature->goal) > GOAL_DRIFT;
}

void gait_step(Game *game, Creature *creature) {
    Entity *entity = &creature->entity;
    bool walks = creature->pace > 0 && game->tick >= creature->reels_until;
    Effort effort = walks ? effort_toward(game, creature, next_point(creature)) : (Effort){0};
    if (effort.leaps || !entity->at_rest) {
        Vec3 before = entity->body.position;
        /* Brushing along a wall is no reason to think again. */
        if (physics_step(game, entity, effort) && vec3_distance(before, entity->body.position) < 0.01)
            creature->is_balked = true;
    }
    if (!walks || !needs_route(creature)) creature->route_due_at = MAX(creature->route_due_at, game->tick);
    else if (game->tick >= creature->route_due_at) ARRAY_PUSH(game->entities->lost, entity);
}

static int compare_waits(const void *first, const void *second) {
    const Creature *a = *(Creature *const *)first, *b = *(Creature *const *)second;
    if (a->route_due_at != b->route_due_at) return a->route_due_at < b->route_due_at ? -1 : 1;
    return a->entity.id < b->entity.id ? -1 : 1;
}

void gait_find_routes(Game *game) {
    Entities *entities = game->entities;
    EntityList *lost = &entities->lost;
    entities->route_credit = MIN(entities->route_credit, 0) + ROUTE_CELLS_PER_TICK;
    if (lost->count) qsort(lost->items, lost->count, ARRAY_ITEM_SIZE(*lost), compare_waits);
    for (size_t i = 0; i < lost->count && entities->route_credit > 0; i++) {
        Creature *creature = (Creature *)lost->items[i];
        int searched = route_find(entities->router, world_view(game->world), creature->entity.hull,
                                  creature->entity.body.position, creature->goal,
                                  creature->heeded ? ROUTE_SEARCH_MAX : STROLL_SEARCH_MAX, &creature->route);
        entities->route_credit -= searched;
        creature->routed_to = creature->goal;
        creature->route_due_at = game->tick + ROUTE_PAUSE_TICKS + (uint32_t)searched / CELLS_PER_PAUSE_TICK;
    }
    lost->count = 0;
}
