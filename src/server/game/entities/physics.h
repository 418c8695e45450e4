/** @file
 *  How entities fall, float and slide, a tick at a time. None moves unless all the land that it could reach
 * is active, so none can leave the land whose entities are in memory.
 */
#pragma once

#include "server/game/entities/entity.h"

#define TICK_SECONDS (1.0 / TICKS_PER_SECOND)

/** What a body is trying to do. All zero lets it come to rest. */
typedef struct Effort {
    Vec3 velocity; /**< Level. */
    bool leaps;    /**< Up whatever is in its way, if that is low enough. */
} Effort;

/** False at the edge of the active land, where an entity waits. */
bool physics_can_step(const Game *game, const Entity *entity);

/** Moves an entity on by a tick, and notes that with its parcel. One that is in a block is pushed out.
 * Returns true if something stopped it on the level. */
bool physics_step(Game *game, Entity *entity, Effort effort);

/** Starts to fetch from memory what physics_can_step() will read. */
void physics_expect(const Game *game, const Entity *entity);
