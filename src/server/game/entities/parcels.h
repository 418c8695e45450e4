/** @file
 *  Keeps entities by chunk: which are near a place, which need a turn, and which chunks have to be stored.
 *  A change to what a chunk holds goes into the next batch; mere movement waits a few seconds.
 */
#pragma once

#include "server/game/entities/entity.h"

/** Returns an active chunk's parcel, which is made if it has none. */
Parcel *parcels_open(Game *game, ChunkPos chunk);

/** Frees a parcel and its entities, without storing them. */
void parcels_close(Game *game, Parcel *parcel);

/** Takes over an entity from mem_alloc(), which lies in an active chunk, and gives it an id. */
void parcels_add(Game *game, Entity *entity);

/** Takes an entity out of the world, and frees it. */
void parcels_remove(Game *game, Entity *entity);

/** Call it after an entity has moved or turned. It is still in an active chunk. */
void parcels_note_move(Game *game, Entity *entity);

/** Call it after a change that must not be lost, such as to a count. */
void parcels_note_change(Game *game, Entity *entity);

/** A drop at rest gets no turns. */
void parcels_set_at_rest(Game *game, Entity *entity, bool at_rest);

/** Lists every parcel that comes within `radius`, and a few more. The list lasts until the next search. */
const GridFinds *parcels_around(const Game *game, Vec3 point, double radius);

/** Lists the entities of a kind whose feet are within `radius`. The list lasts until the next call. */
const Neighbours *parcels_near(const Game *game, EntityKind kind, Vec3 point, double radius);
