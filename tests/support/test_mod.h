/** @file
 *  A TestGame with the mod `m`, into which a test can type Lua. Its `note(...)` keeps values for
 * test_notes().
 */
#pragma once

#include "support/test_entities.h"

/** Opens "world" in survival mode, with `code` as the mod's init.lua from its second line on. */
TestGame test_mod_open(const char *code);

/** Loads the mods again, with other code, as a reload does. */
void test_mod_reload(TestGame *test, const char *code);

/** Runs code as a callback of the mod. Returns its results with spaces between them, or else its error. The
 *  text lasts until the next call. */
const char *test_lua(TestGame *test, const char *code);

/** Returns what the mod has noted since the last call, with `|` between the notes. */
const char *test_notes(TestGame *test);

#define LUA_GIVES(test, code, results) ck_assert_str_eq(test_lua(test, code), results)
#define LUA_RUNS(test, code) LUA_GIVES(test, code, "")
#define LUA_FAILS(test, code, part) REQUIRE_CONTAINS(test_lua(test, code), part)
#define NOTED(test, notes) ck_assert_str_eq(test_notes(test), notes)

/** Counts the queued messages of a type for a player. */
int test_count_sent(const TestGame *test, const Player *player, MessageType type);
