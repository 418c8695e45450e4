/* Writing on a sign. Leaving by any way keeps what was typed. */
#include "client/app/menus.h"
#include "common/base/text.h"

#include <string.h>

/* A wider line would be drawn too small to read on the board. */
#define READABLE_WIDTH 230.0F

typedef struct SignEditor {
    BlockPos block;
    TextEdit lines[SIGN_LINES];
    bool finished;
} SignEditor;

static const char *written_on(const Client *client, BlockPos block) {
    const Sign *sign = signs_find(&client->signs, block);
    return sign ? sign->text : "";
}

static void open_editor(Menus *menus, void *state, const void *block) {
    SignEditor *editor = state;
    editor->block = *(const BlockPos *)block;
    char text[SIGN_TEXT_SIZE], *rest = text;
    text_copy(text, sizeof text, written_on(menus->session->client, editor->block));
    for (int i = 0; i < SIGN_LINES; i++) {
        editor->lines[i].size = SIGN_LINE_BYTES + 1;
        if (rest) text_edit_set(&editor->lines[i], strsep(&rest, "\n"));
    }
}

/* Returns false while the server's limit on edits makes it wait. */
static bool write_sign(Session *session, const SignEditor *editor) {
    Buffer text = {0};
    for (int i = 0; i < SIGN_LINES; i++) buffer_printf(&text, "%s\n", editor->lines[i].text);
    while (text.size && text.data[text.size - 1] == '\n') buffer_truncate(&text, text.size - 1);
    Error why;
    bool changed = strcmp(buffer_text(&text), written_on(session->client, editor->block)) != 0;
    bool waits = changed && !client_take_edit_turn(session->client);
    if (changed && !waits && !client_write_sign(session->client, editor->block, buffer_text(&text), &why))
        controller_notify(&session->controller, why.text);
    buffer_free(&text);
    return !waits;
}

static void run(Menus *menus, void *state) {
    SignEditor *editor = state;
    Ui *ui = &menus->ui;
    Rect panel = ui_panel(ui, 440, 2 * PADDING + 46 + SIGN_LINES * (ROW_HEIGHT + 6) + GAP + ROW_HEIGHT);
    editor->finished |= ui_heading(ui, &panel, "Write on the sign");
    for (int i = 0; i < SIGN_LINES; i++) {
        ui->scope = i;
        TextEdit *line = &editor->lines[i], before = *line;
        bool entered = ui_text_field(ui, rect_cut_top(&panel, ROW_HEIGHT, 6), "line", line, "");
        if (strlen(line->text) > strlen(before.text) &&
            canvas_text_width(ui->canvas, line->text, TEXT_BODY) > READABLE_WIDTH)
            *line = before;
        ui->scope = i + 1;
        if (entered) ui_focus(ui, "line");
        editor->finished |= entered && i == SIGN_LINES - 1;
    }
    Rect footer = rect_cut_bottom(&panel, ROW_HEIGHT, 0);
    editor->finished |= ui_button_from_right(ui, &footer, "Done", LOOK_PRIMARY);
    if (editor->finished && write_sign(menus->session, editor)) menus_back(menus);
}

const Screen SCREEN_SIGN = {sizeof(SignEditor), open_editor, .run = run, .needs_life = true};
