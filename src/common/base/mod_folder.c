#include "common/base/mod_folder.h"

#include <string.h>

static bool has(const char *folder, const char *part) { return file_exists(path_join(folder, part).text); }

bool mod_folder_has_parts(const char *folder) {
    static const char *const PARTS[] = {"init.lua", "blocks", "mod.ini", "textures", "sounds"};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        if (has(folder, PARTS[i])) return true;
    return false;
}

bool mod_folder_holds_mods(const char *folder) {
    PathList children = {0};
    Error error;
    bool found = false;
    folder_list_folders(folder, &children, &error);
    for (size_t i = 0; !found && i < children.count; i++)
        found = mod_folder_has_parts(children.items[i].text);
    ARRAY_FREE(children);
    return found;
}

bool mod_folder_is_one(const char *folder) {
    if (!strcmp(path_name(mod_folder_named_path(folder).text), "mods")) return false;
    /* A folder of mods may have one that is called `blocks` or `textures`. */
    return has(folder, "init.lua") || has(folder, "mod.ini") ||
           (mod_folder_has_parts(folder) && !mod_folder_holds_mods(folder));
}

Path mod_folder_named_path(const char *folder) {
    Path path = path_join(folder, "");
    while (strlen(path.text) > 1 && !*path_name(path.text)) path = path_parent(path.text);
    return *path_name(path.text) == '.' ? path_resolve(folder) : path;
}
