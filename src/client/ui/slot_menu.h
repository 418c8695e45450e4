/** @file
 *  The menu of one slot, and the question before something is thrown away.
 */
#pragma once

#include "client/ui/slot_board.h"

/** Runs whichever of the two the board's grip asks for. */
void slot_menu_run(SlotBoard *board);
