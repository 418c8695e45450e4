/* Mods as a host and a modder meet them: the tools, and a world whose mods come and go. */
#include "support/programs.h"
#include "support/test_mods.h"

#define OLD_MOD \
    "hewn.block { name = 'old', texture = 'log.png', shape = 'pillar' } hewn.item { name = 'chip' }"
#define NEW_MOD \
    "hewn.block { name = 'ruby', texture = 'log.png', shape = 'pillar' } hewn.item { name = 'shard' }\n"
#define RENAMES "hewn.renamed('old', 'ruby') hewn.renamed('chip', 'older') hewn.renamed('older', 'shard')"

static Host start_with_stored_things(void) {
    test_write("world/mods/gems/init.lua", OLD_MOD);
    Host server = start_server(ARGS(FLAT));
    Child ada = join(&server, "Ada");
    CONSOLE_OK(&server, "setblock -5 0 5 gems:old[x]");
    CONSOLE_OK(&server, "give Ada gems:chip 7");
    leave(&ada);
    return server;
}

static void expect_things(Host *server, Child *ada, const char *block, const char *item) {
    ck_assert_str_eq(console(server, "getblock -5 0 5") + strlen("ok "), block);
    ck_assert_str_eq(block_seen(ada, -5, 0, 5), block);
    ck_assert_int_eq(count_in(ask(ada, "bag"), "", item), 7);
    /* So that the bag and the chunk are stored again. */
    CONSOLE_OK(server, "give Ada base:dirt");
    CONSOLE_OK(server, "setblock -6 0 5 air");
    CONSOLE_OK(server, "setblock -6 0 5 base:dirt");
}

/* The mod's source, or NULL for none; and what the stored block and item are called then. */
static const char *const STAGES[][3] = {
    {NULL, "gems:old", "gems:chip"},    {NEW_MOD RENAMES, "gems:ruby", "gems:shard"},
    {NEW_MOD, "gems:old", "gems:chip"}, {NEW_MOD RENAMES, "gems:ruby", "gems:shard"},
    {NULL, "gems:old", "gems:chip"},    {OLD_MOD, "gems:old", "gems:chip"},
};

static void enter_stage(size_t stage) {
    folder_remove("world/mods/gems");
    if (STAGES[stage][0]) test_write("world/mods/gems/init.lua", STAGES[stage][0]);
    test_mods_picture(stage % 2 ? "world/mods/early/blocks/one.png" : "world/mods/early/blocks/other.png");
}

TEST(stored_things_outlive_their_mod_and_their_name_across_restarts) {
    Host server = start_with_stored_things();
    for (size_t stage = 0; stage < COUNT_OF(STAGES); stage++) {
        stop(&server.child);
        enter_stage(stage);
        server = start_server(ARGS());
        Child ada = join(&server, "Ada");
        expect_things(&server, &ada, STAGES[stage][1], STAGES[stage][2]);
        leave(&ada);
    }
    stop(&server.child);
    expect_exit(0, "hewn-world", ARGS("check", "world"));
}

TEST(stored_things_outlive_their_mod_and_their_name_across_reloads) {
    Host server = start_with_stored_things();
    Child ada = join(&server, "Ada");
    for (size_t stage = 0; stage < COUNT_OF(STAGES); stage++) {
        enter_stage(stage);
        CONSOLE_OK(&server, "reload");
        expect_things(&server, &ada, STAGES[stage][1], STAGES[stage][2]);
    }
    leave(&ada);
    stop(&server.child);
    REQUIRE_CONTAINS(expect_exit(0, "hewn-world", ARGS("get", "world", "-5", "0", "5")), "gems:old");
}

TEST(the_server_plays_on_after_a_callback_fails_or_never_returns) {
    test_write(
        "world/mods/bad/init.lua",
        "hewn.block { name = 'loop', texture = 'log.png', on_place = function()\n"
        "  while true do hewn.get_block(0, 0, 0) end end }\n"
        "hewn.block { name = 'slip', texture = 'log.png', on_place = function(event) return event.no.x end }\n"
        "hewn.block { name = 'cap', texture = 'log.png' } hewn.block { name = 'good', texture = 'log.png',\n"
        "  on_place = function(event) hewn.set_block(event.x, event.y + 1, event.z, 'cap') end }");
    test_write("world/mods/more/init.lua", "hewn.amend('bad:good', { light = 3 })");
    Host server = start_server(ARGS(FLAT, CREATIVE));
    Child ada = join(&server, "Ada");
    CONSOLE_OK(&server, "op Ada");
    MUST(&ada, "place 2 0 0 bad:loop");
    await_chat(&ada, "mod bad failed: mods/bad/init.lua:2: it ran for too long");
    MUST(&ada, "place 2 0 1 bad:slip");
    await_chat(&ada, "mod bad failed: mods/bad/init.lua:3: attempt to index");
    MUST(&ada, "place 2 0 2 bad:good");
    ck_assert_str_eq(console(&server, "getblock 2 1 2"), "ok bad:cap");
    REQUIRE(json_value(console(&server, "status") + strlen("ok "), "$.mods.bad.failures") == 2);
    leave(&ada);
    stop(&server.child);
}

TEST(a_reload_reads_the_mods_settings_again) {
    test_write(
        "world/mods/gems/init.lua",
        "hewn.block { name = 'cut_' .. hewn.setting { name = 'cut', default = 1 } .. hewn.setting { name = 'kind', default = 'a' } }");
    test_write("world/server.ini", "gems.cut = 2\ngems.kind = b\n");
    Host server = start_server(ARGS(FLAT, "--set", "gems.kind=c", "--mods", "world/mods/"));
    CONSOLE_OK(&server, "setblock 0 0 0 gems:cut_2c");
    test_write("world/server.ini", "gems.cut = 3\n");
    CONSOLE_OK(&server, "reload");
    CONSOLE_OK(&server, "setblock 0 0 0 gems:cut_3c");
    REQUIRE(json_value(console(&server, "status") + strlen("ok "), "$.mods.gems.load_ms") > 0);
    test_write("world/server.ini", "\ngems.cutt = 3\n");
    REQUIRE_CONTAINS(console(&server, "reload"),
                     "world/server.ini:2: the mod \"gems\" has no setting \"gems.cutt\"");
    test_write("world/server.ini", "gems.cutt = 3\ndisabled_mods = gems\n");
    CONSOLE_OK(&server, "reload");
    REQUIRE(!strstr(console(&server, "status"), "gems"));
    stop(&server.child);
}

TEST(a_new_mod_passes_the_check_and_works_and_is_never_overwritten) {
    test_write("Not a mod/init.lua", "error()");
    REQUIRE_CONTAINS(expect_exit(0, "hewn-server", ARGS("--new-mod", "gems")),
                     " --world gems_world --set mode=creative --mods gems");
    REQUIRE(file_exists(json_text(test_read("gems/.luarc.json"), "$.\"workspace.library\"[0]")));
    const char *verdict = expect_exit(0, "hewn-server", ARGS("--check-mods", "gems/"));
    REQUIRE_CONTAINS(verdict, "gems: 1 block, 1 recipe\nok");
    REQUIRE(!strstr(verdict, "warning"));
    Host server =
        start_server(ARGS(FLAT, "--world", "gems_world", "--set", "mode=creative", "--mods", "gems"));
    Child ada = join(&server, "Ada");
    MUST(&ada, "place 2 0 0 gems:sample");
    ck_assert_str_eq(console(&server, "getblock 2 1 0"), "ok base:glass");
    leave(&ada);
    stop(&server.child);

    test_write("gems/init.lua", "-- mine");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-server", ARGS("--new-mod", "gems")), "is there already");
    ck_assert_str_eq(test_read("gems/init.lua"), "-- mine");
    expect_exit(2, "hewn-server", ARGS("--new-mod", "../Gems"));
}

TEST(a_command_with_no_syntax_takes_any_words_and_one_with_a_syntax_counts_them) {
    test_write(
        "gems/init.lua",
        "local function run(event) return #event.args end\n"
        "hewn.command { name = 'any', run = run } hewn.command { name = 'one', syntax = 'X', run = run }");
    Host server = start_server(ARGS(FLAT, "--mods", "gems/"));
    ck_assert_str_eq(console(&server, "any"), "ok 0");
    ck_assert_str_eq(console(&server, "any a b c"), "ok 3");
    REQUIRE_CONTAINS(console(&server, "one a b"), "usage: one X");
    Child ada = join(&server, "Ada");
    CONSOLE_OK(&server, "mute Ada");
    MUST(&ada, "say /any");
    REQUIRE_CONTAINS(ask(&ada, "say /any words"), "muted");
    leave(&ada);
    stop(&server.child);
}

TEST(check_mods_takes_a_folder_of_mods_or_one_mod_with_what_it_needs) {
    test_write("mods/a/mod.ini", "depends = b");
    test_write("mods/a/init.lua",
               "hewn.ore { block = 'b:x' } hewn.setting { name = 'n', default = 2, help = 'how many' }");
    test_mods_picture("mods/b/blocks/x.png");
    test_write("mods/c/init.lua", "for i = 1, 40 do hewn.item { name = 'i' .. i, heels = 1 } end");
    REQUIRE_CONTAINS(expect_exit(0, "hewn-server", ARGS("--check-mods", "mods/a")),
                     "b: 1 block\na: 1 ore\n  a.n = 2  # how many\nok");
    const char *report = expect_exit(1, "hewn-server", ARGS("--check-mods", "mods"));
    REQUIRE_CONTAINS(
        report,
        "mods/c/init.lua:1: item \"i40\" has no field \"heels\"; did you mean \"heals\"?\nhewn-server: 40 problems");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-server", ARGS("--check-mods", "mods/b/blocks")),
                     "there is no mod in");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-server", ARGS("--check-mods", "absent")), "absent");
    REQUIRE(!file_exists("world"));
}
