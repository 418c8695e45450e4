#include "server/game/activity.h"

#include "server/game/entities/entities.h"
#include "server/game/items/containers.h"
#include "server/game/nature/nature.h"

enum { SWEEP_TICKS = TICKS_PER_SECOND / 4, LINGER_TICKS = 2 * TICKS_PER_SECOND };

typedef struct ActiveChunk {
    uint32_t wanted_at;
} ActiveChunk;

/* Returns false if the chunk is asleep. */
static bool keep_awake(Game *game, ChunkPos chunk) {
    ActiveChunk *active = chunk_map_get(&game->active, chunk);
    if (active) active->wanted_at = game->tick;
    return active;
}

void activity_touch(Game *game, ChunkPos chunk) {
    if (keep_awake(game, chunk)) return;
    world_pin(game->world, chunk);
    chunk_map_put(&game->active, chunk, mem_duplicate(&(ActiveChunk){game->tick}, sizeof(ActiveChunk)));
    entities_wake(game, chunk);
    containers_wake(game, chunk);
    nature_wake(game, chunk);
    hooks_wake(game->hooks, chunk);
}

bool activity_wake_around(Game *game, Vec3 feet) {
    bool complete = true;
    ChunkBox near = box_chunks(box_around(block_at(feet), ACTIVE_RADIUS));
    double gaps[3][2 * ACTIVE_RADIUS / CHUNK_EDGE + 1]; /* To each slab of chunks, squared. */
    for (int a = 0; a < 3; a++)
        for (int i = 0; i < (int)COUNT_OF(gaps[a]); i++)
            gaps[a][i] = chunk_gap_squared(near.min.axis[a] + i, feet.axis[a]);
    /* Listed first, so that their slots come from memory together. */
    ChunkPos chunks[COUNT_OF(gaps[0]) * COUNT_OF(gaps[1]) * COUNT_OF(gaps[2])];
    size_t count = 0;
    FOR_BOX (ChunkPos, chunk, near) {
        double squared =
            gaps[0][chunk.x - near.min.x] + gaps[1][chunk.y - near.min.y] + gaps[2][chunk.z - near.min.z];
        if (squared > ACTIVE_RADIUS * ACTIVE_RADIUS) continue;
        chunks[count++] = chunk;
        chunk_map_expect(&game->active, chunk);
    }
    for (size_t i = 0; i < count; i++) {
        ChunkPos chunk = chunks[i];
        if (keep_awake(game, chunk)) continue;
        Presence presence = world_want(game->world, chunk, false);
        if (presence == PRESENCE_READY) activity_touch(game, chunk);
        complete &= presence != PRESENCE_LOADING;
    }
    return complete;
}

/* Looks at the slots of the map from `first` to before `end`. */
static void sleep_older_than(Game *game, uint32_t ticks, size_t first, size_t end) {
    ChunkList tired = {0};
    const ChunkMapSlot *slot;
    for (size_t cursor = first; (slot = chunk_map_next(&game->active, &cursor)) && cursor <= end;) {
        if (game->tick - ((const ActiveChunk *)slot->value)->wanted_at >= ticks) ARRAY_PUSH(tired, slot->pos);
    }
    for (size_t i = 0; i < tired.count; i++) {
        entities_sleep(game, tired.items[i]);
        free(chunk_map_remove(&game->active, tired.items[i]));
        world_unpin(game->world, tired.items[i]);
    }
    ARRAY_FREE(tired);
}

void activity_tick(Game *game) {
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        uint32_t turn = game->tick + player->id;
        if (turn % SWEEP_TICKS || !player_is_embodied(player)) continue;
        if (turn % TICKS_PER_SECOND && activity_surrounds(player)) continue;
        player->woke_land_at = player->body.position;
        player->has_woken_land = activity_wake_around(game, player->woke_land_at);
    }
    size_t share = game->active.capacity / SWEEP_TICKS + 1, first = game->tick % SWEEP_TICKS * share;
    sleep_older_than(game, LINGER_TICKS, first, first + share);
}

void activity_end(Game *game) {
    while (game->active.count) sleep_older_than(game, 0, 0, SIZE_MAX);
    chunk_map_free(&game->active);
}
