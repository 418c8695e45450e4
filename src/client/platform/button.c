#include "client/platform/button.h"

#include "common/base/config_file.h"
#include "common/base/parse.h"
#include "common/base/text.h"

#include <SDL.h>

_Static_assert((int)BUTTON_ESCAPE == SDL_SCANCODE_ESCAPE && (int)BUTTON_MOUSE_LEFT == SDL_NUM_SCANCODES,
               "keys are SDL's scancodes");

/* Keys are named by SDL, but for those whose sign would be punctuation in a file. */
static const char *const NAMES[BUTTON_COUNT] = {
    [BUTTON_NONE] = "None",
    [SDL_SCANCODE_RETURN] = "Enter",
    [SDL_SCANCODE_MINUS] = "Minus",
    [SDL_SCANCODE_EQUALS] = "Equals",
    [SDL_SCANCODE_LEFTBRACKET] = "Left Bracket",
    [SDL_SCANCODE_RIGHTBRACKET] = "Right Bracket",
    [SDL_SCANCODE_BACKSLASH] = "Backslash",
    [SDL_SCANCODE_SEMICOLON] = "Semicolon",
    [SDL_SCANCODE_APOSTROPHE] = "Apostrophe",
    [SDL_SCANCODE_GRAVE] = "Grave",
    [SDL_SCANCODE_COMMA] = "Comma",
    [SDL_SCANCODE_PERIOD] = "Period",
    [SDL_SCANCODE_SLASH] = "Slash",
    [BUTTON_MOUSE_LEFT] = "Left Click",
    [BUTTON_MOUSE_MIDDLE] = "Middle Click",
    [BUTTON_MOUSE_RIGHT] = "Right Click",
    [BUTTON_MOUSE_BACK] = "Mouse 4",
    [BUTTON_MOUSE_FORWARD] = "Mouse 5",
    [BUTTON_PAD_A] = "A",
    [BUTTON_PAD_B] = "B",
    [BUTTON_PAD_X] = "X",
    [BUTTON_PAD_Y] = "Y",
    [BUTTON_PAD_SELECT] = "Select",
    [BUTTON_PAD_GUIDE] = "Guide",
    [BUTTON_PAD_START] = "Start",
    [BUTTON_PAD_LEFT_STICK] = "L3",
    [BUTTON_PAD_RIGHT_STICK] = "R3",
    [BUTTON_PAD_LEFT_BUMPER] = "LB",
    [BUTTON_PAD_RIGHT_BUMPER] = "RB",
    [BUTTON_PAD_UP] = "D-pad Up",
    [BUTTON_PAD_DOWN] = "D-pad Down",
    [BUTTON_PAD_LEFT] = "D-pad Left",
    [BUTTON_PAD_RIGHT] = "D-pad Right",
    [BUTTON_PAD_LEFT_TRIGGER] = "LT",
    [BUTTON_PAD_RIGHT_TRIGGER] = "RT",
    [BUTTON_STICK_UP] = "Stick Up",
    [BUTTON_STICK_DOWN] = "Stick Down",
    [BUTTON_STICK_LEFT] = "Stick Left",
    [BUTTON_STICK_RIGHT] = "Stick Right",
};

ButtonName button_name(Button button) {
    const char *text = NAMES[button] ? NAMES[button] : SDL_GetScancodeName((SDL_Scancode)button);
    bool usable = NAMES[button] || (SDL_GetScancodeFromName(text) == button && !strpbrk(text, ",#;"));
    ButtonName name;
    if (usable) text_copy(name.text, sizeof name.text, text);
    else text_format(name.text, sizeof name.text, "Key %d", button);
    return name;
}

static bool is_on_device(Button button, bool on_pad) { return !button || button_is_on_pad(button) == on_pad; }

bool button_parse(const char *name, bool on_pad, Button *button, Error *error) {
    static const char *const ALIASES[][2] = {
        {"Shift", "Left Shift"},        {"Ctrl", "Left Ctrl"},
        {"Control", "Left Ctrl"},       {"Alt", "Left Alt"},
        {"Left Button", "Left Click"},  {"Middle Button", "Middle Click"},
        {"Right Button", "Right Click"}};
    for (size_t i = 0; i < COUNT_OF(ALIASES); i++)
        if (config_same_key(name, ALIASES[i][0])) name = ALIASES[i][1];
    for (int i = 0; i < BUTTON_COUNT; i++) {
        *button = (Button)i;
        if (is_on_device(*button, on_pad) && config_same_key(button_name(*button).text, name)) return true;
    }
    *button = on_pad ? BUTTON_NONE : (Button)SDL_GetScancodeFromName(name);
    if (*button) return true;
    Suggestion suggestion = {.typed = name};
    for (int i = 0; i < BUTTON_COUNT; i++)
        if (is_on_device((Button)i, on_pad)) suggestion_consider(&suggestion, button_name((Button)i).text);
    return FAIL(error, "there is no %s \"%s\"%s", on_pad ? "gamepad button" : "key", name, suggestion.text);
}

ButtonName button_label(Button button) {
    ButtonName label = button_name(button);
    SDL_Keycode key = button < BUTTON_MOUSE_LEFT ? SDL_GetKeyFromScancode((SDL_Scancode)button) : 0;
    bool prints = key > ' ' && key != SDLK_DELETE && !(key & SDLK_SCANCODE_MASK);
    if (prints) text_capital(label.text, key);
    return label;
}
