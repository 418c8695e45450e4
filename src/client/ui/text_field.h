/** @file
 *  A line to type in, and the on-screen keyboard that lets a gamepad or a mouse do so.
 */
#pragma once

#include "client/ui/widgets.h"

/** Shows `hint` while it is empty. Returns true for Enter. */
bool ui_text_field(Ui *ui, Rect rect, const char *name, TextEdit *edit, const char *hint);

/** Call it before a search field. Typing anywhere on the screen then starts a new search. */
void ui_search_if_typing(Ui *ui, const char *name, TextEdit *edit);

/** Call it after the screen, which must be inert while `ui->spelling` is set. */
void ui_screen_keyboard(Ui *ui);
