#include "server/game/rulings.h"
#include "support/test_mod.h"

static const char MOD[] =
    "function show(name) hewn.show_dialog('Ada', { title = 'Shop', name = name, fields = { 'Welcome',\n"
    "  { type = 'text', name = 'who' }, { type = 'number', name = 'n', min = 1, max = 9 },\n"
    "  { type = 'toggle', name = 'gift' }, { type = 'choice', name = 'hue', choices = { 'red', 'sky blue' } },\n"
    "  { type = 'button', name = 'buy', label = 'Buy' } },\n"
    "  on_answer = function(e)\n"
    "    if e.value == 'nobody' then return false, 'who?' end\n"
    "    note(e.field, type(e.value), e.values.who, e.values.n, e.values.gift, e.values.hue)\n"
    "    if e.field == 'buy' then afterwards() end end,\n"
    "  on_close = function(e) note('closed', e.player, e.values.n) end }) end";

static TestGame test;
static Player *ada;

static const DialogMessage *last_dialog(void) { return &test_last_sent(&test, ada, MSG_DIALOG)->dialog; }

static uint32_t begin(void) {
    test = test_mod_open(MOD);
    ada = test_join_bare(&test, "Ada");
    LUA_RUNS(&test, "show()");
    return last_dialog()->id;
}

static const char *answer(uint32_t dialog, const char *field, const char *value) {
    EditMessage edit = {EDIT_ANSWER, .answer.dialog = dialog};
    text_copy(edit.answer.field, sizeof edit.answer.field, field);
    text_copy(edit.answer.value, sizeof edit.answer.value, value);
    return test_edit(&test, ada, edit);
}

TEST(answers_reach_the_mod_with_their_types) {
    uint32_t id = begin();
    ck_assert_int_eq(test_count_sent(&test, ada, MSG_DIALOG), 6);
    REQUIRE(last_dialog()->field.kind == FIELD_BUTTON && !strcmp(last_dialog()->field.label, "Buy"));
    ACCEPTED(answer(id, "who", "é"));
    ACCEPTED(answer(id, "n", "2.5"));
    ACCEPTED(answer(id, "gift", "true"));
    ACCEPTED(answer(id, "hue", "sky blue"));
    ACCEPTED(answer(id, "", ""));
    NOTED(&test, "who string é 1 false red|n number é 2.5 false red|gift boolean é 2.5 true red|"
                 "hue string é 2.5 true sky blue|closed Ada 2.5");
    REQUIRE_CONTAINS(answer(id, "buy", ""), "closed");
    ACCEPTED(answer(id, "", ""));
    NOTED(&test, "");
    test_game_close(&test);
}

TEST(an_answer_that_does_not_fit_the_dialog_is_refused_and_undone) {
    static const char *const CASES[][3] = {
        {"n", "10", "between 1 and 9"}, {"n", "nan", "not a number"}, {"n", "", "not a number"},
        {"gift", "yes", "neither"},     {"hue", "sky", "not one of"}, {"hue", "red|sky blue", "not one of"},
        {"admin", "1", "no field"},     {"who", "nobody", "who?"}};
    uint32_t id = begin();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        REQUIRE_CONTAINS(answer(id, CASES[i][0], CASES[i][1]), CASES[i][2]);
        ck_assert_int_eq(last_dialog()->id, id);
    }
    REQUIRE_CONTAINS(answer(id + 1, "n", "2"), "closed");
    ACCEPTED(answer(id, "n", "3"));
    NOTED(&test, "n number  3 false red");
    test_game_close(&test);
}

TEST(a_callback_may_refresh_replace_or_close_its_own_dialog) {
    uint32_t id = begin();
    LUA_RUNS(&test, "afterwards = show");
    ACCEPTED(answer(id, "buy", ""));
    ck_assert_int_eq(last_dialog()->id, id);
    LUA_RUNS(&test, "function afterwards() show('second') end");
    ACCEPTED(answer(id, "buy", ""));
    uint32_t second = last_dialog()->id;
    REQUIRE_CONTAINS(answer(id, "buy", ""), "closed");
    LUA_RUNS(&test, "function afterwards() hewn.close_dialog('Ada') error('oops') end");
    REQUIRE_CONTAINS(answer(second, "buy", ""), "the mod m has failed");
    ck_assert_int_eq(last_dialog()->field_count, 0);
    LUA_RUNS(&test, "show()");
    game_leave(test.game, ada);
    test_game_close(&test);
}

TEST(an_integer_field_takes_only_whole_numbers) {
    begin();
    LUA_RUNS(
        &test,
        "hewn.show_dialog('Ada', { title = 'T', fields = { { type = 'integer', name = 'n', min = 0.5 } }, "
        "on_answer = function(e) note(math.type(e.value)) end })");
    uint32_t id = last_dialog()->id;
    REQUIRE(last_dialog()->field.kind == FIELD_NUMBER && !strcmp(last_dialog()->field.value, "1"));
    ck_assert_str_eq(answer(id, "n", "2.5"), "\"2.5\" is not a whole number");
    ck_assert_str_eq(answer(id, "n", "0"), "0 is not 0.5 or more");
    ACCEPTED(answer(id, "n", "2.0"));
    NOTED(&test, "integer");
    test_game_close(&test);
}

TEST(a_muted_player_answers_all_but_text) {
    uint32_t id = begin();
    rulings_put(test.game, &(Ruling){.kind = RULING_MUTE, .subject = subject_of_key(known_key(ada->known))});
    REQUIRE_CONTAINS(answer(id, "who", "me"), "muted");
    ACCEPTED(answer(id, "n", "2"));
    test_game_close(&test);
}

TEST(mistakes_in_a_dialog_name_their_field) {
    static const char *const CASES[][2] = {
        {"try()", "1 to 32 entries"},
        {"try('a', { name = 'b' })", "\"fields[2]\", needs a \"type\""},
        {"try({ type = 'button' })", "needs the field \"name\""},
        {"try({ type = 'button', name = 'a', lable = 'A' })", "did you mean \"label\"?"},
        {"try({ type = 'text', name = 'a' }, { type = 'button', name = 'a' })", "an earlier field"},
        {"try({ type = 'choice', name = 'a', choices = { 'x|y' } })", "a | in it"},
        {"try({ type = 'choice', name = 'a', choices = { 'x' }, value = 'y' })", "not one of x"},
        {"try({ type = 'number', name = 'a', max = 3, value = 4 })", "\"value\" of 3 or less"}};
    begin();
    LUA_RUNS(&test, "function try(...) hewn.show_dialog('Ada', { title = 'T', fields = { ... } }) end");
    test.game->events.count = 0;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) LUA_FAILS(&test, CASES[i][0], CASES[i][1]);
    REQUIRE(!test_last_sent(&test, ada, MSG_DIALOG));
    test_game_close(&test);
}

TEST(a_line_keeps_its_slot_and_travels_only_when_it_has_changed) {
    begin();
    LUA_RUNS(&test, "hewn.set_hud('Ada', 'a', 'x') for i = 1, 500 do hewn.set_hud('Ada', 'b', i, "
                    "{ place = 'centre', colour = '#ff8000' }) end");
    LUA_RUNS(&test, "hewn.set_hud('Ada', 'a', 'x') hewn.set_hud('Ada', 'absent', nil)");
    ck_assert_int_eq(test_count_sent(&test, ada, MSG_HUD_TEXT), 2);
    HudText line = test_last_sent(&test, ada, MSG_HUD_TEXT)->hud_text;
    REQUIRE(line.slot == 1 && line.place == HUD_CENTRE && line.colour[1] == 128 && !strcmp(line.text, "500"));
    LUA_RUNS(&test, "hewn.set_hud('Ada', 'b', nil)");
    line = test_last_sent(&test, ada, MSG_HUD_TEXT)->hud_text;
    REQUIRE(line.slot == 1 && !*line.text);
    LUA_FAILS(&test, "for i = 1, 16 do hewn.set_hud('Ada', 'n' .. i, i) end", "the 16 lines");
    test_game_close(&test);
}
