/** @file
 *  The textures and sounds that the mods use, as they were when the mods were loaded.
 */
#pragma once

#include "common/protocol/asset_list.h"

/** All zero is empty. The owner calls assets_free(). */
typedef struct Assets {
    AssetList list;
    uint64_t total_pixels;
} Assets;

/** Reads a PNG or a sound under a name such as `gems:ruby.png`, or `stone.png` for one of the game's own.
 *  A name that is there already is left as it is. It fails for a file that a client would refuse. */
bool assets_add(Assets *assets, const char *name, const char *path, Error *error);

bool assets_has(const Assets *assets, const char *name);

/** An asset's file, which is empty if there is no such asset. */
Span assets_bytes(const Assets *assets, const char *name);

void assets_free(Assets *assets);
