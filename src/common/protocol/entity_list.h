/** @file
 *  The payload of an Entities message: a heading, then one sighting after another to its end.
 */
#pragma once

#include "common/protocol/messages.h"

enum {
    /** Creatures and dropped items are seen within this many blocks. */
    ENTITY_SIGHT = 56,
    /** What a payload may hold besides the type, revision and length in its message. */
    ENTITY_LIST_SIZE_MAX = DATAGRAM_LIMIT - 8,
};

/** From a player's eyes to the nearest part of what they strike. */
#define ATTACK_REACH 4.0

typedef struct EntityListHeading {
    uint32_t tick;
    bool whole;      /**< What is not listed is out of sight. Otherwise it is as it was. */
    BlockPos origin; /**< The viewer's block. */
} EntityListHeading;

/** A creature or a dropped item at one tick. */
typedef struct Sighting {
    EntityId id;
    Vec3 position; /**< Within ENTITY_SIGHT of the viewer. It travels in 64ths of a block. */
    bool is_item;
    uint32_t kind;   /**< An ItemId, or an index among the creature types. */
    uint32_t amount; /**< The count of an item, or the health of a creature. */

    /* Only a creature has these. Its angles travel in 256ths of a turn. */
    Angle yaw, pitch;
    uint8_t swings;
} Sighting;

void wire_entity_heading(Wire *wire, EntityListHeading *heading);

void wire_sighting(Wire *wire, Sighting *sighting, BlockPos origin);
