#include "client/ui/chat_input.h"
#include "support/test.h"

enum { SHIFT = 1, CONTROL = 2 };

static TextEdit edit;

static void press(MenuKey key, int held) {
    REQUIRE(text_edit_handle(
        &edit, &(InputEvent){INPUT_PRESS, .key = key, .shift = held & SHIFT, .control = held & CONTROL}));
}

TEST(the_caret_never_parts_a_letter_from_its_accent_or_a_flag_in_two) {
    text_edit_set(&edit, "e\u0301\U0001f1eb\U0001f1f7\U0001f1e9\U0001f1ea!");
    press(MENU_LEFT, 0);
    press(MENU_BACKSPACE, 0);
    ck_assert_str_eq(edit.text, "e\u0301\U0001f1eb\U0001f1f7!");
    press(MENU_HOME, 0);
    press(MENU_BACKSPACE, 0);
    press(MENU_DELETE, 0);
    ck_assert_str_eq(edit.text, "\U0001f1eb\U0001f1f7!");
}

TEST(words_are_stepped_over_selected_and_erased) {
    text_edit_set(&edit, "Мой мир (1)");
    press(MENU_LEFT, CONTROL);
    press(MENU_LEFT, CONTROL);
    press(MENU_RIGHT, CONTROL | SHIFT);
    text_edit_insert(&edit, "дом");
    ck_assert_str_eq(edit.text, "Мой дом (1)");
    press(MENU_BACKSPACE, CONTROL);
    press(MENU_END, SHIFT);
    press(MENU_LEFT, 0);
    text_edit_insert(&edit, "|");
    ck_assert_str_eq(edit.text, "Мой | (1)");
}

TEST(a_full_field_keeps_its_end_and_takes_only_whole_characters) {
    edit.size = 8;
    text_edit_set(&edit, "abc");
    press(MENU_HOME, 0);
    text_edit_insert(&edit, "Жe\u0301");
    ck_assert_str_eq(edit.text, "Жabc");
}

static void complete(ChatInput *input, bool backward) {
    const char *names[] = {"Mira", "Ada", "base:adobe", "ADAM"};
    WordList words = {names, COUNT_OF(names), COUNT_OF(names)};
    chat_input_filter(input, &words);
    chat_input_complete(input, &words, backward);
}

TEST(completion_goes_round_the_words_that_fit) {
    static const char *const ROUND[] = {"/msg ADAM", "/msg Ada", "/msg base:adobe", "/msg ADAM"};
    ChatInput input = {0};
    chat_input_start(&input, "/msg aD");
    REQUIRE(!chat_input_wants_command(&input));
    for (size_t i = 0; i < COUNT_OF(ROUND); i++) {
        complete(&input, false);
        ck_assert_str_eq(input.edit.text, ROUND[i]);
    }
    complete(&input, true);
    text_edit_insert(&input.edit, " x");
    complete(&input, false);
    ck_assert_str_eq(input.edit.text, "/msg base:adobe x");
}

TEST(history_skips_repeats_and_gives_the_draft_back) {
    static const char *const SENT[] = {"one", "two", "two"};
    ChatInput input = {0};
    for (size_t i = 0; i < COUNT_OF(SENT); i++) {
        chat_input_start(&input, SENT[i]);
        chat_input_remember(&input);
    }
    chat_input_start(&input, "draft");
    for (int i = 0; i < 5; i++) chat_input_recall(&input, true);
    ck_assert_str_eq(input.edit.text, "one");
    for (int i = 0; i < 2; i++) chat_input_recall(&input, false);
    ck_assert_str_eq(input.edit.text, "draft");
    chat_input_free(&input);
}
