/** @file
 *  The textures and sounds of one visit to a server, by name. What the server lists is looked for among the
 *  game's own files, then in a cache on disk where files are named by their hash, and is fetched only if
 *  neither has it.
 */
#pragma once

#include "common/protocol/asset_list.h"

enum { ASSET_CACHE_SIZE_MAX = 512 << 20 };

typedef struct AssetStore AssetStore;

/** Of what the server's latest list made this client fetch. Both are 0 if it lacked nothing. */
typedef struct AssetProgress {
    size_t bytes_fetched, bytes_wanted;
} AssetProgress;

/** Places in the server's list, in rising order. */
typedef ARRAY(uint32_t) AssetIndices;

/** The caller frees it with asset_store_destroy(). */
AssetStore *asset_store_create(void);

void asset_store_destroy(AssetStore *store);

/** Appends a file to `out`: the one in the player's pack, else the one that the server named, else the game's
 *  own. With a NULL store it is the game's own. A new texture that is still on its way is blank. */
bool asset_store_read(const AssetStore *store, const char *name, Buffer *out, Error *error);

/** Takes the path of a folder with files such as `stone.png` and `gems/ruby.png`, or "" for none. Returns
 * true if that is a change. */
bool asset_store_set_pack(AssetStore *store, const char *folder);

/** Takes a list over in place of the last. A file that has changed reads as before until it is fetched. It
 *  fails if the list breaks a limit. */
bool asset_store_expect(AssetStore *store, AssetList *list, Error *error);

/** What the latest list left to be fetched. */
const AssetIndices *asset_store_wanted(const AssetStore *store);

/** Takes the next piece of the wanted files, which come end to end. */
bool asset_store_receive(AssetStore *store, Span bytes, Error *error);

AssetProgress asset_store_progress(const AssetStore *store);
