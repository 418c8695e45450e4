/* The server's key and its password, from a script and in the menu. */
#include "support/menu_driver.h"
#include "support/test_assets.h"
#include "support/test_client.h"

#include <sys/stat.h>

#define QUIET FLAT, "--set", "mobs=off"

static Fingerprint fingerprint_in(const char *path) {
    KeyPair key;
    REQUIRE(file_exists(path));
    REQUIRE_OK(key_pair_load(&key, path, &error));
    return fingerprint_of(&key.public_key);
}

/* Stops a server, and starts another at its address. */
#define REPLACE_SERVER(server, ...) \
    (stop(&(server)->child),        \
     *(server) = start_server(ARGS("--port", strchr((server)->address, ':') + 1, __VA_ARGS__)))

#define VISIT(status, server, ...) \
    expect_exit(                   \
        status, "hewn-bot",        \
        ARGS("--connect", (server)->address, "--name", "Ada", "--script", "-" __VA_OPT__(, ) __VA_ARGS__))

TEST(a_servers_key_is_private_logged_kept_and_never_replaced_when_damaged) {
    Host server = start_server(ARGS(QUIET));
    struct stat status;
    REQUIRE(stat("world/server.key", &status) == 0 && (status.st_mode & 0777) == 0600);
    Fingerprint key = fingerprint_in("world/server.key");
    REQUIRE_CONTAINS(test_read("hewn-server.log"), key.text);
    REQUIRE(chmod("world/server.key", 0644) == 0);
    REPLACE_SERVER(&server, QUIET);
    REQUIRE_CONTAINS(test_read("hewn-server.log"), "was open to other users");
    VISIT(0, &server, "--server-key", key.text);
    stop(&server.child);

    test_write("world/server.key", "12ab");
    REQUIRE_CONTAINS(
        expect_exit(1, "hewn-server", ARGS("--world", "world", "--bind", "127.0.0.1", "--port", "0")),
        "world/server.key is not a key file");
    ck_assert_str_eq(test_read("world/server.key"), "12ab");
}

TEST(a_script_stops_at_a_changed_key_before_it_has_shown_its_own) {
    Host server = start_server(ARGS(QUIET));
    VISIT(0, &server, "--pin-loopback");
    REPLACE_SERVER(&server, "--world", "other", QUIET, "--set", "password=sesame");
    Fingerprint old = fingerprint_in("world/server.key"), new = fingerprint_in("other/server.key");
    char advice[80];
    text_format(advice, sizeof advice, "--server-key %s", new.text);
    Host relay = start_relay(&server, ARGS("--record", "recording"));
    const char *output = VISIT(1, &server, "--pin-loopback", "--password", "sesame");
    REQUIRE_CONTAINS(json_text(output, "$.why"), old.text);
    REQUIRE_CONTAINS(json_text(output, "$.why"), advice);

    /* No Proof goes to a server with the wrong key. One is 65 bytes, and ENet puts that size before it. */
    REQUIRE_CONTAINS(VISIT(1, &relay, "--server-key", old.text, "--password", "sesame"), "not the expected");
    stop(&relay.child);
    Span recording = test_file("recording");
    REQUIRE(memmem(recording.data, recording.size, (uint8_t[]){0, 97, 3}, 3) &&
            !memmem(recording.data, recording.size, (uint8_t[]){0, 65, 4}, 3));

    REQUIRE_CONTAINS(VISIT(2, &server, "--server-key", "yes"), "eight groups");
    VISIT(0, &server, "--pin-loopback", "--server-key", new.text, "--password", "sesame");
    VISIT(0, &server, "--pin-loopback", "--password", "sesame");
    REPLACE_SERVER(&server, QUIET);
    REQUIRE_CONTAINS(VISIT(0, &server), "going on, since it is on this machine");
    stop(&server.child);
}

TEST(a_password_keeps_out_those_who_lack_it_and_tells_them_nothing_else) {
    Host server = start_server(ARGS(QUIET, "--set", "password=Сезам 1"));
    VISIT(0, &server, "--password", "Сезам 1");
    REQUIRE_CONTAINS(VISIT(1, &server, "--identity", "other.key"),
                     "needs a password; give it with --password or in HEWN_PASSWORD");
    setenv("HEWN_PASSWORD", "Сезам 1", true);
    VISIT(0, &server);
    REQUIRE_CONTAINS(VISIT(1, &server, "--password", "Сезам 2"), "the password is wrong");
    unsetenv("HEWN_PASSWORD");
    const char *output = "";
    for (int i = 0; i < 100 && !strstr(output, "too many wrong"); i++)
        output = VISIT(1, &server, "--password", "guess");
    REQUIRE_CONTAINS(output, "too many wrong passwords");
    REQUIRE(text_starts_with(console(&server, "op Ada"), "ok"));
    VISIT(0, &server);
    stop(&server.child);
    REQUIRE(!strstr(test_read("hewn-server.log"), "Сезам"));
}

static void set_out(Driver *game, const Host *server, const Screen *outcome) {
    Destination destination = {.title = "Hidden Valley"};
    text_copy(destination.address, sizeof destination.address, server->address);
    menus_play(game->menus, &destination);
    DRIVE_UNTIL(game, menus_top(game->menus) != &SCREEN_LOADING);
    REQUIRE(menus_top(game->menus) == outcome);
    if (outcome) driver_require_all_on_screen(game);
}

static void answer_password(Driver *game, const char *password, const Screen *outcome) {
    driver_type(game, password);
    KEYS(game, SDL_SCANCODE_RETURN);
    DRIVE_UNTIL(game, menus_top(game->menus) != &SCREEN_LOADING);
    REQUIRE(menus_top(game->menus) == outcome);
}

TEST(the_menu_asks_for_a_password_once_and_about_a_changed_key_before_going_on) {
    static Driver game;
    Host server = start_server(ARGS(QUIET, "--set", "password=sesame"));
    driver_open_with(&game, 640, 360, "--pin-loopback");
    set_out(&game, &server, &SCREEN_PASSWORD);
    answer_password(&game, "barley", &SCREEN_PASSWORD);
    ck_assert_str_eq(game.menus->session->password_complaint.text, "the password is wrong");
    answer_password(&game, "sesame", NULL);
    set_out(&game, &server, NULL);
    menus_leave(game.menus);

    REPLACE_SERVER(&server, "--world", "other", QUIET, "--set", "password=sesame");
    set_out(&game, &server, &SCREEN_CHANGED_KEY);
    ck_assert_str_eq(game.menus->session->met.before.text, fingerprint_in("world/server.key").text);
    ck_assert_str_eq(game.menus->session->met.now.text, fingerprint_in("other/server.key").text);
    KEYS(&game, SDL_SCANCODE_RETURN);
    REQUIRE(menus_top(game.menus) == &SCREEN_TITLE);
    set_out(&game, &server, &SCREEN_CHANGED_KEY);
    driver_click(&game, "Trust the new key");
    DRIVE_TO(&game, &SCREEN_PASSWORD);
    driver_click(&game, "Remember it on this computer");
    driver_click(&game, "password");
    answer_password(&game, "sesame", NULL);
    set_out(&game, &server, &SCREEN_PASSWORD);
    answer_password(&game, "sesame", NULL);

    REQUIRE(text_starts_with(
        console(&server,
                "ban Ada 3d for burning down the library and the name board twice, after two warnings"),
        "ok"));
    DRIVE_TO(&game, &SCREEN_ENDED);
    set_out(&game, &server, &SCREEN_ENDED);
    REQUIRE_CONTAINS(game.menus->session->ending.text, "banned");
    driver_close(&game);
    stop(&server.child);
}

TEST(the_settings_lead_to_the_file_that_makes_one_the_same_player_elsewhere) {
    static Driver game;
    Host server = start_server(ARGS(QUIET));
    driver_open(&game, 640, 360);
    driver_click(&game, "Settings");
    driver_click(&game, "Your key");
    REQUIRE(menus_top(game.menus) == &SCREEN_OWN_KEY);
    driver_require_all_on_screen(&game);
    driver_click(&game, "Copy its path");
    Path path;
    input_read_clipboard(path.text, sizeof path.text);
    test_write("carried.key", test_read(path.text));
    driver_join(&game, server.address);
    VISIT(0, &server, "--identity", "carried.key");
    DRIVE_TO(&game, &SCREEN_ENDED);
    REQUIRE_CONTAINS(game.menus->session->ending.text, "joined again");
    driver_close(&game);
    stop(&server.child);
}
