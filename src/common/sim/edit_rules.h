/** @file
 *  When a player may dig, place or open something, and what that changes. The client asks before it
 *  predicts, and the server decides.
 */
#pragma once

#include "common/sim/movement.h"

/** From the eyes to the centre of a block. */
#define PLAYER_REACH 6.0

enum {
    /** An edit needs the world this far around its block. Only a stack of plants takes it farther. */
    EDIT_RADIUS = 2,
    EDIT_CELLS_MAX = 16,
};

typedef struct Edit {
    BlockPos block;
    Cell cell; /**< What to put there. Air digs. */
    bool uses; /**< Opens or closes what is there instead. */
} Edit;

typedef struct PlannedCell {
    BlockPos block;
    Cell cell;
} PlannedCell;

/** The edit's own block comes first. Then come the other half of a door or a bed, and what loses its support.
 */
typedef struct EditPlan {
    int count;
    PlannedCell cells[EDIT_CELLS_MAX];
    bool places; /**< Nobody may stand in the way. */
} EditPlan;

bool edit_in_reach(Vec3 feet, BlockPos block);

/** Checks an edit by a player at `feet`. It does not know of other players: see edit_is_obstructed_by(). */
bool edit_plan(const WorldView *view, Vec3 feet, Edit edit, EditPlan *plan, Error *why);

/** True if the plan would put something solid inside a player at `feet`. */
bool edit_is_obstructed_by(const WorldView *view, const EditPlan *plan, Vec3 feet);

/** Finds the rest of a door or a bed. A command can set half of one, so there may be none. */
bool edit_find_other_half(const WorldView *view, BlockPos block, BlockPos *other);

/** True for what an edit can use, such as a door. */
static inline bool edit_can_use(const BlockType *type) { return type->shape == SHAPE_DOOR; }
