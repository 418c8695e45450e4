#include "client/ui/symbols.h"

enum { STROKES_MAX = 8 };

/* From x, y to x, y, and how much thicker than usual. A stroke that starts at 0, 0 ends a symbol. */
static const float STROKES[][STROKES_MAX][5] = {
    [SYMBOL_BACK] = {{3, -7, -4, 0}, {-4, 0, 3, 7}},
    [SYMBOL_PLAY] = {{-3, -6, 3, 0}, {3, 0, -3, 6}},
    [SYMBOL_CROSS] = {{-5, -5, 5, 5}, {5, -5, -5, 5}},
    [SYMBOL_BIN] = {{-7, -5, 7, -5},
                    {-2, -7.5F, 2, -7.5F},
                    {-5, -5, -4, 7},
                    {5, -5, 4, 7},
                    {-4, 7, 4, 7},
                    {0, -1, 0, 3}},
    [SYMBOL_KEYBOARD] = {{-9, -6, 9, -6},
                         {9, -6, 9, 6},
                         {9, 6, -9, 6},
                         {-9, 6, -9, -6},
                         {-4, 2.5F, 4, 2.5F},
                         {-4.5F, -2, -4.5F, -2},
                         {0, -2, 0, -2},
                         {4.5F, -2, 4.5F, -2}},
    [SYMBOL_PLUS] = {{-6, 0, 6, 0}, {0, -6, 0, 6}},
    [SYMBOL_MINUS] = {{-6, 0, 6, 0}},
    [SYMBOL_HEART] =
        {{-3, -2, -0.5F, 1.3F, 6}, {3, -2, 0.5F, 1.3F, 6}, {-5, 1, 0, 6}, {5, 1, 0, 6}, {0, 1, 0, 4.5F, 1}},
    [SYMBOL_SHIELD] = {{0, -7, 5.5F, -5},
                       {5.5F, -5, 5, 2},
                       {5, 2, 0, 7},
                       {0, 7, -5, 2},
                       {-5, 2, -5.5F, -5},
                       {-5.5F, -5, 0, -7}},
    [SYMBOL_BUBBLES] = {{-3, 2.5F, -3, 2.5F, 6}, {4, -2, 4, -2, 3.5F}, {-1, -5.5F, -1, -5.5F, 1.5F}},
    [SYMBOL_GRAVE] = {{0, -2, 0, 1, 7.5F}, {-3, 1, -3, 5, 1.5F}, {3, 1, 3, 5, 1.5F}, {-6, 6, 6, 6}},
};

void symbol_draw(Canvas *canvas, Symbol symbol, Point centre, Rgba colour) {
    for (int i = 0; i < STROKES_MAX; i++) {
        const float *at = STROKES[symbol][i];
        if (at[0] == 0 && at[1] == 0) break;
        canvas_line(canvas, (Point){centre.x + at[0], centre.y + at[1]},
                    (Point){centre.x + at[2], centre.y + at[3]}, 1.8F + at[4], colour);
    }
}

/* A heap of discs that shrink and sway on the way up. */
void symbol_draw_flame(Canvas *canvas, Point centre, float height, Rgba colour) {
    enum { DISCS = 24 };
    for (int i = 0; i < DISCS; i++) {
        float up = (float)i / DISCS;
        Point at = {centre.x + height * 0.07F * up * sinf(up * 7), centre.y + height * (0.18F - 0.68F * up)};
        canvas_disc(canvas, at, height * 0.32F * (1 - up), colour);
    }
}

void symbol_draw_signal(Canvas *canvas, Point centre, int ping_ms) {
    int lit = ping_ms < 0 ? 0 : 1 + (ping_ms < 300) + (ping_ms < 150) + (ping_ms < 70);
    Rgba colour = lit > 2 ? COLOUR_GOOD : lit == 2 ? COLOUR_ACCENT : COLOUR_BAD;
    for (int bar = 0; bar < 4; bar++) {
        float height = 5 + 3 * (float)bar;
        canvas_box(canvas, (Rect){centre.x - 9 + 5 * (float)bar, centre.y + 7 - height, 3, height}, 1,
                   bar < lit ? colour : colour_faded(COLOUR_WHITE, 0.16F));
    }
}

void symbol_draw_spinner(Canvas *canvas, Point centre, double now) {
    enum { DOTS = 8 };
    for (int i = 0; i < DOTS; i++) {
        float turn = (float)i / DOTS, angle = turn * 2 * (float)M_PI, age = (float)fmod(now + 1 - turn, 1);
        canvas_disc(canvas, (Point){centre.x + 7 * sinf(angle), centre.y - 7 * cosf(angle)}, 1.7F,
                    colour_faded(COLOUR_ACCENT, 1 - age * 0.85F));
    }
}
