#include "server/mods/mod_layout.h"

#include "common/base/files.h"
#include "common/base/parse.h"
#include "common/base/text.h"

#include <string.h>

typedef struct Layout {
    Problems *warnings;
    const char *folder, *label;
} Layout;

static bool has(const char *folder, const char *part) { return file_exists(path_join(folder, part).text); }

static bool has_ending(const char *file, const char *ending) {
    const char *dot = strrchr(file, '.');
    return dot && text_same(dot, ending);
}

static bool is_sound(const char *file) { return has_ending(file, ".wav") || has_ending(file, ".ogg"); }

static bool is_among(const char *file, const char *const *names) {
    while (*names && !text_same(file, *names)) names++;
    return *names != NULL;
}

static void check_file(const Layout *layout, const char *file) {
    static const char *const
        CODE[] = {"init.lua", "init.lua.txt", "init.lua.lua", "init.lua.rtf", "init.txt", "init", NULL},
        *const MANIFEST[] = {"mod.ini", "mod.ini.txt", "mod.ini.ini", "mod.conf", NULL},
        *const SHOWPIECES[] = {"screenshot.png", "preview.png", "icon.png", "logo.png", NULL};
    const char *meant = is_among(file, CODE) ? *CODE : is_among(file, MANIFEST) ? *MANIFEST : NULL;
    bool is_script = has_ending(file, ".lua") && !has(layout->folder, *CODE);
    Error remedy;
    if (meant && !strcmp(meant, file)) return;
    if (meant) error_set(&remedy, "it has to be called exactly %s", meant);
    else if (is_script) error_set(&remedy, "a mod's code starts in init.lua");
    else if (is_sound(file)) error_set(&remedy, "move it into sounds/");
    else if (has_ending(file, ".png") && !is_among(file, SHOWPIECES))
        error_set(&remedy, "move it into blocks/ to make it a block, or into textures/");
    else return;
    problems_add(layout->warnings, "%s/%s: this file is not used; %s", layout->label, file, remedy.text);
}

static bool holds_assets(const char *folder) {
    PathList files = {0};
    Error error;
    bool found = false;
    folder_list_files(folder, &files, &error);
    for (size_t i = 0; i < files.count; i++)
        found |= has_ending(files.items[i].text, ".png") || is_sound(files.items[i].text);
    ARRAY_FREE(files);
    return found;
}

static void check_depth(const Layout *layout, const char *folder) {
    PathList children = {0};
    Error error;
    folder_list_folders(folder, &children, &error);
    for (size_t i = 0; i < children.count; i++)
        if (holds_assets(children.items[i].text))
            problems_add(
                layout->warnings, "%s/%s/%s: the files in this folder are not used; move them up into %s/",
                layout->label, path_name(folder), path_name(children.items[i].text), path_name(folder));
    ARRAY_FREE(children);
}

/* Beside an init.lua, a folder with another may be just a part of the code. */
static bool is_nested_mod(const Layout *layout, const char *folder) {
    return has(folder, "mod.ini") || holds_assets(path_join(folder, "blocks").text) ||
           (has(folder, "init.lua") && !has(layout->folder, "init.lua"));
}

static void check_folder(const Layout *layout, const char *folder) {
    static const char *const PARTS[] = {"blocks", "textures", "sounds"};
    const char *name = path_name(folder);
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) suggestion_consider(&suggestion, PARTS[i]);
    if (suggestion.nearest && !strcmp(suggestion.nearest, name)) check_depth(layout, folder);
    else if (is_nested_mod(layout, folder))
        problems_add(layout->warnings,
                     "%s/%s: this mod lies one folder too deep, and is not loaded; move its files up into %s",
                     layout->label, name, layout->label);
    else if (suggestion.nearest && holds_assets(folder))
        problems_add(layout->warnings, "%s/%s: this folder is not used; it has to be called exactly %s",
                     layout->label, name, suggestion.nearest);
}

void mod_layout_check(Problems *warnings, const char *folder, const char *label) {
    Layout layout = {warnings, folder, label};
    PathList files = {0}, folders = {0};
    Error error;
    folder_list_files(folder, &files, &error);
    folder_list_folders(folder, &folders, &error);
    for (size_t i = 0; i < files.count; i++) check_file(&layout, path_name(files.items[i].text));
    for (size_t i = 0; i < folders.count; i++) check_folder(&layout, folders.items[i].text);
    ARRAY_FREE(files);
    ARRAY_FREE(folders);
}

void mod_layout_check_holder(Problems *warnings, const char *folder) {
    PathList files = {0};
    Error error;
    folder_list_files(folder, &files, &error);
    for (size_t i = 0; i < files.count; i++) {
        const char *file = files.items[i].text;
        if (text_same(path_name(file), "init.lua") || has_ending(file, ".png"))
            problems_add(warnings,
                         "%s: this file is not used; a mod needs a folder of its own, as in %s/my_mod/%s%s",
                         file, folder, has_ending(file, ".png") ? "blocks/" : "", path_name(file));
    }
    ARRAY_FREE(files);
}
