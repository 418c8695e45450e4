#include "server/game/items/owner.h"
#include "support/test_items.h"

#define HOTBAR(slot) ((Place)(PLACE_HOTBAR + (slot)))

static TestGame test;
static Player *ada;

static Stack *begin(void) {
    test = test_items_open(true);
    ada = test_join_bare(&test, "Ada");
    return ada->character.bag.slots;
}

static void reopen(bool with_mod) {
    test_game_close(&test);
    test = test_items_open(with_mod);
    ada = test_game_join(&test, "Ada");
}

static const char *craft(const char *item, int times) {
    uint32_t index = 0;
    while (test.game->catalog->crafts.items[index].result != test_item(&test, item)) index++;
    return test_request(&test, ada, (BagRequest){BAG_CRAFT, .count = (uint32_t)times, .index = index});
}

TEST(stacks_move_split_merge_and_swap) {
    Stack *slots = begin();
    test_put(&test, ada, 0, "t:gem", 15);
    test_put(&test, ada, 1, "t:gem", 12);
    test_put(&test, ada, 2, "t:bar", 1);
    ACCEPTED(TEST_MOVE(&test, ada, 0, 3, 4));
    REQUIRE(slots[0].count == 11 && slots[3].count == 4);
    ACCEPTED(TEST_MOVE(&test, ada, 0, 1, 11));
    REQUIRE(slots[0].count == 3 && slots[1].count == 20);
    ck_assert_str_eq(TEST_MOVE(&test, ada, 0, 1, 3), "That stack is full");
    REQUIRE_CONTAINS(TEST_MOVE(&test, ada, 0, 2, 1), "Part of a stack");
    REQUIRE_CONTAINS(TEST_MOVE(&test, ada, 0, 9, 4), "only 3");
    REQUIRE_CONTAINS(TEST_MOVE(&test, ada, 9, 0, 1), "nothing in that slot");
    REQUIRE_CONTAINS(TEST_MOVE(&test, ada, 0, PLACE_CHEST, 1), "No chest is open");
    ACCEPTED(TEST_MOVE(&test, ada, 0, 2, 3));
    REQUIRE(slots[0].item == test_item(&test, "t:bar") && slots[2].count == 3);
    ACCEPTED(test_request(&test, ada, (BagRequest){BAG_SEND, 1, .count = 20}));
    REQUIRE(!slots[1].item && slots[HOTBAR(0)].count == 20);
    test_game_close(&test);
}

TEST(gear_counts_only_in_its_slot_and_refusals_come_as_chat) {
    Stack *slots = begin();
    const Bag *bag = &ada->character.bag;
    test_put(&test, ada, HOTBAR(0), "t:cap", 1)->bonuses[STAT_ARMOUR] = 5;
    test_put(&test, ada, 1, "base:sword", 1);
    REQUIRE(bag_stats(test.game->catalog, bag).values[STAT_ARMOUR] == 0);
    ck_assert_str_eq(TEST_MOVE(&test, ada, 1, PLACE_HEAD, 1), "That doesn't go on your head");
    ck_assert_str_eq(test_last_sent(&test, ada, MSG_CHAT)->text, "That doesn't go on your head");
    ACCEPTED(TEST_USE(&test, ada, HOTBAR(0)));
    ck_assert_str_eq(TEST_MOVE(&test, ada, PLACE_HEAD, 1, 1), "That doesn't go on your head");
    ACCEPTED(TEST_USE(&test, ada, 1));
    Stats stats = bag_stats(test.game->catalog, bag);
    REQUIRE(stats.values[STAT_DAMAGE] == 20 && stats.values[STAT_HEALTH] == 110 &&
            stats.values[STAT_ARMOUR] == 25);
    ada->character.health = 110;
    ACCEPTED(TEST_USE(&test, ada, PLACE_HEAD));
    REQUIRE(slots[0].bonuses[STAT_ARMOUR] == 5 && ada->character.health == 100);
    test_game_close(&test);
}

TEST(a_stale_request_never_moves_the_wrong_item) {
    Stack *slots = begin();
    test_put(&test, ada, 0, "t:gem", 5);
    BagRequest stale[] = {{BAG_MOVE, 0, 7, .count = 5},
                          {BAG_SEND, 0, .count = 5},
                          {BAG_DESTROY, 0, .count = 5},
                          {BAG_DROP, 0, .count = 5},
                          {.verb = BAG_USE}};
    for (size_t i = 0; i < COUNT_OF(stale); i++) bag_note_seen(&ada->character.bag, &stale[i]);
    test_put(&test, ada, 0, "t:berry", 5);
    for (size_t i = 0; i < COUNT_OF(stale); i++)
        REQUIRE_CONTAINS(test_edit(&test, ada, (EditMessage){EDIT_REQUEST, .request = stale[i]}),
                         "just changed");

    test_put(&test, ada, 0, "t:gem", 8);
    test_put(&test, ada, 7, "t:bar", 1);
    REQUIRE_CONTAINS(test_edit(&test, ada, (EditMessage){EDIT_REQUEST, .request = stale[0]}), "just changed");
    /* What was picked up since is not thrown away with the rest. */
    ACCEPTED(test_edit(&test, ada, (EditMessage){EDIT_REQUEST, .request = stale[2]}));
    REQUIRE(slots[0].count == 3);
    test_game_close(&test);
}

TEST(a_bag_goes_to_its_owner_alone_with_a_rising_revision) {
    begin();
    Player *bo = test_game_join(&test, "Bo");
    test_put(&test, ada, 0, "t:gem", 5);
    ACCEPTED(TEST_MOVE(&test, ada, 0, 1, 1));
    uint32_t revision = test_last_sent(&test, ada, MSG_BAG)->bag.revision;
    ACCEPTED(TEST_MOVE(&test, ada, 0, 1, 1));
    const BagMessage *told = &test_last_sent(&test, ada, MSG_BAG)->bag;
    REQUIRE(told->revision > revision && told->bag.slots[1].count == 2 &&
            !test_last_sent(&test, bo, MSG_BAG));
    REQUIRE(!test_game_answer(&test, ada, ada->edits_done));
    test_game_run(&test, 1);
    REQUIRE(test_game_answer(&test, ada, ada->edits_done)->ok);
    test_game_close(&test);
}

TEST(requests_are_limited_to_a_burst_of_ten_and_then_ten_a_second) {
    Stack *slot = begin();
    test_put(&test, ada, 0, "t:bar", 50);
    EditMessage edit = {EDIT_REQUEST, .request = {BAG_DESTROY, .count = 1, .seen_from = *slot}};
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 12; i++) test_submit(ada, edit);
        game_update(test.game, test.game->now + 0.1001);
        ck_assert_int_eq(slot->count, 40 - round);
    }
    REQUIRE_CONTAINS(test_last_sent(&test, ada, MSG_CHAT)->text, "too fast");
    test_game_close(&test);
}

TEST(the_kit_comes_exactly_once) {
    test = test_items_open(true);
    ada = test_game_join(&test, "Ada");
    const Stack *slots = ada->character.bag.slots;
    REQUIRE(slots[HOTBAR(0)].item == test_item(&test, "base:sword") && ada->character.health == 100);
    REQUIRE(slots[0].item == test_item(&test, "base:potion") && slots[0].count == 3);
    ACCEPTED(test_request(&test, ada, (BagRequest){BAG_DESTROY, 0, .count = 3}));
    ACCEPTED(test_request(&test, ada, (BagRequest){BAG_DESTROY, HOTBAR(0), .count = 1}));
    ada = test_game_join(&test, "Ada");
    reopen(true);
    REQUIRE(!test_carried(&test, ada, "base:sword") && !test_carried(&test, ada, "base:potion"));
    test_game_close(&test);
}

TEST(a_potion_heals_forty_and_its_cooldown_survives_leaving) {
    begin();
    test_put(&test, ada, 0, "base:potion", 3);
    test_put(&test, ada, 1, "t:berry", 1);
    REQUIRE_CONTAINS(TEST_USE(&test, ada, 0), "full health");
    ada->character.health = 10;
    ACCEPTED(TEST_USE(&test, ada, 0));
    REQUIRE(ada->character.health == 50 &&
            test_last_sent(&test, ada, MSG_VITALS)->vitals.cooldowns[0].left_ms == 10000);
    ACCEPTED(TEST_USE(&test, ada, 1));
    game_leave(test.game, ada);
    ada = test_game_join(&test, "Ada");
    REQUIRE(test_last_sent(&test, ada, MSG_VITALS)->vitals.cooldowns[0].left_ms > 9000);
    game_update(test.game, test.game->now + 9);
    REQUIRE_CONTAINS(TEST_USE(&test, ada, 0), "cooldown; wait 1 s");
    game_update(test.game, test.game->now + 1);
    ACCEPTED(TEST_USE(&test, ada, 0));
    REQUIRE(ada->character.health == 97 && test_carried(&test, ada, "base:potion") == 1);
    test_game_close(&test);
}

TEST(crafting_says_what_is_missing_and_rolls_bonuses_once) {
    Stack *slots = begin();
    ck_assert_str_eq(craft("t:cap", 2), "cap: you are missing 2 \u00d7 Gem, 4 \u00d7 Shiny (any)");
    REQUIRE_CONTAINS(craft("t:bar", 1), "in a furnace");
    test_put(&test, ada, 0, "t:rock", 3);
    test_put(&test, ada, 9, "t:bar", 16);
    ACCEPTED(craft("t:gem", 2));
    REQUIRE_CONTAINS(craft("t:cap", 8), "workbench");
    test_set_block(&test, AT(3, 0, 0), "base:workbench");
    ACCEPTED(craft("t:cap", 8));
    REQUIRE(test_carried(&test, ada, "t:cap") == 8 && !test_carried(&test, ada, "t:gem") &&
            slots[0].count == 1);
    Bag before = ada->character.bag;
    unsigned rolled = 0;
    for (int i = 0; i < 8; i++) rolled |= 1U << slots[HOTBAR(i)].bonuses[STAT_ARMOUR];
    REQUIRE(rolled < 1 << 10 && __builtin_popcount(rolled) > 2);
    reopen(true);
    ck_assert_mem_eq(before.slots, ada->character.bag.slots, sizeof before.slots);
    test_game_close(&test);
}

TEST(crafting_into_a_full_bag_takes_nothing) {
    begin();
    for (int place = 0; place < PLACE_OFF_HAND; place++) test_put(&test, ada, (Place)place, "t:rock", 2);
    REQUIRE_CONTAINS(craft("t:gem", 1), "no room");
    ck_assert_int_eq(test_carried(&test, ada, "t:rock"), 66);
    ACCEPTED(craft("t:gem", 2));
    test_game_close(&test);
}

TEST(items_of_a_mod_that_is_gone_are_kept_and_come_back) {
    begin();
    test_set_block(&test, AT(2, 0, 0), "base:chest");
    test_set_block(&test, AT(3, 0, 0), "t:rock");
    *test_put(&test, ada, PLACE_HEAD, "t:cap", 1) = (Stack){test_item(&test, "t:cap"), 1, 77, {0, 0, 6}};
    test_put(&test, ada, 0, "t:gem", 17);
    ACCEPTED(TEST_CLICK(&test, ada, AT(2, 0, 0)));
    ACCEPTED(TEST_MOVE(&test, ada, 0, PLACE_CHEST, 17));

    reopen(false);
    ck_assert_str_eq(test_last_sent(&test, ada, MSG_LOST_ITEM)->text, "t:cap");
    REQUIRE(bag_stats(test.game->catalog, &ada->character.bag).values[STAT_ARMOUR] == 0);
    ACCEPTED(TEST_USE(&test, ada, PLACE_HEAD));
    REQUIRE_CONTAINS(TEST_USE(&test, ada, 0), "not on this server");
    ACCEPTED(TEST_CLICK(&test, ada, AT(2, 0, 0)));
    ACCEPTED(TEST_MOVE(&test, ada, PLACE_CHEST, 5, 17));
    REQUIRE_CONTAINS(TEST_DIG(&test, ada, AT(3, 0, 0)), "until its mod is back");

    reopen(true);
    ACCEPTED(TEST_DIG(&test, ada, AT(3, 0, 0)));
    const Stack *slots = ada->character.bag.slots;
    REQUIRE(stack_same_kind(slots[0], (Stack){test_item(&test, "t:cap"), 1, 77, {0, 0, 6}}));
    REQUIRE(slots[5].item == test_item(&test, "t:gem") && slots[5].count == 17 &&
            test_carried(&test, ada, "t:rock") == 1);
    test_game_close(&test);
}

TEST(creative_mode_has_a_bag_of_its_own) {
    begin();
    test_put(&test, ada, HOTBAR(0), "t:gem", 5);
    BagRequest conjure = {BAG_CONJURE, .to = HOTBAR(0), .count = 500, .index = test_item(&test, "t:bar")};
    REQUIRE_CONTAINS(test_request(&test, ada, conjure), "Only creative");
    ada->known->record.residence.mode = MODE_CREATIVE;
    owner_load(test.game, ada);
    ACCEPTED(test_request(&test, ada, conjure));
    /* The block takes the hand, since the hotbar is full, and what was there moves aside. */
    ACCEPTED(TEST_PLACE(&test, ada, AT(2, 0, 0), "t:rock"));
    REQUIRE(ada->character.bag.slots[HOTBAR(0)].item == test_item(&test, "t:rock"));
    reopen(true);
    REQUIRE(ada->character.creative && test_carried(&test, ada, "t:bar") == STACK_SIZE_USUAL);
    ada->known->record.residence.mode = MODE_DEFAULT;
    owner_load(test.game, ada);
    REQUIRE(test_carried(&test, ada, "t:gem") == 5 && !test_carried(&test, ada, "t:bar"));
    test_game_close(&test);
}

TEST(an_owner_with_a_new_key_keeps_their_bag) {
    begin();
    test_put(&test, ada, 0, "t:gem", 5);
    ada->known->record.account.role = ROLE_OPERATOR;
    game_leave(test.game, ada);
    PlayerKey key = {{9}};
    REQUIRE_OK(accounts_make_owner(&test.game->accounts, &key, "Ada", test.game->parts.writer, &error));
    test_game_close(&test);
    test = test_items_open(true);
    REQUIRE_OK(ada = game_join(test.game, &key, "Ada", &error));
    ck_assert_int_eq(test_carried(&test, ada, "t:gem"), 5);
    test_game_close(&test);
}
