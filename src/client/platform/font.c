#include "client/platform/font.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <fontconfig/fontconfig.h>
#include <raqm.h>
#include <string.h>

enum { LINES_REMEMBERED = 256, LOAD_FLAGS = FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT };

typedef struct RememberedLine {
    char *text;
    ShapedLine line;
} RememberedLine;

struct Font {
    FT_Library library;
    FcConfig *config;
    FcFontSet *candidates; /* Best first. */
    FT_Face *faces;        /* One for each candidate, opened when first needed. */
    FT_Face main;
    int size_px;
    ARRAY(RememberedLine) lines;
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
        if (!font->faces[i]) {
            if (FT_New_Face(font->library, (const char *)file, index, &font->faces[i])) continue;
            FT_Set_Pixel_Sizes(font->faces[i], 0, (FT_UInt)font->size_px);
        }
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

static void forget_lines(Font *font) {
    for (size_t i = 0; i < font->lines.count; i++) {
        free(font->lines.items[i].text);
        free(font->lines.items[i].line.glyphs);
    }
    ARRAY_FREE(font->lines);
}

void font_close(Font *font) {
    if (!font) return;
    forget_lines(font);
    if (font->library) FT_Done_FreeType(font->library);
    if (font->candidates) FcFontSetDestroy(font->candidates);
    if (font->config) FcConfigDestroy(font->config);
    free(font->faces);
    free(font);
}

void font_set_size(Font *font, int size_px) {
    forget_lines(font);
    font->size_px = size_px;
    for (int i = 0; i < font->candidates->nfont; i++)
        if (font->faces[i]) FT_Set_Pixel_Sizes(font->faces[i], 0, (FT_UInt)size_px);
}

static ShapedLine place_glyphs(const Font *font, raqm_t *layout, const size_t *bytes) {
    ShapedLine line = {0};
    const raqm_glyph_t *glyphs = raqm_get_glyphs(layout, &line.count);
    line.glyphs = mem_alloc(line.count * sizeof *line.glyphs);
    for (size_t i = 0; i < line.count; i++) {
        GlyphId face = 0;
        while (font->faces[face] != glyphs[i].ftface) face++;
        line.glyphs[i] = (PlacedGlyph){
            face << 16 | glyphs[i].index, line.width + (float)glyphs[i].x_offset / 64,
            (float)glyphs[i].y_offset / 64, (float)glyphs[i].x_advance / 64, bytes[glyphs[i].cluster]};
        line.width += line.glyphs[i].advance;
    }
    return line;
}

static ShapedLine shape(Font *font, const char *text) {
    size_t length = 0, *bytes = mem_alloc(strlen(text) * sizeof *bytes);
    uint32_t *characters = mem_alloc(strlen(text) * sizeof *characters);
    for (const char *at = text; *at; length++) {
        bytes[length] = (size_t)(at - text);
        characters[length] = (uint32_t)text_next(&at);
    }
    raqm_t *layout = raqm_create();
    /* A line starts with a name or a mark, so it runs left to right even if its words do not. */
    bool ok = length && raqm_set_text(layout, characters, length) &&
              raqm_set_par_direction(layout, RAQM_DIRECTION_LTR);
    for (size_t i = 0; ok && i < length; i++)
        ok = raqm_set_freetype_face_range(layout, face_with(font, (int32_t)characters[i]), i, 1);
    ok = ok && raqm_set_freetype_load_flags(layout, LOAD_FLAGS) && raqm_layout(layout);
    ShapedLine line = ok ? place_glyphs(font, layout, bytes) : (ShapedLine){0};
    raqm_destroy(layout);
    free(characters);
    free(bytes);
    return line;
}

ShapedLine font_shape(Font *font, const char *text) {
    for (size_t i = 0; i < font->lines.count; i++)
        if (!strcmp(font->lines.items[i].text, text)) return font->lines.items[i].line;
    if (font->lines.count == LINES_REMEMBERED) forget_lines(font);
    ShapedLine line = shape(font, text);
    ARRAY_PUSH(font->lines, (RememberedLine){mem_duplicate(text, strlen(text) + 1), line});
    return line;
}

GlyphBitmap font_render(Font *font, GlyphId id) {
    FT_Face face = font->faces[id >> 16];
    if (FT_Load_Glyph(face, id & 0xffff, LOAD_FLAGS | FT_LOAD_RENDER)) return (GlyphBitmap){0};
    FT_GlyphSlot slot = face->glyph;
    return (GlyphBitmap){(int)slot->bitmap.width, (int)slot->bitmap.rows, slot->bitmap_left,
                         slot->bitmap_top,        slot->bitmap.pitch,     slot->bitmap.buffer};
}
