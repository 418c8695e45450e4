#include "common/protocol/query.h"
#include "server/admin/settings.h"
#include "server/worldgen/generator.h"
#include "support/test.h"

static Settings settings;

static bool read_text(const char *text, Error *error) {
    settings = settings_default();
    test_write("server.ini", text);
    return settings_read(&settings, "server.ini", error);
}

TEST(settings_read_the_same_however_they_were_typed) {
    static const char *const FILES[] = {
        "max_players = 7\ngenerator = flat\nname = Мой мир\n",
        "\xef\xbb\xbfmax_players = 7\r\ngenerator = flat\r\nname = Мой мир",
        "max_players=7\rgenerator=flat\rname=Мой мир\r",
        "[Server]\n# a note\nMax_Players\t=\t\"7\"  \n    GENERATOR = 'Flat' ; why\n\n\tName: “Мой мир” # here\n",
        "max_players = 7 # few\n; no more\ngenerator\u00a0= flat\nname = Мой мир\t\n",
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        REQUIRE_OK(read_text(FILES[i], &error));
        REQUIRE(settings.max_players == 7 && settings.generator == GENERATOR_FLAT &&
                settings.view_distance == 256);
        ck_assert_str_eq(settings.name, "Мой мир");
    }
    REQUIRE_OK(read_text("spawn = 10, -5, 300", &error));
    REQUIRE(block_equal(settings.spawn.block, (BlockPos){{10, -5, 300}}));
}

TEST(a_wrong_setting_is_named_with_its_line) {
    REQUIRE_ERROR(read_text("\r\n\r\nmax_player = 3\r\n", &error),
                  "server.ini:3: there is no setting \"max_player\"; did you mean \"max_players\"?");
    REQUIRE_ERROR(read_text("motd = hi", &error), "did you mean \"welcome\"?");
    REQUIRE_ERROR(read_text("view_distance = 5", &error),
                  "server.ini:1: view_distance: 5 is not between 64 and 1024");
    REQUIRE_ERROR(read_text("mode = hard", &error), "not one of survival, creative");
    REQUIRE_ERROR(read_text("\nflat\n", &error), "server.ini:2: this line is not key = value");
    REQUIRE_ERROR(settings_assign(&settings, "flat", &error), "not KEY=VALUE");
}

TEST(every_wrong_setting_is_reported_however_many) {
    Buffer text = {0};
    buffer_printf(&text, "mode = creativ\nport = 70000\nbind = 1.2.3.4:5\nmetrics_port = yes\n");
    Error error;
    REQUIRE(!read_text(buffer_text(&text), &error));
    REQUIRE_CONTAINS(error.text, "did you mean \"creative\"?\nserver.ini:2: port: 70000 is not between");
    REQUIRE_CONTAINS(error.text, "\nserver.ini:3: bind: ");
    REQUIRE_CONTAINS(error.text, "\nserver.ini:4: metrics_port: ");
    for (int i = 0; i < 96; i++) buffer_printf(&text, "mob = on\n");
    REQUIRE(!read_text(buffer_text(&text), &error));
    REQUIRE_CONTAINS(error.text, "100 settings are wrong");
    REQUIRE_CONTAINS(test_read("test.log"), "server.ini:100: there is no setting \"mob\"");
    buffer_free(&text);
}

TEST(a_welcome_or_a_password_keeps_every_character) {
    char longest[512], line[1200];
    text_format(longest, sizeof longest, "#%0509d;", 7);
    const char *const TEXTS[] = {"#1",         "a #b ;c", "say \"hi\" = 'there'", "\"Hi\"; come in",
                                 "'tis: “so”", longest};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        text_format(line, sizeof line, "welcome = %s\r\npassword=%s", TEXTS[i], TEXTS[i]);
        REQUIRE_OK(read_text(line, &error));
        ck_assert_str_eq(settings.welcome, TEXTS[i]);
        ck_assert_str_eq(settings.password, TEXTS[i]);
        settings = settings_default();
        REQUIRE_OK(settings_assign(&settings, strstr(line, "password="), &error));
        ck_assert_str_eq(settings.password, TEXTS[i]);
    }
    REQUIRE_OK(read_text("password = \" a # b \" # a comment", &error));
    ck_assert_str_eq(settings.password, " a # b ");
    REQUIRE(!settings.password_may_end_in_comment);
    text_format(line, sizeof line, "welcome = a %s", longest);
    REQUIRE_ERROR(read_text(line, &error), "welcome: it is longer than 511 bytes");
    text_format(line, sizeof line, "welcome = \"a%s\"", longest);
    REQUIRE_ERROR(read_text(line, &error), "longer than 511 bytes");
}

TEST(no_error_repeats_a_password) {
    static const char *const FILES[] = {
        "password hunter2",    "pasword = hunter2",   "password hunter2=",          "pasword hunter2.b: c",
        "password =\nhunter2", "[password = hunter2", "pvp = on password = hunter2"};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        Error error;
        REQUIRE(!read_text(FILES[i], &error) && !strstr(error.text, "hunter2"));
        if (!settings_assign(&settings, FILES[i], &error)) REQUIRE(!strstr(error.text, "hunter2"));
    }
}

TEST(the_example_file_gives_the_defaults_with_every_line_switched_on) {
    Buffer example = {0}, switched = {0};
    settings_write_example(&example);
    for (const char *at = buffer_text(&example); *at; at++)
        if (*at != '#' || at[1] == ' ' || at[1] == '#') buffer_append(&switched, at, 1);
    REQUIRE_CONTAINS(buffer_text(&switched), "\nmetrics_port = none\n");
    REQUIRE_OK(read_text(buffer_text(&switched), &error));
    REQUIRE(settings.port == DEFAULT_PORT && settings.metrics_port == METRICS_PORT_NONE &&
            !*settings.password);
    ck_assert_str_eq(settings.name, "Hewn");
    buffer_free(&example);
    buffer_free(&switched);
}
