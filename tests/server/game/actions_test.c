#include "server/game/actions.h"
#include "server/game/arrival.h"
#include "support/test_game.h"

static uint32_t edit_after(Player *player, uint32_t steps, BlockPos block, Cell cell) {
    EditMessage edit = {.sequence = player->edits_done + (uint32_t)player->edits.count + 1,
                        .epoch = player->epoch,
                        .steps_before = steps,
                        .block = block,
                        .cell = cell};
    REQUIRE_OK(actions_receive_edit(player, &edit, &error));
    return edit.sequence;
}

static const char *outcome(TestGame *test, Player *player, BlockPos block, Cell cell) {
    uint32_t sequence = edit_after(player, player->steps_done, block, cell);
    test_game_run(test, 1);
    const ResultMessage *answer = test_game_answer(test, player, sequence);
    REQUIRE(answer);
    return answer->ok ? "ok" : answer->why;
}

TEST(an_edit_is_confirmed_only_after_its_commit) {
    TestGame test = test_game_open("world");
    Player *ada = test_game_join(&test, "Ada");
    uint32_t sequence = edit_after(ada, 0, AT(2, 0, 0), test.stone);
    ck_assert_int_eq(test_game_cell(&test, AT(2, 0, 0)), test.stone);
    test_game_settle(&test);
    REQUIRE(!test_game_answer(&test, ada, sequence));
    test_game_run(&test, 1);
    REQUIRE(test_game_answer(&test, ada, sequence)->ok);
    test_game_close(&test);
}

TEST(the_server_checks_every_edit_itself) {
    TestGame test = test_game_open("world");
    Player *ada = test_game_join(&test, "Ada"), *bo = test_game_join(&test, "Bo");
    arrival_at(bo, POINT(3.5, 0, 0.5));
    REQUIRE_CONTAINS(outcome(&test, ada, AT(WORLD_LIMIT, -1, 0), CELL_AIR), "out of reach");
    REQUIRE_CONTAINS(outcome(&test, ada, AT(1, -1, 0), test.stone), "taken");
    REQUIRE_CONTAINS(outcome(&test, ada, AT(3, 0, 0), test.stone), "Bo is standing there");
    REQUIRE_CONTAINS(outcome(&test, ada, AT(1, 0, 0), 5000), "cannot be placed");
    ck_assert_int_eq(test_game_cell(&test, AT(3, 0, 0)), CELL_AIR);
    ck_assert_str_eq(outcome(&test, ada, AT(3, 0, 0), test.water), "ok");
    REQUIRE_ERROR(actions_receive_edit(ada, &(EditMessage){.sequence = 99}, &error), "out of sequence");
    test_game_close(&test);
}

TEST(of_two_who_dig_one_block_exactly_one_succeeds) {
    TestGame test = test_game_open("world");
    Player *ada = test_game_join(&test, "Ada"), *bo = test_game_join(&test, "Bo");
    edit_after(ada, 0, AT(2, -1, 0), CELL_AIR);
    edit_after(bo, 0, AT(2, -1, 0), CELL_AIR);
    test_game_run(&test, 1);
    ck_assert_int_eq(test_game_answer(&test, ada, 1)->ok + test_game_answer(&test, bo, 1)->ok, 1);
    test_game_close(&test);
}

TEST(a_steady_builder_is_never_refused_and_a_flood_is) {
    TestGame test = test_game_open("world");
    Player *ada = test_game_join(&test, "Ada");
    for (int i = 0; i < 100; i++)
        ck_assert_str_eq(outcome(&test, ada, AT(2, 0, 0), i % 2 ? CELL_AIR : test.stone), "ok");
    uint32_t last = 0;
    for (int i = 0; i < EDITS_AHEAD_MAX; i++)
        last = edit_after(ada, 0, AT(2, 0, 0), i % 2 ? CELL_AIR : test.stone);
    test_game_run(&test, 1);
    REQUIRE_CONTAINS(test_game_answer(&test, ada, last)->why, "too fast");
    test_game_close(&test);
}

TEST(a_client_gets_no_more_steps_than_time_allows) {
    TestGame test = test_game_open("world");
    Player *ada = test_game_join(&test, "Ada");
    for (int tick = 0; tick < 10 * TICKS_PER_SECOND; tick++) {
        test_game_steps(ada, KEY_FORWARD, STEPS_AHEAD_MAX, 0);
        test_game_run(&test, 1);
    }
    REQUIRE(ada->steps_done >= 600 && ada->steps_done <= 606 + STEP_RATE_LIMIT.burst);
    test_game_close(&test);
}

TEST(the_steps_of_an_outage_are_caught_up_at_once) {
    TestGame test = test_game_open("world");
    Player *ada = test_game_join(&test, "Ada");
    for (int outage = 0; outage < 3; outage++) {
        test_game_run(&test, STEPS_AHEAD_MAX * TICKS_PER_SECOND / STEPS_PER_SECOND);
        test_game_steps(ada, 0, STEPS_AHEAD_MAX, 0);
        test_game_settle(&test);
        ck_assert_uint_eq(ada->steps.count, 0);
    }
    test_game_close(&test);
}

TEST(steps_and_edits_run_in_the_order_that_they_were_made) {
    TestGame test = test_game_open("world");
    Player *ada = test_game_join(&test, "Ada");
    /* The steps after digging the floor away come first, and wait for the edit. */
    test_game_steps(ada, 0, 30, 1);
    test_game_run(&test, 2);
    ck_assert_uint_eq(ada->steps_done, 0);
    ck_assert_str_eq(outcome(&test, ada, AT(0, -1, 0), CELL_AIR), "ok");
    REQUIRE(ada->steps_done == 30 && ada->body.position.y == -1);

    /* An edit that is only in reach after a flight comes first, and waits for the steps. */
    uint32_t sequence = edit_after(ada, 90, AT(0, 11, 0), CELL_AIR);
    test_game_fill(&test, AT(0, 11, 0), AT(0, 11, 0), test.stone);
    test_game_run(&test, 2);
    REQUIRE(!test_game_answer(&test, ada, sequence));
    test_game_steps(ada, KEY_FLY | KEY_JUMP, 60, 1);
    test_game_run(&test, 1);
    REQUIRE(test_game_answer(&test, ada, sequence)->ok);
    test_game_close(&test);
}

TEST(a_teleport_holds_against_inputs_in_flight) {
    TestGame test = test_game_open("world");
    Player *ada = test_game_join(&test, "Ada");
    InputsMessage late = {.epoch = ada->epoch, .count = 60};
    for (uint32_t i = 0; i < late.count; i++) late.steps[i].input.keys = KEY_FORWARD;
    arrival_at(ada, POINT(500.5, 0, -500.5));
    test_game_run(&test, 1);
    actions_receive_inputs(ada, &late);
    test_game_run(&test, 5);
    REQUIRE(vec3_distance(ada->body.position, POINT(500.5, 0, -500.5)) == 0);
    test_game_close(&test);
}

static const ResultMessage *write_sign(TestGame *test, Player *player, BlockPos block) {
    EditMessage edit = {
        .sequence = player->edits_done + 1, .block = block, .kind = EDIT_WRITE, .text = "hello"};
    REQUIRE_OK(actions_receive_edit(player, &edit, &error));
    test_game_settle(test);
    return test_game_answer(test, player, edit.sequence);
}

TEST(the_server_checks_what_is_written_on_a_sign_and_confirms_it_only_after_its_commit) {
    TestGame test = test_game_open("world");
    Player *ada = test_game_join(&test, "Ada");
    Cell sign;
    REQUIRE_OK(registry_find(test.folder->registry, "base:sign", &sign, &error));
    test_game_fill(&test, AT(2, 0, 0), AT(9, 0, 0), sign);
    test_game_run(&test, 1);
    REQUIRE(!write_sign(&test, ada, AT(2, 0, 0)));
    test_game_run(&test, 1);
    REQUIRE(test_game_answer(&test, ada, 1)->ok);
    REQUIRE_CONTAINS(write_sign(&test, ada, AT(9, 0, 0))->why, "out of reach");
    REQUIRE_CONTAINS(write_sign(&test, ada, AT(2, -1, 0))->why, "no sign");
    for (int i = 0; i < EDIT_RATE_LIMIT.burst; i++) write_sign(&test, ada, AT(2, 0, 0));
    REQUIRE_CONTAINS(write_sign(&test, ada, AT(2, 0, 0))->why, "too fast");
    test_game_close(&test);
}
