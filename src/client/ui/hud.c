#include "client/ui/hud.h"

#include "client/ui/item_picture.h"
#include "client/ui/mod_hud.h"
#include "client/ui/name_tags.h"
#include "client/ui/player_list.h"
#include "client/ui/survival_hud.h"
#include "common/base/text.h"

#include <string.h>

#define FADE_SECONDS 0.5
/* What the notice takes above the hotbar, and a creature's health at the top. */
#define NOTICE_HEIGHT 34.0F
#define TARGET_HEIGHT 48.0F

enum {
    CHAT_ROWS = 8,
    CHAT_SECONDS = 12,
    NEWS_LINES = 3,
    NEWS_SECONDS = 6,
    NOTICE_SECONDS = 3,
    NAME_RANGE = 96
};

float hud_opacity(double age, double lifetime) { return (float)CLAMP((lifetime - age) / FADE_SECONDS, 0, 1); }

static Rect tag_box(Canvas *canvas, Point centre, const char *text, TextSize size) {
    float width = fminf(canvas_text_width(canvas, text, size), canvas->bounds.width - 4 * PADDING);
    return rect_around(centre, width, text_line_height(size) + 2);
}

void hud_draw_tag(Canvas *canvas, Point centre, const char *text, TextSize size) {
    Rect box = tag_box(canvas, centre, text, size);
    canvas_box(canvas, rect_inset(box, -GAP, 0), 6, COLOUR_SHADE);
    canvas_text(canvas, box, text, STYLE(size, .align = ALIGN_CENTRE));
}

static void draw_crosshair(Canvas *canvas) {
    Point centre = rect_centre(canvas->bounds);
    for (int border = 1; border >= 0; border--) {
        float length = 16 + 2 * (float)border, thickness = 2 + 2 * (float)border;
        Rgba colour = border ? (Rgba){0, 0, 0, 70} : COLOUR_WHITE;
        canvas_rect(canvas, rect_around(centre, length, thickness), colour);
        canvas_rect(canvas, rect_around(centre, thickness, length), colour);
    }
}

void hud_draw_slot_number(Canvas *canvas, Rect rect, int slot) {
    canvas_text(canvas, (Rect){rect.x + 5, rect.y + 3, 12, 14}, (char[]){(char)('1' + slot), 0},
                STYLE(TEXT_SMALL, .colour = COLOUR_MUTED, .shadow = true));
}

void hud_draw_slot(Canvas *canvas, Rect rect, const Client *client, int slot, const Tiles *tiles) {
    bool selected = slot == client->own.bag.selected;
    canvas_box(canvas, rect, CORNER, colour_faded(COLOUR_WHITE, selected ? 0.24F : 0.08F));
    Stack stack = client->own.bag.slots[PLACE_HOTBAR + slot];
    if (client->own.vitals.creative) item_draw_icon(canvas, rect, tiles, stack.item);
    else item_draw_stack(canvas, rect, tiles, client, stack);
    if (selected) canvas_outline(canvas, rect_inset(rect, -2, -2), CORNER + 2, 3, COLOUR_WHITE);
}

static void draw_hotbar(Canvas *canvas, const HudState *state) {
    const Controller *controller = state->controller;
    Point centre = {canvas->bounds.width / 2, canvas->bounds.height - HUD_MARGIN - HOTBAR_HEIGHT / 2};
    Rect bar = rect_around(centre, HOTBAR_WIDTH, HOTBAR_HEIGHT);
    canvas_box(canvas, bar, CORNER + SLOT_GAP, COLOUR_SHADE);
    for (int slot = 0; slot < HOTBAR_SLOTS; slot++)
        hud_draw_slot(canvas, rect_column(rect_inset(bar, SLOT_GAP, SLOT_GAP), slot, HOTBAR_SLOTS, SLOT_GAP),
                      controller->client, slot, scene_tiles(state->scene));
    survival_hud_draw_vitals(canvas, bar, controller->client);
    if (!controller->client->own.vitals.creative) bar.y -= VITALS_HEIGHT;
    canvas->opacity = hud_opacity(controller->client->now - controller->notice_at, NOTICE_SECONDS);
    if (controller->notice[0])
        hud_draw_tag(canvas, (Point){centre.x, bar.y - 20}, controller->notice, TEXT_BODY);
    canvas->opacity = 1;
}

static TextSize name_size(double distance) { return distance < 24 ? TEXT_BODY : TEXT_SMALL; }

static void draw_names(Canvas *canvas, const Others *others, Camera *camera) {
    NameTags tags = {0};
    for (size_t i = 0; i < others->count; i++) {
        const Other *other = &others->items[i];
        Vec3 above = vec3_add(other->position, (Vec3){{0, other->trail[0].state.dead ? 0.7 : 2, 0}});
        double distance = vec3_distance(above, camera->eyes);
        float x, y;
        if (!other_is_in_sight(other) || distance <= 0.6 || distance >= NAME_RANGE ||
            !camera_project(camera, above, &x, &y))
            continue;
        Point centre = {x / canvas->scale, y / canvas->scale - 12};
        Rect box = tag_box(canvas, centre, other->name, name_size(distance));
        ARRAY_PUSH(tags, (NameTag){distance, box, other->name});
    }
    name_tags_thin(&tags, canvas->bounds);
    for (size_t i = 0; i < tags.count; i++) {
        const NameTag *tag = &tags.items[i];
        hud_draw_tag(canvas, rect_centre(tag->box), tag->name, name_size(tag->distance));
    }
    ARRAY_FREE(tags);
}

Rect hud_chat_place(const Canvas *canvas) {
    float bottom = canvas->bounds.height - HOTBAR_HEIGHT - VITALS_HEIGHT - HUD_MARGIN - GAP;
    return (Rect){HUD_MARGIN, bottom - 34, fminf(canvas->bounds.width - 2 * HUD_MARGIN, 600), 34};
}

void hud_draw_chat(Canvas *canvas, Rect area, const Client *client, size_t skipped, bool whole) {
    float width = area.width - 2 * GAP;
    canvas->clip = area;
    for (size_t i = client->chat.count - MIN(skipped, client->chat.count);
         i-- > 0 && area.height >= text_line_height(TEXT_BODY);) {
        const ChatLine *line = &client->chat.items[i];
        canvas->opacity = whole ? 1 : hud_opacity(client->now - line->heard_at, CHAT_SECONDS);
        if (canvas->opacity <= 0) break;
        Rect box = rect_cut_bottom(&area, canvas_paragraph_height(canvas, line->text, TEXT_BODY, width), 2);
        float used = fminf(canvas_text_width(canvas, line->text, TEXT_BODY), width);
        if (!whole) canvas_box(canvas, (Rect){box.x, box.y, used + 2 * GAP, box.height}, 5, COLOUR_SHADE);
        Rgba colour = line->text[0] == '*'                     ? COLOUR_ACCENT
                      : text_starts_with(line->text, "error:") ? COLOUR_BAD
                                                               : COLOUR_TEXT;
        canvas_paragraph(canvas, rect_inset(box, GAP, 0), line->text, STYLE(.colour = colour));
    }
    canvas->opacity = 1;
    canvas->clip = canvas->bounds;
}

void hud_keep_recent_chat(Client *client) {
    for (size_t i = client->chat.count; i-- > 0 && client->chat.count - i <= CHAT_ROWS;)
        if (client->now - client->chat.items[i].heard_at < CHAT_SECONDS)
            client->chat.items[i].heard_at = client->now;
}

static void draw_recent_chat(Canvas *canvas, const Client *client, float lift) {
    Rect area = hud_chat_place(canvas);
    area.height = CHAT_ROWS * (text_line_height(TEXT_BODY) + 2);
    area.y -= area.height + GAP + lift;
    hud_draw_chat(canvas, area, client, 0, false);
}

static void draw_news_line(Canvas *canvas, float *bottom, const char *text, float opacity) {
    float width =
        fminf(canvas_text_width(canvas, text, TEXT_BODY) + 1, fminf(canvas->bounds.width - 40, 800));
    float height = canvas_paragraph_height(canvas, text, TEXT_BODY, width);
    if (opacity <= 0 || !*text || *bottom < text_line_height(TEXT_BODY) / 2) return;
    Rect box = {(canvas->bounds.width - width) / 2, fmaxf(*bottom - height - 3, 4), width, height};
    *bottom = box.y - 7;
    canvas->opacity = opacity;
    ui_draw_popup(canvas, rect_inset(box, -12, -3));
    canvas_paragraph(canvas, box, text, STYLE(.align = ALIGN_CENTRE, .colour = COLOUR_ACCENT));
    canvas->opacity = 1;
}

void hud_draw_news(Canvas *canvas, float bottom, const Controller *controller, double since) {
    const Client *client = controller->client;
    size_t count = MIN(client->chat.count, NEWS_LINES);
    bool tells_notice = controller->notice_at > since;
    bottom = fmaxf(bottom, text_line_height(TEXT_BODY));
    for (size_t i = 1; i <= count; i++) {
        const ChatLine *line = &client->chat.items[client->chat.count - i];
        if (line->heard_at <= since) break;
        /* A refusal comes both ways. */
        tells_notice &= strcmp(line->text, controller->notice) != 0;
        draw_news_line(canvas, &bottom, line->text, hud_opacity(client->now - line->heard_at, NEWS_SECONDS));
    }
    if (tells_notice)
        draw_news_line(canvas, &bottom, controller->notice,
                       hud_opacity(client->now - controller->notice_at, NOTICE_SECONDS));
}

/* This and draw_hints() return the height that they take, with a gap. */
static float draw_debug(Canvas *canvas, const HudState *state) {
    enum { LINES = 5 };
    const Client *client = state->controller->client;
    Vec3 at = client->self.body.position;
    char lines[LINES][128];
    text_format(lines[0], sizeof *lines, "position %.2f  %.2f  %.2f", at.x, at.y, at.z);
    text_format(lines[1], sizeof *lines, "yaw %.0f, pitch %.0f", client->controls.yaw,
                client->controls.pitch);
    text_format(lines[2], sizeof *lines, "frame %.1f ms", state->frame_ms);
    text_format(lines[3], sizeof *lines, "%zu chunks, %zu quads drawn", client->world->chunks.count,
                scene_quads_drawn(state->scene));
    text_format(lines[4], sizeof *lines, "ping %u ms", link_stats(client->link).round_trip_ms);
    float width = 240, height = text_line_height(TEXT_SMALL);
    for (int i = 0; i < LINES; i++) width = fmaxf(width, canvas_text_width(canvas, lines[i], TEXT_SMALL));
    Rect box = {HUD_MARGIN, HUD_MARGIN, width + 2 * GAP, LINES * height + 2 * GAP};
    canvas_box(canvas, box, CORNER, COLOUR_SHADE);
    box = rect_inset(box, GAP, GAP);
    for (int i = 0; i < LINES; i++)
        canvas_text(canvas, rect_cut_top(&box, height, 0), lines[i], STYLE(.size = TEXT_SMALL));
    return LINES * height + 3 * GAP;
}

typedef enum Audience { FOR_SURVIVAL = 1, FOR_CREATIVE = 2, FOR_BOTH = 3, FOR_NEWCOMER = 4 } Audience;

typedef struct Hint {
    const char *does;
    unsigned audience;
    int count;
    Action actions[4];
} Hint;

static const Hint HINTS[] = {
    {"Walk", FOR_BOTH, 4, {ACTION_FORWARD, ACTION_LEFT, ACTION_BACK, ACTION_RIGHT}},
    {"Jump; twice to fly", FOR_CREATIVE, 1, {ACTION_JUMP}},
    {"Jump", FOR_SURVIVAL, 1, {ACTION_JUMP}},
    {"Dig, strike", FOR_BOTH, 1, {ACTION_DIG}},
    {"Place, use", FOR_BOTH, 1, {ACTION_PLACE}},
    {"All items", FOR_CREATIVE, 1, {ACTION_BLOCKS}},
    {"Bag", FOR_BOTH | FOR_NEWCOMER, 1, {ACTION_BAG}},
    {"Recipes", FOR_SURVIVAL | FOR_NEWCOMER, 1, {ACTION_BLOCKS}},
    {"Map", FOR_BOTH, 1, {ACTION_MAP}},
    {"Chat", FOR_BOTH, 1, {ACTION_CHAT}},
    {"Menu", FOR_BOTH, 0, {0}},
};

static void draw_hint(Canvas *canvas, Rect row, const Hint *hint, const HudState *state) {
    const Bindings *bindings = &state->controller->preferences->bindings;
    /* Of a gamepad's four directions, one is enough to point at the stick. */
    for (int key = state->on_pad ? MIN(hint->count, 1) : hint->count; key-- > 0;)
        ui_keycap(canvas, &row, bindings_label(bindings, hint->actions[key], state->on_pad).text);
    if (!hint->count) ui_keycap(canvas, &row, state->on_pad ? "Start" : "Esc");
    canvas_text(canvas, row, hint->does, STYLE(.size = TEXT_SMALL));
}

/* Once the list has faded, a newcomer to survival keeps its two rows about the bag. */
static float draw_hints(Canvas *canvas, const HudState *state) {
    bool creative = state->controller->client->own.vitals.creative, whole = state->hint_opacity > 0;
    if (!whole && (creative || !state->controller->reminders.is_new)) return 0;
    unsigned audience = !whole ? FOR_NEWCOMER : creative ? FOR_CREATIVE : FOR_SURVIVAL;
    const float row_height = 26, width = whole ? 230.0F : state->on_pad ? 170.0F : 120.0F;
    Rect panel = {canvas->bounds.width - width - HUD_MARGIN, HUD_MARGIN, width, 2 * GAP};
    for (size_t i = 0; i < COUNT_OF(HINTS); i++)
        panel.height += HINTS[i].audience & audience ? row_height : 0;
    float height = panel.height + GAP;
    canvas->opacity = whole ? state->hint_opacity : 1;
    canvas_box(canvas, panel, CORNER + 2, COLOUR_SHADE);
    panel = rect_inset(panel, 12, GAP);
    for (size_t i = 0; i < COUNT_OF(HINTS); i++)
        if (HINTS[i].audience & audience)
            draw_hint(canvas, rect_cut_top(&panel, row_height, 0), &HINTS[i], state);
    canvas->opacity = 1;
    return height;
}

void hud_cover_if_buried(Canvas *canvas, const Client *client, const Camera *camera) {
    Cell cell = view_cell(&client->world->view, block_at(camera->eyes));
    const BlockType *type = registry_block(client->world->registry, cell);
    if (cell != CELL_UNLOADED && block_is_opaque(type))
        canvas_rect(canvas, canvas->bounds, (Rgba){34, 31, 33, 255});
}

void hud_draw(Canvas *canvas, const HudState *state) {
    const Client *client = state->controller->client;
    survival_hud_draw_notes(canvas, state);
    draw_names(canvas, &client->others, scene_camera(state->scene));
    if (state->shows_crosshair) draw_crosshair(canvas);
    draw_hotbar(canvas, state);
    const ModView *mods = &client->mods;
    bool lists_players = controller_holds(state->controller, ACTION_PLAYERS);
    float above_hotbar = canvas->bounds.height - HUD_MARGIN - HOTBAR_HEIGHT - VITALS_HEIGHT - NOTICE_HEIGHT;
    if (state->shows_chat)
        draw_recent_chat(canvas, client, mod_hud_draw(canvas, mods, HUD_BOTTOM, above_hotbar));
    mod_hud_draw(canvas, mods, HUD_TOP_LEFT,
                 HUD_MARGIN + (state->shows_debug ? draw_debug(canvas, state) : 0));
    mod_hud_draw(canvas, mods, HUD_TOP_RIGHT,
                 HUD_MARGIN + (state->shows_hints && !lists_players ? draw_hints(canvas, state) : 0));
    mod_hud_draw(canvas, mods, HUD_TOP, HUD_MARGIN + (state->controller->target ? TARGET_HEIGHT : 0));
    mod_hud_draw(canvas, mods, HUD_CENTRE, canvas->bounds.height / 2 - PADDING);
    if (lists_players) player_list_draw(canvas, client);
    if (!movement_can_step(&client->self.body, &client->world->view))
        hud_draw_tag(canvas, (Point){canvas->bounds.width / 2, canvas->bounds.height / 3},
                     "Waiting for the land\u2026", TEXT_BODY);
}
