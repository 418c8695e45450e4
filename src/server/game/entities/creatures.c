#include "server/game/entities/creatures.h"

#include "common/base/parse.h"
#include "common/base/text.h"
#include "server/game/activity.h"
#include "server/game/entities/entities.h"
#include "server/game/entities/gait.h"
#include "server/game/entities/mind.h"
#include "server/game/entities/parcels.h"
#include "server/game/entities/physics.h"
#include "server/game/entities/spawning.h"
#include "server/game/items/loot.h"

#define HULL_SHARE (2.0 / 3)
#define JOSTLE_SPEED 1.2

enum {
    LYING_TICKS = TICKS_PER_SECOND,
    BURN_TICKS = TICKS_PER_SECOND / 2,
    /* In a throng each looks at only a few others in a tick, so that the cost stays linear. */
    JOSTLED_PER_TICK = 12,
    /* One that stands and waits has a turn this often, in which it may burn or be jostled. */
    DOZING_TICKS = BURN_TICKS / 2,
};

const CreatureType *creatures_find_type(const Registry *registry, const char *name) {
    name = registry_current_creature(registry, name);
    for (size_t i = 0; i < registry->creatures.count; i++)
        if (text_same(registry->creatures.items[i].name, name)) return &registry->creatures.items[i];
    return NULL;
}

Hull creatures_hull(const CreatureType *type) { return hull_of_size(type->width * HULL_SHARE, type->height); }

Creature *creatures_make(Game *game, const CreatureType *type, Vec3 feet) {
    Creature *creature = mem_alloc(sizeof *creature);
    creature->entity = (Entity){.kind = ENTITY_CREATURE, .body.position = feet, .hull = creatures_hull(type)};
    creature->type = type;
    creature->health = type->health;
    creature->yaw = (Angle)random_next(&game->random);
    creature->mood_ends_at = game->tick + ticks_of(1 + 3 * random_unit(&game->random));
    creature->route_due_at = game->tick;
    trail_add(&creature->trail, (uint16_t)game->tick, feet);
    parcels_add(game, &creature->entity);
    return creature;
}

static bool reject_name(const Registry *registry, const char *name, Error *error) {
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < registry->creatures.count; i++)
        suggestion_consider(&suggestion, registry->creatures.items[i].name);
    return FAIL(error, "there is no creature \"%s\"%s", name, suggestion.text);
}

bool creatures_summon(Game *game, const char *name, Vec3 feet, Error *error) {
    const CreatureType *type = creatures_find_type(game->parts.registry, name);
    if (!type) return reject_name(game->parts.registry, name, error);
    if (!game->rules.mobs) return FAIL(error, "this world has no creatures; set mobs = on");
    if (game->entities->counts[ENTITY_CREATURE] >= CREATURES_MAX)
        return FAIL(error, "there are %d creatures already", CREATURES_MAX);
    feet = collision_snap_point(feet);
    activity_touch(game, block_chunk(block_at(feet)));
    creatures_make(game, type, feet)->summoned = true;
    return true;
}

static void announce(Game *game, const Creature *creature, HappeningKind kind, uint32_t amount) {
    game_happen(game,
                (Happening){kind, creature->entity.body.position, creature->entity.id, ITEM_NONE, amount});
}

static void die(Game *game, Creature *creature) {
    creature->health = 0;
    creature->died_at = game->tick;
    gait_stop(game, creature);
    parcels_note_change(game, &creature->entity);
    announce(game, creature, HAPPENING_DIED, 0);
}

void creatures_harm(Game *game, Creature *creature, uint32_t amount, const Player *attacker) {
    amount = MIN(amount, creature->health);
    creature->health -= amount;
    parcels_note_change(game, &creature->entity);
    announce(game, creature, HAPPENING_HURT, amount);
    if (creature->health) return;
    die(game, creature);
    loot_yield(game, creature->type->loot, NULL, creature->entity.body.position);
    hooks_note(game->hooks, (Deed){DEED_CREATURE_DEATH, attacker, .creature = creature->type,
                                   .point = creature->entity.body.position});
}

static void suffer(Game *game, Creature *creature) {
    uint32_t turn = game->tick + creature->entity.id;
    if (turn % BURN_TICKS) return;
    uint32_t damage = view_block(world_view(game->world), block_at(creature->entity.body.position))->damage;
    if (damage)
        creatures_harm(game, creature, (damage * BURN_TICKS + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND, NULL);
    else if (turn % TICKS_PER_SECOND == 0 && spawning_takes_back(game, creature)) die(game, creature);
}

/* Keeps those that have the same goal from standing in one another. It pushes nobody over an edge. */
static void jostle(Game *game, Creature *creature) {
    Entity *entity = &creature->entity;
    const EntityList *others = &entity->parcel->members[ENTITY_CREATURE];
    if (!entity->body.on_ground || others->count < 2) return;
    size_t at = random_mix(game->tick) % others->count;
    for (size_t i = 0; i < MIN(others->count, JOSTLED_PER_TICK); i++) {
        at = at + 1 < others->count ? at + 1 : 0;
        const Creature *other = (const Creature *)others->items[at];
        Vec3 apart = vec3_sub(entity->body.position, other->entity.body.position), landing;
        double room = (creature->type->width + other->type->width) / 2;
        if (other == creature || !other->health || vec3_length(apart) >= room) continue;
        Vec3 away =
            view_direction(apart.x != 0 || apart.z != 0 ? atan2(apart.x, -apart.z) / DEGREES : entity->id, 0);
        if (!route_landing(world_view(game->world), (Hull){1 / COLLISION_GRID, entity->hull.height},
                           vec3_add(entity->body.position, vec3_scale(away, 0.25)), &landing))
            return;
        entity->body.velocity = vec3_add(entity->body.velocity, vec3_scale(away, JOSTLE_SPEED));
        parcels_set_at_rest(game, entity, false);
        return;
    }
}

static void live(Game *game, Creature *creature) {
    Angle yaw = creature->yaw, pitch = creature->pitch;
    uint8_t swings = creature->swings;
    if (creature->health) suffer(game, creature);
    if (creature->health) {
        mind_think(game, creature);
        jostle(game, creature);
    }
    gait_step(game, creature);
    if (yaw != creature->yaw || pitch != creature->pitch || swings != creature->swings)
        parcels_note_move(game, &creature->entity);
}

bool creatures_dozes(const Game *game, const Entity *entity) {
    return entity->kind == ENTITY_CREATURE && entity->at_rest && (game->tick + entity->id) % DOZING_TICKS &&
           mind_is_waiting(game, (const Creature *)entity);
}

void creatures_step(Game *game, Creature *creature) {
    if (!creature->health && game->tick - creature->died_at >= LYING_TICKS) {
        parcels_remove(game, &creature->entity);
        return;
    }
    if (!creatures_dozes(game, &creature->entity) && physics_can_step(game, &creature->entity))
        live(game, creature);
    trail_add(&creature->trail, (uint16_t)game->tick, creature->entity.body.position);
}
