/** @file
 *  The textures and sounds of one visit to a server, by name.
 */
#pragma once

#include "common/protocol/asset_list.h"

typedef struct AssetStore AssetStore;

/** Of what the server's latest list made this client fetch. Both are 0 if it lacked nothing. */
typedef struct AssetProgress {
    size_t bytes_fetched, bytes_wanted;
} AssetProgress;

/** The caller frees it with asset_store_destroy(). */
AssetStore *asset_store_create(void);

void asset_store_destroy(AssetStore *store);

/** Appends a file to `out`: the one in the player's pack, else the one that the server named, else the game's
 *  own. With a NULL store it is the game's own. */
bool asset_store_read(const AssetStore *store, const char *name, Buffer *out, Error *error);

/** Takes the path of a folder with files such as `stone.png` and `gems/ruby.png`, or "" for none. Returns
 * true if that is a change. */
bool asset_store_set_pack(AssetStore *store, const char *folder);

AssetProgress asset_store_progress(const AssetStore *store);
