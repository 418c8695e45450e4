/** @file
 *  The commands of hewn-world. Each prints its result, as text or with `--json` as one object.
 */
#pragma once

#include "server/admin/world_folder.h"

bool world_info(WorldFolder *world, const Args *args, Error *error);

bool world_get(WorldFolder *world, const Args *args, BlockPos block, Error *error);

bool world_check(WorldFolder *world, const Args *args, Error *error);

bool world_pregen(WorldFolder *world, const Args *args, ChunkBox box, Error *error);
