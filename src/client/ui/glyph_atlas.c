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
    ARRAY_FREE(atlas->glyphs);
    *atlas = (GlyphAtlas){.font = atlas->font, .texture = atlas->texture, .size_px = size_px};
}

static Glyph add(GlyphAtlas *atlas, int32_t character) {
    GlyphBitmap bitmap = font_render(atlas->font, character, atlas->size_px);
    if (atlas->pen_x + bitmap.width > GLYPH_ATLAS_EDGE) {
        atlas->pen_y += atlas->row_height;
        atlas->pen_x = atlas->row_height = 0;
    }
    if (atlas->pen_y + bitmap.height > GLYPH_ATLAS_EDGE) atlas->full = true;
    if (atlas->full || !bitmap.width || bitmap.width > GLYPH_ATLAS_EDGE)
        return (Glyph){.character = character, .shape.advance = bitmap.advance};

    glActiveTexture(GL_TEXTURE0 + UNIT_GLYPHS);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, bitmap.row_bytes);
    glTexSubImage2D(GL_TEXTURE_2D, 0, atlas->pen_x, atlas->pen_y, bitmap.width, bitmap.height, GL_RED,
                    GL_UNSIGNED_BYTE, bitmap.coverage);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    bitmap.coverage = NULL;
    Glyph glyph = {character, atlas->pen_x, atlas->pen_y, bitmap};
    atlas->pen_x += bitmap.width;
    atlas->row_height = MAX(atlas->row_height, bitmap.height);
    return glyph;
}

static int by_character(const void *left, const void *right) {
    return ((const Glyph *)left)->character - ((const Glyph *)right)->character;
}

Glyph glyph_atlas_get(GlyphAtlas *atlas, int32_t character) {
    Glyph glyph = {.character = character};
    const Glyph *found = atlas->glyphs.count ? bsearch(&glyph, atlas->glyphs.items, atlas->glyphs.count,
                                                       sizeof glyph, by_character)
                                             : NULL;
    if (found) return *found;
    glyph = add(atlas, character);
    ARRAY_PUSH(atlas->glyphs, glyph);
    qsort(atlas->glyphs.items, atlas->glyphs.count, sizeof glyph, by_character);
    return glyph;
}
