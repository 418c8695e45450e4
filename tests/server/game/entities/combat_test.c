#include "support/test_entities.h"

static TestGame test;
static Player *ada;

static void start(void) {
    test = test_zoo_open(true);
    ada = test_game_join(&test, "Ada");
    test_game_run(&test, 10);
}

static bool strike(EntityId target, uint32_t seen_at, Error *why) {
    return combat_attack(test.game, ada, (Attack){target, seen_at}, why);
}

TEST(blow_takes_what_the_bag_says_wears_the_weapon_and_keeps_its_pace) {
    start();
    Creature *post = test_summon(&test, "zoo:post", POINT(2.5, 0, 0.5));
    test_game_run(&test, 1);
    Stack *sword = &ada->character.bag.slots[PLACE_HOTBAR];
    sword->bonuses[STAT_DAMAGE] = 2;
    REQUIRE_OK(strike(post->entity.id, test.game->tick, &error));
    ck_assert_int_eq(post->health, 1000 - 22);
    ada->character.bag.selected = 1;
    REQUIRE_OK(strike(post->entity.id, test.game->tick, &error));
    REQUIRE_ERROR(strike(post->entity.id, test.game->tick, &error), "too fast");
    ck_assert_int_eq(post->health, 1000 - 22 - BASE_DAMAGE);
    ck_assert_int_eq(sword->wear, 1);
    test_game_run(&test, (int)ticks_of(ATTACK_SECONDS));
    REQUIRE(post->entity.body.position.x > 3);
    REQUIRE_OK(strike(post->entity.id, test.game->tick, &error));
    REQUIRE_ERROR(strike(9999, test.game->tick, &error), "nothing there");
    test_game_close(&test);
}

TEST(slain_creature_leaves_its_loot_once_even_if_the_server_stops_at_once) {
    start();
    Creature *ogre = test_summon(&test, "zoo:ogre", POINT(4.5, 0, 0.5));
    test_game_run(&test, 1);
    ogre->health = 1;
    REQUIRE_OK(strike(ogre->entity.id, test.game->tick, &error));
    REQUIRE_ERROR(strike(ogre->entity.id, test.game->tick, &error), "dead already");
    test_game_close(&test);
    start();
    ck_assert_int_eq(test_count_creatures(&test, "zoo:ogre"), 0);
    ck_assert_int_eq(drops_count(test.game, ITEM_NONE), 3);
    test_game_close(&test);
}

TEST(creature_is_struck_where_it_was_seen_but_only_within_the_bound) {
    start();
    Creature *post = test_summon(&test, "zoo:post", POINT(4.5, 0, 0.5));
    test_game_run(&test, 1);
    uint32_t seen_at = test.game->tick;
    post->entity.body.position.x += 10;
    test_game_run(&test, REWIND_TICKS);
    REQUIRE_ERROR(strike(post->entity.id, seen_at + 1, &error), "out of reach");
    REQUIRE_ERROR(strike(post->entity.id, seen_at + 1000, &error), "out of reach");
    REQUIRE_OK(strike(post->entity.id, seen_at, &error));
    test_game_run(&test, 1);
    REQUIRE_ERROR(strike(post->entity.id, seen_at, &error), "out of reach");
    test_game_close(&test);
}

TEST(players_fight_only_with_pvp_and_by_the_clock_of_the_one_who_is_seen) {
    start();
    Player *leaver = test_game_join(&test, "Cy"), *bob = test_game_join(&test, "Bob");
    test_move(&test, bob, POINT(0.5, 0, -3.5));
    REQUIRE_ERROR(strike(bob->id, bob->clock, &error), "between players is off");
    test.game->rules.pvp = true;
    REQUIRE_ERROR(strike(ada->id, ada->clock, &error), "yourself");
    test_game_run(&test, 1);
    game_leave(test.game, leaver);

    uint16_t seen_at = bob->clock;
    for (int tick = 0; tick < 2 * REWIND_TICKS; tick++) {
        test_game_steps(bob, KEY_FORWARD, STEPS_PER_SECOND / TICKS_PER_SECOND, 0);
        test_game_run(&test, 1);
        if (tick != REWIND_TICKS - 1) continue;
        REQUIRE_ERROR(strike(bob->id, bob->clock, &error), "out of reach");
        REQUIRE_OK(strike(bob->id, seen_at, &error));
    }
    REQUIRE_ERROR(strike(bob->id, seen_at, &error), "out of reach");
    ck_assert_int_eq(bob->character.health, 80);
    test_game_close(&test);
}

/* Stands, and strikes the nearest a little less often than a client may. Returns the health that is left. */
static uint32_t fight(int monsters) {
    ada->character.health = BASE_HEALTH;
    for (int i = 0; i < monsters; i++)
        test_summon(&test, "base:gloomling",
                    vec3_add(ada->body.position, vec3_scale(view_direction(i * 40, 0), 8)));
    for (int tick = 0; test_count_creatures(&test, "base:gloomling") && ada->character.health; tick++) {
        REQUIRE(tick < 30 * TICKS_PER_SECOND);
        test_game_steps(ada, 0, STEPS_PER_SECOND / TICKS_PER_SECOND, 0);
        test_game_run(&test, 1);
        Error refusal;
        if (tick % 12 == 0)
            strike(test_nearest(&test, ENTITY_CREATURE, ada->body.position)->id, test.game->tick, &refusal);
    }
    return ada->character.health;
}

TEST(new_player_beats_one_monster_with_ease_and_three_at_a_price) {
    start();
    ck_assert_uint_ge(fight(1), 80);
    ck_assert_uint_le(fight(3), 55);
    test_game_close(&test);
}
