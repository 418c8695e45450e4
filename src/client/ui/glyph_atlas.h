/** @file
 *  The glyphs that have been drawn so far, at one size, packed into the texture on UNIT_GLYPHS.
 */
#pragma once

#include "client/gl/texture.h"
#include "client/platform/font.h"
#include "common/base/memory.h"

enum { GLYPH_ATLAS_EDGE = 1024 };

typedef struct Glyph {
    GlyphId id;
    int x, y;          /**< In the texture. */
    GlyphBitmap shape; /**< Without its coverage. */
} Glyph;

typedef struct GlyphAtlas {
    Font *font;
    GLuint texture;
    int size_px;
    ARRAY(Glyph) glyphs; /**< By id. */
    int pen_x, pen_y, row_height;
    bool full;
} GlyphAtlas;

/** The caller ends with glyph_atlas_close(), even after a failure. */
bool glyph_atlas_open(GlyphAtlas *atlas, Error *error);

void glyph_atlas_close(GlyphAtlas *atlas);

/** Call between frames. Starts afresh if the size has changed or the texture is full. */
void glyph_atlas_begin(GlyphAtlas *atlas, int size_px);

Glyph glyph_atlas_get(GlyphAtlas *atlas, GlyphId id);
