#include "client/platform/font.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <fontconfig/fontconfig.h>
#include <raqm.h>
#include <string.h>

enum { LINES_REMEMBERED = 2048, WEIGHT_COUNT = 2 };

typedef struct FontStyle {
    int size_px;
    bool bold;
} FontStyle;

typedef struct RememberedLine {
    char *text;
    FontStyle style;
    ShapedLine line;
} RememberedLine;

/* The fonts of one weight, best first. */
typedef struct Family {
    FcFontSet *candidates;
    FT_Face *faces; /* One for each candidate, opened when first needed. */
    FT_Face main;
} Family;

struct Font {
    FT_Library library;
    FcConfig *config;
    FontStyle style;
    Family families[WEIGHT_COUNT];
    ARRAY(FT_Face) opened;                  /* The high bits of a GlyphId index this. */
    RememberedLine lines[LINES_REMEMBERED]; /* By hash. */
};

static FT_Face face_with(Font *font, const Family *family, int32_t character) {
    for (int i = 0; i < family->candidates->nfont; i++) {
        const FcPattern *candidate = family->candidates->fonts[i];
        FcCharSet *characters;
        FcChar8 *file;
        int index = 0;
        if (FcPatternGetCharSet(candidate, FC_CHARSET, 0, &characters) != FcResultMatch ||
            !FcCharSetHasChar(characters, (FcChar32)character) ||
            FcPatternGetString(candidate, FC_FILE, 0, &file) != FcResultMatch)
            continue;
        FcPatternGetInteger(candidate, FC_INDEX, 0, &index);
        if (!family->faces[i]) {
            if (FT_New_Face(font->library, (const char *)file, index, &family->faces[i])) continue;
            ARRAY_PUSH(font->opened, family->faces[i]);
        }
        if (FT_IS_SCALABLE(family->faces[i])) return family->faces[i];
    }
    return family->main;
}

static FT_Face at_size(FT_Face face, int size_px) {
    if (face->size->metrics.y_ppem != size_px) FT_Set_Pixel_Sizes(face, 0, (FT_UInt)size_px);
    return face;
}

static bool open_family(Font *font, Family *family, const char *name) {
    FcPattern *pattern = FcNameParse((const FcChar8 *)name);
    FcConfigSubstitute(font->config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    family->candidates = FcFontSort(font->config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    if (!family->candidates) return false;
    family->faces = mem_alloc((size_t)family->candidates->nfont * sizeof(FT_Face));
    family->main = face_with(font, family, 'a');
    return family->main != NULL;
}

Font *font_open(Error *error) {
    Font *font = mem_alloc(sizeof *font);
    font->config = FcInitLoadConfigAndFonts();
    if (font->config && FT_Init_FreeType(&font->library) == 0 &&
        open_family(font, &font->families[0], "sans-serif") &&
        open_family(font, &font->families[1], "sans-serif:bold"))
        return font;
    error_set(error, "there is no font to write with; install one, such as fonts-dejavu-core");
    font_close(font);
    return NULL;
}

static void forget(RememberedLine *line) {
    free(line->text);
    free(line->line.glyphs);
}

void font_close(Font *font) {
    if (!font) return;
    for (int i = 0; i < LINES_REMEMBERED; i++) forget(&font->lines[i]);
    if (font->library) FT_Done_FreeType(font->library);
    for (int i = 0; i < WEIGHT_COUNT; i++) {
        if (font->families[i].candidates) FcFontSetDestroy(font->families[i].candidates);
        free(font->families[i].faces);
    }
    if (font->config) FcConfigDestroy(font->config);
    ARRAY_FREE(font->opened);
    free(font);
}

static ShapedLine place_glyphs(const Font *font, raqm_t *layout, const uint32_t *characters,
                               const size_t *bytes) {
    ShapedLine line = {0};
    const raqm_glyph_t *glyphs = raqm_get_glyphs(layout, &line.count);
    line.glyphs = mem_alloc(line.count * sizeof *line.glyphs);
    for (size_t i = 0; i < line.count; i++) {
        GlyphId face = 0;
        while (font->opened.items[face] != glyphs[i].ftface) face++;
        line.glyphs[i] = (PlacedGlyph){
            face << 16 | glyphs[i].index,   line.width + (float)glyphs[i].x_offset / 64,
            (float)glyphs[i].y_offset / 64, (float)glyphs[i].x_advance / 64,
            bytes[glyphs[i].cluster],       text_runs_from_right((int32_t)characters[glyphs[i].cluster])};
        line.width += line.glyphs[i].advance;
    }
    return line;
}

static ShapedLine shape(Font *font, FontStyle style, const char *text) {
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
    for (size_t i = 0; ok && i < length; i++) {
        FT_Face face = face_with(font, &font->families[style.bold], (int32_t)characters[i]);
        ok = raqm_set_freetype_face_range(layout, at_size(face, style.size_px), i, 1);
    }
    /* Unhinted advances space letters evenly. */
    ok = ok && raqm_set_freetype_load_flags(layout, FT_LOAD_NO_BITMAP | FT_LOAD_NO_HINTING) &&
         raqm_layout(layout);
    ShapedLine line = ok ? place_glyphs(font, layout, characters, bytes) : (ShapedLine){0};
    raqm_destroy(layout);
    free(characters);
    free(bytes);
    return line;
}

void font_set_size(Font *font, int size_px) { font->style.size_px = size_px; }

void font_set_bold(Font *font, bool bold) { font->style.bold = bold; }

ShapedLine font_shape(Font *font, const char *text) {
    FontStyle style = font->style;
    RememberedLine *slot =
        &font->lines[(text_hash(text) + (uint64_t)style.size_px * 2 + style.bold) % LINES_REMEMBERED];
    if (slot->text && slot->style.size_px == style.size_px && slot->style.bold == style.bold &&
        !strcmp(slot->text, text))
        return slot->line;
    forget(slot);
    *slot = (RememberedLine){mem_duplicate(text, strlen(text) + 1), style, shape(font, style, text)};
    return slot->line;
}

GlyphBitmap font_render_shifted(Font *font, GlyphId id, float shift) {
    FT_Face face = at_size(font->opened.items[id >> 16], font->style.size_px);
    FT_Set_Transform(face, NULL, &(FT_Vector){(FT_Pos)(shift * 64), 0});
    FT_Error failed =
        FT_Load_Glyph(face, id & 0xffff, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT | FT_LOAD_RENDER);
    FT_Set_Transform(face, NULL, NULL);
    if (failed) return (GlyphBitmap){0};
    FT_GlyphSlot slot = face->glyph;
    return (GlyphBitmap){(int)slot->bitmap.width, (int)slot->bitmap.rows, slot->bitmap_left,
                         slot->bitmap_top,        slot->bitmap.pitch,     slot->bitmap.buffer};
}
