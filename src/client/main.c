/* hewn: the game. */
#include "client/app/app.h"
#include "client/script/script.h"
#include "common/base/files.h"
#include "common/base/parse.h"
#include "common/base/process.h"
#include "common/base/text.h"

#include <string.h>

static const Usage USAGE = {
    .program = "hewn",
    .synopsis = "Usage: hewn [--world DIR] [OPTION]...      play in a world of your own\n"
                "       hewn --connect HOST:PORT [OPTION]...  join a server\n",
    .options =
        (const Option[]){JOIN_OPTIONS,
                         {"--world", "DIR", "the folder of your world; default: one in your data folder"},
                         {"--seed", "N", "the seed, if that world is new"},
                         {"--set", "KEY=VALUE", "a setting for its server; see hewn-server --help"},
                         {"--mods", "DIR", "a folder of mods for its server"},
                         {"--size", "WxH", "the window's size; default 1280x720"},
                         {"--fullscreen", "", "fill the screen; F11 switches"},
                         {"--offscreen", "", "draw without a window, for scripts"},
                         {"--far-distance", "BLOCKS", "no effect, as there is no far view"},
                         {0}},
    .print_more_help = script_print_help,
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

int main(int count, char **arguments) {
    process_init();
    process_catch_stop_signals();
    Args args;
    args_parse(&args, &USAGE, count, arguments);
    AppOptions options = {.window = {.offscreen = args_has(&args, "--offscreen"),
                                     .fullscreen = args_has(&args, "--fullscreen")},
                          .script = args_text(&args, "--script", NULL),
                          .args = &args};
    read_size(&args, &options.window);
    args_integer(&args, "--far-distance", 0, 16384, 0);
    args_integer(&args, "--seed", INT64_MIN, INT64_MAX, 0);

    static const char *const FOR_OWN_WORLD[] = {"--world", "--seed", "--set", "--mods"};
    Path default_world = path_of_user_data("worlds/default");
    if (!args_has(&args, "--connect")) options.world = args_text(&args, "--world", default_world.text);
    for (size_t i = 0; !options.world && i < COUNT_OF(FOR_OWN_WORLD); i++)
        if (args_has(&args, FOR_OWN_WORLD[i]))
            args_reject(&args, "%s is for a world of your own, and does not go with --connect",
                        FOR_OWN_WORLD[i]);

    Error error;
    return app_run(&options, &error) ? 0 : args_report(&args, &error);
}
