#include "client/platform/image.h"
#include "support/test.h"

#include <glob.h>

TEST_WITH_DATA(every_kind_of_png_loads_to_its_pixels) {
    glob_t found;
    REQUIRE(glob(test_data("pngsuite/*.rgba").text, 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Path png;
        text_format(png.text, sizeof png.text, "%.*spng", (int)strlen(found.gl_pathv[i]) - 4,
                    found.gl_pathv[i]);
        Buffer expected = {0};
        Image image;
        REQUIRE_OK(file_read(found.gl_pathv[i], &expected, &error) && image_load(png.text, &image, &error));
        ck_assert_uint_eq(expected.size, (size_t)image.width * image.height * 4);
        for (size_t at = 0; at < expected.size; at++) {
            bool invisible = at % 4 != 3 && !expected.data[at | 3];
            if (!invisible && abs(((uint8_t *)image.pixels)[at] - expected.data[at]) > 1)
                ck_abort_msg("%s differs", png.text);
        }
        image_free(&image);
        buffer_free(&expected);
    }
    globfree(&found);
}

TEST(a_file_that_is_no_png_is_named) {
    Image image;
    test_write("fake.png", "GIF89a and so on");
    REQUIRE_ERROR(image_load("fake.png", &image, &error), "fake.png is not a usable PNG");
    REQUIRE_ERROR(image_load("absent.png", &image, &error), "cannot read absent.png");
}

TEST(resizing_repeats_pixels_to_grow_and_averages_to_shrink) {
    Rgba pixels[] = {{0, 0, 0, 255}, {200, 100, 40, 255}};
    Image large = image_resized(&(Image){2, 1, pixels}, 4), small = image_resized(&large, 1);
    REQUIRE(image_at(&large, 1, 3)->r == 0 && image_at(&large, 2, 3)->r == 200);
    REQUIRE(small.pixels->r == 100 && small.pixels->b == 20 && small.pixels->a == 255);
    image_free(&large);
    image_free(&small);
}
