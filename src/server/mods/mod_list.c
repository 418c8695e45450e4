#include "server/mods/mod_list.h"

#include "common/base/config_file.h"
#include "common/base/mod_folder.h"
#include "common/base/parse.h"
#include "common/base/text.h"
#include "common/base/world_files.h"
#include "server/mods/mod_layout.h"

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

static void report_stranger(ModContext *context, const char *folder) {
    if (file_exists(path_join(folder, WORLD_LOCK_FILE).text)) return;
    size_t count = context->warnings.count;
    mod_layout_check(&context->warnings, folder, folder);
    if (context->warnings.count == count)
        problems_add(&context->warnings, "%s is not a mod: it has no init.lua and no blocks folder", folder);
}

static void add_folder(Search *search, const char *folder) {
    ModContext *context = search->context;
    bool is_one = mod_folder_is_one(folder);
    if (is_one) add_mod(search, mod_folder_named_path(folder).text);
    if (is_one && !search->wants_one) return;
    /* So that a label can be made from the last two parts of a mod's path. */
    Path holder = path_join(folder, "");
    while (strlen(holder.text) > 1 && !*path_name(holder.text)) holder = path_parent(holder.text);
    PathList children = {0};
    Error error;
    if (!folder_list_folders(holder.text, &children, &error))
        problems_add(&context->problems, "%s", error.text);
    if (!search->wants_one) mod_layout_check_holder(&context->warnings, holder.text);
    for (size_t i = 0; i < children.count; i++) {
        const char *child = children.items[i].text;
        if (mod_folder_has_parts(child) || is_empty(child)) add_mod(search, child);
        else if (!search->wants_one) report_stranger(context, child);
    }
    ARRAY_FREE(children);
}

typedef struct Manifest {
    Mod *mod;
    Problems *warnings;
} Manifest;

static bool read_former_names(Mod *mod, const ConfigPair *pair, Error *error) {
    OldModName former = {.line = pair->line};
    for (const char *rest = pair->value; next_name(&rest, former.name);) {
        if (!api_is_plain_name(former.name))
            return FAIL(error, "a mod's name has lower-case letters, digits and _, unlike \"%s\"",
                        former.name);
        ARRAY_PUSH(mod->former_names, former);
    }
    return true;
}

static bool read_manifest_pair(void *user, const ConfigPair *pair, Error *error) {
    enum { DEPENDS, OPTIONAL_DEPENDS, FORMER_NAMES, NAME };
    static const char *const KEYS[] = {[DEPENDS] = "depends",
                                       [OPTIONAL_DEPENDS] = "optional_depends",
                                       [FORMER_NAMES] = "former_names",
                                       [NAME] = "name",
                                       "title",
                                       "description",
                                       "author",
                                       "version",
                                       "license",
                                       NULL};
    const Manifest *manifest = user;
    Mod *mod = manifest->mod;
    Suggestion suggestion = {.typed = pair->key};
    size_t key = 0;
    while (KEYS[key] && !config_same_key(KEYS[key], pair->key)) suggestion_consider(&suggestion, KEYS[key++]);
    if (!KEYS[key] && suggestion.nearest)
        return FAIL(error, "there is no key \"%s\"%s", pair->key, suggestion.text);
    if (!KEYS[key])
        return parse_choice(pair->key, KEYS, &(int){0}, error) || FAIL(error, "the key %s", error->text);
    if (key == FORMER_NAMES) return read_former_names(mod, pair, error);
    if (key == NAME && !config_same_key(pair->value, mod->name))
        problems_add(
            manifest->warnings,
            "%s:%zu: a mod is named as its folder, so this one is \"%s\"; rename the folder, or write title = %s",
            mod_label(mod, MANIFEST).text, pair->line, mod->name, pair->value);
    Dependency dependency = {.optional = key == OPTIONAL_DEPENDS, .line = pair->line};
    for (const char *rest = pair->value; key <= OPTIONAL_DEPENDS && next_name(&rest, dependency.name);)
        ARRAY_PUSH(mod->dependencies, dependency);
    return true;
}

static void read_manifest(ModContext *context, Mod *mod) {
    Path path = path_join(mod->folder.text, MANIFEST);
    ConfigProblems problems = {0};
    if (file_exists(path.text))
        config_visit(path.text, read_manifest_pair, &(Manifest){mod, &context->warnings}, &problems);
    for (size_t i = 0; i < problems.count; i++)
        problems_add(&context->problems, "%s", problems.items[i].text);
    ARRAY_FREE(problems);
}

static bool answers_to(const Mod *mod, const char *name) {
    for (size_t i = 0; i < mod->former_names.count; i++)
        if (!strcmp(mod->former_names.items[i].name, name)) return true;
    return !strcmp(mod->name, name);
}

/* Two mods with one name between them would take each other's data. */
static void check_former_names(ModContext *context, Mod *mod) {
    for (size_t i = mod->former_names.count; i--;) {
        const OldModName *former = &mod->former_names.items[i];
        const Mod *rival = strcmp(former->name, mod->name) ? NULL : mod;
        for (size_t j = 0; !rival && j < context->mods.count; j++)
            if (context->mods.items[j] != mod && answers_to(context->mods.items[j], former->name))
                rival = context->mods.items[j];
        if (!rival) continue;
        problems_add(&context->problems, "%s:%zu: \"%s\" cannot be a former name while the mod in %s has it",
                     mod_label(mod, MANIFEST).text, former->line, former->name, rival->folder.text);
        ARRAY_REMOVE(mod->former_names, i, 1);
    }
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
    for (size_t i = 0; i < context->mods.count; i++) check_former_names(context, context->mods.items[i]);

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
