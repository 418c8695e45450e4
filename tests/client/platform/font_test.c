#include "client/platform/font.h"
#include "support/test.h"

static Font *open_font(void) {
    Font *font;
    REQUIRE_OK(font = font_open(&error));
    font_set_size(font, 16);
    return font;
}

TEST(letters_of_many_scripts_have_a_shape) {
    Font *font = open_font();
    ShapedLine line = font_shape(font, "aéЖλ你あبש");
    ck_assert_uint_eq(line.count, 8);
    for (size_t i = 0; i < line.count; i++)
        REQUIRE(line.glyphs[i].id & 0xffff && font_render(font, line.glyphs[i].id).width > 0);
    ck_assert_uint_eq(font_shape(font, "").count, 0);
    font_close(font);
}

TEST(arabic_runs_from_the_right_and_its_letters_join) {
    Font *font = open_font();
    GlyphId alone = font_shape(font, "ب").glyphs[0].id;
    ShapedLine line = font_shape(font, "<a>بب");
    REQUIRE(line.count == 5 && line.glyphs[3].byte == 5 && line.glyphs[4].byte == 3);
    REQUIRE(line.glyphs[3].id != alone && line.glyphs[4].id != alone);
    font_close(font);
}
