/** @file
 *  The tiles of far land that players hold, made on workers and encoded once for all of them. A tile is made
 *  again when builds under it have changed. One thread owns the atlas.
 */
#pragma once

#include "common/world/far_tile.h"
#include "server/game/world.h"

typedef struct Atlas Atlas;
typedef struct AtlasTile AtlasTile;

/** Starts to watch a world. The caller ends with atlas_destroy(), before the world and its workers end. */
Atlas *atlas_create(World *world, WorldParts parts);

/** Every tile must have been released. */
void atlas_destroy(Atlas *atlas);

/** Has every tile made again, because the mods were reloaded. No job may be pending. */
void atlas_start_over(Atlas *atlas);

/** Call it on every pass of the main loop. */
void atlas_update(Atlas *atlas, double now);

/** A moment, for atlas_prepare(): this one; and a recent one, which moves on seldom enough that keeping all
 * tiles up to it takes a tenth of a core at most. */
uint64_t atlas_present(const Atlas *atlas);
uint64_t atlas_recent(const Atlas *atlas);

/** The caller ends with atlas_release(). */
AtlasTile *atlas_hold(Atlas *atlas, FarPos pos);

void atlas_release(AtlasTile *tile);

/** True if the tile shows all that was built up to a moment. If not, it sets to work: ask again. */
bool atlas_prepare(AtlasTile *tile, uint64_t moment);

/** Of a prepared tile. The revision is never 0, and changes when the bytes do. */
Span atlas_encoded(const AtlasTile *tile);
uint32_t atlas_revision(const AtlasTile *tile);
