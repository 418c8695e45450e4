#include "server/admin/console.h"

#include "common/base/log.h"
#include "common/base/parse.h"
#include "common/base/text.h"
#include "server/admin/command_list.h"
#include "server/game/entities/entities.h"

#include <string.h>

enum {
    CHAT_LINES_MAX = 100,
    /* A run of large fills is spread over several passes, so that the game goes on between them. */
    EVENTS_PER_PASS = 1024,
};

typedef struct Request {
    ConsoleUser *user; /* NULL for chat. */
    PlayerId player;
    uint32_t sequence;
    char line[LINE_TEXT_SIZE];
    Outcome outcome;
    int64_t batch_id;
    bool is_of_mod;
    Call call;
} Request;

struct Console {
    Game *game;
    WorldFolder *folder;
    const TickStats *stats;
    Backups *backups;
    ARRAY(Request *) requests;
    bool wants_stop, has_given_up;
};

static Outcome run(Console *console, Request *request) {
    Call *call = &request->call;
    call->player = game_player(console->game, request->player);
    /* A job must be seen to its end, even if nobody is left to read it. */
    bool checked = call->job != NULL;
    if (request->player && !call->player && !checked) return CALL_FAIL(call, "the player has left");
    if (console->wants_stop && !checked) return CALL_FAIL(call, "the server is stopping");
    if (console->has_given_up && !checked)
        return CALL_FAIL(call, "the server cannot save, and is closing the world");

    char line[LINE_TEXT_SIZE];
    memcpy(line, request->line, sizeof line);
    call->arguments = parse_trim(line);
    call->arguments += *call->arguments == '/';
    ListedCommand listed;
    const Command *command = &listed.command;
    if (!command_list_find(console->game, parse_word(&call->arguments), &listed, &call->error))
        return OUTCOME_FAILED;
    if (!checked && !command_is_for(command, call->player)) {
        console->game->refusals[REFUSED_ROLE]++;
        return CALL_FAIL(call, "only %s may use %s", command_audience(command), command->name);
    }
    bool takes_any_words = !command->run && !*command->syntax;
    if (!takes_any_words && !parse_check_usage(command->name, command->syntax, call->arguments, &call->error))
        return OUTCOME_FAILED;
    if (!checked && command->flags & STORES && !game_accepts_changes(console->game, &call->error))
        return OUTCOME_FAILED;
    request->is_of_mod = !command->run;
    return command->run ? command->run(call) : command_of_mod(call, listed.index_of_mod);
}

static void reply_in_chat(Game *game, const Request *request) {
    const Call *call = &request->call;
    const char *line = buffer_text(&call->lines);
    size_t count = 0;
    for (const char *at = line; *at; at++) count += *at == '\n';
    for (; *line; count--) {
        size_t length = strcspn(line, "\n");
        if (count <= CHAT_LINES_MAX)
            game_send(game, request->player, message_with_text(MSG_CHAT, "%.*s", (int)length, line));
        line += length + 1;
    }
    const char *why = request->outcome == OUTCOME_FAILED ? call->error.text : NULL;
    const char *answer = why ? why : call->result.size ? buffer_text(&call->result) : "Done.";
    if (!call->lines.size && !call->is_quiet)
        game_send(game, request->player, message_with_text(MSG_CHAT, "%s%s", why ? "error: " : "", answer));
    game_send(game, request->player, message_result(MSG_SAY_RESULT, request->sequence, why));
}

static void reply_to_user(ConsoleUser *user, const Request *request) {
    const Call *call = &request->call;
    user->backlog--;
    user->awaits_stop |= call->stops_server;
    if (user->awaits_stop) return;
    buffer_append(&user->output, buffer_text(&call->lines), call->lines.size);
    if (request->outcome != OUTCOME_FAILED) {
        buffer_printf(&user->output, "ok%s%s\n", call->result.size ? " " : "", buffer_text(&call->result));
        return;
    }
    char why[sizeof call->error.text];
    text_clean(why, sizeof why, call->error.text, strlen(call->error.text));
    buffer_printf(&user->output, "error: %s\n", why);
}

static void reply(Console *console, Request *request) {
    Call *call = &request->call;
    if (request->user) reply_to_user(request->user, request);
    else reply_in_chat(console->game, request);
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
    entities_save_changes(console->game);
    request->batch_id = writer_newest_id(writer);
    const Player *player = game_player(console->game, request->player);
    /* What a mod's command takes may be a secret. */
    const char *line = request->line + strspn(request->line, "/ ");
    if (player)
        log_info("%s ran /%.*s", player_name(player), (int)strcspn(line, request->is_of_mod ? " " : ""),
                 line);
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

static bool has_same_source(const Request *a, const Request *b) {
    return a->user == b->user && a->player == b->player;
}

void console_update(Console *console) {
    size_t kept = 0;
    for (size_t i = 0; i < console->requests.count; i++) {
        Request *request = console->requests.items[i];
        const Request *earlier = NULL;
        for (size_t j = kept; !earlier && j-- > 0;)
            if (has_same_source(console->requests.items[j], request)) earlier = console->requests.items[j];
        bool its_turn = !earlier || earlier->outcome != OUTCOME_WAITING;
        if (request->outcome == OUTCOME_WAITING && its_turn && console->game->events.count < EVENTS_PER_PASS)
            advance(console, request);
        if (!earlier && is_answerable(console, request)) reply(console, request);
        else console->requests.items[kept++] = request;
    }
    console->requests.count = kept;
    for (size_t i = 0; i < console->game->players.count; i++)
        command_list_offer(console->game, console->game->players.items[i]);
}

static Request *submit(Console *console, const char *line) {
    Request *request = mem_alloc(sizeof *request);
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
    return request;
}

void console_submit(Console *console, ConsoleUser *user, const char *line) {
    if (!parse_count_words(line)) return;
    submit(console, line)->user = user;
    user->backlog++;
}

void console_submit_chat(Console *console, PlayerId player, const SayMessage *say) {
    Request *request = submit(console, say->text);
    request->player = player;
    request->sequence = say->sequence;
}

Console *console_create(Game *game, WorldFolder *folder, const TickStats *stats, Backups *backups) {
    Console *console = mem_alloc(sizeof *console);
    *console = (Console){.game = game, .folder = folder, .stats = stats, .backups = backups};
    return console;
}

void console_destroy(Console *console) {
    ARRAY_FREE(console->requests);
    free(console);
}

void console_give_up(Console *console) { console->has_given_up = true; }

size_t console_backlog(const Console *console) { return console->requests.count; }

bool console_wants_stop(const Console *console) { return console->wants_stop; }
