/** @file
 *  Chat and commands in a TestGame. What these return lasts until the next call.
 */
#pragma once

#include "support/test_game.h"

/** Runs a command as the console, or says a line as a player, to its end. Returns the reply; for a player,
 * all the chat that they got meanwhile. Earlier events are forgotten. */
const char *test_type(TestGame *test, Player *player, const char *format, ...) PRINTF_LIKE(3);

/** The chat among the queued events that reaches a player, and their Goodbye, with line breaks between. */
const char *test_heard(const TestGame *test, PlayerId player);

/** The key with which test_game_join() joins under a name. */
PlayerKey test_key_of(const char *name);
