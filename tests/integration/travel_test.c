/* Moving between the servers of a database and reconnecting, as scripts, swarms and the menus show it. */
#include "support/database.h"
#include "support/menu_driver.h"

#include <signal.h>

#define OWN_PORT "--bind", "127.0.0.1", "--port", "0"
#define SHORT_LEASE "--set", "lease_seconds=2"

#define AWAIT(condition)                                                                        \
    for (double deadline = clock_seconds() + PATIENCE_SECONDS; !(condition); clock_sleep(0.05)) \
    ck_assert_msg(clock_seconds() < deadline, "it never came true that %s", #condition)

static Database database;

static Host launch(const char *folder, const char *name, const char *const *more) {
    char setting[64];
    text_format(setting, sizeof setting, "name=%s", name);
    const char *arguments[32] = {"--world", folder,     "--database", database.url,
                                 "--set",   setting,    FLAT,         OWN_PORT,
                                 "--set",   "mobs=off", "--set",      "lease_seconds=120"};
    size_t count = 0;
    while (arguments[count]) count++;
    while (*more) arguments[count++] = *more++;
    return (Host){.child = start_program("hewn-server", arguments)};
}

static void await_listening(Host *server) {
    REQUIRE(child_await_address(&server->child, PATIENCE_SECONDS, server->address, sizeof server->address));
}

static Host serve(const char *name, const char *const *more) {
    Host server = launch(name, name, more);
    await_listening(&server);
    return server;
}

static Host stand_by(Host *first, const char *name, const char *const *more) {
    Host standby = launch("standby", name, more);
    ck_assert_str_eq(next_line(&standby.child), "standing by");
    AWAIT(strstr(console(first, "servers"), "with a standby"));
    return standby;
}

static const char *server_of(Child *bot) { return json_text(ask(bot, "pos"), "$.server"); }

static int ingots_of(Child *bot) { return count_in(ask(bot, "bag"), "", "base:iron_ingot"); }

TEST(a_script_goes_on_across_moves_with_its_bag_and_its_chat) {
    database = database_start();
    Host lobby = serve("lobby", ARGS());
    Host far = serve("Far Lands", ARGS("--mods", path_of_asset("examples").text));
    Child ada = join(&lobby, "Ada");
    CONSOLE_OK(&lobby, "give Ada base:iron_ingot 3");
    CONSOLE_OK(&far, "setblock 2 0 0 portal:portal");
    MUST(&ada, "say so long");
    REQUIRE_CONTAINS(ask(&ada, "get 2 0 0"), "air");

    MUST(&ada, "say /server far lands");
    ck_assert_str_eq(server_of(&ada), "Far Lands");
    ck_assert_int_eq(ingots_of(&ada), 3);
    REQUIRE_CONTAINS(ask(&ada, "get 2 0 0"), "portal:portal");
    const char *heard = ask(&ada, "heard");
    REQUIRE_CONTAINS(heard, "so long");
    REQUIRE_CONTAINS(heard, "You are now on Far Lands.");

    CONSOLE_OK(&far, "op Ada");
    AWAIT(strstr(console(&far, "servers"), "lobby"));
    MUST(&ada, "interact 2 0 0");
    MUST(&ada, "answer link");
    ask(&ada, "interact 2 0 0");
    AWAIT(!strcmp(server_of(&ada), "lobby"));

    CONSOLE_OK(&lobby, "send Ada Far Lands");
    AWAIT(!strcmp(server_of(&ada), "Far Lands"));
    ck_assert_int_eq(ingots_of(&ada), 3);
    leave(&ada);
    stop(&lobby.child);
    stop(&far.child);
    database_stop(&database);
}

TEST(a_move_that_fails_leaves_the_player_where_they_were_and_says_why) {
    database = database_start();
    Host lobby = serve("lobby", ARGS()), small = serve("small", ARGS("--set", "max_players=1"));
    Host locked = serve("locked", ARGS("--set", "password=sesame"));
    Child ada = join(&lobby, "Ada"), bo = join(&small, "Bo");
    REQUIRE_CONTAINS(ask(&ada, "say /server smal"), "did you mean \\\"small\\\"");
    REQUIRE_CONTAINS(ask(&ada, "say /server LOBBY"), "this is lobby already");
    REQUIRE_CONTAINS(ask(&ada, "say /send Ada small"), "only an operator");
    REQUIRE_CONTAINS(console(&lobby, "server small"), "send NAME SERVER");
    REQUIRE_CONTAINS(ask(&ada, "say /server small"), "cannot move to small: the server is full");
    REQUIRE_CONTAINS(ask(&ada, "say /server locked"), "password");
    REQUIRE_CONTAINS(console(&lobby, "send Ada small"), "error: cannot move to small");

    kill(small.child.id, SIGSTOP);
    REQUIRE_CONTAINS(ask(&ada, "say /server small"), "does not answer");
    kill(small.child.id, SIGCONT);
    ck_assert_str_eq(server_of(&ada), "lobby");
    REQUIRE_CONTAINS(console(&lobby, "list"), "Ada");
    leave(&ada);

    Child cy = start_bot(&lobby, "Cy", ARGS("--password", "sesame"));
    REQUIRE_CONTAINS(next_line(&cy), "\"ok\":true");
    MUST(&cy, "say /server locked");
    leave(&cy);
    leave(&bo);
    stop(&lobby.child);
    stop(&small.child);
    stop(&locked.child);
    database_stop(&database);
}

TEST(without_a_database_there_is_nowhere_to_go_and_nothing_to_wait_for) {
    Host server = start_server(ARGS(FLAT));
    Child ada = join(&server, "Ada");
    REQUIRE_CONTAINS(ask(&ada, "say /server lobby"), "does not share a database");
    stop(&server.child);
    REQUIRE_CONTAINS(next_line(&ada), "\"ok\":false");
    ck_assert_int_eq(child_wait(&ada), 1);
}

TEST(a_bot_and_a_swarm_follow_a_handover_and_one_who_is_kicked_stays_away) {
    database = database_start();
    Host first = serve("lobby", ARGS("--set", "password=sesame"));
    setenv("HEWN_PASSWORD", "sesame", true);
    Child ada = join(&first, "Ada");
    Child swarm = start_program("hewn-bot", ARGS("--connect", first.address, "--swarm", "4", "--seconds",
                                                 "100000", "--view-distance", "64"));
    CONSOLE_OK(&first, "give Ada base:iron_ingot 3");
    const char *const builders =
        "SELECT count(DISTINCT actor) FROM hewn_world_1.journal WHERE actor LIKE 'bot-%'";
    database_await(&database, builders, "4");
    Host second = stand_by(&first, "lobby", ARGS("--set", "password=sesame"));
    stop(&first.child);
    database_sql(&database, "UPDATE hewn_world_1.journal SET actor = 'before'");
    await_listening(&second);
    await_chat(&ada, "You are back on lobby.");
    ck_assert_int_eq(ingots_of(&ada), 3);

    database_await(&database, builders, "4");
    child_ask_to_stop(&swarm);
    REQUIRE_CONTAINS(next_line(&swarm), "{\"asked\":4,\"joined\":4,\"dropped\":0,\"reconnects\":4,");
    leave(&swarm);
    CONSOLE_OK(&second, "kick Ada");
    REQUIRE_CONTAINS(next_line(&ada), "kicked");
    ck_assert_int_eq(child_wait(&ada), 1);
    stop(&second.child);
    database_stop(&database);
}

TEST(a_command_that_a_frozen_server_never_answers_is_reported_as_uncertain_at_the_standby) {
    database = database_start();
    Host first = serve("lobby", ARGS(SHORT_LEASE));
    Host second = stand_by(&first, "lobby", ARGS(SHORT_LEASE));
    Child ada = join(&first, "Ada");
    MUST(&ada, "wait");
    kill(first.child.id, SIGSTOP);
    REQUIRE_CONTAINS(ask(&ada, "say anyone there?"), "\"uncertain\":true");
    await_listening(&second);
    MUST(&ada, "say here I am");
    kill_now(&first.child);

    kill_now(&second.child);
    Host third = launch("lobby", "lobby", ARGS(SHORT_LEASE, "--port", strchr(second.address, ':') + 1));
    MUST(&ada, "wait");
    leave(&ada);
    stop(&third.child);
    database_stop(&database);
}

static void type_command(Driver *driver, const char *line) {
    Error error;
    REQUIRE(client_say(driver->menus->session->client, line, &error));
}

TEST(the_loading_screen_covers_a_move_and_a_reconnection_and_either_can_be_cancelled) {
    database = database_start();
    Host lobby = serve("lobby", ARGS()),
         arena = serve("arena", ARGS("--mods", path_of_asset("examples").text));
    Driver driver;
    driver_open(&driver, 640, 360);
    driver.menus->preferences->now.view_distance = VIEW_DISTANCE_MIN;
    driver.menus->preferences->now.far_distance = 0;
    const Session *session = driver.menus->session;
    const Client *before = driver_join(&driver, lobby.address);
    kill(arena.child.id, SIGSTOP);
    type_command(&driver, "/server arena");
    DRIVE_TO(&driver, &SCREEN_LOADING);
    driver_require_all_on_screen(&driver);
    KEYS(&driver, SDL_SCANCODE_ESCAPE);
    DRIVE_UNTIL(&driver, menus_show_the_world(driver.menus) && before->say_answer.sequence);
    REQUIRE(session->client == before && !before->say_answer.ok);
    kill(arena.child.id, SIGCONT);

    type_command(&driver, "/server arena");
    DRIVE_UNTIL(&driver, session->journey.has_moved && menus_show_the_world(driver.menus));
    ck_assert_str_eq(session_title(session), "arena");

    kill_now(&arena.child);
    DRIVE_TO(&driver, &SCREEN_LOADING);
    REQUIRE(session->journey.state == JOURNEY_RECONNECTING);
    driver_require_all_on_screen(&driver);
    driver_click(&driver, "Cancel");
    REQUIRE(menus_top(driver.menus) == &SCREEN_TITLE && session->phase == SESSION_NONE);
    driver_close(&driver);
    stop(&lobby.child);
    database_stop(&database);
}
