#include "common/base/lines.h"
#include "support/test.h"

#include <unistd.h>

static void expect_lines(const char *bytes, size_t size, const char *expected) {
    REQUIRE_OK(file_write("lines", (Span){(const uint8_t *)bytes, size}, &error));
    Error error;
    LineReader reader = {.descriptor = file_open("lines", &error)};
    Buffer all = {0};
    for (const char *line; (line = line_reader_wait(&reader, 60));) buffer_printf(&all, "%.20s|", line);
    REQUIRE(line_reader_ended(&reader));
    ck_assert_str_eq(buffer_text(&all), expected);
    buffer_free(&all);
    file_close(reader.descriptor);
    line_reader_free(&reader);
}

#define EXPECT_LINES(literal, expected) expect_lines(literal, sizeof(literal) - 1, expected)

TEST(lines_read_the_same_however_an_editor_saved_them) {
    EXPECT_LINES("g\u00e9\n\nx\n", "g\u00e9||x|");
    EXPECT_LINES("\xef\xbb\xbfg\u00e9\r\n\r\nx", "g\u00e9||x|");
    EXPECT_LINES("\xff\xfeg\0\xe9\0\r\0\n\0\n\0x\0", "g\u00e9||x|");
    EXPECT_LINES("\xfe\xff\0g\0\xe9\0\n\0\n\xd8\x3d\xde\x00", "g\u00e9||\U0001f600|");
    EXPECT_LINES("g\u00e9\r\rx\r", "g\u00e9||x|");
    EXPECT_LINES("", "");
}

TEST(a_zero_byte_does_not_hide_the_rest_of_a_line) { EXPECT_LINES("x\0y\n", "x\xffy|"); }

TEST(an_endless_line_is_cut_and_the_next_is_whole) {
    size_t size = (size_t)3 * LINE_LENGTH_MAX;
    char *bytes = mem_alloc(size);
    memset(bytes, 'x', size);
    bytes[size - 2] = '\n';
    expect_lines(bytes, size, "xxxxxxxxxxxxxxxxxxxx|x|");
    free(bytes);
}

TEST(half_a_line_in_a_pipe_does_not_block) {
    int ends[2];
    REQUIRE(pipe(ends) == 0 && write(ends[1], "one\ntw", 6) == 6);
    LineReader reader = {.descriptor = ends[0]};
    ck_assert_str_eq(line_reader_next(&reader), "one");
    REQUIRE(!line_reader_next(&reader) && !line_reader_ended(&reader));
    REQUIRE(write(ends[1], "o\n", 2) == 2);
    ck_assert_str_eq(line_reader_next(&reader), "two");
    line_reader_free(&reader);
}
