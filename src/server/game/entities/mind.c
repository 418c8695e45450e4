#include "server/game/entities/mind.h"

#include "common/world/raycast.h"
#include "server/game/access.h"
#include "server/game/entities/combat.h"
#include "server/game/entities/gait.h"
#include "server/game/entities/parcels.h"
#include "server/game/entities/spawning.h"
#include "server/game/items/health.h"

/* Shares of the speed at a run. */
#define STROLL 0.35
#define TROT 0.65

/* Shares of the range at which it sees a player. */
#define HEARING 0.5
#define PURSUIT 1.5

/* Gaps between the two bodies. A step back during the wind-up is not enough, but two are. */
#define SWING_GAP 1.0
#define STRIKE_GAP 1.7
#define BEG_GAP 1.5

#define GRAZING_PITCH (-50.0)

enum {
    /* A hunt that has brought no blow either way for this long is given up, and none begins for a while. */
    PATIENCE_SECONDS = 30,
    SULK_SECONDS = 15,
    FLIGHT_SECONDS = 5,
    WANDER_SECONDS = 8,
    /* Tries to find a dry place to go to. */
    GOAL_TRIES = 4,
};

static void enter(Game *game, Creature *creature, Mood mood, double seconds, const Player *heeded) {
    gait_stop(game, creature);
    creature->mood = mood;
    creature->mood_ends_at = game->tick + ticks_of(seconds);
    creature->heeded = heeded ? heeded->id : 0;
    creature->pitch = mood == MOOD_GRAZING ? angle_from_degrees(GRAZING_PITCH) : 0;
}

static void rest(Game *game, Creature *creature) {
    bool grazes =
        !creature->type->hostile && creature->entity.body.on_ground && random_unit(&game->random) < 0.5;
    enter(game, creature, grazes ? MOOD_GRAZING : MOOD_IDLE, 2 + 5 * random_unit(&game->random), NULL);
}

/* Picks dry ground some way off, within `spread` degrees of a yaw. */
static bool pick_goal(Game *game, Creature *creature, double yaw, double spread) {
    const WorldView *view = world_view(game->world);
    for (int i = 0; i < GOAL_TRIES; i++) {
        Vec3 way = vec3_scale(view_direction(yaw + spread * (2 * random_unit(&game->random) - 1), 0),
                              3 + 5 * random_unit(&game->random));
        way.y = 1;
        Vec3 above = block_floor(block_at(vec3_add(creature->entity.body.position, way)));
        if (hull_fits(view, creature->entity.hull, above) &&
            route_landing(view, creature->entity.hull, above, &creature->goal) &&
            !view_is_liquid(view, block_at(creature->goal)))
            return true;
    }
    return false;
}

static bool has_arrived(const Creature *creature) {
    return level_distance(creature->entity.body.position, creature->goal) < 0.5;
}

static double gap_between(const Creature *creature, const Player *player) {
    const Entity *entity = &creature->entity;
    Hull both = {creature->type->width / 2 + PLAYER_HULL.radius, entity->hull.height + PLAYER_HULL.height};
    return hull_distance(both, entity->body.position,
                         vec3_add(player->body.position, (Vec3){{0, PLAYER_HULL.height, 0}}));
}

/* From middle to middle, which is low enough for a fence to be in the way. */
static bool has_clear_line(const Game *game, const Creature *creature, const Player *player) {
    Vec3 from = entity_middle(&creature->entity), line = vec3_sub(player->body.position, from);
    line.y += PLAYER_HULL.height / 2;
    double distance = vec3_length(line);
    RayHit hit;
    return distance == 0 || !raycast(world_view(game->world), from, vec3_scale(line, 1 / distance), distance,
                                     RAY_AT_OBSTACLES, &hit);
}

static bool holds_food(const Game *game, const Creature *creature, const Player *player) {
    const Bag *bag = &player->character.bag;
    return creature->type->food &&
           catalog_current(game->catalog, bag->slots[bag_main_hand(bag)].item) == creature->type->food;
}

/* Returns whom it heeds, or NULL if they have left, died or got away. */
static Player *heeded_player(const Game *game, const Creature *creature) {
    Player *player = game_player(game, creature->heeded);
    bool is_there = player && player_is_alive(player) &&
                    vec3_distance(player->body.position, creature->entity.body.position) <=
                        MAX(creature->type->notice_range * PURSUIT, 8);
    return is_there ? player : NULL;
}

static void approach(Creature *creature, const Player *player, double share_of_speed) {
    Vec3 line = vec3_sub(body_eyes(player->body.position), creature->entity.body.position);
    double pitch = atan2(line.y - creature->entity.hull.height, hypot(line.x, line.z)) / DEGREES;
    creature->pitch = angle_from_degrees(CLAMP(pitch, -30, 30));
    creature->goal = player->body.position;
    creature->pace = creature->type->speed * share_of_speed;
    if (share_of_speed == 0) gait_face(creature, player->body.position);
}

bool mind_is_waiting(const Game *game, const Creature *creature) {
    return (creature->mood == MOOD_IDLE || creature->mood == MOOD_GRAZING) && !creature->has_scent &&
           game->tick < creature->mood_ends_at;
}

static void linger(Game *game, Creature *creature) {
    if (mind_is_waiting(game, creature)) return;
    bool prowls = creature->has_scent;
    creature->has_scent = false;
    if (prowls) creature->goal = creature->scent;
    if (prowls || pick_goal(game, creature, 0, 180)) {
        enter(game, creature, MOOD_WANDERING, WANDER_SECONDS, NULL);
        creature->pace = creature->type->speed * (prowls ? TROT : STROLL);
    } else {
        rest(game, creature);
    }
}

static void wander(Game *game, Creature *creature) {
    bool is_stuck = creature->is_balked && game->tick < creature->route_due_at &&
                    creature->route.next == creature->route.count;
    if (game->tick >= creature->mood_ends_at || has_arrived(creature) ||
        (is_stuck && !creature->type->hostile))
        rest(game, creature);
}

static void flee(Game *game, Creature *creature) {
    if (game->tick >= creature->mood_ends_at) {
        rest(game, creature);
    } else if (creature->pace == 0 || has_arrived(creature) || (creature->is_balked && game->tick % 8 == 0)) {
        Vec3 away = vec3_sub(creature->entity.body.position, creature->scent);
        double yaw = atan2(away.x, -away.z) / DEGREES;
        gait_stop(game, creature);
        if (!pick_goal(game, creature, yaw, 45) && !pick_goal(game, creature, yaw, 135))
            creature->goal = vec3_add(creature->entity.body.position, vec3_scale(view_direction(yaw, 0), 4));
        creature->pace = creature->type->speed;
    }
}

static void follow(Game *game, Creature *creature) {
    const Player *player = heeded_player(game, creature);
    if (!player || !holds_food(game, creature, player)) rest(game, creature);
    else approach(creature, player, gap_between(creature, player) > BEG_GAP ? TROT : 0);
}

static void hunt(Game *game, Creature *creature) {
    Player *prey = heeded_player(game, creature);
    bool is_weary = game->tick >= creature->mood_ends_at;
    if (!prey || !health_is_at_risk(prey) || is_weary) {
        if (is_weary) creature->sulks_until = game->tick + ticks_of(SULK_SECONDS);
        creature->strikes_at = 0;
        rest(game, creature);
        return;
    }
    double gap = gap_between(creature, prey);
    bool can_reach = gap <= STRIKE_GAP && has_clear_line(game, creature, prey),
         is_close = can_reach && gap <= SWING_GAP;
    approach(creature, prey, is_close ? 0 : creature->strikes_at ? STROLL : 1);
    if (creature->strikes_at && game->tick >= creature->strikes_at) {
        creature->strikes_at = 0;
        if (!can_reach) return;
        creature->mood_ends_at = game->tick + ticks_of(PATIENCE_SECONDS);
        combat_strike_player(game, creature, prey);
    } else if (is_close && game->tick >= creature->may_swing_at) {
        creature->swings++;
        creature->strikes_at = game->tick + ticks_of(CREATURE_WIND_UP_SECONDS);
        creature->may_swing_at = game->tick + ticks_of(creature->type->attack_seconds);
    }
}

void mind_think(Game *game, Creature *creature) {
    static void (*const BY_MOOD[MOOD_COUNT])(Game *, Creature *) = {
        [MOOD_IDLE] = linger,  [MOOD_GRAZING] = linger,   [MOOD_WANDERING] = wander,
        [MOOD_FLEEING] = flee, [MOOD_FOLLOWING] = follow, [MOOD_HUNTING] = hunt};
    BY_MOOD[creature->mood](game, creature);
}

static void show_to_monster(Game *game, Creature *monster, const Player *player, double distance) {
    if (!health_is_at_risk(player) || game->tick < monster->sulks_until) return;
    double range = monster->type->notice_range;
    Vec3 feet = monster->entity.body.position;
    if (distance <= range * HEARING || (distance <= range && has_clear_line(game, monster, player))) {
        monster->has_scent = false;
        enter(game, monster, MOOD_HUNTING, PATIENCE_SECONDS, player);
    } else if (monster->mood == MOOD_IDLE && range > 0 &&
               (!monster->has_scent || distance < vec3_distance(monster->scent, feet))) {
        monster->has_scent = true;
        monster->scent = player->body.position;
    }
}

void mind_show_player(Game *game, const Player *player) {
    const Neighbours *near =
        parcels_near(game, ENTITY_CREATURE, player->body.position, SPAWN_DISTANCE_MAX + 4);
    for (size_t i = 0; i < near->count; i++) {
        Creature *creature = (Creature *)near->items[i].entity;
        double distance = near->items[i].distance;
        if (distance < SPAWN_DISTANCE_MIN) creature->lonely_seconds = 0;
        if (!creature->health || creature->heeded || creature->mood == MOOD_FLEEING) continue;
        if (creature->type->hostile) show_to_monster(game, creature, player, distance);
        else if (distance <= creature->type->notice_range && holds_food(game, creature, player) &&
                 access_is_open(game, player, block_at(creature->entity.body.position)))
            enter(game, creature, MOOD_FOLLOWING, 0, player);
    }
}

void mind_note_blow(Game *game, Creature *creature, const Player *attacker) {
    if (!creature->type->hostile) {
        creature->scent = attacker->body.position;
        enter(game, creature, MOOD_FLEEING, FLIGHT_SECONDS, NULL);
    } else if (health_is_at_risk(attacker)) {
        enter(game, creature, MOOD_HUNTING, PATIENCE_SECONDS, attacker);
    }
}
