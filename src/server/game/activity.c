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
        for (int i = 0; i < (int)COUNT_OF(gaps[a]); i++) {
            double within = feet.axis[a] - (double)(near.min.axis[a] + i) * CHUNK_EDGE,
                   gap = within - CLAMP(within, 0, CHUNK_EDGE);
            gaps[a][i] = gap * gap;
        }
    FOR_BOX (ChunkPos, chunk, near) {
        double squared =
            gaps[0][chunk.x - near.min.x] + gaps[1][chunk.y - near.min.y] + gaps[2][chunk.z - near.min.z];
        if (squared > ACTIVE_RADIUS * ACTIVE_RADIUS || keep_awake(game, chunk)) continue;
        Presence presence = world_want(game->world, chunk, false);
        if (presence == PRESENCE_READY) activity_touch(game, chunk);
        complete &= presence != PRESENCE_LOADING;
    }
    return complete;
}

static void sleep_older_than(Game *game, uint32_t ticks) {
    ChunkList tired = {0};
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&game->active, &cursor));) {
        if (game->tick - ((const ActiveChunk *)slot->value)->wanted_at >= ticks) ARRAY_PUSH(tired, slot->pos);
    }
    for (size_t i = 0; i < tired.count; i++) {
        entities_sleep(game, tired.items[i]);
        free(chunk_map_remove(&game->active, tired.items[i]));
        world_unpin(game->world, tired.items[i]);
    }
    ARRAY_FREE(tired);
}

/* False soon after a teleport, and ahead of a player who moves fast. */
static bool is_well_inside(const Game *game, Vec3 feet) {
    enum { AHEAD = ACTIVE_RADIUS - 8 };
    bool is_inside = activity_holds(game, block_chunk(block_at(feet)));
    for (int face = 0; is_inside && face < FACE_COUNT; face++) {
        BlockPos block = block_at(feet);
        block.axis[face / 2] += face % 2 ? AHEAD : -AHEAD;
        is_inside = activity_holds(game, block_chunk(block));
    }
    return is_inside;
}

void activity_tick(Game *game) {
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *player = game->players.items[i];
        uint32_t turn = game->tick + player->id;
        if (turn % SWEEP_TICKS || !player_is_embodied(player)) continue;
        if (turn % TICKS_PER_SECOND == 0 || !is_well_inside(game, player->body.position))
            activity_wake_around(game, player->body.position);
    }
    if (game->tick % SWEEP_TICKS == 0) sleep_older_than(game, LINGER_TICKS);
}

void activity_end(Game *game) {
    while (game->active.count) sleep_older_than(game, 0);
    chunk_map_free(&game->active);
}
