/* The bag and the hotbar, with the character, a chest or a furnace beside them. */
#include "client/app/menus.h"
#include "client/ui/item_windows.h"
#include "client/ui/survival_hud.h"

#define WINDOW_PADDING 12.0F
#define TITLE_HEIGHT 34.0F
#define FOOTER_HEIGHT 40.0F
#define HELP_HEIGHT 28.0F
#define PITCH_MAX 58.0F

typedef struct Windows {
    SlotBoard board;
    bool shows_bag, shows_character;
    BlockUse open;
    float pitch;
    double opened_at;
} Windows;

static void open_windows(Menus *menus, void *state, const void *character) {
    Controller *controller = &menus->session->controller;
    bool shows_character = character && *(const bool *)character;
    *(Windows *)state = (Windows){{&menus->ui, controller, .tiles = scene_tiles(menus->display->scene)},
                                  .shows_bag = !shows_character,
                                  .shows_character = shows_character,
                                  .opened_at = controller->client->now};
    controller->reminders.is_new = false;
}

static bool has_container(const Windows *windows) {
    return windows->open == USE_CHEST || windows->open == USE_FURNACE;
}

/* There is room for two windows, so beside a chest the bag and the character take turns. */
static void toggle_character(Windows *windows) {
    windows->shows_character = !windows->shows_character;
    if (has_container(windows)) windows->shows_bag = !windows->shows_character;
}

static void toggle_bag(Windows *windows) {
    windows->shows_bag = !windows->shows_bag;
    if (has_container(windows)) windows->shows_character = false;
}

static void open_book(Menus *menus) {
    menus_open(menus, menus->session->client->own.vitals.creative ? &SCREEN_PALETTE : &SCREEN_RECIPES, NULL);
}

static float window_width(const Windows *windows, int columns) {
    return (float)columns * windows->pitch - SLOT_GAP + 2 * WINDOW_PADDING;
}

/* Cuts a window off the left of a row, and returns the room below its title. */
static Rect show_frame(Ui *ui, Rect *row, float width, const char *title, bool *stays) {
    Rect room = rect_cut_left(row, width, GAP);
    ui_draw_panel(ui->canvas, room);
    room = rect_inset(room, WINDOW_PADDING, WINDOW_PADDING);
    Rect heading = rect_cut_top(&room, TITLE_HEIGHT - GAP, GAP),
         cross = rect_cut_right(&heading, heading.height, 0);
    canvas_text(ui->canvas, rect_inset(heading, 4, 0), title, STYLE(.size = TEXT_STRONG));
    Widget widget = ui_mouse_widget(ui, cross, title);
    ui_face(ui, cross, widget, LOOK_QUIET);
    symbol_draw(ui->canvas, SYMBOL_CROSS, rect_centre(cross),
                colour_mix(COLOUR_MUTED, COLOUR_WHITE, widget.glow));
    if (widget.activated) *stays = false;
    return room;
}

/* A button that names the key for the same thing. */
static bool show_link(Menus *menus, Rect rect, const char *label, Action action, const char *on_pad) {
    Ui *ui = &menus->ui;
    Widget widget = ui_widget(ui, rect, label);
    ui_face(ui, rect, widget, LOOK_PLAIN);
    rect = rect_inset(rect, 6, 0);
    ButtonName key = bindings_label(&menus->preferences->now.bindings, action, false);
    ui_keycap(ui->canvas, &rect, ui->device == DEVICE_PAD ? on_pad : key.text);
    canvas_text(ui->canvas, rect, label, STYLE(TEXT_SMALL, .align = ALIGN_CENTRE));
    ui->clicked |= widget.activated;
    return widget.activated;
}

static void show_bag(Menus *menus, Windows *windows, Rect room) {
    Rect footer = rect_cut_bottom(&room, FOOTER_HEIGHT - GAP, GAP);
    item_window_grid(&windows->board, room, PLACE_BAG, BAG_SLOTS, BAG_COLUMNS);
    if (show_link(menus, rect_column(footer, 0, 2, SLOT_GAP), "Character", ACTION_CHARACTER, "LB"))
        toggle_character(windows);
    if (show_link(menus, rect_column(footer, 1, 2, SLOT_GAP),
                  menus->session->client->own.vitals.creative ? "All items" : "Recipes", ACTION_BLOCKS, "RB"))
        open_book(menus);
}

static void show_chest(Windows *windows, Rect room) {
    canvas_text(windows->board.ui->canvas, rect_cut_bottom(&room, FOOTER_HEIGHT - GAP, GAP),
                "Anyone can open this chest, even while you do.",
                STYLE(TEXT_SMALL, ALIGN_CENTRE, .colour = COLOUR_MUTED));
    item_window_grid(&windows->board, room, PLACE_CHEST, CHEST_SLOTS, CHEST_COLUMNS);
}

static void show_hotbar(Windows *windows, Rect bar) {
    Canvas *canvas = windows->board.ui->canvas;
    canvas_box(canvas, bar, CORNER + SLOT_GAP, COLOUR_PANEL);
    canvas_outline(canvas, bar, CORNER + SLOT_GAP, 1, colour_faded(COLOUR_WHITE, 0.1F));
    survival_hud_draw_vitals(canvas, bar, windows->board.controller->client);
    bar = rect_inset(bar, SLOT_GAP, SLOT_GAP);
    item_window_grid(&windows->board, bar, PLACE_HOTBAR, HOTBAR_SLOTS, HOTBAR_SLOTS);
    for (int slot = 0; slot < HOTBAR_SLOTS; slot++)
        hud_draw_slot_number(canvas, rect_column(bar, slot, HOTBAR_SLOTS, SLOT_GAP), slot);
}

static void draw_help(const Ui *ui, Grip grip, Point centre) {
    /* By Device; at rest, and with something lifted. */
    static const char *const HELP[][2] = {
        [DEVICE_MOUSE] =
            {"Drag to move  \u00b7  Shift-click sends across  \u00b7  Double-click uses  \u00b7  Right-click for more",
             "Hold Shift to take half  \u00b7  Let go outside to drop it"},
        [DEVICE_KEYS] = {"Enter lifts  \u00b7  Shift+Enter sends across  \u00b7  Backspace for more",
                         "Enter puts it down, with Shift half  \u00b7  Escape puts it back"},
        [DEVICE_PAD] = {"A lifts  \u00b7  Y sends across  \u00b7  X for more  \u00b7  B closes",
                        "A puts it down  \u00b7  B puts it back"},
    };
    hud_draw_tag(
        ui->canvas, centre,
        HELP[ui->steers_focus ? ui->device : DEVICE_MOUSE][grip == GRIP_DRAGGED || grip == GRIP_CARRIED],
        TEXT_SMALL);
}

/* Returns the box around the windows and the hotbar. */
static Rect lay_out(Windows *windows, Rect bounds, Rect *row, Rect *hotbar) {
    int columns =
        (windows->shows_bag + windows->shows_character + (windows->open == USE_FURNACE)) * BAG_COLUMNS +
        (windows->open == USE_CHEST) * CHEST_COLUMNS;
    float count = (float)(windows->shows_bag + windows->shows_character + has_container(windows));
    float beside = count * (2 * WINDOW_PADDING - SLOT_GAP + GAP) - GAP;
    float around = 2 * WINDOW_PADDING + TITLE_HEIGHT + FOOTER_HEIGHT - SLOT_GAP,
          below = GAP + VITALS_HEIGHT + HOTBAR_HEIGHT;
    windows->pitch =
        floorf(fminf(fminf((bounds.width - 2 * GAP - beside) / (float)MAX(columns, 1), PITCH_MAX),
                     (bounds.height - NEWS_HEIGHT - around - below - HELP_HEIGHT) / WINDOW_ROWS));
    float width = (float)columns * windows->pitch + beside, height = around + WINDOW_ROWS * windows->pitch;
    Rect all = rect_around(rect_centre(bounds), fmaxf(width, HOTBAR_WIDTH), height + below);
    *row = (Rect){(bounds.width - width) / 2, all.y, width, height};
    *hotbar = (Rect){(bounds.width - HOTBAR_WIDTH) / 2, rect_bottom(all) - HOTBAR_HEIGHT, HOTBAR_WIDTH,
                     HOTBAR_HEIGHT};
    return all;
}

/* Returns false if the player closes the chest or the furnace. */
static bool show_windows(Menus *menus, Windows *windows, Rect row) {
    Ui *ui = &menus->ui;
    SlotBoard *board = &windows->board;
    float width = window_width(windows, BAG_COLUMNS);
    bool stays = true;
    if (windows->open == USE_CHEST)
        show_chest(windows, show_frame(ui, &row, window_width(windows, CHEST_COLUMNS), "Chest", &stays));
    if (windows->open == USE_FURNACE)
        item_window_furnace(board, show_frame(ui, &row, width, "Furnace", &stays), windows->pitch);
    if (windows->shows_character)
        item_window_character(board, show_frame(ui, &row, width, "Character", &windows->shows_character),
                              windows->pitch);
    if (windows->shows_bag) show_bag(menus, windows, show_frame(ui, &row, width, "Bag", &windows->shows_bag));
    return stays;
}

static void take_shortcuts(Menus *menus, Windows *windows) {
    Ui *ui = &menus->ui;
    Action action =
        ui->inert ? ACTION_NONE : bindings_action_in_menu(&menus->preferences->now.bindings, &ui->event);
    /* On a gamepad that button sends across. */
    if (ui->event.button == BUTTON_PAD_Y) action = ACTION_NONE;
    menus->took_action |= action != ACTION_NONE;
    if (action == ACTION_BAG) toggle_bag(windows);
    if (action == ACTION_CHARACTER || ui_take(ui, MENU_PAGE_UP)) toggle_character(windows);
    if (action == ACTION_BLOCKS || ui_take(ui, MENU_PAGE_DOWN)) open_book(menus);
}

static void run(Menus *menus, void *state) {
    Windows *windows = state;
    Ui *ui = &menus->ui;
    const Controller *controller = &menus->session->controller;
    bool stays = !has_container(windows) || controller_open_block(controller) == windows->open;
    windows->open = controller_open_block(controller);
    windows->shows_character &= !(has_container(windows) && windows->shows_bag);

    Rect row, hotbar, all = lay_out(windows, ui->canvas->bounds, &row, &hotbar);
    slot_board_begin(&windows->board);
    stays &= show_windows(menus, windows, row);
    show_hotbar(windows, hotbar);
    draw_help(ui, windows->board.grip, (Point){rect_centre(all).x, rect_bottom(all) + HELP_HEIGHT / 2 + 2});
    take_shortcuts(menus, windows);
    stays &= !ui_take(ui, MENU_BACK) && (windows->shows_bag || windows->shows_character);
    Rect below = {hotbar.x, all.y, hotbar.width, all.height};
    slot_board_end(&windows->board, !rect_holds(rect_inset(row, -GAP, -GAP), ui->pointer) &&
                                        !rect_holds(rect_inset(below, -GAP, -GAP), ui->pointer));
    hud_draw_news(ui->canvas, all.y - 4, controller, windows->opened_at);
    if (menus_top(menus) != &SCREEN_BAG) slot_board_let_go(&windows->board);
    else if (!stays) menus_back(menus);
}

const Screen SCREEN_BAG = {sizeof(Windows), open_windows, run, .needs_life = true};
