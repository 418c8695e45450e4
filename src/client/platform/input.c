#include "client/platform/input.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <SDL.h>

typedef struct Binding {
    Action action;
    SDL_Scancode key;
    Uint8 button;
} Binding;

static const Binding BINDINGS[] = {
    {ACTION_FORWARD, .key = SDL_SCANCODE_W},       {ACTION_FORWARD, .key = SDL_SCANCODE_UP},
    {ACTION_BACK, .key = SDL_SCANCODE_S},          {ACTION_BACK, .key = SDL_SCANCODE_DOWN},
    {ACTION_LEFT, .key = SDL_SCANCODE_A},          {ACTION_LEFT, .key = SDL_SCANCODE_LEFT},
    {ACTION_RIGHT, .key = SDL_SCANCODE_D},         {ACTION_RIGHT, .key = SDL_SCANCODE_RIGHT},
    {ACTION_JUMP, .key = SDL_SCANCODE_SPACE},      {ACTION_SNEAK, .key = SDL_SCANCODE_LSHIFT},
    {ACTION_SNEAK, .key = SDL_SCANCODE_RSHIFT},    {ACTION_SPRINT, .key = SDL_SCANCODE_LCTRL},
    {ACTION_SPRINT, .key = SDL_SCANCODE_RCTRL},    {ACTION_DIG, .button = SDL_BUTTON_LEFT},
    {ACTION_PLACE, .button = SDL_BUTTON_RIGHT},    {ACTION_PICK, .button = SDL_BUTTON_MIDDLE},
    {ACTION_NEXT_BLOCK, .key = SDL_SCANCODE_R},    {ACTION_CHAT, .key = SDL_SCANCODE_T},
    {ACTION_COMMAND, .key = SDL_SCANCODE_SLASH},   {ACTION_ACCEPT, .key = SDL_SCANCODE_RETURN},
    {ACTION_ACCEPT, .key = SDL_SCANCODE_KP_ENTER}, {ACTION_ERASE, .key = SDL_SCANCODE_BACKSPACE},
    {ACTION_ESCAPE, .key = SDL_SCANCODE_ESCAPE},   {ACTION_HIDE_HUD, .key = SDL_SCANCODE_F1},
    {ACTION_SCREENSHOT, .key = SDL_SCANCODE_F2},   {ACTION_DEBUG, .key = SDL_SCANCODE_F3},
    {ACTION_FULLSCREEN, .key = SDL_SCANCODE_F11},
};

static bool find_action(SDL_Scancode key, Uint8 button, Action *action) {
    if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9) {
        *action = (Action)(ACTION_SLOT_FIRST + (int)(key - SDL_SCANCODE_1));
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(BINDINGS); i++) {
        *action = BINDINGS[i].action;
        if (BINDINGS[i].key == key && BINDINGS[i].button == button) return true;
    }
    return false;
}

static bool is_held(Action action) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    for (size_t i = 0; i < COUNT_OF(BINDINGS); i++)
        if (BINDINGS[i].action == action && keys[BINDINGS[i].key]) return true;
    return false;
}

/* SDL gathers a whole frame's events before the game sees the first, and drops their text unless text
 * input is on. So the key after a chat key turns it on then and there. */
static int watch_for_typing(void *chat_key_seen, SDL_Event *raw) {
    if (raw->type != SDL_KEYDOWN) return 0;
    if (*(bool *)chat_key_seen) input_accept_text(true);
    Action action;
    *(bool *)chat_key_seen = find_action(raw->key.keysym.scancode, 0, &action) &&
                             (action == ACTION_CHAT || action == ACTION_COMMAND);
    return 0;
}

void input_start(void) {
    static bool chat_key_seen;
    SDL_AddEventWatch(watch_for_typing, &chat_key_seen);
    input_accept_text(false);
}

static bool translate(const SDL_Event *raw, InputEvent *event) {
    *event = (InputEvent){.seconds = raw->common.timestamp / 1000.0};
    switch (raw->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        event->kind = raw->type == SDL_KEYUP ? INPUT_RELEASE : raw->key.repeat ? INPUT_REPEAT : INPUT_PRESS;
        /* Of two keys with one action, only the last to be let go ends it. */
        return find_action(raw->key.keysym.scancode, 0, &event->action) &&
               !(raw->type == SDL_KEYUP && is_held(event->action));
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        event->kind = raw->type == SDL_MOUSEBUTTONUP ? INPUT_RELEASE : INPUT_PRESS;
        return find_action(SDL_SCANCODE_UNKNOWN, raw->button.button, &event->action);
    case SDL_MOUSEMOTION:
        *event = (InputEvent){INPUT_MOTION, .x = raw->motion.xrel, .y = raw->motion.yrel};
        return true;
    case SDL_MOUSEWHEEL: *event = (InputEvent){INPUT_WHEEL, .y = raw->wheel.y}; return true;
    case SDL_TEXTINPUT:
        event->kind = INPUT_TEXT;
        text_copy(event->text, sizeof event->text, raw->text.text);
        return true;
    case SDL_WINDOWEVENT:
        event->kind = INPUT_FOCUS_LOST;
        return raw->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    case SDL_QUIT: event->kind = INPUT_QUIT; return true;
    default: return false;
    }
}

bool input_poll(InputEvent *event) {
    for (SDL_Event raw; SDL_PollEvent(&raw);)
        if (translate(&raw, event)) return true;
    return false;
}

void input_capture_mouse(bool captured) { SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE); }

void input_accept_text(bool on) {
    if (on == (bool)SDL_IsTextInputActive()) return;
    if (on) SDL_StartTextInput();
    else SDL_StopTextInput();
}

const char *input_label(Action action) {
    for (size_t i = 0; i < COUNT_OF(BINDINGS); i++)
        if (BINDINGS[i].action == action) return SDL_GetKeyName(SDL_GetKeyFromScancode(BINDINGS[i].key));
    return "";
}
