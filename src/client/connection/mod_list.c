#include "client/connection/mod_list.h"

#include "common/base/config_file.h"
#include "common/base/mod_folder.h"
#include "common/base/text.h"
#include "common/base/world_files.h"

#include <string.h>

#define DISABLED_KEY "disabled_mods"
#define SEPARATORS ", \t"

typedef struct Name {
    char text[MOD_TEXT_SIZE];
} Name;

static bool next_name(const char **rest, Name *name) {
    *rest += strspn(*rest, SEPARATORS);
    size_t length = strcspn(*rest, SEPARATORS);
    text_format(name->text, sizeof name->text, "%.*s", (int)length, *rest);
    *rest += length;
    return length > 0;
}

static bool names_include(const char *names, const char *wanted) {
    for (Name name; next_name(&names, &name);)
        if (!strcmp(name.text, wanted)) return true;
    return false;
}

static void add_name(Buffer *names, const char *name) {
    buffer_printf(names, "%s%s", names->size ? ", " : "", name);
}

static const ModEntry *find_mod(const ModList *list, const char *name) {
    for (size_t i = 0; i < list->mods.count; i++)
        if (!strcmp(list->mods.items[i].name, name)) return &list->mods.items[i];
    return NULL;
}

Path mod_list_player_folder(void) { return path_of_user_data("mods"); }

static void read_text(char *field, const char *key, const ConfigPair *pair) {
    if (config_same_key(pair->key, key)) text_clean(field, MOD_TEXT_SIZE, pair->value, strlen(pair->value));
}

static bool on_manifest_pair(void *user, const ConfigPair *pair, Error *error) {
    (void)error;
    ModEntry *mod = user;
    read_text(mod->title, "title", pair);
    read_text(mod->description, "description", pair);
    read_text(mod->depends, "depends", pair);
    read_text(mod->optional_depends, "optional_depends", pair);
    return true;
}

static bool on_setting(void *list, const ConfigPair *pair, Error *error) {
    (void)error;
    read_text(((ModList *)list)->disabled, DISABLED_KEY, pair);
    return true;
}

static void visit(const char *path, ConfigVisitor *visitor, void *user) {
    ConfigProblems problems = {0};
    config_visit(path, visitor, user, &problems);
    ARRAY_FREE(problems);
}

static void add_mod(ModList *list, const Path *folder, ModOrigin origin) {
    ModEntry mod = {*folder, .origin = origin};
    const char *name = path_name(folder->text);
    text_clean(mod.name, sizeof mod.name, name, strlen(name));
    const ModEntry *namesake = find_mod(list, mod.name);
    if (namesake && !strcmp(namesake->folder.text, folder->text)) return;
    visit(path_join(folder->text, "mod.ini").text, on_manifest_pair, &mod);
    if (!mod.title[0]) text_copy(mod.title, sizeof mod.title, mod.name);
    mod.is_on = origin == MOD_OF_GAME || !names_include(list->disabled, mod.name);
    ARRAY_PUSH(list->mods, mod);
}

static bool add_folder(ModList *list, const char *path, ModOrigin origin, Error *error) {
    PathList folders = {0};
    if (mod_folder_is_one(path)) ARRAY_PUSH(folders, mod_folder_named_path(path));
    bool ok = folders.count || !file_exists(path) || folder_list_folders(path, &folders, error);
    for (size_t i = 0; i < folders.count; i++) add_mod(list, &folders.items[i], origin);
    ARRAY_FREE(folders);
    return ok;
}

static int by_name(const void *left, const void *right) {
    const ModEntry *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : (int)a->origin - (int)b->origin;
}

bool mod_list_read(ModList *list, const char *world_folder, const Args *args, Error *error) {
    mod_list_free(list);
    *list = (ModList){.settings = path_join(world_folder, WORLD_SETTINGS_FILE)};
    visit(list->settings.text, on_setting, list);
    Path base = path_of_asset("mods/base");
    add_mod(list, &base, MOD_OF_GAME);
    bool ok = add_folder(list, path_join(world_folder, "mods").text, MOD_OF_WORLD, error);
    ok &= add_folder(list, mod_list_player_folder().text, MOD_OF_PLAYER, error);
    const char *named[ARGS_MAX];
    for (size_t i = 0, count = args ? args_all(args, "--mods", named) : 0; i < count; i++)
        ok &= add_folder(list, named[i], MOD_OF_COMMAND_LINE, error);
    qsort(list->mods.items + 1, list->mods.count - 1, sizeof(ModEntry), by_name);
    return ok;
}

void mod_list_free(ModList *list) { ARRAY_FREE(list->mods); }

bool mod_list_check_needs(const ModList *list, const ModEntry *mod, Error *error) {
    const char *rest = mod->depends;
    for (Name name; next_name(&rest, &name);) {
        const ModEntry *needed = find_mod(list, name.text);
        if (!needed) return FAIL(error, "%s needs %s, which is not installed", mod->title, name.text);
        if (mod->is_on && !needed->is_on)
            return FAIL(error, "%s needs %s, which is off", mod->title, needed->title);
    }
    return true;
}

/* Sets `marks` for a mod and for all that must be switched with it. Cycles end at the marks. */
static void mark_along(const ModList *list, size_t index, bool on, bool *marks) {
    ARRAY(size_t) found = {0};
    ARRAY_PUSH(found, index);
    marks[index] = true;
    while (found.count) {
        const ModEntry *mod = &list->mods.items[found.items[--found.count]];
        for (size_t i = 0; i < list->mods.count; i++) {
            const ModEntry *other = &list->mods.items[i];
            bool is_tied =
                on ? names_include(mod->depends, other->name) : names_include(other->depends, mod->name);
            if (marks[i] || other->origin == MOD_OF_GAME || (!is_tied && strcmp(other->name, mod->name) != 0))
                continue;
            marks[i] = true;
            ARRAY_PUSH(found, i);
        }
    }
    ARRAY_FREE(found);
}

static bool save_disabled(const ModList *list, const char *names, Error *error) {
    ConfigFile file = {0};
    if (!config_read(&file, list->settings.text, error)) return false;
    ConfigPair pair;
    /* The last line with a key is the one that counts. */
    size_t at = file.count;
    for (size_t i = 0; i < file.count; i++)
        if (config_parse_line(file.items[i], &pair, error) && config_same_key(pair.key, DISABLED_KEY)) at = i;
    config_put_pair(&file, at, DISABLED_KEY, names);
    bool ok = config_parse_line(file.items[at], &pair, error) ||
              FAIL(error,
                   "the names of the mods that are off do not fit one line of %s; move some of "
                   "them out of their folder instead",
                   WORLD_SETTINGS_FILE);
    ok = ok && config_write(&file, list->settings.text, error);
    config_free(&file);
    return ok;
}

static void list_disabled(const ModList *list, Buffer *names) {
    const char *rest = list->disabled;
    for (Name name; next_name(&rest, &name);)
        if (!find_mod(list, name.text)) add_name(names, name.text);
    for (const ModEntry *mod = list->mods.items; mod < list->mods.items + list->mods.count; mod++)
        if (!mod->is_on && !names_include(buffer_text(names), mod->name)) add_name(names, mod->name);
}

bool mod_list_switch(ModList *list, size_t index, bool on, Error *outcome) {
    ModEntry *mods = list->mods.items;
    size_t count = list->mods.count;
    if (mods[index].origin == MOD_OF_GAME) return FAIL(outcome, "every world has %s", mods[index].title);
    if (strpbrk(mods[index].name, SEPARATORS))
        return FAIL(outcome, "a mod's name has no spaces or commas; rename the folder %s",
                    mods[index].folder.text);
    bool *marks = mem_alloc(count * sizeof *marks), ok = true;
    ModEntry *before = mem_duplicate(mods, count * sizeof *mods);
    Buffer others = {0}, names = {0};
    mark_along(list, index, on, marks);
    for (size_t i = 0; i < count; i++) {
        if (marks[i] && i != index && mods[i].is_on != on) add_name(&others, mods[i].title);
        if (marks[i]) mods[i].is_on = on;
    }
    for (size_t i = 0; ok && on && i < count; i++)
        ok = !marks[i] || mod_list_check_needs(list, &mods[i], outcome);
    list_disabled(list, &names);
    ok = ok && save_disabled(list, buffer_text(&names), outcome);

    if (!ok) memcpy(mods, before, count * sizeof *mods);
    else if (!others.size) outcome->text[0] = 0;
    else if (on)
        error_set(outcome, "also turned on what %s needs: %s", mods[index].title, buffer_text(&others));
    else error_set(outcome, "also turned off what needs %s: %s", mods[index].title, buffer_text(&others));
    buffer_free(&names);
    buffer_free(&others);
    free(before);
    free(marks);
    return ok;
}

/* An error starts with the place of its cause, such as `mods/gems/init.lua:4`, or with a whole path. */
bool mod_is_blamed(const ModEntry *mod, const char *errors) {
    Path root = path_parent(mod->folder.text), place = path_join(path_name(root.text), mod->name);
    for (const char *at = errors; (at = strstr(at, place.text)); at++) {
        bool starts = at == errors || strchr("\n/", at[-1]) || (at > errors + 1 && at[-2] == ':');
        if (starts && strchr("/:", at[strlen(place.text)])) return true;
    }
    return false;
}
