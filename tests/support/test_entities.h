/** @file
 *  Looks at the creatures and dropped items of a TestGame.
 */
#pragma once

#include "server/game/entities/entities.h"
#include "server/game/entities/parcels.h"
#include "support/test_items.h"

/** Opens "world" in survival mode. Besides `base` it has the mod `zoo`, whose `post` never moves, and whose
 *  `ogre` is a monster with a blow of 10. */
TestGame test_zoo_open(bool mobs);

Creature *test_summon(TestGame *test, const char *name, Vec3 feet);

/** Counts the living creatures of a kind that are awake. */
int test_count_creatures(const TestGame *test, const char *name);

void test_set_hour(TestGame *test, double hour);

/** Moves a player, and waits until the land around them is active. */
void test_move(TestGame *test, Player *player, Vec3 feet);

Stack test_stack(const TestGame *test, const char *item, int count);

/** The entity of a kind that is nearest to a point. There must be one within 100 blocks. */
Entity *test_nearest(const TestGame *test, EntityKind kind, Vec3 point);

/** Runs ticks until a condition holds, which must be within `seconds` of the game's time. */
#define RUN_UNTIL(test, seconds, condition)                                                 \
    for (int ticks_left = (seconds)*TICKS_PER_SECOND; !(condition); test_game_run(test, 1)) \
    REQUIRE(ticks_left-- > 0)
