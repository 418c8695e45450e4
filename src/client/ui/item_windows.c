#include "client/ui/item_windows.h"

#include "client/ui/hud.h"
#include "client/ui/item_tip.h"
#include "common/base/text.h"

#define STAT_HEIGHT 46.0F
#define COLOUR_FLAME ((Rgba){255, 128, 40, 255})

void item_window_grid(SlotBoard *board, Rect room, Place first, int count, int columns) {
    Rect row = {0};
    for (int i = 0; i < count; i++) {
        if (i % columns == 0)
            row = rect_cut_top(&room, rect_column(room, 0, columns, SLOT_GAP).width, SLOT_GAP);
        slot_board_slot(board, rect_column(row, i % columns, columns, SLOT_GAP), "slot",
                        (Place)((int)first + i), "");
        if (!i && first == PLACE_BAG) ui_focus_first(board->ui);
    }
}

/* A slot whose centre is some pitches from a point. */
static Rect slot_at(Point centre, float across, float down, float pitch) {
    return rect_around((Point){centre.x + across * pitch, centre.y + down * pitch}, pitch - SLOT_GAP,
                       pitch - SLOT_GAP);
}

static void draw_stats(Canvas *canvas, Rect row, const Client *client) {
    static const char *const TITLES[STAT_COUNT] = {"Damage", "Health", "Armour"};
    Stats stats = bag_stats(client_catalog(client), &client->own.bag);
    char values[STAT_COUNT][32];
    text_format(values[STAT_DAMAGE], sizeof *values, "%d", stats.values[STAT_DAMAGE]);
    text_format(values[STAT_HEALTH], sizeof *values, "%u/%d", client->own.vitals.health,
                stats.values[STAT_HEALTH]);
    text_format(values[STAT_ARMOUR], sizeof *values, "%d%%", stats.values[STAT_ARMOUR]);
    for (int stat = 0; stat < STAT_COUNT; stat++) {
        Rect tile = rect_column(row, stat, STAT_COUNT, SLOT_GAP);
        canvas_box(canvas, tile, CORNER, colour_faded(COLOUR_NIGHT, 0.5F));
        tile = rect_inset(tile, 0, 3);
        canvas_text(canvas, rect_cut_top(&tile, 18, 0), TITLES[stat],
                    STYLE(TEXT_SMALL, ALIGN_CENTRE, .colour = COLOUR_MUTED));
        canvas_text(canvas, tile, values[stat], STYLE(TEXT_STRONG, .align = ALIGN_CENTRE));
    }
}

void item_window_character(SlotBoard *board, Rect room, float pitch) {
    static const struct {
        GearSlot slot;
        const char *title;
        float across, down;
    } GEAR[] = {{GEAR_HEAD, "Head", 0, -1},
                {GEAR_MAIN_HAND, "Main hand", -1, 0},
                {GEAR_BODY, "Body", 0, 0},
                {GEAR_OFF_HAND, "Off hand", 1, 0},
                {GEAR_FEET, "Feet", 0, 1}};
    Canvas *canvas = board->ui->canvas;
    const Client *client = board->controller->client;
    char armour[64];
    text_format(armour, sizeof armour, "Armour stops %d%% of each blow",
                bag_stats(client_catalog(client), &client->own.bag).values[STAT_ARMOUR]);
    canvas_text(canvas, rect_cut_bottom(&room, 18, 4), armour,
                STYLE(TEXT_SMALL, ALIGN_CENTRE, .colour = COLOUR_MUTED));
    draw_stats(canvas, rect_cut_bottom(&room, STAT_HEIGHT, GAP), client);
    pitch = fmaxf(pitch, (room.height + SLOT_GAP) / 3);
    for (size_t i = 0; i < COUNT_OF(GEAR); i++)
        slot_board_slot(board, slot_at(rect_centre(room), GEAR[i].across, GEAR[i].down, pitch),
                        GEAR[i].slot == GEAR_MAIN_HAND ? "main hand" : "slot",
                        bag_gear_place(&client->own.bag, GEAR[i].slot), GEAR[i].title);
}

static float share_of(uint32_t part, uint32_t whole) {
    return whole ? fminf((float)part / (float)whole, 1) : 0;
}

/* It burns down from the top. */
static void draw_flame(Canvas *canvas, Rect rect, float share) {
    Point base = rect_centre(rect);
    symbol_draw_flame(canvas, base, rect.height, (Rgba){48, 54, 68, 255});
    canvas->clip = rect_cut_bottom(&rect, rect.height * share, 0);
    float height = 2 * (rect_bottom(canvas->clip) - base.y);
    symbol_draw_flame(canvas, base, height, COLOUR_FLAME);
    symbol_draw_flame(canvas, (Point){base.x, base.y + height * 0.19F}, height * 0.52F, COLOUR_ACCENT);
    canvas->clip = canvas->bounds;
}

static void describe_furnace(const Client *client, FurnaceProgress progress, char *out, size_t size) {
    const Stack *slots = client->own.bag.slots;
    const Craft *craft = catalog_smelting(client_catalog(client), slots[PLACE_FURNACE_IN].item);
    Stack made = slots[PLACE_FURNACE_OUT];
    if (!craft) text_copy(out, size, "Put what is to be smelted or cooked at the top, and fuel below.");
    else if (progress.fuel_left_ms && progress.smelt_ms)
        text_format(out, size, "%s in %u s", item_title(client_catalog(client), craft->result),
                    (progress.smelt_ms - progress.smelted_ms + 999) / 1000);
    else if (made.count && (made.item != craft->result || slots[PLACE_FURNACE_FUEL].count))
        text_copy(out, size, "Take out what it has made.");
    else text_copy(out, size, slots[PLACE_FURNACE_FUEL].count ? "" : "It needs fuel.");
}

void item_window_furnace(SlotBoard *board, Rect room, float pitch) {
    Canvas *canvas = board->ui->canvas;
    const Client *client = board->controller->client;
    FurnaceProgress progress = belongings_furnace(&client->own, client->now);
    char state[BLOCK_NAME_SIZE + 32];
    describe_furnace(client, progress, state, sizeof state);
    canvas_paragraph(canvas, rect_cut_bottom(&room, 36, 6), state,
                     STYLE(TEXT_SMALL, ALIGN_CENTRE, .colour = COLOUR_MUTED));

    Point centre = rect_centre(room);
    pitch = fmaxf(pitch, fminf(room.height / 3, room.width / 4.6F));
    slot_board_slot(board, slot_at(centre, -1.5F, -1, pitch), "slot", PLACE_FURNACE_IN, "Input");
    draw_flame(canvas, rect_inset(slot_at(centre, -1.5F, 0, pitch), 4, 4),
               share_of(progress.fuel_left_ms, progress.fuel_ms));
    slot_board_slot(board, slot_at(centre, -1.5F, 1, pitch), "slot", PLACE_FURNACE_FUEL, "Fuel");
    Rect arrow = rect_around(centre, 1.7F * pitch, 16);
    symbol_draw(canvas, SYMBOL_PLAY, rect_centre(rect_cut_right(&arrow, 10, 2)), COLOUR_MUTED);
    ui_progress(board->ui, rect_inset(arrow, 0, 4), share_of(progress.smelted_ms, progress.smelt_ms));
    slot_board_slot(board, slot_at(centre, 1.5F, 0, pitch), "slot", PLACE_FURNACE_OUT, "Result");
}
