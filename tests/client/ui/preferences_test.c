#include "client/ui/preferences.h"
#include "support/test.h"

#include <iconv.h>
#include <unistd.h>

#define PATH "settings.ini"

static PreferenceFile file;

static void reopen(void) {
    preferences_close(&file);
    preferences_open(&file, PATH);
}

static void read_text(const char *text) {
    test_write(PATH, text);
    reopen();
}

static void write_encoded(const char *encoding, const char *mark, const char *lines, const char *ending) {
    Buffer text = {0};
    buffer_printf(&text, "%s", mark);
    for (; *lines; lines++)
        buffer_append(&text, *lines == '\n' ? ending : lines, *lines == '\n' ? strlen(ending) : 1);
    char encoded[2048], *in = (char *)text.data, *out = encoded;
    size_t left = text.size, room = sizeof encoded;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    REQUIRE(iconv(converter, &in, &left, &out, &room) == 0);
    iconv_close(converter);
    REQUIRE_OK(file_write(PATH, (Span){(const uint8_t *)encoded, (size_t)(out - encoded)}, &error));
    buffer_free(&text);
}

static Action action_of(const char *key) {
    Button button;
    REQUIRE_OK(button_parse(key, false, &button, &error));
    return bindings_action(&file.now.bindings, button);
}

TEST(the_settings_file_reads_the_same_in_any_encoding_line_ending_and_case) {
    static const char *const ENCODINGS[] = {"UTF-8",    "UTF-16LE",   "UTF-16BE", "UTF-32LE",
                                            "UTF-32BE", "ISO-8859-1", "CP1252"};
    static const char *const ENDINGS[] = {"\n", "\r\n", "\r"};
    static const char *const SPELLINGS[] = {
        "name = Zoë\nview_distance = 128\nvsync = off\nkey_jump = Left Alt, Semicolon\n",
        "# réglages\n[Hewn]\n\tNAME\t=\t\"Zoë\"  \n  View-Distance=128 ; near\n\nVSync: False\nKey Jump = 'left_alt,SEMICOLON'",
    };
    for (size_t i = 0; i < COUNT_OF(ENCODINGS) * COUNT_OF(ENDINGS) * COUNT_OF(SPELLINGS) * 2; i++) {
        const char *encoding = ENCODINGS[i / 12];
        write_encoded(encoding, i / 6 % 2 && *encoding == 'U' ? "\ufeff" : "", SPELLINGS[i / 3 % 2],
                      ENDINGS[i % 3]);
        reopen();
        if (file.problems.count) ck_abort_msg("%s: %s", encoding, file.problems.items[0].text);
        ck_assert_str_eq(file.now.name, "Zoë");
        REQUIRE(file.now.view_distance == 128 && !file.now.vsync && file.now.field_of_view == 72);
        REQUIRE(action_of("Left Alt") == ACTION_JUMP && action_of("Semicolon") == ACTION_JUMP &&
                action_of("Space") == ACTION_NONE);
    }
    write_encoded("UTF-16BE", "", "# Настройки моей игры, 世界 \U0001f600\nname = Мир\n", "\n");
    reopen();
    ck_assert_str_eq(file.now.name, "Мир");
    write_encoded("CP1252", "", "name = “Œuf”\n", "\n");
    reopen();
    ck_assert_str_eq(file.now.name, "Œuf");
}

TEST(a_value_may_be_written_as_the_menu_shows_it) {
    read_text(
        "frame_cap = 60 fps\nframe_cap = Off\ninterface_scale = 125%\nfield_of_view = 90°\nmsaa = 4x\nkey_jump = ctrl");
    ck_assert_uint_eq(file.problems.count, 0);
    REQUIRE(file.now.frame_cap == 0 && file.now.interface_scale == 125 && file.now.field_of_view == 90 &&
            file.now.msaa);
    REQUIRE(action_of("Left Ctrl") == ACTION_JUMP);
    read_text("field_of_view = 90 parsecs\nview_distance = off");
    ck_assert_uint_eq(file.problems.count, 2);
}

TEST(a_bad_line_is_named_costs_only_itself_and_survives_saving) {
    read_text(
        "# mine\r\nveiw_distance = 96\r\nmsaa = 16\r\nfield_of_view = 90 # wide\r\nnonsense\r\nkey_map = Spcae\r\nname = a b\r\n");
    REQUIRE(file.now.field_of_view == 90 && file.now.view_distance == 256 && action_of("M") == ACTION_MAP &&
            !file.now.name[0]);
    ck_assert_uint_eq(file.problems.count, 5);
    ck_assert_str_eq(file.problems.items[0].text,
                     PATH ":2: there is no setting \"veiw_distance\"; did you mean \"view_distance\"?");
    REQUIRE_CONTAINS(file.problems.items[3].text,
                     ":6: key_map: there is no key \"Spcae\"; did you mean \"Space\"?");

    file.now.msaa = 2;
    file.now.field_of_view = 80;
    REQUIRE_OK(preferences_save(&file, &error));
    ck_assert_str_eq(
        test_read(PATH),
        "# mine\nveiw_distance = 96\n# msaa = 16\nfield_of_view = 80 # wide\nnonsense\nkey_map = Spcae\nname = a b\nmsaa = 4\n");
    ck_assert_uint_eq(file.problems.count, 4);
}

TEST(a_settings_file_that_is_no_text_is_reported_and_not_overwritten) {
    static const uint8_t BYTES[] = {0x89, 'P', 'N', 'G', 0, 0, 0, 1, 2};
    REQUIRE_OK(file_write(PATH, (Span){BYTES, sizeof BYTES}, &error));
    reopen();
    REQUIRE(file.problems.count == 1 && file.now.vsync);
    file.now.vsync = 0;
    REQUIRE_ERROR(preferences_save(&file, &error), "is not a text file");
    ck_assert_str_eq(test_read(PATH), "\x89PNG");
}

TEST(saving_keeps_a_link_and_an_edit_made_meanwhile_and_leaves_out_an_override) {
    test_write("dotfiles/hewn.ini", "");
    REQUIRE(symlink("dotfiles/hewn.ini", PATH) == 0);
    reopen();
    test_write("dotfiles/hewn.ini", "vsync = no\n");
    REQUIRE_OK(preferences_override(&file, "shadows", "on", &error));
    text_copy(file.now.name, sizeof file.now.name, "#\"1\"");
    REQUIRE_OK(preferences_save(&file, &error));
    ck_assert_str_eq(test_read("dotfiles/hewn.ini"), "vsync = no\nname = '#\"1\"'\n");
    reopen();
    ck_assert_str_eq(file.now.name, "#\"1\"");
}

TEST(a_file_that_knows_nothing_of_the_bag_keeps_its_keys) {
    read_text("key_blocks = I\nkey_sneak = C\npad_map = D-pad Left\n");
    ck_assert_uint_eq(file.problems.count, 0);
    REQUIRE(action_of("I") == ACTION_BLOCKS && action_of("C") == ACTION_SNEAK &&
            action_of("Q") == ACTION_DROP);
    REQUIRE(bindings_action(&file.now.bindings, BUTTON_PAD_LEFT) == ACTION_MAP);
}

TEST(a_line_takes_a_key_from_a_default_but_not_from_another_line) {
    read_text("key_jump = E\nkey_map = e\nkey_chat = Escape\npad_jump = W\n");
    REQUIRE(action_of("E") == ACTION_JUMP && action_of("M") == ACTION_MAP &&
            !file.now.bindings.buttons[ACTION_BLOCKS][0]);
    ck_assert_uint_eq(file.problems.count, 3);
    REQUIRE_CONTAINS(file.problems.items[0].text, ":2: key_map: E is already used by key_jump");
    REQUIRE_CONTAINS(file.problems.items[1].text, "Escape always opens the menu");
}

TEST(every_button_can_be_written_and_read_again) {
    for (int i = 1; i < BUTTON_COUNT; i++) {
        ConfigFile lines = {0};
        ConfigPair pair;
        Button read;
        config_put_pair(&lines, 0, "key", button_name((Button)i).text);
        REQUIRE_OK(config_parse_line(lines.items[0], &pair, &error) &&
                   button_parse(pair.value, button_is_on_pad((Button)i), &read, &error));
        ck_assert_int_eq(read, i);
        config_free(&lines);
    }
}

TEST(the_manual_lists_every_setting) {
    const char *manual = test_read(path_of_asset("docs/playing.md").text);
    for (size_t i = 0; i < PREFERENCE_TABLE.count; i++) {
        const char *key = PREFERENCE_TABLE.rows[i].key;
        bool is_binding = text_starts_with(key, "key_") || text_starts_with(key, "pad_");
        char quoted[64];
        text_format(quoted, sizeof quoted, "`%s`", is_binding ? key + 4 : key);
        if (!text_starts_with(quoted, "`slot_")) REQUIRE_CONTAINS(manual, quoted);
    }
}
