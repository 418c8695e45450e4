#include "server/game/entities/combat.h"

#include "common/base/text.h"
#include "common/protocol/entity_list.h"
#include "server/game/access.h"
#include "server/game/entities/creatures.h"
#include "server/game/entities/entities.h"
#include "server/game/entities/mind.h"
#include "server/game/entities/parcels.h"
#include "server/game/items/health.h"
#include "server/game/items/owner.h"

#include <string.h>

/* Two blows may come together, for the first may have been held up on the way. */
#define ATTACK_RATE_LIMIT ((RateLimit){1.02 / ATTACK_SECONDS, 2})
/* The client draws between ticks, and names the nearest. */
#define REACH_SLACK 0.3

/* Each goes about a block. A player's speed dies away in the air, and a creature's does not. */
#define PLAYER_KNOCK_SPEED 6.0
#define CREATURE_KNOCK_SPEED 4.0
#define KNOCK_LIFT 4.5

enum { REEL_TICKS = 5 };

void combat_track_players(Game *game) {
    Entities *entities = game->entities;
    if (!game->rules.pvp) return;
    /* Both lists are in order of id, and newcomers have the highest. */
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *player = game->players.items[i];
        while (i < entities->player_trails.count && entities->player_trails.items[i].id != player->id)
            ARRAY_REMOVE(entities->player_trails, i, 1);
        if (i == entities->player_trails.count)
            ARRAY_PUSH(entities->player_trails, (PlayerTrail){.id = player->id});
        if (player_is_embodied(player))
            trail_add(&entities->player_trails.items[i].trail, player->clock, player->body.position);
    }
    entities->player_trails.count = game->players.count;
}

static Vec3 where_seen(const Game *game, const Player *target, uint16_t clock) {
    for (size_t i = 0; clock != target->clock && i < game->entities->player_trails.count; i++) {
        const PlayerTrail *kept = &game->entities->player_trails.items[i];
        if (kept->id == target->id && kept->trail.count) return trail_at(&kept->trail, clock);
    }
    return target->body.position;
}

/* Nothing is lifted in mid-air, or blows could carry it over a fence. */
static void knock_back(Body *body, Vec3 from, double speed) {
    double distance = level_distance(body->position, from);
    for (int a = 0; a < 3 && distance > 0; a += 2)
        body->velocity.axis[a] = (body->position.axis[a] - from.axis[a]) / distance * speed;
    if (body->on_ground) body->velocity.y = KNOCK_LIFT;
    body->on_ground = false;
}

static void strike_player(Game *game, Player *player, int damage, Vec3 from, const char *article,
                          const char *name, const Player *attacker) {
    char cause[PLAYER_NAME_SIZE + 32];
    text_format(cause, sizeof cause, "was slain by %s%s", article, name);
    if (health_harm(game, player,
                    (Harm){.amount = damage, .is_blow = true, .cause = cause, .attacker = attacker}) &&
        player_is_alive(player))
        knock_back(&player->body, from, PLAYER_KNOCK_SPEED);
}

void combat_strike_player(Game *game, const Creature *monster, Player *player) {
    const CreatureType *type = monster->type;
    strike_player(game, player, type->damage, monster->entity.body.position,
                  strspn(type->title, "AEIOUaeiou") ? "an " : "a ", type->title, NULL);
}

/* Checks what every blow needs, and wears the weapon. Gives the damage that it had before that. */
static bool swing(Game *game, Player *player, Hull hull, Vec3 seen, int *damage, Error *why) {
    if (hull_distance(hull, seen, body_eyes(player->body.position)) > ATTACK_REACH + REACH_SLACK)
        return FAIL(why, "That is out of reach");
    if (!rate_take(&player->attack_rate, ATTACK_RATE_LIMIT, game->now))
        return REFUSE(game, REFUSED_RATE, why, "You are striking too fast");
    const Bag *bag = &player->character.bag;
    *damage = bag_stats(game->catalog, bag).values[STAT_DAMAGE];
    if (catalog_item(game->catalog, bag->slots[bag_main_hand(bag)].item)->slot == GEAR_MAIN_HAND)
        owner_wear(game, player, bag_main_hand(bag));
    return true;
}

static bool attack_player(Game *game, Player *player, Player *target, uint16_t seen_at, Error *why) {
    if (target == player) return FAIL(why, "You can't strike yourself");
    if (!game->rules.pvp) return FAIL(why, "Fighting between players is off in this world");
    if (!health_is_at_risk(target) || game->now < target->spared_until)
        return FAIL(why, "%s can't be hurt just now", player_name(target));
    int damage;
    if (!swing(game, player, PLAYER_HULL, where_seen(game, target, seen_at), &damage, why)) return false;
    strike_player(game, target, damage, player->body.position, "", player_name(player), player);
    return true;
}

static bool attack_creature(Game *game, Player *player, Creature *target, uint16_t seen_at, Error *why) {
    if (!target->health) return FAIL(why, "That is dead already");
    if (!target->type->hostile &&
        !access_may_change(game, player, block_at(target->entity.body.position), why))
        return false;
    int damage;
    if (!swing(game, player, hull_of_size(target->type->width, target->type->height),
               trail_at(&target->trail, seen_at), &damage, why))
        return false;
    knock_back(&target->entity.body, player->body.position, CREATURE_KNOCK_SPEED);
    parcels_set_at_rest(game, &target->entity, false);
    target->reels_until = game->tick + REEL_TICKS;
    mind_note_blow(game, target, player);
    creatures_harm(game, target, (uint32_t)damage, player);
    return true;
}

bool combat_attack(Game *game, Player *player, Attack attack, Error *why) {
    if (!access_may_act(game, player, why)) return false;
    Player *other = game_player(game, attack.target);
    if (other) return attack_player(game, player, other, (uint16_t)attack.seen_at, why);
    const Neighbours *near = parcels_near(game, ENTITY_CREATURE, player->body.position, ENTITY_SIGHT);
    for (size_t i = 0; i < near->count; i++)
        if (near->items[i].entity->id == attack.target)
            return attack_creature(game, player, (Creature *)near->items[i].entity, (uint16_t)attack.seen_at,
                                   why);
    return FAIL(why, "There is nothing there to strike");
}
