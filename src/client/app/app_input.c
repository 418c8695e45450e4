/* Decides who gets each event, and acts on the keys that open a screen or change the view. */
#include "client/app/app_parts.h"
#include "common/base/clock.h"
#include "common/base/text.h"

static void open_in_play(App *app, const Screen *screen, const void *argument) {
    controller_let_go(&app->session.controller);
    menus_open(&app->menus, screen, argument);
}

static void step_out(App *app) {
    controller_let_go(&app->session.controller);
    if (app_has_menus(app)) menus_open(&app->menus, &SCREEN_PAUSE, NULL);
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
    case ACTION_BAG:
    case ACTION_CHARACTER: open_in_play(app, &SCREEN_BAG, &(bool){action == ACTION_CHARACTER}); break;
    case ACTION_BLOCKS:
        open_in_play(app, app->session.client->own.vitals.creative ? &SCREEN_PALETTE : &SCREEN_RECIPES, NULL);
        break;
    case ACTION_MAP: open_in_play(app, &SCREEN_MAP, NULL); break;
    case ACTION_CAMERA: view->camera = (view->camera + 1) % PERSPECTIVE_COUNT; break;
    case ACTION_HIDE_HUD: view->hand = view->hud = !view->hud; break;
    default: act_anywhere(app, action);
    }
}

/* A mod may open a dialog again as soon as it is closed. A second Escape must still reach the menu. */
static bool is_dialog_due(Client *client) {
    const double pause_seconds = 0.5;
    return mod_view_dialog(client) && client->now > client->mods.closed_at + pause_seconds;
}

void app_open_due_screen(App *app) {
    Controller *controller = &app->session.controller;
    const Screen *top = menus_top(&app->menus);
    BlockUse open = controller_open_block(controller);
    if (client_is_dead(controller->client) && (!top || top->needs_life)) {
        menus_close_all(&app->menus);
        open_in_play(app, &SCREEN_DEATH, NULL);
    } else if (controller->wants_sign) {
        open_in_play(app, &SCREEN_SIGN, &controller->sign);
    } else if (is_dialog_due(controller->client) && (!top || top == &SCREEN_BAG)) {
        open_in_play(app, &SCREEN_DIALOG, NULL);
    } else if (open && !top) {
        open_in_play(app, open == USE_WORKBENCH ? &SCREEN_RECIPES : &SCREEN_BAG, NULL);
    }
    controller->wants_sign = false;
}

static void handle_in_world(App *app, const InputEvent *event, Action action) {
    bool escapes = event->kind == INPUT_PRESS && bindings_is_reserved(event->button);
    if (app->mouse_is_free) {
        app->mouse_is_free = !escapes && action != ACTION_DIG;
        act_anywhere(app, action);
    } else if (escapes) {
        step_out(app);
    } else {
        controller_handle(&app->session.controller, event);
        act_in_play(app, action);
        app_open_due_screen(app);
    }
}

static void close_block_if_left(App *app) {
    Controller *controller = &app->session.controller;
    if (app_is_in_world(app) && !menus_top(&app->menus) && controller_open_block(controller))
        controller_request(controller, (BagRequest){.verb = BAG_CLOSE});
}

static void handle(App *app, const InputEvent *event) {
    Menus *menus = &app->menus;
    Action action = event->kind == INPUT_PRESS
                        ? bindings_action(&app->preferences.now.bindings, event->button)
                        : ACTION_NONE;
    bool skipped = app->skips_text && event->kind == INPUT_TEXT;
    app->skips_text = false;
    ui_observe(&menus->ui, event);
    if (event->kind == INPUT_FOCUS_LOST || event->kind == INPUT_PRESS)
        app->is_left_alone = event->kind == INPUT_FOCUS_LOST;
    if (event->kind == INPUT_QUIT) {
        menus->wants_quit = true;
    } else if (menus_top(menus)) {
        /* Any other key may be wanted for typing. */
        if (event->button >= BUTTON_F1 && event->button <= BUTTON_F12 && !menus->awaits_button)
            act_anywhere(app, action);
        if (event->kind != INPUT_MOTION && !skipped) menus_handle(menus, event);
        app->skips_text = event->kind == INPUT_PRESS && menus->took_action;
        close_block_if_left(app);
    } else if (app_is_in_world(app)) {
        handle_in_world(app, event, action);
        app->skips_text = event->kind == INPUT_PRESS;
    }
}

void app_read_input(App *app) {
    for (InputEvent event; input_poll(app->input, &event);) handle(app, &event);
    app->skips_text = false;
    if (app->is_left_alone && app_is_steering(app)) step_out(app);
}

void app_claim_devices(App *app) {
    const Menus *menus = &app->menus;
    input_capture_mouse(app->input, app_is_steering(app) && !app->options->window.offscreen);
    input_accept_text(app->input, menus_top(menus) && !menus->awaits_button);
    static const Action OPEN_TEXT[] = {ACTION_CHAT, ACTION_COMMAND, ACTION_BLOCKS};
    Button keys[COUNT_OF(OPEN_TEXT) * BINDING_KEYS];
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        keys[i] = app->preferences.now.bindings.buttons[OPEN_TEXT[i / BINDING_KEYS]][i % BINDING_KEYS];
    input_expect_text_after(app->input, keys, COUNT_OF(keys));

    char title[sizeof app->session.destination.title + 16] = "Hewn";
    if (app_is_in_world(app) && app_has_menus(app))
        text_format(title, sizeof title, "%s - Hewn", session_title(&app->session));
    window_set_title(app->display.window, title);
}
