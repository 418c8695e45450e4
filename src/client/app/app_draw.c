/* Puts a frame together: the world, the HUD and the menus. */
#include "client/app/app_parts.h"
#include "client/ui/survival_hud.h"
#include "common/base/clock.h"
#include "common/base/log.h"
#include "common/base/text.h"

#include <string.h>

#define HINT_SECONDS 20.0

static void draw_hud(App *app) {
    const Screen *top = menus_top(&app->menus);
    const Client *client = app->session.client;
    hud_cover_if_buried(app->display.canvas, client, scene_camera(app->display.scene));
    if (app->display.view.hud) survival_hud_draw_hurt(app->display.canvas, client);
    if (!app->display.view.hud || (top && !top->keeps_hud)) return;
    double hint_left = client->joined_at + HINT_SECONDS - client->now;
    hud_draw(app->display.canvas,
             &(HudState){.controller = &app->session.controller,
                         .scene = app->display.scene,
                         .shows_crosshair = app->display.view.camera == PERSPECTIVE_FIRST,
                         .shows_chat = top != &SCREEN_CHAT,
                         .shows_debug = app->display.view.debug,
                         .shows_hints = app_has_menus(app) && !top,
                         .hint_opacity = (float)CLAMP(hint_left, 0, 1),
                         .on_pad = app->menus.ui.device == DEVICE_PAD,
                         .frame_ms = app->display.frame_ms});
}

static void draw(App *app) {
    Display *display = &app->display;
    /* Otherwise the slider for the scale would run away from the mouse. */
    if (!app->menus.ui.held) display->zoom = (float)app->preferences.now.interface_scale / 100;
    bool in_world = app_is_in_world(app);
    if (in_world || !menus_top(&app->menus))
        display_draw_world(display, in_world ? &app->session.controller : NULL);
    display_begin_canvas(display);
    if (in_world) draw_hud(app);
    menus_draw(&app->menus);
    canvas_end(display->canvas);
}

void app_draw_completely(App *app) {
    display_refresh(&app->display, true);
    if (app_is_in_world(app)) controller_update(&app->session.controller, (Stick){0});
    draw(app);
}

bool app_screenshot(App *app, const char *path, Error *error) {
    app->menus.changed_at = 0;
    app_draw_completely(app);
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

void app_draw_frame(App *app) {
    draw(app);
    if (app->wants_screenshot) take_screenshot(app);
    app->wants_screenshot = false;
}
