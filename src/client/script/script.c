#include "client/script/script.h"

#include "client/script/script_commands.h"
#include "common/base/clock.h"
#include "common/base/files.h"
#include "common/base/json.h"
#include "common/base/parse.h"
#include "common/base/text.h"

#include <stdio.h>
#include <string.h>

bool script_open(Script *script, const char *path, const ScriptScreen *screen, Error *error) {
    *script = (Script){.input.descriptor = strcmp(path, "-") ? file_open(path, error) : 0, .screen = screen};
    return script->input.descriptor >= 0;
}

void script_close(Script *script) {
    if (script->input.descriptor > 0) file_close(script->input.descriptor);
    lighting_destroy(script->own_lighting);
    line_reader_free(&script->input);
    ARRAY_FREE(script->log.frame_ms);
    ARRAY_FREE(script->log.work_ms);
    buffer_free(&script->line);
    buffer_free(&script->reply);
}

static void start_reply(Buffer *reply) {
    buffer_truncate(reply, 0);
    json_open(reply, NULL, '{');
    json_bool(reply, "ok", true);
}

static void print_join(Script *script, const Client *client) {
    start_reply(&script->reply);
    json_integer(&script->reply, "id", client->welcome.id);
    json_string(&script->reply, "name", client->options.name);
    json_string(&script->reply, "server", client->welcome.server_name);
    json_integer(&script->reply, "view_distance", client->welcome.view_distance);
    json_print(&script->reply);
}

static bool start_command(Script *script, const Client *client, char *line) {
    Suggestion suggestion = {.typed = parse_word(&line)};
    const ScriptCommand *command = SCRIPT_COMMANDS;
    for (; command->name && !text_same(command->name, suggestion.typed); command++)
        suggestion_consider(&suggestion, command->name);
    if (!command->name)
        return FAIL(&script->why, "there is no command \"%s\"%s", suggestion.typed, suggestion.text);
    if (!parse_check_usage(command->name, command->syntax, line, &script->why)) return false;
    script->command = command;
    script->stage = 0;
    script->has_synced = script->has_run = false;
    script->started_at = client->now;
    buffer_truncate(&script->line, 0);
    buffer_append(&script->line, line, strlen(line) + 1);
    start_reply(&script->reply);
    return true;
}

static bool finish_command(Script *script, Client *client) {
    if (script->has_synced && client->sync_answer != client->syncs_sent) return false;
    if (!script->has_run) {
        script->has_run = true;
        script->edits_before = client->edits_sent;
        script->says_before = client->says_sent;
    }
    char *arguments = script->arguments = mem_duplicate(script->line.data, script->line.size);
    Progress progress = script->command->run(script, client);
    free(arguments);
    if (progress == PROGRESS_WAITING) return false;
    if (progress == PROGRESS_DONE) json_print(&script->reply);
    else json_print_failure(&script->why);
    script->command = NULL;
    return true;
}

static void drop_outdated_light(Script *script, const Client *client) {
    if (script->content_revision == client->content_revision) return;
    script->content_revision = client->content_revision;
    lighting_destroy(script->own_lighting);
    script->own_lighting = NULL;
}

bool script_update(Script *script, Client *client) {
    enum { LINES_PER_UPDATE = 256 };
    if (client->state != CLIENT_PLAYING || !client->own.told.revision || client->travel.ticket) return false;
    if (!script->joined) print_join(script, client);
    script->joined = true;
    if (script->owes_reply) json_print(&script->reply);
    script->owes_reply = false;
    drop_outdated_light(script, client);
    if (script->own_lighting) lighting_update(script->own_lighting);

    for (int i = 0; i < LINES_PER_UPDATE && (!script->command || finish_command(script, client)); i++) {
        if (!link_has_room(client->link)) break;
        char *line = line_reader_next(&script->input);
        if (!line) return line_reader_ended(&script->input);
        line = parse_trim(line);
        if (!*line || *line == '#') continue;
        /* The line may have been written after the last update, about something that has arrived since. */
        client_update(client, clock_seconds());
        drop_outdated_light(script, client);
        if (!start_command(script, client, line)) json_print_failure(&script->why);
        if (client->state != CLIENT_PLAYING || client->travel.ticket) break;
    }
    return false;
}

bool script_check_not_cut_short(const Script *script, Error *error) {
    return !script || FAIL(error, "stopped by a signal before the end of the script");
}

void script_print_help(void) {
    printf("\nScript commands, one a line; each is answered with a line of JSON:\n");
    for (const ScriptCommand *command = SCRIPT_COMMANDS; command->name; command++)
        args_print_row(command->name, command->syntax, command->help);
}
