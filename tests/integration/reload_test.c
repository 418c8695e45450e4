#include "support/programs.h"

#define MOD "mods/gems/init.lua"
#define RUBY "hewn.block { name = 'ruby', texture = 'red_lamp.png', hardness = 0, "
#define PUTS(block) "on_place = function(e) hewn.set_block(e.x, e.y + 1, e.z, '" block "') end }\n"

TEST(a_reload_changes_blocks_and_callbacks_and_a_failed_one_changes_nothing) {
    test_write(MOD, "");
    Host server = start_server(ARGS(FLAT, CREATIVE, "--mods", "mods"));
    Child ada = join(&server, "Ada");
    test_write(MOD, RUBY PUTS("base:glass"));
    CONSOLE_OK(&server, "reload");
    MUST(&ada, "place 2 0 0 gems:ruby");
    ck_assert_str_eq(block_seen(&ada, 2, 1, 0), "base:glass");

    test_write(MOD, "hewn.block { name = 'opal', texture = 'stone.png', titel = '' }\n" RUBY "hardnes = 1 }");
    const char *reply = console(&server, "reload");
    REQUIRE_CONTAINS(reply, "gems/init.lua:2: block \"ruby\" has no field \"hardnes\"");
    REQUIRE_CONTAINS(reply, "\nerror: the mods were not reloaded");
    MUST(&ada, "place 3 0 0 gems:ruby");
    ck_assert_str_eq(block_seen(&ada, 3, 1, 0), "base:glass");

    test_write(MOD,
               "hewn.block { name = 'opal', texture = 'stone.png', shape = 'slab' }\n" RUBY PUTS("opal"));
    CONSOLE_OK(&server, "reload");
    MUST(&ada, "place 4 0 0 gems:ruby");
    ck_assert_str_eq(block_seen(&ada, 4, 1, 0), "gems:opal");
    kill_now(&server.child);
    kill_now(&ada);

    /* The new names were stored, so they keep their ids under another order of declaration. */
    test_write(MOD, RUBY "}\nhewn.block { name = 'jade', texture = 'stone.png' }");
    server = start_server(ARGS("--mods", "mods"));
    ck_assert_str_eq(console(&server, "getblock 2 0 0"), "ok gems:ruby");
    ck_assert_str_eq(console(&server, "getblock 4 1 0"), "ok gems:opal");
    stop(&server.child);
    expect_exit(0, "hewn-world", ARGS("check", "world"));
}

TEST(blocks_items_and_creatures_outlast_their_mod_going_and_coming_during_play) {
    static const char SOURCE[] = RUBY "}\nhewn.creature { name = 'imp', speed = 0 }";
    test_write(MOD, SOURCE);
    Host server = start_server(ARGS(FLAT, "--mods", "mods"));
    Child ada = join(&server, "Ada");
    CONSOLE_OK(&server, "give Ada gems:ruby 5");
    CONSOLE_OK(&server, "summon gems:imp 4 0 4");
    MUST(&ada, "place 2 0 0 gems:ruby");
    MUST(&ada, "drop hotbar:1 1");
    folder_remove("mods/gems");
    CONSOLE_OK(&server, "reload");
    REQUIRE_CONTAINS(ask(&ada, "bag"), "\"item\":\"gems:ruby\",\"count\":3,\"missing\":true");
    REQUIRE(!strstr(ask(&ada, "entities"), "gems:imp"));
    REQUIRE_CONTAINS(ask(&ada, "dig 2 0 0"), "until its mod is back");

    test_write(MOD, SOURCE);
    CONSOLE_OK(&server, "reload");
    MUST(&ada, "wait");
    const char *seen = ask(&ada, "entities");
    REQUIRE(strstr(seen, "gems:imp") && strstr(seen, "gems:ruby"));
    MUST(&ada, "dig 2 0 0");
    ck_assert_int_eq(count_in(ask(&ada, "bag"), "", "gems:ruby"), 4);
    leave(&ada);
    stop(&server.child);
}

TEST(land_made_after_a_reload_has_the_new_relief_even_where_it_was_sampled_before) {
    /* A chunk samples the columns around it for their structures. */
    test_write(
        MOD,
        "hewn.structure { name = 'cairn', rarity = 1, legend = { s = 'base:stone' }, layers = { { 's' } } }");
    Host server = start_server(ARGS("--seed", "1", "--mods", "mods"));
    /* Both are in a hill that is 52 blocks high. */
    ck_assert_str_ne(console(&server, "getblock 288 51 72"), "ok air");
    test_write(MOD, "hewn.biome { name = 'fen', relief = 'marsh' }");
    CONSOLE_OK(&server, "reload");
    ck_assert_str_eq(console(&server, "getblock 287 30 72"), "ok air");
    stop(&server.child);
}

TEST(a_watching_server_reloads_a_saved_file_and_shows_operators_a_mistake) {
    Host server = start_server(ARGS(FLAT, CREATIVE, "--watch"));
    Child ada = join(&server, "Ada"), bo = join(&server, "Bo");
    CONSOLE_OK(&server, "op Ada");
    test_write("world/" MOD, RUBY "}");
    while (!text_starts_with(console(&server, "setblock 1 5 1 gems:ruby"), "ok")) MUST(&bo, "sleep 0.05");

    REQUIRE_OK(file_replace("world/" MOD, (Span){(const uint8_t *)"\nend", 4}, &error));
    await_chat(&ada, "gems/init.lua:2:");
    MUST(&bo, "place 2 0 0 gems:ruby");
    REQUIRE(!strstr(ask(&bo, "heard"), "init.lua"));
    leave(&ada);
    leave(&bo);
    stop(&server.child);
}

TEST(reloads_do_not_disturb_players_who_are_downloading_new_land) {
    Host server = start_server(ARGS(CREATIVE, "--seed", "1", "--mods", (test_write(MOD, ""), "mods")));
    Child ada = join(&server, "Ada");
    MUST(&ada, "fly on");
    for (int round = 1; round <= 6; round++) {
        char source[256];
        text_format(source, sizeof source,
                    "hewn.block { name = 'b%d', texture = 'stone.png' } hewn.ore { block = 'b%d' }", round,
                    round);
        test_write(MOD, source);
        CONSOLE_OK(&server, "tp Ada %d 90 0", 700 * round);
        CONSOLE_OK(&server, "reload");
        CONSOLE_OK(&server, "setblock %d 95 0 gems:b%d", 700 * round, round);
        MUST(&ada, "wait");
        ck_assert_int_eq(block_seen(&ada, 700 * round, 95, 0)[6], '0' + round);
    }
    leave(&ada);
    stop(&server.child);
    expect_exit(0, "hewn-world", ARGS("check", "world"));
}
