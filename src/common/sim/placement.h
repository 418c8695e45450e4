/** @file
 *  Where a held block goes, and which way round. The server takes any variant, so this is only the
 *  player's side of it.
 */
#pragma once

#include "common/sim/edit_rules.h"
#include "common/world/raycast.h"

/** For a click on `hit` by a player who looks along `yaw` degrees. */
Edit placement_at_hit(const WorldView *view, const RayHit *hit, Cell held, double yaw);

/** For a cell that is named and not clicked: as if the player had clicked the likeliest neighbour. */
Edit placement_in_cell(const WorldView *view, BlockPos block, Cell held, double yaw);
