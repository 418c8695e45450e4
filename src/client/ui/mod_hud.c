#include "client/ui/mod_hud.h"

#include "client/ui/hud.h"

#define LINE_GAP 3.0F
#define TEXT_MARGIN 2.0F

/* The shares are of the screen. They keep the places apart, whatever a mod writes. */
static const struct {
    TextAlign align;
    TextSize size;
    bool rises;
    float width_share, height_share;
} PLACES[HUD_PLACE_COUNT] = {
    [HUD_TOP_LEFT] = {ALIGN_LEFT, TEXT_BODY, false, 0.28F, 0.7F},
    [HUD_TOP] = {ALIGN_CENTRE, TEXT_STRONG, false, 0.4F, 0.3F},
    [HUD_TOP_RIGHT] = {ALIGN_RIGHT, TEXT_BODY, false, 0.28F, 0.7F},
    [HUD_CENTRE] = {ALIGN_CENTRE, TEXT_HEADING, true, 0.4F, 0.3F},
    [HUD_BOTTOM] = {ALIGN_CENTRE, TEXT_BODY, true, 0.5F, 0.25F},
};

typedef struct Pill {
    const HudText *line;
    float width, height;
} Pill;

float mod_hud_draw(Canvas *canvas, const ModView *view, HudPlace place, float edge) {
    Rect room = rect_inset(canvas->bounds, HUD_MARGIN, 0);
    TextStyle style = {PLACES[place].size, PLACES[place].align, .shadow = true};
    Pill pills[HUD_TEXTS_MAX];
    int count = 0;
    float total = 0;
    for (const HudText *line = view->lines; line < view->lines + HUD_TEXTS_MAX; line++) {
        if (line->place != place || !line->text[0]) continue;
        float width = fminf(canvas_text_width(canvas, line->text, style.size) + 1,
                            room.width * PLACES[place].width_share - 2 * GAP);
        float height = fminf(canvas_paragraph_height(canvas, line->text, style.size, width),
                             room.height * PLACES[place].height_share - total);
        if (height < text_line_height(style.size)) break;
        pills[count++] = (Pill){line, width + 2 * GAP, height + 2 * TEXT_MARGIN};
        total += height + 2 * TEXT_MARGIN + LINE_GAP;
    }
    room.y = PLACES[place].rises ? edge - total : edge;
    for (const Pill *pill = pills; pill < pills + count; pill++) {
        Rect box = rect_cut_top(&room, pill->height, LINE_GAP);
        box.x += (box.width - pill->width) * (float)style.align / 2;
        box.width = pill->width;
        style.colour = (Rgba){pill->line->colour[0], pill->line->colour[1], pill->line->colour[2], 255};
        canvas_box(canvas, box, 6, COLOUR_SHADE);
        canvas_paragraph(canvas, rect_inset(box, GAP, TEXT_MARGIN), pill->line->text, style);
    }
    return total;
}
