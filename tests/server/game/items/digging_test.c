#include "server/game/actions.h"
#include "support/test_items.h"

#define SPOT AT(2, 0, 0)

static TestGame test;
static Player *ada;

static void begin(void) {
    test = test_items_open(true);
    ada = test_join_bare(&test, "Ada");
}

/* Returns the time, in hundredths of a second, from the start of a dig until the server lets it end. */
static int time_to_dig(const char *block, bool announced) {
    test_set_block(&test, SPOT, block);
    game_update(test.game, test.game->now + 60);
    actions_receive_dig(test.game, ada, (DigMessage){true, announced ? SPOT : AT(3, 0, 0)});
    game_update(test.game, test.game->now + 0.2);
    test_submit(ada, (EditMessage){.block = SPOT});
    int hundredths = 20;
    for (game_update(test.game, test.game->now); ada->edits.count; hundredths++)
        game_update(test.game, test.game->now + 0.01001);
    return hundredths;
}

TEST(the_server_holds_a_dig_for_the_time_that_hardness_and_tool_give) {
    begin();
    ck_assert_int_eq(time_to_dig("t:rock", true), 190);
    ck_assert_int_eq(time_to_dig("t:rock", false), 210);
    ada->character.bag.selected = 8;
    test_put(&test, ada, PLACE_HOTBAR + 8, "t:pick", 1);
    ck_assert_int_eq(time_to_dig("t:rock", true), 95);
    test_put(&test, ada, PLACE_HOTBAR + 8, "t:drill", 1);
    ck_assert_int_eq(time_to_dig("t:ore", true), 48);
    REQUIRE(test_carried(&test, ada, "t:rock") == 3 && test_carried(&test, ada, "t:ore") == 1);
    test_game_close(&test);
}

TEST(digs_that_are_sent_together_take_their_time_in_turn) {
    begin();
    for (int y = 0; y < 3; y++) {
        test_set_block(&test, AT(2, y, 0), "t:rock");
        actions_receive_dig(test.game, ada, (DigMessage){true, AT(2, y, 0)});
        test_submit(ada, (EditMessage){.block = AT(2, y, 0)});
    }
    test_game_run(&test, 5 * TICKS_PER_SECOND);
    ck_assert_int_eq(test_carried(&test, ada, "t:rock"), 2);
    test_game_close(&test);
}

TEST(a_block_that_wants_a_better_tool_stays_and_a_tool_wears_out) {
    begin();
    test_put(&test, ada, PLACE_HOTBAR, "t:pick", 1);
    test_set_block(&test, SPOT, "t:ore");
    REQUIRE_CONTAINS(TEST_DIG(&test, ada, SPOT), "takes a better tool");
    REQUIRE(test_game_cell(&test, SPOT) != CELL_AIR);
    for (int uses = 0; uses < 3; uses++) {
        REQUIRE(test_carried(&test, ada, "t:pick") && ada->character.bag.slots[PLACE_HOTBAR].wear == uses);
        test_set_block(&test, SPOT, "t:rock");
        ACCEPTED(TEST_DIG(&test, ada, SPOT));
    }
    REQUIRE(!test_carried(&test, ada, "t:pick") && test_carried(&test, ada, "t:rock") == 3);
    ck_assert_str_eq(test_last_sent(&test, ada, MSG_CHAT)->text, "Pick has worn out");
    test_game_close(&test);
}

TEST(of_two_who_dig_one_block_one_gets_the_drop) {
    begin();
    Player *bo = test_join_bare(&test, "Bo");
    test_set_block(&test, SPOT, "t:rock");
    test_submit(ada, (EditMessage){.block = SPOT});
    REQUIRE_CONTAINS(TEST_DIG(&test, bo, SPOT), "nothing to dig");
    REQUIRE(test_carried(&test, ada, "t:rock") == 1 && !test_carried(&test, bo, "t:rock"));
    test_game_close(&test);
}

TEST(drops_follow_their_ranges_and_chances) {
    begin();
    int caps = 0, seen = 0;
    for (int i = 0; i < 200; i++) {
        ada->character.bag = (Bag){0};
        test_set_block(&test, SPOT, "t:geode");
        ACCEPTED(TEST_DIG(&test, ada, SPOT));
        seen |= 1 << test_carried(&test, ada, "t:gem");
        caps += test_carried(&test, ada, "t:cap");
    }
    REQUIRE(seen == (1 << 2 | 1 << 3 | 1 << 4) && caps > 70 && caps < 130);
    test_game_close(&test);
}

TEST(placing_and_digging_any_block_never_gains_one) {
    begin();
    const Registry *registry = test.folder->registry;
    test_set_block(&test, AT(3, 0, 0), "base:stone");
    int placed = 0;
    for (Cell cell = 1; cell < registry->blocks.count; cell++) {
        const BlockType *type = registry_block(registry, cell);
        const Loot *loot = &registry->catalog.loot.items[type->loot.first];
        if (!type->item || type->tool_tier || type->loot.count != 1 || loot->item != type->item) continue;
        ada->character.bag = (Bag){0};
        EditMessage edit = {.block = SPOT, .cell = cell};
        REQUIRE(*test_edit(&test, ada, edit));
        test_put(&test, ada, 5, type->name, 1);
        bool accepted = !*test_edit(&test, ada, edit);
        ck_assert_int_eq(test_carried(&test, ada, type->name), !accepted);
        if (accepted)
            ACCEPTED(TEST_DIG(&test, ada, AT(2, test_game_cell(&test, AT(2, 1, 0)) ? cell % 2 : 0, 0)));
        ck_assert_msg(test_carried(&test, ada, type->name) == 1, "%s",
                      registry_cell_name(registry, cell).text);
        placed += accepted;
    }
    ck_assert_int_gt(placed, 200);
    test_game_close(&test);
}

TEST(a_double_slab_costs_and_yields_two) {
    begin();
    test_put(&test, ada, 0, "base:oak_slab", 2);
    REQUIRE_CONTAINS(TEST_PLACE(&test, ada, SPOT, "base:oak_slab[double]"), "one half at a time");
    ACCEPTED(TEST_PLACE(&test, ada, SPOT, "base:oak_slab"));
    ACCEPTED(TEST_PLACE(&test, ada, SPOT, "base:oak_slab[double]"));
    REQUIRE(!test_carried(&test, ada, "base:oak_slab"));
    ACCEPTED(TEST_DIG(&test, ada, SPOT));
    ck_assert_int_eq(test_carried(&test, ada, "base:oak_slab"), 2);
    test_game_close(&test);
}

TEST(a_bucket_carries_still_water) {
    begin();
    test_set_block(&test, AT(2, -1, 0), "base:water");
    REQUIRE_CONTAINS(TEST_DIG(&test, ada, AT(2, -1, 0)), "bucket");
    test_put(&test, ada, PLACE_HOTBAR, "base:bucket", 1);
    ACCEPTED(TEST_DIG(&test, ada, AT(2, -1, 0)));
    REQUIRE(ada->character.bag.slots[PLACE_HOTBAR].item == test_item(&test, "base:water_bucket"));
    ACCEPTED(TEST_PLACE(&test, ada, AT(3, 0, 0), "base:water"));
    REQUIRE(test_carried(&test, ada, "base:bucket") == 1 && !test_carried(&test, ada, "base:water_bucket"));
    REQUIRE(test_game_cell(&test, AT(3, 0, 0)) == test.water);
    test_game_close(&test);
}
