/** @file
 *  What the bag, character, chest and furnace windows hold. Each lays its slots out in `room`, `pitch` apart.
 */
#pragma once

#include "client/ui/slot_board.h"

enum { CHEST_COLUMNS = 9, WINDOW_ROWS = 4 };

/** Fills `room` with the places from `first` on, row by row. */
void item_window_grid(SlotBoard *board, Rect room, Place first, int count, int columns);

void item_window_character(SlotBoard *board, Rect room, float pitch);

void item_window_furnace(SlotBoard *board, Rect room, float pitch);
