#include "common/base/clock.h"
#include "support/programs.h"

/* It waits where it is put, and strikes whoever comes near. */
static const char MOD[] =
    "hewn.creature { name = 'guard', hostile = true, health = 500, speed = 0, damage = 20,\n"
    "  attack_seconds = 60, height = 2 }\n";

/* On stone by day, no creature comes by itself. */
static Host start_arena(void) {
    test_write("mods/zoo/init.lua", MOD);
    Host server = start_server(ARGS(FLAT, "--mods", "mods"));
    CONSOLE_OK(&server, "fill -64 -1 -64 95 -1 95 base:stone");
    return server;
}

static double await_health_below(Child *bot, double health) {
    for (double give_up_at = clock_seconds() + PATIENCE_SECONDS;; ask(bot, "sleep 0.05")) {
        double now = json_value(ask(bot, "bag"), "$.health");
        if (now < health) return now;
        REQUIRE(clock_seconds() < give_up_at);
    }
}

TEST(a_monster_walks_round_a_wall_and_kills_a_bot_which_gets_all_back_from_its_grave) {
    Host server = start_arena();
    CONSOLE_OK(&server, "fill 38 0 37 42 2 37 base:stone");
    Child ada = join(&server, "Ada");
    CONSOLE_OK(&server, "tp Ada 40.5 0 39.5");
    CONSOLE_OK(&server, "give Ada base:planks 17");
    CONSOLE_OK(&server, "hurt Ada 95");
    char slots[1024];
    text_copy(slots, sizeof slots, json_text(ask(&ada, "bag"), "$.slots"));
    CONSOLE_OK(&server, "summon base:gloomling 40 0 35");
    await_chat(&ada, "Ada was slain by a Gloomling");
    const char *seen = ask(&ada, "entities");
    ck_assert_str_eq(json_text(seen, "$.entities[0].kind"), "base:gloomling");
    REQUIRE(json_value(seen, "$.entities[0].z") > 37.5);
    ck_assert_str_eq(json_text(ask(&ada, "bag"), "$.slots"), "{}");

    MUST(&ada, "respawn");
    CONSOLE_OK(&server, "tp Ada 40.5 0 43.5");
    ck_assert_str_eq(block_seen(&ada, 40, 0, 39), "base:grave");
    MUST(&ada, "interact 40 0 39");
    ck_assert_str_eq(json_text(ask(&ada, "bag"), "$.slots"), slots);
    leave(&ada);
    stop(&server.child);
}

static double newest_creature(Child *bot, const char *field) {
    char path[64];
    text_format(path, sizeof path, "$.entities[#-1].%s", field);
    return json_value(ask(bot, "entities"), path);
}

/* Trades blows with a new guard. Requires that each does what the bot's bag says, and returns its damage. */
static double trade_blows(Host *server, Child *bot, int x) {
    CONSOLE_OK(server, "tp Ada %d.5 0 0.5", x);
    const char *bag = ask(bot, "bag");
    double health = json_value(bag, "$.health"), damage = json_value(bag, "$.damage"),
           armour = json_value(bag, "$.armour");
    CONSOLE_OK(server, "summon zoo:guard %d 0 1", x);
    ck_assert_double_eq(health - await_health_below(bot, health), (int)(20 * (1 - armour / 100) + 0.5));

    MUST(bot, "attack %.0f", newest_creature(bot, "id"));
    ck_assert_double_eq(newest_creature(bot, "health"), 500 - damage);
    return damage;
}

TEST(a_sword_and_armour_change_the_damage_as_their_items_say) {
    Host server = start_arena();
    Child ada = join(&server, "Ada");
    MUST(&ada, "select 8");
    double by_hand = trade_blows(&server, &ada, 0);

    MUST(&ada, "select 0");
    CONSOLE_OK(&server, "give Ada base:iron_breastplate");
    MUST(&ada, "bag");
    MUST(&ada, "move hotbar:1 body");
    const char *bag = ask(&ada, "bag");
    REQUIRE(json_value(bag, "$.armour") >= json_value(ask(&ada, "item base:iron_breastplate"), "$.armour"));
    REQUIRE(json_value(bag, "$.armour") >= 10);
    ck_assert_double_eq(trade_blows(&server, &ada, 10) - by_hand,
                        json_value(ask(&ada, "item base:sword"), "$.damage"));
    leave(&ada);
    stop(&server.child);
}

TEST(a_creature_that_is_summoned_with_nobody_near_outlasts_a_kill) {
    Host server = start_arena();
    REQUIRE_CONTAINS(console(&server, "summon zoo:gaurd 0 0 0"), "did you mean \"zoo:guard\"");
    REQUIRE_CONTAINS(console(&server, "summon zoo:guard 0 up 0"), "error: y:");
    CONSOLE_OK(&server, "summon zoo:guard -9 0 -9");
    kill_now(&server.child);
    server = start_server(ARGS("--mods", "mods"));
    Child ada = join(&server, "Ada");
    for (double give_up_at = clock_seconds() + PATIENCE_SECONDS; !strstr(ask(&ada, "entities"), "zoo:guard");)
        REQUIRE(clock_seconds() < give_up_at);
    REQUIRE(newest_creature(&ada, "x") == -8.5 && newest_creature(&ada, "health") == 500);
    leave(&ada);
    stop(&server.child);
}
