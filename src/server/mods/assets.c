#include "server/mods/assets.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/protocol/asset_check.h"

#include <string.h>

static bool admit(Assets *assets, const char *name, Buffer file, Error *error) {
    Asset asset = {.size = (uint32_t)file.size, .hash = asset_hash(buffer_span(&file)), .bytes = file};
    if (strlen(name) >= sizeof asset.name)
        return FAIL(error, "its full name, %s, is longer than %zu bytes", name, sizeof asset.name - 1);
    text_copy(asset.name, sizeof asset.name, name);
    /* The list has the better words for a bad name, and for an empty file. */
    if (asset_name_is_valid(name) && file.size &&
        !(asset_is_texture(name) ? asset_check_texture(buffer_span(&file), &assets->total_pixels, error)
                                 : asset_check_sound(buffer_span(&file), error)))
        return false;
    return asset_list_add(&assets->list, &asset, error);
}

bool assets_add(Assets *assets, const char *name, const char *path, Error *error) {
    if (assets_has(assets, name)) return true;
    Buffer file = {0};
    bool ok = file_read(path, &file, error) &&
              (admit(assets, name, file, error) || FAIL(error, "cannot use %s: %s", path, error->text));
    if (!ok) buffer_free(&file);
    return ok;
}

bool assets_has(const Assets *assets, const char *name) {
    return asset_list_find(&assets->list, name) != NULL;
}

Span assets_bytes(const Assets *assets, const char *name) {
    const Asset *asset = asset_list_find(&assets->list, name);
    return asset ? buffer_span(&asset->bytes) : (Span){0};
}

void assets_free(Assets *assets) {
    asset_list_free(&assets->list);
    assets->total_pixels = 0;
}
