/* The settings. A change takes effect at once, because the game reads the very fields that are edited. */
#include "client/app/menus.h"
#include "client/app/pack_list.h"
#include "common/base/text.h"

#include <math.h>
#include <string.h>

#define CAPTURE_SECONDS 6.0

typedef enum Page { PAGE_GENERAL, PAGE_VIDEO, PAGE_TEXTURES, PAGE_SOUND, PAGE_CONTROLS } Page;

/* A row is a slider if it has a step, a choice if it has titles, and otherwise a switch or the name. */
typedef struct Row {
    Page page;
    const char *key, *title;
    const char *const *titles;
    const char *unit;
    int step;
    int high; /* Where the slider ends, if the file allows more. */
} Row;

static const char *const PAGES[] = {"General", "Video", "Textures", "Sound", "Controls", NULL};
static const char *const SAMPLES[] = {"Off", "2\u00d7", "4\u00d7", "8\u00d7", NULL};
static const char *const DETAILS[] = {"Low", "Medium", "High", "Auto", NULL};
static const char *const SHADOWS[] = {"Off", "On", "Auto", NULL};

static const Row ROWS[] = {
    {PAGE_GENERAL, "name", .title = "Your name"},
    {PAGE_GENERAL, "view_distance", "View distance", .step = 32, .unit = " blocks"},
    {PAGE_GENERAL, "field_of_view", "Field of view", .step = 2, .unit = "\u00b0"},
    {PAGE_GENERAL, "interface_scale", "Interface scale", .step = 5, .unit = "%"},
    {PAGE_GENERAL, "view_bobbing", .title = "View bobbing"},
    {PAGE_VIDEO, "fullscreen", .title = "Fullscreen"},
    {PAGE_VIDEO, "vsync", .title = "Vertical sync"},
    {PAGE_VIDEO, "frame_cap", "Frame cap", .step = 10, .unit = " fps", .high = 240},
    {PAGE_VIDEO, "smooth_lighting", .title = "Smooth lighting"},
    {PAGE_VIDEO, "shadows", "Sun shadows", .titles = SHADOWS},
    {PAGE_VIDEO, "msaa", "Anti-aliasing (MSAA)", .titles = SAMPLES},
    {PAGE_VIDEO, "far_distance", "Far view", .step = 1024, .unit = " blocks"},
    {PAGE_VIDEO, "far_detail", "Far view detail", .titles = DETAILS},
    {PAGE_SOUND, "volume_master", "Master volume", .step = 5, .unit = "%"},
    {PAGE_SOUND, "volume_blocks", "Blocks", .step = 5, .unit = "%"},
    {PAGE_SOUND, "volume_steps", "Steps", .step = 5, .unit = "%"},
    {PAGE_SOUND, "volume_ambience", "Ambience", .step = 5, .unit = "%"},
    {PAGE_CONTROLS, "mouse_sensitivity", "Mouse sensitivity", .step = 5, .unit = "%"},
    {PAGE_CONTROLS, "stick_sensitivity", "Gamepad sensitivity", .step = 5, .unit = "%"},
    {PAGE_CONTROLS, "invert_look", .title = "Invert up and down"},
};

typedef struct SettingsPage {
    int page;
    Scroll scroll;
    TextEdit name;
    PackList packs;
    /* While `awaits_button` is set. */
    Action action;
    int place;
    double asked_at;

    Error help, warning;
} SettingsPage;

static void note_changed(Menus *menus) { menus->preferences_changed_at = menus->ui.now; }

static void open_page(Menus *menus, void *state, const void *argument) {
    (void)argument;
    SettingsPage *page = state;
    page->name.size = PLAYER_NAME_SIZE;
    text_edit_set(&page->name, menus->preferences->now.name);
}

static void close_page(void *state) { pack_list_free(&((SettingsPage *)state)->packs); }

static bool show_name(Menus *menus, SettingsPage *page, Rect rect, const Row *row, const Setting *setting) {
    Preferences *values = &menus->preferences->now;
    ui_text_field(&menus->ui, ui_labelled(&menus->ui, rect, row->title), "name", &page->name,
                  join_options_login_name());
    if (!strcmp(page->name.text, values->name)) return false;
    Error why;
    bool ok = setting->codec->parse(page->name.text, values->name, &why);
    if (!ok) page->help = why;
    if (!ok) canvas_outline(menus->ui.canvas, ui_labelled(&menus->ui, rect, ""), CORNER, 2, COLOUR_BAD);
    return ok;
}

static bool show_slider(Ui *ui, Rect rect, const Row *row, const Setting *setting, int *value) {
    char text[32];
    text_format(text, sizeof text, "%d%s", *value, row->unit);
    return ui_slider(ui, rect, row->title, value,
                     (Range){setting->low, row->high ? row->high : setting->high, row->step},
                     *value ? text : "Off");
}

static void show_row(Menus *menus, SettingsPage *page, Rect rect, const Row *row) {
    Ui *ui = &menus->ui;
    Error error;
    const Setting *setting = setting_table_find(PREFERENCE_TABLE, row->key, &error);
    int *value = (int *)((char *)&menus->preferences->now + setting->offset);
    bool pointed = ui->device == DEVICE_MOUSE ? rect_holds(rect_overlap(rect, ui->canvas->clip), ui->pointer)
                                              : ui_has_focus(ui, setting->codec ? "name" : row->title);
    if (pointed && !page->help.text[0]) error_set(&page->help, "%s", setting->help);
    bool changed = setting->codec ? show_name(menus, page, rect, row, setting)
                   : row->step    ? show_slider(ui, rect, row, setting, value)
                   : row->titles  ? ui_choice(ui, rect, row->title, value, row->titles)
                                  : ui_switch(ui, rect, row->title, value);
    if (changed) note_changed(menus);
}

static void bind(Menus *menus, SettingsPage *page, Button button) {
    Action loser = bindings_assign(&menus->preferences->now.bindings, page->action, page->place, button);
    if (loser != ACTION_NONE)
        error_set(&page->warning, "%s was taken from \u201c%s\u201d", button_label(button).text,
                  action_title(loser));
    note_changed(menus);
}

/* Any press ends the wait, so that no device is ever stuck in it. */
static void capture(Menus *menus, SettingsPage *page) {
    InputEvent event = menus->ui.event;
    menus->ui.event = (InputEvent){0};
    if (event.kind != INPUT_PRESS) {
        menus->awaits_button = menus->ui.now < page->asked_at + CAPTURE_SECONDS;
        return;
    }
    menus->awaits_button = false;
    if (event.key == MENU_DELETE) bind(menus, page, BUTTON_NONE);
    else if (!bindings_is_reserved(event.button) &&
             button_is_on_pad(event.button) == (page->place == BINDING_PAD))
        bind(menus, page, event.button);
}

static void show_binding(Menus *menus, SettingsPage *page, Rect row, Action action) {
    Ui *ui = &menus->ui;
    const Button *buttons = menus->preferences->now.bindings.buttons[action];
    row = rect_inset(row, 14, 0);
    Rect cells = rect_cut_right(&row, row.width * 0.64F, GAP);
    bool lost = !buttons[0] && !buttons[1] && action != ACTION_NEXT_SLOT && action != ACTION_PREVIOUS_SLOT;
    canvas_text(ui->canvas, row, action_title(action), STYLE(.colour = lost ? COLOUR_BAD : COLOUR_TEXT));
    for (int place = 0; place < BINDING_PLACES; place++) {
        Rect cell = rect_column(cells, place, BINDING_PLACES, 6);
        ui->scope = (int)action * BINDING_PLACES + place;
        Widget widget = ui_widget(ui, cell, "binding");
        bool waiting = menus->awaits_button && page->action == action && page->place == place;
        ui_face(ui, cell, widget, waiting ? LOOK_PRIMARY : LOOK_PLAIN);
        canvas_text(ui->canvas, rect_inset(cell, 4, 0),
                    waiting          ? "Press\u2026"
                    : buttons[place] ? button_label(buttons[place]).text
                                     : "\u2013",
                    STYLE(TEXT_SMALL, ALIGN_CENTRE,
                          .colour = waiting          ? COLOUR_ON_ACCENT
                                    : buttons[place] ? COLOUR_TEXT
                                                     : COLOUR_FAINT));
        if (!widget.activated) continue;
        page->action = action;
        page->place = place;
        page->asked_at = ui->now;
        page->warning.text[0] = 0;
        menus->awaits_button = ui->clicked = true;
    }
}

static void show_bindings(Menus *menus, SettingsPage *page, Rect *rows) {
    static const char *const COLUMNS[BINDING_PLACES] = {"Key", "Other key", "Gamepad"};
    Rect heading = rect_inset(rect_cut_top(rows, 34, 0), 14, 0),
         cells = rect_cut_right(&heading, heading.width * 0.64F, GAP);
    for (int place = 0; place < BINDING_PLACES; place++)
        canvas_text(menus->ui.canvas, rect_column(cells, place, BINDING_PLACES, 6), COLUMNS[place],
                    STYLE(TEXT_SMALL, ALIGN_CENTRE, .colour = COLOUR_MUTED));
    for (int action = 0; action < ACTION_COUNT; action++)
        show_binding(menus, page, rect_cut_top(rows, 30, 4), (Action)action);
}

/* The name is left alone, since another one is another player. */
static void reset_page(Menus *menus, SettingsPage *page) {
    Preferences *values = &menus->preferences->now;
    for (const Row *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++) {
        Error error;
        const Setting *setting = setting_table_find(PREFERENCE_TABLE, row->key, &error);
        if ((int)row->page == page->page && !setting->codec)
            setting_parse(setting, values, setting->initial, &error);
    }
    if (page->page == PAGE_CONTROLS) values->bindings = preferences_default().bindings;
    if (page->page == PAGE_TEXTURES) values->texture_pack[0] = 0;
    page->warning.text[0] = 0;
    note_changed(menus);
}

static void show_footer(Menus *menus, SettingsPage *page, Rect footer) {
    Ui *ui = &menus->ui;
    if (ui_button_from_right(ui, &footer, "Done", LOOK_PRIMARY)) menus_back(menus);
    if (ui_button_from_right(ui, &footer, "Reset page", LOOK_PLAIN)) reset_page(menus, page);
    if (menus->awaits_button)
        error_set(&page->help, "press a %s; Delete clears it, and Escape cancels",
                  page->place == BINDING_PAD ? "gamepad button" : "key or a mouse button");
    if (page->page == PAGE_GENERAL && menus->preferences->problems.count && !page->help.text[0])
        error_set(&page->help, "the file is %s", menus->preferences->path.text);
    bool warns = page->warning.text[0] && !page->help.text[0];
    Error text = menus_sentence(warns ? page->warning.text : page->help.text);
    float height =
        fminf(canvas_paragraph_height(ui->canvas, text.text, TEXT_SMALL, footer.width), footer.height);
    canvas_paragraph(ui->canvas, rect_around(rect_centre(footer), footer.width, height), text.text,
                     STYLE(TEXT_SMALL, .colour = warns ? COLOUR_ACCENT : COLOUR_MUTED));
}

static void run(Menus *menus, void *state) {
    SettingsPage *page = state;
    Ui *ui = &menus->ui;
    if (menus->awaits_button) capture(menus, page);
    page->help.text[0] = 0;
    Rect panel = ui_panel(ui, 700, 470);
    if (ui_heading(ui, &panel, "Settings")) menus_back(menus);
    if (ui_tabs(ui, rect_cut_top(&panel, 36, 12), &page->page, PAGES)) {
        page->scroll = (Scroll){0};
        page->warning.text[0] = 0;
    }
    Rect footer = rect_cut_bottom(&panel, ROW_HEIGHT, 14), rows = ui_scroll_begin(ui, &page->scroll, panel);
    if (page->page == PAGE_GENERAL)
        menus_show_problems(menus, &rows, &menus->preferences->problems, menus->preferences->path.text);
    for (const Row *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++)
        if ((int)row->page == page->page) show_row(menus, page, rect_cut_top(&rows, ROW_HEIGHT, 4), row);
    if (page->page == PAGE_GENERAL &&
        ui_button(ui, ui_labelled(ui, rect_cut_top(&rows, ROW_HEIGHT, 4), "Play on another computer"),
                  "Your key", LOOK_PLAIN))
        menus_open(menus, &SCREEN_OWN_KEY, NULL);
    if (page->page == PAGE_CONTROLS) show_bindings(menus, page, &rows);
    if (page->page == PAGE_TEXTURES && pack_list_show(menus, &page->packs, &rows)) note_changed(menus);
    ui_scroll_end(ui, rows);
    show_footer(menus, page, footer);
}

const Screen SCREEN_SETTINGS = {sizeof(SettingsPage), open_page, run, .close = close_page};
