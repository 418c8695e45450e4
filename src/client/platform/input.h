/** @file
 *  Keyboard, mouse, gamepads, input methods and the clipboard. Needs an open window.
 */
#pragma once

#include "client/platform/gamepad.h"
#include "client/platform/window.h"

typedef struct Input Input;

/** The caller ends with input_close(), before closing the window. */
Input *input_open(const Window *window);

void input_close(Input *input);

bool input_poll(Input *input, InputEvent *event);

/** How a gamepad turns the view. */
Stick input_look_stick(const Input *input);

/** Hides the pointer and turns all its motion into INPUT_MOTION, or lets it go. */
void input_capture_mouse(Input *input, bool captured);

/** While on, typing also arrives as INPUT_TEXT and INPUT_COMPOSITION. */
void input_accept_text(Input *input, bool on);

/** Names the keys after which text will be wanted, so that none is lost that follows within the frame. */
void input_expect_text_after(Input *input, const Button *buttons, size_t count);

/** Tells an input method where the caret is, in pixels, so that its candidates appear beside it. */
void input_place_caret(const Input *input, float x, float y, float height);

/** Copies the clipboard as one line of clean text. */
void input_read_clipboard(char *out, size_t size);

void input_write_clipboard(const char *text);
