/** @file
 *  One flat world for a test of flowing, falling and growing. Blocks are named without `base:`.
 */
#pragma once

#include "server/game/nature/nature.h"
#include "support/test_game.h"

/** Opens the folder "world" in survival mode. `mod` is the text of a mod called `test`, or NULL. */
TestGame *nature_test_open(const char *mod);

void nature_test_close(void);

/** Such as "water[3]", or "test:oil". */
Cell block_named(const char *name);

/** The name of what is there, with its variant. It lasts until the next call. */
const char *name_at(int32_t x, int32_t y, int32_t z);

/** Changes blocks as the console does. */
void set_block(int32_t x, int32_t y, int32_t z, const char *name);
void fill_box(BlockPos a, BlockPos b, const char *name);

/** Counts the cells of a block in a box, in any variant. */
int count_blocks(BlockPos a, BlockPos b, const char *name);

int count_drops(const char *item);

/** Runs ticks without waiting for their commits. Returns the most changes that one of them made. */
int run_ticks(int ticks);

/** Runs until nothing is left to do, and returns how many changes that made. */
int run_to_rest(void);

#define REQUIRE_BLOCK(x, y, z, name) ck_assert_str_eq(name_at(x, y, z), name)
