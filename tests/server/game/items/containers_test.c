#include "server/game/items/contents.h"
#include "support/test_items.h"

#define SPOT AT(-1, 0, 2)

static TestGame test;
static Player *ada, *bo;

static void begin(const char *block) {
    test = test_items_open(true);
    ada = test_join_bare(&test, "Ada");
    bo = test_join_bare(&test, "Bo");
    test_set_block(&test, SPOT, block);
    ACCEPTED(TEST_CLICK(&test, ada, SPOT));
    ACCEPTED(TEST_CLICK(&test, bo, SPOT));
}

static void store(Place place, const char *item, int count) {
    test_put(&test, ada, 0, item, count);
    ACCEPTED(TEST_MOVE(&test, ada, 0, place, (uint32_t)count));
}

TEST(two_players_see_one_chest_and_only_one_gets_a_stack) {
    begin("base:chest");
    store(PLACE_CHEST + 35, "t:gem", 9);
    REQUIRE(test_last_sent(&test, bo, MSG_BAG)->bag.bag.slots[PLACE_CHEST + 35].count == 9);
    BagRequest take = {BAG_MOVE, PLACE_CHEST + 35, 3, .count = 9};
    bag_note_seen(&bo->character.bag, &take);
    test_submit(ada, (EditMessage){EDIT_REQUEST, .request = take});
    REQUIRE_CONTAINS(test_edit(&test, bo, (EditMessage){EDIT_REQUEST, .request = take}), "just changed");
    REQUIRE(test_carried(&test, ada, "t:gem") == 9 && !test_carried(&test, bo, "t:gem"));
    test_game_close(&test);
}

TEST(a_chest_dug_while_another_has_it_open_gives_its_contents_once) {
    begin("base:chest");
    store(PLACE_CHEST, "t:gem", 9);
    BagRequest take = {BAG_MOVE, PLACE_CHEST, 3, .count = 9};
    bag_note_seen(&bo->character.bag, &take);
    ACCEPTED(TEST_DIG(&test, ada, SPOT));
    REQUIRE(test_last_sent(&test, bo, MSG_BAG)->bag.bag.open == USE_NONE);
    ACCEPTED(TEST_PLACE(&test, ada, SPOT, "base:chest"));
    REQUIRE_CONTAINS(test_edit(&test, bo, (EditMessage){EDIT_REQUEST, .request = take}), "No chest is open");
    REQUIRE(test_carried(&test, ada, "t:gem") == 9 && !test_carried(&test, bo, "t:gem"));
    REQUIRE(!contents_read(test.game, SPOT).kind);
    test_game_close(&test);
}

TEST(a_chest_closes_behind_a_player_who_walks_away) {
    begin("base:chest");
    test_game_steps(bo, KEY_FORWARD, 150, (uint8_t)bo->edits_done);
    test_game_run(&test, 1);
    REQUIRE(ada->character.bag.open == USE_CHEST && bo->character.bag.open == USE_NONE);
    REQUIRE_CONTAINS(TEST_CLICK(&test, bo, SPOT), "out of reach");
    test_game_close(&test);
}

TEST(a_furnace_takes_only_what_suits_each_slot) {
    begin("base:furnace");
    test_put(&test, ada, 0, "t:gem", 1);
    REQUIRE_CONTAINS(TEST_MOVE(&test, ada, 0, PLACE_FURNACE_IN, 1), "can't make anything");
    REQUIRE_CONTAINS(TEST_MOVE(&test, ada, 0, PLACE_FURNACE_FUEL, 1), "doesn't burn");
    REQUIRE_CONTAINS(TEST_MOVE(&test, ada, 0, PLACE_FURNACE_OUT, 1), "what the furnace makes");
    store(PLACE_FURNACE_FUEL, "t:peat", 2);
    test_game_run(&test, 100);
    REQUIRE(ada->character.bag.slots[PLACE_FURNACE_FUEL].count == 2);
    test_game_close(&test);
}

static bool glows(void) { return block_shines(view_block(world_view(test.game->world), SPOT)); }

TEST(a_furnace_smelts_as_far_as_its_fuel_goes_and_shows_its_progress) {
    begin("base:furnace");
    store(PLACE_FURNACE_IN, "t:ore", 5);
    REQUIRE(!glows());
    store(PLACE_FURNACE_FUEL, "t:peat", 1);
    FurnaceProgress progress = test_last_sent(&test, bo, MSG_BAG)->bag.furnace;
    REQUIRE(glows() && progress.smelt_ms == 2000 && progress.fuel_left_ms == 3000);
    const Stack *slots = bo->character.bag.slots;
    test_game_run(&test, 39);
    REQUIRE(!slots[PLACE_FURNACE_OUT].count);
    test_game_run(&test, 2);
    REQUIRE(slots[PLACE_FURNACE_OUT].item == test_item(&test, "t:bar") && slots[PLACE_FURNACE_IN].count == 4);
    test_game_run(&test, 60);
    REQUIRE(!glows() && slots[PLACE_FURNACE_OUT].count == 1);
    /* The second that was left of the first piece of fuel still counts. */
    store(PLACE_FURNACE_FUEL, "t:peat", 1);
    test_game_run(&test, 61);
    ck_assert_int_eq(slots[PLACE_FURNACE_OUT].count, 3);
    test_game_close(&test);
}

TEST(a_furnace_goes_on_while_nobody_is_there) {
    begin("base:furnace");
    store(PLACE_FURNACE_IN, "t:ore", 30);
    store(PLACE_FURNACE_FUEL, "t:peat", 25);
    double now = test.game->now;
    int64_t zero = test.game->unix_ms_at_zero;
    test_game_close(&test);
    test = test_items_open(true);
    test.game->unix_ms_at_zero = zero;
    game_update(test.game, now + 3600);
    test_game_join(&test, "Ada");
    test_game_run(&test, 20);
    Contents contents = contents_read(test.game, SPOT);
    REQUIRE(!glows() && contents.slots[FURNACE_OUT].count == 30 && contents.slots[FURNACE_FUEL].count == 5);
    test_game_close(&test);
}
