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
}

TEST(a_wrong_setting_is_named_with_its_line) {
    REQUIRE_ERROR(read_text("\r\n\r\nmax_player = 3\r\n", &error),
                  "server.ini:3: there is no setting \"max_player\"; did you mean \"max_players\"?");
    REQUIRE_ERROR(read_text("view_distance = 5", &error),
                  "server.ini:1: view_distance: 5 is not between 64 and 1024");
    REQUIRE_ERROR(read_text("mode = hard", &error), "not one of survival, creative");
    REQUIRE_ERROR(read_text("\nflat\n", &error), "server.ini:2: this line is not key = value");
    REQUIRE_ERROR(settings_assign(&settings, "flat", &error), "not KEY=VALUE");
}
