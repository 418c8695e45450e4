#include "server/admin/mod_tools.h"

#include "common/base/json.h"
#include "common/base/mod_folder.h"
#include "common/base/text.h"
#include "server/admin/settings.h"
#include "server/mods/api.h"
#include "server/mods/mod_layout.h"
#include "server/mods/mods.h"

#include <stdio.h>
#include <string.h>

static bool read_settings(const Args *args, Settings *settings, Error *error) {
    const char *values[ARGS_MAX];
    for (size_t i = 0, count = args_all(args, "--config", values); i < count; i++)
        if (!settings_read(settings, values[i], error)) return false;
    for (size_t i = 0, count = args_all(args, "--set", values); i < count; i++)
        if (!settings_assign(settings, values[i], error)) args_reject(args, "--set: %s", error->text);
    return true;
}

static void print_warnings(const Problems *warnings) {
    for (size_t i = 0; i < warnings->count; i++) fprintf(stderr, "warning: %s\n", warnings->items[i].text);
}

static int print_report(const Args *args, const ModsReport *report) {
    print_warnings(&report->warnings);
    size_t count = report->problems.count;
    for (size_t i = 0; i < count; i++) fprintf(stderr, "%s\n", report->problems.items[i].text);
    if (!count) {
        printf("%sok\n", buffer_text(&report->summary));
        return 0;
    }
    Error verdict;
    error_set(&verdict, "%zu problem%s", count, count > 1 ? "s" : "");
    return args_report(args, &verdict);
}

/* With no mod in it, a misplaced file is the likely cause, whether the folder was meant as a mod or not. */
static bool holds_a_mod(const char *folder, Error *error) {
    if (mod_folder_holds_mods(folder)) return true;
    PathList children = {0};
    if (!folder_list_folders(folder, &children, error)) return false;
    Problems warnings = {0};
    mod_layout_check(&warnings, folder, folder);
    for (size_t i = 0; i < children.count; i++)
        mod_layout_check(&warnings, children.items[i].text, children.items[i].text);
    print_warnings(&warnings);
    ARRAY_FREE(warnings);
    ARRAY_FREE(children);
    return FAIL(error, "there is no mod in %s: a mod is a folder with an init.lua or a blocks folder",
                folder);
}

int mod_tools_check(const Args *args) {
    const char *given = args_text(args, "--check-mods", ""), *folders[ARGS_MAX + 1];
    if (!*given) args_reject(args, "--check-mods needs a folder");
    Error error;
    Settings settings = settings_default();
    bool is_one = mod_folder_is_one(given);
    if (!read_settings(args, &settings, &error) || (!is_one && !holds_a_mod(given, &error)))
        return args_report(args, &error);
    Path mod = mod_folder_named_path(given), holder = path_parent(mod.text);
    folders[0] = is_one ? holder.text : given;
    ModsReport report = mods_check(&(ModsRequest){.folders = folders,
                                                  .folder_count = 1 + args_all(args, "--mods", folders + 1),
                                                  .only = is_one ? mod.text : NULL,
                                                  .disabled = settings.mods.disabled,
                                                  .settings = settings.mods.values,
                                                  .setting_count = settings.mods.value_count});
    int status = print_report(args, &report);
    ARRAY_FREE(report.problems);
    ARRAY_FREE(report.warnings);
    buffer_free(&report.summary);
    return status;
}

static void describe_editor_settings(Buffer *json) {
    json_open(json, NULL, '{');
    json_string(json, "runtime.version", "Lua 5.4");
    json_open(json, "workspace.library", '[');
    json_string(json, NULL, path_resolve(path_of_asset("mods/hewn.d.lua").text).text);
    json_close(json, ']');
    json_close(json, '}');
    buffer_printf(json, "\n");
}

static const char INIT_LUA[] =
    "-- This file runs when the mod loads, and again each time that you save it during play.\n"
    "\n"
    "-- Each PNG in blocks/ is a block already. Declaring one gives it more than its looks.\n"
    "hewn.block {\n"
    "  name = \"sample\",\n"
    "  title = \"Sample\",\n"
    "  hardness = 1,\n"
    "  light = { 4, 10, 15 }, -- red, green and blue, each from 0 to 15\n"
    "  on_place = function(event)\n"
    "    -- A name with no mod in front is this mod's own; the game's start with base:.\n"
    "    if hewn.get_block(event.x, event.y + 1, event.z) == \"air\" then\n"
    "      hewn.set_block(event.x, event.y + 1, event.z, \"base:glass\")\n"
    "    end\n"
    "  end,\n"
    "}\n"
    "\n"
    "-- In survival, four of them are made from one stone.\n"
    "hewn.recipe { result = \"sample\", count = 4, ingredients = { [\"base:stone\"] = 1 } }\n";

static bool write_mod(const char *name, Error *error) {
    enum { PICTURE, CODE, MANIFEST, EDITOR, FILE_COUNT };
    static const char *const PATHS[] = {"blocks/sample.png", "init.lua", "mod.ini", ".luarc.json"};
    Buffer files[FILE_COUNT] = {0};
    buffer_printf(&files[CODE], "%s", INIT_LUA);
    buffer_printf(
        &files[MANIFEST],
        "title = %s\ndescription = A new mod.\n# Mods that must load before this one:\n# depends = one, other\n",
        name);
    describe_editor_settings(&files[EDITOR]);
    bool ok = file_read(path_of_asset("textures/blue_lamp.png").text, &files[PICTURE], error) &&
              folder_create(path_join(name, "blocks").text, error);
    for (int i = 0; i < FILE_COUNT; i++) {
        ok = ok && file_write(path_join(name, PATHS[i]).text, buffer_span(&files[i]), error);
        buffer_free(&files[i]);
    }
    return ok;
}

static bool create_mod(const char *name, Error *error) {
    if (!strcmp(name, "base")) return FAIL(error, "the game's own mod is called base; choose another name");
    if (file_exists(name)) return FAIL(error, "%s is there already, and is left as it is", name);
    if (write_mod(name, error)) return true;
    folder_remove(name);
    return false;
}

/* As a shell needs it. */
static void print_word(const char *word) {
    if (!strpbrk(word, " \t\n'\"\\$`&|;<>()*?[]{}!#~")) {
        printf("%s", word);
        return;
    }
    printf("'");
    for (; *word; word++) printf("%s", *word == '\'' ? "'\\''" : (char[]){*word, 0});
    printf("'");
}

int mod_tools_create(const Args *args) {
    enum { NAME_LENGTH_MAX = BLOCK_NAME_SIZE / 2 };
    const char *name = args_text(args, "--new-mod", "");
    if (!api_is_plain_name(name) || strlen(name) > NAME_LENGTH_MAX)
        args_reject(args,
                    "--new-mod needs a name of up to %d lower-case letters, digits and _, such as my_gems",
                    NAME_LENGTH_MAX);
    Error error;
    if (!create_mod(name, &error)) return args_report(args, &error);
    bool has_game = file_exists(path_of_program("hewn").text);
    printf("Made the mod %s, with the block %s:sample. To try it:\n\n  ", name, name);
    print_word(path_of_program(has_game ? "hewn" : "hewn-server").text);
    printf(" --world %s_world --set mode=creative --mods %s%s\n\n"
           "Then change %s/init.lua, or add a PNG to %s/blocks, while you play.\n",
           name, name, has_game ? "" : " --watch", name, name);
    return 0;
}
