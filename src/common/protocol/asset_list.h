/** @file
 *  Assets are the textures and sounds that a server's mods use. The server lists them with their hashes, and
 * a client fetches those that it lacks. Both sides hold them to the limits here.
 */
#pragma once

#include "common/base/bytes.h"
#include "common/base/memory.h"
#include "common/content/block_type.h"

enum {
    ASSETS_MAX = 1 << 16,
    ASSET_SIZE_MAX = 8 << 20,
    ASSETS_TOTAL_SIZE_MAX = 256 << 20,
    ASSET_HASH_SIZE = 32,
    ASSET_LIST_ENTRIES = 256,
    ASSET_LIST_SIZE_MAX = 32 << 10, /**< Before and after compression. */
};

/** BLAKE2b. */
typedef struct AssetHash {
    uint8_t bytes[ASSET_HASH_SIZE];
} AssetHash;

typedef struct Asset {
    char name[BLOCK_NAME_SIZE];
    uint32_t size;
    AssetHash hash;
    Buffer bytes; /**< Not in a list on the wire. */
} Asset;

/** In the order of strcmp(). All zero is empty. The owner calls asset_list_free(). */
typedef struct AssetList {
    Asset *items;
    size_t count, capacity;
    size_t total_size;
} AssetList;

/** True for `file.png` and `mod:file.png`, and likewise `.wav` and `.ogg`, where both parts hold only
 * letters, digits, `_` and `-`. Such a name cannot lead out of a folder. */
bool asset_name_is_valid(const char *name);

/** Tells the two kinds of valid name apart. */
bool asset_is_texture(const char *name);

AssetHash asset_hash(Span bytes);

/** True if the bytes have the asset's size and hash. */
bool asset_matches(const Asset *asset, Span bytes);

/** Returns NULL if there is none. */
Asset *asset_list_find(const AssetList *list, const char *name);

/** Adds an asset under a new name, and takes its bytes over. It fails beyond a limit. */
bool asset_list_add(AssetList *list, const Asset *asset, Error *error);

void asset_list_free(AssetList *list);

/** Appends up to ASSET_LIST_ENTRIES to `out`, compressed. */
void asset_list_encode(const Asset *assets, size_t count, Buffer *out);

/** Adds entries to the end of a list. Any bytes are safe to pass. */
bool asset_list_decode(Span bytes, AssetList *list, Error *error);
