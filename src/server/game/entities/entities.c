#include "server/game/entities/entities.h"

#include "common/base/expect.h"
#include "server/game/entities/combat.h"
#include "server/game/entities/creatures.h"
#include "server/game/entities/drops.h"
#include "server/game/entities/gait.h"
#include "server/game/entities/mind.h"
#include "server/game/entities/parcel_store.h"
#include "server/game/entities/parcels.h"
#include "server/game/entities/physics.h"
#include "server/game/entities/spawning.h"

/* Each chunk in which something has only moved is stored once in this time. */
enum { LAZY_SAVE_TICKS = 10 * TICKS_PER_SECOND };
enum { NOTICE_TICKS = TICKS_PER_SECOND / 2, PARCEL_COLUMN_EDGE = 2 * CHUNK_EDGE };

Entities *entities_create(void) {
    Entities *entities = mem_alloc(sizeof *entities);
    entities->router = router_create();
    entities->parcel_grid.edge = PARCEL_COLUMN_EDGE;
    return entities;
}

void entities_destroy(Entities *entities) {
    chunk_map_free(&entities->parcels);
    grid_free(&entities->parcel_grid);
    ARRAY_FREE(entities->near_parcels);
    ARRAY_FREE(entities->busy);
    ARRAY_FREE(entities->must_save);
    ARRAY_FREE(entities->should_save);
    ARRAY_FREE(entities->player_trails);
    free(entities->router);
    ARRAY_FREE(entities->near);
    ARRAY_FREE(entities->lost);
    buffer_free(&entities->bytes);
    free(entities);
}

void entities_wake(Game *game, ChunkPos chunk) { parcel_store_load(game, chunk); }

void entities_sleep(Game *game, ChunkPos chunk) {
    Parcel *parcel = chunk_map_get(&game->entities->parcels, chunk);
    if (!parcel) return;
    parcel_store_save(game, parcel);
    parcels_close(game, parcel);
}

void entities_note_change(Game *game, Change change) {
    Vec3 low = block_centre(chunk_block(change.chunk, change.box.min)),
         high = block_centre(chunk_block(change.chunk, change.box.max));
    for (int kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        double margin = kind == ENTITY_DROP ? 2 : CREATURE_SIZE_MAX + 1;
        const Neighbours *near = parcels_near(game, (EntityKind)kind, vec3_lerp(low, high, 0.5),
                                              vec3_distance(low, high) / 2 + margin);
        for (size_t i = 0; i < near->count; i++) parcels_set_at_rest(game, near->items[i].entity, false);
    }
}

static void attend_to(Game *game, Player *player) {
    drops_gather(game, player);
    if (!game->rules.mobs) return;
    uint32_t turn = game->tick + player->id;
    if (turn % NOTICE_TICKS == 0) mind_show_player(game, player);
    if (turn % TICKS_PER_SECOND == 0) spawning_try_near(game, player);
}

/* With thousands awake, each has left the processor's cache since its last turn. Each of these fetches needs
 * the one before. They run several turns ahead, since many turns are empty. */
static void expect_turns(Game *game, size_t index) {
    enum { ENTITY_LEAD = 12, CREATURE_LEAD = 9, CHUNK_LEAD = 6, CELLS_LEAD = 3 };
    Entity *const *busy = game->entities->busy.items;
    if (index >= ENTITY_LEAD) mem_expect(busy[index - ENTITY_LEAD], sizeof(Entity));
    if (index >= CREATURE_LEAD && busy[index - CREATURE_LEAD]->kind == ENTITY_CREATURE) {
        const Creature *creature = (const Creature *)busy[index - CREATURE_LEAD];
        mem_expect(&creature->type, offsetof(Creature, route.points) - offsetof(Creature, type));
        mem_expect(&creature->routed_to, sizeof *creature - offsetof(Creature, routed_to));
    }
    if (index >= CHUNK_LEAD && !creatures_dozes(game, busy[index - CHUNK_LEAD])) {
        world_expect_chunk(game->world, busy[index - CHUNK_LEAD]->body.position);
        mem_expect_line(busy[index - CHUNK_LEAD]->parcel->members);
    }
    if (index >= CELLS_LEAD && !creatures_dozes(game, busy[index - CELLS_LEAD])) {
        const Entity *entity = busy[index - CELLS_LEAD];
        world_expect_cells(game->world, entity->body.position);
        mem_expect_line(entity->parcel->members[ENTITY_CREATURE].items);
        physics_expect(game, entity);
    }
}

void entities_tick(Game *game) {
    const EntityList *busy = &game->entities->busy;
    /* Backward, because one whose turns end is replaced by the last. None ends the turns of another. */
    for (size_t i = busy->count; i-- > 0;) {
        expect_turns(game, i);
        if (busy->items[i]->kind == ENTITY_DROP) drops_step(game, (Drop *)busy->items[i]);
        else creatures_step(game, (Creature *)busy->items[i]);
    }
    gait_find_routes(game);
    combat_track_players(game);
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        if (i + 2 < game->players.count)
            chunk_map_expect(&game->entities->parcels,
                             block_chunk(block_at(game->players.items[i + 2]->body.position)));
        if (player_is_alive(player) && !player->arrival.pending) attend_to(game, player);
    }
}

void entities_save_changes(Game *game) {
    Entities *entities = game->entities;
    for (size_t i = 0; i < entities->must_save.count; i++) {
        Parcel *parcel = chunk_map_get(&entities->parcels, entities->must_save.items[i]);
        if (!parcel) continue;
        parcel->must_save = false;
        parcel_store_save(game, parcel);
    }
    entities->must_save.count = 0;
}

void entities_save(Game *game) {
    entities_save_changes(game);
    Entities *entities = game->entities;
    ChunkList *lazy = &entities->should_save;
    for (size_t i = lazy->count; i-- > 0;) {
        ChunkPos pos = lazy->items[i];
        if ((game->tick + random_at(0, pos.x, pos.y, pos.z)) % LAZY_SAVE_TICKS) continue;
        lazy->items[i] = lazy->items[--lazy->count];
        Parcel *parcel = chunk_map_get(&entities->parcels, pos);
        if (!parcel) continue;
        parcel->should_save = false;
        parcel_store_save(game, parcel);
    }
}

size_t entities_count(const Game *game) {
    return game->entities->counts[ENTITY_DROP] + game->entities->counts[ENTITY_CREATURE];
}
