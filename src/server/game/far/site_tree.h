/** @file
 *  The changed chunks under one tile of the coarsest level, and their imprints. One thread at a time may use
 * a tree.
 */
#pragma once

#include "server/game/far/overlay.h"

typedef struct SiteTree SiteTree;

/** The caller frees it with site_tree_destroy(). */
SiteTree *site_tree_create(void);

void site_tree_destroy(SiteTree *tree);

/** Notes that a chunk needs a new imprint. */
void site_tree_doubt(SiteTree *tree, ChunkPos pos);

/** Tells the notes so far from later ones. It is never 0. */
uint64_t site_tree_moment(const SiteTree *tree);

/** Finds a chunk under a tile that has needed one since before a moment, and takes that note away. Returns
 * false if there is none. */
bool site_tree_take_doubt(SiteTree *tree, FarPos tile, uint64_t moment, ChunkPos *pos);

/** True if there is such a chunk. */
bool site_tree_has_doubt(const SiteTree *tree, FarPos tile, uint64_t moment);

/** Takes over the imprint, which may be NULL, of a chunk that was once in doubt. */
void site_tree_put(SiteTree *tree, ChunkPos pos, Imprint *imprint);

/** Rises when an imprint under the tile changes. It is 0 while there has been none. */
uint64_t site_tree_version(const SiteTree *tree, FarPos tile);

/** Adds the imprints under a tile to a list. The caller releases each. */
void site_tree_gather(const SiteTree *tree, FarPos tile, ImprintList *list);

/** About how much memory its chunks take. It is 0 if it has none. */
size_t site_tree_bytes(const SiteTree *tree);
