#include "server/mods/mod.h"

#include "common/base/text.h"

Path mod_label(const Mod *mod, const char *file) {
    Path label;
    text_format(label.text, sizeof label.text, "%s/%s/%s", path_name(path_parent(mod->folder.text).text),
                mod->name, file);
    return label;
}

void mod_free(Mod *mod) {
    for (size_t i = 0; i < mod->files.count; i++) free(mod->files.items[i].path);
    ARRAY_FREE(mod->files);
    ARRAY_FREE(mod->dependencies);
    ARRAY_FREE(mod->former_names);
    free(mod);
}
