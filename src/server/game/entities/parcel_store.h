/** @file
 *  A chunk's entities as they are stored: one record each, with items and creatures by name. A record that
 *  cannot be brought to life, such as a creature whose mod is gone, is kept as it is.
 */
#pragma once

#include "server/game/entities/entity.h"

/** Brings the stored entities of a chunk that has just woken to life. */
void parcel_store_load(Game *game, ChunkPos chunk);

/** True if every record of a kind that this build knows can be read. */
bool parcel_store_is_sound(Span stored, Catalog *catalog);

/** Adds a parcel to the writer's batch, if it differs from what is stored. */
void parcel_store_save(Game *game, const Parcel *parcel);
