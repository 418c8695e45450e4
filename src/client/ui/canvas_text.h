/** @file
 *  Words on a canvas, in the few sizes that the interface uses.
 */
#pragma once

#include "client/ui/canvas.h"

typedef enum TextSize { TEXT_BODY, TEXT_SMALL, TEXT_STRONG, TEXT_HEADING } TextSize;

typedef enum TextAlign { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } TextAlign;

/** All zero is body text in the usual colour, from the left. */
typedef struct TextStyle {
    TextSize size;
    TextAlign align;
    Rgba colour;
    bool shadow;
} TextStyle;

/** Writes a TextStyle in place: `STYLE(.size = TEXT_SMALL)`. */
#define STYLE(...) ((TextStyle){__VA_ARGS__})
#define STYLE_BODY STYLE(.size = TEXT_BODY)
#define STYLE_NOTE STYLE(.size = TEXT_SMALL, .colour = COLOUR_MUTED)

float text_line_height(TextSize size);

/** Draws one line of UTF-8, halfway down a box. One that is too long for it ends in an ellipsis. */
void canvas_text(Canvas *canvas, Rect box, const char *text, TextStyle style);

/** Wraps text from the top of a box, and leaves out rows that pass its bottom. */
void canvas_paragraph(Canvas *canvas, Rect box, const char *text, TextStyle style);

float canvas_text_width(Canvas *canvas, const char *text, TextSize size);

float canvas_paragraph_height(Canvas *canvas, const char *text, TextSize size, float width);

/** Counts the bytes of the first row of a paragraph. At least one character always fits. */
size_t canvas_text_row(Canvas *canvas, const char *text, TextSize size, float width);

/** How far from the left a caret stands that is before a byte of a line of body text. */
float canvas_text_caret(Canvas *canvas, const char *text, size_t byte);

/** Fills in behind a range of bytes of a line of body text that starts at the left of `box`. */
void canvas_text_mark(Canvas *canvas, Rect box, const char *text, size_t from, size_t to, Rgba colour);
