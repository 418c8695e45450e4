#include "client/connection/local_server.h"

#include "client/connection/mod_list.h"
#include "common/base/clock.h"
#include "common/base/files.h"
#include "common/base/log.h"
#include "common/base/text.h"
#include "common/protocol/messages.h"

#include <stdio.h>
#include <string.h>

#define PROGRAM "hewn-server"
#define LOOPBACK "127.0.0.1"
#define EVERYWHERE "0.0.0.0"
#define STOP_GRACE_SECONDS 30.0
/* How long a server that is stopped while it starts may take to store a new world's seed. */
#define START_GRACE_SECONDS 3.0

typedef ARRAY(const char *) Command;

static void add_option(Command *command, const char *name, const char *value) {
    ARRAY_PUSH(*command, name);
    ARRAY_PUSH(*command, value);
}

static void pass_on(Command *command, const Args *args, const char *name) {
    const char *values[ARGS_MAX];
    for (size_t i = 0, count = args_all(args, name, values); i < count; i++)
        add_option(command, name, values[i]);
}

bool local_server_start(LocalServer *server, const LocalWorld *world, Error *error) {
    Path program = path_of_program(PROGRAM);
    const char *chosen = getenv("HEWN_HOST_ADDRESS");
    char port[16], view_distance[32];
    text_format(port, sizeof port, "%d", world->port);
    text_format(view_distance, sizeof view_distance, "view_distance=%d", VIEW_DISTANCE_MAX);

    Command command = {0};
    ARRAY_PUSH(command, program.text);
    add_option(&command, "--world", world->folder);
    add_option(&command, "--bind", !world->for_friends ? LOOPBACK : chosen && *chosen ? chosen : EVERYWHERE);
    add_option(&command, "--port", port);
    /* Otherwise HEWN_DATABASE_URL would apply. */
    add_option(&command, "--database", "");
    add_option(&command, "--set", view_distance);
    add_option(&command, "--set", world->for_friends ? "lan=on" : "lan=off");
    add_option(&command, "--set", "log_format=text");
    if (world->seed) add_option(&command, "--seed", world->seed);
    pass_on(&command, world->args, "--set");
    pass_on(&command, world->args, "--mods");
    /* With the folder there from the start, the first mod that is put into it loads at once too. */
    Path mods = mod_list_player_folder();
    if (folder_create(mods.text, error)) add_option(&command, "--mods", mods.text);
    ARRAY_PUSH(command, "--watch");
    ARRAY_PUSH(command, NULL);

    *server = (LocalServer){0};
    if (child_start_piping_errors(&server->child, command.items, error))
        server->state = LOCAL_SERVER_STARTING;
    ARRAY_FREE(command);
    return server->state == LOCAL_SERVER_STARTING;
}

/* A program's last words start with its name, and may go on for several lines. */
static void on_logged(LocalServer *server, const char *line) {
    fprintf(stderr, "%s\n", line);
    char clean[sizeof server->cause.text];
    text_clean(clean, sizeof clean, line, strlen(line));
    bool starts = text_starts_with(clean, PROGRAM ": ");
    if (!starts && !server->cause.text[0]) return;
    const char *words = clean + (starts ? strlen(PROGRAM ": ") : 0);
    error_set(&server->cause, "%s%s%s", starts ? "" : server->cause.text, starts ? "" : " ", words);
    buffer_printf(&server->last_words, "%s\n", words);
}

static void on_reload_reply(LocalServer *server, const char *line) {
    static const char FAILED[] = "error: ", ITEM[] = "- ";
    char clean[sizeof server->cause.text];
    text_clean(clean, sizeof clean, line, strlen(line));
    bool failed = text_starts_with(clean, FAILED);
    /* After a list of errors, the last line only repeats the first. */
    if (text_starts_with(clean, ITEM)) buffer_printf(&server->reply, "%s\n", clean + strlen(ITEM));
    else if (failed && !server->reply.size) buffer_printf(&server->reply, "%s\n", clean + strlen(FAILED));
    if (!failed && strcmp(clean, "ok") != 0 && !text_starts_with(clean, "ok ")) return;
    buffer_truncate(&server->reload_errors, 0);
    if (failed) buffer_printf(&server->reload_errors, "%s", buffer_text(&server->reply));
    buffer_truncate(&server->reply, 0);
    server->reloads_due--;
}

static void on_printed(LocalServer *server, const char *line) {
    static const char LISTENING[] = "listening on ";
    if (server->state == LOCAL_SERVER_STARTING && text_starts_with(line, LISTENING) && strchr(line, ':')) {
        const char *address = line + strlen(LISTENING), *colon = strchr(line, ':');
        server->port = (int)strtol(colon + 1, NULL, 10);
        server->is_everywhere = text_starts_with(address, EVERYWHERE);
        if (server->is_everywhere) text_format(server->address, sizeof server->address, LOOPBACK "%s", colon);
        else text_copy(server->address, sizeof server->address, address);
        server->state = LOCAL_SERVER_LISTENING;
    } else if (server->awaits_reply) {
        if (strcmp(line, "ok") != 0) log_warning("you could not be made an operator: %s", line);
        server->awaits_reply = false;
    } else if (server->reloads_due) {
        on_reload_reply(server, line);
    }
}

void local_server_update(LocalServer *server) {
    if (server->state != LOCAL_SERVER_STARTING && server->state != LOCAL_SERVER_LISTENING) return;
    for (const char *line; (line = line_reader_next(&server->child.errors));) on_logged(server, line);
    for (const char *line; (line = line_reader_next(&server->child.output));) on_printed(server, line);
    if (!line_reader_ended(&server->child.errors)) return;
    server->state = LOCAL_SERVER_GONE;
    if (!server->cause.text[0]) error_set(&server->cause, "the world's server stopped");
}

void local_server_admit_owner(LocalServer *server, const JoinOptions *owner) {
    Buffer command = {0};
    buffer_printf(&command, "owner %s ", owner->name);
    for (size_t i = 0; i < KEY_SIZE; i++)
        buffer_printf(&command, "%02x", owner->identity.public_key.bytes[i]);
    server->awaits_reply = child_send(&server->child, buffer_text(&command));
    buffer_free(&command);
}

void local_server_reload(LocalServer *server) { server->reloads_due += child_send(&server->child, "reload"); }

static void wait_and_update(LocalServer *server) {
    descriptors_wait(&server->child.errors.descriptor, 1, 0.02);
    local_server_update(server);
}

bool local_server_stop(LocalServer *server, Error *error) {
    if (server->state == LOCAL_SERVER_NONE) return true;
    for (double until = clock_seconds() + START_GRACE_SECONDS;
         server->state == LOCAL_SERVER_STARTING && clock_seconds() < until;)
        wait_and_update(server);
    bool has_world_to_save = server->state == LOCAL_SERVER_LISTENING;
    child_ask_to_stop(&server->child);
    for (double until = clock_seconds() + STOP_GRACE_SECONDS;
         server->state != LOCAL_SERVER_GONE && clock_seconds() < until;)
        wait_and_update(server);
    if (server->state != LOCAL_SERVER_GONE) {
        child_kill(&server->child);
        error_set(&server->cause, "it hung, and was ended; all that it had confirmed is safe");
    }
    bool ok = child_wait(&server->child) == 0 || !has_world_to_save ||
              FAIL(error, "the world's server did not stop cleanly: %s", server->cause.text);
    buffer_free(&server->last_words);
    buffer_free(&server->reply);
    buffer_free(&server->reload_errors);
    *server = (LocalServer){0};
    return ok;
}
