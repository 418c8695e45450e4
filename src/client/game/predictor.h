/** @file
 *  The player's own movement, run ahead of the server and put right when the server disagrees.
 */
#pragma once

#include "common/protocol/messages.h"

typedef struct PredictedStep {
    Step step;
    Body after;
} PredictedStep;

/** All zero is a player who has not arrived yet. */
typedef struct Predictor {
    uint32_t epoch;
    Body body;
    Vec3 position_before; /**< The last step. */
    double unspent;       /**< The part of a step that time has paid for. */
    Vec3 drawn_offset;    /**< Hides a correction, and fades. */
    uint32_t steps_acknowledged, steps_made;
    PredictedStep history[STEPS_AHEAD_MAX]; /**< The steps between those two, by number modulo the size. */
    unsigned corrections;                   /**< Of more than 1 cm. */
} Predictor;

void predictor_teleport(Predictor *predictor, const TeleportMessage *teleport);

/** Lets time pass, and returns how many steps are due. */
int predictor_steps_due(Predictor *predictor, double seconds);

/** Makes a step, unless the ground is missing or the server is too far behind. */
bool predictor_step(Predictor *predictor, Step step, const WorldView *view);

/** Takes in the server's word, and replays the later steps if it differs. */
void predictor_reconcile(Predictor *predictor, const SnapshotMessage *snapshot, const WorldView *view);

/** Lists every step that is not acknowledged. */
void predictor_inputs(const Predictor *predictor, InputsMessage *inputs);

/** Where to draw the feet now, between two steps. */
Vec3 predictor_drawn_position(const Predictor *predictor);
