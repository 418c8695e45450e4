#include "client/app/app_parts.h"
#include "client/gl/driver.h"
#include "common/base/clock.h"
#include "common/base/log.h"
#include "common/base/text.h"
#include "common/protocol/player_name.h"

/* How long an offscreen client rests between commands. */
#define OFFSCREEN_FRAME_SECONDS 0.003
/* A slider makes many changes, and only the last need reach the disk. */
#define SAVE_DELAY_SECONDS 0.7

enum { MENU_FRAME_CAP = 60, FRAME_CAP_MIN = 10 };

Menus *app_menus(App *app) { return &app->menus; }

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
    if (app->session.phase == SESSION_PLAYING && !app->menus.ui.held) {
        client_set_view_distance(app->session.client, chosen->view_distance);
        display_ask_for_far_view(&app->display, app->session.client);
    }
    Path pack = path_join(path_of_user_data(TEXTURE_PACKS_FOLDER).text, chosen->texture_pack);
    if (app->session.client)
        client_set_texture_pack(app->session.client, chosen->texture_pack[0] ? pack.text : "");
}

static size_t script_draw(void *context) {
    App *app = context;
    app_draw_completely(app);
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

static void script_record(void *context, FrameLog *log) {
    ((App *)context)->log = log;
    driver_time_calls(log != NULL);
}

static void update_session(App *app) {
    Session *session = &app->session;
    bool had_ended = session->phase == SESSION_ENDED;
    bool was_playing = session->phase == SESSION_PLAYING;
    session_update(session);
    if (was_playing && session->phase == SESSION_JOINING) {
        controller_let_go(&session->controller);
        menus_close_all(&app->menus);
        if (app_has_menus(app)) menus_open(&app->menus, &SCREEN_LOADING, NULL);
    }
    if (session->phase == SESSION_ENDED && !had_ended && app_has_menus(app)) {
        log_warning("%s", session->ending.text);
        menus_show_ending(&app->menus);
    }
    if (session->trouble.text[0] && app_has_menus(app)) {
        complain(app, &session->trouble);
        session->trouble.text[0] = 0;
    }
    if (session->phase == SESSION_PLAYING) {
        client_set_paused(session->client, menus_pause_the_world(&app->menus));
        controller_update(&session->controller,
                          app_is_steering(app) ? input_look_stick(app->input) : (Stick){0});
        app_open_due_screen(app);
    }
    display_refresh(&app->display, false);
}

static double shortest_frame_seconds(const App *app) {
    /* Even with no cap, a hidden window whose driver never waits must not spin. */
    int cap = app->preferences.now.frame_cap ? app->preferences.now.frame_cap : FRAME_CAP_MAX;
    if (app->options->window.offscreen) return OFFSCREEN_FRAME_SECONDS;
    if (!app_is_in_world(app) || menus_pause_the_world(&app->menus)) cap = MIN(cap, MENU_FRAME_CAP);
    return 1.0 / MAX(cap, FRAME_CAP_MIN);
}

static double work_seconds(void) { return clock_thread_cpu_seconds() - driver_seconds(); }

static void show_frame(App *app, FrameLog *log, double started_at, double work_before) {
    enum { LOGGED_FRAMES_MAX = 1 << 22 };
    app_draw_frame(app);
    double work = work_seconds() - work_before;
    display_present(&app->display, app->preferences.now.vsync && !app->options->window.offscreen);
    /* With no screen to hold it back, a slow driver would queue dozens of frames, and then stall for them
     * all. */
    if (log || app->options->window.offscreen) glFinish();
    if (!log) return;
    if (log->frame_ms.count == LOGGED_FRAMES_MAX) return;
    ARRAY_PUSH(log->frame_ms, (clock_seconds() - started_at) * 1000);
    ARRAY_PUSH(log->work_ms, work * 1000);
}

bool app_frame(App *app) {
    Menus *menus = &app->menus;
    double started_at = clock_seconds(), work_before = work_seconds();
    /* The frame in which a recording starts holds the commands before it too. */
    bool was_recording = app->log;
    app_read_input(app);
    if (menus->wants_quit || process_stop_requested()) return false;
    apply_preferences(app);
    if (menus->preferences_changed_at > 0 && started_at > menus->preferences_changed_at + SAVE_DELAY_SECONDS)
        save_preferences(app);
    update_session(app);
    if (app->options->script && app->session.phase == SESSION_PLAYING)
        app->script_ended = script_update(&app->script, app->session.client);
    if (app->script_ended || (app->session.phase == SESSION_ENDED && !app_has_menus(app))) return false;

    if (menus->ui.clicked) audio_click(app->audio);
    menus->ui.clicked = false;
    audio_update(app->audio, app_is_in_world(app) ? app->session.client : NULL);
    app_claim_devices(app);
    /* Offscreen, nobody sees a frame but the commands that ask for one. */
    if (!app->options->window.offscreen || menus_top(menus) || app->log)
        show_frame(app, was_recording ? app->log : NULL, started_at, work_before);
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
    file->now.far_distance =
        (int)args_integer(args, "--far-distance", 0, FAR_DISTANCE_MAX, file->now.far_distance);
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
    app->session = (Session){.scene = app->display.scene,
                             .preferences = &app->preferences.now,
                             .args = options->args,
                             .script = options->script ? &app->script : NULL};
    app->menus = (Menus){&app->display, &app->session, &app->preferences,
                         .ui = {.canvas = app->display.canvas, .input = app->input}};
    app->mouse_is_free = !app_has_menus(app);
    display_begin_canvas(&app->display);

    if (app_has_menus(app)) menus_open(&app->menus, &SCREEN_TITLE, NULL);
    if (options->destination && app_has_menus(app)) menus_play(&app->menus, options->destination);
    else if (options->destination) session_start(&app->session, options->destination);
    app_claim_devices(app);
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
    app->screen =
        (ScriptScreen){app, script_draw, script_screenshot, script_set, script_lighting, script_record};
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
