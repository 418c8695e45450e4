/* Several players do random things with items, while a ledger holds how many of each must exist. */
#include "server/game/entities/entities.h"
#include "server/game/items/contents.h"
#include "server/game/items/health.h"
#include "server/game/items/owner.h"
#include "support/test_items.h"

enum { ACTIONS = 100000, PLAYERS = 4, ACTIONS_PER_TICK = 25, ACTIONS_PER_RESTART = 12500, PLENTY = 300 };

static const char *const GOODS[] = {"t:rock", "t:gem", "t:ore", "t:berry", "t:cap", "t:box"};
static const char *const NAMES[PLAYERS] = {"Ada", "Bo", "Cleo", "Dev"};
/* Two chests in different chunks, and a furnace, which has no fuel. */
static const BlockPos STORES[] = {{{-1, 0, -2}}, {{0, 0, 1}}, {{2, 0, 0}}};
enum { BOX = COUNT_OF(GOODS) - 1, OTHER = COUNT_OF(GOODS), CHESTS = 2 };

static TestGame test;
static Random dice = {4};
static Player *players[PLAYERS];
static Bag views[PLAYERS]; /* What each client last saw, which is often out of date. */
static ItemId ids[OTHER];
static int ledger[OTHER + 1], accepted[BAG_VERB_COUNT], stale, recovered;

static int roll(int count) { return random_between(&dice, 0, count - 1); }

static size_t good_of(ItemId item) {
    size_t good = 0;
    while (good < OTHER && ids[good] != item) good++;
    return good;
}

static void tally(const Stack *slots, int *counts) {
    for (const Stack *slot = slots; slot < slots + CARRIED_SLOTS; slot++) {
        REQUIRE(!slot->item == !slot->count &&
                slot->count <= catalog_item(test.game->catalog, slot->item)->stack_size);
        counts[good_of(slot->item)] += slot->count;
    }
}

static const BlockDataList *block_data(int quarter) {
    return world_block_data(test.game->world, CHUNK(-(quarter / 2), 0, -(quarter % 2)));
}

static void require_balance(int action) {
    Game *game = test.game;
    int counts[OTHER + 1] = {0};
    /* The stored bags are counted, so a change that was not saved shows too. */
    for (size_t i = 0; i < game->accounts.known.count; i++) {
        Character stored;
        REQUIRE(character_decode(buffer_span(&game->accounts.known.items[i]->bags[0]), game->catalog, false,
                                 &stored));
        tally(stored.bag.slots, counts);
    }
    for (int quarter = 0; quarter < 4; quarter++)
        for (size_t i = 0; i < block_data(quarter)->count; i++) {
            Contents contents = contents_read(game, block_data(quarter)->items[i].block);
            tally(contents.slots, counts);
        }
    for (size_t good = 0; good < OTHER; good++) counts[good] += (int)drops_count(game, ids[good]);
    for (int i = 0; i < CHESTS; i++)
        counts[BOX] += view_block(world_view(game->world), STORES[i])->use == USE_CHEST;
    for (size_t good = 0; good <= OTHER; good++)
        if (counts[good] != ledger[good])
            ck_abort_msg("after action %d there are %d of good %zu, not %d", action, counts[good], good,
                         ledger[good]);
}

/* Slots that hold something are likelier, or most requests would be refused. */
static Place some_place(const Bag *view, int tries) {
    Place place = (Place)roll(view->open ? PLACE_COUNT : CARRIED_SLOTS + 1);
    while (--tries && !view->slots[place].count) place = (Place)roll(PLACE_COUNT);
    return place;
}

static BagRequest some_request(const Bag *view) {
    static const BagVerb VERBS[] = {BAG_MOVE, BAG_MOVE, BAG_MOVE, BAG_MOVE,    BAG_MOVE,  BAG_SEND, BAG_SEND,
                                    BAG_SEND, BAG_USE,  BAG_DROP, BAG_DESTROY, BAG_CRAFT, BAG_CRAFT};
    BagRequest request = {VERBS[roll(COUNT_OF(VERBS))], .from = some_place(view, 12)};
    request.to = some_place(view, 2);
    int there = view->slots[request.from].count;
    request.count = (uint32_t)(roll(2) ? there : roll(there + 2));
    if (request.verb == BAG_CRAFT) {
        request.index = (uint32_t)test.game->catalog->crafts.count - 1 - (uint32_t)roll(3);
        request.count = 1 + (uint32_t)roll(3);
    }
    if (!roll(60)) request.verb = roll(2) ? BAG_CLOSE : BAG_CONJURE;
    bag_note_seen(view, &request);
    return request;
}

static void request_something(Player *player, const Bag *view) {
    BagRequest request = some_request(view);
    const char *refusal = test_edit(&test, player, (EditMessage){EDIT_REQUEST, .request = request});
    stale += strstr(refusal, "just changed") != NULL;
    if (*refusal) return;
    accepted[request.verb]++;
    ItemId seen = request.seen_from.item;
    if (request.verb == BAG_DESTROY) ledger[good_of(seen)] -= (int)request.count;
    if (request.verb == BAG_USE && catalog_item(test.game->catalog, seen)->heals) ledger[good_of(seen)]--;
    if (request.verb != BAG_CRAFT) return;
    const Craft *craft = &test.game->catalog->crafts.items[request.index];
    ledger[good_of(craft->result)] += craft->count * (int)request.count;
    for (uint32_t i = 0; i < craft->ingredient_count; i++)
        ledger[good_of(craft->ingredients[i].item)] -= craft->ingredients[i].count * (int)request.count;
}

static void visit_graves(Player *player) {
    for (int quarter = 0; quarter < 4; quarter++)
        for (size_t i = block_data(quarter)->count; i-- > 0;) {
            BlockData data = block_data(quarter)->items[i];
            if (data.kind != BLOCK_DATA_GRAVE) continue;
            recovered += !*test_edit(&test, player, (EditMessage){.block = data.block, .uses = roll(2)});
            break;
        }
}

static void rebuild_a_chest(Player *player) {
    BlockPos block = STORES[roll(CHESTS)];
    if (view_block(world_view(test.game->world), block)->use != USE_CHEST) {
        TEST_PLACE(&test, player, block, "t:box");
    } else if (roll(2)) {
        TEST_DIG(&test, player, block);
    } else {
        test_set_block(&test, block, "air");
        ledger[BOX]--;
    }
}

static void give_something(Player *player) {
    size_t good = (size_t)roll(OTHER);
    int count = 1 + roll(catalog_item(test.game->catalog, ids[good])->stack_size);
    if (ledger[good] > (count > 1 ? PLENTY : 10)) return;
    owner_give(test.game, player, (Stack){.item = ids[good], .count = (uint16_t)count});
    ledger[good] += count;
}

static void act(int who) {
    Player *player = players[who];
    int choice = roll(1000);
    if (!player->character.health) {
        test_edit(&test, player, (EditMessage){.kind = EDIT_RESPAWN});
    } else if (choice < 5) {
        /* It leaves with a request that has not run yet, or is replaced by a second login. */
        test_submit(player, (EditMessage){EDIT_REQUEST, .request = some_request(&views[who])});
        if (roll(2)) game_leave(test.game, player);
        require_balance(-1);
        players[who] = test_game_join(&test, NAMES[who]);
    } else if (choice < 12) {
        health_harm(test.game, player, (Harm){roll(60), .cause = "was unlucky"});
    } else if (choice < 20) {
        visit_graves(player);
    } else if (choice < 30) {
        rebuild_a_chest(player);
    } else if (choice < 50) {
        player->body.position = POINT(roll(7) - 2.5, 0, roll(7) - 2.5);
    } else if (choice < 110) {
        give_something(player);
    } else if (choice < 170) {
        TEST_CLICK(&test, player, STORES[roll(COUNT_OF(STORES))]);
    } else {
        if (!roll(3)) views[who] = player->character.bag;
        request_something(player, &views[who]);
    }
    owner_settle(test.game, players[who]);
}

static void start(bool is_new) {
    test = test_items_open(true);
    for (size_t good = 0; good < OTHER; good++) ids[good] = test_item(&test, GOODS[good]);
    for (int who = 0; who < PLAYERS; who++)
        players[who] = (is_new ? test_join_bare : test_game_join)(&test, NAMES[who]);
    if (is_new) test_set_block(&test, STORES[CHESTS], "base:furnace");
    test_game_run(&test, TICKS_PER_SECOND);
}

TEST(every_item_balances_through_a_hundred_thousand_random_actions) {
    start(true);
    for (int action = 1; action <= ACTIONS; action++) {
        act(roll(PLAYERS));
        if (action % ACTIONS_PER_TICK == 0) {
            game_tick(test.game);
            test.game->events.count = 0;
        }
        if (action % ACTIONS_PER_RESTART == 0) {
            test_game_close(&test);
            start(false);
        }
        require_balance(action);
    }
    for (int verb = 0; verb <= BAG_CRAFT; verb++) ck_assert_int_gt(accepted[verb], 500);
    REQUIRE(!accepted[BAG_CONJURE]);
    ck_assert_int_gt(stale, 500);
    ck_assert_int_gt(recovered, 20);
    test_game_close(&test);
}
