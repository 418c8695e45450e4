/* What commands share: reading names, checking rank, and wording the reply. */
#include "common/base/log.h"
#include "common/base/parse.h"
#include "common/base/text.h"
#include "server/admin/command.h"
#include "server/game/access.h"

KnownPlayer *call_next_account(Call *call) {
    const Game *game = call->game;
    const char *name = parse_word(&call->arguments);
    KnownPlayer *known = accounts_find(&game->accounts, name);
    if (known) return known;
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < game->players.count; i++)
        suggestion_consider(&suggestion, player_name(game->players.items[i]));
    /* Searching every account is too much work to offer to anyone who can join. */
    for (size_t i = 0; call_has_role(call, ROLE_MODERATOR) && i < game->accounts.known.count; i++)
        suggestion_consider(&suggestion, known_name(game->accounts.known.items[i]));
    error_set(&call->error, "nobody called \"%s\" has played here%s", name, suggestion.text);
    return NULL;
}

Player *call_next_player(Call *call) {
    const KnownPlayer *known = call_next_account(call);
    Player *player = known ? game_player_of(call->game, known) : NULL;
    if (known && !player) error_set(&call->error, "%s is not on the server", known_name(known));
    return player;
}

const char *call_author(const Call *call) { return call->player ? player_name(call->player) : "the console"; }

const char *call_storage_cause(const Call *call, const Error *failure) {
    return call->player && call->game->parts.fleet ? "the database is not available" : failure->text;
}

bool call_has_role(const Call *call, Role role) { return !call->player || player_role(call->player) >= role; }

bool call_outranks(Call *call, const KnownPlayer *known) {
    Role role = known_role(known);
    return call_has_role(call, ROLE_OPERATOR) || player_role(call->player) > role ||
           REFUSE(call->game, REFUSED_ROLE, &call->error,
                  "%s is %s %s, so only an operator may do that to them", known_name(known),
                  role == ROLE_OPERATOR ? "an" : "a", ROLE_NAMES[role]);
}

void call_confirm(Call *call, const char *format, ...) {
    char text[LINE_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    if (call->player) buffer_printf(&call->lines, "%s\n", text);
}

void call_answer(Call *call, const char *format, ...) {
    char text[LINE_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    if (call->player) call_confirm(call, "%s", text);
    else buffer_printf(&call->result, "%s%s", call->result.size ? ". " : "", text);
}

void call_record(Call *call, const char *format, ...) {
    char text[LINE_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    log_info("%s %s", call_author(call), text);
    call_confirm(call, "You %s", text);
}
