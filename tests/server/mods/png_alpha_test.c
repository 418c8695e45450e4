#include "client/platform/image.h"
#include "server/mods/png_alpha.h"
#include "support/test.h"

/* The plain twin, on what libpng makes of the file. */
static PngAlpha alpha_of_pixels(const Image *image) {
    int count = image->width * image->height, holes = 0, hazy = 0;
    for (int i = 0; i < count; i++) {
        holes += image->pixels[i].a < 90;
        hazy += image->pixels[i].a >= 16 && image->pixels[i].a <= 240;
    }
    return hazy * 10 >= count ? ALPHA_HAZY : holes ? ALPHA_HOLES : ALPHA_SOLID;
}

TEST_WITH_DATA(the_server_sees_through_every_kind_of_png_as_the_client_does) {
    PathList names = {0};
    REQUIRE_OK(folder_list_files(test_data("pngsuite").text, &names, &error));
    unsigned kinds = 0;
    for (size_t i = 0; i < names.count; i++) {
        Buffer file = {0};
        Image image;
        REQUIRE_OK(file_read(names.items[i].text, &file, &error));
        PngAlpha alpha = png_alpha(buffer_span(&file));
        if (image_decode(buffer_span(&file), &image, &(Error){""}))
            ck_assert_msg(alpha == alpha_of_pixels(&image), "%s: %d", names.items[i].text, (int)alpha);
        kinds |= 1U << alpha;
        image_free(&image);
        buffer_free(&file);
    }
    ck_assert_uint_eq(kinds, 7);
    ARRAY_FREE(names);
}

TEST(a_png_with_any_header_or_cut_anywhere_is_read_safely) {
    Buffer file = {0};
    REQUIRE_OK(file_read(path_join(path_of_asset("textures").text, "glass.png").text, &file, &error));
    REQUIRE(png_alpha(buffer_span(&file)) == ALPHA_HOLES);
    for (size_t size = 0; size < file.size / 2; size++)
        REQUIRE(png_alpha((Span){file.data, size}) == ALPHA_SOLID);
    enum { DEPTH = 24, COLOUR_TYPE = 25, INTERLACE = 28 };
    for (int i = 0; i < 18 * 8 * 2; i++) {
        file.data[DEPTH] = (uint8_t)(i % 18);
        file.data[COLOUR_TYPE] = (uint8_t)(i / 18 % 8);
        file.data[INTERLACE] = (uint8_t)(i / 18 / 8);
        PngAlpha alpha = png_alpha(buffer_span(&file));
        REQUIRE(alpha == ALPHA_SOLID || file.data[COLOUR_TYPE] & 4);
    }
    buffer_free(&file);
}
