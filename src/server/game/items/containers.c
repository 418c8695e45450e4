#include "server/game/items/containers.h"

#include "server/game/access.h"
#include "server/game/activity.h"
#include "server/game/entities/entities.h"

#include <string.h>

/* A step back from the edge of one's reach does not shut the lid. */
#define OPEN_RANGE (PLAYER_REACH + 2)

enum { FURNACES_PER_TICK = 64 };

static BlockUse use_at(const Game *game, BlockPos block) {
    return view_block(world_view(game->world), block)->use;
}

static bool has_open(const Player *player, BlockPos block) {
    return player->character.bag.open && block_equal(player->open.block, block);
}

static Stack *open_slots(Bag *bag, size_t *size) {
    *size = sizeof(Stack) * (bag->open == USE_CHEST     ? CHEST_SLOTS
                             : bag->open == USE_FURNACE ? FURNACE_SLOTS
                                                        : 0);
    return bag->slots + (bag->open == USE_CHEST ? PLACE_CHEST : PLACE_FURNACE_IN);
}

static void show(Game *game, Player *player, const Contents *contents) {
    size_t size;
    Stack *slots = open_slots(&player->character.bag, &size);
    memcpy(slots, contents->slots, size);
    if (contents->kind != BLOCK_DATA_FURNACE) return;
    player->open.furnace = furnace_progress(&contents->furnace, contents->slots, game->catalog);
    player->owes_bag = true;
}

static void set_alarm(Game *game, BlockPos block, uint32_t in_ms) {
    for (size_t i = game->furnaces.count; i-- > 0;)
        if (block_equal(game->furnaces.items[i].block, block)) ARRAY_REMOVE(game->furnaces, i, 1);
    if (in_ms) ARRAY_PUSH(game->furnaces, (FurnaceAlarm){block, game_time_ms(game) + in_ms});
}

static void set_glow(Game *game, BlockPos block, bool burning) {
    const BlockType *type = view_block(world_view(game->world), block);
    if (type->shape != SHAPE_FRONTED || burning == !!(type->variant & FRONTED_ON)) return;
    Cell switched = registry_variant(game->parts.registry, type->first_variant, type->variant ^ FRONTED_ON);
    game_change(game, change_of_block(block, switched), ACTOR_WORLD);
}

static void publish(Game *game, const Contents *contents) {
    contents_write(game, contents);
    for (size_t i = 0; i < game->players.count; i++)
        if (has_open(game->players.items[i], contents->block)) show(game, game->players.items[i], contents);
    if (contents->kind != BLOCK_DATA_FURNACE) return;
    uint32_t next_ms =
        furnace_next_event_ms(furnace_progress(&contents->furnace, contents->slots, game->catalog));
    set_alarm(game, contents->block, next_ms);
    set_glow(game, contents->block, next_ms > 0);
}

/* Reads a chest or a furnace as it is now. What a block held under another use is not lost, but falls out. */
static Contents read_current(Game *game, BlockPos block) {
    BlockDataKind kind = use_at(game, block) == USE_FURNACE ? BLOCK_DATA_FURNACE : BLOCK_DATA_CHEST;
    Contents contents = contents_read(game, block);
    if (contents.kind && contents.kind != kind) containers_spill(game, block);
    if (contents.kind != kind) contents = (Contents){.block = block, .kind = kind};
    if (kind != BLOCK_DATA_FURNACE) return contents;
    bool was_burning = contents.furnace.fuel_left_ms;
    if (furnace_advance(&contents.furnace, contents.slots, game->catalog, game_time_ms(game),
                        &game->random) ||
        was_burning)
        publish(game, &contents);
    return contents;
}

static void announce(Game *game, const Player *player, HappeningKind kind) {
    if (player->character.bag.open == USE_WORKBENCH) return;
    game_happen(game, (Happening){kind, block_centre(player->open.block), player->id,
                                  view_block(world_view(game->world), player->open.block)->item, 1});
}

void containers_close(Game *game, Player *player) {
    if (player->character.bag.open) announce(game, player, HAPPENING_CLOSED);
    bag_close(&player->character.bag);
}

void containers_open(Game *game, Player *player, BlockPos block) {
    containers_close(game, player);
    BlockUse use = use_at(game, block);
    Contents contents = use == USE_WORKBENCH ? (Contents){0} : read_current(game, block);
    player->character.bag.open = use;
    player->open = (OpenBlock){.block = block};
    player->owes_bag = true;
    show(game, player, &contents);
    announce(game, player, HAPPENING_OPENED);
}

static bool has_slots_open(const Player *player) {
    return player->character.bag.open == USE_CHEST || player->character.bag.open == USE_FURNACE;
}

void containers_check_open(Game *game, Player *player) {
    BlockPos block = player->open.block;
    if (vec3_distance(body_eyes(player->body.position), block_centre(block)) > OPEN_RANGE ||
        use_at(game, block) != player->character.bag.open ||
        (has_slots_open(player) && !access_is_open(game, player, block)))
        containers_close(game, player);
}

void containers_fetch(Game *game, Player *player) {
    containers_check_open(game, player);
    if (!has_slots_open(player)) return;
    Contents contents = read_current(game, player->open.block);
    show(game, player, &contents);
}

void containers_store(Game *game, Player *player) {
    if (!has_slots_open(player)) return;
    size_t size;
    const Stack *slots = open_slots(&player->character.bag, &size);
    Contents contents = contents_read(game, player->open.block);
    if (!memcmp(contents.slots, slots, size)) return;
    bool is_furnace = player->character.bag.open == USE_FURNACE;
    contents.kind = is_furnace ? BLOCK_DATA_FURNACE : BLOCK_DATA_CHEST;
    if (contents.slots[FURNACE_IN].item != slots[FURNACE_IN].item) contents.furnace.smelted_ms = 0;
    memcpy(contents.slots, slots, size);
    contents.furnace.updated_ms = game_time_ms(game);
    if (is_furnace)
        furnace_advance(&contents.furnace, contents.slots, game->catalog, game_time_ms(game), &game->random);
    publish(game, &contents);
}

Contents containers_empty(Game *game, BlockPos block) {
    Contents contents = contents_read(game, block);
    if (contents.kind == BLOCK_DATA_FURNACE) {
        furnace_advance(&contents.furnace, contents.slots, game->catalog, game_time_ms(game), &game->random);
        set_alarm(game, block, 0);
    }
    if (contents.kind) contents_write(game, &(Contents){.block = block, .kind = contents.kind});
    bool can_be_open = contents.kind || view_block(world_view(game->world), block)->use;
    for (size_t i = 0; can_be_open && i < game->players.count; i++)
        if (has_open(game->players.items[i], block)) containers_close(game, game->players.items[i]);
    return contents;
}

void containers_spill(Game *game, BlockPos block) {
    Contents contents = containers_empty(game, block);
    for (int i = 0; i < CARRIED_SLOTS; i++)
        if (contents.slots[i].count) drops_put(game, block_centre(block), contents.slots[i]);
}

void containers_wake(Game *game, ChunkPos chunk) {
    const BlockDataList *list = world_block_data(game->world, chunk);
    for (const BlockData *data = list->items; data < list->items + list->count; data++)
        if (data->kind == BLOCK_DATA_FURNACE) set_alarm(game, data->block, 1);
}

void containers_tick(Game *game) {
    int budget = FURNACES_PER_TICK;
    for (size_t i = 0; budget && i < game->furnaces.count;) {
        FurnaceAlarm alarm = game->furnaces.items[i];
        if (alarm.due_ms > game_time_ms(game)) {
            i++;
            continue;
        }
        ARRAY_REMOVE(game->furnaces, i, 1);
        if (!activity_holds(game, block_chunk(alarm.block)) || use_at(game, alarm.block) != USE_FURNACE)
            continue;
        read_current(game, alarm.block);
        budget--;
    }
}
