/** @file
 *  What a kind of creature is.
 */
#pragma once

#include "common/content/block_type.h"
#include "common/content/creature_model.h"

typedef struct CreatureType {
    char name[BLOCK_NAME_SIZE], title[BLOCK_NAME_SIZE];
    double width, height;
    uint16_t health;
    bool hostile;
    CreatureModel model;
    LootRange loot; /**< Only the server has this. */
} CreatureType;
