#include "server/admin/console.h"

#include "common/base/json.h"
#include "common/base/log.h"
#include "common/base/parse.h"
#include "common/base/text.h"
#include "server/admin/command.h"
#include "server/game/entities/entities.h"

#include <stdio.h>
#include <string.h>

enum {
    CHAT_LINES_MAX = 100,
    /* A run of large fills is spread over several passes, so that the game goes on between them. */
    EVENTS_PER_PASS = 1024,
};

typedef struct Request {
    PlayerId player; /* 0 for standard input. */
    uint32_t sequence;
    char line[LINE_TEXT_SIZE];
    Outcome outcome;
    int64_t batch_id;
    Call call;
} Request;

struct Console {
    Game *game;
    WorldFolder *folder;
    const TickStats *stats;
    Backups *backups;
    ARRAY(Request *) requests;
    Buffer output;
    bool wants_stop, owes_stop_reply;
};

static Outcome command_help(Call *call);

static Outcome command_status(Call *call) {
    TickSummary ticks = tick_stats_summary(call->stats, call->game->now);
    Buffer *json = &call->result;
    json_open(json, NULL, '{');
    json_integer(json, "players", (int64_t)call->game->players.count);
    json_integer(json, "chunks_loaded", (int64_t)world_loaded_count(call->game->world));
    json_integer(json, "entities", (int64_t)entities_count(call->game));
    json_number(json, "ticks_per_second", ticks.per_second);
    json_number(json, "tick_ms_p50", ticks.ms_p50);
    json_number(json, "tick_ms_p99", ticks.ms_p99);
    mods_write_status(call->folder->mods, json);
    json_close(json, '}');
    return OUTCOME_DONE;
}

static Outcome command_time(Call *call) {
    Game *game = call->game;
    if (!*call->arguments) {
        buffer_printf(&call->result, "%s", day_time_format(game->clock.reading.days).text);
        return OUTCOME_DONE;
    }
    double fraction;
    if (!day_time_parse(call->arguments, &fraction, &call->error) ||
        !game_accepts_changes(game, &call->error))
        return OUTCOME_FAILED;
    world_clock_set(&game->clock, game->parts.writer, fraction);
    return OUTCOME_CHANGED;
}

static Outcome command_stop(Call *call) {
    call->stops_server = true;
    return OUTCOME_DONE;
}

static const Command COMMANDS[] = {
    {"help", "", ROLE_GUEST, 0, command_help, "list the commands"},
    {"list", "", ROLE_GUEST, 0, command_list, "list the players who are on"},
    {"msg", "NAME TEXT", ROLE_GUEST, 0, command_msg, "say something to one player"},
    {"spawn", "", ROLE_GUEST, 0, command_spawn, "go to the spawn point"},
    {"status", "", ROLE_OPERATOR, 0, command_status, "show the load, as JSON"},
    {"say", "TEXT", ROLE_MODERATOR, 0, command_say, "announce something to everyone"},
    {"getblock", "X Y Z", ROLE_MODERATOR, 0, command_getblock, "name a block"},
    {"setblock", "X Y Z BLOCK", ROLE_OPERATOR, STORES, command_setblock, "set a block"},
    {"fill", "X Y Z X Y Z BLOCK", ROLE_OPERATOR, STORES, command_fill, "set every block of a box"},
    {"sign", "X Y Z [TEXT]", ROLE_OPERATOR, 0, command_sign,
     "read or write a sign, with | between its lines"},
    {"time", "[HH:MM]", ROLE_OPERATOR, 0, command_time, "show or set the time of day"},
    {"tp", "NAME X Y Z", ROLE_MODERATOR, STORES, command_tp, "move a player"},
    {"give", "NAME ITEM [COUNT]", ROLE_OPERATOR, STORES, command_give, "put items into a player's bag"},
    {"hurt", "NAME AMOUNT", ROLE_OPERATOR, STORES, command_hurt,
     "take health from a player, whatever their armour"},
    {"mode", "NAME MODE", ROLE_OPERATOR, STORES, command_mode,
     "set a player's mode: survival, creative or default"},
    {"summon", "CREATURE X Y Z", ROLE_OPERATOR, STORES, command_summon,
     "make a creature, which stays until it is killed"},
    {"reload", "", ROLE_OPERATOR, STORES, command_reload, "load the mods again"},
    {"stop", "", ROLE_OPERATOR, 0, command_stop, "save and shut down"},
};

/* The built-in commands come first, then the mods', which have no `run`. Returns false past the last. */
static bool command_at(const Game *game, size_t index, Command *command, size_t *index_of_mod) {
    static const CommandTable GENERAL = {COMMANDS, COUNT_OF(COMMANDS)};
    static const CommandTable *const TABLES[] = {&GENERAL, &CLAIM_COMMANDS, &ACCESS_COMMANDS,
                                                 &HISTORY_COMMANDS, &BACKUP_COMMANDS};
    for (size_t i = 0; i < COUNT_OF(TABLES); index -= TABLES[i++]->count) {
        if (index >= TABLES[i]->count) continue;
        *command = TABLES[i]->rows[index];
        return true;
    }
    if (index_of_mod) *index_of_mod = index;
    const ModCommand *added = game ? hooks_command(game->hooks, index) : NULL;
    if (added)
        *command = (Command){added->offer.name,
                             added->offer.syntax,
                             added->for_operators ? ROLE_OPERATOR : ROLE_PLAYER,
                             STORES,
                             NULL,
                             added->offer.help};
    return added;
}

static bool may_use(const Player *player, const Command *command) {
    if (player && command->flags & NOT_IN_CHAT) return false;
    return !player || player_role(player) >= command->role;
}

/* Tells a client what it may complete: at joining, and when their role changes. */
static void offer_commands(Game *game, Player *player) {
    if (player->knows_commands && player->commands_role == player_role(player)) return;
    player->knows_commands = true;
    player->commands_role = player_role(player);
    Message message = {.type = MSG_COMMAND, .command.starts_list = true};
    CommandMessage *offer = &message.command;
    Command found, *command = &found;
    for (size_t i = 0; command_at(game, i, command, NULL); i++) {
        if (!may_use(player, command)) continue;
        text_copy(offer->name, sizeof offer->name, command->name);
        text_copy(offer->syntax, sizeof offer->syntax, command->syntax);
        text_copy(offer->help, sizeof offer->help, command->help);
        game_send(game, player->id, message);
        offer->starts_list = false;
    }
}

static void write_help(const Game *game, const Player *player, Buffer *out) {
    Command found, *command = &found;
    for (size_t i = 0; command_at(game, i, command, NULL); i++) {
        char form[sizeof(CommandMessage)];
        text_format(form, sizeof form, "%s%s%s", command->name, *command->syntax ? " " : "", command->syntax);
        if (!player) buffer_printf(out, "  %-26s %s\n", form, command->help);
        else if (may_use(player, command)) buffer_printf(out, "/%s: %s\n", form, command->help);
    }
}

static Outcome command_help(Call *call) {
    write_help(call->game, call->player, &call->lines);
    return OUTCOME_DONE;
}

void console_print_help(void) {
    Buffer help = {0};
    write_help(NULL, NULL, &help);
    printf("\nCommands, on standard input or in chat after a slash:\n%s", buffer_text(&help));
    buffer_free(&help);
}

static Outcome run(Console *console, Request *request) {
    Call *call = &request->call;
    call->player = game_player(console->game, request->player);
    /* A job must be seen to its end, even if nobody is left to read it. */
    bool checked = call->job != NULL;
    if (request->player && !call->player && !checked) return CALL_FAIL(call, "the player has left");
    if (console->wants_stop && !checked) return CALL_FAIL(call, "the server is stopping");

    char line[LINE_TEXT_SIZE];
    memcpy(line, request->line, sizeof line);
    call->arguments = parse_trim(line);
    call->arguments += *call->arguments == '/';
    Suggestion suggestion = {.typed = parse_word(&call->arguments)};
    Command found, *command = &found;
    size_t index_of_mod = 0;
    for (size_t i = 0; command_at(console->game, i, command, &index_of_mod); i++) {
        suggestion_consider(&suggestion, command->name);
        if (!text_same(command->name, suggestion.typed)) continue;
        if (!checked && !may_use(call->player, command)) {
            static const char *const WHO[] = {"a guest", "a player", "a moderator", "an operator"};
            console->game->refusals[REFUSED_ROLE]++;
            return CALL_FAIL(call, "only %s may use %s",
                             command->flags & NOT_IN_CHAT ? "the server's console" : WHO[command->role],
                             command->name);
        }
        if (!parse_check_usage(command->name, command->syntax, call->arguments, &call->error))
            return OUTCOME_FAILED;
        if (!checked && command->flags & STORES && !game_accepts_changes(console->game, &call->error))
            return OUTCOME_FAILED;
        return command->run ? command->run(call) : command_of_mod(call, index_of_mod);
    }
    return CALL_FAIL(call, "there is no command \"%s\"%s", suggestion.typed,
                     *suggestion.text ? suggestion.text : "; try help");
}

static void reply_in_chat(Game *game, const Request *request, const char *last_line) {
    const char *line = buffer_text(&request->call.lines);
    size_t count = 0;
    for (const char *at = line; *at; at++) count += *at == '\n';
    for (; *line; count--) {
        size_t length = strcspn(line, "\n");
        if (count <= CHAT_LINES_MAX)
            game_send(game, request->player, message_with_text(MSG_CHAT, "%.*s", (int)length, line));
        line += length + 1;
    }
    if (!request->call.lines.size)
        game_send(game, request->player, message_with_text(MSG_CHAT, "%s", last_line));
    const char *why = request->outcome == OUTCOME_FAILED ? request->call.error.text : NULL;
    game_send(game, request->player, message_result(MSG_SAY_RESULT, request->sequence, why));
}

static void reply(Console *console, Request *request) {
    Call *call = &request->call;
    char last_line[LINE_TEXT_SIZE];
    if (request->outcome == OUTCOME_FAILED)
        text_format(last_line, sizeof last_line, "error: %s", call->error.text);
    else
        text_format(last_line, sizeof last_line, "ok%s%s", call->result.size ? " " : "",
                    buffer_text(&call->result));
    console->owes_stop_reply |= call->stops_server && !request->player;
    if (request->player) reply_in_chat(console->game, request, last_line);
    else if (!console->owes_stop_reply)
        buffer_printf(&console->output, "%s%s\n", buffer_text(&call->lines), last_line);
    buffer_free(&call->lines);
    buffer_free(&call->result);
    free(request);
}

static void advance(Console *console, Request *request) {
    Writer *writer = console->game->parts.writer;
    request->outcome = run(console, request);
    /* What the mods make of it is stored before the reply too. */
    hooks_settle(console->game->hooks);
    console->wants_stop |= request->call.stops_server;
    if (request->outcome != OUTCOME_CHANGED) return;
    request->batch_id = writer_newest_id(writer);
    const Player *player = game_player(console->game, request->player);
    if (player) log_info("%s ran %s", player_name(player), request->line);
}

static bool is_answerable(const Console *console, Request *request) {
    if (request->outcome != OUTCOME_CHANGED) return request->outcome != OUTCOME_WAITING;
    const WriterStatus *storage = writer_status(console->game->parts.writer);
    if (storage->committed_id >= request->batch_id) return true;
    if (!storage->failing) return false;
    request->outcome = OUTCOME_FAILED;
    request->call.error = game_unsaved_notice(console->game);
    return true;
}

void console_update(Console *console) {
    size_t kept = 0;
    for (size_t i = 0; i < console->requests.count; i++) {
        Request *request = console->requests.items[i];
        const Request *earlier = NULL;
        for (size_t j = kept; !earlier && j-- > 0;)
            if (console->requests.items[j]->player == request->player) earlier = console->requests.items[j];
        bool its_turn = !earlier || earlier->outcome != OUTCOME_WAITING;
        if (request->outcome == OUTCOME_WAITING && its_turn && console->game->events.count < EVENTS_PER_PASS)
            advance(console, request);
        if (!earlier && is_answerable(console, request)) reply(console, request);
        else console->requests.items[kept++] = request;
    }
    console->requests.count = kept;
    for (size_t i = 0; i < console->game->players.count; i++)
        offer_commands(console->game, console->game->players.items[i]);
}

static void submit(Console *console, PlayerId player, uint32_t sequence, const char *line) {
    Request *request = mem_alloc(sizeof *request);
    request->player = player;
    request->sequence = sequence;
    request->outcome = OUTCOME_WAITING;
    request->call.game = console->game;
    request->call.folder = console->folder;
    request->call.stats = console->stats;
    request->call.backups = console->backups;
    text_clean(request->line, sizeof request->line, line, strlen(line));
    if (strlen(line) >= sizeof request->line)
        request->outcome =
            CALL_FAIL(&request->call, "the line is longer than %zu bytes", sizeof request->line - 1);
    ARRAY_PUSH(console->requests, request);
}

void console_submit(Console *console, const char *line) {
    if (parse_count_words(line)) submit(console, 0, 0, line);
}

void console_submit_chat(Console *console, PlayerId player, const SayMessage *say) {
    submit(console, player, say->sequence, say->text);
}

Console *console_create(Game *game, WorldFolder *folder, const TickStats *stats, Backups *backups) {
    Console *console = mem_alloc(sizeof *console);
    *console = (Console){.game = game, .folder = folder, .stats = stats, .backups = backups};
    return console;
}

void console_destroy(Console *console) {
    ARRAY_FREE(console->requests);
    buffer_free(&console->output);
    free(console);
}

Buffer *console_output(Console *console) { return &console->output; }

size_t console_backlog(const Console *console) { return console->requests.count; }

bool console_wants_stop(const Console *console) { return console->wants_stop; }

bool console_owes_stop_reply(const Console *console) { return console->owes_stop_reply; }
