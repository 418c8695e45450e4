#include "common/base/clock.h"
#include "common/base/random.h"
#include "support/programs.h"

#define PEACEFUL FLAT, "--set", "mobs=off"

static const char *place_of(Child *bot, const char *item) {
    static char place[32];
    char entry[96];
    text_format(entry, sizeof entry, "\":{\"item\":\"%s\"", item);
    const char *end = strstr(ask(bot, "bag"), entry), *start = end;
    ck_assert_msg(end, "no %s in the bag", item);
    while (start[-1] != '"') start--;
    text_format(place, sizeof place, "%.*s", (int)(end - start), start);
    return place;
}

static void take_in_hand(Child *bot, const char *item) {
    MUST(bot, "move %s main_hand", place_of(bot, item));
}

static void dig_row(Child *bot, int y, int count) {
    for (int i = 0; i < count; i++) MUST(bot, "dig %d %d %d", i % 6 - 3, y, 2 + i / 6);
}

static int needed(Child *bot, const char *item, const char *ingredient) {
    char entry[96];
    text_format(entry, sizeof entry, "\"%s\",\"count\":", ingredient);
    const char *at = strstr(ask(bot, "item %s", item), entry);
    return at ? (int)strtol(at + strlen(entry), NULL, 10) : 0;
}

TEST(a_bot_with_only_the_kit_ends_up_in_an_iron_helmet) {
    Host server = start_server(ARGS(PEACEFUL));
    CONSOLE_OK(&server, "fill -3 0 2 2 0 3 base:log");
    CONSOLE_OK(&server, "fill -3 1 2 2 1 3 base:stone");
    CONSOLE_OK(&server, "fill -3 2 2 2 2 3 base:iron_ore");
    Child ada = join(&server, "Ada");
    const char *bag = ask(&ada, "bag");
    REQUIRE_CONTAINS(
        bag,
        "\"slots\":{\"bag:0\":{\"item\":\"base:potion\",\"count\":3},\"hotbar:0\":{\"item\":\"base:sword\",\"count\":1}}");
    REQUIRE(json_value(bag, "$.health") == 100 && json_value(bag, "$.max_health") == 100 &&
            json_value(bag, "$.armour") == 0);
    int ingots = needed(&ada, "base:iron_helmet", "base:iron_ingot");

    dig_row(&ada, 0, 4);
    MUST(&ada, "craft base:planks 4");
    REQUIRE_CONTAINS(ask(&ada, "craft base:wood_pickaxe"), "workbench");
    MUST(&ada, "craft base:workbench");
    MUST(&ada, "place 0 0 -2 base:workbench");
    MUST(&ada, "craft base:wood_pickaxe");
    take_in_hand(&ada, "base:wood_pickaxe");
    REQUIRE_CONTAINS(ask(&ada, "dig 0 2 2"), "better tool");
    int stones = needed(&ada, "base:stone_pickaxe", "stone");
    dig_row(&ada, 1, stones);
    MUST(&ada, "craft base:stone_pickaxe");
    take_in_hand(&ada, "base:stone_pickaxe");
    for (int i = stones, end = stones + needed(&ada, "base:furnace", "stone"); i < end; i++)
        MUST(&ada, "dig %d 1 %d", i % 6 - 3, 2 + i / 6);
    dig_row(&ada, 2, ingots);
    MUST(&ada, "craft base:furnace");
    MUST(&ada, "place 1 0 -2 base:furnace");
    MUST(&ada, "interact 1 0 -2");
    MUST(&ada, "move %s furnace:in", place_of(&ada, "base:iron_ore"));
    MUST(&ada, "move %s furnace:fuel", place_of(&ada, "base:planks"));
    while (count_in(bag = ask(&ada, "bag"), "furnace:out", "base:iron_ingot") < ingots) {
        REQUIRE(json_value(bag, "$.fuel_seconds") > 0 || count_in(bag, "furnace:fuel", "base:planks") ||
                json_value(bag, "$.progress") == 1);
        MUST(&ada, "sleep 0.2");
    }
    MUST(&ada, "move furnace:out bag:5");
    MUST(&ada, "close");
    MUST(&ada, "craft base:iron_helmet");
    MUST(&ada, "use %s", place_of(&ada, "base:iron_helmet"));
    bag = ask(&ada, "bag");
    ck_assert_str_eq(json_text(bag, "$.slots.head.item"), "base:iron_helmet");
    REQUIRE(json_value(bag, "$.armour") > 0 && !strstr(bag, "furnace:"));
    leave(&ada);
    stop(&server.child);
}

enum { SHUFFLERS = 3, KILLS = 8 };

static const char *const NAMES[SHUFFLERS] = {"Ada", "Bo", "Cleo"};
static const char *const GOODS[] = {"base:planks", "base:stone", "base:potion", "base:sword"};

static void count_goods(Child *bots, int counts[COUNT_OF(GOODS)]) {
    memset(counts, 0, COUNT_OF(GOODS) * sizeof *counts);
    for (int b = 0; b < SHUFFLERS; b++) {
        const char *bag = ask(&bots[b], "bag");
        /* All three see the chest. */
        for (size_t g = 0; g < COUNT_OF(GOODS); g++)
            counts[g] += count_in(bag, "", GOODS[g]) - (b ? count_in(bag, "chest:", GOODS[g]) : 0);
    }
}

static void queue_shuffling(Child *bot, Random *random) {
    static const char *const OWN[] = {"bag:0", "hotbar:0", "hotbar:1", "hotbar:2"};
    for (int i = 0; i < 60; i++) {
        char chest[16], line[64];
        text_format(chest, sizeof chest, "chest:%d", random_between(random, 0, 2));
        const char *own = OWN[random_between(random, 0, 3)];
        bool inward = random_between(random, 0, 1);
        text_format(line, sizeof line, "move %s %s%s", inward ? own : chest, inward ? chest : own,
                    random_between(random, 0, 3) ? "" : " 1");
        REQUIRE(child_send(bot, line));
    }
}

TEST(every_item_exists_once_across_kills_while_bots_shuffle_a_chest) {
    Random random = {41};
    int expected[COUNT_OF(GOODS)] = {SHUFFLERS * 50, SHUFFLERS * 70, SHUFFLERS * 3, SHUFFLERS},
        counts[COUNT_OF(GOODS)];
    int rounds_with_goods_in_chest = 0;
    for (int round = 0; round <= KILLS; round++) {
        Host server = start_server(ARGS(PEACEFUL));
        Child bots[SHUFFLERS];
        if (!round) CONSOLE_OK(&server, "setblock -1 0 2 base:chest");
        for (int b = 0; b < SHUFFLERS; b++) {
            bots[b] = join(&server, NAMES[b]);
            if (!round) CONSOLE_OK(&server, "give %s base:planks 50", NAMES[b]);
            if (!round) CONSOLE_OK(&server, "give %s base:stone 70", NAMES[b]);
            MUST(&bots[b], "interact -1 0 2");
        }
        count_goods(bots, counts);
        REQUIRE(!memcmp(counts, expected, sizeof counts));
        rounds_with_goods_in_chest += strstr(ask(&bots[0], "bag"), "chest:") != NULL;

        for (int b = 0; b < SHUFFLERS; b++) queue_shuffling(&bots[b], &random);
        for (int answers = random_between(&random, 1, 5); answers; answers--)
            next_line(&bots[round % SHUFFLERS]);
        clock_sleep(random_unit(&random) * 0.07);
        kill_now(&server.child);
        for (int b = 0; b < SHUFFLERS; b++) kill_now(&bots[b]);
    }
    REQUIRE(rounds_with_goods_in_chest > KILLS / 2);
    expect_exit(0, "hewn-world", ARGS("check", "world"));
}

TEST(a_confirmed_request_survives_a_kill_and_a_leaver_loses_nothing) {
    Host server = start_server(ARGS(PEACEFUL));
    Child ada = join(&server, "Ada");
    CONSOLE_OK(&server, "give Ada base:log 2");
    CONSOLE_OK(&server, "hurt Ada 90");
    MUST(&ada, "craft base:planks");
    MUST(&ada, "drop main_hand");
    MUST(&ada, "use bag:0");
    REQUIRE(json_value(ask(&ada, "bag"), "$.cooldowns.\"base:potion\"") > 0);
    /* A player who vanishes with a request under way loses nothing either. */
    REQUIRE(child_send(&ada, "craft base:planks"));
    kill_now(&ada);
    kill_now(&server.child);

    server = start_server(ARGS());
    ada = join(&server, "Ada");
    REQUIRE_CONTAINS(ask(&ada, "entities"), "base:sword");
    const char *bag = ask(&ada, "bag");
    int logs = count_in(bag, "", "base:log");
    REQUIRE(logs < 2 && 4 * logs + count_in(bag, "", "base:planks") == 8);
    REQUIRE(json_value(bag, "$.health") == 50 && count_in(bag, "bag:0", "base:potion") == 2);
    leave(&ada);
    stop(&server.child);
}

TEST(others_see_the_held_item_come_and_go_and_can_pick_up_a_drop) {
    Host server = start_server(ARGS(PEACEFUL));
    Child ada = join(&server, "Ada"), bo = join(&server, "Bo");
    CONSOLE_OK(&server, "tp Bo 8 0 8");
    ck_assert_str_eq(json_text(ask(&bo, "players"), "$.players[0].held"), "base:sword");
    MUST(&ada, "drop main_hand");
    REQUIRE_CONTAINS(ask(&bo, "players"), "\"held\":null");
    const char *seen = ask(&bo, "entities");
    ck_assert_str_eq(json_text(seen, "$.entities[0].kind"), "base:sword");
    while (count_in(ask(&bo, "bag"), "", "base:sword") < 2) {
        if (!strstr(seen = ask(&bo, "entities"), "base:sword")) continue;
        CONSOLE_OK(&server, "tp Bo %.2f 0 %.2f", json_value(seen, "$.entities[0].x"),
                   json_value(seen, "$.entities[0].z"));
    }
    REQUIRE_CONTAINS(ask(&ada, "entities"), "\"entities\":[]");
    ck_assert_int_eq(count_in(ask(&ada, "bag"), "", "base:sword"), 0);
    leave(&ada);
    leave(&bo);
    stop(&server.child);
}

TEST(a_script_on_a_slow_link_acts_on_what_the_console_has_just_confirmed) {
    Host server = start_server(ARGS(PEACEFUL)), relay = start_relay(&server, ARGS("--round-trip", "120"));
    Child ada = join(&relay, "Ada");
    MUST(&ada, "wait");
    CONSOLE_OK(&server, "give Ada base:chest");
    MUST(&ada, "place 2 0 0 base:chest");
    CONSOLE_OK(&server, "give Ada base:bucket");
    MUST(&ada, "move hotbar:1 main_hand");
    CONSOLE_OK(&server, "setblock 0 -1 2 base:water");
    MUST(&ada, "interact 0 -1 2");
    ck_assert_int_eq(count_in(ask(&ada, "bag"), "hotbar:0", "base:water_bucket"), 1);
    leave(&ada);
    stop(&relay.child);
    stop(&server.child);
}

TEST(bad_item_commands_are_explained_and_an_operator_sets_a_mode) {
    Host server = start_server(ARGS(PEACEFUL));
    Child ada = join(&server, "Ada");
    static const char *const SCRIPT[][2] = {{"move bag:0 head", "That doesn't go on your head"},
                                            {"move bag:24 head", "no place"},
                                            {"move bag:0 bag:1 0", "\"ok\":false"},
                                            {"use bag:9", "nothing in that slot"},
                                            {"craft base:plank", "did you mean"},
                                            {"craft base:log", "no recipe"},
                                            {"place 2 0 0 base:stone", "you have no base:stone"},
                                            {"fly on", "creative"},
                                            {"attack 999", "\"ok\":false"},
                                            {"respawn", "not dead"}};
    for (size_t i = 0; i < COUNT_OF(SCRIPT); i++)
        REQUIRE_CONTAINS(ask(&ada, "%s", SCRIPT[i][0]), SCRIPT[i][1]);
    await_chat(&ada, "That doesn't go on your head");
    REQUIRE_CONTAINS(console(&server, "give Ada base:potio"), "did you mean \"base:potion\"");
    REQUIRE_CONTAINS(console(&server, "give Ada base:potion 1000"), "room for 317");
    REQUIRE_CONTAINS(console(&server, "hurt Ada -1"), "error:");
    REQUIRE_CONTAINS(console(&server, "mode Ada hard"), "survival, creative");
    for (int i = 0; i < 14; i++) MUST(&ada, "move bag:%d bag:%d", i, i + 1);

    CONSOLE_OK(&server, "mode Ada creative");
    ck_assert_str_eq(json_text(ask(&ada, "bag"), "$.mode"), "creative");
    MUST(&ada, "fly on");
    MUST(&ada, "place 2 0 0 base:gold_block");
    REQUIRE_CONTAINS(console(&server, "hurt Ada 500"), "takes no damage");
    CONSOLE_OK(&server, "mode Ada default");
    CONSOLE_OK(&server, "hurt Ada 500");
    ck_assert_double_eq(json_value(ask(&ada, "bag"), "$.health"), 0);
    MUST(&ada, "respawn");
    MUST(&ada, "interact 0 0 0");
    const char *bag = ask(&ada, "bag");
    REQUIRE(json_value(bag, "$.health") == 100 && count_in(bag, "bag:14", "base:potion") == 3 &&
            !strstr(bag, "gold"));
    leave(&ada);
    stop(&server.child);
}
