/* The server as a service: its socket, its streams, its log and its manager. */
#include "common/base/clock.h"
#include "common/base/local_socket.h"
#include "server/admin/terminals.h"
#include "support/programs.h"

#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define SERVE "--world", "world", "--bind", "127.0.0.1", "--port", "0", FLAT
#define TELL(status, ...) expect_exit(status, "hewn-server", ARGS("--console", "world", __VA_ARGS__))

static unsigned mode_of(const char *path) {
    struct stat status;
    REQUIRE(stat(path, &status) == 0);
    return status.st_mode & 0777;
}

static Host attach(void) { return (Host){start_program("hewn-server", ARGS("--console", "world")), ""}; }

static int connect_bare(void) {
    bool nobody_listens;
    int descriptor;
    REQUIRE_OK((descriptor = local_socket_connect("world/console.sock", &nobody_listens, &error)) >= 0);
    return descriptor;
}

static Child serve_piping_errors(void) {
    Path program = path_of_program("hewn-server");
    Child server;
    char address[64];
    REQUIRE_OK(child_start_piping_errors(&server, ARGS(program.text, SERVE), &error));
    REQUIRE(child_await_address(&server, PATIENCE_SECONDS, address, sizeof address));
    return server;
}

TEST(a_command_through_the_socket_exits_by_its_reply) {
    REQUIRE_CONTAINS(TELL(1, "list"), "there is no folder world");
    Host server = start_server(ARGS(FLAT));
    ck_assert_uint_eq(mode_of("world/console.sock"), 0600);
    ck_assert_str_eq(TELL(0, "setblock", "-1", "5", "-1", "base:log"), "ok\n");
    ck_assert_str_eq(TELL(0, "getblock -1 5 -1"), "ok base:log\n");
    ck_assert_str_eq(TELL(0, "say", "--help"), "ok\n");
    ck_assert_str_eq(TELL(1, "getblock"), "hewn-server: usage: getblock X Y Z\n");
    REQUIRE_CONTAINS(TELL(2, "say a\nstop"), "a command is one line");

    ck_assert_str_eq(TELL(0, "stop"), "ok\n");
    REQUIRE(!file_exists("world/console.sock"));
    Host next = start_server(ARGS());
    leave(&server.child);
    kill_now(&next.child);
    REQUIRE(file_exists("world/console.sock"));
    REQUIRE_CONTAINS(TELL(1, "list"), "no server is running in world");
    server = start_server(ARGS());
    expect_exit(1, "hewn-server", ARGS(SERVE));
    ck_assert_str_eq(TELL(0, "getblock -1 5 -1"), "ok base:log\n");
    stop(&server.child);
}

TEST(the_socket_works_at_any_path_and_replaces_no_other_file) {
    char folder[512];
    text_format(folder, sizeof folder, "%0200d/Мой мир %0100d", 1, 2);
    Host server = start_server(ARGS(FLAT, "--world", folder));
    ck_assert_str_eq(expect_exit(0, "hewn-server", ARGS("--console", folder, "stop")), "ok\n");
    leave(&server.child);

    test_write("world/console.sock", "mine");
    server = start_server(ARGS(FLAT));
    stop(&server.child);
    REQUIRE_CONTAINS(test_read("hewn-server.log"), "world/console.sock is not a socket");
    ck_assert_str_eq(test_read("world/console.sock"), "mine");
}

TEST(each_attached_console_gets_its_own_replies_whatever_the_others_do) {
    Host server = start_server(ARGS(FLAT)), first = attach(), second = attach();
    int deaf = connect_bare(), rude = connect_bare();
    for (int i = 0; i < 100; i++)
        dprintf(deaf, "%s", "help\nhelp\nhelp\nhelp\nhelp\nhelp\nhelp\nhelp\nhelp\nhelp\n");
    dprintf(rude, "setblock 7 7 7 base:planks\n");
    close(rude);
    for (int i = 0; i < 20; i++) {
        REQUIRE(child_send(&first.child, "getblock 0 -1 0") && child_send(&second.child, "getblock 0 9 0"));
        ck_assert_str_eq(next_line(&second.child), "ok air");
        ck_assert_str_eq(next_line(&first.child), "ok base:grass");
    }
    for (double deadline = clock_seconds() + PATIENCE_SECONDS;
         strcmp(console(&server, "getblock 7 7 7"), "ok base:planks") != 0;)
        REQUIRE(clock_seconds() < deadline);
    /* Once this is stored, the one who hung up has been answered and let go. */
    CONSOLE_OK(&server, "setblock 7 8 7 base:log");
    REQUIRE_CONTAINS(console(&second, "dance"), "error: there is no command");
    ck_assert_int_eq(child_wait(&second.child), 1);
    leave(&first.child);

    int crowd[TERMINALS_ATTACHED_MAX - 1];
    for (size_t i = 0; i < COUNT_OF(crowd); i++) crowd[i] = connect_bare();
    REQUIRE_CONTAINS(TELL(1, "list"), "consoles are attached already");
    for (size_t i = 0; i < COUNT_OF(crowd); i++) close(crowd[i]);
    close(deaf);
    stop(&server.child);
}

TEST(unread_replies_hold_up_only_their_own_commands_and_none_is_lost) {
    enum { HELPS = 2000 };
    Host server = start_server(ARGS(FLAT));
    for (int i = 0; i < HELPS; i++) REQUIRE(child_send(&server.child, "help"));
    REQUIRE(child_send(&server.child, "setblock 1 9 1 base:log\nstop"));
    Child ada = join(&server, "Ada");
    MUST(&ada, "dig 1 -1 1");
    leave(&ada);
    ck_assert_str_eq(TELL(0, "getblock 1 9 1"), "ok air\n");
    for (int replies = 0; replies < HELPS + 2;) replies += !strcmp(next_line(&server.child), "ok");
    leave(&server.child);
    ck_assert_str_eq(expect_exit(0, "hewn-world", ARGS("get", "world", "1", "9", "1")), "base:log\n");
}

TEST(an_unread_log_stalls_nothing_and_every_line_is_written_or_counted) {
    enum { LINES = 4000 };
    Host server = {serve_piping_errors(), ""};
    for (int i = 0; i < LINES; i++) CONSOLE_OK(&server, "say filler %0400d", i);
    CONSOLE_OK(&server, "stop");
    long written = 0, dropped = 0;
    for (const char *line; (line = line_reader_wait(&server.child.errors, PATIENCE_SECONDS));) {
        written += strstr(line, "filler") || strstr(line, "info: stopping");
        if (strstr(line, " log lines were dropped")) dropped += strtol(strstr(line, ": ") + 2, NULL, 10);
    }
    REQUIRE(dropped > 0);
    ck_assert_int_eq(written + dropped, LINES + 1);
    leave(&server.child);
}

TEST(the_queued_log_is_written_before_a_crash) {
    enum { LINES = 400 };
    Host server = {serve_piping_errors(), ""};
    for (int i = 0; i < LINES; i++) CONSOLE_OK(&server, "say filler %0400d", i);
    kill(server.child.id, SIGABRT);
    int written = 0;
    for (const char *line; (line = line_reader_wait(&server.child.errors, PATIENCE_SECONDS));)
        written += strstr(line, "filler") != NULL;
    ck_assert_int_eq(written, LINES);
    ck_assert_int_eq(child_wait(&server.child), 128 + SIGABRT);
}

TEST(the_log_has_levels_and_can_be_json) {
    Host server = start_server(ARGS(FLAT, "--set", "log_format=json"));
    CONSOLE_OK(&server, "say \"a\\b\"");
    const char *refusal = expect_exit(1, "hewn-server", ARGS(SERVE, "--set", "log_format=json"));
    ck_assert_str_eq(json_text(refusal, "$.level"), "error");
    REQUIRE_CONTAINS(json_text(refusal, "$.message"), "cannot open the world");
    stop(&server.child);
    bool said = false;
    for (const char *line = test_read("hewn-server.log"); *line; line = strchr(line, '\n') + 1) {
        REQUIRE_CONTAINS(json_text(line, "$.time"), "Z");
        said |= strstr(json_text(line, "$.message"), "\"a\\b\"") != NULL;
    }
    REQUIRE(said);

    test_write("hewn-server.log", "");
    server = start_server(ARGS("--set", "log_level=warning", "--set", "generator=default"));
    stop(&server.child);
    REQUIRE_CONTAINS(test_read("hewn-server.log"), "Z warning: this world keeps the generator");
    REQUIRE(!strstr(test_read("hewn-server.log"), "info:"));
}

/* Counts the times that a process has gone to sleep. */
static long count_sleeps(const Child *child) {
    char path[64];
    text_format(path, sizeof path, "/proc/%d/status", child->id);
    const char *figure = strstr(test_read(path), "\nvoluntary_ctxt_switches:");
    return figure ? strtol(strchr(figure, ':') + 1, NULL, 10) : -1;
}

TEST(with_standard_input_closed_it_sleeps_between_ticks_and_saves_at_sigterm) {
    Path program = path_of_program("hewn-server");
    Host server = {start_program("/sh", ARGS("-c", "exec \"$@\" <&-", "sh", program.text, SERVE)), ""};
    REQUIRE(child_await_address(&server.child, PATIENCE_SECONDS, server.address, sizeof server.address));
    /* A loop that spins on the end of its input is only ever put aside, and never sleeps. */
    long before = count_sleeps(&server.child);
    for (double deadline = clock_seconds() + PATIENCE_SECONDS;
         before >= 0 && count_sleeps(&server.child) < before + 10; clock_sleep(0.05))
        REQUIRE(clock_seconds() < deadline);
    Child ada = join(&server, "Ada");
    TELL(0, "tp Ada 40.5 0 40.5");
    MUST(&ada, "wait");
    MUST(&ada, "press forward 0.5");
    stop(&server.child);
    child_wait(&ada);
    ck_assert_str_eq(world_sql("world", "SELECT z BETWEEN 35 AND 40 FROM positions"), "1");
}

static const char *await_news(int manager, const char *part) {
    static char news[256];
    do {
        REQUIRE(descriptors_wait(&manager, 1, PATIENCE_SECONDS));
        ssize_t size = recv(manager, news, sizeof news - 1, 0);
        REQUIRE(size > 0);
        news[size] = 0;
    } while (!strstr(news, part));
    return news;
}

TEST(a_service_manager_hears_of_readiness_life_and_the_end) {
    int manager = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    struct sockaddr_un address = {AF_UNIX, "manager.sock"};
    REQUIRE(manager >= 0 && bind(manager, (struct sockaddr *)&address, sizeof address) == 0);
    setenv("NOTIFY_SOCKET", address.sun_path, true);
    setenv("WATCHDOG_USEC", "400000", true);
    unsetenv("WATCHDOG_PID");
    Child server = start_program("hewn-server", ARGS(SERVE));
    REQUIRE_CONTAINS(await_news(manager, ""), "READY=1\nSTATUS=listening on 127.0.0.1:");
    for (int i = 0; i < 3; i++) await_news(manager, "WATCHDOG=1");
    child_ask_to_stop(&server);
    await_news(manager, "STOPPING=1");
    leave(&server);
    close(manager);
}

TEST(the_first_start_writes_settings_that_set_nothing_and_later_ones_leave_them) {
    Host server = start_server(ARGS(FLAT, "--set", "max_players=3", "--set", "password=hunter2"));
    stop(&server.child);
    ck_assert_uint_eq(mode_of("world/server.ini"), 0600);
    const char *example = expect_exit(0, "hewn-server", ARGS("--default-config"));
    ck_assert_str_eq(test_read("world/server.ini"), example);
    REQUIRE_CONTAINS(test_read("world/server.ini"), "\n#max_players = 100\n");

    static const char MINE[] = "bind = 127.0.0.1\nport = 0\npassword = hunter2 # mine\n";
    test_write("world/server.ini", MINE);
    Child child = start_program("hewn-server", ARGS("--world", "world"));
    const char *listening = next_line(&child);
    REQUIRE(text_starts_with(listening, "listening on 127.0.0.1:") && !strstr(listening, ":29500"));
    stop(&child);
    ck_assert_str_eq(test_read("world/server.ini"), MINE);
    REQUIRE_CONTAINS(test_read("hewn-server.log"), "the password is all the rest of its line");
    REQUIRE(!strstr(test_read("hewn-server.log"), "hunter2"));
    REQUIRE(
        !strstr(expect_exit(2, "hewn-server", ARGS(SERVE, "--set", "password=my", "hunter2")), "hunter2"));

    test_write("world/server.ini", "pvp = of\n");
    test_write("more.ini", "\nmob = on\n");
    const char *report = expect_exit(1, "hewn-server", ARGS(SERVE, "--config", "more.ini"));
    REQUIRE_CONTAINS(report,
                     "world/server.ini:1: pvp: \"of\" is not one of off, on; did you mean \"off\"?\n");
    REQUIRE_CONTAINS(report, "more.ini:2: there is no setting \"mob\"; did you mean \"mobs\"?\n");
}
