#include "support/test_entities.h"

#include "server/game/entities/gait.h"

static TestGame test;
static Player *ada;

static void start(void) {
    test = test_zoo_open(true);
    ada = test_game_join(&test, "Ada");
    test_game_run(&test, 10);
}

static void fill(BlockPos a, BlockPos b, const char *block) {
    test_game_fill(&test, a, b, test_block(&test, block));
}

/* A ring of blocks around the cell at the origin. */
static void ring(int radius, int bottom, int top, const char *block) {
    for (int side = -radius; side <= radius; side += 2 * radius) {
        fill(AT(side, bottom, -radius), AT(side, top, radius), block);
        fill(AT(-radius, bottom, side), AT(radius, top, side), block);
    }
}

static bool is_hurt(void) { return ada->character.health < BASE_HEALTH; }

static double distance_of(const Creature *creature) {
    return vec3_distance(creature->entity.body.position, ada->body.position);
}

TEST(monster_walks_round_a_long_wall_anywhere_in_the_world) {
    static const int PLACES[] = {0, -33, 1000000000};
    start();
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        int at = PLACES[i];
        test_move(&test, ada, block_floor(AT(at, 0, at)));
        ada->character.health = BASE_HEALTH;
        fill(AT(at - 16, 0, at - 3), AT(at + 16, 2, at - 3), "base:stone");
        Creature *ogre = test_summon(&test, "zoo:ogre", block_floor(AT(at, 0, at - 7)));
        RUN_UNTIL(&test, 15, is_hurt());
        REQUIRE(ogre->entity.body.position.z > at - 2);
        parcels_remove(test.game, &ogre->entity);
    }
    test_game_close(&test);
}

TEST(monster_climbs_steps_drops_and_swims) {
    start();
    ring(3, -3, -1, "base:water");
    ring(4, -3, -1, "base:water");
    ring(7, 0, 2, "base:stone");
    ring(8, 0, 1, "base:stone");
    ring(9, 0, 0, "base:stone");
    test_summon(&test, "zoo:ogre", POINT(0.5, 0, -10.5));
    RUN_UNTIL(&test, 10, is_hurt());
    test_game_close(&test);
}

TEST(monster_takes_the_bridge_over_lava) {
    start();
    ring(4, -1, -1, "base:lava");
    Creature *ogre = test_summon(&test, "zoo:ogre", POINT(0.5, 0, -8.5));
    test_game_run(&test, 100);
    REQUIRE(!is_hurt());
    test_set_block(&test, AT(1, -1, 4), "base:stone");
    RUN_UNTIL(&test, 15, is_hurt());
    ck_assert_int_eq(ogre->health, ogre->type->health);
    test_game_close(&test);
}

TEST(monster_neither_passes_nor_strikes_through_a_fence_and_gives_up) {
    start();
    ring(1, 0, 0, "base:fence");
    Creature *ogre = test_summon(&test, "zoo:ogre", POINT(0.5, 0, -5.5));
    RUN_UNTIL(&test, 5, ogre->mood == MOOD_HUNTING && distance_of(ogre) < 2);
    RUN_UNTIL(&test, 31, ogre->mood != MOOD_HUNTING);
    REQUIRE(!is_hurt());
    test_game_close(&test);
}

TEST(door_keeps_a_monster_out_until_it_is_opened) {
    start();
    ring(1, 0, 2, "base:stone");
    fill(AT(0, 0, -1), AT(0, 1, -1), "air");
    test_put(&test, ada, PLACE_HOTBAR, "base:door", 1);
    ACCEPTED(TEST_PLACE(&test, ada, AT(0, 0, -1), "base:door"));
    Creature *ogre = test_summon(&test, "zoo:ogre", POINT(4.5, 0, 0.5));
    test_game_run(&test, 150);
    REQUIRE(!is_hurt() && ogre->mood == MOOD_HUNTING);
    ring(1, 0, 2, "air");
    ring(4, 0, 2, "base:stone");
    fill(AT(0, 0, -4), AT(0, 1, -4), "air");
    test_put(&test, ada, PLACE_HOTBAR, "base:door", 1);
    ACCEPTED(TEST_PLACE(&test, ada, AT(0, 0, -4), "base:door"));
    ACCEPTED(TEST_CLICK(&test, ada, AT(0, 0, -4)));
    parcels_remove(test.game, &ogre->entity);
    test_summon(&test, "zoo:ogre", POINT(6.5, 0, 0.5));
    RUN_UNTIL(&test, 10, is_hurt());
    test_game_close(&test);
}

TEST(monster_winds_up_first_and_misses_one_who_has_left) {
    start();
    Creature *ogre = test_summon(&test, "zoo:ogre", POINT(0.5, 0, 4.5));
    RUN_UNTIL(&test, 3, ogre->swings == 1);
    test_game_steps(ada, KEY_FORWARD | KEY_SPRINT, 30, 0);
    RUN_UNTIL(&test, 5, ogre->swings == 2);
    test_game_run(&test, (int)ticks_of(CREATURE_WIND_UP_SECONDS) - 1);
    REQUIRE(!is_hurt());
    test_game_run(&test, 1);
    ck_assert_int_eq(ada->character.health, 90);
    REQUIRE(ada->body.velocity.z < 0);
    test_game_close(&test);
}

TEST(monster_ignores_creative_and_dead_players) {
    start();
    ada->character.creative = true;
    Creature *ogre = test_summon(&test, "zoo:ogre", POINT(0.5, 0, 2.5));
    test_game_run(&test, 30);
    REQUIRE(ogre->mood != MOOD_HUNTING && !ogre->swings);
    ada->character.creative = false;
    ada->character.health = 5;
    RUN_UNTIL(&test, 10, !ada->character.health);
    REQUIRE_CONTAINS(ada->character.death, "Ada was slain by an Ogre");
    test_game_run(&test, 30);
    REQUIRE(ogre->mood != MOOD_HUNTING);
    test_game_close(&test);
}

TEST(animal_wanders_grazes_follows_its_food_and_flees_a_blow) {
    start();
    Creature *sheep = test_summon(&test, "base:sheep", POINT(0.5, 0, 0.5));
    ring(6, 0, 0, "base:fence");
    RUN_UNTIL(&test, 60, sheep->mood == MOOD_GRAZING);
    RUN_UNTIL(&test, 60, distance_of(sheep) > 4);
    test_put(&test, ada, PLACE_HOTBAR, "base:wheat", 1);
    RUN_UNTIL(&test, 5, sheep->mood == MOOD_FOLLOWING && distance_of(sheep) < 3.2);
    ring(6, 0, 0, "air");
    REQUIRE_OK(combat_attack(test.game, ada, (Attack){sheep->entity.id, test.game->tick}, &error));
    RUN_UNTIL(&test, 5, distance_of(sheep) > 12);
    test_game_close(&test);
}

TEST(throng_shares_the_budget_for_routes_and_none_is_left_out) {
    enum { THRONG = 20 };
    start();
    ring(2, 0, 2, "base:stone");
    Creature *ogres[THRONG];
    for (int i = 0; i < THRONG; i++)
        ogres[i] = test_summon(&test, "zoo:ogre", vec3_scale(view_direction(i * 18, 0), 9));
    int routed = 0, ticks = 0;
    for (; routed < THRONG; ticks++) {
        REQUIRE(ticks < 2 * THRONG * ROUTE_SEARCH_MAX / ROUTE_CELLS_PER_TICK);
        test_game_run(&test, 1);
        REQUIRE(test.game->entities->route_credit > -ROUTE_SEARCH_MAX);
        routed = 0;
        for (int i = 0; i < THRONG; i++)
            routed += vec3_distance(ogres[i]->routed_to, ada->body.position) == 0;
    }
    REQUIRE(ticks >= (THRONG - 1) * ROUTE_SEARCH_MAX / ROUTE_CELLS_PER_TICK);
    test_game_close(&test);
}

static void rejoin(TestGame reopened) {
    test = reopened;
    ada = test_game_join(&test, "Ada");
    test_game_run(&test, 10);
}

TEST(creatures_outlast_unloading_a_restart_mobs_off_and_the_loss_of_their_mod) {
    start();
    Vec3 place = POINT(-3.25, 0, -0.125);
    Creature *post = test_summon(&test, "zoo:post", place);
    REQUIRE_OK(combat_attack(test.game, ada, (Attack){post->entity.id, test.game->tick}, &error));
    test_game_run(&test, 20);
    uint32_t health = post->health;
    place = post->entity.body.position;
    game_leave(test.game, ada);
    RUN_UNTIL(&test, 20, !world_loaded_count(test.game->world));
    ck_assert_int_eq(entities_count(test.game), 0);
    test_game_close(&test);

    for (int absence = 0; absence < 2; absence++) {
        rejoin(absence ? test_zoo_open(false)
                       : test_game_open_with("world", (GameRules){.mobs = true}, NULL));
        ck_assert_int_eq(test_count_creatures(&test, "zoo:post"), 0);
        /* This makes the chunk's record be written again. */
        drops_put(test.game, POINT(-16, 0, -16), test_stack(&test, "base:stone", 1));
        if (absence) REQUIRE_ERROR(creatures_summon(test.game, "zoo:post", place, &error), "mobs = on");
        else
            REQUIRE_ERROR(creatures_summon(test.game, "base:shep", place, &error),
                          "did you mean \"base:sheep\"");
        test_game_close(&test);
    }

    rejoin(test_zoo_open(true));
    post = (Creature *)test_nearest(&test, ENTITY_CREATURE, place);
    REQUIRE(post->health == health && health < 1000 && vec3_distance(post->entity.body.position, place) == 0);
    ck_assert_int_eq(test_count_creatures(&test, "zoo:post"), 1);
    test_game_close(&test);
}
