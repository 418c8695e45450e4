#include "server/game/content_swap.h"

#include "server/game/entities/creatures.h"
#include "server/game/entities/entities.h"
#include "server/game/entities/parcels.h"
#include "server/game/items/containers.h"
#include "server/game/nature/nature.h"

/* Creatures point to their types, whose places in the registry do not last. */
void game_release_content(Game *game) {
    const Registry *registry = game->parts.registry;
    Entities *entities = game->entities;
    if (!entities->counts[ENTITY_CREATURE]) return;
    entities->old_types =
        mem_duplicate(registry->creatures.items, registry->creatures.count * sizeof(CreatureType));
    for (size_t i = 0; i < entities->busy.count; i++) {
        if (entities->busy.items[i]->kind != ENTITY_CREATURE) continue;
        Creature *creature = (Creature *)entities->busy.items[i];
        creature->type = entities->old_types + (creature->type - registry->creatures.items);
    }
}

static bool find_type_again(Game *game, Creature *creature) {
    const CreatureType *type = creatures_find_type(game->parts.registry, creature->type->name);
    if (!type) return false;
    creature->type = type;
    creature->health = MIN(creature->health, type->health);
    creature->entity.hull = creatures_hull(type);
    parcels_set_at_rest(game, &creature->entity, false);
    parcels_note_move(game, &creature->entity);
    return true;
}

static void adopt_entities(Game *game, Parcel *parcel) {
    const EntityList *creatures = &parcel->members[ENTITY_CREATURE];
    bool all_live = !parcel->dormant.size;
    for (size_t i = 0; i < creatures->count; i++)
        all_live &= find_type_again(game, (Creature *)creatures->items[i]);
    if (all_live) return;
    /* Stored, they go by name: one whose type is gone stays asleep, and one whose type is back wakes. */
    ChunkPos chunk = parcel->pos;
    entities_sleep(game, chunk);
    entities_wake(game, chunk);
    parcels_open(game, chunk)->lost_one_at = game->tick;
}

static void wake(Game *game, ChunkPos chunk) {
    Parcel *parcel = chunk_map_get(&game->entities->parcels, chunk);
    if (parcel) adopt_entities(game, parcel);
    containers_wake(game, chunk);
    nature_wake(game, chunk);
}

void game_adopt_content(Game *game) {
    game->reloads++;
    game->items_at_start = game->catalog->items.count;
    world_adopt_content(game->world);
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&game->active, &cursor));) wake(game, slot->pos);
    free(game->entities->old_types);
    game->entities->old_types = NULL;
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        player->items_told = game->items_at_start;
        player->owes_bag = player->owes_vitals = true;
        if (player->character.bag.open) containers_fetch(game, player);
    }
}
