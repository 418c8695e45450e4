/* The map of the land around, with the players on it. */
#include "client/app/menus.h"
#include "client/render/outfit.h"
#include "client/ui/land_map.h"
#include "common/base/text.h"

#define DRAW_SECONDS 0.012
#define ZOOM_STEP 1.4F
#define PAN_STEP 40.0F

typedef struct MapView {
    LandMap *map;
    Point centre; /* The place in the picture that is in the middle. */
    float zoom;   /* Units a block; 0 until the size of the view is known. */
    Point dragged_from;
} MapView;

static void open_map(Menus *menus, void *state, const void *argument) {
    (void)argument;
    MapView *view = state;
    view->map = land_map_create(menus->session->client, scene_tiles(menus->display->scene));
    view->centre = land_map_locate(view->map, menus->session->client->self.body.position);
}

static void close_map(void *state) { land_map_destroy(((MapView *)state)->map); }

static Point on_screen(const MapView *view, Rect frame, Point place) {
    Point middle = rect_centre(frame);
    return (Point){middle.x + (place.x - view->centre.x) * view->zoom,
                   middle.y + (place.y - view->centre.y) * view->zoom};
}

static void steer(Ui *ui, MapView *view, Rect frame, int zoom_steps) {
    static const Point PANS[] = {
        [MENU_UP] = {0, -1}, [MENU_DOWN] = {0, 1}, [MENU_LEFT] = {-1, 0}, [MENU_RIGHT] = {1, 0}};
    Widget widget = ui_mouse_widget(ui, frame, "map");
    Point pan = {0};
    if (widget.held && !widget.pressed)
        pan = (Point){view->dragged_from.x - ui->pointer.x, view->dragged_from.y - ui->pointer.y};
    view->dragged_from = ui->pointer;
    for (int key = MENU_UP; key <= MENU_RIGHT; key++)
        if (ui_take(ui, (MenuKey)key)) pan = (Point){PANS[key].x * PAN_STEP, PANS[key].y * PAN_STEP};
    if (ui_take(ui, MENU_PAGE_DOWN)) zoom_steps++;
    if (ui_take(ui, MENU_PAGE_UP)) zoom_steps--;
    zoom_steps -= ui_take_wheel(ui, frame);

    float edge = (float)land_map_picture(view->map)->width, whole = frame.height / edge;
    if (view->zoom == 0) view->zoom = fmaxf(frame.width / (edge - 4 * CHUNK_EDGE + 32), 1);
    view->zoom = fminf(fmaxf(view->zoom * powf(ZOOM_STEP, (float)zoom_steps), whole), 12);
    view->centre = (Point){CLAMP(view->centre.x + pan.x / view->zoom, 0, edge),
                           CLAMP(view->centre.y + pan.y / view->zoom, 0, edge)};
}

static void draw_marker(Canvas *canvas, Point at, double yaw, Rgba colour) {
    static const Point ARROW[] = {{0, -8}, {5.5F, 6}, {0, 2.5F}, {-5.5F, 6}, {0, -8}, {0, 2.5F}};
    float cosine = (float)cos(yaw * DEGREES), sine = (float)sin(yaw * DEGREES);
    Point points[COUNT_OF(ARROW)];
    for (size_t i = 0; i < COUNT_OF(ARROW); i++)
        points[i] = (Point){at.x + ARROW[i].x * cosine - ARROW[i].y * sine,
                            at.y + ARROW[i].x * sine + ARROW[i].y * cosine};
    for (int border = 1; border >= 0; border--)
        for (size_t i = 1; i < COUNT_OF(ARROW); i++)
            canvas_line(canvas, points[i - 1], points[i], border ? 6.5F : 3, border ? COLOUR_NIGHT : colour);
}

static void draw_players(Canvas *canvas, const MapView *view, Rect frame, const Client *client) {
    for (size_t i = 0; i < client->others.count; i++) {
        const Other *other = &client->others.items[i];
        if (!other_is_in_sight(other)) continue;
        Point at = on_screen(view, frame, land_map_locate(view->map, other->position));
        draw_marker(canvas, at, other->yaw,
                    colour_mix(outfit_of(other->name).dyes[DYE_SHIRT], COLOUR_WHITE, 0.25F));
        hud_draw_tag(canvas, (Point){at.x, at.y - 24}, other->name, TEXT_SMALL);
    }
    draw_marker(canvas, on_screen(view, frame, land_map_locate(view->map, client->self.body.position)),
                client->controls.yaw, COLOUR_WHITE);
}

static void draw_legend(Canvas *canvas, const MapView *view, Rect frame) {
    int blocks = 8;
    while ((float)blocks * view->zoom < 80) blocks *= 2;
    char text[32];
    text_format(text, sizeof text, "%d blocks", blocks);
    Rect box = {frame.x + 10, rect_bottom(frame) - 44, (float)blocks * view->zoom + 2 * GAP, 34};
    canvas_box(canvas, box, 6, COLOUR_SHADE);
    box = rect_inset(box, GAP, 5);
    canvas_rect(canvas, rect_cut_bottom(&box, 2, 2), COLOUR_TEXT);
    canvas_text(canvas, box, text, STYLE(TEXT_SMALL, .align = ALIGN_CENTRE));
    hud_draw_tag(canvas, (Point){rect_centre(frame).x, frame.y + 22}, "N", TEXT_STRONG);
}

static void run(Menus *menus, void *state) {
    MapView *view = state;
    Ui *ui = &menus->ui;
    Canvas *canvas = ui->canvas;
    const Client *client = menus->session->client;
    Rect frame = ui_panel(ui, 860, 680), tools = {frame.x + 140, frame.y, frame.width - 140, 34};
    if (ui_heading(ui, &frame, "Map") || menus_take_action(menus, ACTION_MAP)) menus_back(menus);
    int zoom_steps = 0;
    for (int step = 1; step >= -1; step -= 2) {
        Rect rect = rect_cut_right(&tools, 34, 6);
        Widget widget = ui_mouse_widget(ui, rect, step > 0 ? "closer" : "farther");
        ui_face(ui, rect, widget, LOOK_PLAIN);
        symbol_draw(canvas, step > 0 ? SYMBOL_PLUS : SYMBOL_MINUS, rect_centre(rect), COLOUR_TEXT);
        if (widget.activated) zoom_steps = step;
    }
    BlockPos at = block_at(client->self.body.position);
    char place[64];
    text_format(place, sizeof place, "x %d    y %d    z %d", at.x, at.y, at.z);
    canvas_text(canvas, rect_inset(tools, GAP, 0), place,
                STYLE(.align = ALIGN_RIGHT, .colour = COLOUR_MUTED));

    steer(ui, view, frame, zoom_steps);
    if (!ui->had_event) land_map_update(view->map, DRAW_SECONDS);
    const Picture *picture = land_map_picture(view->map);
    canvas_box(canvas, frame, CORNER, COLOUR_NIGHT);
    canvas_picture(canvas, frame, CORNER, picture,
                   rect_around(view->centre, frame.width / view->zoom, frame.height / view->zoom));
    canvas->clip = frame;
    draw_players(canvas, view, frame, client);
    draw_legend(canvas, view, frame);
    static const char *const HINTS[] = {[DEVICE_MOUSE] = "Drag to move; the wheel zooms",
                                        [DEVICE_KEYS] = "Arrows move; Page Up and Down zoom",
                                        [DEVICE_PAD] = "The stick moves; LB and RB zoom"};
    float half = canvas_text_width(canvas, HINTS[ui->device], TEXT_SMALL) / 2;
    hud_draw_tag(canvas, (Point){rect_right(frame) - half - 18, rect_bottom(frame) - 20}, HINTS[ui->device],
                 TEXT_SMALL);
    canvas->clip = canvas->bounds;
}

const Screen SCREEN_MAP = {sizeof(MapView), open_map, run, .close = close_map, .needs_life = true};
