/* Servers that share a database: their list and their chat, standbys, and outages. */
#include "common/base/clock.h"
#include "common/net/udp.h"
#include "support/cutting_proxy.h"
#include "support/database.h"

#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#define LOOPBACK "--bind", "127.0.0.1"
#define IN(database, folder, name) \
    "--world", folder, "--database", (database).url, "--set", name, FLAT, CREATIVE
#define LOBBY(database, folder) IN(database, folder, "name=lobby")
/* A slow machine must not take it for a server's death. */
#define LONG_LEASE "--set", "lease_seconds=600"
#define CROWDED "--set", "max_per_address=24", "--set", "spawn_radius=40", "--set", "mobs=off"
#define SHORT_LEASE "--set", "lease_seconds=2"

#define AWAIT(condition)                                                                        \
    for (double deadline = clock_seconds() + PATIENCE_SECONDS; !(condition); clock_sleep(0.05)) \
    ck_assert_msg(clock_seconds() < deadline, "it never came true that %s", #condition)

static Host start_standby(const char *const *arguments) {
    Host standby = {.child = start_program("hewn-server", arguments)};
    ck_assert_str_eq(next_line(&standby.child), "standing by");
    return standby;
}

static void await_takeover(Host *standby) {
    REQUIRE(
        child_await_address(&standby->child, PATIENCE_SECONDS, standby->address, sizeof standby->address));
}

static const char *port_of(const Host *host) { return strchr(host->address, ':') + 1; }

static bool is_logged(const char *part) { return strstr(test_read("hewn-server.log"), part) != NULL; }

static bool succeeds(Child *bot, const char *line) {
    return strstr(ask(bot, "%s", line), "\"ok\":true") != NULL;
}

TEST(the_password_shows_in_no_log_error_or_list_of_processes) {
    Database database = database_start();
    Host server = start_server(ARGS(LOBBY(database, "a")));
    char path[64], line[4096] = "";
    text_format(path, sizeof path, "/proc/%d/cmdline", server.child.id);
    FILE *file = fopen(path, "rb");
    REQUIRE(file);
    size_t size = fread(line, 1, sizeof line - 1, file);
    fclose(file);
    for (size_t i = 0; i < size; i++)
        if (!line[i]) line[i] = ' ';
    REQUIRE(strstr(line, "--database") && !strstr(line, DATABASE_PASSWORD));
    CONSOLE_OK(&server, "setblock 1 2 3 base:glass");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-server", ARGS(LOBBY(database, "a"), LOOPBACK)),
                     "a folder of its own");
    stop(&server.child);
    REQUIRE(!file_exists("a/world.sqlite") && !file_exists("a/server.key"));

    setenv("HEWN_DATABASE_URL", database.url, true);
    server = start_server(ARGS("--set", "name=LOBBY"));
    ck_assert_str_eq(console(&server, "getblock 1 2 3"), "ok base:glass");
    stop(&server.child);
    server = start_server(ARGS("--world", "local", "--database", "", FLAT));
    stop(&server.child);
    REQUIRE_CONTAINS(expect_exit(1, "hewn-server", ARGS("--world", "local", LOOPBACK, "--port", "0")),
                     "hewn-world copy");
    unsetenv("HEWN_DATABASE_URL");

    char misspelt[256];
    text_format(misspelt, sizeof misspelt, "--databse=%s", database.url);
    REQUIRE(!strstr(expect_exit(2, "hewn-server", ARGS("--world", "a", misspelt)), DATABASE_PASSWORD));
    REQUIRE(!strstr(expect_exit(2, "hewn-server", ARGS("--world", database.url)), DATABASE_PASSWORD));
    database_stop(&database);
    const char *failure = expect_exit(1, "hewn-server", ARGS(LOBBY(database, "a"), LOOPBACK, "--port", "0"));
    REQUIRE(strstr(failure, "cannot reach the database") && !strstr(failure, DATABASE_PASSWORD));
    REQUIRE(!is_logged(DATABASE_PASSWORD));
}

TEST(servers_list_each_other_and_share_a_chat) {
    Database database = database_start();
    Host lobby = start_server(ARGS(LOBBY(database, "a"), LONG_LEASE, "--set", "public_address=play.invalid"));
    Host far = start_server(ARGS(IN(database, "b", "name=Мой мир"), LONG_LEASE, "--set", "max_players=7"));
    Child ada = join(&lobby, "Ada"), bo = join(&far, "Bo");
    char line[256];
    text_format(line, sizeof line,
                "- lobby: 1 of 100 players, at play.invalid:%s (here)\n- Мой мир: 1 of 7 players, at %s\nok",
                port_of(&lobby), far.address);
    AWAIT(!strcmp(console(&lobby, "servers"), line));
    MUST(&ada, "say /servers");
    await_chat(&ada, "- Мой мир: 1 of 7 players\"");

    MUST(&bo, "say /global it's 100%%s");
    await_chat(&ada, "[Мой мир] <Bo> it's 100%s");
    CONSOLE_OK(&far, "mute Bo");
    REQUIRE_CONTAINS(ask(&bo, "say /global psst"), "muted");
    CONSOLE_OK(&lobby, "role Ada guest");
    REQUIRE_CONTAINS(ask(&ada, "say /global psst"), "only a player");

    database_restart(&database);
    AWAIT(!strcmp(console(&lobby, "global back again"), "ok") &&
          strstr(ask(&bo, "heard"), "[lobby] [the server] back again"));
    REQUIRE(!is_logged("psst"));
    leave(&ada);
    leave(&bo);
    stop(&far.child);
    AWAIT(!strstr(console(&lobby, "servers"), "Мой мир"));
    stop(&lobby.child);
    database_stop(&database);
}

TEST(a_standby_checks_itself_answers_its_console_and_stops_cleanly) {
    Database database = database_start();
    Host first = start_server(ARGS(LOBBY(database, "a"), LONG_LEASE));
    Host other = start_server(ARGS("--world", "other", FLAT));
    test_write("broken/bad/init.lua", "this is no Lua");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-server",
                                 ARGS(LOBBY(database, "b"), LOOPBACK, "--port", "0", "--mods", "broken")),
                     "init.lua:1");
    REQUIRE_CONTAINS(
        expect_exit(1, "hewn-server", ARGS(LOBBY(database, "b"), LOOPBACK, "--port", port_of(&other))),
        "is another server running there?");
    stop(&other.child);

    int manager = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    struct sockaddr_un address = {AF_UNIX, "manager.sock"};
    REQUIRE(manager >= 0 && bind(manager, (struct sockaddr *)&address, sizeof address) == 0);
    setenv("NOTIFY_SOCKET", address.sun_path, true);
    setenv("WATCHDOG_USEC", "400000", true);
    unsetenv("WATCHDOG_PID");
    Host typed = start_standby(ARGS(LOBBY(database, "b"), LOOPBACK, "--port", "0", LONG_LEASE));
    unsetenv("NOTIFY_SOCKET");
    for (int heard = 0; heard < 2;) {
        char news[128] = "";
        REQUIRE(descriptors_wait(&manager, 1, PATIENCE_SECONDS) &&
                recv(manager, news, sizeof news - 1, 0) > 0);
        heard += !strcmp(news, heard ? "WATCHDOG=1" : "READY=1\nSTATUS=standing by");
    }
    close(manager);

    Host signalled =
        start_standby(ARGS(LOBBY(database, "c"), LOOPBACK, "--port", port_of(&first), LONG_LEASE));
    REQUIRE_CONTAINS(console(&typed, "status"), "\"lease\":\"standing by\"");
    REQUIRE_CONTAINS(console(&typed, "status"), "\"ticks_per_second\":0,\"tick_ms_p50\":0,\"tick_ms_p99\":0");
    REQUIRE_CONTAINS(console(&typed, "setblock 0 0 0 air"), "error: this server is standing by");
    CONSOLE_OK(&typed, "reload");
    REQUIRE_CONTAINS(console(&first, "servers"), "with a standby at 127.0.0.1:");
    CONSOLE_OK(&typed, "stop");
    leave(&typed.child);
    stop(&signalled.child);
    REQUIRE(!strstr(console(&first, "servers"), "standby"));
    CONSOLE_OK(&first, "setblock 0 0 0 base:glass");
    stop(&first.child);
    database_stop(&database);
}

TEST(a_stop_hands_the_world_and_its_players_to_a_standby_on_the_same_port_or_another) {
    Database database = database_start();
    Host first = start_server(ARGS(LOBBY(database, "a"), LONG_LEASE));
    Child ada = join(&first, "Ada");
    MUST(&ada, "place 1 0 1 base:glass");
    Host second = start_standby(ARGS(LOBBY(database, "b"), LOOPBACK, "--port", port_of(&first), LONG_LEASE));
    stop(&first.child);
    await_takeover(&second);
    ck_assert_str_eq(second.address, first.address);
    AWAIT(strstr(console(&second, "list"), "- Ada"));
    AWAIT(succeeds(&ada, "place 2 0 1 base:sand"));

    Host third = start_standby(ARGS(LOBBY(database, "a"), LOOPBACK, "--port", "0", LONG_LEASE));
    CONSOLE_OK(&second, "stop");
    leave(&second.child);
    await_takeover(&third);
    AWAIT(strstr(console(&third, "list"), "- Ada"));
    ck_assert_str_eq(console(&third, "getblock 1 0 1"), "ok base:glass");
    ck_assert_str_eq(console(&third, "getblock 2 0 1"), "ok base:sand");
    leave(&ada);
    stop(&third.child);
    database_stop(&database);
}

#define BY_BOTS "FROM hewn_world_1.journal WHERE actor LIKE 'bot-%'"

/* There are more of them than the handshakes that one address usually gets at once. */
TEST(a_swarm_goes_on_building_after_a_handover) {
    Database database = database_start();
    Host first = start_server(ARGS(LOBBY(database, "a"), LONG_LEASE, CROWDED));
    Child swarm = start_program("hewn-bot", ARGS("--connect", first.address, "--swarm", "24", "--seconds",
                                                 "100000", "--view-distance", "64"));
    Host second = start_standby(ARGS(LOBBY(database, "b"), LOOPBACK, "--port", "0", LONG_LEASE, CROWDED));
    database_await(&database, "SELECT count(DISTINCT actor) " BY_BOTS, "24");
    stop(&first.child);
    char query[256];
    text_format(query, sizeof query, "SELECT count(DISTINCT actor) %s AND id > %s", BY_BOTS,
                database_sql(&database, "SELECT max(id) %s", BY_BOTS));
    await_takeover(&second);
    database_await(&database, query, "24");
    child_ask_to_stop(&swarm);
    const char *summary = next_line(&swarm);
    leave(&swarm);
    REQUIRE_CONTAINS(summary, "\"joined\":24,\"dropped\":0,");
    stop(&second.child);
    REQUIRE(strtod(database_sql(&database, "SELECT count(*) %s", BY_BOTS), NULL) >=
            json_value(summary, "$.edits_ok"));
    database_stop(&database);
}

TEST(a_frozen_server_is_replaced_writes_nothing_and_then_stands_by_for_its_heir) {
    Database database = database_start();
    Host first = start_server(ARGS(LOBBY(database, "a"), SHORT_LEASE));
    Child ada = join(&first, "Ada");
    CONSOLE_OK(&first, "setblock 1 0 1 base:glass");
    Host second = start_standby(ARGS(LOBBY(database, "b"), LOOPBACK, "--port", "0", SHORT_LEASE));
    kill(first.child.id, SIGSTOP);
    await_takeover(&second);
    AWAIT(strstr(console(&second, "list"), "- Ada"));

    REQUIRE(child_send(&first.child, "setblock 1 0 1 base:sand"));
    kill(first.child.id, SIGCONT);
    const char *one = next_line(&first.child), *other = next_line(&first.child);
    bool answers_first = text_starts_with(one, "error:");
    REQUIRE(text_starts_with(answers_first ? one : other, "error:"));
    ck_assert_str_eq(answers_first ? other : one, "standing by");
    AWAIT(is_logged("the database rejected a write"));
    ck_assert_str_eq(console(&second, "getblock 1 0 1"), "ok base:glass");

    CONSOLE_OK(&second, "setblock 2 0 1 base:planks");
    kill_now(&second.child);
    await_takeover(&first);
    ck_assert_str_eq(console(&first, "getblock 1 0 1"), "ok base:glass");
    ck_assert_str_eq(console(&first, "getblock 2 0 1"), "ok base:planks");
    AWAIT(strstr(console(&first, "list"), "- Ada"));
    leave(&ada);
    stop(&first.child);
    database_stop(&database);
}

TEST(a_server_that_was_killed_says_why_it_waits_and_comes_back) {
    Database database = database_start();
    Host server = start_server(ARGS(LOBBY(database, "a"), LONG_LEASE));
    kill_now(&server.child);
    server = start_standby(ARGS(LOBBY(database, "a"), LOOPBACK, "--port", "0", LONG_LEASE));
    AWAIT(is_logged(" s if it is dead"));
    database_sql(&database, "UPDATE hewn.worlds SET lease_length = interval '0'");
    await_takeover(&server);
    stop(&server.child);
    database_stop(&database);
}

static bool is_cut_off(Host *server) { return strstr(console(server, "status"), "out of reach") != NULL; }

static Host start_behind(const CuttingProxy *proxy) {
    Database way = {0};
    text_format(way.url, sizeof way.url, "postgresql://hewn:" DATABASE_PASSWORD "@127.0.0.1:%d/hewn",
                cutting_proxy_port(proxy));
    return start_server(ARGS(LOBBY(way, "a"), SHORT_LEASE));
}

TEST(players_follow_a_standby_that_replaces_a_server_which_alone_is_cut_off) {
    Database database = database_start();
    CuttingProxy *proxy = cutting_proxy_start(database.port);
    Host first = start_behind(proxy);
    Child ada = join(&first, "Ada");
    MUST(&ada, "place 1 0 1 base:glass");
    Host second = start_standby(ARGS(LOBBY(database, "b"), LOOPBACK, "--port", "0", LONG_LEASE));
    AWAIT(strstr(console(&first, "servers"), "with a standby"));
    cutting_proxy_stop(proxy);
    await_takeover(&second);
    AWAIT(strstr(console(&second, "list"), "- Ada"));
    AWAIT(succeeds(&ada, "place 2 0 1 base:sand"));
    ck_assert_str_eq(console(&second, "getblock 1 0 1"), "ok base:glass");
    ck_assert_str_eq(next_line(&first.child), "standing by");
    leave(&ada);
    stop(&first.child);
    stop(&second.child);
    database_stop(&database);
}

TEST(a_server_does_not_take_its_own_answer_for_a_standbys) {
    Database database = database_start();
    Host server = start_server(ARGS(LOBBY(database, "a"), SHORT_LEASE));
    Address loopback;
    int mute;
    REQUIRE_OK(address_resolve("127.0.0.1", 0, &loopback, &error) &&
               (mute = udp_open(loopback, UDP_ASKING, &error)) >= 0);
    database_sql(
        &database,
        "INSERT INTO hewn.servers SELECT n, world, 0, place, port, public_key, 0, 0, now(), 'infinity' "
        "FROM hewn.servers, (VALUES (1, '%s'), (2, '%s')) AS standbys (n, place)",
        server.address, address_format(udp_local_address(mute)).text);
    AWAIT(is_logged("2 processes stand by"));
    database_stop(&database);
    for (int knocks = 0; knocks < 8; knocks++) {
        AWAIT(is_logged("lost its lease") || recv(mute, &(char){0}, 1, MSG_DONTWAIT) >= 0);
        REQUIRE(!is_logged("lost its lease"));
    }
    udp_close(mute);
    database_restart(&database);
    AWAIT(!strcmp(console(&server, "setblock 1 0 1 base:glass"), "ok"));
    stop(&server.child);
    database_stop(&database);
}

static void play_through_an_outage(bool freezes) {
    Database database = database_start();
    Host server = start_server(ARGS(LOBBY(database, "a"), SHORT_LEASE, "--set", "day_minutes=0"));
    Child ada = join(&server, "Ada");
    MUST(&ada, "wait");
    if (freezes) database_freeze(&database, true);
    else database_stop(&database);
    AWAIT(is_cut_off(&server));
    await_chat(&ada, "The server cannot save");
    REQUIRE_CONTAINS(ask(&ada, "place 1 0 1 base:glass"), "for now: its database is not available\"");
    REQUIRE_CONTAINS(console(&server, "setblock 1 0 1 base:glass"), "error: the server cannot save");
    REQUIRE_CONTAINS(console(&server, "global anyone?"), "cannot be reached");
    REQUIRE_CONTAINS(console(&server, "servers"), "may be old");
    MUST(&ada, "say still here");
    MUST(&ada, "look 0 0");
    MUST(&ada, "press forward 0.5");
    REQUIRE(json_value(ask(&ada, "pos"), "$.z") < 0);

    if (freezes) database_freeze(&database, false);
    else database_restart(&database);
    await_chat(&ada, "The server can save again");
    ck_assert_str_eq(console(&server, "getblock 1 0 1"), "ok air");
    AWAIT(succeeds(&ada, "place 1 0 1 base:sand"));
    REQUIRE(!is_logged("lost its lease"));

    if (freezes) database_freeze(&database, true);
    else database_stop(&database);
    REQUIRE_CONTAINS(console(&server, "stop"), "all that was confirmed is safe");
    ck_assert_int_eq(child_wait(&server.child), 1);
    child_wait(&ada);
    if (freezes) database_freeze(&database, false);
    else database_restart(&database);
    server = start_server(ARGS(LOBBY(database, "a")));
    ck_assert_str_eq(console(&server, "getblock 1 0 1"), "ok base:sand");
    stop(&server.child);
    database_stop(&database);
}

TEST(players_walk_and_talk_while_the_database_is_stopped) { play_through_an_outage(false); }

TEST(players_walk_and_talk_while_the_database_is_frozen) { play_through_an_outage(true); }

TEST(a_start_without_the_url_makes_no_new_world_in_place_of_the_databases) {
    Database database = database_start();
    Host server = start_server(ARGS(LOBBY(database, "a")));
    stop(&server.child);
    REQUIRE_CONTAINS(expect_exit(1, "hewn-server", ARGS("--world", "a", LOOPBACK, "--port", "0")),
                     "kept in PostgreSQL");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-world", ARGS("info", "a")), "kept in PostgreSQL");
    REQUIRE(!file_exists("a/world.sqlite"));
    REQUIRE(remove("a/in-database.txt") == 0);
    server = start_server(ARGS("--world", "a", FLAT));
    stop(&server.child);
    database_stop(&database);
}
