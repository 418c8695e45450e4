#include "support/menu_driver.h"

static void run_frame(Driver *driver) { REQUIRE(app_frame(driver->app)); }

void driver_open_with(Driver *driver, int width, int height, const char *flag) {
    static const Option OPTIONS[] = {JOIN_OPTIONS, {0}};
    static const Usage USAGE = {.program = "hewn", .options = OPTIONS};
    static char *arguments[] = {"hewn", "--view-distance", "64", NULL};
    arguments[3] = (char *)flag;
    setenv("USER", "Ada", true);
    setenv("HEWN_HOST_ADDRESS", "127.0.0.1", true);
    setenv("HEWN_SEARCH_ADDRESS", "127.0.0.1", false);
    /* An offscreen window never has the focus. */
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", true);
    *driver = (Driver){.options = {{width, height, .offscreen = true}, .args = &driver->args}};
    args_parse(&driver->args, &USAGE, flag ? 4 : 3, arguments);
    REQUIRE_OK(driver->app = app_open(&driver->options, &error));
    driver->menus = app_menus(driver->app);
    run_frame(driver);
}

void driver_open(Driver *driver, int width, int height) { driver_open_with(driver, width, height, NULL); }

void driver_close(Driver *driver) { REQUIRE_OK(app_close(driver->app, &error)); }

static void push_key(SDL_Scancode key, SDL_Keymod modifiers) {
    SDL_Keysym symbol = {.scancode = key, .sym = SDL_GetKeyFromScancode(key), .mod = modifiers};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = symbol}});
    symbol.mod = KMOD_NONE;
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym = symbol}});
}

void driver_key(Driver *driver, SDL_Scancode key, SDL_Keymod modifiers) {
    push_key(key, modifiers);
    run_frame(driver);
}

void driver_shift(Driver *driver, bool down) {
    SDL_Keysym symbol = {.scancode = SDL_SCANCODE_LSHIFT, .mod = down ? KMOD_LSHIFT : KMOD_NONE};
    SDL_PushEvent(&(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym = symbol}});
    run_frame(driver);
}

void driver_keys(Driver *driver, const SDL_Scancode *keys) {
    for (; *keys; keys++) push_key(*keys, KMOD_NONE);
    run_frame(driver);
}

void driver_type(Driver *driver, const char *text) {
    for (const char *start = text; text_next(&text); start = text) {
        SDL_Event event = {.text.type = SDL_TEXTINPUT};
        memcpy(event.text.text, start, (size_t)(text - start));
        SDL_PushEvent(&event);
    }
    run_frame(driver);
}

Rect driver_find(Driver *driver, const char *name, int scope) {
    run_frame(driver);
    Ui probe = driver->menus->ui;
    probe.scope = scope;
    ui_focus(&probe, name);
    for (size_t i = 0; i < probe.targets.count; i++)
        if (probe.targets.items[i].id == probe.focus) return probe.targets.items[i].rect;
    ck_abort_msg("there is no widget \"%s\"", name);
    return (Rect){0};
}

static void push_button(const Driver *driver, Uint32 type, int button, Point at, int clicks) {
    float scale = driver->menus->ui.canvas->scale;
    SDL_PushEvent(&(SDL_Event){.button = {.type = type,
                                          .button = (Uint8)button,
                                          .clicks = (Uint8)clicks,
                                          .x = (int)(at.x * scale),
                                          .y = (int)(at.y * scale)}});
}

void driver_point(Driver *driver, Point at) {
    float scale = driver->menus->ui.canvas->scale;
    SDL_PushEvent(&(SDL_Event){
        .motion = {.type = SDL_MOUSEMOTION, .x = (int)(at.x * scale), .y = (int)(at.y * scale), .xrel = 1}});
    run_frame(driver);
}

void driver_button_at(Driver *driver, int button, bool down, Point at) {
    push_button(driver, down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, button, at, 1);
    run_frame(driver);
}

void driver_drag(Driver *driver, Point from, Point to, int clicks) {
    push_button(driver, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, from, clicks);
    push_button(driver, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, to, clicks);
    run_frame(driver);
}

void driver_double_click(Driver *driver, Point at) {
    push_button(driver, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, at, 1);
    push_button(driver, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, at, 1);
    driver_drag(driver, at, at, 2);
}

void driver_click(Driver *driver, const char *name) {
    Point at = rect_centre(driver_find(driver, name, 0));
    driver_drag(driver, at, at, 1);
}

void driver_mouse_button(Driver *driver, int button) {
    push_button(driver, SDL_MOUSEBUTTONDOWN, button, (Point){0}, 1);
    push_button(driver, SDL_MOUSEBUTTONUP, button, (Point){0}, 1);
    run_frame(driver);
}

void driver_plug_pad(Driver *driver) {
    driver->pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    REQUIRE(driver->pad);
    driver_pad_lean(driver, SDL_CONTROLLER_AXIS_TRIGGERLEFT, -1);
    driver_pad_lean(driver, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
}

void driver_unplug_pad(Driver *driver) {
    for (int i = 0; i < SDL_NumJoysticks(); i++)
        if (SDL_JoystickIsVirtual(i)) SDL_JoystickDetachVirtual(i);
    SDL_JoystickClose(driver->pad);
    run_frame(driver);
}

void driver_pad_tap(Driver *driver, SDL_GameControllerButton button) {
    for (int down = 1; down >= 0; down--) {
        SDL_JoystickSetVirtualButton(driver->pad, button, (Uint8)down);
        SDL_JoystickUpdate();
    }
    run_frame(driver);
}

void driver_pad_lean(Driver *driver, SDL_GameControllerAxis axis, double lean) {
    SDL_JoystickSetVirtualAxis(driver->pad, axis, (Sint16)(lean * 32767));
    run_frame(driver);
}

Client *driver_enter_flat_world(Driver *driver) {
    driver_click(driver, "Play");
    driver_click(driver, "New world");
    KEYS(driver, SDL_SCANCODE_DOWN, SDL_SCANCODE_DOWN, SDL_SCANCODE_RIGHT, SDL_SCANCODE_DOWN,
         SDL_SCANCODE_RIGHT);
    driver_click(driver, "Animals and monsters");
    driver_click(driver, "Create world");
    DRIVE_TO(driver, NULL);
    return driver->menus->session->client;
}

Client *driver_join(Driver *driver, const char *address) {
    Destination destination = {.title = "Test"};
    text_copy(destination.address, sizeof destination.address, address);
    menus_play(driver->menus, &destination);
    DRIVE_UNTIL(driver,
                menus_show_the_world(driver->menus) && driver->menus->session->client->own.told.revision);
    return driver->menus->session->client;
}

void driver_require_all_on_screen(Driver *driver) {
    run_frame(driver);
    const Ui *ui = &driver->menus->ui;
    for (size_t i = 0; i < ui->targets.count; i++) {
        Rect rect =
            ui->targets.items[i].scroll ? ui->targets.items[i].scroll->view : ui->targets.items[i].rect;
        REQUIRE(rect.height >= 24 && rect_overlap(rect, ui->canvas->bounds).width > rect.width - 0.1F &&
                rect_overlap(rect, ui->canvas->bounds).height > rect.height - 0.1F);
    }
}

Image driver_picture(Driver *driver) {
    Image picture;
    REQUIRE_OK(app_screenshot(driver->app, "menu.png", &error) && image_load("menu.png", &picture, &error));
    return picture;
}
