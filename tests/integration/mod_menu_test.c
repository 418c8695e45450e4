/* All that a player sees of mods, with the whole game inside the test and a real server. */
#include "support/menu_driver.h"

#define WORLD "data/hewn/worlds/Home"
#define ENTER SDL_SCANCODE_RETURN
#define ESCAPE SDL_SCANCODE_ESCAPE
#define PAD(button) driver_pad_tap(&game, SDL_CONTROLLER_BUTTON_##button)
#define AWAIT(condition) DRIVE_UNTIL(&game, condition)

static const char SAFE[] =
    "local title = 'The safe'\n"
    "local function show(player, values)\n"
    "  hewn.show_dialog(player, { title = title, name = 'safe', fields = {\n"
    "    'Whoever knows the word may take what is inside, so choose one that is hard to guess.',\n"
    "    { type = 'text', name = 'word', label = 'Word', value = values.word },\n"
    "    { type = 'number', name = 'tries', label = 'Tries', value = values.tries or 3, min = 1, max = 9 },\n"
    "    { type = 'toggle', name = 'alarm', label = 'Alarm', value = values.alarm or false },\n"
    "    { type = 'choice', name = 'tone', label = 'Tone', choices = { 'low', 'high' }, value = values.tone },\n"
    "    { type = 'choice', name = 'day', label = 'The day on which it opens by itself', value = values.day,\n"
    "      choices = { 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday' } },\n"
    "    { type = 'button', name = 'lock', label = 'Lock' }, { type = 'button', name = 'test', label = 'Test' } },\n"
    "    on_answer = function(event)\n"
    "      local v = event.values\n"
    "      if v.word == 'secret' then return false, 'that is too easy' end\n"
    "      if event.field ~= 'lock' then return end\n"
    "      hewn.set_hud(player, 'state', ('%s %d %s %s %s'):format(v.word, v.tries, v.alarm, v.tone, v.day),\n"
    "        { place = 'top', colour = '#ff0000' })\n"
    "    end,\n"
    "    on_close = function() hewn.set_hud(player, 'state', 'closed') end })\n"
    "end\n"
    "hewn.item { name = 'key', icon = 'stone.png', on_use = function(event) show(event.player, {}) end }\n"
    "hewn.command { name = 'safe', run = function() show('Ada', {}) end }\n"
    "hewn.command { name = 'refresh', run = function() title = 'Again' show('Ada', { tries = 7 }) end }\n";

static Driver game;
static Host server;
static Client *client;

static void serve(const char *lua) {
    test_write("world/mods/safe/init.lua", lua);
    server = start_server(ARGS(FLAT, CREATIVE, "--set", "mobs=off"));
}

static void start(const char *lua) {
    serve(lua);
    driver_open(&game, 320, 210);
    client = driver_join(&game, server.address);
    DRIVE_TO(&game, NULL);
}

static void finish(void) {
    driver_close(&game);
    stop(&server.child);
}

static const Screen *top(void) { return menus_top(game.menus); }

static Point widget(const char *name, const char *key) {
    return rect_centre(driver_find(&game, name, (int)(text_hash(key) & INT32_MAX)));
}

static void click_at(Point at) { driver_drag(&game, at, at, 1); }

static bool hud_says(const char *text) {
    for (int i = 0; i < HUD_TEXTS_MAX; i++)
        if (!strcmp(client->mods.lines[i].text, text)) return true;
    return false;
}

static bool has_block(const char *name) { return registry_defines(client->world->registry, name); }

static void reload(const char *lua) {
    uint32_t before = client->content_revision;
    test_write("world/mods/safe/init.lua", lua);
    REQUIRE(text_starts_with(console(&server, "reload"), "ok"));
    AWAIT(client->content_revision != before);
}

TEST(a_bot_reads_answers_and_closes_a_dialog) {
    serve(SAFE);
    Child ada = join(&server, "Ada");
    REQUIRE_CONTAINS(ask(&ada, "dialog"), "no dialog is open");
    REQUIRE_CONTAINS(ask(&ada, "answer lock"), "no dialog is open");
    CONSOLE_OK(&server, "safe");
    const char *dialog = ask(&ada, "dialog");
    ck_assert_str_eq(json_text(dialog, "$.title"), "The safe");
    ck_assert_str_eq(json_text(dialog, "$.fields[2]"),
                     "{\"name\":\"tries\",\"type\":\"number\",\"label\":\"Tries\",\"value\":\"3\"}");
    ck_assert_str_eq(json_text(dialog, "$.fields[4].choices"), "[\"low\",\"high\"]");
    REQUIRE_CONTAINS(ask(&ada, "answer wrod x"), "did you mean \\\"word\\\"?");
    REQUIRE_CONTAINS(ask(&ada, "answer word secret"), "that is too easy");
    REQUIRE_CONTAINS(ask(&ada, "answer word %0300d", 0), "too long");
    MUST(&ada, "answer word caf\u00e9 au lait");
    MUST(&ada, "answer lock");
    ck_assert_str_eq(
        json_text(ask(&ada, "hud"), "$.lines"),
        "[{\"text\":\"caf\u00e9 au lait 3 false low Monday\",\"place\":\"top\",\"colour\":[255,0,0]}]");
    MUST(&ada, "close");
    REQUIRE_CONTAINS(ask(&ada, "dialog"), "no dialog is open");
    REQUIRE_CONTAINS(ask(&ada, "hud"), "closed");

    test_write("world/mods/safe/init.lua", "hewn.block { name = 'door', texture = 'stone.png' }");
    REQUIRE(text_starts_with(console(&server, "reload"), "ok"));
    MUST(&ada, "place 0 0 -2 safe:door");
    REQUIRE_CONTAINS(ask(&ada, "place 0 1 -2 safe:dor"), "did you mean");
    ck_assert_str_eq(json_text(ask(&ada, "get 0 0 -1"), "$.light"), "[15,0,0,0]");
    test_write("world/mods/safe/init.lua",
               "hewn.block { name = 'door', texture = 'stone.png', light = { 9, 0, 0 } }");
    REQUIRE(text_starts_with(console(&server, "reload"), "ok"));
    MUST(&ada, "hud");
    ck_assert_str_eq(json_text(ask(&ada, "get 0 0 -1"), "$.light"), "[15,8,0,0]");
    leave(&ada);
    stop(&server.child);
}

TEST(a_dialog_keeps_what_is_typed_and_presses_no_button_after_a_refusal) {
    start(SAFE);
    KEYS(&game, SDL_SCANCODE_E);
    driver_type(&game, "safe:key");
    KEYS(&game, ENTER);
    AWAIT(catalog_item(client_catalog(client), client_held(client))->usable);
    driver_mouse_button(&game, SDL_BUTTON_RIGHT);
    DRIVE_TO(&game, &SCREEN_DIALOG);
    driver_require_all_on_screen(&game);
    click_at(widget("", "word"));
    driver_type(&game, "sec");
    CONSOLE_OK(&server, "refresh");
    AWAIT(!strcmp(client->mods.shown.title, "Again"));
    driver_type(&game, "ret");
    KEYS(&game, SDL_SCANCODE_PAGEDOWN);
    click_at(widget("", "lock"));
    AWAIT(client->edits_answered == client->edits_sent && !client->edit_answer.ok);
    REQUIRE_CONTAINS(client->edit_answer.why, "that is too easy");
    uint32_t sent = client->edits_sent;
    KEYS(&game, SDL_SCANCODE_PAGEUP);
    click_at(widget("", "word"));
    driver_require_all_on_screen(&game);
    REQUIRE(client->edits_sent == sent && !client->mods.lines[0].text[0]);

    KEYS(&game, SDL_SCANCODE_END);
    driver_type(&game, "ary");
    KEYS(&game, SDL_SCANCODE_TAB, SDL_SCANCODE_TAB, ENTER, SDL_SCANCODE_TAB, SDL_SCANCODE_RIGHT,
         SDL_SCANCODE_TAB, SDL_SCANCODE_LEFT, SDL_SCANCODE_TAB, ENTER);
    AWAIT(hud_says("secretary 7 true high Friday"));
    KEYS(&game, ESCAPE);
    AWAIT(hud_says("closed"));
    REQUIRE(!top());

    CONSOLE_OK(&server, "safe");
    DRIVE_TO(&game, &SCREEN_DIALOG);
    click_at(widget("", "word"));
    driver_plug_pad(&game);
    PAD(A), PAD(A), PAD(B), PAD(DPAD_DOWN), PAD(DPAD_DOWN), PAD(A);
    PAD(DPAD_DOWN), PAD(DPAD_DOWN), PAD(DPAD_RIGHT), PAD(DPAD_DOWN), PAD(A);
    AWAIT(hud_says("1 3 true low Tuesday"));
    reload("");
    DRIVE_TO(&game, NULL);
    finish();
}

/* `area` is in shares of the picture. */
static bool has_magenta(const Image *picture, Rect area) {
    for (int i = 0; i < picture->width * picture->height; i++) {
        Rgba c = picture->pixels[i];
        int row = i / picture->width;
        Point at = {(float)(i % picture->width) / (float)picture->width, (float)row / (float)picture->height};
        if (rect_holds(area, at) && c.r > c.g + 100 && c.b > c.g + 100) return true;
    }
    return false;
}

TEST(the_lines_of_mods_show_in_their_five_places) {
    static const Rect AREAS[] = {{0, 0, 0.3F, 0.1F},
                                 {0.4F, 0, 0.2F, 0.1F},
                                 {0.7F, 0, 0.3F, 0.8F},
                                 {0.4F, 0.3F, 0.2F, 0.2F},
                                 {0.4F, 0.6F, 0.2F, 0.2F}};
    start("local places = { 'top_left', 'top', 'top_right', 'centre', 'bottom' }\n"
          "hewn.command { name = 'next', run = function()\n"
          "  local place = table.remove(places, 1)\n"
          "  hewn.set_hud('Ada', 'line', '\u2588\u2588', { place = place, colour = '#ff00ff' })\n"
          "end }");
    for (HudPlace place = 0; place < HUD_PLACE_COUNT; place++) {
        CONSOLE_OK(&server, "next");
        AWAIT(client->mods.lines[0].text[0] && client->mods.lines[0].place == place);
        Image picture = driver_picture(&game);
        for (HudPlace i = 0; i < HUD_PLACE_COUNT; i++)
            REQUIRE(has_magenta(&picture, AREAS[i]) == (i == place));
        image_free(&picture);
    }
    finish();
}

TEST(open_windows_follow_a_reload) {
    static const char GEM[] = "hewn.block { name = 'gem', title = 'Zircon', texture = 'stone.png' }\n"
                              "hewn.recipe { result = 'safe:gem', ingredients = { ['base:dirt'] = 1 } }\n";
    start("");
    KEYS(&game, SDL_SCANCODE_E);
    driver_type(&game, "zircon");
    reload(GEM);
    KEYS(&game, ENTER);
    AWAIT(!strcmp(catalog_item(client_catalog(client), client_held(client))->name, "safe:gem"));

    menus_open(game.menus, &SCREEN_RECIPES, NULL);
    driver_type(&game, "zircon");
    int last = (int)client_catalog(client)->crafts.count - 1;
    driver_find(&game, "recipe", last);
    char more[512];
    text_format(more, sizeof more,
                "hewn.recipe { result = 'base:sand', ingredients = { ['base:dirt'] = 1 } }\n%s", GEM);
    reload(more);
    driver_find(&game, "recipe", last + 1);
    driver_find(&game, "Craft", 0);
    reload("");
    driver_require_all_on_screen(&game);
    KEYS(&game, ESCAPE);

    KEYS(&game, SDL_SCANCODE_M);
    reload("hewn.block { name = 'moss', texture = 'leaves.png' }");
    CONSOLE_OK(&server, "fill -32 -1 -32 31 -1 31 safe:moss");
    reload("hewn.block { name = 'moss', texture = 'red_lamp.png' }");
    for (bool is_red = false; !is_red;) {
        Image picture = driver_picture(&game);
        Rgba colour = colour_at(&picture, 0.56, 0.5);
        is_red = colour.r > colour.g + 30;
        image_free(&picture);
        REQUIRE(app_frame(game.app) && client->now < client->joined_at + PATIENCE_SECONDS);
    }
    finish();
}

TEST(a_world_that_a_mod_stops_opens_once_that_is_off_and_mods_switch_in_play) {
    test_write(WORLD "/server.ini", "generator = flat\nmobs = off # calm\n");
    test_write(WORLD "/mods/broken/init.lua",
               "hewn.block { name = 'a', texture = 'stone.png', hardnes = 1 }\n"
               "hewn.block { name = 'b', texture = 'none.png' }\n");
    test_write("data/hewn/mods/gems/init.lua", "hewn.block { name = 'ruby', texture = 'stone.png' }\n");
    test_write("data/hewn/mods/gems/mod.ini", "title = Gems\ndescription = Rubies to find, deep down.\n");
    test_write(WORLD "/mods/rings/init.lua", "hewn.block { name = 'case', texture = 'stone.png' }\n");
    test_write(WORLD "/mods/rings/mod.ini", "title = Rings\ndepends = gems\n");
    Path broken = path_of_user_data("worlds/Home/mods/broken"), gems = path_of_user_data("mods/gems");
    driver_open(&game, 320, 210);
    driver_click(&game, "Play");
    driver_click(&game, "Mods");
    REQUIRE(top() == &SCREEN_MODS);
    KEYS(&game, ESCAPE);
    driver_require_all_on_screen(&game);
    driver_click(&game, "world");
    DRIVE_TO(&game, &SCREEN_MOD_ERRORS);
    driver_require_all_on_screen(&game);
    driver_click(&game, "Copy errors");
    char errors[2048];
    input_read_clipboard(errors, sizeof errors);
    REQUIRE_CONTAINS(errors, "broken/init.lua:1");
    REQUIRE_CONTAINS(errors, "broken/init.lua:2");

    driver_click(&game, "Mods");
    driver_require_all_on_screen(&game);
    click_at(widget("mod", broken.text));
    ck_assert_str_eq(test_read(WORLD "/server.ini"),
                     "generator = flat\nmobs = off # calm\ndisabled_mods = broken\n");
    KEYS(&game, ESCAPE);
    driver_click(&game, "Try again");
    DRIVE_TO(&game, NULL);
    client = game.menus->session->client;
    REQUIRE(has_block("gems:ruby") && has_block("rings:case"));

    KEYS(&game, ESCAPE);
    driver_require_all_on_screen(&game);
    driver_click(&game, "Mods");
    widget("mod", gems.text);
    KEYS(&game, SDL_SCANCODE_DOWN, ENTER);
    AWAIT(!has_block("gems:ruby") && !has_block("rings:case"));
    driver_require_all_on_screen(&game);
    KEYS(&game, SDL_SCANCODE_UP, ENTER);
    DRIVE_TO(&game, &SCREEN_MOD_ERRORS);
    REQUIRE_CONTAINS(buffer_text(&game.menus->session->server.reload_errors), "hardnes");
    driver_require_all_on_screen(&game);
    KEYS(&game, ESCAPE);
    driver_require_all_on_screen(&game);
    test_write(WORLD "/mods/broken/init.lua", "hewn.block { name = 'a', texture = 'stone.png' }\n");
    AWAIT(has_block("broken:a"));
    REQUIRE(!game.menus->session->server.reload_errors.size);
    driver_close(&game);
}

TEST(a_texture_pack_is_chosen_in_the_settings_and_shows_at_once) {
    Image blue = image_create(16, 16);
    for (int i = 0; i < 16 * 16; i++) blue.pixels[i] = (Rgba){0, 0, 255, 255};
    REQUIRE_OK(folder_create("data/hewn/packs/Deep blue", &error) &&
               image_save("data/hewn/packs/Deep blue/stone.png", &blue, &error));
    image_free(&blue);
    start("");
    CONSOLE_OK(&server, "fill -3 0 -2 3 4 -2 base:stone");
    AWAIT(view_cell(&client->world->view, (BlockPos){{0, 1, -2}}) != CELL_AIR);
    KEYS(&game, ESCAPE);
    driver_click(&game, "Settings");
    KEYS(&game, SDL_SCANCODE_PAGEDOWN, SDL_SCANCODE_PAGEDOWN);
    click_at(rect_centre(driver_find(&game, "Deep blue", 1)));
    driver_require_all_on_screen(&game);
    KEYS(&game, ESCAPE, ESCAPE);
    Image picture = driver_picture(&game);
    REQUIRE_COLOUR(colour_at(&picture, 0.3, 0.4), c.b > c.r + 60 && c.b > c.g + 60);
    image_free(&picture);
    finish();
    REQUIRE_CONTAINS(test_read("config/hewn/settings.ini"), "texture_pack = Deep blue");
}
