/* An active chunk with plants that grow has a garden: a list of when each is due. It is not stored. A plant
 * that wakes has a random share of its stage behind it, so on average sleep loses no growth that was made. */
#include "common/world/chunk_codec.h"
#include "server/game/activity.h"
#include "server/game/nature/workings.h"

enum {
    VISIT_TICKS = TICKS_PER_SECOND,
    WATER_REACH = 4,
    LAMP_REACH = 4,
    SKY_REACH = 64,
    /* Of a stage's time, what it takes near water. */
    WATERED_PERCENT = 70,
    SPREAD_PERCENT = 15,
};

typedef struct Sprout {
    uint16_t at; /* Its cell_index(). */
    Cell cell;
    uint32_t due;    /* The game's tick. */
    bool has_waited; /* It was dry when it was first due, and has served the rest. */
} Sprout;

typedef ARRAY(Sprout) Sprouts;

typedef struct Garden {
    ChunkPos pos;
    Sprouts sprouts; /* In order of `at`. */
    bool is_stale, has_just_woken;
} Garden;

static Garden *garden_at(Game *game, ChunkPos pos) {
    Garden *garden = chunk_map_get(&game->nature->gardens, pos);
    if (!garden) {
        garden = mem_duplicate(&(Garden){.pos = pos}, sizeof *garden);
        chunk_map_put(&game->nature->gardens, pos, garden);
    }
    garden->is_stale = true;
    return garden;
}

static void garden_destroy(Garden *garden) {
    ARRAY_FREE(garden->sprouts);
    free(garden);
}

void growth_note_planting(Game *game, ChunkPos chunk) {
    if (activity_holds(game, chunk)) garden_at(game, chunk);
}

static bool grows(const BlockType *type) { return type->grow_ms; }

void growth_wake(Game *game, ChunkPos chunk) {
    if (chunk_map_get(&game->nature->gardens, chunk) ||
        chunk_encoded_has(world_encoded(game->world, chunk), game->parts.registry, grows))
        garden_at(game, chunk)->has_just_woken = true;
}

static uint32_t tick_after(Game *game, const BlockType *type, int percent) {
    int varied = random_between(&game->random, 100 - SPREAD_PERCENT, 100 + SPREAD_PERCENT);
    return game->tick +
           (uint32_t)((double)type->grow_ms / 1000 * TICKS_PER_SECOND * percent / 100 * varied / 100);
}

/* Lists the plants afresh. Those that were there keep their time. */
static void survey(Game *game, Garden *garden) {
    const Chunk *cells = world_cells(game->world, garden->pos);
    Sprouts old = garden->sprouts;
    garden->sprouts = (Sprouts){0};
    size_t next = 0;
    for (int at = 0; at < CHUNK_CELLS; at++) {
        Cell cell = chunk_cell(cells, at);
        const BlockType *type = registry_block(game->parts.registry, cell);
        if (!grows(type)) continue;
        while (next < old.count && old.items[next].at < at) next++;
        if (next < old.count && old.items[next].at == at && old.items[next].cell == cell) {
            ARRAY_PUSH(garden->sprouts, old.items[next]);
            continue;
        }
        int left =
            garden->has_just_woken ? random_between(&game->random, 1, WATERED_PERCENT) : WATERED_PERCENT;
        ARRAY_PUSH(garden->sprouts, (Sprout){(uint16_t)at, cell, tick_after(game, type, left), false});
    }
    ARRAY_FREE(old);
    garden->is_stale = garden->has_just_woken = false;
    nature_spend(game, CHUNK_CELLS / (8 * READS_PER_COST));
}

static bool is_near(Game *game, BlockBox box, bool (*test)(const BlockType *)) {
    int reads = 0;
    bool found = false;
    FOR_BOX (BlockPos, at, box)
        if (!found) reads++, found = test(nature_block(game, at));
    nature_spend(game, 1 + reads / READS_PER_COST);
    return found;
}

static bool waters(const BlockType *type) { return type->liquid && !type->damage; }

static bool is_watered(Game *game, BlockPos block) {
    BlockBox box = box_around(block, WATER_REACH);
    box.min.y = block.y - 1;
    box.max.y = block.y;
    return is_near(game, box, waters);
}

bool growth_is_under_sky(Game *game, BlockPos block) {
    nature_spend(game, 1);
    for (int i = 0; i < SKY_REACH; i++) {
        block.y++;
        if (nature_cell(game, block) == CELL_UNLOADED) break;
        if (block_closed_faces(nature_block(game, block))) return false;
    }
    return true;
}

static bool can_thrive(Game *game, BlockPos block, const BlockType *type) {
    return (!type->needs_soil || nature_block(game, block_beside(block, FACE_BOTTOM))->soil) &&
           (growth_is_under_sky(game, block) || is_near(game, box_around(block, LAMP_REACH), block_shines));
}

static void tend(Game *game, Garden *garden, Sprout *sprout) {
    BlockPos block = chunk_block(garden->pos, cell_local(sprout->at));
    const BlockType *type = registry_block(game->parts.registry, sprout->cell);
    /* This is also how long one waits that cannot grow yet. */
    sprout->due = tick_after(game, type, 100 - WATERED_PERCENT);
    if (nature_cell(game, block) == sprout->cell) {
        bool is_ready = sprout->has_waited || is_watered(game, block);
        sprout->has_waited = true;
        if (!is_ready || !can_thrive(game, block, type)) return;
        if (type->grows_to) nature_set(game, block, type->grows_to);
        else if (!saplings_grow(game, block)) return;
    }
    sprout->cell = CELL_AIR;
    garden->is_stale = true;
}

static void visit(Game *game, Garden *garden, int reserve) {
    if (garden->is_stale) survey(game, garden);
    for (size_t i = 0; i < garden->sprouts.count && game->nature->budget > reserve; i++)
        if ((int32_t)(game->tick - garden->sprouts.items[i].due) >= 0)
            tend(game, garden, &garden->sprouts.items[i]);
}

void growth_advance(Game *game, int reserve) {
    ChunkMap *gardens = &game->nature->gardens;
    ARRAY(Garden *) due = {0};
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(gardens, &cursor));)
        if ((random_at(0, slot->pos.x, slot->pos.y, slot->pos.z) + game->tick) % VISIT_TICKS == 0)
            ARRAY_PUSH(due, slot->value);
    for (size_t i = 0; i < due.count; i++) {
        /* They take turns to be first. */
        Garden *garden = due.items[(i + game->tick / VISIT_TICKS) % due.count];
        bool is_active = activity_holds(game, garden->pos);
        if (is_active && game->nature->budget > reserve) visit(game, garden, reserve);
        if (!is_active || (!garden->is_stale && !garden->sprouts.count))
            garden_destroy(chunk_map_remove(gardens, garden->pos));
    }
    ARRAY_FREE(due);
}

void growth_end(Nature *nature) {
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&nature->gardens, &cursor));) garden_destroy(slot->value);
    chunk_map_free(&nature->gardens);
}
