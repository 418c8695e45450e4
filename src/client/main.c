/* hewn: the game. */
#include "client/app/app.h"
#include "client/script/script.h"
#include "common/base/files.h"
#include "common/base/json.h"
#include "common/base/parse.h"
#include "common/base/process.h"
#include "common/base/text.h"

#include <inttypes.h>
#include <string.h>

static void print_more_help(void) {
    preferences_print_help();
    script_print_help();
}

static const Usage USAGE = {
    .program = "hewn",
    .synopsis = "Usage: hewn [OPTION]...                      the menu\n"
                "       hewn --world DIR [OPTION]...          straight into a world of your own\n"
                "       hewn --connect HOST:PORT [OPTION]...  straight to a server\n",
    .options =
        (const Option[]){
            JOIN_OPTIONS,
            {"--world", "DIR", "the folder of your world, made if missing"},
            {"--seed", "N", "the seed, if that world is new"},
            {"--set", "KEY=VALUE", "a setting for its server; see hewn-server --help"},
            {"--mods", "DIR", "a mod, or a folder of mods, for its server"},
            {"--size", "WxH", "the window's size; default 1280x720"},
            {"--fullscreen", "", "fill the screen; F11 switches"},
            {"--offscreen", "", "draw without a window, for scripts"},
            {"--menu-picture", "MENU FILE", "save a PNG of title, worlds, join or settings, and leave"},
            {"--far-distance", "BLOCKS", "how far coarser land reaches, up to 16384; 0 is off"},
            {0}},
    .print_more_help = print_more_help,
};

static void read_size(const Args *args, WindowOptions *window) {
    enum { EDGE_MIN = 16, EDGE_MAX = 8192 };
    char text[64];
    text_copy(text, sizeof text, args_text(args, "--size", "1280x720"));
    char *cross = strpbrk(text, "xX");
    if (!cross) args_reject(args, "--size takes a width and a height, as in 1280x720");
    *cross = 0;
    int64_t width, height;
    Error error;
    if (!parse_integer(text, EDGE_MIN, EDGE_MAX, &width, &error) ||
        !parse_integer(cross + 1, EDGE_MIN, EDGE_MAX, &height, &error))
        args_reject(args, "--size: %s", error.text);
    window->width = (int)width;
    window->height = (int)height;
}

/* Returns false if the command line leaves the choice to the menu. */
static bool read_destination(const Args *args, Destination *destination) {
    static const char *const FOR_OWN_WORLD[] = {"--world", "--seed", "--set", "--mods"};
    static const char *const NEED_A_WORLD[] = {"--world", "--seed", "--script", "--offscreen"};
    *destination = (Destination){0};
    if (args_has(args, "--connect")) {
        for (size_t i = 0; i < COUNT_OF(FOR_OWN_WORLD); i++)
            if (args_has(args, FOR_OWN_WORLD[i]))
                args_reject(args, "%s is for a world of your own, and does not go with --connect",
                            FOR_OWN_WORLD[i]);
        text_copy(destination->address, sizeof destination->address, args_text(args, "--connect", ""));
        text_clean(destination->title, sizeof destination->title, destination->address,
                   strlen(destination->address));
        return true;
    }
    Path usual = path_of_user_data("worlds/default");
    const char *folder = args_text(args, "--world", usual.text),
               *name = *path_name(folder) ? path_name(folder) : folder;
    if (!*folder) args_reject(args, "the world's folder has no name");
    text_copy(destination->folder.text, sizeof destination->folder.text, folder);
    text_clean(destination->title, sizeof destination->title, name, strlen(name));
    if (args_has(args, "--seed"))
        text_format(destination->seed, sizeof destination->seed, "%" PRId64,
                    args_integer(args, "--seed", INT64_MIN, INT64_MAX, 0));
    if (args_has(args, "--password") || args_has(args, "--server-key"))
        args_reject(args, "--password and --server-key are for the server that --connect names");
    for (size_t i = 0; i < COUNT_OF(NEED_A_WORLD); i++)
        if (args_has(args, NEED_A_WORLD[i])) return true;
    return false;
}

static bool play(const AppOptions *options, Error *error) {
    App *app = app_open(options, error);
    while (app && app_frame(app)) continue;
    bool ok = app && app_close(app, error);
    if (!ok && options->script) json_print_failure(error);
    return ok;
}

static bool picture_menu(AppOptions options, const char *menu, const char *path, Error *error) {
    static const char *const NAMES[] = {"title", "worlds", "join", "settings", NULL};
    static const Screen *const SCREENS[] = {&SCREEN_TITLE, &SCREEN_WORLDS, &SCREEN_SERVERS, &SCREEN_SETTINGS};
    int index;
    if (!parse_choice(menu, NAMES, &index, error))
        args_reject(options.args, "--menu-picture: %s", error->text);
    options =
        (AppOptions){{options.window.width, options.window.height, .offscreen = true}, .args = options.args};
    App *app = app_open(&options, error);
    if (!app) return false;
    menus_open(app_menus(app), SCREENS[index], NULL);
    app_frame(app);
    bool saved = app_screenshot(app, path, error);
    return app_close(app, error) && saved;
}

int main(int count, char **arguments) {
    process_init();
    process_catch_stop_signals();
    Args args;
    args_parse(&args, &USAGE, count, arguments);
    Destination destination;
    AppOptions options = {.window = {.offscreen = args_has(&args, "--offscreen"),
                                     .fullscreen = args_has(&args, "--fullscreen")},
                          .destination = read_destination(&args, &destination) ? &destination : NULL,
                          .script = args_text(&args, "--script", NULL),
                          .args = &args};
    read_size(&args, &options.window);
    /* Wrong usage is reported before a window opens. */
    Trust trust = join_options_trust(&args);
    secret_wipe(&trust, sizeof trust);
    join_options_land_cache(&args);
    args_integer(&args, "--far-distance", 0, FAR_DISTANCE_MAX, 0);

    Error error;
    const char *const *picture = args_values(&args, "--menu-picture");
    bool ok = picture ? picture_menu(options, picture[0], picture[1], &error) : play(&options, &error);
    return ok ? 0 : args_report(&args, &error);
}
