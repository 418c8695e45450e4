/* Choosing blocks for the hotbar. */
#include "client/app/menus.h"
#include "common/base/text.h"

#include <string.h>

#define CELL_GAP 4.0F

enum { COLUMNS = 11 };

typedef struct Picker {
    TextEdit search;
    char searched[TEXT_EDIT_SIZE];
    ARRAY(Cell) matches;
    Scroll scroll;
} Picker;

static void find_matches(Picker *picker, const Registry *registry) {
    text_copy(picker->searched, sizeof picker->searched, picker->search.text);
    picker->matches.count = 0;
    picker->scroll.offset = 0;
    /* A block that has just the title that was typed comes first, so that Enter takes it. */
    for (int exact = 1; exact >= 0; exact--)
        for (size_t cell = 0; cell < registry->blocks.count; cell++) {
            const BlockType *type = &registry->blocks.items[cell];
            const char *name = strchr(picker->searched, ':') ? type->name : type->title;
            if (registry_is_placeable(registry, (Cell)cell) && text_same(name, picker->searched) == exact &&
                text_contains_folded(name, picker->searched))
                ARRAY_PUSH(picker->matches, (Cell)cell);
        }
}

static void open_picker(Menus *menus, void *state, const void *argument) {
    (void)argument;
    find_matches(state, menus->session->client->world->registry);
}

static void close_picker(void *state) { ARRAY_FREE(((Picker *)state)->matches); }

static void take(Menus *menus, Cell cell) {
    Client *client = menus->session->client;
    client_request(client, (BagRequest){BAG_CONJURE, .to = bag_main_hand(&client->own.bag), .count = 1,
                                        .index = registry_block(client->world->registry, cell)->item});
    controller_select(&menus->session->controller, client->own.bag.selected);
    menus->ui.clicked = true;
}

/* Returns the block that is pointed at, or air. */
static Cell show_grid(Menus *menus, Picker *picker, Rect view) {
    Ui *ui = &menus->ui;
    Cell pointed = CELL_AIR;
    Rect rows = ui_scroll_begin(ui, &picker->scroll, view), row = {0};
    for (size_t i = 0; i < picker->matches.count; i++) {
        if (i % COLUMNS == 0)
            row = rect_cut_top(&rows, rect_column(view, 0, COLUMNS, CELL_GAP).width, CELL_GAP);
        Rect rect = rect_column(row, (int)(i % COLUMNS), COLUMNS, CELL_GAP);
        Cell cell = picker->matches.items[i];
        ui->scope = cell;
        Widget widget = ui_widget(ui, rect, "block");
        if (!i) ui_focus_first(ui);
        ui_face(ui, rect, widget, LOOK_PLAIN);
        if (rect_overlap(rect, ui->canvas->clip).height > 0)
            canvas_block(ui->canvas, rect_centre(rect), 36 + 4 * widget.glow, cell,
                         scene_tiles(menus->display->scene));
        if (widget.glow > 0) pointed = cell;
        if (widget.activated) take(menus, cell);
    }
    ui_scroll_end(ui, rows);
    if (!picker->matches.count) ui_empty_list(ui, view, "No such block", "Try fewer letters.");
    return pointed;
}

static void show_hotbar(Menus *menus, Rect row) {
    Ui *ui = &menus->ui;
    Client *client = menus->session->client;
    Rect bar =
        rect_around(rect_centre(row), HOTBAR_SLOTS * (HUD_SLOT_SIZE + CELL_GAP) - CELL_GAP, HUD_SLOT_SIZE);
    for (int slot = 0; slot < HOTBAR_SLOTS; slot++) {
        Rect rect = rect_column(bar, slot, HOTBAR_SLOTS, CELL_GAP);
        ui->scope = slot;
        Widget widget = ui_mouse_widget(ui, rect, "slot");
        ui_face(ui, rect, widget, LOOK_QUIET);
        hud_draw_slot(ui->canvas, rect, client, slot, scene_tiles(menus->display->scene));
        canvas_text(ui->canvas, (Rect){rect.x + 5, rect.y + 3, 12, 14}, (char[]){(char)('1' + slot), 0},
                    STYLE(TEXT_SMALL, .colour = COLOUR_MUTED, .shadow = true));
        if (widget.pressed) controller_select(&menus->session->controller, slot);
    }
    ui->scope = 0;
}

/* Outside the search field, the keys of play keep their meaning, and any other starts a search. */
static void take_shortcuts(Menus *menus, Picker *picker) {
    Ui *ui = &menus->ui;
    Controller *controller = &menus->session->controller;
    if (ui_has_focus(ui, "search") && !button_is_on_pad(ui->event.button)) return;
    int slot = -1, selected = controller->client->own.bag.selected;
    for (int i = 0; i < HOTBAR_SLOTS; i++)
        if (menus_take_action(menus, (Action)(ACTION_SLOT_1 + i))) slot = i;
    if (menus_take_action(menus, ACTION_NEXT_SLOT)) slot = selected + 1;
    if (menus_take_action(menus, ACTION_PREVIOUS_SLOT)) slot = selected + HOTBAR_SLOTS - 1;
    if (slot >= 0) controller_select(controller, slot);
    if (menus_take_action(menus, ACTION_BLOCKS)) menus_back(menus);
    if (ui->inert || ui->event.kind != INPUT_TEXT || !strcmp(ui->event.text, " ")) return;
    ui_focus(ui, "search");
    text_edit_select_all(&picker->search);
}

static void run(Menus *menus, void *state) {
    Picker *picker = state;
    Ui *ui = &menus->ui;
    const Registry *registry = menus->session->client->world->registry;
    take_shortcuts(menus, picker);
    Rect panel = ui_panel(ui, 640, 520), search = {rect_right(panel) - 280, panel.y, 280, 34};
    bool closes = ui_heading(ui, &panel, "Blocks"),
         entered = ui_text_field(ui, search, "search", &picker->search, "Type to search");
    if (strcmp(picker->searched, picker->search.text) != 0) find_matches(picker, registry);
    if (entered && picker->matches.count) {
        take(menus, picker->matches.items[0]);
        closes = true;
    }

    show_hotbar(menus, rect_cut_bottom(&panel, HUD_SLOT_SIZE, GAP));
    Rect caption = rect_cut_bottom(&panel, 24, GAP);
    Cell pointed = show_grid(menus, picker, panel);
    /* This is the one that Enter takes. */
    if (pointed == CELL_AIR && picker->searched[0] && picker->matches.count)
        pointed = picker->matches.items[0];
    if (pointed != CELL_AIR)
        canvas_text(ui->canvas, caption, registry_block(registry, pointed)->title,
                    STYLE(TEXT_STRONG, .align = ALIGN_CENTRE));
    else
        canvas_text(ui->canvas, caption, "Choose a slot, then a block to put in it.",
                    STYLE(TEXT_SMALL, ALIGN_CENTRE, .colour = COLOUR_MUTED));
    if (closes) menus_back(menus);
}

const Screen SCREEN_BLOCKS = {sizeof(Picker), open_picker, run, .close = close_picker};
