/* The menus of the whole game, run inside the test. */
#include "support/menu_driver.h"

#define SETTINGS "config/hewn/settings.ini"
#define WORLD "data/hewn/worlds/New world"

#define ENTER SDL_SCANCODE_RETURN
#define ESCAPE SDL_SCANCODE_ESCAPE
#define DOWN SDL_SCANCODE_DOWN
#define RIGHT SDL_SCANCODE_RIGHT
#define PAD(button) driver_pad_tap(&game, SDL_CONTROLLER_BUTTON_##button)

static Driver game;

static void open_small(void) { driver_open(&game, 640, 360); }

static const Screen *top(void) { return menus_top(game.menus); }

static const char *block_name(const Client *client, int x, int y, int z) {
    return view_block(&client->world->view, (BlockPos){{x, y, z}})->name;
}

static bool has_heard(const Client *client, const char *line) {
    for (size_t i = 0; i < client->chat.count; i++)
        if (!strcmp(client->chat.items[i].text, line)) return true;
    return false;
}

/* What the focused field has selected. */
static const char *selection(void) {
    static char text[256];
    SDL_SetClipboardText("");
    driver_key(&game, SDL_SCANCODE_C, KMOD_CTRL);
    input_read_clipboard(text, sizeof text);
    return text;
}

TEST(escape_steps_back_from_every_menu_and_never_quits) {
    open_small();
    static const char *const BUTTONS[] = {"Play", "Host for friends", "Join a game", "Settings"};
    for (size_t i = 0; i < COUNT_OF(BUTTONS); i++) {
        driver_click(&game, BUTTONS[i]);
        REQUIRE(top() != &SCREEN_TITLE);
        KEYS(&game, ESCAPE);
        REQUIRE(top() == &SCREEN_TITLE);
    }
    driver_click(&game, "Play");
    KEYS(&game, ENTER, ESCAPE);
    REQUIRE(top() == &SCREEN_WORLDS);
    KEYS(&game, ESCAPE, ESCAPE, ESCAPE);
    REQUIRE(top() == &SCREEN_TITLE);
    driver_close(&game);
    REQUIRE(!file_exists("config") && !file_exists("data"));
}

TEST(a_gamepad_alone_names_a_world_and_plays_in_it) {
    open_small();
    driver_plug_pad(&game);
    PAD(A), PAD(A), PAD(DPAD_UP), PAD(A);
    PAD(DPAD_UP), PAD(DPAD_RIGHT), PAD(DPAD_UP), PAD(DPAD_RIGHT), PAD(DPAD_UP), PAD(DPAD_UP);
    /* The keyboard on the screen starts on the 1, which has q below it. */
    PAD(A), PAD(A), PAD(A), PAD(X), PAD(DPAD_DOWN), PAD(A), PAD(B);
    PAD(DPAD_UP), PAD(DPAD_RIGHT), PAD(A);
    DRIVE_TO(&game, NULL);
    REQUIRE_CONTAINS(test_read("data/hewn/worlds/1q/server.ini"), "generator = flat");
    REQUIRE_CONTAINS(test_read("data/hewn/worlds/1q/server.ini"), "mobs = off");
    Client *client = game.menus->session->client;

    driver_pad_lean(&game, SDL_CONTROLLER_AXIS_RIGHTX, 0.1);
    driver_pad_lean(&game, SDL_CONTROLLER_AXIS_LEFTY, -0.2);
    REQUIRE(client->controls.yaw == 0 && !client->controls.held_keys);
    driver_pad_lean(&game, SDL_CONTROLLER_AXIS_RIGHTX, 0);
    driver_pad_lean(&game, SDL_CONTROLLER_AXIS_RIGHTY, 1);
    DRIVE_UNTIL(&game, client->controls.pitch == -90);
    driver_pad_lean(&game, SDL_CONTROLLER_AXIS_RIGHTY, 0);

    client->controls.pitch = -42;
    PAD(RIGHTSHOULDER), PAD(Y), PAD(DPAD_RIGHT), PAD(DPAD_RIGHT), PAD(A), PAD(Y);
    REQUIRE(!top() && client->own.bag.selected == 1 &&
            client_held(client) == client->own.bag.slots[PLACE_HOTBAR + 2].item);
    driver_pad_lean(&game, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1);
    ck_assert_str_eq(block_name(client, 0, 0, -2),
                     catalog_item(client_catalog(client), client_held(client))->name);
    driver_pad_lean(&game, SDL_CONTROLLER_AXIS_TRIGGERLEFT, -1);
    PAD(START);
    REQUIRE(top() == &SCREEN_PAUSE);
    PAD(B);

    driver_pad_lean(&game, SDL_CONTROLLER_AXIS_LEFTY, 1);
    DRIVE_UNTIL(&game, client->self.body.position.z > 1);
    driver_unplug_pad(&game);
    REQUIRE(!client->controls.held_keys);
    driver_close(&game);
}

TEST(a_field_selects_with_the_mouse_and_takes_the_clipboard_and_an_input_method) {
    open_small();
    driver_click(&game, "Join a game");
    SDL_SetClipboardText("Мой\tмир\r\n");
    driver_key(&game, SDL_SCANCODE_V, KMOD_CTRL);
    Rect field = driver_find(&game, "address", 0);
    Point start = {field.x + 4, rect_centre(field).y}, end = {rect_right(field) - 4, start.y};
    driver_drag(&game, end, start, 1);
    ck_assert_str_eq(selection(), "Мой мир");
    driver_drag(&game, end, end, 2);
    ck_assert_str_eq(selection(), "мир");

    Image before = driver_picture(&game);
    SDL_PushEvent(&(SDL_Event){.edit = {.type = SDL_TEXTEDITING, .text = "せかいせかいせかい", .start = 3}});
    KEYS(&game, ENTER, SDL_SCANCODE_BACKSPACE);
    Image composing = driver_picture(&game);
    REQUIRE(top() == &SCREEN_SERVERS && pictures_differ(&before, &composing) > 0.001);
    driver_type(&game, "世界");
    driver_key(&game, SDL_SCANCODE_A, KMOD_CTRL);
    ck_assert_str_eq(selection(), "Мой 世界");
    image_free(&before);
    image_free(&composing);
    driver_close(&game);
}

TEST(a_key_that_is_bound_anew_is_taken_from_its_action_and_a_flag_is_not_saved) {
    open_small();
    const Bindings *bindings = &game.menus->preferences->now.bindings;
    driver_click(&game, "Settings");
    KEYS(&game, SDL_SCANCODE_PAGEUP, DOWN, DOWN, DOWN, DOWN, ENTER, ESCAPE);
    REQUIRE(top() == &SCREEN_SETTINGS && bindings_action(bindings, SDL_SCANCODE_W) == ACTION_FORWARD);
    KEYS(&game, ENTER, SDL_SCANCODE_M, RIGHT, ENTER);
    driver_mouse_button(&game, SDL_BUTTON_X1);
    DRIVE_UNTIL(&game, !game.menus->preferences_changed_at);
    ck_assert_str_eq(test_read(SETTINGS), "key_forward = M, Mouse 4\nkey_map = None\n");
    driver_click(&game, "Reset page");
    driver_close(&game);
    ck_assert_str_eq(test_read(SETTINGS), "key_forward = W, Up\nkey_map = M\n");
}

TEST(pausing_stops_ones_own_world_and_a_setting_applies_at_once) {
    open_small();
    Client *client = driver_enter_flat_world(&game);
    KEYS(&game, ESCAPE);
    DRIVE_UNTIL(&game, client->clock.paused);
    driver_click(&game, "Settings");
    KEYS(&game, DOWN, DOWN, RIGHT);
    REQUIRE(client->welcome.view_distance == 96 && client->clock.paused);
    KEYS(&game, ESCAPE, ESCAPE);
    DRIVE_UNTIL(&game, !client->clock.paused);
    SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    DRIVE_TO(&game, &SCREEN_PAUSE);

    driver_click(&game, "Save and leave");
    DRIVE_UNTIL(&game, !session_is_saving(game.menus->session));
    REQUIRE(file_exists(WORLD "/preview.png"));
    KEYS(&game, ENTER, RIGHT, RIGHT, ENTER, ENTER);
    REQUIRE(top() == &SCREEN_WORLDS && file_exists(WORLD));
    KEYS(&game, ENTER, RIGHT, ENTER);
    REQUIRE(!file_exists(WORLD));
    driver_close(&game);
}

TEST(chat_completes_and_recalls_and_the_palette_the_sign_and_the_map_show_what_was_chosen) {
    open_small();
    Client *client = driver_enter_flat_world(&game);
    DRIVE_UNTIL(&game, client->commands.count > 10);
    KEYS(&game, SDL_SCANCODE_SLASH);
    driver_type(&game, "FI");
    KEYS(&game, SDL_SCANCODE_TAB);
    driver_type(&game, " -30 -1 -30 30 -1 -9 wate");
    KEYS(&game, SDL_SCANCODE_TAB, ENTER);
    DRIVE_UNTIL(&game, !strcmp(block_name(client, 0, -1, -20), "base:water"));
    KEYS(&game, SDL_SCANCODE_T);
    driver_type(&game, "%s שלום a");
    KEYS(&game, SDL_SCANCODE_TAB, ENTER, SDL_SCANCODE_T, SDL_SCANCODE_UP, SDL_SCANCODE_BACKSPACE, ENTER);
    DRIVE_UNTIL(&game, has_heard(client, "<Ada> %s שלום Ada") && has_heard(client, "<Ada> %s שלום Ad"));

    KEYS(&game, SDL_SCANCODE_E);
    driver_type(&game, "SIGN");
    client->controls.pitch = -42;
    KEYS(&game, ENTER);
    driver_mouse_button(&game, SDL_BUTTON_RIGHT);
    REQUIRE(top() == &SCREEN_SIGN);
    driver_type(&game, "Мой");
    KEYS(&game, ENTER);
    driver_type(&game, "мир");
    KEYS(&game, ESCAPE);
    const Sign *sign;
    DRIVE_UNTIL(&game, (sign = signs_find(&client->signs, (BlockPos){{0, 0, -2}})));
    ck_assert_str_eq(sign->text, "Мой\nмир");

    KEYS(&game, SDL_SCANCODE_M);
    for (bool drawn = false; !drawn;) {
        Image map = driver_picture(&game);
        Rgba north = colour_at(&map, 0.55, 0.35), south = colour_at(&map, 0.55, 0.75);
        image_free(&map);
        drawn = south.g > 80;
        REQUIRE(!drawn || (north.b > north.r + 30 && south.g > south.b + 30));
    }
    KEYS(&game, SDL_SCANCODE_M);
    REQUIRE(!top());
    driver_close(&game);
}

TEST(a_world_that_does_not_open_shows_the_cause_and_loading_can_be_cancelled) {
    test_write(WORLD "/server.ini", "generator = flat\nmod = creative\n");
    open_small();
    const Session *session = game.menus->session;
    KEYS(&game, ENTER, ENTER);
    DRIVE_TO(&game, &SCREEN_ENDED);
    REQUIRE_CONTAINS(session->ending.text, "server.ini:2: there is no setting \"mod\"");
    test_write(WORLD "/server.ini", "generator = flat\n");
    driver_click(&game, "Try again");
    DRIVE_UNTIL(&game, session->phase == SESSION_STARTING);
    driver_click(&game, "Cancel");
    REQUIRE(top() == &SCREEN_WORLDS && session->phase == SESSION_NONE);
    /* The world is free again by the time that it is needed. */
    driver_click(&game, "world");
    DRIVE_UNTIL(&game, top() != &SCREEN_LOADING);
    REQUIRE(!top());
    driver_close(&game);
}

TEST(ones_own_world_opens_after_a_lost_key_or_a_ban_of_oneself) {
    static const char *const SCRIPTS[] = {"say /tp Ada 7 0 9", "pos", "say /time\npos"};
    const char *output = "";
    for (size_t i = 0; i < COUNT_OF(SCRIPTS); i++) {
        test_write("script", SCRIPTS[i]);
        output = expect_exit(0, "hewn",
                             ARGS("--offscreen", "--world", "world", FLAT, "--size", "64x64",
                                  "--view-distance", "64", "--name", "Ada", "--identity",
                                  i ? "new key" : "lost key", "--script", "script"));
        if (i != 1) continue;
        Host server = start_server(ARGS());
        CONSOLE_OK(&server, "ban Ada");
        stop(&server.child);
    }
    REQUIRE_CONTAINS(output, "\"x\":7,\"y\":0,\"z\":9");
    REQUIRE(!strstr(output, "\"ok\":false"));

    Host server = start_server(ARGS());
    Child bo = join(&server, "Bo");
    CONSOLE_OK(&server, "op Bo");
    REQUIRE_CONTAINS(ask(&bo, "say /owner Ada %064d", 1), "only the server's console");
    CONSOLE_OK(&server, "deop Bo");
    leave(&bo);
    while (strcmp(console(&server, "list"), "ok") != 0) continue;
    REQUIRE_CONTAINS(console(&server, "owner Bo %064d", 1), "belongs to another player");
    REQUIRE_CONTAINS(console(&server, "owner Cleo 12"), "64 hexadecimal digits");
    stop(&server.child);
}

TEST(a_double_click_acts_once_and_a_typed_seed_outlasts_a_cancel) {
    test_write("config/hewn/servers.ini", "server = 127.0.0.1:1\nserver = 127.0.0.1:2\n");
    open_small();
    driver_click(&game, "Join a game");
    const Ui *ui = &game.menus->ui;
    Point bin = {0};
    for (size_t i = ui->targets.count; i-- > 0;)
        if (ui->targets.items[i].scroll && ui->targets.items[i].rect.width < 50)
            bin = rect_centre(ui->targets.items[i].rect);
    driver_double_click(&game, bin);
    ck_assert_str_eq(test_read("config/hewn/servers.ini"), "server = 127.0.0.1:2\n");

    KEYS(&game, ESCAPE);
    driver_click(&game, "Play");
    if (top() == &SCREEN_WORLDS) driver_click(&game, "New world");
    KEYS(&game, SDL_SCANCODE_TAB);
    driver_type(&game, "4242");
    KEYS(&game, ENTER, ESCAPE);
    driver_close(&game);
    remove("data/hewn/worlds/New world/world.sqlite");
    Host server = start_server(ARGS("--world", "data/hewn/worlds/New world"));
    stop(&server.child);
    ck_assert_str_eq(world_sql("data/hewn/worlds/New world", "SELECT seed FROM world"), "4242");
}

TEST(a_friend_joins_a_hosted_world_at_the_address_shown_though_the_usual_port_is_taken) {
    /* If this fails, something else has the port, which serves as well. */
    Address usual;
    REQUIRE_OK(address_resolve("127.0.0.1", DEFAULT_PORT, &usual, &error));
    NetHost *squatter = net_listen(usual, 1, &(Error){""});
    open_small();
    driver_enter_flat_world(&game);
    KEYS(&game, ESCAPE);
    driver_click(&game, "Host for friends");
    DRIVE_TO(&game, &SCREEN_HOSTING);
    driver_click(&game, "Copy");
    Host shown = {0};
    input_read_clipboard(shown.address, sizeof shown.address);
    Child friend = join(&shown, "Mira");
    DRIVE_UNTIL(&game, game.menus->session->client->others.count == 1);
    REQUIRE_CONTAINS(ask(&friend, "say /stop"), "\"ok\":false");

    KEYS(&game, ESCAPE);
    Image plain = driver_picture(&game);
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_TAB}});
    DRIVE_UNTIL(&game, controller_holds(&game.menus->session->controller, ACTION_PLAYERS));
    Image listed = driver_picture(&game);
    REQUIRE(colour_distance(colour_at(&plain, 0.5, 0.22), colour_at(&listed, 0.5, 0.22)) > 100);
    image_free(&plain);
    image_free(&listed);
    if (squatter) net_destroy(squatter);
    leave(&friend);
    driver_close(&game);
}

static bool lists(const char *address, bool from_search) {
    Ui probe = game.menus->ui;
    probe.scope = (int)(text_hash(address) >> 34) * 2 + from_search;
    ui_focus(&probe, "server");
    for (size_t i = 0; i < probe.targets.count; i++)
        if (probe.targets.items[i].id == probe.focus) return true;
    return false;
}

TEST(a_game_is_found_only_by_the_button_and_is_saved_joined_and_joined_again) {
    Host server = start_server(ARGS(FLAT, "--set", "lan=on"));
    setenv("HEWN_SEARCH_ADDRESS", server.address, true);
    open_small();
    driver_click(&game, "Join a game");
    driver_type(&game, "two words");
    KEYS(&game, ENTER);
    REQUIRE(top() == &SCREEN_SERVERS && !lists(server.address, true));
    driver_click(&game, "Find LAN games");
    DRIVE_UNTIL(&game, lists(server.address, true));
    KEYS(&game, SDL_SCANCODE_UP, RIGHT, ENTER, ESCAPE, ENTER);
    REQUIRE_CONTAINS(test_read("config/hewn/servers.ini"), server.address);
    REQUIRE(lists(server.address, false) && !lists(server.address, true));

    KEYS(&game, DOWN, ENTER);
    DRIVE_TO(&game, NULL);
    KEYS(&game, SDL_SCANCODE_M);
    CONSOLE_OK(&server, "kick Ada");
    DRIVE_TO(&game, &SCREEN_ENDED);
    REQUIRE_CONTAINS(game.menus->session->ending.text, "disconnected from");
    /* One who was jumping still gets to read it. */
    KEYS(&game, SDL_SCANCODE_SPACE);
    REQUIRE(top() == &SCREEN_ENDED);
    driver_click(&game, "Reconnect");
    DRIVE_TO(&game, NULL);
    driver_close(&game);
    stop(&server.child);
}

TEST(menus_fit_a_small_window_at_the_largest_scale_and_grow_on_a_4k_screen) {
    test_write(SETTINGS, "interface_scale = 150\n");
    open_small();
    static const char *const PATH[] = {"Settings", "Done", "Play", "New world", "Cancel"};
    for (size_t i = 0; i < COUNT_OF(PATH); i++) {
        driver_require_all_on_screen(&game);
        driver_click(&game, PATH[i]);
    }
    driver_close(&game);

    test_write(SETTINGS, "");
    driver_open(&game, 3840, 2160);
    driver_require_all_on_screen(&game);
    ck_assert_float_ge(driver_find(&game, "Play", 0).height * game.menus->ui.canvas->scale, 2160 / 16.0F);
    driver_close(&game);
}

TEST(a_script_changes_a_setting_for_one_run_and_sees_no_menu) {
    test_write(SETTINGS, "name = Mira\nfield_of_vew = 90\n");
    Child client = start_program("hewn", ARGS("--offscreen", "--world", "world", FLAT, "--size", "320x180",
                                              "--view-distance", "64", "--script", "-"));
    REQUIRE_CONTAINS(next_line(&client), "\"name\":\"Mira\"");
    REQUIRE_CONTAINS(ask(&client, "set field_of_view 500"), "not between 30 and 110");
    REQUIRE_CONTAINS(ask(&client, "set shadow on"), "did you mean");
    Image with_hud = take_picture(&client);
    MUST(&client, "set hud off");
    MUST(&client, "set Volume_Master 3");
    Image bare = take_picture(&client);
    REQUIRE(colour_distance(colour_at(&with_hud, 0.5, 0.92), colour_at(&bare, 0.5, 0.92)) > 20);
    leave(&client);
    ck_assert_str_eq(test_read(SETTINGS), "name = Mira\nfield_of_vew = 90\n");
    REQUIRE_CONTAINS(test_read("hewn.log"),
                     "settings.ini:2: there is no setting \"field_of_vew\"; did you mean");
    image_free(&with_hud);
    image_free(&bare);
}
