#include "client/platform/gamepad.h"

#include <SDL.h>
#include <math.h>

#define LOOK_DEAD_ZONE 0.15
/* A button goes down later than it comes up, so that a shaking thumb does not make it chatter. */
#define PRESS_LEAN 0.45
#define RELEASE_LEAN 0.35
/* The sine of 22.5 degrees, which parts the stick's circle into eight equal directions. */
#define DIRECTION_SHARE 0.383
#define FIRST_REPEAT_SECONDS 0.4
#define REPEAT_SECONDS 0.08

static uint32_t bit_of(int button) { return 1U << (button - BUTTON_PAD_A); }

static void set_down(Gamepad *pad, int button, bool down) {
    pad->down = down ? pad->down | bit_of(button) : pad->down & ~bit_of(button);
}

static bool leans(const Gamepad *pad, uint32_t buttons, double lean) {
    return lean > (pad->down & buttons ? RELEASE_LEAN : PRESS_LEAN);
}

/* The two axes of one lean arrive apart, so this waits until the frame's events are in. */
static void press_by_left_stick(Gamepad *pad) {
    Stick stick = pad->left;
    double lean = hypot(stick.right, stick.down),
           toward[] = {-stick.down, stick.down, -stick.right, stick.right};
    bool leaning = leans(pad, bit_of(BUTTON_STICK_UP) * 15, lean);
    for (int i = 0; i < 4; i++)
        set_down(pad, BUTTON_STICK_UP + i, leaning && toward[i] > lean * DIRECTION_SHARE);
}

static void move_axis(Gamepad *pad, int axis, double lean) {
    double *sticks[] = {&pad->left.right, &pad->left.down, &pad->right.right, &pad->right.down};
    int trigger = BUTTON_PAD_LEFT_TRIGGER + axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT;
    if (axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT) *sticks[axis] = lean;
    else if (axis <= SDL_CONTROLLER_AXIS_TRIGGERRIGHT)
        set_down(pad, trigger, leans(pad, bit_of(trigger), lean));
}

static void unplug(Gamepad *pad, const SDL_GameController *device) {
    for (size_t i = pad->devices.count; i-- > 0;) {
        if (pad->devices.items[i] != device) continue;
        SDL_GameControllerClose(pad->devices.items[i]);
        ARRAY_REMOVE(pad->devices, i, 1);
    }
    pad->left = pad->right = (Stick){0};
    pad->down = 0;
}

void gamepad_close(Gamepad *pad) {
    while (pad->devices.count) unplug(pad, pad->devices.items[0]);
    ARRAY_FREE(pad->devices);
}

void gamepad_handle(Gamepad *pad, const SDL_Event *raw) {
    switch (raw->type) {
    case SDL_CONTROLLERDEVICEADDED: {
        SDL_GameController *device = SDL_GameControllerOpen(raw->cdevice.which);
        if (device) ARRAY_PUSH(pad->devices, device);
        break;
    }
    case SDL_CONTROLLERDEVICEREMOVED:
        unplug(pad, SDL_GameControllerFromInstanceID(raw->cdevice.which));
        break;
    case SDL_CONTROLLERAXISMOTION: move_axis(pad, raw->caxis.axis, raw->caxis.value / 32768.0); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (raw->cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT)
            set_down(pad, BUTTON_PAD_A + raw->cbutton.button, raw->cbutton.state);
        break;
    default: break;
    }
}

static MenuKey menu_key(const Gamepad *pad, Button button) {
    static const MenuKey KEYS[BUTTON_COUNT] = {
        [BUTTON_PAD_A] = MENU_ACCEPT,
        [BUTTON_PAD_B] = MENU_BACK,
        [BUTTON_PAD_X] = MENU_BACKSPACE,
        [BUTTON_PAD_START] = MENU_BACK,
        [BUTTON_PAD_LEFT_BUMPER] = MENU_PAGE_UP,
        [BUTTON_PAD_RIGHT_BUMPER] = MENU_PAGE_DOWN,
        [BUTTON_PAD_UP] = MENU_UP,
        [BUTTON_PAD_DOWN] = MENU_DOWN,
        [BUTTON_PAD_LEFT] = MENU_LEFT,
        [BUTTON_PAD_RIGHT] = MENU_RIGHT,
        [BUTTON_STICK_UP] = MENU_UP,
        [BUTTON_STICK_DOWN] = MENU_DOWN,
        [BUTTON_STICK_LEFT] = MENU_LEFT,
        [BUTTON_STICK_RIGHT] = MENU_RIGHT,
    };
    /* A slanted lean walks two ways at once, but in a menu only the stronger counts. */
    bool upright = fabs(pad->left.down) >= fabs(pad->left.right);
    if (button >= BUTTON_STICK_UP && upright != (button <= BUTTON_STICK_DOWN)) return MENU_NONE;
    return KEYS[button];
}

bool gamepad_next(Gamepad *pad, double seconds, InputEvent *event) {
    if (!SDL_HasEvent(SDL_CONTROLLERAXISMOTION)) press_by_left_stick(pad);
    uint32_t changed = pad->down ^ pad->reported;
    Button button = changed ? (Button)(BUTTON_PAD_A + __builtin_ctz(changed)) : pad->repeating;
    if (!changed && (!button || seconds < pad->repeat_at)) return false;

    InputKind kind = !changed ? INPUT_REPEAT : pad->down & bit_of(button) ? INPUT_PRESS : INPUT_RELEASE;
    MenuKey key = kind == INPUT_RELEASE ? MENU_NONE : menu_key(pad, button);
    if (changed) pad->reported ^= bit_of(button);
    if (kind == INPUT_RELEASE && button == pad->repeating) pad->repeating = BUTTON_NONE;
    if (kind == INPUT_PRESS && key >= MENU_UP && key <= MENU_RIGHT) pad->repeating = button;
    if (button == pad->repeating)
        pad->repeat_at = seconds + (changed ? FIRST_REPEAT_SECONDS : REPEAT_SECONDS);
    *event = (InputEvent){.kind = kind, .button = button, .key = key, .seconds = seconds};
    return true;
}

Stick gamepad_look(const Gamepad *pad) {
    double lean = hypot(pad->right.right, pad->right.down);
    if (lean <= LOOK_DEAD_ZONE) return (Stick){0};
    double live = (fmin(lean, 1) - LOOK_DEAD_ZONE) / (1 - LOOK_DEAD_ZONE), gain = live * live / lean;
    return (Stick){pad->right.right * gain, pad->right.down * gain};
}
