/** @file
 *  What an item is. Every block that players may hold is an item too, under the same name.
 */
#pragma once

#include "common/content/block_type.h"

enum { ITEM_DESCRIPTION_SIZE = 128, ITEM_GROUPS_MAX = 4, STACK_SIZE_MAX = 999, STACK_SIZE_USUAL = 99 };

/** Names a set of items that a recipe takes alike, such as all planks. 0 is none. */
typedef uint16_t GroupId;

typedef enum Stat { STAT_DAMAGE, STAT_HEALTH, STAT_ARMOUR, STAT_COUNT } Stat;

/** Where an item has to be for its modifiers to count. */
typedef enum GearSlot {
    GEAR_NONE,
    GEAR_MAIN_HAND,
    GEAR_OFF_HAND,
    GEAR_HEAD,
    GEAR_BODY,
    GEAR_FEET,
    GEAR_SLOT_COUNT
} GearSlot;

/** By Stat and by GearSlot, each ending with NULL. */
extern const char *const STAT_NAMES[], *const GEAR_SLOT_NAMES[];

typedef struct ItemType {
    char name[BLOCK_NAME_SIZE], title[BLOCK_NAME_SIZE];
    char description[ITEM_DESCRIPTION_SIZE];
    bool missing;  /**< No mod defines it now. It has only its name, and is kept as it is. */
    uint16_t rank; /**< Its place in the order in which the mods declared them. */

    /* With no icon it looks like the block that it places. */
    char icon[BLOCK_NAME_SIZE];
    uint8_t tint[3];                    /**< Multiplies the icon; 255 leaves it as it is. */
    char icon_overlay[BLOCK_NAME_SIZE]; /**< Lies over the icon, and is not tinted. */

    uint16_t stack_size;
    GroupId groups[ITEM_GROUPS_MAX];
    Cell places;       /**< The first variant of a block, or air. */
    ItemId empties_to; /**< What is left after placing or eating it, such as a bucket. */
    bool scoops;       /**< Some item that places a liquid empties to this one, so this one takes it up. */

    GearSlot slot;
    uint16_t modifiers[STAT_COUNT];
    uint8_t bonus_max[STAT_COUNT]; /**< A new piece rolls from 0 to this much on top. */
    uint16_t durability;           /**< Uses until it breaks; 0 never does. */

    ToolKind tool;
    uint8_t tier;
    uint16_t speed_percent; /**< At the blocks that want this tool. A hand has 100. */

    uint16_t heals;
    uint32_t cooldown_ms; /**< Between two uses of this kind of item. */
    uint32_t fuel_ms;     /**< How long it burns in a furnace. */
    bool usable;          /**< A mod has a callback for a right click with it. */

    ItemId stands_for; /**< If set, this is a copy of that item, for what is stored under an old name. */
    char old_name[BLOCK_NAME_SIZE]; /**< That name. Only the server has this. */
} ItemType;

static inline bool item_is_in_group(const ItemType *type, GroupId group) {
    for (int i = 0; group && i < ITEM_GROUPS_MAX; i++)
        if (type->groups[i] == group) return true;
    return false;
}
