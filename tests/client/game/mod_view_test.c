#include "client/game/mod_view.h"
#include "support/test.h"

static ModView view;

static bool receive(uint32_t id, uint32_t index, uint32_t count, const char *name, Error *error) {
    DialogMessage message = {id, "Safe", count, index, .field.kind = FIELD_TEXT};
    text_copy(message.field.name, sizeof message.field.name, name);
    return mod_view_receive_dialog(&view, &message, error);
}

TEST(a_dialog_shows_only_once_its_last_field_is_there) {
    REQUIRE_OK(receive(1, 0, 1, "old", &error));
    REQUIRE_OK(receive(2, 0, 2, "first", &error));
    REQUIRE(view.shown.id == 1 && view.shown.field_count == 1 && !strcmp(view.shown.fields[0].name, "old"));
    REQUIRE_OK(receive(2, 1, 2, "second", &error));
    REQUIRE(view.shown.id == 2 && view.shown.field_count == 2 &&
            !strcmp(view.shown.fields[1].name, "second"));
    REQUIRE_OK(receive(2, 0, 0, "", &error));
    REQUIRE(!view.shown.id);
}

TEST(fields_out_of_order_are_refused) {
    /* Each follows the first of three fields of dialog 1. */
    static const uint32_t WRONG[][3] = {
        {1, 2, 3}, {2, 1, 3}, {1, 1, 4}, {0, 0, 1}, {3, 0, DIALOG_FIELDS_MAX + 1}};
    for (size_t i = 0; i < COUNT_OF(WRONG); i++) {
        REQUIRE_OK(receive(1, 0, 3, "a", &error));
        REQUIRE_ERROR(receive(WRONG[i][0], WRONG[i][1], WRONG[i][2], "b", &error), "out of order");
        REQUIRE(!view.shown.id);
    }
    REQUIRE_OK(receive(1, 0, 1, "a", &error));
    REQUIRE_ERROR(receive(1, 1, 1, "b", &error), "out of order");
}

TEST(choices_of_nothing_but_bars_fit) {
    DialogField field = {FIELD_CHOICE, .choices = "red|green"};
    Choices choices;
    choices_read(&choices, &field, "green");
    REQUIRE(choices.count == 2 && choices.chosen == 1 && !strcmp(choices.titles[0], "red") &&
            !choices.titles[2]);
    memset(field.choices, '|', sizeof field.choices - 1);
    choices_read(&choices, &field, "blue");
    REQUIRE(choices.count == FIELD_TEXT_SIZE && choices.chosen == -1);
}
