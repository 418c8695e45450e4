#include "client/game/predictor.h"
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
