#include "server/mods/notices.h"

#include "common/base/log.h"
#include "common/base/text.h"

enum { WARNINGS_TOLD = 5 };

void notice_operators(Game *game, const char *format, ...) {
    Error line;
    va_list arguments;
    va_start(arguments, format);
    text_format_list(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    for (size_t i = 0; game && i < game->players.count; i++)
        if (player_is_operator(game->players.items[i]))
            game_tell(game, game->players.items[i], "%s", line.text);
}

void notice_warning(Game *game, const char *format, ...) {
    Error line;
    va_list arguments;
    va_start(arguments, format);
    text_format_list(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    log_warning("%s", line.text);
    notice_operators(game, "warning: %s", line.text);
}

void notice_load_warnings(Game *game, const Player *player, const Problems *warnings) {
    if (!player_is_operator(player)) return;
    for (size_t i = 0; i < MIN(warnings->count, WARNINGS_TOLD); i++)
        game_tell(game, player, "warning: %s", warnings->items[i].text);
    if (warnings->count > WARNINGS_TOLD)
        game_tell(game, player, "warning: and %zu more; hewn-server --check-mods lists them all",
                  warnings->count - WARNINGS_TOLD);
}
