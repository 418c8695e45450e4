#include "client/ui/slot_board.h"

#include "client/ui/item_picture.h"
#include "client/ui/item_tip.h"
#include "client/ui/slot_menu.h"

/* A hand that clicks is never quite still. */
#define DRAG_DISTANCE 6.0F

static const Bag *bag_of(const SlotBoard *board) { return &board->controller->client->own.bag; }

static const Catalog *catalog_of(const SlotBoard *board) { return client_catalog(board->controller->client); }

static bool is_lifted(const SlotBoard *board) {
    return board->grip == GRIP_DRAGGED || board->grip == GRIP_CARRIED;
}

static bool is_asking(const SlotBoard *board) {
    return board->grip == GRIP_MENU || board->grip == GRIP_QUESTION;
}

static int lifted_count(const SlotBoard *board) {
    int count = bag_of(board)->slots[board->from].count;
    return board->ui->shift ? (count + 1) / 2 : count;
}

void slot_board_let_go(SlotBoard *board) {
    if (is_asking(board)) board->ui->focus = board->focus_before;
    board->grip = GRIP_NONE;
}

void slot_board_request(SlotBoard *board, BagVerb verb, Place to, int count) {
    controller_request(board->controller, (BagRequest){verb, board->from, to, .count = (uint32_t)count});
    board->ui->clicked = true;
    slot_board_let_go(board);
}

static bool is_event(const Ui *ui, InputKind kind, Button button) {
    return ui->event.kind == kind && ui->event.button == button;
}

void slot_board_begin(SlotBoard *board) {
    Ui *ui = board->ui;
    Error why;
    BagRequest check = {BAG_USE, board->from, .seen_from = board->seen};
    if (board->grip && (!bag_check_seen(bag_of(board), &check, &why) || ui->event.kind == INPUT_FOCUS_LOST ||
                        ui_take(ui, MENU_BACK)))
        slot_board_let_go(board);
    if (board->grip == GRIP_PRESSED &&
        hypotf(ui->pointer.x - board->gripped_at.x, ui->pointer.y - board->gripped_at.y) > DRAG_DISTANCE)
        board->grip = GRIP_DRAGGED;
    if (board->grip == GRIP_CARRIED && !ui->steers_focus) slot_board_let_go(board);
    board->pointed = PLACE_COUNT;
    board->chosen = false;
    ui->inert |= is_asking(board);
}

static bool would_take(const SlotBoard *board, Place place) {
    Bag trial = *bag_of(board);
    BagRequest request = {BAG_MOVE, board->from, place, .count = (uint32_t)lifted_count(board)};
    Stack taken, spilled;
    Error why;
    bag_note_seen(&trial, &request);
    return bag_apply(catalog_of(board), &trial, &request, &taken, &spilled, &why);
}

/* True for a stack that the lifted item would join, and for a slot that is there for its like. */
static bool is_meant_for(const SlotBoard *board, Place place) {
    const Bag *bag = bag_of(board);
    const ItemType *type = catalog_item(catalog_of(board), board->seen.item);
    return place >= PLACE_FURNACE_IN || (type->slot && place == bag_gear_place(bag, type->slot)) ||
           (type->stack_size > 1 && stack_same_kind(bag->slots[place], board->seen));
}

static void draw_hint(Canvas *canvas, Rect rect, const char *hint) {
    float height = canvas_paragraph_height(canvas, hint, TEXT_SMALL, rect.width);
    canvas_paragraph(canvas, rect_around(rect_centre(rect), rect.width, height), hint,
                     STYLE(TEXT_SMALL, ALIGN_CENTRE, .colour = COLOUR_FAINT));
}

void slot_board_slot(SlotBoard *board, Rect rect, const char *name, Place place, const char *hint) {
    Ui *ui = board->ui;
    Canvas *canvas = ui->canvas;
    ui->scope = (int)place;
    Widget widget = ui_widget(ui, rect, name);
    ui->scope = 0;
    bool pointed = !ui->inert && (ui->steers_focus ? widget.focused : rect_holds(rect, ui->pointer));
    if (pointed) {
        board->pointed = place;
        board->pointed_rect = rect;
        board->chosen = widget.activated && ui->steers_focus;
    }

    Stack stack = bag_of(board)->slots[place];
    bool is_source = board->grip > GRIP_PRESSED && place == board->from;
    canvas_box(canvas, rect, CORNER, colour_faded(COLOUR_WHITE, pointed ? 0.18F : 0.07F));
    if (!stack.count) draw_hint(canvas, rect, hint);
    if (is_source && is_lifted(board)) stack_take(&stack, lifted_count(board));
    item_draw_stack(canvas, rect, board->tiles, board->controller->client, stack);
    if (place == bag_main_hand(bag_of(board))) canvas_outline(canvas, rect, CORNER, 2, COLOUR_MUTED);

    if (is_source) {
        canvas_outline(canvas, rect, CORNER, 1, colour_faded(COLOUR_ACCENT, 0.7F));
    } else if (is_lifted(board) && !would_take(board, place)) {
        canvas_box(canvas, rect, CORNER, colour_faded(COLOUR_PANEL, 0.7F));
        if (pointed) canvas_outline(canvas, rect, CORNER, 2, COLOUR_BAD);
        return;
    } else if (is_lifted(board) && (pointed || is_meant_for(board, place))) {
        canvas_box(canvas, rect, CORNER, colour_faded(COLOUR_GOOD, 0.12F));
        canvas_outline(canvas, rect, CORNER, 2, COLOUR_GOOD);
    }
    if (pointed && ui->steers_focus) canvas_outline(canvas, rect, CORNER, 2, COLOUR_ACCENT);
}

static void take_hold(SlotBoard *board, Grip grip) {
    Ui *ui = board->ui;
    board->follows_click = board->has_clicked && board->from == board->pointed && ui->event.clicks > 1;
    board->has_clicked = false;
    board->from = board->pointed;
    board->seen = bag_of(board)->slots[board->pointed];
    board->grip = board->seen.count ? grip : GRIP_NONE;
    board->gripped_at = ui->steers_focus ? rect_centre(board->pointed_rect) : ui->pointer;
    board->focus_before = ui->focus;
    ui->event = (InputEvent){0};
}

static void act_at_once(SlotBoard *board, BagVerb verb, Place to, int most) {
    take_hold(board, GRIP_PRESSED);
    if (board->grip) slot_board_request(board, verb, to, MIN(board->seen.count, most));
}

/* An empty slot takes what the hotbar has, so the key works both ways. */
static void swap_with_hotbar(SlotBoard *board, Place hotbar) {
    Place other = board->pointed;
    if (other == hotbar) return;
    if (bag_of(board)->slots[other].count) other = hotbar;
    else board->pointed = hotbar;
    act_at_once(board, BAG_MOVE, other, STACK_SIZE_MAX);
}

static void act_on_pointed(SlotBoard *board, Action action) {
    Ui *ui = board->ui;
    bool sends = (board->chosen && ui->shift) || is_event(ui, INPUT_PRESS, BUTTON_PAD_Y);
    if (sends) act_at_once(board, BAG_SEND, PLACE_BAG, STACK_SIZE_MAX);
    else if (board->chosen) take_hold(board, GRIP_CARRIED);
    else if (is_event(ui, INPUT_PRESS, BUTTON_MOUSE_LEFT)) take_hold(board, GRIP_PRESSED);
    else if (is_event(ui, INPUT_PRESS, BUTTON_MOUSE_RIGHT) || ui_take(ui, MENU_BACKSPACE))
        take_hold(board, GRIP_MENU);
    else if (ui_take(ui, MENU_DELETE)) take_hold(board, GRIP_QUESTION);
    else if (action == ACTION_DROP)
        act_at_once(board, BAG_DROP, PLACE_BAG, ui->event.control ? STACK_SIZE_MAX : 1);
    else if (action >= ACTION_SLOT_1 && action <= ACTION_SLOT_9)
        swap_with_hotbar(board, (Place)(PLACE_HOTBAR + (action - ACTION_SLOT_1)));
}

static void end_click(SlotBoard *board) {
    int count = bag_of(board)->slots[board->from].count;
    board->has_clicked = !board->ui->shift && !board->follows_click;
    if (board->ui->shift) slot_board_request(board, BAG_SEND, PLACE_BAG, count);
    else if (board->follows_click) slot_board_request(board, BAG_USE, PLACE_BAG, 1);
    else slot_board_let_go(board);
}

static void put_down(SlotBoard *board, bool outside) {
    if (outside) slot_board_request(board, BAG_DROP, PLACE_BAG, lifted_count(board));
    else if (board->pointed == PLACE_COUNT || board->pointed == board->from) slot_board_let_go(board);
    else slot_board_request(board, BAG_MOVE, board->pointed, lifted_count(board));
}

static void act(SlotBoard *board, bool outside) {
    Ui *ui = board->ui;
    bool released = is_event(ui, INPUT_RELEASE, BUTTON_MOUSE_LEFT);
    Action action = bindings_action_in_menu(&board->controller->preferences->bindings, &ui->event);
    if (!board->grip) {
        if (board->pointed != PLACE_COUNT) act_on_pointed(board, action);
        else if (action >= ACTION_SLOT_1 && action <= ACTION_SLOT_9)
            controller_select(board->controller, (int)action - ACTION_SLOT_1);
    } else if (is_event(ui, INPUT_PRESS, BUTTON_MOUSE_RIGHT)) {
        slot_board_let_go(board);
    } else if (released && board->pointed == board->from && board->grip == GRIP_PRESSED) {
        end_click(board);
    } else if (released || board->chosen) {
        put_down(board, outside);
    }
}

static void draw_lifted(const SlotBoard *board, bool outside) {
    Canvas *canvas = board->ui->canvas;
    Stack stack = bag_of(board)->slots[board->from];
    stack.count = (uint16_t)lifted_count(board);
    Point at = board->ui->pointer;
    if (board->grip == GRIP_CARRIED)
        at = (Point){rect_right(board->pointed_rect) - 10, board->pointed_rect.y + 6};
    Rect rect = rect_around(at, 50, 50);
    canvas_shadow(canvas, rect_inset(rect, 6, 6), CORNER, 10, colour_faded(COLOUR_NIGHT, 0.6F));
    item_draw_stack(canvas, rect, board->tiles, board->controller->client, stack);
    if (outside)
        canvas_text(canvas, rect_around((Point){at.x, rect_bottom(rect) + 10}, 200, 20), "Drop on the ground",
                    STYLE(TEXT_SMALL, ALIGN_CENTRE, .shadow = true));
}

void slot_board_end(SlotBoard *board, bool points_outside) {
    Ui *ui = board->ui;
    if (is_asking(board)) {
        ui->inert = false;
        slot_menu_run(board);
        return;
    }
    bool outside = board->grip == GRIP_DRAGGED && points_outside;
    act(board, outside);
    if (is_lifted(board)) draw_lifted(board, outside);
    else if (!board->grip && board->pointed != PLACE_COUNT && bag_of(board)->slots[board->pointed].count)
        item_tip_draw(ui->canvas, board->pointed_rect, catalog_of(board),
                      bag_of(board)->slots[board->pointed]);
}
