#include "client/ui/survival_hud.h"

#include "client/ui/item_picture.h"
#include "client/ui/item_tip.h"
#include "common/base/text.h"

#define HURT_SECONDS 0.6
#define LOW_HEALTH_SHARE 0.25F
/* On a small screen, the notes stop short of the list of controls. */
#define HINTS_HEIGHT 284.0F
#define GAUGE_HEIGHT (VITALS_HEIGHT - 4)

static int most_health(const Client *client) {
    return bag_stats(client_catalog(client), &client->own.bag).values[STAT_HEALTH];
}

static float health_share(const Client *client) {
    return (float)client->own.vitals.health / (float)most_health(client);
}

/* Draws a pill with a symbol at its left, and returns the rest. */
static Rect draw_gauge(Canvas *canvas, Rect rect, Symbol symbol, Rgba colour) {
    canvas_box(canvas, rect, rect.height, COLOUR_SHADE);
    rect = rect_inset(rect, GAP, 0);
    symbol_draw(canvas, symbol, rect_centre(rect_cut_left(&rect, 18, 5)), colour);
    return rect;
}

static void draw_bar(Canvas *canvas, Rect room, float share, Rgba colour) {
    ui_draw_bar(canvas, rect_around(rect_centre(room), room.width, 8), share, colour);
}

void survival_hud_draw_vitals(Canvas *canvas, Rect hotbar, const Client *client) {
    const Vitals *vitals = &client->own.vitals;
    if (vitals->creative || !client->own.told.revision) return;
    Rect row = {hotbar.x, hotbar.y - VITALS_HEIGHT, hotbar.width, GAUGE_HEIGHT};
    char text[32];
    Rect health = draw_gauge(canvas, rect_cut_left(&row, row.width * 0.52F, 4), SYMBOL_HEART, COLOUR_HEALTH);
    text_format(text, sizeof text, "%u / %d", vitals->health, most_health(client));
    canvas_text(canvas, rect_cut_right(&health, canvas_text_width(canvas, "000 / 000", TEXT_SMALL) + 2, 4),
                text, STYLE(TEXT_SMALL, .align = ALIGN_RIGHT));
    draw_bar(canvas, health, health_share(client), COLOUR_HEALTH);

    int armour = bag_stats(client_catalog(client), &client->own.bag).values[STAT_ARMOUR];
    text_format(text, sizeof text, "%d%%", armour);
    if (armour)
        canvas_text(canvas, draw_gauge(canvas, rect_cut_left(&row, 72, 4), SYMBOL_SHIELD, COLOUR_TEXT), text,
                    STYLE(TEXT_SMALL, .align = ALIGN_CENTRE));
    if (vitals->breath < BREATH_TICKS)
        draw_bar(
            canvas,
            draw_gauge(canvas, rect_cut_right(&row, fminf(row.width, 146), 0), SYMBOL_BUBBLES, COLOUR_BONUS),
            (float)vitals->breath / BREATH_TICKS, COLOUR_BONUS);
}

void survival_hud_draw_hurt(Canvas *canvas, const Client *client) {
    if (client->own.vitals.creative || !client->own.told.revision) return;
    float wound = client->hurt_at > 0 ? (float)(1 - (client->now - client->hurt_at) / HURT_SECONDS) : 0;
    float strength = fmaxf(wound, health_share(client) <= LOW_HEALTH_SHARE ? 0.35F : 0);
    if (strength <= 0) return;
    Rgba red = colour_faded((Rgba){190, 16, 16, 140}, strength), clear = colour_faded(red, 0);
    Rect across = canvas->bounds, down = across;
    float depth = across.height * 0.16F;
    canvas_gradient(canvas, rect_cut_left(&across, depth, 0), red, clear, true);
    canvas_gradient(canvas, rect_cut_right(&across, depth, 0), clear, red, true);
    canvas_gradient(canvas, rect_cut_top(&down, depth, 0), red, clear, false);
    canvas_gradient(canvas, rect_cut_bottom(&down, depth, 0), clear, red, false);
}

static void draw_pickups(Canvas *canvas, const HudState *state) {
    const Client *client = state->controller->client;
    const Pickup *pickups = state->controller->reminders.pickups;
    Rect rest = rect_inset(canvas->bounds, HUD_MARGIN, HUD_MARGIN);
    rest.height -= HOTBAR_HEIGHT + VITALS_HEIGHT + GAP;
    for (const Pickup *pickup = pickups; pickup < pickups + PICKUPS_KEPT && pickup->count; pickup++) {
        canvas->opacity = hud_opacity(client->now - pickup->at, PICKUP_SECONDS);
        if (canvas->opacity <= 0 || (state->hint_opacity > 0 && rest.height < HINTS_HEIGHT)) break;
        char text[BLOCK_NAME_SIZE + 16];
        text_format(text, sizeof text, "+%d  %s", pickup->count,
                    item_title(client_catalog(client), pickup->item));
        Rect row = rect_cut_bottom(&rest, 30, 3),
             note = rect_cut_right(&row, canvas_text_width(canvas, text, TEXT_BODY) + 48, 0);
        canvas_box(canvas, note, CORNER, COLOUR_SHADE);
        note = rect_inset(note, 3, 0);
        item_draw_icon(canvas, rect_cut_left(&note, note.height, 4), scene_tiles(state->scene), pickup->item);
        canvas_text(canvas, note, text, STYLE_BODY);
    }
    canvas->opacity = 1;
}

static void draw_target(Canvas *canvas, const Controller *controller) {
    const Client *client = controller->client;
    for (size_t i = 0; i < client->herd.beings.count; i++) {
        const Being *being = &client->herd.beings.items[i];
        if (being->id != controller->target || being->is_item) continue;
        const CreatureType *type = &client->world->registry->creatures.items[being->creature];
        char health[32];
        text_format(health, sizeof health, "%u / %d", being->health, type->health);
        Rect box = rect_around((Point){canvas->bounds.width / 2, HUD_MARGIN + 22}, 170, 44);
        canvas_box(canvas, box, CORNER, COLOUR_SHADE);
        box = rect_inset(box, 10, 5);
        draw_bar(canvas, rect_cut_bottom(&box, 12, 0), (float)being->health / (float)MAX(type->health, 1),
                 type->hostile ? COLOUR_HEALTH : COLOUR_GOOD);
        canvas_text(canvas, rect_cut_right(&box, canvas_text_width(canvas, health, TEXT_SMALL), 4), health,
                    STYLE(.size = TEXT_SMALL));
        canvas_text(canvas, box, type->title, STYLE(.size = TEXT_STRONG));
    }
}

/* Out of view, it keeps to the side toward which one should turn. */
static void draw_grave(Canvas *canvas, Camera *camera, BlockPos grave, uint32_t number) {
    Vec3 above = vec3_add(block_centre(grave), (Vec3){{0, 1, 0}});
    double bearing = atan2(above.x - camera->eyes.x, camera->eyes.z - above.z) - camera->yaw * M_PI / 180;
    Point at;
    bool ahead = camera_project(camera, above, &at.x, &at.y);
    if (ahead) at = (Point){at.x / canvas->scale, at.y / canvas->scale};
    else
        at = (Point){sin(bearing) > 0 ? canvas->bounds.width : 0,
                     canvas->bounds.height / 5 + (float)number * (GAUGE_HEIGHT + 2)};
    char text[48];
    text_format(text, sizeof text, "Your grave, %.0f m", vec3_distance(block_centre(grave), camera->eyes));
    Rect room = rect_inset(canvas->bounds, HUD_MARGIN, HUD_MARGIN);
    room.height -= HOTBAR_HEIGHT + VITALS_HEIGHT;
    Rect box = rect_around(at, canvas_text_width(canvas, text, TEXT_SMALL) + 42, GAUGE_HEIGHT);
    canvas_text(canvas, draw_gauge(canvas, rect_moved_into(box, room), SYMBOL_GRAVE, COLOUR_ACCENT), text,
                STYLE(.size = TEXT_SMALL));
}

void survival_hud_draw_notes(Canvas *canvas, const HudState *state) {
    const Controller *controller = state->controller;
    if (controller->client->own.vitals.creative) return;
    const GraveMarks *graves = &controller->client->own.vitals.graves;
    for (uint32_t i = 0; i < graves->count; i++)
        draw_grave(canvas, scene_camera(state->scene), graves->blocks[i], i);
    draw_pickups(canvas, state);
    draw_target(canvas, controller);
}
