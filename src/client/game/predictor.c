#include "client/game/predictor.h"

#define CORRECTION_COUNTED 0.01
#define CORRECTION_SMOOTHED 2.0
#define OFFSET_FADE_PER_SECOND 12.0

void predictor_teleport(Predictor *predictor, const TeleportMessage *teleport) {
    *predictor = (Predictor){.epoch = teleport->epoch,
                             .body = teleport->body,
                             .position_before = teleport->body.position,
                             .corrections = predictor->corrections};
}

int predictor_steps_due(Predictor *predictor, double seconds) {
    predictor->drawn_offset = vec3_scale(predictor->drawn_offset, exp(-OFFSET_FADE_PER_SECOND * seconds));
    /* After a freeze of more than a second the rest is given up. */
    predictor->unspent += MIN(seconds, 1) * STEPS_PER_SECOND;
    int due = (int)predictor->unspent;
    predictor->unspent -= due;
    return due;
}

bool predictor_step(Predictor *predictor, Step step, const WorldView *view) {
    predictor->position_before = predictor->body.position;
    if (!predictor->epoch || predictor->steps_made - predictor->steps_acknowledged == STEPS_AHEAD_MAX)
        return false;
    if (!movement_can_step(&predictor->body, view)) return false;
    movement_step(&predictor->body, step.input, view);
    predictor->history[predictor->steps_made++ % STEPS_AHEAD_MAX] = (PredictedStep){step, predictor->body};
    return true;
}

void predictor_reconcile(Predictor *predictor, const SnapshotMessage *snapshot, const WorldView *view) {
    uint32_t done = snapshot->steps_done;
    if (snapshot->epoch != predictor->epoch || done <= predictor->steps_acknowledged ||
        done > predictor->steps_made)
        return;
    predictor->steps_acknowledged = done;
    if (body_equal(&predictor->history[(done - 1) % STEPS_AHEAD_MAX].after, &snapshot->body)) return;

    Vec3 believed = predictor->body.position;
    predictor->body = snapshot->body;
    for (uint32_t number = done; number < predictor->steps_made; number++) {
        PredictedStep *step = &predictor->history[number % STEPS_AHEAD_MAX];
        movement_step(&predictor->body, step->step.input, view);
        step->after = predictor->body;
    }
    Vec3 miss = vec3_sub(believed, predictor->body.position);
    predictor->corrections += vec3_length(miss) > CORRECTION_COUNTED;
    predictor->position_before = vec3_sub(predictor->position_before, miss);
    predictor->drawn_offset =
        vec3_length(miss) < CORRECTION_SMOOTHED ? vec3_add(predictor->drawn_offset, miss) : (Vec3){0};
}

void predictor_inputs(const Predictor *predictor, InputsMessage *inputs) {
    inputs->epoch = predictor->epoch;
    inputs->first_step = predictor->steps_acknowledged;
    inputs->count = predictor->steps_made - predictor->steps_acknowledged;
    for (uint32_t i = 0; i < inputs->count; i++)
        inputs->steps[i] = predictor->history[(inputs->first_step + i) % STEPS_AHEAD_MAX].step;
}

Vec3 predictor_drawn_position(const Predictor *predictor) {
    return vec3_add(vec3_lerp(predictor->position_before, predictor->body.position, predictor->unspent),
                    predictor->drawn_offset);
}
