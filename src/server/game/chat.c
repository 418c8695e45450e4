#include "server/game/chat.h"

#include "common/base/log.h"
#include "common/base/parse.h"
#include "common/base/text.h"

void chat_announce(Game *game, const char *format, ...) {
    Message line = {.type = MSG_CHAT};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    log_info("%s", line.text);
    game_send(game, 0, line);
}

void chat_receive(Game *game, Player *player, const SayMessage *say) {
    const char *refusal = NULL;
    Deed deed = {DEED_CHAT, player, .text = say->text};
    Error why;
    if (!rate_take(&player->chat_rate, CHAT_RATE_LIMIT, game->now)) {
        refusal = "you are typing too fast";
    } else if (!parse_count_words(say->text)) {
        refusal = "there is nothing to say";
    } else if (say->text[0] == '/') {
        ARRAY_PUSH(game->events, (GameEvent){.kind = EVENT_COMMAND,
                                             .player = player->id,
                                             .message = {.type = MSG_SAY, .say = *say}});
        return;
    } else if (!hooks_allow(game->hooks, deed, &why)) {
        refusal = *why.text ? why.text : "you may not say that";
    } else {
        chat_announce(game, "<%s> %s", player_name(player), say->text);
        hooks_note(game->hooks, deed);
    }
    hooks_settle(game->hooks);
    if (refusal) game_send(game, player->id, message_with_text(MSG_CHAT, "error: %s", refusal));
    game_send(game, player->id, message_result(MSG_SAY_RESULT, say->sequence, refusal));
}
