/** @file
 *  Glyphs from the system's sans-serif font, with fallback to any other font that has the character.
 */
#pragma once

#include "common/base/error.h"

#include <stdint.h>

typedef struct Font Font;

typedef struct GlyphBitmap {
    int width, height;
    int left, top; /**< From the pen on the baseline to the top left corner; up is positive. */
    int advance;
    int row_bytes;
    const uint8_t *coverage; /**< Lasts until the next glyph. */
} GlyphBitmap;

/** Returns NULL if the system has no font; the caller ends with font_close(). */
Font *font_open(Error *error);

void font_close(Font *font);

/** A character that no font has comes back as the main font's empty box. */
GlyphBitmap font_render(Font *font, int32_t character, int size_px);
