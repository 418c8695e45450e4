/* The screens about who is who: a server's changed key, its password, and the player's own key. */
#include "client/app/menus.h"
#include "common/base/text.h"

#define PANEL_WIDTH 600.0F
#define LINE_HEIGHT 24.0F

static float paragraph_height(Ui *ui, const char *text) {
    return canvas_paragraph_height(ui->canvas, text, TEXT_SMALL, PANEL_WIDTH - 2 * PADDING);
}

static void show_paragraph(Ui *ui, Rect *panel, const char *text, Rgba colour) {
    canvas_paragraph(ui->canvas, rect_cut_top(panel, paragraph_height(ui, text), 12), text,
                     STYLE(TEXT_SMALL, .colour = colour));
}

static void show_fingerprint(Ui *ui, Rect *panel, const char *label, const Fingerprint *key, Rgba colour) {
    Rect row = rect_cut_top(panel, LINE_HEIGHT, 2);
    canvas_text(ui->canvas, rect_cut_left(&row, 100, GAP), label, STYLE_NOTE);
    canvas_text(ui->canvas, row, key->text, STYLE(.colour = colour));
}

static void give_up(Menus *menus) {
    menus_back(menus);
    session_leave(menus->session);
}

/* The answer holds only for the key that the question was about. */
static Trust *join_again(Menus *menus) {
    Session *session = menus->session;
    Fingerprint key = session->met.now;
    menus_back(menus);
    menus_play(menus, &session->destination);
    session->join.trust.expected = key;
    return &session->join.trust;
}

static void run_changed_key(Menus *menus, void *state) {
    static const char TEXT[] =
        "This is not the key that the server had last time. That is to be expected if its host has started "
        "another world. Otherwise someone may be posing as the server, to read your chat or learn its password. "
        "Nothing about you has been sent. Ask the host for the key before you go on.";
    (void)state;
    const Session *session = menus->session;
    Ui *ui = &menus->ui;
    ui_take(ui, MENU_SPACE);
    Rect panel = ui_panel(ui, PANEL_WIDTH, 236 + paragraph_height(ui, TEXT));
    bool back = ui_heading(ui, &panel, "The server's key has changed");
    Rect footer = rect_cut_bottom(&panel, ROW_HEIGHT, GAP);
    canvas_text(ui->canvas, rect_cut_top(&panel, 28, 4), session->destination.address,
                STYLE(.size = TEXT_STRONG));
    show_paragraph(ui, &panel, TEXT, COLOUR_MUTED);
    show_fingerprint(ui, &panel, "Before", &session->met.before, COLOUR_MUTED);
    show_fingerprint(ui, &panel, "Now", &session->met.now, COLOUR_ACCENT);
    /* The first button has the focus, so a stray Enter accepts nothing. */
    back |= ui_button_from_right(ui, &footer, "Back", LOOK_PRIMARY);
    bool accepts = ui_button_from_right(ui, &footer, "Trust the new key", LOOK_DANGER);
    if (ui_button(ui, rect_cut_left(&footer, 140, 0), "Copy new key", LOOK_QUIET))
        input_write_clipboard(session->met.now.text);
    if (accepts) join_again(menus);
    else if (back) give_up(menus);
}

const Screen SCREEN_CHANGED_KEY = {.run = run_changed_key};

typedef struct PasswordForm {
    TextEdit password;
    int shows, forgets;
} PasswordForm;

_Static_assert((int)TEXT_EDIT_SIZE == (int)PASSWORD_SIZE, "the field takes any password");

static void run_password(Menus *menus, void *state) {
    PasswordForm *form = state;
    const Session *session = menus->session;
    Ui *ui = &menus->ui;
    bool was_refused = session->password_complaint.text[0];
    Error note =
        menus_sentence(was_refused ? session->password_complaint.text : "its host can tell you the password");
    Rect panel = ui_panel(ui, PANEL_WIDTH, 286 + paragraph_height(ui, note.text));
    bool back = ui_heading(ui, &panel, "This server needs a password");
    Rect footer = rect_cut_bottom(&panel, ROW_HEIGHT, GAP);
    canvas_text(ui->canvas, rect_cut_top(&panel, 28, 4), session->destination.title,
                STYLE(.size = TEXT_STRONG));
    show_paragraph(ui, &panel, note.text, was_refused ? COLOUR_BAD : COLOUR_MUTED);

    Rect row = rect_cut_top(&panel, ROW_HEIGHT, GAP), toggle = rect_cut_right(&row, 84, GAP);
    form->password.is_concealed = !form->shows;
    bool joins = ui_text_field(ui, row, "password", &form->password, "Password");
    Widget widget = ui_widget(ui, toggle, "show");
    ui_face(ui, toggle, widget, LOOK_PLAIN);
    canvas_text(ui->canvas, toggle, form->shows ? "Hide" : "Show", STYLE(.align = ALIGN_CENTRE));
    form->shows ^= widget.activated;
    int keeps = !form->forgets;
    ui_switch(ui, rect_cut_top(&panel, ROW_HEIGHT, 0), "Remember it on this computer", &keeps);
    form->forgets = !keeps;

    joins |= ui_button_from_right(ui, &footer, "Join", form->password.text[0] ? LOOK_PRIMARY : LOOK_SPENT);
    back |= ui_button_from_right(ui, &footer, "Back", LOOK_PLAIN);
    if (joins && form->password.text[0]) {
        Trust *trust = join_again(menus);
        text_copy(trust->password, sizeof trust->password, form->password.text);
        trust->keeps_password = keeps;
    } else if (back) {
        give_up(menus);
    }
}

static void close_password(void *state) { secret_wipe(state, sizeof(PasswordForm)); }

const Screen SCREEN_PASSWORD = {sizeof(PasswordForm), .run = run_password, .close = close_password};

typedef struct OwnKey {
    Path path;
    Fingerprint fingerprint;
    Error text, trouble;
} OwnKey;

static void open_own_key(Menus *menus, void *state, const void *argument) {
    (void)argument;
    OwnKey *own = state;
    const char *name = session_player_name(menus->session);
    own->path = join_options_key_path(name, menus->session->args);
    KeyPair key;
    if (key_pair_load(&key, own->path.text, &own->trouble))
        own->fingerprint = fingerprint_of(&key.public_key);
    secret_wipe(&key, sizeof key);
    error_set(
        &own->text,
        "Servers know you as %s by this file, so you need no account. To be the same player on another "
        "computer, choose the same name there, open this screen, and put a copy of the file in place of the "
        "one that it names. Keep a spare, and give it to nobody: whoever has it is you.",
        name);
}

static void run_own_key(Menus *menus, void *state) {
    OwnKey *own = state;
    Ui *ui = &menus->ui;
    Error trouble = menus_sentence(own->trouble.text);
    const char *file = trouble.text[0] ? trouble.text : own->path.text;
    Rect panel =
        ui_panel(ui, PANEL_WIDTH, 190 + paragraph_height(ui, own->text.text) + paragraph_height(ui, file));
    bool back = ui_heading(ui, &panel, "Your key");
    Rect footer = rect_cut_bottom(&panel, ROW_HEIGHT, GAP);
    show_paragraph(ui, &panel, own->text.text, COLOUR_MUTED);
    show_paragraph(ui, &panel, file, trouble.text[0] ? COLOUR_BAD : COLOUR_TEXT);
    if (!trouble.text[0]) show_fingerprint(ui, &panel, "Fingerprint", &own->fingerprint, COLOUR_ACCENT);
    back |= ui_button_from_right(ui, &footer, "Done", LOOK_PRIMARY);
    if (ui_button_from_right(ui, &footer, "Open its folder", LOOK_PLAIN))
        menus_show_folder(menus, path_parent(own->path.text).text);
    if (ui_button_from_right(ui, &footer, "Copy its path", LOOK_PLAIN)) {
        input_write_clipboard(path_resolve(own->path.text).text);
        menus_toast(menus, "the path is copied");
    }
    if (back) menus_back(menus);
}

const Screen SCREEN_OWN_KEY = {sizeof(OwnKey), open_own_key, .run = run_own_key};
