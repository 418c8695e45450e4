/** @file
 *  The glyphs that have been drawn so far, packed into one texture.
 */
#pragma once

#include "client/gl/texture.h"
#include "client/platform/font.h"
#include "common/base/memory.h"

/** A glyph is kept at each of GLYPH_PHASES places within a pixel, so that letters are evenly spaced. */
enum { GLYPH_ATLAS_EDGE = 2048, GLYPH_PHASES = 4 };

typedef struct Glyph {
    uint64_t key;
    int x, y;          /**< In the texture. */
    GlyphBitmap shape; /**< Without its coverage. */
} Glyph;

typedef struct GlyphAtlas {
    Font *font;
    GLuint texture;
    ARRAY(Glyph) glyphs; /**< By key. */
    int pen_x, pen_y, row_height;
    bool full;
} GlyphAtlas;

/** The caller ends with glyph_atlas_close(), even after a failure. */
bool glyph_atlas_open(GlyphAtlas *atlas, Error *error);

void glyph_atlas_close(GlyphAtlas *atlas);

/** Call between frames. Starts afresh if the texture is full. */
void glyph_atlas_begin(GlyphAtlas *atlas);

Glyph glyph_atlas_get(GlyphAtlas *atlas, GlyphId id, int size_px, int phase);
