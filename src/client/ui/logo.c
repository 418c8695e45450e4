#include "client/ui/logo.h"

#include "common/base/random.h"

enum { ROWS = 7, COLUMNS = 28, GRAINS = 4, DEPTH = 3 };

/* clang-format off */
static const char PLAN[ROWS][COLUMNS + 1] = {
    "##  ## ##### ##    ## ##  ##",
    "##  ## ##    ##    ## ### ##",
    "##  ## ##    ## ## ## ######",
    "###### ####  ## ## ## ######",
    "##  ## ##    ######## ## ###",
    "##  ## ##    ###  ### ##  ##",
    "##  ## ##### ##    ## ##  ##",
};
/* clang-format on */

static bool is_block(int column, int row) {
    return column >= 0 && column < COLUMNS && row >= 0 && row < ROWS && PLAN[row][column] == '#';
}

static float noise(int x, int y, int layer) { return (float)(random_at(7, x, y, layer) % 256) / 255; }

/* Pale stone, lit from the top left, with turf on what is open to the sky. */
static Rgba grain_colour(int x, int y) {
    static const Rgba PALE = {246, 242, 230, 255}, DARK = {172, 170, 176, 255}, TURF = {136, 208, 84, 255},
                      DEEP_TURF = {78, 156, 60, 255};
    int column = x / GRAINS, row = y / GRAINS, across = x % GRAINS, down = y % GRAINS;
    int turf = row == 0 ? 2 + (int)(noise(x, 0, 1) * 2.4F) : 0;
    if (down < turf) return colour_mix(TURF, DEEP_TURF, (float)down * 0.22F + noise(x, y, 0) * 0.3F);
    float darkness =
        0.5F * (float)y / (ROWS * GRAINS) + 0.22F * noise(column, row, 2) + 0.14F * noise(x, y, 0);
    if (turf && down == turf) darkness += 0.5F;
    if ((across == GRAINS - 1 && !is_block(column + 1, row)) ||
        (down == GRAINS - 1 && !is_block(column, row + 1)))
        darkness += 0.25F;
    if (across == 0 && !is_block(column - 1, row)) darkness -= 0.2F;
    return colour_mix(PALE, DARK, CLAMP(darkness, 0, 1));
}

static void draw_silhouette(Canvas *canvas, Point corner, float edge, float grown, Rgba colour) {
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            if (is_block(column, row))
                canvas_rect(canvas,
                            rect_inset((Rect){corner.x + (float)column * edge, corner.y + (float)row * edge,
                                              edge, edge},
                                       -grown, -grown),
                            colour);
}

/* A grain is a whole number of pixels, or they would differ in size. */
Point logo_size(const Canvas *canvas, float height) {
    float grain = fmaxf(roundf(height / (ROWS * GRAINS) * canvas->scale), 1) / canvas->scale;
    return (Point){grain * (COLUMNS * GRAINS + DEPTH / 2.0F), grain * ROWS * GRAINS};
}

void logo_draw(Canvas *canvas, Rect box) {
    float edge = box.height / ROWS, grain = edge / GRAINS;
    for (int outline = 1; outline >= 0; outline--)
        for (int depth = DEPTH; depth >= 0; depth--) {
            Rgba side = colour_mix((Rgba){112, 110, 126, 255}, (Rgba){62, 62, 80, 255}, (float)depth / DEPTH);
            draw_silhouette(canvas, (Point){box.x + (float)depth * grain / 2, box.y + (float)depth * grain},
                            edge, (float)outline * grain * 0.75F, outline ? COLOUR_NIGHT : side);
        }
    for (int y = 0; y < ROWS * GRAINS; y++)
        for (int x = 0; x < COLUMNS * GRAINS; x++)
            if (is_block(x / GRAINS, y / GRAINS))
                canvas_rect(canvas, (Rect){box.x + (float)x * grain, box.y + (float)y * grain, grain, grain},
                            grain_colour(x, y));
}
