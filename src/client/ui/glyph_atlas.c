#include "client/ui/glyph_atlas.h"

#include <string.h>

enum { PHASED_SIZE_MAX = 28 };

bool glyph_atlas_open(GlyphAtlas *atlas, Error *error) {
    *atlas = (GlyphAtlas){.font = font_open(error), .texture = texture_create(UNIT_GLYPHS, GL_TEXTURE_2D)};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, GLYPH_ATLAS_EDGE, GLYPH_ATLAS_EDGE, 0, GL_RED, GL_UNSIGNED_BYTE,
                 NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return atlas->font != NULL;
}

void glyph_atlas_close(GlyphAtlas *atlas) {
    font_close(atlas->font);
    glDeleteTextures(1, &atlas->texture);
    ARRAY_FREE(atlas->glyphs);
}

void glyph_atlas_begin(GlyphAtlas *atlas) {
    if (!atlas->full) return;
    ARRAY_FREE(atlas->glyphs);
    *atlas = (GlyphAtlas){.font = atlas->font, .texture = atlas->texture};
}

static Glyph add(GlyphAtlas *atlas, uint64_t key, GlyphBitmap bitmap) {
    if (atlas->pen_x + bitmap.width > GLYPH_ATLAS_EDGE) {
        atlas->pen_y += atlas->row_height;
        atlas->pen_x = atlas->row_height = 0;
    }
    if (atlas->pen_y + bitmap.height > GLYPH_ATLAS_EDGE) atlas->full = true;
    if (atlas->full || !bitmap.width || bitmap.width > GLYPH_ATLAS_EDGE) return (Glyph){.key = key};

    glActiveTexture(GL_TEXTURE0 + UNIT_GLYPHS);
    glBindTexture(GL_TEXTURE_2D, atlas->texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, bitmap.row_bytes);
    glTexSubImage2D(GL_TEXTURE_2D, 0, atlas->pen_x, atlas->pen_y, bitmap.width, bitmap.height, GL_RED,
                    GL_UNSIGNED_BYTE, bitmap.coverage);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    bitmap.coverage = NULL;
    Glyph glyph = {key, atlas->pen_x, atlas->pen_y, bitmap};
    atlas->pen_x += bitmap.width;
    atlas->row_height = MAX(atlas->row_height, bitmap.height);
    return glyph;
}

Glyph glyph_atlas_get(GlyphAtlas *atlas, GlyphId id, int size_px, int phase) {
    /* A part of a pixel does not show in large letters, and they would soon fill the texture. */
    if (size_px > PHASED_SIZE_MAX) phase = 0;
    uint64_t key = (uint64_t)id << 32 | (uint64_t)(size_px * GLYPH_PHASES + phase);
    size_t low = 0;
    for (size_t high = atlas->glyphs.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (atlas->glyphs.items[middle].key < key) low = middle + 1;
        else high = middle;
    }
    if (low < atlas->glyphs.count && atlas->glyphs.items[low].key == key) return atlas->glyphs.items[low];

    font_set_size(atlas->font, size_px);
    Glyph glyph = add(atlas, key, font_render_shifted(atlas->font, id, (float)phase / GLYPH_PHASES));
    ARRAY_PUSH(atlas->glyphs, glyph);
    Glyph *place = &atlas->glyphs.items[low];
    memmove(place + 1, place, (atlas->glyphs.count - 1 - low) * sizeof glyph);
    return *place = glyph;
}
