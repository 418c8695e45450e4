#include "client/ui/glyph_atlas.h"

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

void glyph_atlas_begin(GlyphAtlas *atlas, int size_px) {
    if (size_px == atlas->size_px && !atlas->full) return;
    font_set_size(atlas->font, size_px);
    ARRAY_FREE(atlas->glyphs);
    *atlas = (GlyphAtlas){.font = atlas->font, .texture = atlas->texture, .size_px = size_px};
}

static Glyph add(GlyphAtlas *atlas, GlyphId id) {
    GlyphBitmap bitmap = font_render(atlas->font, id);
    if (atlas->pen_x + bitmap.width > GLYPH_ATLAS_EDGE) {
        atlas->pen_y += atlas->row_height;
        atlas->pen_x = atlas->row_height = 0;
    }
    if (atlas->pen_y + bitmap.height > GLYPH_ATLAS_EDGE) atlas->full = true;
    if (atlas->full || !bitmap.width || bitmap.width > GLYPH_ATLAS_EDGE) return (Glyph){.id = id};

    glActiveTexture(GL_TEXTURE0 + UNIT_GLYPHS);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, bitmap.row_bytes);
    glTexSubImage2D(GL_TEXTURE_2D, 0, atlas->pen_x, atlas->pen_y, bitmap.width, bitmap.height, GL_RED,
                    GL_UNSIGNED_BYTE, bitmap.coverage);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    bitmap.coverage = NULL;
    Glyph glyph = {id, atlas->pen_x, atlas->pen_y, bitmap};
    atlas->pen_x += bitmap.width;
    atlas->row_height = MAX(atlas->row_height, bitmap.height);
    return glyph;
}

static int by_id(const void *left, const void *right) {
    GlyphId a = ((const Glyph *)left)->id, b = ((const Glyph *)right)->id;
    return (a > b) - (a < b);
}

Glyph glyph_atlas_get(GlyphAtlas *atlas, GlyphId id) {
    Glyph glyph = {.id = id};
    const Glyph *found = atlas->glyphs.count
                             ? bsearch(&glyph, atlas->glyphs.items, atlas->glyphs.count, sizeof glyph, by_id)
                             : NULL;
    if (found) return *found;
    glyph = add(atlas, id);
    ARRAY_PUSH(atlas->glyphs, glyph);
    qsort(atlas->glyphs.items, atlas->glyphs.count, sizeof glyph, by_id);
    return glyph;
}
