#include "server/game/chat.h"

#include "common/base/log.h"
#include "common/base/parse.h"
#include "common/base/text.h"
#include "server/game/access.h"
#include "server/game/rulings.h"

#include <string.h>

void chat_announce(Game *game, const char *format, ...) {
    Message line = {.type = MSG_CHAT};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    log_info("%s", line.text);
    game_send(game, 0, line);
}

void chat_welcome(Game *game, const Player *player) {
    char text[WELCOME_SIZE];
    text_clean(text, sizeof text, game->rules.welcome, strlen(game->rules.welcome));
    for (char *rest = text; *rest;) {
        char *line = rest;
        rest += strcspn(rest, "|");
        if (*rest) *rest++ = 0;
        line = parse_trim(line);
        if (*line) game_tell(game, player, "%s", line);
    }
    if (player_is_guest(player))
        game_tell(game, player,
                  "You are a guest: you can look, walk and talk until a moderator makes you a player");
    const Ruling *mute = rulings_find(game, RULING_MUTE, subject_of_key(known_key(player->known)));
    if (mute) game_tell(game, player, "You are muted%s", ruling_terms(game, mute).text);
}

static bool check_line(Game *game, Player *player, const char *text, Error *why) {
    if (!rate_take(&player->chat_rate, CHAT_RATE_LIMIT, game->now))
        return REFUSE(game, REFUSED_RATE, why, "you are typing too fast");
    return parse_count_words(text) || REFUSE(game, REFUSED_RULES, why, "there is nothing to say");
}

/* A mute comes before the mods, which may pass a line on in a form of their own. */
bool chat_may_say(Game *game, Player *player, const char *text, Error *why) {
    return access_may_speak(game, player, why) &&
           (hooks_allow(game->hooks, (Deed){DEED_CHAT, player, .text = text}, why) ||
            REFUSE(game, REFUSED_RULES, why, "%s", *why->text ? why->text : "you may not say that"));
}

static bool speak(Game *game, Player *player, const char *text, Error *why) {
    if (!chat_may_say(game, player, text, why)) return false;
    chat_announce(game, "<%s> %s", player_name(player), text);
    hooks_note(game->hooks, (Deed){DEED_CHAT, player, .text = text});
    return true;
}

void chat_receive(Game *game, Player *player, const SayMessage *say) {
    Error why;
    bool ok = check_line(game, player, say->text, &why);
    if (ok && say->text[0] == '/') {
        ARRAY_PUSH(game->events, (GameEvent){.kind = EVENT_COMMAND,
                                             .player = player->id,
                                             .message = {.type = MSG_SAY, .say = *say}});
        return;
    }
    ok = ok && speak(game, player, say->text, &why);
    hooks_settle(game->hooks);
    if (!ok) game_send(game, player->id, message_with_text(MSG_CHAT, "error: %s", why.text));
    game_send(game, player->id, message_result(MSG_SAY_RESULT, say->sequence, ok ? NULL : why.text));
}
