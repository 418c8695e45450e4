#include "client/game/asset_store.h"

#include "common/base/file_cache.h"
#include "common/base/files.h"
#include "common/base/log.h"
#include "common/base/text.h"
#include "common/protocol/asset_check.h"

#include <sodium.h>
#include <string.h>

struct AssetStore {
    Path pack, cache;
    bool can_cache;
    AssetList list;
    uint64_t total_pixels;
    AssetIndices wanted;
    size_t arrived; /* Of the wanted. */
    Buffer arriving;
    AssetProgress progress;
};

typedef struct CacheName {
    char text[2 * ASSET_HASH_SIZE + 1];
} CacheName;

AssetStore *asset_store_create(void) {
    AssetStore *store = mem_alloc(sizeof *store);
    store->cache = path_of_user_cache("assets");
    return store;
}

void asset_store_destroy(AssetStore *store) {
    asset_list_free(&store->list);
    ARRAY_FREE(store->wanted);
    buffer_free(&store->arriving);
    free(store);
}

static Path path_in_pack(const AssetStore *store, const char *name) {
    Path path = path_join(store->pack.text, name);
    char *colon = strchr(path_name(path.text), ':');
    if (colon) *colon = '/';
    return path;
}

static bool read_own(const char *name, Buffer *out, Error *error) {
    if (strchr(name, ':')) return FAIL(error, "the server has not sent %s", name);
    Path folder = path_of_asset(asset_is_texture(name) ? "textures" : "sounds");
    return file_read(path_join(folder.text, name).text, out, error);
}

bool asset_store_read(const AssetStore *store, const char *name, Buffer *out, Error *error) {
    if (!asset_name_is_valid(name))
        return FAIL(error, "\"%s\" is not the name of a texture or a sound", name);
    if (store && *store->pack.text) {
        Path path = path_in_pack(store, name);
        if (file_exists(path.text)) return file_read(path.text, out, error);
    }
    const Asset *asset = store ? asset_list_find(&store->list, name) : NULL;
    if (asset && !asset->bytes.size && asset_is_texture(name)) return read_own("clear.png", out, error);
    if (!asset || !asset->bytes.size) return read_own(name, out, error);
    buffer_append(out, asset->bytes.data, asset->bytes.size);
    return true;
}

bool asset_store_set_pack(AssetStore *store, const char *folder) {
    bool differs = strcmp(store->pack.text, folder) != 0;
    text_copy(store->pack.text, sizeof store->pack.text, folder);
    return differs;
}

static CacheName cache_name(const Asset *asset) {
    CacheName name;
    sodium_bin2hex(name.text, sizeof name.text, asset->hash.bytes, sizeof asset->hash.bytes);
    return name;
}

/* Fills the empty `file`, or leaves it empty. */
static bool find_on_disk(const AssetStore *store, const Asset *asset, Buffer *file) {
    Error error;
    if (read_own(asset->name, file, &error) && asset_matches(asset, buffer_span(file))) return true;
    buffer_free(file);
    if (file_cache_read(store->cache.text, cache_name(asset).text, asset->size, file) &&
        asset_matches(asset, buffer_span(file)))
        return true;
    buffer_free(file);
    return false;
}

static void move_bytes(Buffer *to, Buffer *from) {
    buffer_free(to);
    *to = *from;
    *from = (Buffer){0};
}

/* A sound is checked when it is played, since it costs nothing until then. */
static bool check(AssetStore *store, const Asset *asset, Span file, Error *error) {
    return !asset_is_texture(asset->name) || asset_check_texture(file, &store->total_pixels, error) ||
           FAIL(error, "the file \"%s\", but %s", asset->name, error->text);
}

static bool find(AssetStore *store, uint32_t index, Asset *old, Error *error) {
    Asset *asset = &store->list.items[index];
    if (old) move_bytes(&asset->bytes, &old->bytes);
    bool is_same =
        old && asset->bytes.size == asset->size && !memcmp(&old->hash, &asset->hash, sizeof old->hash);
    Buffer file = {0};
    if (!is_same && !find_on_disk(store, asset, &file)) {
        ARRAY_PUSH(store->wanted, index);
        store->progress.bytes_wanted += asset->size;
        return true;
    }
    if (!is_same) move_bytes(&asset->bytes, &file);
    if (check(store, asset, buffer_span(&asset->bytes), error)) return true;
    buffer_free(&asset->bytes);
    return false;
}

static void note_cache_result(AssetStore *store, bool ok, const Error *error) {
    store->can_cache = ok;
    if (!ok) log_warning("this server's files will be fetched again next time: %s", error->text);
}

/* Before the download, so that the bound holds even if that never ends. */
static void make_room_in_cache(AssetStore *store) {
    size_t cost = 0;
    for (size_t i = 0; i < store->wanted.count; i++)
        cost += file_cache_cost(store->list.items[store->wanted.items[i]].size);
    file_cache_trim(store->cache.text, ASSET_CACHE_SIZE_MAX - MIN(cost, ASSET_CACHE_SIZE_MAX));
    Error error;
    note_cache_result(store, folder_create(store->cache.text, &error), &error);
}

bool asset_store_expect(AssetStore *store, AssetList *list, Error *error) {
    AssetList old = store->list;
    /* These still hold the bytes of the list before. */
    for (size_t i = store->arrived; i < store->wanted.count; i++)
        buffer_free(&old.items[store->wanted.items[i]].bytes);
    store->list = *list;
    *list = (AssetList){0};
    store->total_pixels = store->wanted.count = store->arrived = 0;
    store->progress = (AssetProgress){0};
    buffer_free(&store->arriving);
    bool ok = true;
    for (uint32_t i = 0; ok && i < store->list.count; i++)
        ok = find(store, i, asset_list_find(&old, store->list.items[i].name), error);
    asset_list_free(&old);
    if (ok && store->wanted.count) make_room_in_cache(store);
    return ok;
}

const AssetIndices *asset_store_wanted(const AssetStore *store) { return &store->wanted; }

static bool finish_file(AssetStore *store, Asset *asset, Error *error) {
    Span file = buffer_span(&store->arriving);
    if (!asset_matches(asset, file))
        return FAIL(error, "the file \"%s\", but it does not match its hash", asset->name);
    if (!check(store, asset, file, error)) return false;
    Error trouble;
    if (store->can_cache)
        note_cache_result(store, file_cache_write(store->cache.text, cache_name(asset).text, file, &trouble),
                          &trouble);
    move_bytes(&asset->bytes, &store->arriving);
    store->arrived++;
    return true;
}

bool asset_store_receive(AssetStore *store, Span bytes, Error *error) {
    for (Reader reader = {.rest = bytes}; reader.rest.size;) {
        if (store->arrived == store->wanted.count) return FAIL(error, "a file that was not asked for");
        Asset *asset = &store->list.items[store->wanted.items[store->arrived]];
        Span piece = reader_take(&reader, MIN(reader.rest.size, asset->size - store->arriving.size));
        buffer_append(&store->arriving, piece.data, piece.size);
        store->progress.bytes_fetched += piece.size;
        if (store->arriving.size == asset->size && !finish_file(store, asset, error)) return false;
    }
    return true;
}

AssetProgress asset_store_progress(const AssetStore *store) { return store->progress; }
