/* Typing in chat, with all that was said above the line. */
#include "client/app/menus.h"
#include "common/base/parse.h"
#include "common/base/text.h"

#include <string.h>

enum { LINES_A_NOTCH = 2, LINES_A_PAGE = 8 };

typedef struct Chat {
    size_t skipped;    /* The newest lines, which are scrolled out of view. */
    size_t total_seen; /* Keeps the view still while more arrive. */
} Chat;

static void open_chat(Menus *menus, void *state, const void *text) {
    (void)state;
    menus->chat.edit.size = CHAT_TEXT_SIZE;
    chat_input_start(&menus->chat, text);
}

/* The command whose name has been typed, with a space after it. */
static const CommandMessage *typed_command(const Client *client, const char *text) {
    size_t length = strcspn(text, " ");
    for (size_t i = 0; *text == '/' && text[length] && i < client->commands.count; i++) {
        const CommandMessage *command = &client->commands.items[i];
        if (strlen(command->name) == length - 1 && !strncasecmp(command->name, text + 1, length - 1))
            return command;
    }
    return NULL;
}

/* The word of a command's syntax that stands for the argument at the caret, with all that follows it. */
static const char *typed_argument(const TextEdit *edit, const CommandMessage *command) {
    const char *word = command ? command->syntax : "";
    int passed = -1;
    for (size_t i = 1; i < edit->caret; i++) passed += edit->text[i] == ' ' && edit->text[i - 1] != ' ';
    for (; passed > 0 && strchr(word, ' '); passed--) word = strchr(word, ' ') + 1;
    return word + (*word == '[');
}

static void add_arguments(WordList *words, const Client *client, const char *argument) {
    static const char *const MODES[] = {"survival", "creative", "default"};
    const Registry *registry = client->world->registry;
    const Catalog *catalog = client_catalog(client);
    if (strstr(argument, "BLOCK")) {
        for (size_t cell = 0; cell < registry->blocks.count; cell++)
            if (cell == CELL_AIR || registry_is_placeable(registry, (Cell)cell))
                ARRAY_PUSH(*words, registry->blocks.items[cell].name);
    } else if (text_starts_with(argument, "ITEM")) {
        for (size_t item = 1; item < catalog->items.count; item++)
            if (!catalog->items.items[item].missing && !catalog->items.items[item].stands_for)
                ARRAY_PUSH(*words, catalog->items.items[item].name);
    } else if (text_starts_with(argument, "CREATURE")) {
        for (size_t i = 0; i < registry->creatures.count; i++)
            ARRAY_PUSH(*words, registry->creatures.items[i].name);
    } else if (text_starts_with(argument, "MODE")) {
        for (size_t i = 0; i < COUNT_OF(MODES); i++) ARRAY_PUSH(*words, MODES[i]);
    } else {
        ARRAY_PUSH(*words, client->options.name);
        for (size_t i = 0; i < client->others.count; i++) ARRAY_PUSH(*words, client->others.items[i].name);
    }
}

static WordList completions(const ChatInput *input, const Client *client) {
    WordList words = {0};
    if (!chat_input_wants_command(input))
        add_arguments(&words, client, typed_argument(&input->edit, typed_command(client, input->edit.text)));
    else
        for (size_t i = 0; i < client->commands.count; i++) ARRAY_PUSH(words, client->commands.items[i].name);
    chat_input_filter(input, &words);
    return words;
}

static void draw_usage(Canvas *canvas, Rect row, const CommandMessage *command) {
    char usage[sizeof *command];
    text_format(usage, sizeof usage, "/%s %s", command->name, command->syntax);
    canvas_box(canvas, row, 6, COLOUR_PANEL);
    row = rect_inset(row, 11, 0);
    canvas_text(canvas, rect_cut_left(&row, canvas_text_width(canvas, usage, TEXT_SMALL), 12), usage,
                STYLE(TEXT_SMALL, .colour = COLOUR_ACCENT));
    canvas_text(canvas, row, command->help, STYLE_NOTE);
}

static void draw_completions(Canvas *canvas, Rect row, const ChatInput *input, const WordList *words) {
    enum { SHOWN_BEFORE_CHOICE = 2 };
    bool completing = chat_input_is_completing(input);
    canvas_box(canvas, row, 6, COLOUR_PANEL);
    row = rect_inset(row, 4, 3);
    ui_keycap(canvas, &row, "Tab");
    for (size_t i = completing ? input->choice - MIN(input->choice, SHOWN_BEFORE_CHOICE) : 0;
         i < words->count; i++) {
        Rect chip = rect_cut_left(&row, canvas_text_width(canvas, words->items[i], TEXT_SMALL) + 14, 0);
        bool chosen = completing && i == input->choice;
        if (row.width < 0) break;
        if (chosen) canvas_box(canvas, chip, 4, COLOUR_ACCENT);
        canvas_text(canvas, chip, words->items[i],
                    STYLE(TEXT_SMALL, ALIGN_CENTRE, .colour = chosen ? COLOUR_ON_ACCENT : COLOUR_MUTED));
    }
}

static void show_log(Ui *ui, Chat *chat, const Client *client, Rect area) {
    int64_t skipped =
        (int64_t)chat->skipped + (chat->skipped ? (int64_t)(client->chat_total - chat->total_seen) : 0);
    skipped -= (int64_t)ui_take_wheel(ui, ui->canvas->bounds) * LINES_A_NOTCH;
    skipped += ui_take(ui, MENU_PAGE_UP) ? LINES_A_PAGE : ui_take(ui, MENU_PAGE_DOWN) ? -LINES_A_PAGE : 0;
    chat->skipped = (size_t)MAX(MIN(skipped, (int64_t)client->chat.count - 1), 0);
    chat->total_seen = client->chat_total;
    if (!client->chat.count) return;

    float needed = 2 * GAP;
    for (size_t i = client->chat.count; i-- > 0 && needed < area.height;)
        needed +=
            canvas_paragraph_height(ui->canvas, client->chat.items[i].text, TEXT_BODY, area.width - 2 * GAP) +
            2;
    area = rect_cut_bottom(&area, fminf(needed + (chat->skipped ? 20.0F : 0), area.height), 0);
    canvas_box(ui->canvas, area, CORNER, colour_faded(COLOUR_PANEL, 0.85F));
    area = rect_inset(area, 0, GAP - 1);
    if (chat->skipped) {
        char more[48];
        text_format(more, sizeof more, "%zu newer below", chat->skipped);
        canvas_text(ui->canvas, rect_cut_bottom(&area, 20, 0), more,
                    STYLE(TEXT_SMALL, ALIGN_CENTRE, .colour = COLOUR_ACCENT));
    }
    hud_draw_chat(ui->canvas, area, client, chat->skipped, true);
}

static void send(Menus *menus) {
    char line[TEXT_EDIT_SIZE];
    Error why;
    text_copy(line, sizeof line, menus->chat.edit.text);
    if (parse_count_words(line)) {
        chat_input_remember(&menus->chat);
        if (!client_say(menus->session->client, parse_trim(line), &why))
            controller_notify(&menus->session->controller, why.text);
    }
    menus_back(menus);
}

static void run(Menus *menus, void *state) {
    Ui *ui = &menus->ui;
    ChatInput *input = &menus->chat;
    const Client *client = menus->session->client;
    Rect line = hud_chat_place(ui->canvas), above = {line.x, HUD_MARGIN, line.width, line.y - HUD_MARGIN - 4};
    /* There may be thousands, so they are found only when they show or are asked for. */
    bool completes =
        ui->event.key == MENU_TAB || chat_input_wants_command(input) || chat_input_is_completing(input);
    WordList words = completes ? completions(input, client) : (WordList){0};
    bool backward = ui->event.shift;
    if (ui_take(ui, MENU_TAB)) chat_input_complete(input, &words, backward);
    if (ui_take(ui, MENU_UP)) chat_input_recall(input, true);
    if (ui_take(ui, MENU_DOWN)) chat_input_recall(input, false);

    const CommandMessage *command = typed_command(client, input->edit.text);
    if (words.count && (chat_input_wants_command(input) || chat_input_is_completing(input)))
        draw_completions(ui->canvas, rect_cut_bottom(&above, 28, 4), input, &words);
    else if (command) draw_usage(ui->canvas, rect_cut_bottom(&above, 28, 4), command);
    ARRAY_FREE(words);
    show_log(ui, state, client, rect_cut_bottom(&above, fminf(above.height, 400), 0));

    Rect button = rect_cut_right(&line, 44, 4);
    bool sends = ui_text_field(ui, line, "chat", &input->edit, "Say something, or type / for commands");
    if (ui_symbol_button(ui, button, "send", SYMBOL_PLAY, LOOK_GLASS) || sends) send(menus);
    else if (ui_take(ui, MENU_BACK)) menus_back(menus);
}

const Screen SCREEN_CHAT = {sizeof(Chat), open_chat, run, .keeps_hud = true};
