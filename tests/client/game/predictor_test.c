#include "client/game/others.h"
#include "client/game/predictor.h"
#include "common/base/random.h"
#include "support/box_world.h"
#include "support/test.h"

static const Step RUNNING_JUMP = {{KEY_FORWARD | KEY_JUMP, 0, 0}, 0};

static Predictor arrived(void) {
    Predictor predictor = {0};
    predictor_teleport(&predictor,
                       &(TeleportMessage){1, {.position = POINT(0.5, 0, 0.5), .on_ground = true}});
    return predictor;
}

static Predictor play_two_seconds(int frames_per_second, double *highest) {
    const WorldView *view = box_world_start(0);
    Predictor predictor = arrived();
    predictor_steps_due(&predictor, 0.001);
    for (int frame = 0; frame < 2 * frames_per_second; frame++)
        for (int due = predictor_steps_due(&predictor, 1.0 / frames_per_second); due > 0; due--) {
            REQUIRE(predictor_step(&predictor, RUNNING_JUMP, view));
            *highest = MAX(*highest, predictor.body.position.y);
        }
    return predictor;
}

TEST(jump_height_and_speed_are_the_same_at_15_and_500_frames_a_second) {
    double slow_height = 0, fast_height = 0;
    Predictor slow = play_two_seconds(15, &slow_height), fast = play_two_seconds(500, &fast_height);
    REQUIRE(slow.steps_made == 120 && fast.steps_made == 120);
    REQUIRE(body_equal(&slow.body, &fast.body) && slow_height == fast_height && slow_height > 1);
}

TEST(only_a_real_disagreement_is_corrected_and_later_steps_are_replayed) {
    const WorldView *view = box_world_start(0);
    Predictor predictor = arrived();
    SnapshotMessage snapshot = {.epoch = 1, .steps_done = 10, .body = predictor.body};
    for (int i = 0; i < 30; i++) predictor_step(&predictor, RUNNING_JUMP, view);
    for (int i = 0; i < 10; i++) movement_step(&snapshot.body, RUNNING_JUMP.input, view);
    Vec3 believed = predictor.body.position, drawn = predictor_drawn_position(&predictor);
    predictor_reconcile(&predictor, &snapshot, view);
    ck_assert_uint_eq(predictor.corrections, 0);
    InputsMessage inputs;
    predictor_inputs(&predictor, &inputs);
    REQUIRE(inputs.first_step == 10 && inputs.count == 20);

    movement_step(&snapshot.body, RUNNING_JUMP.input, view);
    snapshot.steps_done++;
    snapshot.body.position.x += 0.5;
    predictor_reconcile(&predictor, &snapshot, view);
    ck_assert_uint_eq(predictor.corrections, 1);
    REQUIRE(vec3_distance(predictor.body.position, vec3_add(believed, POINT(0.5, 0, 0))) == 0);
    REQUIRE(vec3_distance(predictor_drawn_position(&predictor), drawn) < 1e-9);
}

TEST(a_player_waits_for_the_ground_and_for_a_silent_server) {
    const WorldView *view = box_world_start(0);
    Predictor predictor = arrived();
    box_world_fill(AT(0, -32, 0), AT(31, -1, 31), CELL_UNLOADED);
    REQUIRE(!predictor_step(&predictor, RUNNING_JUMP, view) && predictor.body.position.y == 0);
    view = box_world_start(0);
    for (int i = 0; i < 1000; i++) predictor_step(&predictor, RUNNING_JUMP, view);
    ck_assert_uint_eq(predictor.steps_made, STEPS_AHEAD_MAX);
}

TEST(another_player_moves_evenly_through_jitter_and_loss) {
    Others others = {0};
    others_receive_roster(&others, &(RosterMessage){7, "Bo"});
    Random random = {9};
    double before = 0;
    for (int frame = 0; frame < 1200; frame++) {
        if (frame % 3 == 0 && random_unit(&random) > 0.05) {
            /* The server has run this player's steps in bursts, and the clock wraps on the way. */
            int step = frame + random_between(&random, 0, 2);
            SnapshotMessage snapshot = {.tick = (uint32_t)frame / 3, .entity_count = 1};
            snapshot.entities[0] = (EntityState){
                .id = 7, .clock = (uint16_t)(65000 + step), .position = POINT(step * 0.1, 0, 0)};
            others_receive_snapshot(&others, &snapshot, 0);
        }
        others_advance(&others, 1.0 / 60);
        if (frame > 60) REQUIRE(fabs(others.items[0].position.x - before - 0.1) < 0.02);
        before = others.items[0].position.x;
    }
    SnapshotMessage teleport = {.tick = 400, .entity_count = 1};
    teleport.entities[0] =
        (EntityState){.id = 7, .clock = (uint16_t)(66200 + ENTITY_CLOCK_LEAP), .position = POINT(121, 0, 0)};
    others_receive_snapshot(&others, &teleport, 0);
    others_advance(&others, 1.0 / 60);
    REQUIRE(others.items[0].position.x == 121);
    others_receive_snapshot(&others, &(SnapshotMessage){.tick = 401, .partial = true}, 0);
    REQUIRE(other_is_in_sight(&others.items[0]));
    others_receive_snapshot(&others, &(SnapshotMessage){.tick = 402}, 0);
    REQUIRE(!other_is_in_sight(&others.items[0]));
    ARRAY_FREE(others);
}
