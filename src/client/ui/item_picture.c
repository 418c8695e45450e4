#include "client/ui/item_picture.h"

#include "common/base/text.h"

#define ICON_SHARE 0.74F
#define COLOUR_COOLDOWN ((Rgba){104, 118, 148, 170})

void item_draw_icon(Canvas *canvas, Rect slot, const Tiles *tiles, ItemId item) {
    if (!item || rect_overlap(slot, canvas->clip).height <= 0) return;
    Icon icon = icon_of_item(tiles, item);
    canvas_icon(canvas, rect_centre(slot), slot.height * ICON_SHARE, &icon);
}

static void draw_wear(Canvas *canvas, Rect slot, float left) {
    Rect bar = {slot.x + 6, rect_bottom(slot) - 7, slot.width - 12, 3};
    canvas_box(canvas, rect_inset(bar, -1, -1), 2, COLOUR_NIGHT);
    bar.width = fmaxf(bar.width * left, 2);
    canvas_box(canvas, bar, 1, left > 0.5F ? COLOUR_GOOD : left > 0.2F ? COLOUR_ACCENT : COLOUR_HEALTH);
}

static void draw_cooldown(Canvas *canvas, Rect slot, double seconds, const ItemType *type) {
    char text[16];
    text_format(text, sizeof text, "%.0f s", ceil(seconds));
    canvas_sweep(canvas, slot, CORNER, (float)(seconds * 1000 / MAX(type->cooldown_ms, 1)), COLOUR_COOLDOWN);
    Rect tag = rect_around((Point){rect_centre(slot).x, slot.y + 10},
                           canvas_text_width(canvas, text, TEXT_SMALL) + 8, 16);
    canvas_box(canvas, tag, 5, COLOUR_NIGHT);
    canvas_text(canvas, tag, text, STYLE(TEXT_SMALL, ALIGN_CENTRE, .colour = COLOUR_ACCENT));
}

void item_draw_stack(Canvas *canvas, Rect slot, const Tiles *tiles, const Client *client, Stack stack) {
    if (!stack.count) return;
    const ItemType *type = catalog_item(client_catalog(client), stack.item);
    double cooldown = belongings_cooldown(&client->own, stack.item, client->now);
    item_draw_icon(canvas, slot, tiles, stack.item);
    if (stack.wear && type->durability)
        draw_wear(canvas, slot, 1 - (float)stack.wear / (float)type->durability);
    if (cooldown > 0) draw_cooldown(canvas, slot, cooldown, type);
    if (stack.count == 1) return;
    char count[8];
    text_format(count, sizeof count, "%d", stack.count);
    canvas_text(canvas, (Rect){slot.x - 8, rect_bottom(slot) - 18, slot.width + 4, 16}, count,
                STYLE(TEXT_STRONG, ALIGN_RIGHT, COLOUR_WHITE, .shadow = true));
}
