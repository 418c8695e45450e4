#include "client/game/asset_store.h"

#include "common/base/files.h"
#include "common/base/text.h"

#include <string.h>

struct AssetStore {
    Path pack;
    AssetProgress progress;
};

AssetStore *asset_store_create(void) { return mem_alloc(sizeof(AssetStore)); }

void asset_store_destroy(AssetStore *store) { free(store); }

static Path path_in_pack(const AssetStore *store, const char *name) {
    Path path = path_join(store->pack.text, name);
    char *colon = strchr(path_name(path.text), ':');
    if (colon) *colon = '/';
    return path;
}

static Path path_in_game(const char *name) {
    return path_join(path_of_asset(asset_is_texture(name) ? "textures" : "sounds").text, name);
}

bool asset_store_read(const AssetStore *store, const char *name, Buffer *out, Error *error) {
    if (!asset_name_is_valid(name))
        return FAIL(error, "\"%s\" is not the name of a texture or a sound", name);
    if (store && *store->pack.text) {
        Path path = path_in_pack(store, name);
        if (file_exists(path.text)) return file_read(path.text, out, error);
    }
    if (strchr(name, ':')) return FAIL(error, "the server has sent no %s", name);
    return file_read(path_in_game(name).text, out, error);
}

bool asset_store_set_pack(AssetStore *store, const char *folder) {
    bool differs = strcmp(store->pack.text, folder) != 0;
    text_copy(store->pack.text, sizeof store->pack.text, folder);
    return differs;
}

AssetProgress asset_store_progress(const AssetStore *store) { return store->progress; }
