/* The real window under Xvfb, driven by real keys and clicks. A script on standard input only watches. */
#include "client/platform/button.h"
#include "client/platform/window.h"
#include "common/base/clock.h"
#include "support/pictures.h"

#include <glob.h>
#include <stdio.h>

typedef struct Desk {
    Child screen, game;
    Host server;
    char window[32];
} Desk;

#define XDO(...) expect_exit(0, "/xdotool", ARGS(__VA_ARGS__))

/* Lets the game run until something has happened. */
#define AWAIT(desk, condition)                                               \
    for (double deadline = clock_seconds() + PATIENCE_SECONDS; !(condition); \
         ask(&(desk)->game, "sleep 0.01"))                                   \
    REQUIRE(clock_seconds() < deadline)

static double pos(Desk *desk, const char *path) { return json_value(ask(&desk->game, "pos"), path); }

static bool block_is(Desk *desk, const char *place, const char *name) {
    return strstr(console(&desk->server, "getblock %s", place), name);
}

static void capture_mouse(Desk *desk) {
    XDO("windowfocus", "--sync", desk->window, "mousemove", "--window", desk->window, "100", "100", "click",
        "1");
    double yaw = pos(desk, "$.yaw");
    AWAIT(desk, (XDO("mousemove_relative", "20", "0"), pos(desk, "$.yaw") > yaw));
}

static void start_screen(Desk *desk, const char *layout) {
    desk->screen = start_program(
        "/Xvfb", ARGS("-displayfd", "1", "-screen", "0", "1600x1500x24", "-nolisten", "tcp", "-noreset"));
    char display[16];
    text_format(display, sizeof display, ":%s", next_line(&desk->screen));
    setenv("DISPLAY", display, true);
    expect_exit(0, "/setxkbmap", ARGS(layout));
}

static void await_window(Desk *desk, const char *title) {
    text_format(desk->window, sizeof desk->window, "%ld",
                strtol(XDO("search", "--sync", "--onlyvisible", "--name", title), NULL, 10));
}

static void desk_join(Desk *desk, const char *mode, const char *size) {
    desk->server = start_server(ARGS(FLAT, "--set", mode, "--set", "mobs=off"));
    desk->game = start_program("hewn", ARGS("--connect", desk->server.address, "--name", "Ada", "--size",
                                            size, "--view-distance", "64", "--script", "-"));
    REQUIRE_CONTAINS(next_line(&desk->game), "\"ok\":true");
    MUST(&desk->game, "wait");
    await_window(desk, "^Hewn$");
    capture_mouse(desk);
}

static void desk_open(Desk *desk, const char *layout) {
    start_screen(desk, layout);
    desk_join(desk, "mode=creative", "480x360");
}

static void desk_close(Desk *desk) {
    leave(&desk->game);
    stop(&desk->server.child);
    child_stop(&desk->screen);
}

/* Faces north from the spawn, after all that was typed or moved before has been handled. */
static void face(Desk *desk, int pitch) {
    MUST(&desk->game, "look 0 0");
    CONSOLE_OK(&desk->server, "tp Ada 0.5 0 0.5");
    MUST(&desk->game, "look 0 %d", pitch);
}

static void require_walks(Desk *desk, const char *key, const char *axis, double direction) {
    face(desk, 0);
    XDO("keydown", key);
    AWAIT(desk, (pos(desk, axis) - 0.5) * direction > 1);
    XDO("keyup", key);
}

/* Presses F2, which saves the very frame that the window shows, and returns a colour of it. */
static Rgba colour_in_window(Desk *desk, double across, double down) {
    XDO("key", "F2");
    glob_t found = {0};
    Image picture;
    Error error;
    AWAIT(desk, glob("data/hewn/screenshots/*.png", 0, NULL, &found) == 0);
    AWAIT(desk, image_load(found.gl_pathv[0], &picture, &error));
    Rgba colour = colour_at(&picture, across, down);
    remove(found.gl_pathv[0]);
    globfree(&found);
    image_free(&picture);
    return colour;
}

static bool is_red(Rgba c) { return c.r > c.g + 15 && c.r > c.b + 15; }

TEST(real_keys_and_clicks_walk_build_and_chat) {
    Desk desk;
    desk_open(&desk, "us");
    require_walks(&desk, "w", "$.z", -1);
    require_walks(&desk, "Right", "$.x", 1);

    face(&desk, -40);
    XDO("click", "1");
    AWAIT(&desk, block_is(&desk, "0 -1 -2", "air"));
    face(&desk, -24);
    XDO("key", "3", "click", "5", "click", "3");
    AWAIT(&desk, block_is(&desk, "0 0 -4", "base:planks"));
    CONSOLE_OK(&desk.server, "setblock 0 0 -4 base:bricks");
    AWAIT(&desk, is_red(colour_in_window(&desk, 0.54, 0.45)));
    CONSOLE_OK(&desk.server, "setblock 0 0 -4 base:gold_ore");
    MUST(&desk.game, "wait");
    XDO("click", "2", "click", "3");
    AWAIT(&desk, block_is(&desk, "0 0 -3", "base:gold_ore"));

    /* So fast that the chat key and the letters share a frame. */
    XDO("type", "--delay", "0", "twasd 12\r");
    await_chat(&desk.game, "<Ada> wasd 12");
    ck_assert_double_eq(pos(&desk, "$.z"), 0.5);
    XDO("key", "--delay", "20", "space", "space", "keydown", "space");
    AWAIT(&desk, pos(&desk, "$.y") > 3);
    XDO("keyup", "space");

    MUST(&desk.game, "look 0 -90");
    Rgba corner = colour_in_window(&desk, 0.02, 0.05);
    XDO("key", "F3");
    REQUIRE(colour_distance(corner, colour_in_window(&desk, 0.02, 0.05)) > 40);
    desk_close(&desk);
}

TEST(an_azerty_keyboard_walks_by_place_and_backspace_removes_an_accented_letter) {
    Desk desk;
    desk_open(&desk, "fr");
    require_walks(&desk, "z", "$.z", -1);
    require_walks(&desk, "q", "$.x", -1);
    XDO("key", "t", "c", "eacute", "eacute", "BackSpace", "z", "Return");
    await_chat(&desk.game, "<Ada> céz\"");
    desk_close(&desk);
}

TEST(keys_are_labelled_as_an_azerty_keyboard_prints_them) {
    static const char *const PRINTED[][2] = {
        {"W", "Z"}, {"A", "Q"}, {"Semicolon", "M"}, {"Apostrophe", "Ù"}, {"Space", "Space"}};
    Desk desk;
    start_screen(&desk, "fr");
    Window *window;
    REQUIRE_OK(window = window_open(&(WindowOptions){.width = 64, .height = 64}, &error));
    for (size_t i = 0; i < COUNT_OF(PRINTED); i++) {
        Button key;
        REQUIRE_OK(button_parse(PRINTED[i][0], false, &key, &error));
        ButtonName label = button_label(key);
        ck_assert_str_eq(label.text, PRINTED[i][1]);
    }
    window_close(window);
    child_stop(&desk.screen);
}

static void click(Desk *desk, const char *x, const char *y) {
    XDO("mousemove", "--window", desk->window, x, y, "click", "1");
}

static bool holds(Desk *desk, const char *place, const char *item, int count) {
    return count_in(ask(&desk->game, "bag"), place, item) == count;
}

/* Places in a window of 640 by 540, with the character and the bag open. */
#define AT(x, y) "mousemove", "--window", desk.window, #x, #y
#define BAG_0 AT(358, 149)
#define BAG_7 AT(406, 197)
#define BAG_8 AT(454, 197)
#define HEAD AT(162, 151)
#define HOTBAR_1 AT(164, 431)
#define DRAG(from, to) from, "mousedown", "1", to, "mouseup", "1"

TEST(a_real_mouse_drags_splits_wears_and_throws_away_items) {
    Desk desk;
    start_screen(&desk, "us");
    desk_join(&desk, "mode=survival", "640x540");
    CONSOLE_OK(&desk.server, "give Ada base:iron_helmet");
    AWAIT(&desk, holds(&desk, "hotbar:1", "base:iron_helmet", 1));
    XDO("key", "i", "c");
    /* The pointer is free once a frame has seen the keys. */
    AWAIT(&desk, colour_distance(colour_in_window(&desk, 0.1, 0.3), (Rgba){22, 27, 38, 255}) < 30);

    XDO(DRAG(BAG_0, BAG_7));
    AWAIT(&desk, holds(&desk, "bag:7", "base:potion", 3));
    XDO(BAG_7, "mousedown", "1", BAG_8, "keydown", "shift", "mouseup", "1", "keyup", "shift");
    AWAIT(&desk, holds(&desk, "bag:8", "base:potion", 2) && holds(&desk, "bag:7", "base:potion", 1));
    XDO(DRAG(BAG_7, HEAD));
    await_chat(&desk.game, "That doesn't go on your head");
    XDO(DRAG(HOTBAR_1, HEAD));
    AWAIT(&desk, holds(&desk, "head", "base:iron_helmet", 1));
    XDO(HEAD, "click", "--repeat", "2", "--delay", "0", "1");
    AWAIT(&desk, holds(&desk, "bag:0", "base:iron_helmet", 1));

    /* The menu, its last entry, and the answer to the question. */
    XDO(BAG_0, "click", "3", AT(420, 292), "click", "1");
    MUST(&desk.game, "wait");
    REQUIRE(holds(&desk, "bag:0", "base:iron_helmet", 1));
    XDO(AT(460, 329), "click", "1");
    AWAIT(&desk, holds(&desk, "", "base:iron_helmet", 0));
    REQUIRE(holds(&desk, "", "base:potion", 3) && !strstr(ask(&desk.game, "entities"), "helmet"));
    desk_close(&desk);
}

static void start_at_title(Desk *desk) {
    /* Otherwise SDL drops a click that it reads together with the focus, as it may while the game starts. */
    setenv("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1", true);
    desk->game = start_program("hewn", ARGS("--size", "640x360", "--view-distance", "64"));
    await_window(desk, "^Hewn$");
    XDO("windowfocus", "--sync", desk->window);
}

static void await_stored_block(const char *z, const char *name) {
    const char *stored = "";
    for (double deadline = clock_seconds() + PATIENCE_SECONDS; !strstr(stored, name); clock_sleep(0.05)) {
        run_program("hewn-world", ARGS("get", "data/hewn/worlds/My castle", "0", "0", z), &stored);
        REQUIRE(clock_seconds() < deadline);
    }
}

/* Pause, Settings, one step of the field of view, back, and Quit to desktop. */
static void widen_the_view_and_quit(Desk *desk) {
    XDO("key", "Escape", "Down", "Return", "Down", "Down", "Down", "Right", "Escape", "Up", "Up", "Return");
    ck_assert_int_eq(child_wait(&desk->game), 0);
}

TEST(a_newcomer_makes_a_world_builds_changes_a_setting_and_finds_both_again) {
    Desk desk;
    start_screen(&desk, "us");
    REQUIRE(!file_exists("data") && !file_exists("config"));
    start_at_title(&desk);
    click(&desk, "180", "165"); /* Play */
    click(&desk, "505", "290"); /* New world */
    XDO("type", "My castle\t12");
    click(&desk, "455", "153"); /* Creative */
    click(&desk, "455", "188"); /* Flat */
    click(&desk, "455", "222"); /* Animals and monsters */
    click(&desk, "460", "307"); /* Create world */
    await_window(&desk, "^My castle - Hewn$");
    XDO("mousemove_relative", "0", "340");
    XDO("type", "egold ore\r");
    XDO("click", "3");
    await_stored_block("-2", "base:gold_ore");
    widen_the_view_and_quit(&desk);
    ck_assert_str_eq(test_read("config/hewn/settings.ini"), "field_of_view = 74\n");

    start_at_title(&desk);
    click(&desk, "180", "165"); /* Play */
    click(&desk, "300", "115"); /* My castle */
    await_window(&desk, "^My castle - Hewn$");
    /* The block is aimed at still, so it can be picked and built against; and the slider goes on from 74. */
    XDO("click", "2", "click", "3");
    await_stored_block("-1", "base:gold_ore");
    widen_the_view_and_quit(&desk);
    ck_assert_str_eq(test_read("config/hewn/settings.ini"), "field_of_view = 76\n");
    child_stop(&desk.screen);
}

static bool stands_still(Desk *desk) {
    double before = pos(desk, "$.z");
    MUST(&desk->game, "press left+right 0.2");
    return pos(desk, "$.z") == before;
}

static int picture_height(Desk *desk) {
    Image picture = take_picture(&desk->game);
    int height = picture.height;
    image_free(&picture);
    return height;
}

/* The white frame of the first hotbar slot, measured up the column that has the most of it. */
static int selection_height(Desk *desk) {
    Image picture = take_picture(&desk->game);
    int tallest = 0;
    for (int x = 0; x < picture.width / 2; x++) {
        int white = 0;
        for (int y = picture.height * 4 / 5; y < picture.height; y++)
            white += image_at(&picture, x, y)->b == 255;
        tallest = MAX(tallest, white);
    }
    image_free(&picture);
    return tallest;
}

TEST(losing_focus_lets_go_and_the_interface_grows_with_the_window) {
    Desk desk;
    desk_open(&desk, "us");
    face(&desk, 0);
    XDO("keydown", "w", "key", "Up");
    AWAIT(&desk, pos(&desk, "$.z") < -2);
    /* Window 0 is X's "none". */
    XDO("windowfocus", "0");
    AWAIT(&desk, stands_still(&desk));
    XDO("keyup", "w", "mousemove_relative", "50", "0");
    REQUIRE(stands_still(&desk) && pos(&desk, "$.yaw") == 0);

    int small = selection_height(&desk);
    XDO("windowsize", desk.window, "1600", "1440");
    AWAIT(&desk, picture_height(&desk) == 1440);
    REQUIRE(small > 20 && selection_height(&desk) > 2.4 * small);
    desk_close(&desk);
}
