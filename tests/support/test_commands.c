#include "support/test_commands.h"

#include "server/admin/console.h"
#include "server/game/chat.h"

static char reply[16384];

const char *test_heard(const TestGame *test, PlayerId player) {
    *reply = 0;
    for (size_t i = 0; i < test->game->events.count; i++) {
        const GameEvent *event = &test->game->events.items[i];
        size_t used = strlen(reply);
        if ((event->message.type == MSG_CHAT || event->kind == EVENT_DISMISS) &&
            (!event->player || event->player == player))
            text_format(reply + used, sizeof reply - used, "%s%s", used ? "\n" : "", event->message.text);
    }
    return reply;
}

static void say(Game *game, Console *console, Player *player, const char *line) {
    SayMessage said = {0};
    text_copy(said.text, sizeof said.text, line);
    player->chat_rate = (RateBucket){0};
    chat_receive(game, player, &said);
    if (game->events.items[0].kind == EVENT_COMMAND) console_submit_chat(console, player->id, &said);
}

const char *test_type(TestGame *test, Player *player, const char *format, ...) {
    char line[LINE_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(line, sizeof line, format, arguments);
    va_end(arguments);

    TickStats stats = {0};
    Console *console = console_create(test->game, test->folder, &stats, NULL);
    ConsoleUser user = {0};
    PlayerId id = player ? player->id : 0;
    test->game->events.count = 0;
    if (player) say(test->game, console, player, line);
    else console_submit(console, &user, line);
    for (console_update(console); console_backlog(console); console_update(console)) test_game_run(test, 1);
    console_destroy(console);
    if (id) return test_heard(test, id);
    text_format(reply, sizeof reply, "%.*s", (int)user.output.size - 1, buffer_text(&user.output));
    buffer_free(&user.output);
    return reply;
}

PlayerKey test_key_of(const char *name) {
    PlayerKey key = {{0}};
    text_copy((char *)key.bytes, sizeof key.bytes, name);
    return key;
}
