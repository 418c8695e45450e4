/** @file
 *  Runs the real programs on loopback, and talks to them as a person's script would. Text that these
 *  return stays valid for the next 64 calls.
 */
#pragma once

#include "common/base/process.h"
#include "support/test.h"

/** A list of arguments, which may be empty. */
#define ARGS(...) ((const char *const[]){"", __VA_ARGS__ __VA_OPT__(, ) NULL} + 1)
#define FLAT "--set", "generator=flat"
#define CREATIVE "--set", "mode=creative"

/** How long any answer may take before the test gives up. */
enum { PATIENCE_SECONDS = 120 };

/** A server or a relay. */
typedef struct Host {
    Child child;
    char address[64];
} Host;

/** Starts one of Hewn's programs, or with a leading slash any on the PATH. Its standard error is added
 *  to PROGRAM.log. */
Child start_program(const char *program, const char *const *arguments);

/** Runs a program to its end. Returns its status, and gives all that it wrote to both streams. */
int run_program(const char *program, const char *const *arguments, const char **output);

/** Requires that a program exits with `status`, and returns what it wrote. */
const char *expect_exit(int status, const char *program, const char *const *arguments);

/** Serves the folder "world", unless the arguments name another. */
Host start_server(const char *const *arguments);

Host start_relay(const Host *server, const char *const *arguments);

/** Sends SIGTERM, and requires status 0. */
void stop(Child *child);

/** Ends a script, and requires status 0. */
void leave(Child *client);

void kill_now(Child *child);

const char *next_line(Child *child);

/** Runs a console command, and returns all the lines of its reply. */
const char *console(Host *server, const char *format, ...) PRINTF_LIKE(2);

#define CONSOLE_OK(server, ...) ck_assert_str_eq(console(server, __VA_ARGS__), "ok")

/** Starts hewn-bot with a script on standard input, without waiting for it to join. */
Child start_bot(const Host *host, const char *name, const char *const *arguments);

/** Starts hewn-bot, and requires that it joins. */
Child join(const Host *host, const char *name);

/** Sends a script line, and returns its answer, which must be valid JSON. */
const char *ask(Child *client, const char *format, ...) PRINTF_LIKE(2);

#define MUST(client, ...) REQUIRE_CONTAINS(ask(client, __VA_ARGS__), "\"ok\":true")

/** Reads a value from the first line by its SQLite JSON path, such as "$.players[0].x". It must be there. */
const char *json_text(const char *output, const char *path);
double json_value(const char *output, const char *path);

/** The name of a block in a client's copy, after all that the server has sent so far has arrived. */
const char *block_seen(Child *client, int x, int y, int z);

/** Asks `heard` until a line with this text has come. */
void await_chat(Child *client, const char *part);

/** Runs statements on a world's database, and returns the first value of the last row, if any. */
const char *world_sql(const char *folder, const char *statements);

/** Counts an item in the slots of a `bag` answer whose places start with `prefix`. */
int count_in(const char *bag, const char *prefix, const char *item);
