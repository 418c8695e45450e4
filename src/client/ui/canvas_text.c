#include "client/ui/canvas_text.h"

#include "common/base/bytes.h"
#include "common/base/text.h"

#include <string.h>

#define ELLIPSIS "\u2026"
/* The height of a capital, as a share of the size. Text looks centred when its capitals are. */
#define CAPITAL_HEIGHT 0.72F

static const struct {
    float size, line_height;
    bool bold;
} SIZES[] = {
    [TEXT_BODY] = {15, 22, false},
    [TEXT_SMALL] = {13, 18, false},
    [TEXT_STRONG] = {15, 22, true},
    [TEXT_HEADING] = {23, 32, true},
};

float text_line_height(TextSize size) { return SIZES[size].line_height; }

static int size_px(const Canvas *canvas, TextSize size) {
    return (int)fmaxf(roundf(SIZES[size].size * canvas->scale), 1);
}

static ShapedLine shape(Canvas *canvas, const char *text, TextSize size) {
    font_set_size(canvas->glyphs.font, size_px(canvas, size));
    font_set_bold(canvas->glyphs.font, SIZES[size].bold);
    return font_shape(canvas->glyphs.font, text);
}

float canvas_text_width(Canvas *canvas, const char *text, TextSize size) {
    return shape(canvas, text, size).width / canvas->scale;
}

static size_t bytes_that_fit(Canvas *canvas, const char *text, TextSize size, float width) {
    ShapedLine line = shape(canvas, text, size);
    size_t length = strlen(text), at = 0;
    /* A box that was measured for its text may have been rounded since. */
    float room = width * canvas->scale + 0.5F;
    if (line.width <= room) return length;
    /* Glyphs are in the order of the screen, and a line is cut in the order of reading. */
    float *advances = mem_alloc(length * sizeof *advances);
    for (size_t i = 0; i < line.count; i++) advances[line.glyphs[i].byte] += line.glyphs[i].advance;
    for (; at < length; at++) {
        room -= advances[at];
        if (room < 0 && at > 0 && advances[at] > 0) break;
    }
    free(advances);
    return at;
}

size_t canvas_text_row(Canvas *canvas, const char *text, TextSize size, float width) {
    size_t fit = bytes_that_fit(canvas, text, size, width), at = fit;
    if (!text[fit]) return fit;
    while (at > 0 && text[at] != ' ') at--;
    return at ? at + 1 : fit;
}

static void draw_line(Canvas *canvas, Rect box, const char *text, TextStyle style) {
    int size = size_px(canvas, style.size);
    ShapedLine line = shape(canvas, text, style.size);
    float left =
        roundf(box.x * canvas->scale + (box.width * canvas->scale - line.width) * (float)style.align / 2);
    float baseline = roundf(rect_centre(box).y * canvas->scale + (float)size * CAPITAL_HEIGHT / 2);
    Rgba colour = style.colour.a || style.colour.r ? style.colour : COLOUR_TEXT;
    for (int behind = style.shadow; behind >= 0; behind--) {
        float drop = behind ? fmaxf(roundf(canvas->scale), 1) : 0;
        for (const PlacedGlyph *placed = line.glyphs; line.count && placed < line.glyphs + line.count;
             placed++) {
            float x = left + placed->x, whole = floorf(x);
            Glyph glyph =
                glyph_atlas_get(&canvas->glyphs, placed->id, size, (int)((x - whole) * GLYPH_PHASES));
            canvas_glyph(canvas, (Point){whole + drop, baseline - roundf(placed->y) + drop}, &glyph,
                         behind ? (Rgba){0, 0, 0, (uint8_t)(colour.a * 2 / 3)} : colour);
        }
    }
}

static void draw_part(Canvas *canvas, Rect box, const char *text, size_t length, const char *ending,
                      TextStyle style) {
    while (length && text[length - 1] == ' ') length--;
    Buffer part = {0};
    buffer_printf(&part, "%.*s%s", (int)length, text, ending);
    draw_line(canvas, box, buffer_text(&part), style);
    buffer_free(&part);
}

void canvas_text(Canvas *canvas, Rect box, const char *text, TextStyle style) {
    if (rect_overlap(box, canvas->clip).height <= 0) return;
    if (!text[bytes_that_fit(canvas, text, style.size, box.width)]) {
        draw_line(canvas, box, text, style);
        return;
    }
    float room = box.width - canvas_text_width(canvas, ELLIPSIS, style.size);
    draw_part(canvas, box, text, bytes_that_fit(canvas, text, style.size, room), ELLIPSIS, style);
}

void canvas_paragraph(Canvas *canvas, Rect box, const char *text, TextStyle style) {
    float height = text_line_height(style.size);
    while (*text && box.height >= 2 * height - 1) {
        size_t length = canvas_text_row(canvas, text, style.size, box.width);
        draw_part(canvas, rect_cut_top(&box, height, 0), text, length, "", style);
        text += length;
    }
    canvas_text(canvas, rect_cut_top(&box, height, 0), text, style);
}

float canvas_paragraph_height(Canvas *canvas, const char *text, TextSize size, float width) {
    int rows = 0;
    for (; *text; rows++) text += canvas_text_row(canvas, text, size, width);
    return (float)rows * text_line_height(size);
}

/* How far into a glyph a byte lies, in pixels from its left. One glyph may stand for several letters. */
static float place_in_glyph(ShapedLine line, const PlacedGlyph *glyph, const char *text, size_t byte) {
    size_t end = strlen(text);
    for (size_t i = 0; i < line.count; i++)
        if (line.glyphs[i].byte > glyph->byte) end = MIN(end, line.glyphs[i].byte);
    float share = (float)(CLAMP(byte, glyph->byte, end) - glyph->byte) / (float)(end - glyph->byte);
    return glyph->advance * (glyph->from_right ? 1 - share : share);
}

/* The caret follows what was typed before it, whichever way that runs. */
float canvas_text_caret(Canvas *canvas, const char *text, size_t byte) {
    ShapedLine line = shape(canvas, text, TEXT_BODY);
    const PlacedGlyph *before = NULL;
    float pen = 0, left = 0;
    for (size_t i = 0; i < line.count; i++) {
        const PlacedGlyph *glyph = &line.glyphs[i];
        if (glyph->byte < byte && glyph->advance > 0 && (!before || glyph->byte >= before->byte)) {
            before = glyph;
            left = pen;
        }
        pen += glyph->advance;
    }
    return before ? (left + place_in_glyph(line, before, text, byte)) / canvas->scale : 0;
}

void canvas_text_mark(Canvas *canvas, Rect box, const char *text, size_t from, size_t to, Rgba colour) {
    ShapedLine line = shape(canvas, text, TEXT_BODY);
    for (size_t i = 0; from < to && i < line.count; i++) {
        float start = place_in_glyph(line, &line.glyphs[i], text, from) / canvas->scale,
              end = place_in_glyph(line, &line.glyphs[i], text, to) / canvas->scale;
        canvas_rect(canvas, (Rect){box.x + fminf(start, end), box.y, fabsf(end - start), box.height}, colour);
        box.x += line.glyphs[i].advance / canvas->scale;
    }
}
