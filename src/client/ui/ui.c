#include "client/ui/ui.h"

#include "common/base/random.h"
#include "common/base/text.h"

#define GLOW_SECONDS 0.09
#define DOUBLE_CLICK_SECONDS 0.3
#define WHEEL_STEP 48.0F
#define ENDLESS 1e6F
/* Room around a scrolling area for focus rings, and beside it for the bar. */
#define RING_ROOM 4.0F
#define BAR_ROOM 14.0F

void ui_free(Ui *ui) { ARRAY_FREE(ui->targets); }

void ui_observe(Ui *ui, const InputEvent *event) {
    bool by_mouse = event->kind == INPUT_MOTION || button_is_on_mouse(event->button);
    if (by_mouse && ui->canvas->scale > 0)
        ui->pointer = (Point){event->x / ui->canvas->scale, event->y / ui->canvas->scale};
    if (event->kind == INPUT_PRESS)
        ui->device = by_mouse ? DEVICE_MOUSE : button_is_on_pad(event->button) ? DEVICE_PAD : DEVICE_KEYS;
    if (event->across || event->down) ui->device = DEVICE_MOUSE;
    if (event->button) ui->shift = event->shift;
    /* A letter or Shift goes with whatever was pointing before it. */
    bool steers = (event->key >= MENU_UP && event->key <= MENU_SPACE) || event->key == MENU_TAB;
    if (ui->device != DEVICE_KEYS || steers) ui->steers_focus = ui->device != DEVICE_MOUSE;
    if (event->kind == INPUT_FOCUS_LOST) ui->held = 0;
}

void ui_begin(Ui *ui, const InputEvent *event, double now) {
    ui->event = event ? *event : (InputEvent){0};
    ui->had_event = event != NULL;
    ui->was_composing = ui->composing;
    ui->composing = false;
    ui->now = now;
    ui->targets.count = 0;
    ui->first_focus = 0;
    ui->scope = 0;
    ui->inert = false;
}

bool ui_take(Ui *ui, MenuKey key) {
    bool once_only = key == MENU_ACCEPT || key == MENU_SPACE || key == MENU_BACK;
    /* While text is being composed, the keys are for the input method. */
    if (ui->inert || ui->was_composing || ui->event.key != key ||
        (once_only && ui->event.kind == INPUT_REPEAT))
        return false;
    ui->event = (InputEvent){0};
    return true;
}

int ui_take_wheel(Ui *ui, Rect rect) {
    if (ui->inert || ui->event.kind != INPUT_WHEEL || !rect_holds(rect, ui->pointer)) return 0;
    int notches = ui->event.down;
    ui->event = (InputEvent){0};
    return notches;
}

static WidgetId id_of(const Ui *ui, const char *name) {
    return random_mix(text_hash(name) + (uint64_t)ui->scope);
}

static bool is_click(const Ui *ui, InputKind kind) {
    return ui->event.kind == kind && ui->event.button == BUTTON_MOUSE_LEFT;
}

static float glow_of(Ui *ui, WidgetId id) {
    if (ui->lit != id) ui->lit_at = ui->now;
    ui->lit = id;
    return (float)fmin(0.3 + (ui->now - ui->lit_at) / GLOW_SECONDS, 1);
}

Widget ui_mouse_widget(Ui *ui, Rect rect, const char *name) {
    Widget widget = {.id = id_of(ui, name)};
    if (ui->inert) return widget;
    bool under = rect_holds(rect_overlap(rect, ui->canvas->clip), ui->pointer);
    /* The second half of a double click is not meant for whatever the first has put in that place. */
    bool is_stray = ui->event.clicks > 1 && ui->last_pressed != widget.id &&
                    ui->event.seconds < ui->pressed_at + DOUBLE_CLICK_SECONDS;
    widget.pressed = under && is_click(ui, INPUT_PRESS) && !is_stray;
    if (widget.pressed) {
        ui->held = ui->last_pressed = widget.id;
        ui->pressed_at = ui->event.seconds;
    }
    widget.held = ui->held == widget.id;
    widget.activated = widget.held && under && is_click(ui, INPUT_RELEASE);
    if (ui->device == DEVICE_MOUSE && (ui->held ? widget.held : under)) widget.glow = glow_of(ui, widget.id);
    return widget;
}

Widget ui_widget(Ui *ui, Rect rect, const char *name) {
    Widget widget = ui_mouse_widget(ui, rect, name);
    if (ui->inert) return widget;
    ARRAY_PUSH(ui->targets, (UiTarget){widget.id, rect, ui->scroll});
    if (widget.pressed) ui->focus = widget.id;
    widget.focused = ui->focus == widget.id;
    widget.ringed = widget.focused && ui->device != DEVICE_MOUSE;
    if (widget.ringed) widget.glow = glow_of(ui, widget.id);
    widget.activated |= widget.focused && (ui_take(ui, MENU_ACCEPT) || ui_take(ui, MENU_SPACE));
    return widget;
}

void ui_focus_first(Ui *ui) {
    if (!ui->inert && ui->targets.count) ui->first_focus = ui->targets.items[ui->targets.count - 1].id;
}

void ui_focus(Ui *ui, const char *name) {
    ui->focus = id_of(ui, name);
    ui->reveals_focus = true;
}

bool ui_has_focus(const Ui *ui, const char *name) { return !ui->inert && ui->focus == id_of(ui, name); }

/* The space between two spans, which is negative where they overlap. */
static float span_gap(float a, float a_size, float b, float b_size) {
    return fmaxf(b - (a + a_size), a - (b + b_size));
}

/* Lower is better. What lies behind comes last and farthest first, so that the focus wraps around. */
static float cost_of_move(const UiTarget *from, const UiTarget *to, MenuKey key) {
    Rect a = from->rect, b = to->rect;
    bool upright = key == MENU_UP || key == MENU_DOWN, leaves_list = from->scroll != to->scroll;
    if (leaves_list && to->scroll && !rect_holds(to->scroll->view, rect_centre(b))) return INFINITY;
    float ahead = key == MENU_DOWN    ? b.y - rect_bottom(a)
                  : key == MENU_UP    ? a.y - rect_bottom(b)
                  : key == MENU_RIGHT ? b.x - rect_right(a)
                                      : a.x - rect_right(b);
    float aside = upright ? span_gap(a.x, a.width, b.x, b.width) : span_gap(a.y, a.height, b.y, b.height);
    if (!upright && (ahead < -1 || aside >= 0)) return INFINITY;
    float drift = upright ? fminf(fabsf(rect_centre(a).x - rect_centre(b).x), fabsf(a.x - b.x)) : 0;
    float cost = ahead + (fmaxf(aside, 0) + drift) / 64;
    return ahead < -1 ? 2 * ENDLESS + cost : leaves_list && from->scroll ? ENDLESS + cost : cost;
}

static size_t neighbour(const Ui *ui, size_t from, MenuKey key) {
    size_t best = from;
    float least = INFINITY;
    for (size_t i = 0; i < ui->targets.count; i++) {
        float cost =
            i == from ? INFINITY : cost_of_move(&ui->targets.items[from], &ui->targets.items[i], key);
        if (cost >= least) continue;
        least = cost;
        best = i;
    }
    return best;
}

static void reveal(const UiTarget *target) {
    if (!target->scroll) return;
    Rect view = target->scroll->view;
    /* With the next row showing too, it is plain that there is more. */
    float margin = fminf(ROW_HEIGHT, fmaxf((view.height - target->rect.height) / 2, 0));
    target->scroll->offset += fmaxf(rect_bottom(target->rect) + margin - rect_bottom(view), 0) +
                              fminf(target->rect.y - margin - view.y, 0);
}

static size_t find_target(const Ui *ui, WidgetId id) {
    size_t at = 0;
    while (at < ui->targets.count && ui->targets.items[at].id != id) at++;
    return at;
}

void ui_end(Ui *ui) {
    if (is_click(ui, INPUT_RELEASE)) ui->held = 0;
    size_t count = ui->targets.count, at = find_target(ui, ui->focus);
    /* A screen that has just changed gets another pass before its focus is judged. */
    if (!count || (at == count && ui->had_event)) return;
    if (at == count) at = find_target(ui, ui->first_focus) % count;

    MenuKey key = ui->event.key;
    size_t next = at;
    if (key == MENU_TAB) next = (at + (ui->event.shift ? count - 1 : 1)) % count;
    else if (key >= MENU_UP && key <= MENU_RIGHT) next = neighbour(ui, at, key);
    ui->focus = ui->targets.items[next].id;
    if (next != at || ui->reveals_focus) reveal(&ui->targets.items[next]);
    ui->reveals_focus = false;
}

static void run_scroll_bar(Ui *ui, Scroll *scroll) {
    Rect view = scroll->view, track = {rect_right(view) + RING_ROOM, view.y, BAR_ROOM, view.height};
    float length = fmaxf(view.height * view.height / scroll->content_height, 28),
          travel = view.height - length;
    float hidden = scroll->content_height - view.height;
    if (travel <= 0) return;
    Rect thumb = {track.x + 3, view.y + travel * scroll->offset / hidden, 5, length};
    Widget bar = ui_mouse_widget(ui, track, "scroll bar");
    float along = ui->pointer.y - thumb.y;
    if (bar.pressed) ui->grip = along >= 0 && along < length ? along : length / 2;
    if (bar.held) scroll->offset = CLAMP((ui->pointer.y - ui->grip - view.y) / travel, 0, 1) * hidden;
    canvas_box(ui->canvas, (Rect){thumb.x, view.y, thumb.width, view.height}, 3,
               colour_faded(COLOUR_WHITE, 0.05F));
    canvas_box(ui->canvas, thumb, 3, colour_faded(COLOUR_WHITE, 0.25F + 0.3F * bar.glow));
}

Rect ui_scroll_begin(Ui *ui, Scroll *scroll, Rect view) {
    scroll->view = view;
    scroll->offset += (float)ui_take_wheel(ui, rect_inset(view, -BAR_ROOM, 0)) * WHEEL_STEP;
    if (ui_take(ui, MENU_PAGE_DOWN)) scroll->offset += view.height - ROW_HEIGHT;
    if (ui_take(ui, MENU_PAGE_UP)) scroll->offset -= view.height - ROW_HEIGHT;
    scroll->offset = fmaxf(fminf(scroll->offset, scroll->content_height - view.height), 0);
    if (scroll->content_height > view.height + 1) run_scroll_bar(ui, scroll);
    ui->scroll = scroll;
    ui->canvas->clip = rect_inset(view, -RING_ROOM, -RING_ROOM);
    return (Rect){view.x, view.y - scroll->offset, view.width, ENDLESS};
}

void ui_scroll_end(Ui *ui, Rect rest) {
    ui->scroll->content_height = rest.y - (ui->scroll->view.y - ui->scroll->offset);
    ui->scroll = NULL;
    ui->scope = 0;
    ui->canvas->clip = ui->canvas->bounds;
}
