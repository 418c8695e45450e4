#include "server/mods/mod_list.h"

#include "common/base/config_file.h"
#include "common/base/parse.h"
#include "common/base/text.h"

#include <string.h>

#define MANIFEST "mod.ini"

typedef struct Search {
    ModContext *context;
    const char *disabled;
    bool wants_one; /**< What lies beside that mod is no concern of its check. */
    ModList found;  /**< With the disabled. */
    ModList trail;  /**< Each waits for the next to be placed. */
} Search;

Mod *mod_list_named(const ModList *mods, const char *name) {
    size_t length = strcspn(name, ":.");
    for (size_t i = 0; i < mods->count; i++)
        if (strlen(mods->items[i]->name) == length && !memcmp(mods->items[i]->name, name, length))
            return mods->items[i];
    return NULL;
}

bool mod_list_is_mod(const char *folder) {
    static const char *const PARTS[] = {"init.lua", "blocks", MANIFEST, "textures", "sounds"};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        if (file_exists(path_join(folder, PARTS[i]).text)) return true;
    return false;
}

bool mod_list_is_one_mod(const char *folder) {
    Path blocks = path_join(folder, "blocks");
    return file_exists(path_join(folder, "init.lua").text) || file_exists(path_join(folder, MANIFEST).text) ||
           (file_exists(blocks.text) && !mod_list_is_mod(blocks.text));
}

/* Steps through names with commas or spaces between them. */
static bool next_name(const char **list, char name[BLOCK_NAME_SIZE]) {
    static const char SEPARATORS[] = ",; \t\"'";
    *list += strspn(*list, SEPARATORS);
    size_t length = strcspn(*list, SEPARATORS);
    char typed[BLOCK_NAME_SIZE];
    text_format(typed, sizeof typed, "%.*s", (int)length, *list);
    text_fold(name, BLOCK_NAME_SIZE, typed);
    *list += length;
    return length > 0;
}

static bool is_disabled(const Search *search, const Mod *mod) {
    char name[BLOCK_NAME_SIZE];
    for (const char *rest = search->disabled; next_name(&rest, name);)
        if (text_same(name, mod->name)) return true;
    return false;
}

static Suggestion nearest_mod(const Search *search, const char *name) {
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < search->found.count; i++)
        suggestion_consider(&suggestion, search->found.items[i]->name);
    return suggestion;
}

static void add_mod(Search *search, const char *folder) {
    const Mod *namesake = mod_list_named(&search->found, path_name(folder));
    if (namesake && !strcmp(namesake->name, path_name(folder))) {
        if (strcmp(path_resolve(namesake->folder.text).text, path_resolve(folder).text) != 0 &&
            !is_disabled(search, namesake) && !search->wants_one)
            problems_add(&search->context->problems, "%s: two mods have the same name; the other is %s",
                         folder, namesake->folder.text);
        return;
    }
    Mod *mod = mem_alloc(sizeof *mod);
    text_copy(mod->folder.text, sizeof mod->folder.text, folder);
    text_copy(mod->name, sizeof mod->name, path_name(folder));
    ARRAY_PUSH(search->found, mod);
}

static bool is_empty(const char *folder) {
    PathList entries = {0};
    Error error;
    bool empty = folder_list_files(folder, &entries, &error) &&
                 folder_list_folders(folder, &entries, &error) && !entries.count;
    ARRAY_FREE(entries);
    return empty && api_is_plain_name(path_name(folder));
}

static void add_folder(Search *search, const char *folder) {
    ModContext *context = search->context;
    /* So that a label can be made from the last two parts of a mod's path. */
    Path holder = path_join(folder, "");
    while (strlen(holder.text) > 1 && !*path_name(holder.text)) holder = path_parent(holder.text);
    PathList children = {0};
    Error error;
    if (!search->wants_one && mod_list_is_one_mod(folder))
        problems_add(&context->problems, "%s is one mod; name the folder that holds it", folder);
    else if (!folder_list_folders(holder.text, &children, &error))
        problems_add(&context->problems, "%s", error.text);
    for (size_t i = 0; i < children.count; i++) {
        const char *child = children.items[i].text;
        if (mod_list_is_mod(child) || is_empty(child)) add_mod(search, child);
        else if (!search->wants_one)
            problems_add(&context->warnings, "%s is not a mod: it has no init.lua and no blocks folder",
                         child);
    }
    ARRAY_FREE(children);
}

static bool read_manifest_pair(void *user, const ConfigPair *pair, Error *error) {
    enum { DEPENDS, OPTIONAL_DEPENDS };
    static const char *const KEYS[] = {
        [DEPENDS] = "depends", [OPTIONAL_DEPENDS] = "optional_depends", "title", "description"};
    Mod *mod = user;
    Suggestion suggestion = {.typed = pair->key};
    size_t key = 0;
    while (key < COUNT_OF(KEYS) && !config_same_key(KEYS[key], pair->key))
        suggestion_consider(&suggestion, KEYS[key++]);
    if (key == COUNT_OF(KEYS))
        return FAIL(error, "there is no key \"%s\"%s", pair->key,
                    suggestion.nearest ? suggestion.text
                                       : "; the keys are title, description, depends and optional_depends");
    Dependency dependency = {.optional = key == OPTIONAL_DEPENDS, .line = pair->line};
    for (const char *rest = pair->value; key <= OPTIONAL_DEPENDS && next_name(&rest, dependency.name);)
        ARRAY_PUSH(mod->dependencies, dependency);
    return true;
}

static void read_manifest(ModContext *context, Mod *mod) {
    Path path = path_join(mod->folder.text, MANIFEST);
    ConfigProblems problems = {0};
    if (file_exists(path.text)) config_visit(path.text, read_manifest_pair, mod, &problems);
    for (size_t i = 0; i < problems.count; i++)
        problems_add(&context->problems, "%s", problems.items[i].text);
    ARRAY_FREE(problems);
}

static void report_cycle(Search *search, const Dependency *closing, const Mod *first) {
    Buffer chain = {0};
    for (size_t i = 0; i < search->trail.count; i++) {
        const Mod *mod = search->trail.items[i];
        if (!chain.size && mod != first) continue;
        buffer_printf(&chain, "%s -> ", mod->name);
        api_excuse_mod(search->context, mod->name);
    }
    problems_add(&search->context->problems, "%s:%zu: these mods depend on each other in a cycle: %s%s",
                 mod_label(search->trail.items[search->trail.count - 1], MANIFEST).text, closing->line,
                 buffer_text(&chain), first->name);
    buffer_free(&chain);
}

static void report_absence(Search *search, const Mod *mod, const Dependency *dependency, bool is_there) {
    problems_add(&search->context->problems, "%s:%zu: \"%s\" depends on the mod \"%s\", which is %s%s",
                 mod_label(mod, MANIFEST).text, dependency->line, mod->name, dependency->name,
                 is_there ? "turned off in disabled_mods" : "not installed",
                 is_there ? "" : nearest_mod(search, dependency->name).text);
    api_excuse_mod(search->context, dependency->name);
    const char *meant = is_there ? NULL : nearest_mod(search, dependency->name).nearest;
    if (meant) api_excuse_mod(search->context, meant);
}

static bool holds(const ModList *mods, const Mod *mod) {
    for (size_t i = 0; i < mods->count; i++)
        if (mods->items[i] == mod) return true;
    return false;
}

static int compare_dependencies(const void *a, const void *b) {
    return strcmp(((const Dependency *)a)->name, ((const Dependency *)b)->name);
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than there are mods. */
static void place(Search *search, Mod *mod) {
    ModContext *context = search->context;
    if (holds(&context->mods, mod) || is_disabled(search, mod)) return;
    if (!api_is_plain_name(mod->name)) {
        problems_add(&context->problems,
                     "%s: a mod's folder needs a name of lower-case letters, digits and _", mod->folder.text);
        return;
    }
    read_manifest(context, mod);
    if (mod->dependencies.count)
        qsort(mod->dependencies.items, mod->dependencies.count, sizeof(Dependency), compare_dependencies);
    ARRAY_PUSH(search->trail, mod);
    for (size_t i = 0; i < mod->dependencies.count; i++) {
        Dependency *dependency = &mod->dependencies.items[i];
        Mod *other = mod_list_named(&search->found, dependency->name);
        if (other && holds(&search->trail, other)) report_cycle(search, dependency, other);
        else if (other) place(search, other);
        if (other && holds(&context->mods, other)) dependency->mod = other;
        else if (!dependency->optional && (!other || is_disabled(search, other)))
            report_absence(search, mod, dependency, other != NULL);
    }
    search->trail.count--;
    mod->index = context->mods.count;
    ARRAY_PUSH(context->mods, mod);
}

static int compare_mods(const void *a, const void *b) {
    return strcmp((*(Mod *const *)a)->name, (*(Mod *const *)b)->name);
}

void mod_list_find(ModContext *context, const ModsRequest *request) {
    Search search = {.context = context, .disabled = request->disabled ? request->disabled : ""};
    search.wants_one = request->only != NULL;
    /* A folder called base that is to be checked stands in for the game's own. */
    bool replaces_base = request->only && !strcmp(path_name(request->only), "base");
    if (!replaces_base) add_mod(&search, path_of_asset("mods/base").text);
    if (request->only) add_mod(&search, request->only);
    Mod *only = request->only ? search.found.items[search.found.count - 1] : NULL;
    for (size_t i = 0; i < request->folder_count; i++) add_folder(&search, request->folders[i]);
    qsort(search.found.items + 1, search.found.count - 1, sizeof(Mod *), compare_mods);
    for (size_t i = 0; i < search.found.count; i++)
        if (!only || !i || search.found.items[i] == only) place(&search, search.found.items[i]);

    char name[BLOCK_NAME_SIZE];
    for (const char *rest = search.disabled; next_name(&rest, name);)
        if (!mod_list_named(&search.found, name) && nearest_mod(&search, name).nearest)
            problems_add(&context->warnings, "disabled_mods: there is no mod \"%s\"%s", name,
                         nearest_mod(&search, name).text);
    for (size_t i = 0; i < search.found.count; i++)
        if (!holds(&context->mods, search.found.items[i])) mod_free(search.found.items[i]);
    ARRAY_FREE(search.found);
    ARRAY_FREE(search.trail);
}
