/* The mods of one of the player's own worlds, and the errors for which they did not load. */
#include "client/app/menus.h"
#include "client/connection/mod_list.h"
#include "common/base/text.h"

#include <string.h>

#define INDENT 14.0F
#define SWITCH_WIDTH 110.0F
/* A mod that is put into a folder shows within this time. */
#define LOOK_AGAIN_SECONDS 1.0

typedef struct ModsPage {
    Destination world;
    ModList list;
    double listed_at;
    Scroll scroll;
    Error note, trouble;
    bool note_is_bad, awaits_reload;
    bool errors_are_old; /* Those of a failed start, once a mod has been switched. */
} ModsPage;

typedef struct ErrorsPage {
    Buffer lines;
    Scroll scroll;
} ErrorsPage;

static bool is_running(const Menus *menus) { return menus->session->phase == SESSION_PLAYING; }

/* The errors of the world's last reload, or of its failed start. */
static const char *errors_of(const Session *session) {
    return buffer_text(session->phase == SESSION_ENDED ? &session->last_words
                                                       : &session->server.reload_errors);
}

static void open_errors(Menus *menus, void *state, const void *argument) {
    (void)argument;
    const char *lines = errors_of(menus->session);
    /* The heading says as much. */
    Path lead;
    text_format(lead.text, sizeof lead.text,
                "cannot open the world %s: ", menus->session->destination.folder.text);
    if (text_starts_with(lines, lead.text)) lines += strlen(lead.text);
    buffer_printf(&((ErrorsPage *)state)->lines, "%s", lines);
}

static void close_errors(void *state) { buffer_free(&((ErrorsPage *)state)->lines); }

/* Returns the height of the lines. Without `rows` to cut them off, it only measures. */
static float show_error_lines(Ui *ui, const char *lines, Rect *rows, float width) {
    float height = 0;
    while (*lines) {
        Error line;
        size_t length = strcspn(lines, "\n");
        error_set(&line, "%.*s", (int)length, lines);
        lines += length + (lines[length] != 0);
        height += canvas_paragraph_height(ui->canvas, line.text, TEXT_SMALL, width - 2 * INDENT) + 3 * GAP;
        if (rows) ui_note(ui, rows, line.text, COLOUR_BAD);
    }
    return height;
}

static void run_errors(Menus *menus, void *state) {
    ErrorsPage *page = state;
    Session *session = menus->session;
    Ui *ui = &menus->ui;
    bool running = is_running(menus);
    const char *lines = buffer_text(&page->lines);
    float width = fminf(760, ui->canvas->bounds.width - 24);
    Rect panel =
        ui_panel(ui, width, fminf(170 + show_error_lines(ui, lines, NULL, width - 2 * PADDING), 560));
    bool back = ui_heading(ui, &panel, running ? "The mods did not load" : "The world did not open");
    Rect footer = rect_cut_bottom(&panel, ROW_HEIGHT, GAP);
    canvas_text(ui->canvas, rect_cut_top(&panel, 24, 12),
                running ? "The world goes on as it was. Mend these errors, or turn the mod off."
                        : "Nothing in it is harmed. Mend these errors, or turn the mod off.",
                STYLE(.colour = COLOUR_MUTED));
    if (ui_take(ui, MENU_DOWN)) page->scroll.offset += ROW_HEIGHT;
    if (ui_take(ui, MENU_UP)) page->scroll.offset -= ROW_HEIGHT;
    Rect rows = ui_scroll_begin(ui, &page->scroll, panel);
    show_error_lines(ui, lines, &rows, rows.width);
    ui_scroll_end(ui, rows);

    bool again = !running && ui_button_from_right(ui, &footer, "Try again", LOOK_PRIMARY);
    if (!running && ui_button_from_right(ui, &footer, "Mods", LOOK_PLAIN))
        menus_open(menus, &SCREEN_MODS, &session->destination);
    back |= ui_button_from_right(ui, &footer, "Back", running ? LOOK_PRIMARY : LOOK_PLAIN);
    if (ui_button(ui, rect_cut_left(&footer, 120, 0), "Copy errors", LOOK_QUIET))
        input_write_clipboard(errors_of(session));
    if (back || again) menus_back(menus);
    if (again) menus_play(menus, &session->destination);
    else if (back && !running) session_leave(session);
}

const Screen SCREEN_MOD_ERRORS = {sizeof(ErrorsPage), open_errors, run_errors, .close = close_errors};

bool menus_blame_mods(const Menus *menus) {
    const Session *session = menus->session;
    if (!session_is_local(session) || session->has_played) return false;
    ModList list = {0};
    Error ignored;
    bool blamed = false;
    mod_list_read(&list, session->destination.folder.text, session->args, &ignored);
    for (size_t i = 0; i < list.mods.count; i++)
        blamed |= mod_is_blamed(&list.mods.items[i], errors_of(session));
    mod_list_free(&list);
    return blamed;
}

static void open_page(Menus *menus, void *state, const void *world) {
    (void)menus;
    *(ModsPage *)state = (ModsPage){.world = *(const Destination *)world, .listed_at = -INFINITY};
}

static void close_page(void *state) { mod_list_free(&((ModsPage *)state)->list); }

static const char *current_errors(const Menus *menus, const ModsPage *page) {
    const Session *session = menus->session;
    return page->errors_are_old || session->server.reloads_due ? "" : errors_of(session);
}

static Error describe(const ModEntry *mod) {
    static const char *const ORIGINS[] = {[MOD_OF_GAME] = "comes with Hewn",
                                          [MOD_OF_WORLD] = "in this world's folder",
                                          [MOD_OF_PLAYER] = "in your mods folder",
                                          [MOD_OF_COMMAND_LINE] = "from --mods"};
    Error about;
    error_set(&about, "%s", ORIGINS[mod->origin]);
    if (strcmp(mod->name, mod->title) != 0) error_set(&about, "%s  \u00b7  %s", mod->name, about.text);
    if (mod->depends[0]) error_set(&about, "%s  \u00b7  needs %s", about.text, mod->depends);
    if (mod->optional_depends[0])
        error_set(&about, "%s  \u00b7  works with %s", about.text, mod->optional_depends);
    return about;
}

static void switch_mod(Menus *menus, ModsPage *page, size_t index, bool on) {
    page->note_is_bad = !mod_list_switch(&page->list, index, on, &page->note);
    if (page->note_is_bad) return;
    page->errors_are_old = !is_running(menus);
    if (is_running(menus)) local_server_reload(&menus->session->server);
}

static void show_mod(Menus *menus, ModsPage *page, size_t index, Rect *rows) {
    Ui *ui = &menus->ui;
    const ModEntry *mod = &page->list.mods.items[index];
    Error problem = {""};
    if (mod_list_check_needs(&page->list, mod, &problem) && mod_is_blamed(mod, current_errors(menus, page)))
        error_set(&problem, "This mod has errors");
    Error about = describe(mod);
    const struct {
        const char *text;
        Rgba colour;
    } parts[] = {{mod->description, mod->is_on ? COLOUR_TEXT : COLOUR_MUTED},
                 {about.text, mod->is_on ? COLOUR_MUTED : COLOUR_FAINT},
                 {problem.text, COLOUR_BAD}};
    float heights[COUNT_OF(parts)], height = ROW_HEIGHT + 6, width = rows->width - 2 * INDENT;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        height += heights[i] = canvas_paragraph_height(ui->canvas, parts[i].text, TEXT_SMALL, width);

    Rect card = rect_cut_top(rows, height, 6);
    canvas_box(ui->canvas, card, CORNER, colour_faded(COLOUR_WHITE, mod->is_on ? 0.07F : 0.03F));
    ui->scope = (int)(text_hash(mod->folder.text) & INT32_MAX);
    Widget widget = ui_widget(ui, card, "mod");
    if (index == 1) ui_focus_first(ui);
    ui_face(ui, card, widget, LOOK_QUIET);
    Rect row = rect_cut_top(&card, ROW_HEIGHT, -4), control = rect_cut_right(&row, SWITCH_WIDTH, 0);
    control = rect_inset(control, INDENT, 0);
    if (mod->origin == MOD_OF_GAME)
        canvas_text(ui->canvas, control, "Always on", STYLE(.align = ALIGN_RIGHT, .colour = COLOUR_MUTED));
    else ui_draw_switch(ui->canvas, control, mod->is_on);
    canvas_text(ui->canvas, rect_inset(row, INDENT, 0), mod->title,
                STYLE(TEXT_STRONG, .colour = mod->is_on ? COLOUR_TEXT : COLOUR_MUTED));
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        canvas_paragraph(ui->canvas, rect_inset(rect_cut_top(&card, heights[i], 0), INDENT, 0), parts[i].text,
                         STYLE(TEXT_SMALL, .colour = parts[i].colour));
    if (!widget.activated || mod->origin == MOD_OF_GAME) return;
    ui->clicked = true;
    switch_mod(menus, page, index, !mod->is_on);
}

static void show_status(Menus *menus, ModsPage *page, Rect row) {
    Ui *ui = &menus->ui;
    const char *text =
        is_running(menus)
            ? "A change takes effect at once. What was built with a mod is kept while it is off."
            : "What was built with a mod is kept while it is off, and returns with it.";
    Rgba colour = COLOUR_MUTED;
    Error note = menus_sentence(page->trouble.text[0] ? page->trouble.text : page->note.text);
    bool has_errors = is_running(menus) && *current_errors(menus, page);
    if (has_errors && !page->note_is_bad)
        error_set(&note, "The mods did not load, so the world goes on as it was.");
    if (note.text[0]) {
        text = note.text;
        colour = has_errors || page->note_is_bad || page->trouble.text[0] ? COLOUR_BAD : COLOUR_ACCENT;
    }
    if (has_errors && ui_button_from_right(ui, &row, "Show errors", LOOK_PLAIN))
        menus_open(menus, &SCREEN_MOD_ERRORS, NULL);
    if (menus->session->server.reloads_due)
        symbol_draw_spinner(ui->canvas, rect_centre(rect_cut_right(&row, 28, GAP)), ui->now);
    float height = fminf(canvas_paragraph_height(ui->canvas, text, TEXT_SMALL, row.width), row.height);
    canvas_paragraph(ui->canvas, rect_around(rect_centre(row), row.width, height), text,
                     STYLE(TEXT_SMALL, .colour = colour));
}

static void run_page(Menus *menus, void *state) {
    ModsPage *page = state;
    Ui *ui = &menus->ui;
    const LocalServer *server = &menus->session->server;
    if (!ui->had_event && ui->now > page->listed_at + LOOK_AGAIN_SECONDS) {
        page->trouble.text[0] = 0;
        mod_list_read(&page->list, page->world.folder.text, menus->session->args, &page->trouble);
        page->listed_at = ui->now;
    }
    char heading[sizeof page->world.title + 16];
    text_format(heading, sizeof heading, "Mods of %s", page->world.title);
    Rect panel = ui_panel(ui, 700, 540);
    bool back = ui_heading(ui, &panel, heading);
    Rect footer = rect_cut_bottom(&panel, ROW_HEIGHT, GAP), status = rect_cut_bottom(&panel, ROW_HEIGHT, 10);

    Rect rows = ui_scroll_begin(ui, &page->scroll, panel);
    for (size_t i = 0; i < page->list.mods.count; i++) show_mod(menus, page, i, &rows);
    if (page->list.mods.count == 1)
        ui_empty_list(ui, rect_cut_top(&rows, fmaxf(panel.height - (rows.y - panel.y), 80), 0),
                      "No other mods yet", "Put a mod's folder into your mods folder, and it shows here.");
    ui_scroll_end(ui, rows);
    show_status(menus, page, status);

    Path folder = mod_list_player_folder();
    back |= ui_button_from_right(ui, &footer, "Done", LOOK_PRIMARY);
    if (ui_button_from_right(ui, &footer, "Open mods folder", LOOK_PLAIN))
        menus_show_folder(menus, folder.text);
    Error place;
    text_clean(place.text, sizeof place.text, folder.text, strlen(folder.text));
    canvas_text(ui->canvas, footer, place.text, STYLE(TEXT_SMALL, .colour = COLOUR_FAINT));
    if (back) menus_back(menus);
    bool has_failed = page->awaits_reload && !server->reloads_due && *current_errors(menus, page);
    if (has_failed && menus_top(menus) == &SCREEN_MODS) menus_open(menus, &SCREEN_MOD_ERRORS, NULL);
    page->awaits_reload = server->reloads_due > 0;
}

const Screen SCREEN_MODS = {sizeof(ModsPage), open_page, run_page, .close = close_page};
