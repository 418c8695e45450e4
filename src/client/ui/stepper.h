/** @file
 *  A choice among more titles than fit side by side: one shows, between two arrows.
 */
#pragma once

#include "client/ui/widgets.h"

/** Fills a row as ui_choice() does. Returns -1 or 1 when the player asks for the one before or the next. */
int ui_stepper(Ui *ui, Rect row, const char *label, const char *title);

/** Where a step leads among `count` titles, around at both ends. `index` may be -1 for none of them. */
static inline int stepper_move(int index, int step, int count) {
    return index < 0 ? 0 : (index + step + count) % count;
}
