/* Creative mode's palette of every item. */
#include "client/app/menus.h"
#include "client/ui/item_picture.h"
#include "client/ui/item_tip.h"
#include "client/ui/recipe_list.h"
#include "common/base/text.h"

#include <string.h>

enum { COLUMNS = 11 };

typedef struct Match {
    ItemId item;
    int order;
} Match;

typedef struct Palette {
    TextEdit search;
    char searched[TEXT_EDIT_SIZE];
    ARRAY(Match) matches;
    uint32_t content_revision; /* For which they were found. */
    Scroll scroll;

    /* Of this pass. */
    ItemId pointed, dragged;
    Rect pointed_rect;
} Palette;

static int by_order(const void *a, const void *b) {
    return ((const Match *)a)->order - ((const Match *)b)->order;
}

static void find_matches(Palette *palette, const Client *client) {
    const Catalog *catalog = client_catalog(client);
    if (strcmp(palette->searched, palette->search.text) != 0) palette->scroll.offset = 0;
    text_copy(palette->searched, sizeof palette->searched, palette->search.text);
    palette->matches.count = 0;
    palette->content_revision = client->content_revision;
    for (size_t item = 1; item < catalog->items.count; item++) {
        const ItemType *type = &catalog->items.items[item];
        const char *name = item_search_text(type, palette->searched);
        /* An item that has just the title that was typed comes first, so that Enter takes it. */
        if (!type->missing && !type->stands_for && text_contains_folded(name, palette->searched))
            ARRAY_PUSH(palette->matches,
                       (Match){(ItemId)item, text_same(name, palette->searched) ? -1 : type->rank});
    }
    if (palette->matches.count)
        qsort(palette->matches.items, palette->matches.count, sizeof(Match), by_order);
}

static void open_palette(Menus *menus, void *state, const void *argument) {
    (void)argument;
    find_matches(state, menus->session->client);
}

static void close_palette(void *state) { ARRAY_FREE(((Palette *)state)->matches); }

static void take(Menus *menus, ItemId item, int slot) {
    Controller *controller = &menus->session->controller;
    controller_request(controller,
                       (BagRequest){BAG_CONJURE, .to = (Place)(PLACE_HOTBAR + slot),
                                    .count = menus->ui.shift ? STACK_SIZE_MAX : 1, .index = item});
    controller_select(controller, slot);
    menus->ui.clicked = true;
}

static void show_grid(Menus *menus, Palette *palette, Rect view) {
    Ui *ui = &menus->ui;
    palette->pointed = palette->dragged = ITEM_NONE;
    Rect rows = ui_scroll_begin(ui, &palette->scroll, view), row = {0};
    for (size_t i = 0; i < palette->matches.count; i++) {
        if (i % COLUMNS == 0)
            row = rect_cut_top(&rows, rect_column(view, 0, COLUMNS, SLOT_GAP).width, SLOT_GAP);
        Rect rect = rect_column(row, (int)(i % COLUMNS), COLUMNS, SLOT_GAP);
        ItemId item = palette->matches.items[i].item;
        ui->scope = item;
        Widget widget = ui_widget(ui, rect, "item");
        if (!i) ui_focus_first(ui);
        if (rect_overlap(rect, ui->canvas->clip).height > 0) ui_face(ui, rect, widget, LOOK_PLAIN);
        item_draw_icon(ui->canvas, rect_inset(rect, 0, -2 * widget.glow), scene_tiles(menus->display->scene),
                       item);
        if (widget.held && !rect_holds(rect, ui->pointer)) {
            palette->dragged = item;
        } else if (widget.glow > 0 && (ui->steers_focus || !widget.ringed)) {
            palette->pointed = item;
            palette->pointed_rect = rect;
        }
        if (widget.activated) take(menus, item, menus->session->client->own.bag.selected);
    }
    ui_scroll_end(ui, rows);
    if (!palette->matches.count) ui_empty_list(ui, view, "No such item", "Try fewer letters.");
}

static void show_hotbar(Menus *menus, const Palette *palette, Rect row) {
    Ui *ui = &menus->ui;
    Rect bar = rect_around(rect_centre(row), HOTBAR_WIDTH - 2 * SLOT_GAP, HUD_SLOT_SIZE);
    bool released = ui->event.kind == INPUT_RELEASE && ui->event.button == BUTTON_MOUSE_LEFT;
    for (int slot = 0; slot < HOTBAR_SLOTS; slot++) {
        Rect rect = rect_column(bar, slot, HOTBAR_SLOTS, SLOT_GAP);
        ui->scope = slot;
        Widget widget = ui_mouse_widget(ui, rect, "slot");
        ui_face(ui, rect, widget, LOOK_QUIET);
        hud_draw_slot(ui->canvas, rect, menus->session->client, slot, scene_tiles(menus->display->scene));
        hud_draw_slot_number(ui->canvas, rect, slot);
        if (widget.pressed) controller_select(&menus->session->controller, slot);
        if (palette->dragged && released && rect_holds(rect, ui->pointer))
            take(menus, palette->dragged, slot);
    }
    ui->scope = 0;
}

/* Outside the search field, the keys of play keep their meaning, and any other starts a search. */
static void take_shortcuts(Menus *menus, Palette *palette) {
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
    ui_search_if_typing(ui, "search", &palette->search);
}

static void run(Menus *menus, void *state) {
    Palette *palette = state;
    Ui *ui = &menus->ui;
    const Client *client = menus->session->client;
    take_shortcuts(menus, palette);
    if (menus_top(menus) != &SCREEN_PALETTE) return;
    Rect panel = ui_panel(ui, 640, 520), search = {rect_right(panel) - 280, panel.y, 280, 34};
    bool closes = ui_heading(ui, &panel, "All items") || !client->own.vitals.creative,
         entered = ui_text_field(ui, search, "search", &palette->search, "Type to search");
    if (strcmp(palette->searched, palette->search.text) != 0 ||
        palette->content_revision != client->content_revision)
        find_matches(palette, client);
    if (entered && palette->matches.count) {
        take(menus, palette->matches.items[0].item, client->own.bag.selected);
        closes = true;
    }

    Rect hotbar = rect_cut_bottom(&panel, HUD_SLOT_SIZE, GAP), caption = rect_cut_bottom(&panel, 24, GAP);
    show_grid(menus, palette, panel);
    show_hotbar(menus, palette, hotbar);
    /* This is the one that Enter takes. */
    if (palette->searched[0] && palette->matches.count)
        canvas_text(ui->canvas, caption, item_title(client_catalog(client), palette->matches.items[0].item),
                    STYLE(TEXT_STRONG, .align = ALIGN_CENTRE));
    else
        canvas_text(ui->canvas, caption,
                    "Choose a slot, then an item to put in it. With Shift, a whole stack.",
                    STYLE(TEXT_SMALL, ALIGN_CENTRE, .colour = COLOUR_MUTED));
    if (palette->pointed)
        item_tip_draw(ui->canvas, palette->pointed_rect, client_catalog(client),
                      (Stack){.item = palette->pointed, .count = 1});
    item_draw_icon(ui->canvas, rect_around(ui->pointer, HUD_SLOT_SIZE, HUD_SLOT_SIZE),
                   scene_tiles(menus->display->scene), palette->dragged);
    if (closes) menus_back(menus);
}

const Screen SCREEN_PALETTE = {sizeof(Palette), open_palette, run, .close = close_palette,
                               .needs_life = true};
