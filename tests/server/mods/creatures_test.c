#include "support/test_mods.h"

TEST(a_mistake_in_a_creature_names_its_line_and_the_remedy) {
    static const char *const CASES[][2] = {
        {"helth = 1", "did you mean \"health\""},
        {"health = 0", "\"health\" between 1"},
        {"width = 5", "\"width\" between 0.1 and 4"},
        {"speed = 0 / 0", "\"speed\" between"},
        {"hostile = 'yes'", "needs a boolean"},
        {"damage = 3", "needs hostile = true"},
        {"hostile = true, food = 'base:wheat'", "no \"food\" can lure it"},
        {"food = 'base:weat'", "did you mean \"base:wheat\""},
        {"drops = 'tusk'", "no item \"gems:tusk\""},
        {"spawn = 'nite'", "wrong \"spawn\""},
        {"spawn_cap = 3", "needs a \"spawn\""},
        {"spawn = 'day', spawn_on = 'base:gras'", "did you mean \"base:grass\""},
        {"spawn = 'day', spawn_on = 'base:water'", "whole, solid blocks"},
        {"} hewn.creature { name = 'yak'", "defined twice"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char source[256];
        text_format(source, sizeof source, "\nhewn.creature { name = 'yak', %s }", CASES[i][0]);
        Error error;
        REQUIRE(!test_mods_load(source, &error));
        REQUIRE_CONTAINS(error.text, "gems/init.lua:2: creature \"yak\"");
        REQUIRE_CONTAINS(error.text, CASES[i][1]);
    }
}
