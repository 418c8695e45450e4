#include "support/test_entities.h"

#include "server/game/activity.h"

static const GameRules SURVIVAL = {0};

static Vec3 place_of_drop(const TestGame *test, Vec3 near) {
    return test_nearest(test, ENTITY_DROP, near)->body.position;
}

static void await_rest(TestGame *test) { RUN_UNTIL(test, 20, !test->game->entities->busy.count); }

TEST(thrown_stack_lands_two_blocks_ahead_and_waits_for_its_thrower_to_walk_up) {
    static const double PLACES[] = {0.5, -32.5, 1000000000.5};
    TestGame test = test_game_open_with("world", SURVIVAL, NULL);
    Player *ada = test_game_join(&test, "Ada");
    Stack stone = test_stack(&test, "base:stone", 5);
    for (int i = 0; i < (int)COUNT_OF(PLACES); i++) {
        Vec3 feet = POINT(PLACES[i], 0, PLACES[i]);
        test_move(&test, ada, feet);
        ada->stance.pitch = angle_from_degrees(-90);
        ada->stance.yaw = 0;
        drops_throw(test.game, ada, stone);
        test_game_run(&test, 40);
        REQUIRE(vec3_distance(place_of_drop(&test, feet), vec3_add(feet, POINT(0, 0, -2))) < 0.25);
        test_game_steps(ada, KEY_FORWARD, 20, 0);
        RUN_UNTIL(&test, 1, test_carried(&test, ada, "base:stone") == 5 * (i + 1));
        ck_assert_int_eq(drops_count(test.game, ITEM_NONE), 0);
    }
    test_game_close(&test);
}

TEST(stack_thrown_at_a_wall_is_free_to_all_but_its_thrower_even_after_a_restart) {
    TestGame test = test_game_open_with("world", SURVIVAL, NULL);
    Player *ada = test_game_join(&test, "Ada");
    Stack stone = test_stack(&test, "base:stone", 5);
    test_game_fill(&test, AT(-2, 0, -1), AT(2, 3, -1), test.stone);
    ada->stance.yaw = 0;
    drops_throw(test.game, ada, stone);
    test_game_run(&test, 40);
    test_game_close(&test);

    test = test_game_open_with("world", SURVIVAL, NULL);
    ada = test_game_join(&test, "Ada");
    test_game_run(&test, 20);
    test_game_steps(ada, KEY_BACK, 10, 0);
    test_game_run(&test, 20);
    ck_assert_int_eq(drops_count(test.game, stone.item), 5);
    REQUIRE(vec3_distance(place_of_drop(&test, ada->body.position), ada->body.position) < 1.5);
    Player *bob = test_game_join(&test, "Bob");
    RUN_UNTIL(&test, 1, test_carried(&test, bob, "base:stone") == 5);
    test_game_close(&test);
}

TEST(full_bag_takes_what_fits_and_the_dead_take_nothing) {
    TestGame test = test_game_open_with("world", SURVIVAL, NULL);
    Player *ada = test_game_join(&test, "Ada");
    for (int place = 0; place < PLACE_OFF_HAND; place++)
        ada->character.bag.slots[place] = test_stack(&test, "base:stone", 99);
    ada->character.bag.slots[3].count = 95;
    ada->character.health = 0;
    drops_put(test.game, ada->body.position, test_stack(&test, "base:stone", 10));
    test_game_run(&test, 30);
    ck_assert_int_eq(drops_count(test.game, ITEM_NONE), 10);
    ada->character.health = 1;
    test_game_run(&test, 1);
    ck_assert_int_eq(drops_count(test.game, ITEM_NONE), 6);
    ck_assert_int_eq(
        drops_count_stored(test.game->catalog, world_entities(test.game->world, CHUNK(0, 0, 0)), ITEM_NONE) +
            drops_count_stored(test.game->catalog, world_entities(test.game->world, (ChunkPos){{-1, 0, 0}}),
                               ITEM_NONE) +
            drops_count_stored(test.game->catalog, world_entities(test.game->world, (ChunkPos){{0, 0, -1}}),
                               ITEM_NONE),
        6);
    test_game_close(&test);
}

TEST(like_stacks_merge_within_the_stack_size) {
    TestGame test = test_game_open_with("world", SURVIVAL, NULL);
    test_game_join(&test, "Ada");
    test_game_fill(&test, AT(8, -3, 8), AT(8, -1, 8), CELL_AIR);
    for (int i = 0; i < 5; i++)
        drops_put(test.game, POINT(8.5, -3, 8.5), test_stack(&test, "base:stone", 30));
    drops_put(test.game, POINT(8.5, -3, 8.5), test_stack(&test, "base:dirt", 1));
    await_rest(&test);
    ck_assert_int_eq(entities_count(test.game), 3);
    ck_assert_int_eq(drops_count(test.game, ITEM_NONE), 151);
    test_game_close(&test);
}

TEST(resting_stack_falls_floats_and_is_pushed_out_as_the_blocks_change) {
    TestGame test = test_game_open_with("world", SURVIVAL, NULL);
    test_game_join(&test, "Ada");
    Vec3 start = POINT(-8.5, 0, -8.5);
    drops_put(test.game, start, test_stack(&test, "base:stone", 1));
    await_rest(&test);
    REQUIRE(place_of_drop(&test, start).y == 0);
    const struct {
        Cell cell;
        int top;
        double least, most;
    } STAGES[] = {{CELL_AIR, -1, -6, -6}, {test.water, -1, -0.4, -0.1}, {test.stone, 4, 5, 5}};
    for (size_t i = 0; i < COUNT_OF(STAGES); i++) {
        test_game_fill(&test, AT(-14, -6, -14), AT(-4, STAGES[i].top, -4), STAGES[i].cell);
        await_rest(&test);
        double y = place_of_drop(&test, start).y;
        REQUIRE(y >= STAGES[i].least && y <= STAGES[i].most);
    }
    test_game_close(&test);
}

TEST(stack_that_falls_out_of_the_active_land_waits_there_and_outlasts_unloading) {
    TestGame test = test_game_open_with("world", SURVIVAL, NULL);
    Player *ada = test_game_join(&test, "Ada");
    Stack sword = test_stack(&test, "base:sword", 1);
    sword.wear = 7;
    sword.bonuses[STAT_DAMAGE] = 3;
    test_game_fill(&test, AT(4, -100, 4), AT(12, -1, 12), CELL_AIR);
    drops_put(test.game, POINT(8.5, -1, 8.5), sword);
    test_game_run(&test, 100);
    double y = place_of_drop(&test, POINT(8, -60, 8)).y;
    REQUIRE(y < -ACTIVE_RADIUS / 2.0 && y > -100);

    test_move(&test, ada, POINT(1000, 0, 0));
    RUN_UNTIL(&test, 20, view_cell(world_view(test.game->world), block_at(POINT(8, y, 8))) == CELL_UNLOADED);
    ck_assert_int_eq(entities_count(test.game), 0);
    test_move(&test, ada, POINT(4.5, -100, 4.5));
    await_rest(&test);
    const Drop *drop = (const Drop *)test_nearest(&test, ENTITY_DROP, ada->body.position);
    REQUIRE(drop->entity.body.position.y == -100 && !memcmp(&drop->stack, &sword, sizeof sword));
    ck_assert_int_eq(entities_count(test.game), 1);
    test_game_close(&test);
}

TEST(stored_bytes_that_make_no_sense_are_kept_beside_new_stacks) {
    static const uint8_t JUNK[] = {9, 2, 1, 1, 0, 1, 0xff, 0, 100, 1};
    TestGame test = test_game_open_with("world", SURVIVAL, NULL);
    test_game_cell(&test, AT(16, 0, 16));
    world_set_entities(test.game->world, CHUNK(0, 0, 0), (Span){JUNK, sizeof JUNK});
    drops_put(test.game, POINT(16, 0, 16), test_stack(&test, "base:stone", 3));
    test_game_close(&test);

    test = test_game_open_with("world", SURVIVAL, NULL);
    test_game_cell(&test, AT(16, 0, 16));
    Span stored = world_entities(test.game->world, CHUNK(0, 0, 0));
    ck_assert_int_eq(drops_count_stored(test.game->catalog, stored, ITEM_NONE), 3);
    ck_assert_mem_eq(stored.data + stored.size - sizeof JUNK, JUNK, sizeof JUNK);
    test_game_close(&test);
}
