#include "support/programs.h"

#include "common/base/clock.h"

#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>

static Buffer *scratch(void) {
    static Buffer buffers[256];
    static size_t next;
    Buffer *buffer = &buffers[next++ % COUNT_OF(buffers)];
    buffer_truncate(buffer, 0);
    return buffer;
}

static const char *keep(const char *text) {
    Buffer *copy = scratch();
    buffer_printf(copy, "%s", text);
    return buffer_text(copy);
}

static Child start_with(const char *program, const char *const *first, const char *const *second,
                        const char *log) {
    Path own = path_join(path_of_program("../bin").text, program);
    const char *command[64] = {*program == '/' ? program + 1 : own.text};
    size_t count = 1;
    while (*first) command[count++] = *first++;
    while (*second) command[count++] = *second++;
    char default_log[64];
    text_format(default_log, sizeof default_log, "%s.log", path_name(program));
    Child child;
    REQUIRE_OK(child_start(&child, command, log ? log : default_log, &error));
    return child;
}

Child start_program(const char *program, const char *const *arguments) {
    return start_with(program, arguments, ARGS(), NULL);
}

int run_program(const char *program, const char *const *arguments, const char **output) {
    static int runs;
    char log[32];
    text_format(log, sizeof log, "run-%d.log", ++runs);
    Child child = start_with(program, arguments, ARGS(), log);
    child_close_input(&child);
    Buffer *text = scratch();
    for (const char *line; (line = line_reader_wait(&child.output, PATIENCE_SECONDS));)
        buffer_printf(text, "%s\n", line);
    REQUIRE(line_reader_ended(&child.output));
    int status = child_wait(&child);
    buffer_printf(text, "%s", test_read(log));
    *output = buffer_text(text);
    return status;
}

const char *expect_exit(int status, const char *program, const char *const *arguments) {
    const char *output;
    int got = run_program(program, arguments, &output);
    ck_assert_msg(got == status, "%s exited with %d, not %d: %.1000s", program, got, status, output);
    return output;
}

static Host await_host(Child child) {
    Host host = {.child = child};
    REQUIRE(child_await_address(&host.child, PATIENCE_SECONDS, host.address, sizeof host.address));
    return host;
}

Host start_server(const char *const *arguments) {
    return await_host(start_with(
        "hewn-server", ARGS("--world", "world", "--bind", "127.0.0.1", "--port", "0"), arguments, NULL));
}

Host start_relay(const Host *server, const char *const *arguments) {
    return await_host(start_with("hewn-relay", ARGS("--to", server->address), arguments, NULL));
}

void stop(Child *child) { ck_assert_int_eq(child_stop(child), 0); }

void leave(Child *client) { ck_assert_int_eq(child_wait(client), 0); }

void kill_now(Child *child) {
    kill(child->id, SIGKILL);
    child_wait(child);
}

const char *next_line(Child *child) {
    const char *line = line_reader_wait(&child->output, PATIENCE_SECONDS);
    ck_assert_msg(line, "the program %s",
                  line_reader_ended(&child->output) ? "has ended" : "does not answer");
    return keep(line);
}

static void send_line(Child *child, const char *format, va_list arguments) {
    char line[4096];
    text_format_list(line, sizeof line, format, arguments);
    REQUIRE(child_send(child, line));
}

const char *console(Host *server, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    send_line(&server->child, format, arguments);
    va_end(arguments);
    Buffer *reply = scratch();
    for (;;) {
        const char *line = next_line(&server->child);
        buffer_printf(reply, "%s%s", reply->size ? "\n" : "", line);
        if (text_starts_with(line, "ok") || text_starts_with(line, "error:")) return buffer_text(reply);
    }
}

Child start_bot(const Host *host, const char *name, const char *const *arguments) {
    return start_with(
        "hewn-bot",
        ARGS("--connect", host->address, "--name", name, "--view-distance", "64", "--script", "-"), arguments,
        NULL);
}

Child join(const Host *host, const char *name) {
    Child bot = start_bot(host, name, ARGS());
    REQUIRE_CONTAINS(next_line(&bot), "\"ok\":true");
    return bot;
}

const char *ask(Child *client, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    send_line(client, format, arguments);
    va_end(arguments);
    const char *answer = next_line(client);
    json_text(answer, "$.ok");
    return answer;
}

const char *json_text(const char *output, const char *path) {
    char json[32768];
    text_format(json, sizeof json, "%.*s", (int)strcspn(output, "\n"), output);
    sqlite3 *database;
    sqlite3_stmt *query;
    REQUIRE(sqlite3_open(":memory:", &database) == SQLITE_OK);
    REQUIRE(sqlite3_prepare_v2(database, "SELECT json_extract(?, ?)", -1, &query, NULL) == SQLITE_OK);
    sqlite3_bind_text(query, 1, json, -1, SQLITE_STATIC);
    sqlite3_bind_text(query, 2, path, -1, SQLITE_STATIC);
    if (sqlite3_step(query) != SQLITE_ROW || !sqlite3_column_text(query, 0))
        ck_abort_msg("no %s in %.1000s", path, json);
    const char *value = keep((const char *)sqlite3_column_text(query, 0));
    sqlite3_finalize(query);
    sqlite3_close(database);
    return value;
}

double json_value(const char *output, const char *path) { return strtod(json_text(output, path), NULL); }

const char *block_seen(Child *client, int x, int y, int z) {
    MUST(client, "wait");
    return json_text(ask(client, "get %d %d %d", x, y, z), "$.block");
}

void await_chat(Child *client, const char *part) {
    for (double deadline = clock_seconds() + PATIENCE_SECONDS; !strstr(ask(client, "heard"), part);
         ask(client, "players"))
        ck_assert_msg(clock_seconds() < deadline, "never heard \"%s\"", part);
}

static int keep_first_column(void *result, int columns, char **values, char **names) {
    (void)columns, (void)names;
    *(const char **)result = keep(values[0] ? values[0] : "");
    return 0;
}

const char *world_sql(const char *folder, const char *statements) {
    sqlite3 *database;
    const char *result = "";
    REQUIRE(sqlite3_open(path_join(folder, "world.sqlite").text, &database) == SQLITE_OK);
    if (sqlite3_exec(database, statements, keep_first_column, (void *)&result, NULL) != SQLITE_OK)
        ck_abort_msg("%s", sqlite3_errmsg(database));
    sqlite3_close(database);
    return result;
}

int count_in(const char *bag, const char *prefix, const char *item) {
    char entry[128];
    text_format(entry, sizeof entry, "\":{\"item\":\"%s\",\"count\":", item);
    int count = 0;
    for (const char *at = bag; (at = strstr(at, entry)); at++) {
        const char *place = at;
        while (place[-1] != '"') place--;
        if (text_starts_with(place, prefix)) count += (int)strtol(at + strlen(entry), NULL, 10);
    }
    return count;
}
