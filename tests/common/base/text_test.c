#include "common/base/json.h"
#include "common/base/parse.h"
#include "support/test.h"

#include <math.h>

TEST(cleaning_leaves_one_line_of_valid_text) {
    static const char DIRTY[] = "a\nb\x1b[0m\xff%s\0\xe2\x80\xac Мир\xc3";
    char clean[64];
    text_clean(clean, sizeof clean, DIRTY, sizeof DIRTY - 1);
    ck_assert_str_eq(clean, "a b\ufffd[0m\ufffd%s\ufffd\ufffd Мир\ufffd");
}

TEST(text_is_cut_between_characters) {
    char out[6];
    text_copy(out, sizeof out, "Мир!");
    ck_assert_str_eq(out, "Ми");
    text_copy(out, sizeof out, "aМир");
    ck_assert_str_eq(out, "aМи");
    text_clean(out, sizeof out, "世界", strlen("世界"));
    ck_assert_str_eq(out, "世");
}

TEST(a_letter_with_its_accent_is_one_character) {
    ck_assert_uint_eq(text_grapheme_before("caf\u00e9", 5), 3);
    ck_assert_uint_eq(text_grapheme_before("cafe\u0301", 6), 3);
    ck_assert_uint_eq(text_grapheme_end("cafe\u0301s", 3), 6);
    ck_assert_uint_eq(text_grapheme_before("", 0) + text_grapheme_end("", 0), 0);
}

TEST(folding_ignores_case_and_unicode_form) {
    char a[32], b[32];
    text_fold(a, sizeof a, "Ren\u00e9e");
    text_fold(b, sizeof b, "RENE\u0301E");
    ck_assert_str_eq(a, b);
    ck_assert_str_eq(a, "ren\u00e9e");
}

TEST(json_escapes_text_and_rounds_numbers) {
    Buffer json = {0};
    json_open(&json, NULL, '{');
    json_string(&json, "s", "a\"b\\\n[");
    json_open(&json, "list", '[');
    json_number(&json, NULL, 1000000000.49999999);
    json_number(&json, NULL, -0.00001);
    json_number(&json, NULL, NAN);
    json_close(&json, ']');
    json_close(&json, '}');
    ck_assert_str_eq(buffer_text(&json), "{\"s\":\"a\\\"b\\\\ [\",\"list\":[1000000000.5,0,null]}");
    buffer_free(&json);
}

TEST(words_split_at_any_white_space) {
    char line[] = " \t one\u00a0two  three and more \r", *rest = parse_trim(line);
    ck_assert_int_eq(parse_count_words(rest), 5);
    ck_assert_str_eq(parse_word(&rest), "one");
    ck_assert_str_eq(parse_word(&rest), "two");
    ck_assert_str_eq(rest, "three and more");
}

TEST(a_wrong_number_is_named_with_its_range) {
    int64_t whole;
    double number;
    REQUIRE_ERROR(parse_integer("12x", 0, 99, &whole, &error), "\"12x\" is not a whole number");
    REQUIRE_ERROR(parse_integer("100", 0, 99, &whole, &error), "100 is not between 0 and 99");
    REQUIRE_ERROR(parse_integer("99999999999999999999", 0, INT64_MAX, &whole, &error), "not between");
    REQUIRE_ERROR(parse_number("nan", 0, 1, &number, &error), "not between");
    REQUIRE_ERROR(parse_number("1,5", 0, 9, &number, &error), "not a number");
}

TEST(only_a_near_name_is_suggested) {
    Suggestion near = {.typed = "stoen"}, far = {.typed = "banana"};
    static const char *const NAMES[] = {"base:sand", "base:stone", "base:snow"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        suggestion_consider(&near, NAMES[i]);
        suggestion_consider(&far, NAMES[i]);
    }
    ck_assert_str_eq(near.text, "; did you mean \"base:stone\"?");
    ck_assert_str_eq(far.text, "");
}
