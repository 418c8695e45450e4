#include "support/test_items.h"

#include "server/game/actions.h"

static const char MOD[] =
    "hewn.block { name = 'rock', texture = 'stone.png', hardness = 2, tool = 'pickaxe' }\n"
    "hewn.block { name = 'ore', texture = 'stone.png', hardness = 4, tool = 'pickaxe', tool_tier = 2 }\n"
    "hewn.block { name = 'geode', texture = 'stone.png', hardness = 0,\n"
    "  drops = { { item = 'gem', min = 2, max = 4 }, { item = 'cap', chance = 0.5 } } }\n"
    "hewn.block { name = 'fire', texture = 'stone.png', shape = 'plant', damage = 20, title = 'Fire' }\n"
    "hewn.block { name = 'box', texture = 'stone.png', hardness = 0, use = 'chest' }\n"
    "hewn.item { name = 'gem', title = 'Gem', stack_size = 20, groups = 'shiny' }\n"
    "hewn.item { name = 'bar', title = 'Bar', groups = 'shiny' }\n"
    "hewn.item { name = 'peat', fuel = 3 }\n"
    "hewn.item { name = 'berry', heals = 7 }\n"
    "hewn.item { name = 'pick', title = 'Pick', tool = 'pickaxe', tier = 1, speed = 2, durability = 3 }\n"
    "hewn.item { name = 'drill', tool = 'pickaxe', tier = 2, speed = 8 }\n"
    "hewn.item { name = 'cap', slot = 'head', armour = 20, health = 10, bonus_armour = 9, durability = 500 }\n"
    "hewn.recipe { result = 'bar', ingredients = { ore = 1 }, station = 'furnace', seconds = 2 }\n"
    "hewn.recipe { result = 'gem', count = 4, ingredients = { rock = 1 } }\n"
    "hewn.recipe { result = 'cap', ingredients = { ['group:shiny'] = 2, gem = 1 }, station = 'workbench' }\n"
    "hewn.recipe { result = 'cap', ingredients = { gem = 9 } }\n"
    "hewn.recipe { result = 'berry', count = 2, ingredients = { gem = 3, rock = 1 } }\n"
    "hewn.recipe { result = 'rock', ingredients = { gem = 4 } }\n";

TestGame test_items_open(bool with_mod) {
    test_write("mods/t/init.lua", MOD);
    return test_game_open_with("world", (GameRules){.max_players = 8}, with_mod ? "mods" : NULL);
}

ItemId test_item(const TestGame *test, const char *name) {
    ItemId item;
    REQUIRE_OK(catalog_find(test->game->catalog, name, &item, &error));
    return item;
}

Cell test_block(const TestGame *test, const char *name) {
    Cell cell;
    REQUIRE_OK(registry_find(test->folder->registry, name, &cell, &error));
    return cell;
}

void test_set_block(TestGame *test, BlockPos block, const char *name) {
    test_game_fill(test, block, block, test_block(test, name));
}

Player *test_join_bare(TestGame *test, const char *name) {
    Player *player = test_game_join(test, name);
    player->character.bag = (Bag){0};
    return player;
}

Stack *test_put(TestGame *test, Player *player, Place place, const char *item, int count) {
    Stack *slot = &player->character.bag.slots[place];
    *slot = (Stack){.item = test_item(test, item), .count = (uint16_t)count};
    return slot;
}

int test_carried(const TestGame *test, const Player *player, const char *item) {
    int count = 0;
    for (const Stack *slot = player->character.bag.slots; slot < player->character.bag.slots + CARRIED_SLOTS;
         slot++)
        if (!strcmp(catalog_item(test->game->catalog, slot->item)->name, item)) count += slot->count;
    return count;
}

uint32_t test_submit(Player *player, EditMessage edit) {
    edit.sequence = player->edits_done + (uint32_t)player->edits.count + 1;
    edit.selected = (uint32_t)player->character.bag.selected;
    REQUIRE_OK(actions_receive_edit(player, &edit, &error));
    return edit.sequence;
}

const char *test_edit(TestGame *test, Player *player, EditMessage edit) {
    test->game->events.count = 0;
    uint32_t sequence = test_submit(player, edit);
    while (player->edits.count) {
        job_pool_wait(test->game->parts.jobs);
        game_update(test->game, test->game->now + 0.11);
    }
    const ResultMessage *answer = test_game_answer(test, player, sequence);
    return answer ? answer->why : "";
}

const char *test_request(TestGame *test, Player *player, BagRequest request) {
    bag_note_seen(&player->character.bag, &request);
    return test_edit(test, player, (EditMessage){EDIT_REQUEST, .request = request});
}

const Message *test_last_sent(const TestGame *test, const Player *player, MessageType type) {
    for (size_t i = test->game->events.count; i-- > 0;) {
        const GameEvent *event = &test->game->events.items[i];
        if (event->player == player->id && event->message.type == type) return &event->message;
    }
    return NULL;
}
