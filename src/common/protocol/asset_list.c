#include "common/protocol/asset_list.h"

#include "common/base/text.h"
#include "common/protocol/packing.h"
#include "common/protocol/wire.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

bool asset_name_is_valid(const char *name) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    size_t mod = strspn(name, PLAIN);
    const char *file = mod && name[mod] == ':' ? name + mod + 1 : name;
    const char *ending = file + strspn(file, PLAIN);
    return ending > file && strlen(name) < BLOCK_NAME_SIZE &&
           (text_same(ending, ".png") || text_same(ending, ".wav") || text_same(ending, ".ogg"));
}

bool asset_is_texture(const char *name) { return text_same(name + strcspn(name, "."), ".png"); }

AssetHash asset_hash(Span bytes) {
    AssetHash hash;
    if (sodium_init() < 0) abort();
    crypto_generichash(hash.bytes, sizeof hash.bytes, bytes.data, bytes.size, NULL, 0);
    return hash;
}

bool asset_matches(const Asset *asset, Span bytes) {
    if (bytes.size != asset->size) return false;
    AssetHash hash = asset_hash(bytes);
    return !memcmp(&hash, &asset->hash, sizeof hash);
}

/* Returns the index of the first asset whose name is not below this one. */
static size_t place_of(const AssetList *list, const char *name) {
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(list->items[middle].name, name) < 0) low = middle + 1;
        else high = middle;
    }
    return low;
}

Asset *asset_list_find(const AssetList *list, const char *name) {
    size_t place = place_of(list, name);
    return place < list->count && !strcmp(list->items[place].name, name) ? &list->items[place] : NULL;
}

bool asset_list_add(AssetList *list, const Asset *asset, Error *error) {
    if (!asset_name_is_valid(asset->name))
        return FAIL(error, "its name must be of letters, digits, _ and -, and end in .png, .wav or .ogg");
    if (!asset->size) return FAIL(error, "it is empty");
    if (asset->size > ASSET_SIZE_MAX) return FAIL(error, "it is larger than %d MiB", ASSET_SIZE_MAX >> 20);
    if (list->count == ASSETS_MAX)
        return FAIL(error, "there are more than %d textures and sounds", ASSETS_MAX);
    if (list->total_size + asset->size > ASSETS_TOTAL_SIZE_MAX)
        return FAIL(error, "the textures and sounds come to more than %d MiB", ASSETS_TOTAL_SIZE_MAX >> 20);
    size_t place = place_of(list, asset->name);
    ARRAY_RESERVE(*list, list->count + 1);
    memmove(list->items + place + 1, list->items + place, (list->count++ - place) * sizeof *asset);
    list->items[place] = *asset;
    list->total_size += asset->size;
    return true;
}

void asset_list_free(AssetList *list) {
    for (size_t i = 0; i < list->count; i++) buffer_free(&list->items[i].bytes);
    free(list->items);
    *list = (AssetList){0};
}

static void asset_field(Wire *wire, Asset *asset) {
    wire_text(wire, asset->name, sizeof asset->name);
    wire_varint(wire, &asset->size);
    wire_bytes(wire, asset->hash.bytes, sizeof asset->hash.bytes);
}

void asset_list_encode(const Asset *assets, size_t count, Buffer *out) {
    assert(count <= ASSET_LIST_ENTRIES);
    Buffer plain = {0};
    for (size_t i = 0; i < count; i++) asset_field(&(Wire){.out = &plain}, (Asset *)&assets[i]);
    packing_compress(buffer_span(&plain), out);
    buffer_free(&plain);
}

static bool read_asset(Wire *wire, AssetList *list, Error *error) {
    Asset asset = {0};
    asset_field(wire, &asset);
    if (wire->in.failed) return FAIL(error, "a malformed list of files");
    if (place_of(list, asset.name) < list->count) return FAIL(error, "a list of files that is out of order");
    return asset_list_add(list, &asset, error) ||
           FAIL(error, "the file \"%s\", but %s", asset.name, error->text);
}

bool asset_list_decode(Span bytes, AssetList *list, Error *error) {
    Buffer plain = {0};
    bool ok = packing_expand(bytes, ASSET_LIST_SIZE_MAX, &plain) || FAIL(error, "a malformed list of files");
    for (Wire wire = {.in = {.rest = buffer_span(&plain)}}; ok && wire.in.rest.size;)
        ok = read_asset(&wire, list, error);
    buffer_free(&plain);
    return ok;
}
