/** @file
 *  Survival in a TestGame, with a small mod of known items besides `base`. An action returns "" if it was
 *  accepted, and otherwise the refusal, which lasts until the next action.
 */
#pragma once

#include "support/test_game.h"

/** Opens "world" in survival mode, with the mod `t` unless `with_mod` is false. */
TestGame test_items_open(bool with_mod);

ItemId test_item(const TestGame *test, const char *name);

Cell test_block(const TestGame *test, const char *name);

void test_set_block(TestGame *test, BlockPos block, const char *name);

/** Joins, and leaves the player with nothing. */
Player *test_join_bare(TestGame *test, const char *name);

Stack *test_put(TestGame *test, Player *player, Place place, const char *item, int count);

/** Counts an item in the slots that a player carries. */
int test_carried(const TestGame *test, const Player *player, const char *item);

/** Hands in an edit of any kind, without letting it run. Returns its sequence. */
uint32_t test_submit(Player *player, EditMessage edit);

/** Hands in an edit, and lets time pass until it has run, with no tick. Earlier events are forgotten. */
const char *test_edit(TestGame *test, Player *player, EditMessage edit);

/** Makes a request as a client would that sees the bag as it is. */
const char *test_request(TestGame *test, Player *player, BagRequest request);

#define TEST_MOVE(test, player, source, target, number) \
    test_request(test, player, (BagRequest){BAG_MOVE, source, target, .count = (number)})
#define TEST_USE(test, player, place) test_request(test, player, (BagRequest){BAG_USE, .from = (place)})
#define TEST_DIG(test, player, where) test_edit(test, player, (EditMessage){.block = (where)})
#define TEST_CLICK(test, player, where) test_edit(test, player, (EditMessage){.block = (where), .uses = true})
#define TEST_PLACE(test, player, where, name) \
    test_edit(test, player, (EditMessage){.block = (where), .cell = test_block(test, name)})

#define ACCEPTED(action) ck_assert_str_eq(action, "")

/** The newest queued message of a type for a player, or NULL. */
const Message *test_last_sent(const TestGame *test, const Player *player, MessageType type);
