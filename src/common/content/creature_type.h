/** @file
 *  What a kind of creature is.
 */
#pragma once

#include "common/content/block_type.h"
#include "common/content/creature_model.h"

enum { CREATURE_TYPES_MAX = 1024, CREATURE_SIZE_MAX = 4, SPAWN_BLOCKS_MAX = 16 };

#define CREATURE_SIZE_MIN 0.1

/** From when a monster starts to swing until its blow lands. */
#define CREATURE_WIND_UP_SECONDS 0.45

/** When and where a kind appears by itself. The first two are under the open sky. */
typedef enum Haunt { HAUNT_NONE, HAUNT_DAY, HAUNT_NIGHT, HAUNT_UNDERGROUND } Haunt;

typedef struct SpawnRule {
    Haunt haunt;
    int seconds; /**< Between two tries near one player. */
    int group;   /**< The most that one try brings. */
    int cap;     /**< None come while this many are near. */
    int ground_count;
    Cell ground[SPAWN_BLOCKS_MAX]; /**< First variants. With none, any whole block will do. */
} SpawnRule;

typedef struct CreatureType {
    char name[BLOCK_NAME_SIZE], title[BLOCK_NAME_SIZE];
    double width, height;
    uint16_t health;
    bool hostile;
    CreatureModel model;

    /* Only the server has these. */
    double speed;        /**< Blocks a second, at a run. */
    double notice_range; /**< How far it sees prey, or its food in a hand. */
    uint16_t damage;
    double attack_seconds; /**< From one swing to the next. */
    ItemId food;
    LootRange loot;
    SpawnRule spawn;
} CreatureType;
