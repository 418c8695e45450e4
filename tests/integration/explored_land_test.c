/* Chunks that nobody has seen are made late, perhaps under other mods than the rest of their column. */
#include "support/programs.h"
#include "support/saved_worlds.h"

#define CALM CREATIVE, "--seed", "1", "--set", "mobs=off"
#define MOD "world/mods/shaper/init.lua"

/* Under the base mod the ground here is above y = 64, and the marsh sinks it to about 0. */
enum { HILL_X = 272, HILL_Z = 16, HILL_TOP = 64, IN_HILL = 20 };

static const char MARSH[] = "hewn.biome { name = 'fen', relief = 'marsh', top = 'base:mud' }";

static const char *block_in(Host *server, int x, int y, int z) {
    return console(server, "getblock %d %d %d", x, y, z);
}

static bool is_air(Host *server, int x, int y, int z) { return !strcmp(block_in(server, x, y, z), "ok air"); }

static void change_mod(Host *server, const char *code, bool reloads) {
    test_write(MOD, code);
    if (reloads) {
        CONSOLE_OK(server, "reload");
        return;
    }
    stop(&server->child);
    *server = start_server(ARGS(CALM));
}

static void require_hill_stays_solid(bool reloads) {
    Host server = start_server(ARGS(CALM));
    REQUIRE(!is_air(&server, HILL_X, HILL_TOP, HILL_Z));
    change_mod(&server, MARSH, reloads);
    REQUIRE(!is_air(&server, HILL_X, HILL_TOP - 32, HILL_Z));
    /* The next column is new land. */
    REQUIRE(is_air(&server, HILL_X + 32, HILL_TOP - 32, HILL_Z));
    stop(&server.child);
    ck_assert_str_ne(stored_block("world", HILL_X, IN_HILL, HILL_Z), "air");
    require_intact("world");
}

TEST(a_mod_that_lowers_the_land_at_a_restart_hollows_no_explored_hill) { require_hill_stays_solid(false); }

TEST(a_mod_that_lowers_the_land_at_a_reload_hollows_no_explored_hill) { require_hill_stays_solid(true); }

static void require_sky_stays_empty(bool reloads) {
    test_write(MOD, MARSH);
    Host server = start_server(ARGS(CALM));
    REQUIRE(!is_air(&server, HILL_X, -10, HILL_Z));
    change_mod(&server, "", reloads);
    REQUIRE(is_air(&server, HILL_X, HILL_TOP, HILL_Z));
    REQUIRE(!is_air(&server, HILL_X + 32, HILL_TOP - 32, HILL_Z));
    stop(&server.child);
    ck_assert_str_eq(stored_block("world", HILL_X, HILL_TOP, HILL_Z), "air");
}

TEST(a_mod_that_goes_at_a_restart_raises_no_land_over_explored_ground) { require_sky_stays_empty(false); }

TEST(a_mod_that_goes_at_a_reload_raises_no_land_over_explored_ground) { require_sky_stays_empty(true); }

TEST(a_column_of_which_only_the_sky_is_loaded_keeps_its_shape_through_a_reload) {
    test_write(MOD, MARSH);
    Host server = start_server(ARGS(CALM));
    Child ada = join(&server, "Ada");
    MUST(&ada, "fly on");
    CONSOLE_OK(&server, "tp Ada %d 400 %d", HILL_X, HILL_Z);
    MUST(&ada, "wait");
    change_mod(&server, "", true);
    for (int y = IN_HILL; y <= HILL_TOP; y += 11) REQUIRE(is_air(&server, HILL_X, y, HILL_Z));
    leave(&ada);
    stop(&server.child);
}

static void pregen_hilltop(void) {
    char x[16], y[16], z[16];
    text_format(x, sizeof x, "%d", HILL_X);
    text_format(y, sizeof y, "%d", HILL_TOP);
    text_format(z, sizeof z, "%d", HILL_Z);
    expect_exit(0, "hewn-world", ARGS("pregen", "world", "--seed", "1", "--box", x, y, z, x, y, z));
}

static bool has_hill(const char *world) {
    return strcmp(stored_block(world, HILL_X, IN_HILL, HILL_Z), "air") != 0;
}

TEST(tools_keep_the_shape_of_explored_land_until_a_trim_lets_it_go) {
    pregen_hilltop();
    test_write(MOD, MARSH);
    /* Nothing has opened the world for writing since the mod came. */
    REQUIRE(has_hill("world"));
    pregen_hilltop();
    expect_exit(0, "hewn-world", ARGS("backup", "world", "saved.hewn-backup"));
    expect_exit(0, "hewn-world", ARGS("restore", "saved.hewn-backup", "restored"));
    REQUIRE(has_hill("restored"));
    expect_exit(0, "hewn-world", ARGS("trim", "world", "--keep", "0", "--differing", "--dry-run"));
    REQUIRE(has_hill("world"));
    expect_exit(0, "hewn-world", ARGS("trim", "world", "--keep", "0", "--differing"));
    REQUIRE(!has_hill("world"));
}

TEST(a_dry_run_of_a_trim_notes_nothing_of_the_mods) {
    const char *written = "SELECT hex(data) || (SELECT count(*) FROM blocks) FROM land_shapes";
    pregen_hilltop();
    char before[1024];
    text_copy(before, sizeof before, world_sql("world", written));
    test_write(MOD, MARSH);
    expect_exit(0, "hewn-world", ARGS("trim", "world", "--keep", "0", "--differing", "--dry-run"));
    ck_assert_str_eq(world_sql("world", written), before);
}

/* A column that an animal held back would stand as a pillar in the new land around it. */
static void require_animal_keeps_no_shape(bool trims_first) {
    Host server = start_server(ARGS(CREATIVE, "--seed", "1"));
    CONSOLE_OK(&server, "summon base:sheep %d %d %d", HILL_X, HILL_TOP + 30, HILL_Z);
    stop(&server.child);
    if (trims_first) expect_exit(0, "hewn-world", ARGS("trim", "world", "--keep", "0"));
    test_write(MOD, MARSH);
    if (!trims_first) expect_exit(0, "hewn-world", ARGS("trim", "world", "--keep", "0", "--differing"));
    ck_assert_str_eq(world_sql("world", "SELECT count(*) FROM entities"), "1");
    REQUIRE(!has_hill("world"));
}

TEST(a_trim_lets_the_shape_under_an_animal_go) { require_animal_keeps_no_shape(false); }

TEST(trimmed_land_under_an_animal_takes_a_later_shape) { require_animal_keeps_no_shape(true); }

TEST(damaged_shapes_are_found_and_kept_aside_and_the_world_still_opens) {
    pregen_hilltop();
    world_sql("world", "UPDATE land_shapes SET checksum = 1");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-world", ARGS("check", "world")), "shapes of explored land");
    pregen_hilltop();
    require_intact("world");
    ck_assert_str_eq(world_sql("world", "SELECT what FROM damaged_records"), "land_shapes");
}
