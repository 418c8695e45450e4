#include "client/app/app.h"

#include "client/audio/audio.h"
#include "client/script/script.h"
#include "common/base/clock.h"
#include "common/base/log.h"
#include "common/base/text.h"
#include "common/protocol/player_name.h"

#include <string.h>

/* For a driver that does not wait for the screen, and for an offscreen client between commands. */
#define SHORTEST_FRAME_SECONDS 0.003
#define HINT_SECONDS 20.0
/* A slider makes many changes, and only the last need reach the disk. */
#define SAVE_DELAY_SECONDS 0.7

enum { MENU_FRAME_CAP = 60, FRAME_CAP_MIN = 10 };

struct App {
    const AppOptions *options;
    PreferenceFile preferences;
    Display display;
    Input *input;
    Audio *audio;
    Session session;
    Menus menus;
    Script script;
    ScriptScreen screen;

    bool mouse_is_free; /* Stands in for the pause screen under a script. */
    bool skips_text;    /* The key that opened a screen must not type into it. */
    bool wants_screenshot;
    bool script_ended;
};

Menus *app_menus(App *app) { return &app->menus; }

static bool has_menus(const App *app) {
    return !app->options->script && !(app->options->window.offscreen && app->options->destination);
}

static bool is_in_world(const App *app) {
    return app->session.phase == SESSION_PLAYING && menus_top(&app->menus) != &SCREEN_LOADING;
}

static bool is_steering(const App *app) {
    return is_in_world(app) && !menus_top(&app->menus) && !app->mouse_is_free;
}

static void draw_hud(App *app) {
    const Screen *top = menus_top(&app->menus);
    const Client *client = app->session.client;
    hud_cover_if_buried(app->display.canvas, client, scene_camera(app->display.scene));
    if (!app->display.view.hud || (top && !top->keeps_hud)) return;
    double hint_left = has_menus(app) && !top ? client->joined_at + HINT_SECONDS - client->now : 0;
    hud_draw(app->display.canvas,
             &(HudState){.controller = &app->session.controller,
                         .scene = app->display.scene,
                         .shows_crosshair = app->display.view.camera == PERSPECTIVE_FIRST,
                         .shows_chat = top != &SCREEN_CHAT,
                         .shows_debug = app->display.view.debug,
                         .hint_opacity = (float)CLAMP(hint_left, 0, 1),
                         .on_pad = app->menus.ui.device == DEVICE_PAD,
                         .frame_ms = app->display.frame_ms});
}

static void draw(App *app) {
    Display *display = &app->display;
    /* Otherwise the slider for the scale would run away from the mouse. */
    if (!app->menus.ui.held) display->zoom = (float)app->preferences.now.interface_scale / 100;
    bool in_world = is_in_world(app);
    if (in_world || !menus_top(&app->menus))
        display_draw_world(display, in_world ? &app->session.controller : NULL);
    display_begin_canvas(display);
    if (in_world) draw_hud(app);
    menus_draw(&app->menus);
    canvas_end(display->canvas);
}

static void draw_completely(App *app) {
    display_refresh(&app->display, true);
    if (is_in_world(app)) controller_update(&app->session.controller, (Stick){0});
    draw(app);
}

bool app_screenshot(App *app, const char *path, Error *error) {
    app->menus.changed_at = 0;
    draw_completely(app);
    return display_save(&app->display, path, 0, error);
}

static void take_screenshot(App *app) {
    Path folder = path_of_user_data("screenshots"), path;
    int64_t now_ms = clock_unix_ms();
    TimeStamp stamp = clock_stamp(now_ms);
    for (char *colon; (colon = strchr(stamp.text, ':'));) *colon = '-';
    text_format(path.text, sizeof path.text, "%s/%.19s.%03d.png", folder.text, stamp.text,
                (int)(now_ms % 1000));
    Error outcome;
    if (folder_create(folder.text, &outcome) && display_save(&app->display, path.text, 0, &outcome))
        error_set(&outcome, "saved the screenshot %s", path.text);
    log_info("%s", outcome.text);
    menus_toast(&app->menus, outcome.text);
}

static void complain(App *app, const Error *error) {
    log_error("%s", error->text);
    menus_toast(&app->menus, error->text);
}

static void save_preferences(App *app) {
    Error error;
    if (!preferences_save(&app->preferences, &error)) {
        error_set(&error, "your settings hold for now, but were not saved: %s", error.text);
        complain(app, &error);
    }
    app->menus.preferences_changed_at = 0;
}

static void apply_preferences(App *app) {
    const Preferences *chosen = &app->preferences.now;
    if (!app->options->window.offscreen) window_set_fullscreen(app->display.window, chosen->fullscreen);
    audio_set_volumes(app->audio, (Volumes){chosen->volume_master, chosen->volume_blocks,
                                            chosen->volume_steps, chosen->volume_ambience});
    if (app->session.phase == SESSION_PLAYING && !app->menus.ui.held)
        client_set_view_distance(app->session.client, chosen->view_distance);
}

static size_t script_draw(void *context) {
    App *app = context;
    draw_completely(app);
    display_present(&app->display, false);
    glFinish();
    return scene_quads_drawn(app->display.scene);
}

static bool script_screenshot(void *context, const char *path, Error *error) {
    return app_screenshot(context, path, error);
}

static bool script_set(void *context, const char *key, const char *value, Error *error) {
    App *app = context;
    const Setting *choice = setting_table_find(VIEW_CHOICE_TABLE, key, error);
    if (choice) return setting_parse(choice, &app->display.view, value, error);
    bool ok = preferences_override(&app->preferences, key, value, error);
    apply_preferences(app);
    return ok;
}

static Lighting *script_lighting(void *context) { return scene_lighting(((App *)context)->display.scene); }

static void open_in_play(App *app, const Screen *screen, const void *argument) {
    controller_let_go(&app->session.controller);
    menus_open(&app->menus, screen, argument);
}

static void step_out(App *app) {
    controller_let_go(&app->session.controller);
    if (has_menus(app)) menus_open(&app->menus, &SCREEN_PAUSE, NULL);
    else app->mouse_is_free = true;
}

static void act_anywhere(App *app, Action action) {
    ViewChoices *view = &app->display.view;
    switch (action) {
    case ACTION_SCREENSHOT: app->wants_screenshot = true; break;
    case ACTION_DEBUG: view->debug = !view->debug; break;
    case ACTION_FULLSCREEN:
        app->preferences.now.fullscreen = !app->preferences.now.fullscreen;
        app->menus.preferences_changed_at = clock_seconds();
        break;
    default: break;
    }
}

static void act_in_play(App *app, Action action) {
    ViewChoices *view = &app->display.view;
    switch (action) {
    case ACTION_CHAT: open_in_play(app, &SCREEN_CHAT, ""); break;
    case ACTION_COMMAND: open_in_play(app, &SCREEN_CHAT, "/"); break;
    case ACTION_BLOCKS: open_in_play(app, &SCREEN_BLOCKS, NULL); break;
    case ACTION_MAP: open_in_play(app, &SCREEN_MAP, NULL); break;
    case ACTION_CAMERA: view->camera = (view->camera + 1) % PERSPECTIVE_COUNT; break;
    case ACTION_HIDE_HUD: view->hand = view->hud = !view->hud; break;
    default: act_anywhere(app, action);
    }
}

static void open_sign_if_asked(App *app) {
    Controller *controller = &app->session.controller;
    if (controller->wants_sign) open_in_play(app, &SCREEN_SIGN, &controller->sign);
    controller->wants_sign = false;
}

static void handle_in_world(App *app, const InputEvent *event, Action action) {
    bool escapes = event->kind == INPUT_PRESS && bindings_is_reserved(event->button);
    if (app->mouse_is_free) {
        app->mouse_is_free = !escapes && action != ACTION_DIG;
        act_anywhere(app, action);
    } else if (escapes || event->kind == INPUT_FOCUS_LOST) {
        step_out(app);
    } else {
        controller_handle(&app->session.controller, event);
        act_in_play(app, action);
        open_sign_if_asked(app);
    }
}

static void handle(App *app, const InputEvent *event) {
    Menus *menus = &app->menus;
    Action action = event->kind == INPUT_PRESS
                        ? bindings_action(&app->preferences.now.bindings, event->button)
                        : ACTION_NONE;
    bool skipped = app->skips_text && event->kind == INPUT_TEXT;
    app->skips_text = false;
    ui_observe(&menus->ui, event);
    if (event->kind == INPUT_QUIT) {
        menus->wants_quit = true;
    } else if (menus_top(menus)) {
        /* Any other key may be wanted for typing. */
        if (event->button >= BUTTON_F1 && event->button <= BUTTON_F12 && !menus->awaits_button)
            act_anywhere(app, action);
        if (event->kind != INPUT_MOTION && !skipped) menus_handle(menus, event);
        app->skips_text = event->kind == INPUT_PRESS && menus->took_action;
    } else if (is_in_world(app)) {
        handle_in_world(app, event, action);
        app->skips_text = event->kind == INPUT_PRESS;
    }
}

static void read_input(App *app) {
    for (InputEvent event; input_poll(app->input, &event);) handle(app, &event);
    app->skips_text = false;
}

/* Tells the window system what the game now wants of it. */
static void claim_devices(App *app) {
    const Menus *menus = &app->menus;
    input_capture_mouse(app->input, is_steering(app) && !app->options->window.offscreen);
    input_accept_text(app->input, menus_top(menus) && !menus->awaits_button);
    static const Action OPEN_TEXT[] = {ACTION_CHAT, ACTION_COMMAND, ACTION_BLOCKS};
    Button keys[COUNT_OF(OPEN_TEXT) * BINDING_KEYS];
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        keys[i] = app->preferences.now.bindings.buttons[OPEN_TEXT[i / BINDING_KEYS]][i % BINDING_KEYS];
    input_expect_text_after(app->input, keys, COUNT_OF(keys));

    char title[sizeof app->session.destination.title + 16] = "Hewn";
    if (is_in_world(app) && has_menus(app))
        text_format(title, sizeof title, "%s - Hewn", app->session.destination.title);
    window_set_title(app->display.window, title);
}

static void update_session(App *app) {
    Session *session = &app->session;
    bool had_ended = session->phase == SESSION_ENDED;
    session_update(session);
    if (session->phase == SESSION_ENDED && !had_ended && has_menus(app)) {
        log_warning("%s", session->ending.text);
        menus_show_ending(&app->menus);
    }
    if (session->trouble.text[0] && has_menus(app)) {
        complain(app, &session->trouble);
        session->trouble.text[0] = 0;
    }
    if (session->phase == SESSION_PLAYING) {
        client_set_paused(session->client, menus_pause_the_world(&app->menus));
        controller_update(&session->controller, is_steering(app) ? input_look_stick(app->input) : (Stick){0});
        open_sign_if_asked(app);
    }
    display_refresh(&app->display, false);
}

static double shortest_frame_seconds(const App *app) {
    int cap = app->preferences.now.frame_cap;
    if (app->options->window.offscreen) return SHORTEST_FRAME_SECONDS;
    if (!is_in_world(app) || menus_pause_the_world(&app->menus))
        cap = cap ? MIN(cap, MENU_FRAME_CAP) : MENU_FRAME_CAP;
    return cap ? 1.0 / MAX(cap, FRAME_CAP_MIN) : SHORTEST_FRAME_SECONDS;
}

static void show_frame(App *app) {
    draw(app);
    if (app->wants_screenshot) take_screenshot(app);
    app->wants_screenshot = false;
    display_present(&app->display, app->preferences.now.vsync && !app->options->window.offscreen);
}

bool app_frame(App *app) {
    Menus *menus = &app->menus;
    double started_at = clock_seconds();
    read_input(app);
    if (menus->wants_quit || process_stop_requested()) return false;
    apply_preferences(app);
    if (menus->preferences_changed_at > 0 && started_at > menus->preferences_changed_at + SAVE_DELAY_SECONDS)
        save_preferences(app);
    update_session(app);
    if (app->options->script && app->session.phase == SESSION_PLAYING)
        app->script_ended = script_update(&app->script, app->session.client);
    if (app->script_ended || (app->session.phase == SESSION_ENDED && !has_menus(app))) return false;

    if (menus->ui.clicked) audio_click(app->audio);
    menus->ui.clicked = false;
    audio_update(app->audio, is_in_world(app) ? app->session.client : NULL);
    claim_devices(app);
    /* Offscreen, nobody sees a frame but the commands that ask for one. */
    if (!app->options->window.offscreen || menus_top(menus)) show_frame(app);
    clock_sleep(started_at + shortest_frame_seconds(app) - clock_seconds());
    return true;
}

static bool read_preferences(App *app, Error *error) {
    const Args *args = app->options->args;
    PreferenceFile *file = &app->preferences;
    preferences_open(file, path_of_user_config("settings.ini").text);
    for (size_t i = 0; i < file->problems.count; i++) log_warning("%s", file->problems.items[i].text);

    int64_t asked = args_integer(args, "--view-distance", 0, VIEW_DISTANCE_MAX, file->now.view_distance);
    file->now.view_distance = (int)MAX(asked, VIEW_DISTANCE_MIN);
    file->now.fullscreen |= app->options->window.fullscreen;
    const char *name = args_text(args, "--name", NULL);
    if (name && !player_name_check(name, error)) return false;
    if (name) text_copy(file->now.name, sizeof file->now.name, name);
    file->settled = file->now;
    return true;
}

static bool start(App *app, Error *error) {
    const AppOptions *options = app->options;
    if (!read_preferences(app, error)) return false;
    if (options->script && !script_open(&app->script, options->script, &app->screen, error)) return false;
    WindowOptions window = options->window;
    window.fullscreen = app->preferences.now.fullscreen;
    if (!display_open(&app->display, &window, &app->preferences.now, error)) return false;
    app->input = input_open(app->display.window);
    app->audio = audio_open(window.offscreen);
    app->session =
        (Session){.scene = app->display.scene, .preferences = &app->preferences.now, .args = options->args};
    app->menus = (Menus){&app->display, &app->session, &app->preferences,
                         .ui = {.canvas = app->display.canvas, .input = app->input}};
    app->mouse_is_free = !has_menus(app);
    display_begin_canvas(&app->display);

    if (has_menus(app)) menus_open(&app->menus, &SCREEN_TITLE, NULL);
    if (options->destination && has_menus(app)) menus_play(&app->menus, options->destination);
    else if (options->destination) session_start(&app->session, options->destination);
    return true;
}

/* The window goes before the wait for the world to be saved, so that quitting feels immediate. */
static void release(App *app, Error *trouble) {
    menus_free(&app->menus);
    session_leave(&app->session);
    audio_close(app->audio);
    input_close(app->input);
    display_close(&app->display);
    session_close(&app->session);
    *trouble = app->session.trouble;
    script_close(&app->script);
    preferences_close(&app->preferences);
    free(app);
}

App *app_open(const AppOptions *options, Error *error) {
    App *app = mem_alloc(sizeof *app);
    app->options = options;
    app->screen = (ScriptScreen){app, script_draw, script_screenshot, script_set, script_lighting};
    if (start(app, error)) return app;
    release(app, &(Error){""});
    return NULL;
}

static bool check_outcome(const App *app, Error *error) {
    if (app->session.phase == SESSION_ENDED && app->options->destination)
        return FAIL(error, "%s", app->session.ending.text);
    return app->script_ended || app->menus.wants_quit ||
           script_check_not_cut_short(app->options->script ? &app->script : NULL, error);
}

bool app_close(App *app, Error *error) {
    bool ok = check_outcome(app, error);
    menus_leave(&app->menus);
    save_preferences(app);
    Error trouble;
    release(app, &trouble);
    return ok && (!trouble.text[0] || FAIL(error, "%s", trouble.text));
}
