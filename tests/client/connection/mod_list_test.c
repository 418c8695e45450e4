#include "client/connection/mod_list.h"
#include "support/test.h"

static ModList list;

static void read_list(void) { REQUIRE_OK(mod_list_read(&list, "world", NULL, &error)); }

static size_t index_of(const char *name) {
    for (size_t i = 0; i < list.mods.count; i++)
        if (!strcmp(list.mods.items[i].name, name)) return i;
    ck_abort_msg("%s is not listed", name);
    return 0;
}

TEST(mods_are_switched_with_what_they_need_and_the_rest_of_the_file_is_kept) {
    test_write("world/server.ini", "# Ours\r\nDisabled_Mods = away # for now\r\nmode = creative\r\n");
    test_write("world/mods/rings/mod.ini", "\xEF\xBB\xBFTitle = \"Rings\"\r\ndepends = base, gems\r\n");
    test_write("world/mods/crowns/mod.ini", "depends = rings\n");
    test_write("world/mods/maps/mod.ini", "optional_depends = gems\n");
    test_write("data/hewn/mods/gems/init.lua", "");
    read_list();
    REQUIRE(list.mods.count == 5 && !index_of("base") &&
            list.mods.items[index_of("gems")].origin == MOD_OF_PLAYER);

    Error outcome;
    REQUIRE(mod_list_switch(&list, index_of("gems"), false, &outcome));
    REQUIRE_CONTAINS(outcome.text, "crowns, Rings");
    ck_assert_str_eq(test_read("world/server.ini"),
                     "# Ours\ndisabled_mods = away, crowns, gems, rings # for now\nmode = creative\n");
    read_list();
    REQUIRE(mod_list_switch(&list, index_of("rings"), true, &outcome));
    REQUIRE_CONTAINS(test_read("world/server.ini"), "disabled_mods = away, crowns #");
    REQUIRE_ERROR(mod_list_switch(&list, index_of("base"), false, &error), "every world has");
    mod_list_free(&list);
}

TEST(a_folder_on_the_command_line_is_one_mod_or_holds_some) {
    static const Option OPTIONS[] = {{"--mods", "DIR", ""}, {0}};
    static const Usage USAGE = {.options = OPTIONS};
    test_write("gems/blocks/ruby.png", "");
    test_write("many/textures/init.lua", "");
    Args args;
    args_parse(&args, &USAGE, 5, (char *[]){"hewn", "--mods", "gems/", "--mods", "many"});
    REQUIRE_OK(mod_list_read(&list, "world", &args, &error));
    REQUIRE(list.mods.count == 3 && index_of("gems") && index_of("textures"));
    mod_list_free(&list);
}

TEST(a_mod_whose_need_is_not_installed_stays_off) {
    test_write("world/server.ini", "disabled_mods = hen, egg\n");
    test_write("world/mods/hen/mod.ini", "depends = egg\n");
    test_write("world/mods/egg/mod.ini", "depends = hen, nest\n");
    read_list();
    REQUIRE_ERROR(mod_list_switch(&list, index_of("hen"), true, &error),
                  "egg needs nest, which is not installed");
    REQUIRE(!list.mods.items[index_of("hen")].is_on && !list.mods.items[index_of("egg")].is_on);
    ck_assert_str_eq(test_read("world/server.ini"), "disabled_mods = hen, egg\n");
    mod_list_free(&list);
}

TEST(switching_mods_never_writes_a_line_that_the_server_cannot_read) {
    enum { MODS = 30 };
    for (int i = 0; i < MODS; i++) {
        char path[96];
        text_format(path, sizeof path, "world/mods/a_mod_with_a_long_name_%d/init.lua", i);
        test_write(path, "");
    }
    read_list();
    Error outcome;
    size_t switched = 0;
    while (switched < MODS && mod_list_switch(&list, switched + 1, false, &outcome)) switched++;
    REQUIRE(switched > 0);
    if (switched < MODS) REQUIRE_CONTAINS(outcome.text, "do not fit");
    read_list();
    for (size_t i = 1; i <= MODS; i++) REQUIRE(list.mods.items[i].is_on == (i > switched));
    mod_list_free(&list);
}

TEST(an_error_blames_only_the_mod_in_which_it_lies) {
    ModEntry gem = {{"/home/ada/mods/gem"}, .name = "gem"};
    REQUIRE(mod_is_blamed(&gem, "cannot open the world w: mods/gem/init.lua:1: wrong\n"));
    REQUIRE(mod_is_blamed(&gem, "mods/a/init.lua:1: wrong\n/home/ada/mods/gem: wrong\n"));
    REQUIRE(!mod_is_blamed(&gem, "mods/gems/init.lua:1: there is no \"a.png\" in mods/gem/textures\n"));
}
