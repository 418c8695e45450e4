/** @file
 *  The plain twin of the light field: the rules of docs/architecture.md, one channel and one cell at a time.
 */
#pragma once

#include "client/light/light_field.h"
#include "common/world/chunk_map.h"

/** Works out the light of `chunks` (of HeldChunk) under `skies` (of SkyHeights, by column) from nothing, and
 *  requires that the field holds just that. Returns a bit for each level that some channel has somewhere. */
unsigned require_plain_light(const LightField *field, const Registry *registry, const ChunkMap *chunks,
                             const ChunkMap *skies);
