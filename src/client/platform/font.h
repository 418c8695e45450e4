/** @file
 *  Text in any script: the system's sans-serif font, with fallback to any other that has a character,
 *  joined and ordered as its script demands.
 */
#pragma once

#include "common/base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct Font Font;

/** Names a shape within one of the fonts. Its low 16 bits are 0 for a character that no font has. */
typedef uint32_t GlyphId;

typedef struct PlacedGlyph {
    GlyphId id;
    float x, y; /**< Pixels from the start of the baseline; up is positive. */
    float advance;
    size_t byte; /**< Where its characters start in the text. */
    bool from_right;
} PlacedGlyph;

/** Glyphs from left to right. */
typedef struct ShapedLine {
    PlacedGlyph *glyphs;
    size_t count;
    float width;
} ShapedLine;

typedef struct GlyphBitmap {
    int width, height;
    int left, top; /**< From the glyph's place to the top left corner; up is positive. */
    int row_bytes;
    const uint8_t *coverage; /**< Lasts until the font is next used. */
} GlyphBitmap;

/** Returns NULL if the system has no font; the caller ends with font_close(). */
Font *font_open(Error *error);

void font_close(Font *font);

/** Must come before shaping or rendering. Changing it often costs nothing. */
void font_set_size(Font *font, int size_px);

/** Chooses the weight of the lines that are shaped from now on. */
void font_set_bold(Font *font, bool bold);

/** Lays out one line of UTF-8. Recent lines are remembered. The glyphs last until the next call. */
ShapedLine font_shape(Font *font, const char *text);

/** Draws a glyph, moved right by `shift` of a pixel. */
GlyphBitmap font_render_shifted(Font *font, GlyphId id, float shift);

static inline GlyphBitmap font_render(Font *font, GlyphId id) { return font_render_shifted(font, id, 0); }
