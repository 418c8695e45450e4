#include "client/ui/hud.h"

#include "common/base/text.h"

#include <string.h>

#define SLOT_SIZE 52.0F
#define MARGIN 10.0F
#define PADDING 6.0F

enum { CHAT_ROWS = 8, CHAT_ROWS_TYPING = 18, CHAT_SECONDS = 12, NOTICE_SECONDS = 3, NAME_RANGE = 96 };

static const Rgba WHITE = {255, 255, 255, 255}, GOLD = {255, 222, 130, 255}, RED = {255, 150, 140, 255};
static const Rgba SHADE = {14, 18, 28, 140}, PANEL = {14, 18, 28, 205}, BURIED = {34, 31, 33, 255};

static void label(Canvas *canvas, float x, float y, const char *text, Rgba colour) {
    canvas_rect(canvas, (Rect){x, y, canvas_text_width(canvas, text) + 2 * PADDING, CANVAS_LINE_HEIGHT},
                SHADE);
    canvas_text(canvas, x + PADDING, y, text, colour);
}

static void centred_label(Canvas *canvas, float x, float y, const char *text) {
    label(canvas, x - canvas_text_width(canvas, text) / 2 - PADDING, y, text, WHITE);
}

static int count_rows(Canvas *canvas, const char *text, float width) {
    int rows = 0;
    for (; *text; rows++) text += canvas_text_fit(canvas, text, width);
    return rows;
}

/* Wraps text so that its last row ends at `bottom`, and returns where its first begins. */
static float paragraph(Canvas *canvas, float x, float bottom, float width, bool centred, const char *text,
                       Rgba colour) {
    float top = bottom - (float)count_rows(canvas, text, width) * CANVAS_LINE_HEIGHT;
    for (int row = 0; *text; row++) {
        char part[LINE_TEXT_SIZE];
        size_t length = canvas_text_fit(canvas, text, width);
        text_format(part, sizeof part, "%.*s", (int)length, text);
        float y = top + (float)row * CANVAS_LINE_HEIGHT;
        if (centred) centred_label(canvas, x, y, part);
        else label(canvas, x, y, part, colour);
        text += length;
    }
    return top;
}

static void draw_crosshair(Canvas *canvas) {
    float x = canvas->width / 2, y = canvas->height / 2;
    for (int border = 1; border >= 0; border--) {
        float arm = 8 + (float)border, half = 1 + (float)border;
        Rgba colour = border ? (Rgba){0, 0, 0, 90} : WHITE;
        canvas_rect(canvas, (Rect){x - arm, y - half, 2 * arm, 2 * half}, colour);
        canvas_rect(canvas, (Rect){x - half, y - arm, 2 * half, 2 * arm}, colour);
    }
}

static void draw_hotbar(Canvas *canvas, const HudState *state) {
    const Client *client = state->client;
    float left = (canvas->width - HOTBAR_SLOTS * SLOT_SIZE) / 2, top = canvas->height - SLOT_SIZE - MARGIN;
    for (int slot = 0; slot < HOTBAR_SLOTS; slot++) {
        Rect rect = {left + (float)slot * SLOT_SIZE + 2, top + 2, SLOT_SIZE - 4, SLOT_SIZE - 4};
        canvas_rect(canvas, rect, SHADE);
        if (slot == client->selected)
            canvas_frame(canvas, (Rect){rect.x - 2, top, SLOT_SIZE, SLOT_SIZE}, 3, WHITE);
        if (client->hotbar[slot] != CELL_AIR)
            canvas_block(canvas, rect.x + rect.width / 2, rect.y + rect.height / 2, 36, client->hotbar[slot],
                         state->tiles);
    }
    if (client->now - state->controller->notice_at < NOTICE_SECONDS)
        paragraph(canvas, canvas->width / 2, top - PADDING, canvas->width - 4 * MARGIN, true,
                  state->controller->notice, WHITE);
}

static void draw_names(Canvas *canvas, const HudState *state) {
    const Others *others = &state->client->others;
    for (const Other *other = others->items; others->count && other < others->items + others->count;
         other++) {
        Vec3 above = vec3_add(other->position, (Vec3){{0, 1.95, 0}});
        double distance = vec3_distance(above, state->camera->eyes);
        float x, y;
        if (other_is_in_sight(other) && distance > 0.6 && distance < NAME_RANGE &&
            camera_project(state->camera, above, &x, &y))
            centred_label(canvas, x / canvas->scale, y / canvas->scale - CANVAS_LINE_HEIGHT, other->name);
    }
}

static void draw_typed(Canvas *canvas, const char *typed, float y, float width) {
    /* Of a line that is too long, only the last row shows. */
    for (size_t row; typed[row = canvas_text_fit(canvas, typed, width - PADDING)];) typed += row;
    canvas_rect(canvas, (Rect){MARGIN, y, width + 2 * PADDING, CANVAS_LINE_HEIGHT}, PANEL);
    canvas_text(canvas, MARGIN + PADDING, y, typed, WHITE);
    canvas_rect(
        canvas,
        (Rect){MARGIN + PADDING + canvas_text_width(canvas, typed) + 1, y + 3, 2, CANVAS_LINE_HEIGHT - 6},
        GOLD);
}

static void draw_chat(Canvas *canvas, const HudState *state) {
    const Client *client = state->client;
    bool typing = state->controller->typing;
    float width = MIN(canvas->width - 4 * MARGIN, 600),
          bottom = canvas->height - SLOT_SIZE - 2 * MARGIN - 2 * CANVAS_LINE_HEIGHT - PADDING;
    if (typing) draw_typed(canvas, state->controller->typed, bottom + 4, width);
    float limit = bottom - (float)(typing ? CHAT_ROWS_TYPING : CHAT_ROWS) * CANVAS_LINE_HEIGHT;
    for (size_t i = client->chat.count; i-- > 0 && bottom > limit;) {
        const ChatLine *line = &client->chat.items[i];
        if (!typing && client->now - line->heard_at > CHAT_SECONDS) break;
        Rgba colour = line->text[0] == '*' ? GOLD : text_starts_with(line->text, "error:") ? RED : WHITE;
        bottom = paragraph(canvas, MARGIN, bottom, width, false, line->text, colour);
    }
}

static void draw_debug(Canvas *canvas, const HudState *state) {
    const Client *client = state->client;
    Vec3 at = client->self.body.position;
    char lines[5][128];
    text_format(lines[0], sizeof *lines, "position %.2f  %.2f  %.2f", at.x, at.y, at.z);
    text_format(lines[1], sizeof *lines, "yaw %.0f, pitch %.0f", client->controls.yaw,
                client->controls.pitch);
    text_format(lines[2], sizeof *lines, "frame %.1f ms", state->frame_ms);
    text_format(lines[3], sizeof *lines, "%zu chunks, %zu quads drawn", client->world->chunks.count,
                state->quads_drawn);
    text_format(lines[4], sizeof *lines, "ping %u ms", link_stats(client->link).round_trip_ms);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        label(canvas, MARGIN, MARGIN + (float)i * CANVAS_LINE_HEIGHT, lines[i], WHITE);
}

static void draw_keys(Canvas *canvas) {
    static const struct {
        const char *does, *how;
        int key_count;
        Action keys[4];
    } ROWS[] = {
        {"Walk", "", 4, {ACTION_FORWARD, ACTION_LEFT, ACTION_BACK, ACTION_RIGHT}},
        {"Jump, swim", "", 1, {ACTION_JUMP}},
        {"Fly", "twice", 1, {ACTION_JUMP}},
        {"Sprint", "", 1, {ACTION_SPRINT}},
        {"Sneak, descend", "", 1, {ACTION_SNEAK}},
        {"Dig, place, pick", "Left, right, middle click", 0, {0}},
        {"Hotbar", "1 to 9, wheel", 0, {0}},
        {"Other blocks", "", 1, {ACTION_NEXT_BLOCK}},
        {"Chat", "", 1, {ACTION_CHAT}},
        {"Free the mouse", "", 1, {ACTION_ESCAPE}},
    };
    size_t row_count = COUNT_OF(ROWS);
    Rect panel = {canvas->width - 380 - MARGIN, MARGIN, 380,
                  (float)row_count * CANVAS_LINE_HEIGHT + 2 * MARGIN};
    canvas_rect(canvas, panel, SHADE);
    for (size_t row = 0; row < row_count; row++) {
        Buffer keys = {0};
        for (int i = 0; i < ROWS[row].key_count; i++)
            buffer_printf(&keys, "%s ", input_label(ROWS[row].keys[i]));
        buffer_printf(&keys, "%s", ROWS[row].how);
        float y = panel.y + MARGIN + (float)row * CANVAS_LINE_HEIGHT;
        canvas_text(canvas, panel.x + MARGIN, y, ROWS[row].does, WHITE);
        canvas_text(canvas, panel.x + 165, y, buffer_text(&keys), GOLD);
        buffer_free(&keys);
    }
}

static void draw_message(Canvas *canvas, const char *text) {
    paragraph(canvas, canvas->width / 2, canvas->height / 2 - 2 * CANVAS_LINE_HEIGHT, canvas->width * 0.8F,
              true, text, WHITE);
}

void hud_draw(Canvas *canvas, const HudState *state) {
    const Client *client = state->client;
    if (client->state != CLIENT_PLAYING) {
        canvas_rect(canvas, (Rect){0, 0, canvas->width, canvas->height}, SHADE);
        draw_message(canvas, client->state == CLIENT_ENDED ? client->ending.text : "Joining\u2026");
        return;
    }
    /* From inside a block, all its faces look away, and the world would show through. */
    Cell at_eyes = view_cell(&client->world->view, block_at(state->camera->eyes));
    if (at_eyes != CELL_UNLOADED && registry_block(client->world->registry, at_eyes)->draw == DRAW_OPAQUE)
        canvas_rect(canvas, (Rect){0, 0, canvas->width, canvas->height}, BURIED);
    if (state->controller->hides_hud && !state->controller->typing) return;
    draw_names(canvas, state);
    draw_crosshair(canvas);
    draw_hotbar(canvas, state);
    draw_chat(canvas, state);
    if (state->controller->shows_debug) draw_debug(canvas, state);
    if (state->shows_keys) draw_keys(canvas);
    if (!movement_can_step(&client->self.body, &client->world->view))
        draw_message(canvas, "Waiting for the land\u2026");
    else if (state->shows_keys && !state->controller->captured)
        draw_message(canvas, "Click to play, or close the window to leave");
}
