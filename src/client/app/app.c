#include "client/app/app.h"

#include "client/app/display.h"
#include "client/connection/local_server.h"
#include "client/script/script.h"
#include "common/base/clock.h"
#include "common/base/files.h"
#include "common/base/json.h"
#include "common/base/log.h"
#include "common/base/text.h"

#include <string.h>

enum { DEFAULT_VIEW_DISTANCE = 256, KEYS_SHOWN_SECONDS = 15, ENDING_SHOWN_SECONDS = 5 };

/* For a driver that does not wait for the screen, and for an offscreen client between commands. */
#define SHORTEST_FRAME_SECONDS 0.003

typedef struct App {
    const AppOptions *options;
    Display display;
    Controller controller;
    Child server;
    Client *client;
    Script script;
    ScriptScreen screen;
    bool arrived;
} App;

static void draw(App *app) {
    const Client *client = app->client;
    bool shows_keys = !app->options->script &&
                      (!app->controller.captured || client->now - client->joined_at < KEYS_SHOWN_SECONDS);
    display_draw(&app->display, client, &app->controller, shows_keys);
}

static void draw_completely(App *app) {
    display_refresh(&app->display, app->client, true);
    controller_update(&app->controller, app->client);
    draw(app);
}

static size_t script_draw(void *context) {
    App *app = context;
    draw_completely(app);
    window_present(app->display.window, false);
    glFinish();
    return scene_quads_drawn(app->display.scene);
}

static bool script_screenshot(void *context, const char *path, Error *error) {
    App *app = context;
    draw_completely(app);
    return display_save(&app->display, path, error);
}

static void take_screenshot(App *app) {
    Path folder = path_of_user_data("screenshots"), path;
    int64_t now_ms = clock_unix_ms();
    TimeStamp stamp = clock_stamp(now_ms);
    for (char *colon; (colon = strchr(stamp.text, ':'));) *colon = '-';
    text_format(path.text, sizeof path.text, "%s/%.19s.%03d.png", folder.text, stamp.text,
                (int)(now_ms % 1000));
    Error outcome;
    if (folder_create(folder.text, &outcome) && display_save(&app->display, path.text, &outcome))
        error_set(&outcome, "saved the screenshot %s", path.text);
    log_info("%s", outcome.text);
    controller_notify(&app->controller, app->client, "%s", outcome.text);
}

static void show_frame(App *app) {
    Controller *controller = &app->controller;
    if (controller->wants_fullscreen_toggled) window_toggle_fullscreen(app->display.window);
    draw(app);
    if (controller->wants_screenshot) take_screenshot(app);
    controller->wants_screenshot = controller->wants_fullscreen_toggled = false;
    window_present(app->display.window, true);
}

static void update(App *app) {
    Client *client = app->client;
    for (InputEvent event; input_poll(&event);) controller_handle(&app->controller, client, &event);
    client_update(client, clock_seconds());
    if (client->state == CLIENT_PLAYING && !app->arrived) {
        app->arrived = true;
        if (app->server.id) local_server_make_operator(&app->server, client->options.name);
        if (!app->options->script && !app->options->window.offscreen)
            controller_capture(&app->controller, true);
    }
    controller_update(&app->controller, client);
    display_refresh(&app->display, client, false);
}

static bool wants_quit(const App *app) { return app->controller.wants_quit || process_stop_requested(); }

/* Someone who started the game from a desktop has no terminal to read the cause in. */
static void show_ending(App *app) {
    controller_capture(&app->controller, false);
    for (double until = clock_seconds() + ENDING_SHOWN_SECONDS;
         clock_seconds() < until && !wants_quit(app);) {
        update(app);
        show_frame(app);
        clock_sleep(0.03);
    }
}

static bool play(App *app, Error *error) {
    Client *client = app->client;
    bool visible = !app->options->window.offscreen;
    while (!wants_quit(app)) {
        update(app);
        if (app->options->script && script_update(&app->script, client)) return true;
        if (client->state == CLIENT_ENDED) {
            *error = client->ending;
            if (visible && !app->options->script) show_ending(app);
            return false;
        }
        /* Offscreen, nobody sees a frame but the commands that ask for one. */
        if (visible) show_frame(app);
        clock_sleep(client->now + SHORTEST_FRAME_SECONDS - clock_seconds());
    }
    return app->controller.wants_quit ||
           script_check_not_cut_short(app->options->script ? &app->script : NULL, error);
}

static bool start(App *app, Error *error) {
    const AppOptions *options = app->options;
    JoinOptions join;
    if (!join_options_read(&join, options->args, DEFAULT_VIEW_DISTANCE, error)) return false;
    if (options->script && !script_open(&app->script, options->script, &app->screen, error)) return false;
    if (!display_open(&app->display, &options->window, error)) return false;
    if (options->world && !local_server_start(&app->server, options->world, options->args, &join, error))
        return false;
    app->client = client_create(&join, error);
    if (app->client) display_attach(&app->display, app->client);
    return app->client != NULL;
}

bool app_run(const AppOptions *options, Error *error) {
    App app = {.options = options, .screen = {&app, script_draw, script_screenshot, NULL}};
    bool ok = start(&app, error) && play(&app, error);
    if (!ok && options->script) json_print_failure(error);
    display_close(&app.display);
    client_destroy(app.client);
    script_close(&app.script);
    if (child_stop(&app.server) != 0 && ok)
        return FAIL(error, "the world's server did not stop cleanly; it gives the cause above");
    return ok;
}
