/** @file
 *  Where chunks are drawn, so that far land can be left out of just that space.
 */
#pragma once

#include "client/game/client_world.h"
#include "client/mesh/far_mesher.h"

/** All zero is empty. The owner calls near_cover_free(). */
typedef struct NearCover {
    ChunkMap columns;
} NearCover;

/** Chunks are drawn if their nearest part is within this sphere. */
typedef struct NearView {
    Vec3 eyes;
    double distance;
} NearView;

void near_cover_free(NearCover *cover);

/** Call it when a chunk is ready to be drawn, even if it has nothing to draw, and when it has gone. */
void near_cover_note(NearCover *cover, const ClientWorld *world, ChunkPos pos, bool is_ready);

/** The highest unbroken run of drawn chunks in a column of chunks. One that starts under all the column's
 *  ground goes on down to the end of the view, because what is hidden there may never be sent. */
FarCut near_cover_of_column(const NearCover *cover, NearView view, ChunkPos column);

/** Finds the cuts of the patch that lies over the tile `area`. Returns false, and may leave `cuts` unwritten,
 * if there are none. */
bool near_cover_cuts(const NearCover *cover, NearView view, FarPos area, FarCuts *cuts);
