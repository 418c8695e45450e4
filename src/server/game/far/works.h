/** @file
 *  Keeps an imprint of each changed chunk for the far view, in the regions that somebody looks at.
 *  A region is a tile of the coarsest level. All that grows with the number of chunks is done on a worker,
 *  from the store. One thread owns it.
 */
#pragma once

#include "server/game/far/overlay.h"
#include "server/game/world.h"

typedef struct Works Works;

/** The imprints under a tile. */
typedef struct Gathering {
    FarPos pos;
    uint64_t version; /**< Rises when an imprint there changes. 0 if there never was one. */
    bool is_behind;   /**< The store is failing, so builds may be missing. It is worth asking again. */
    /** Empty if the version is still the one that was asked with. The receiver releases each. */
    ImprintList imprints;
} Gathering;

typedef void GatheringReceiver(void *context, Gathering *gathering);

/** Beyond `budget_bytes`, further imprints keep only their bulkiest marks. Regions that nobody holds are kept
 *  only within half of it. The caller ends with works_destroy(), once no job is pending. */
Works *works_create(WorldParts parts, size_t budget_bytes, GatheringReceiver *receive, void *context);

/** Gatherings that are under way never arrive. */
void works_destroy(Works *works);

/** Keeps the region of a tile until as many calls of works_release(). */
void works_hold(Works *works, FarPos pos);

void works_release(Works *works, FarPos pos);

void works_note_change(Works *works, ChunkPos pos);

/** Forgets every imprint, because the generator or the blocks have changed, and counts versions anew. No job
 * may be pending. */
void works_start_over(Works *works);

/** Asks for the imprints under a held tile, as of this moment or a later one. They may arrive within the
 * call. */
void works_gather(Works *works, FarPos pos, uint64_t known_version);

/** Starts the work that is due. */
void works_update(Works *works);

/** True while a job is pending. */
bool works_are_busy(const Works *works);

/** The processor time that workers have spent on imprints. */
double works_seconds_spent(const Works *works);

/** About how much memory it takes. */
size_t works_bytes(const Works *works);
