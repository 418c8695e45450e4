/** @file
 *  How a creature looks and sounds.
 */
#pragma once

typedef struct CreatureModel {
    int part_count;
} CreatureModel;
