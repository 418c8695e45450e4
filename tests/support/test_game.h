/** @file
 *  A server's game on a real store, with no network and with time in the test's hands.
 */
#pragma once

#include "server/admin/world_folder.h"
#include "server/game/game.h"
#include "support/box_world.h"
#include "support/test.h"

typedef struct TestGame {
    WorldFolder *folder;
    Game *game;
    Cell stone, water;
} TestGame;

/** Opens a flat world in creative mode, with no creatures. */
TestGame test_game_open(const char *folder);

/** Opens a flat world under other rules. `mods` is a folder of mods, or NULL. */
TestGame test_game_open_with(const char *folder, GameRules rules, const char *mods);

void test_game_close(TestGame *test);

/** Updates the game until no load is pending. Time stands still. */
void test_game_settle(TestGame *test);

/** Runs ticks, each to its commit. */
void test_game_run(TestGame *test, int ticks);

/** Joins, and waits until the land around the player has loaded. */
Player *test_game_join(TestGame *test, const char *name);

void test_game_fill(TestGame *test, BlockPos a, BlockPos b, Cell cell);

Cell test_game_cell(TestGame *test, BlockPos block);

/** Hands in `count` equal steps after those that are queued, as if made after `edits_before` edits. */
void test_game_steps(Player *player, uint8_t keys, uint32_t count, uint8_t edits_before);

/** The answer to an edit among the queued events, or NULL if there is none yet. */
const ResultMessage *test_game_answer(const TestGame *test, const Player *player, uint32_t sequence);
