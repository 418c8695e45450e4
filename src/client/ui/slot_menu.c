#include "client/ui/slot_menu.h"

#include "client/ui/item_picture.h"
#include "client/ui/item_tip.h"
#include "common/base/text.h"

#define MENU_WIDTH 190.0F
#define ENTRY_HEIGHT 30.0F
#define MENU_PADDING 6.0F

enum { ENTRIES_MAX = 6 };

typedef struct Entry {
    const char *label;
    BagVerb verb;
    int count;
    Place to;
} Entry;

static const char *use_label(const Bag *bag, const ItemType *type, Place place) {
    if (type->usable && (!type->slot || (type->slot == GEAR_MAIN_HAND && place == bag_main_hand(bag))))
        return "Use";
    if (type->slot && place == bag_gear_place(bag, type->slot)) return "Take off";
    if (type->slot) return type->slot <= GEAR_OFF_HAND ? "Hold" : "Wear";
    return type->heals ? "Use" : NULL;
}

static const char *send_label(const Bag *bag, Place place) {
    if (place >= CARRIED_SLOTS) return "Take";
    if (bag->open == USE_CHEST) return "Put in the chest";
    if (bag->open == USE_FURNACE) return "Put in the furnace";
    return place < PLACE_HOTBAR ? "Move to the hotbar" : "Move to the bag";
}

/* The next empty slot of the chest, or else of bag and hotbar. PLACE_COUNT if there is none. */
static Place place_for_half(const Bag *bag, Place from) {
    bool in_chest = from >= PLACE_CHEST && from < PLACE_FURNACE_IN;
    int first = in_chest ? PLACE_CHEST : PLACE_BAG, count = in_chest ? CHEST_SLOTS : PLACE_OFF_HAND;
    for (int step = 1; step <= count; step++) {
        Place place = (Place)(first + ((int)from - first + step) % count);
        if (!bag->slots[place].count) return place;
    }
    return PLACE_COUNT;
}

static int list_entries(const Client *client, Place from, Entry *entries) {
    const Bag *bag = &client->own.bag;
    Stack stack = bag->slots[from];
    const char *use = use_label(bag, catalog_item(client_catalog(client), stack.item), from);
    int count = 0;
    if (use) entries[count++] = (Entry){use, BAG_USE, .count = 1};
    entries[count++] = (Entry){send_label(bag, from), BAG_SEND, .count = stack.count};
    if (stack.count > 1) {
        entries[count++] = (Entry){"Split", BAG_MOVE, stack.count / 2, place_for_half(bag, from)};
        entries[count++] = (Entry){"Drop one", BAG_DROP, .count = 1};
    }
    entries[count++] = (Entry){stack.count > 1 ? "Drop all" : "Drop", BAG_DROP, .count = stack.count};
    entries[count++] = (Entry){"Throw away\u2026", BAG_DESTROY, .count = stack.count};
    return count;
}

static void choose(SlotBoard *board, Entry entry) {
    if (entry.verb == BAG_DESTROY) {
        board->grip = GRIP_QUESTION;
    } else if (entry.to == PLACE_COUNT) {
        controller_notify(board->controller, "Splitting takes an empty slot");
        slot_board_let_go(board);
    } else {
        slot_board_request(board, entry.verb, entry.to, entry.count);
    }
}

static void run_menu(SlotBoard *board) {
    Ui *ui = board->ui;
    const Client *client = board->controller->client;
    Entry entries[ENTRIES_MAX];
    int count = list_entries(client, board->from, entries);
    Rect box = {board->gripped_at.x + 2, board->gripped_at.y + 2, MENU_WIDTH,
                (float)(count + 1) * ENTRY_HEIGHT + 2 * MENU_PADDING};
    box = rect_moved_into(box, rect_inset(ui->canvas->bounds, 2, 2));
    ui_draw_popup(ui->canvas, box);
    Rect rest = rect_inset(box, MENU_PADDING, MENU_PADDING);
    canvas_text(ui->canvas, rect_inset(rect_cut_top(&rest, ENTRY_HEIGHT, 0), GAP, 0),
                item_title(client_catalog(client), board->seen.item),
                STYLE(TEXT_STRONG, .colour = COLOUR_ACCENT));
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        Rect row = rect_cut_top(&rest, ENTRY_HEIGHT, 0);
        Widget widget = ui_widget(ui, row, entry->label);
        ui_face(ui, row, widget, LOOK_QUIET);
        canvas_text(ui->canvas, rect_inset(row, GAP, 0), entry->label,
                    STYLE(.colour = entry->verb == BAG_DESTROY ? COLOUR_BAD : COLOUR_TEXT));
        if (widget.activated) choose(board, *entry);
    }
    if (ui->event.kind == INPUT_PRESS && button_is_on_mouse(ui->event.button) &&
        !rect_holds(box, ui->pointer))
        slot_board_let_go(board);
}

static void run_question(SlotBoard *board) {
    Ui *ui = board->ui;
    const Client *client = board->controller->client;
    /* What has joined the stack since the player chose it is spared. */
    Stack stack = board->seen;
    stack.count = MIN(stack.count, client->own.bag.slots[board->from].count);
    char what[BLOCK_NAME_SIZE + 16];
    text_format(what, sizeof what, "%d \u00d7 %s", stack.count,
                item_title(client_catalog(client), stack.item));

    canvas_rect(ui->canvas, ui->canvas->bounds, colour_faded(COLOUR_NIGHT, 0.6F));
    Rect panel = ui_panel(ui, 420, 196), footer = rect_cut_bottom(&panel, ROW_HEIGHT, GAP);
    canvas_text(ui->canvas, rect_cut_top(&panel, 34, 12), "Throw this away?", STYLE(.size = TEXT_HEADING));
    Rect row = rect_cut_top(&panel, 52, 0), slot = rect_cut_left(&row, 52, 12);
    canvas_box(ui->canvas, slot, CORNER, colour_faded(COLOUR_WHITE, 0.07F));
    item_draw_icon(ui->canvas, slot, board->tiles, stack.item);
    canvas_text(ui->canvas, rect_cut_top(&row, 28, 0), what, STYLE(.size = TEXT_STRONG));
    canvas_text(ui->canvas, row, "It will be gone for good.", STYLE(.colour = COLOUR_MUTED));
    if (ui_button_from_right(ui, &footer, "Throw away", LOOK_DANGER))
        slot_board_request(board, BAG_DESTROY, PLACE_BAG, stack.count);
    if (ui_button_from_right(ui, &footer, "Keep it", LOOK_PLAIN)) slot_board_let_go(board);
    ui_focus_first(ui);
}

void slot_menu_run(SlotBoard *board) {
    if (board->grip == GRIP_MENU) run_menu(board);
    else run_question(board);
}
