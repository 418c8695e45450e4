/** @file
 *  Knows where the world has been changed, and keeps an imprint of each such chunk for the far view. Imprints
 * are taken on a worker, from the store, and only once somebody looks that way. One thread owns it.
 */
#pragma once

#include "server/game/far/overlay.h"
#include "server/game/world.h"

typedef struct Works Works;

/** What is known of all the chunks under one tile. */
typedef struct WorksState {
    uint64_t edited_at; /**< The works_clock() just after the last change there, or 0. */
    uint64_t version;   /**< Rises when an imprint there changes. */
} WorksState;

/** The caller ends with works_destroy(), once no job is pending. */
Works *works_create(WorldParts parts);

void works_destroy(Works *works);

void works_note_change(Works *works, ChunkPos pos);

/** Doubts every imprint, because the generator or the blocks have changed. No job may be pending. */
void works_doubt_all(Works *works);

/** Counts changes. */
uint64_t works_clock(const Works *works);

/** False until the store has said which chunks earlier runs have changed. The first call asks it. */
bool works_are_listed(Works *works);

WorksState works_state(const Works *works, FarPos pos);

/** Has the imprints under a tile brought up to this moment. Returns a ticket for works_are_read(). */
uint64_t works_request(Works *works, FarPos pos);

bool works_are_read(const Works *works, uint64_t ticket);

/** Starts the reading that is due. */
void works_update(Works *works);

/** True while a job is pending. */
bool works_are_busy(const Works *works);

/** Adds the imprints under a tile to a list. The caller releases each. */
void works_gather(const Works *works, FarPos pos, ImprintList *list);

/** The processor time that workers have spent on imprints. */
double works_seconds_spent(const Works *works);
