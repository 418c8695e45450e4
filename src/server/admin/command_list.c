#include "server/admin/command_list.h"

#include "common/base/json.h"
#include "common/base/parse.h"
#include "common/base/text.h"
#include "server/admin/fleet_commands.h"
#include "server/game/entities/entities.h"

#include <stdio.h>

static Outcome command_help(Call *call);

static Outcome command_status(Call *call) {
    double seconds = TICK_STATS_SECONDS;
    if (*call->arguments &&
        !parse_number(parse_word(&call->arguments), 0.1, TICK_STATS_SECONDS_MAX, &seconds, &call->error))
        return OUTCOME_FAILED;
    TickSummary ticks = tick_stats_summary(call->stats, call->game->now, seconds);
    Buffer *json = &call->result;
    json_open(json, NULL, '{');
    json_integer(json, "players", (int64_t)call->game->players.count);
    json_integer(json, "chunks_loaded", (int64_t)world_loaded_count(call->game->world));
    json_integer(json, "entities", (int64_t)entities_count(call->game));
    json_number(json, "ticks_per_second", ticks.per_second);
    json_number(json, "tick_ms_p50", ticks.ms_p50);
    json_number(json, "tick_ms_p99", ticks.ms_p99);
    json_number(json, "tick_ms_max", ticks.ms_max);
    fleet_commands_write_status(call->folder->fleet, json);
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

static const Command TALK[] = {
    {"help", "[COMMAND]", ROLE_GUEST, 0, command_help, "list the commands, or explain one"},
    {"list", "", ROLE_GUEST, 0, command_list, "list the players who are on"},
    {"msg", "NAME TEXT", ROLE_GUEST, 0, command_msg, "say something to one player"},
    {"global", "TEXT", ROLE_PLAYER, 0, command_global, "say something on all servers"},
    {"say", "TEXT", ROLE_MODERATOR, 0, command_say, "announce something to everyone"},
};

static const Command PLAYERS[] = {
    {"spawn", "", ROLE_GUEST, 0, command_spawn, "go to the spawn point"},
    {"servers", "", ROLE_GUEST, 0, command_servers, "list the running servers, with their players"},
    {"server", "SERVER", ROLE_GUEST, 0, command_server, "go to another server, with your bag"},
    {"send", "NAME SERVER", ROLE_OPERATOR, 0, command_send, "move a player to another server"},
    {"tp", "NAME X Y Z", ROLE_MODERATOR, STORES, command_tp, "move a player"},
    {"give", "NAME ITEM [COUNT]", ROLE_OPERATOR, STORES, command_give, "put items into a player's bag"},
    {"hurt", "NAME AMOUNT", ROLE_OPERATOR, STORES, command_hurt,
     "take health from a player, whatever their armour"},
    {"mode", "NAME MODE", ROLE_OPERATOR, STORES, command_mode,
     "set a player's mode: survival, creative or default"},
};

static const Command WORLD[] = {
    {"getblock", "X Y Z", ROLE_MODERATOR, 0, command_getblock, "name a block"},
    {"setblock", "X Y Z BLOCK", ROLE_OPERATOR, STORES, command_setblock, "set a block"},
    {"fill", "X Y Z X Y Z BLOCK", ROLE_OPERATOR, STORES, command_fill, "set every block of a box"},
    {"sign", "X Y Z [TEXT]", ROLE_OPERATOR, 0, command_sign,
     "read or write a sign, with | between its lines"},
    {"time", "[HH:MM]", ROLE_OPERATOR, 0, command_time, "show or set the time of day"},
    {"summon", "CREATURE X Y Z", ROLE_OPERATOR, STORES, command_summon,
     "make a creature, which stays until it is killed"},
};

static const Command SERVER[] = {
    {"status", "[SECONDS]", ROLE_OPERATOR, 0, command_status,
     "show the load, by default of the last 10 s, as JSON"},
    {"reload", "", ROLE_OPERATOR, STORES, command_reload, "load the mods again"},
    {"stop", "", ROLE_OPERATOR, 0, command_stop, "save and shut down"},
};

#define TABLE_OF(rows) (&(const CommandTable){rows, COUNT_OF(rows)})

static const struct {
    const char *title;
    const CommandTable *table;
} GROUPS[] = {
    {"Talk", TABLE_OF(TALK)},      {"Players", TABLE_OF(PLAYERS)}, {"World", TABLE_OF(WORLD)},
    {"Claims", &CLAIM_COMMANDS},   {"Access", &ACCESS_COMMANDS},   {"History", &HISTORY_COMMANDS},
    {"Backups", &BACKUP_COMMANDS}, {"Server", TABLE_OF(SERVER)},
};

/* Returns false past the last. With no game there are only the built-in ones. */
static bool command_at(const Game *game, size_t index, ListedCommand *listed) {
    for (size_t i = 0; i < COUNT_OF(GROUPS); index -= GROUPS[i++].table->count) {
        if (index >= GROUPS[i].table->count) continue;
        *listed = (ListedCommand){GROUPS[i].table->rows[index], GROUPS[i].title, 0};
        return true;
    }
    const ModCommand *added = game ? hooks_command(game->hooks, index) : NULL;
    if (!added) return false;
    Command command = {.name = added->offer.name,
                       .syntax = added->offer.syntax,
                       .role = added->for_operators ? ROLE_OPERATOR : ROLE_PLAYER,
                       .flags = STORES,
                       .help = added->offer.help};
    *listed = (ListedCommand){command, "Mods", index};
    return true;
}

bool command_list_find(const Game *game, const char *name, ListedCommand *found, Error *error) {
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; command_at(game, i, found); i++) {
        if (text_same(found->command.name, name)) return true;
        suggestion_consider(&suggestion, found->command.name);
    }
    return FAIL(error, "there is no command \"%s\"%s", name,
                *suggestion.text ? suggestion.text : "; try help");
}

bool command_is_for(const Command *command, const Player *player) {
    return !player || (!(command->flags & NOT_IN_CHAT) && player_role(player) >= command->role);
}

const char *command_audience(const Command *command) {
    static const char *const WHO[] = {"a guest", "a player", "a moderator", "an operator"};
    return command->flags & NOT_IN_CHAT ? "the server's console" : WHO[command->role];
}

void command_list_offer(Game *game, Player *player) {
    if (player->knows_commands && player->commands_role == player_role(player)) return;
    player->knows_commands = true;
    player->commands_role = player_role(player);
    Message message = {.type = MSG_COMMAND, .command.starts_list = true};
    CommandMessage *offer = &message.command;
    ListedCommand listed;
    const Command *command = &listed.command;
    for (size_t i = 0; command_at(game, i, &listed); i++) {
        if (!command_is_for(command, player)) continue;
        text_copy(offer->name, sizeof offer->name, command->name);
        text_copy(offer->syntax, sizeof offer->syntax, command->syntax);
        text_copy(offer->help, sizeof offer->help, command->help);
        game_send(game, player->id, message);
        offer->starts_list = false;
    }
}

typedef struct CommandForm {
    char text[sizeof(CommandMessage)];
} CommandForm;

static CommandForm form_of(const Command *command) {
    CommandForm form;
    text_format(form.text, sizeof form.text, "%s%s%s", command->name, *command->syntax ? " " : "",
                command->syntax);
    return form;
}

static void list_at_length(const Game *game, bool with_titles, Buffer *out) {
    ListedCommand listed;
    const char *group = NULL;
    for (size_t i = 0; command_at(game, i, &listed); i++) {
        if (with_titles && group != listed.group) buffer_printf(out, "%s:\n", listed.group);
        group = listed.group;
        buffer_printf(out, "  %-25s  %s\n", form_of(&listed.command).text, listed.command.help);
    }
}

/* Chat shows few lines, so a group gets one. What a mod adds is new to every player, and is spelled out. */
static void list_in_brief(const Game *game, const Player *player, Buffer *out) {
    ListedCommand listed;
    const char *group = NULL;
    for (size_t i = 0; command_at(game, i, &listed); i++) {
        const Command *command = &listed.command;
        if (!command_is_for(command, player)) continue;
        if (!command->run) buffer_printf(out, "\n/%s: %s", form_of(command).text, command->help);
        else if (group == listed.group) buffer_printf(out, " /%s", command->name);
        else buffer_printf(out, "%s%s: /%s", group ? "\n" : "", listed.group, command->name);
        group = listed.group;
    }
    buffer_printf(out, "\n/help COMMAND explains one.\n");
}

static Outcome explain(Call *call) {
    ListedCommand listed;
    const Command *command = &listed.command;
    const char *name = call->arguments + (*call->arguments == '/');
    if (!command_list_find(call->game, name, &listed, &call->error)) return OUTCOME_FAILED;
    buffer_printf(&call->lines, "%s%s: %s\n", call->player ? "/" : "  ", form_of(command).text,
                  command->help);
    if (command->flags & NOT_IN_CHAT || command->role > ROLE_GUEST)
        buffer_printf(&call->lines, "%sFor %s%s.\n", call->player ? "" : "  ", command_audience(command),
                      command->flags & NOT_IN_CHAT || command->role == ROLE_OPERATOR ? " only" : " or above");
    return OUTCOME_DONE;
}

static Outcome command_help(Call *call) {
    if (*call->arguments) return explain(call);
    if (call->player) list_in_brief(call->game, call->player, &call->lines);
    else list_at_length(call->game, true, &call->lines);
    return OUTCOME_DONE;
}

void command_list_print(void) {
    Buffer help = {0};
    list_at_length(NULL, false, &help);
    printf("\nCommands, on standard input, through --console, or in chat after a slash:\n%s",
           buffer_text(&help));
    buffer_free(&help);
}
