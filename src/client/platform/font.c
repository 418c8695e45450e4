#include "client/platform/font.h"

#include "common/base/memory.h"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_FREETYPE_H

struct Font {
    FT_Library library;
    FcConfig *config;
    FcFontSet *candidates; /* Best first. */
    FT_Face *faces;        /* One for each candidate, opened when first needed. */
    FT_Face main;
};

static FT_Face face_with(Font *font, int32_t character) {
    for (int i = 0; i < font->candidates->nfont; i++) {
        const FcPattern *candidate = font->candidates->fonts[i];
        FcCharSet *characters;
        FcChar8 *file;
        int index = 0;
        if (FcPatternGetCharSet(candidate, FC_CHARSET, 0, &characters) != FcResultMatch ||
            !FcCharSetHasChar(characters, (FcChar32)character) ||
            FcPatternGetString(candidate, FC_FILE, 0, &file) != FcResultMatch)
            continue;
        FcPatternGetInteger(candidate, FC_INDEX, 0, &index);
        if (!font->faces[i] && FT_New_Face(font->library, (const char *)file, index, &font->faces[i]))
            continue;
        if (FT_IS_SCALABLE(font->faces[i])) return font->faces[i];
    }
    return font->main;
}

Font *font_open(Error *error) {
    Font *font = mem_alloc(sizeof *font);
    font->config = FcInitLoadConfigAndFonts();
    if (font->config && FT_Init_FreeType(&font->library) == 0) {
        FcPattern *pattern = FcNameParse((const FcChar8 *)"sans-serif");
        FcConfigSubstitute(font->config, pattern, FcMatchPattern);
        FcDefaultSubstitute(pattern);
        FcResult result;
        font->candidates = FcFontSort(font->config, pattern, FcTrue, NULL, &result);
        FcPatternDestroy(pattern);
    }
    if (font->candidates) {
        font->faces = mem_alloc((size_t)font->candidates->nfont * sizeof(FT_Face));
        font->main = face_with(font, 'a');
    }
    if (font->main) return font;
    error_set(error, "there is no font to write with; install one, such as fonts-dejavu-core");
    font_close(font);
    return NULL;
}

void font_close(Font *font) {
    if (!font) return;
    if (font->library) FT_Done_FreeType(font->library);
    if (font->candidates) FcFontSetDestroy(font->candidates);
    if (font->config) FcConfigDestroy(font->config);
    free(font->faces);
    free(font);
}

GlyphBitmap font_render(Font *font, int32_t character, int size_px) {
    FT_Face face = face_with(font, character);
    if (FT_Set_Pixel_Sizes(face, 0, (FT_UInt)size_px) ||
        FT_Load_Char(face, (FT_ULong)character, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT))
        return (GlyphBitmap){.advance = size_px / 2};
    FT_GlyphSlot slot = face->glyph;
    return (GlyphBitmap){(int)slot->bitmap.width,
                         (int)slot->bitmap.rows,
                         slot->bitmap_left,
                         slot->bitmap_top,
                         (int)((slot->advance.x + 32) / 64),
                         slot->bitmap.pitch,
                         slot->bitmap.buffer};
}
