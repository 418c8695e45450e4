#include "common/protocol/sign_text.h"
#include "support/test.h"

#define TEN "0123456789"
#define FULL TEN TEN TEN TEN TEN TEN

TEST(a_sign_takes_four_full_lines_and_refuses_more_rather_than_cutting_it) {
    char text[SIGN_TEXT_SIZE];
    REQUIRE_OK(sign_text_parse(text, FULL "|" FULL "|" FULL "|" FULL "  | |", '|', &error));
    ck_assert_str_eq(text, FULL "\n" FULL "\n" FULL "\n" FULL);
    REQUIRE_OK(sign_text_parse(text, "\r\n a|b\tc \r\n\xff\n\n", '\n', &error));
    ck_assert_str_eq(text, "\n a|b c\n\ufffd");
    REQUIRE_OK(sign_text_parse(text, "|", '|', &error));
    ck_assert_str_eq(text, "");
    REQUIRE_ERROR(sign_text_parse(text, "a|" FULL "é", '|', &error), "line 2 is too long");
    REQUIRE_ERROR(sign_text_parse(text, "||||e", '|', &error), "4 lines");
}
