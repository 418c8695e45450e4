#include "server/game/errands.h"

#include "common/base/log.h"
#include "common/base/text.h"
#include "server/game/activity.h"
#include "server/game/entities/entities.h"

enum { COST_OF_FILL = 64, COST_OF_ENTITY = 16, BYTES_PER_COST = 256 };

typedef struct Queue {
    ARRAY(Errand) errands;
    uint64_t first, last; /* The marks of its oldest and its newest. */
    Presence presence;
} Queue;

struct Errands {
    ChunkMap queues;
    int cost;
    uint64_t mark;
};

Errands *errands_create(void) { return mem_alloc(sizeof(Errands)); }

void errands_destroy(Errands *errands) {
    chunk_map_free(&errands->queues);
    free(errands);
}

int errand_cost(const Errand *errand) {
    switch (errand->kind) {
    case ERRAND_CHANGE: return local_box_is_one_cell(errand->change.box) ? 1 : COST_OF_FILL;
    case ERRAND_VALUE: return 1 + (int)(errand->value.size / BYTES_PER_COST);
    case ERRAND_TIMER: return 1;
    default: return COST_OF_ENTITY;
    }
}

static ChunkPos chunk_of(const Errand *errand) {
    switch (errand->kind) {
    case ERRAND_CHANGE: return errand->change.chunk;
    case ERRAND_VALUE:
    case ERRAND_TIMER: return block_chunk(errand->block);
    default: return block_chunk(block_at(collision_snap_point(errand->point)));
    }
}

static bool carry_out(Game *game, const Errand *errand, Error *error) {
    bool is_data = errand->kind == ERRAND_VALUE || errand->kind == ERRAND_TIMER;
    /* Air is never dug, so nothing would ever clear it away. */
    if (is_data && view_cell(world_view(game->world), errand->block) == CELL_AIR) return true;
    switch (errand->kind) {
    case ERRAND_CHANGE: {
        /* No player's name has a space. */
        char actor[PLAYER_NAME_SIZE];
        text_format(actor, sizeof actor, "the mod %s", errand->mod);
        game_change(game, errand->change, actor);
        return true;
    }
    case ERRAND_VALUE: {
        BlockValue value = {.bytes = errand->value};
        text_copy(value.mod, sizeof value.mod, errand->mod);
        text_copy(value.key, sizeof value.key, errand->key);
        return block_record_set_value(game, errand->block, &value, error);
    }
    case ERRAND_TIMER: block_record_set_due(game, errand->block, errand->due_ms); return true;
    case ERRAND_DROP: drops_put(game, errand->point, errand->stack); return true;
    default: return creatures_summon(game, errand->creature->name, errand->point, error);
    }
}

bool errands_run(Game *game, const Errand *errand, Error *error) {
    Errands *errands = game->errands;
    ChunkPos chunk = chunk_of(errand);
    Queue *queue = chunk_map_get(&errands->queues, chunk);
    if (!queue && view_cell(world_view(game->world), chunk_origin(chunk)) != CELL_UNLOADED)
        return carry_out(game, errand, error);
    if (errands->cost + errand_cost(errand) > ERRAND_COST_MAX ||
        (!queue && errands->queues.count >= ERRAND_CHUNKS_MAX))
        return FAIL(error,
                    "too much is waiting for land to load (%d changes or %d chunks); use hewn.load first",
                    ERRAND_COST_MAX, ERRAND_CHUNKS_MAX);
    if (!queue) {
        queue = mem_duplicate(&(Queue){.first = errands->mark + 1}, sizeof *queue);
        chunk_map_put(&errands->queues, chunk, queue);
        world_want(game->world, chunk, false);
    }
    Errand kept = *errand;
    if (kept.kind == ERRAND_VALUE)
        kept.value.data = kept.value.size ? mem_duplicate(kept.value.data, kept.value.size) : NULL;
    ARRAY_PUSH(queue->errands, kept);
    queue->last = ++errands->mark;
    errands->cost += errand_cost(errand);
    return true;
}

static void queue_destroy(Errands *errands, Queue *queue) {
    for (Errand *errand = queue->errands.items; errand < queue->errands.items + queue->errands.count;
         errand++) {
        errands->cost -= errand_cost(errand);
        if (errand->kind == ERRAND_VALUE) free((void *)errand->value.data);
    }
    ARRAY_FREE(queue->errands);
    free(queue);
}

static bool must_wait(void *context, ChunkPos chunk, void *value) {
    Game *game = context;
    Queue *queue = value;
    queue->presence = world_want(game->world, chunk, false);
    if (queue->presence != PRESENCE_READY) return true;
    Error error;
    for (size_t i = 0; i < queue->errands.count; i++)
        if (!carry_out(game, &queue->errands.items[i], &error))
            log_warning("a change by the mod %s was refused once its land had loaded: %s",
                        queue->errands.items[i].mod, error.text);
    if (activity_holds(game, chunk)) hooks_wake(game->hooks, chunk);
    queue_destroy(game->errands, queue);
    return false;
}

void errands_advance(Game *game) {
    if (game->errands->queues.count) chunk_map_filter(&game->errands->queues, must_wait, game);
}

static bool give_up(void *errands, ChunkPos chunk, void *queue) {
    log_error("chunk %d %d %d cannot be read, so what mods changed in it is lost", chunk.x, chunk.y, chunk.z);
    queue_destroy(errands, queue);
    return false;
}

void errands_finish(Game *game) {
    for (errands_advance(game); game->errands->queues.count && job_pool_pending(game->parts.jobs);
         errands_advance(game)) {
        job_pool_wait(game->parts.jobs);
        job_pool_collect(game->parts.jobs);
    }
    chunk_map_filter(&game->errands->queues, give_up, game->errands);
}

uint64_t errands_mark(const Game *game) { return game->errands->mark; }

Presence errands_progress(const Game *game, uint64_t after, uint64_t mark) {
    Presence all = PRESENCE_READY;
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; after < mark && (slot = chunk_map_next(&game->errands->queues, &cursor));) {
        const Queue *queue = slot->value;
        if (queue->first <= mark && queue->last > after && all != PRESENCE_UNREADABLE) all = queue->presence;
    }
    return all;
}
