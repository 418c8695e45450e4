#include "client/platform/input.h"

#include "common/base/log.h"
#include "common/base/text.h"

#include <SDL.h>

struct Input {
    const Window *window;
    Gamepad pad;
    bool captured;
    bool shift; /* As of the last event that was read. SDL's own record runs a whole frame ahead. */
    bool opens_text[BUTTON_COUNT];
    bool text_follows;
};

static const struct {
    SDL_Scancode place;
    MenuKey key;
    SDL_Keycode with_control;
} MENU_KEYS[] = {
    {SDL_SCANCODE_UP, .key = MENU_UP},
    {SDL_SCANCODE_DOWN, .key = MENU_DOWN},
    {SDL_SCANCODE_LEFT, .key = MENU_LEFT},
    {SDL_SCANCODE_RIGHT, .key = MENU_RIGHT},
    {SDL_SCANCODE_RETURN, .key = MENU_ACCEPT},
    {SDL_SCANCODE_KP_ENTER, .key = MENU_ACCEPT},
    {SDL_SCANCODE_SPACE, .key = MENU_SPACE},
    {SDL_SCANCODE_ESCAPE, .key = MENU_BACK},
    {SDL_SCANCODE_TAB, .key = MENU_TAB},
    {SDL_SCANCODE_PAGEUP, .key = MENU_PAGE_UP},
    {SDL_SCANCODE_PAGEDOWN, .key = MENU_PAGE_DOWN},
    {SDL_SCANCODE_HOME, .key = MENU_HOME},
    {SDL_SCANCODE_END, .key = MENU_END},
    {SDL_SCANCODE_BACKSPACE, .key = MENU_BACKSPACE},
    {SDL_SCANCODE_DELETE, .key = MENU_DELETE},
    {SDL_SCANCODE_A, MENU_SELECT_ALL, SDLK_a},
    {SDL_SCANCODE_X, MENU_CUT, SDLK_x},
    {SDL_SCANCODE_C, MENU_COPY, SDLK_c},
    {SDL_SCANCODE_V, MENU_PASTE, SDLK_v},
};

/* Shortcuts go by their letter, or by their place on a layout that has no Latin letters. */
static MenuKey menu_key(const SDL_Keysym *key, bool control) {
    for (size_t i = 0; i < COUNT_OF(MENU_KEYS); i++) {
        SDL_Keycode letter = MENU_KEYS[i].with_control;
        bool matches = letter && key->sym < 0x80 ? key->sym == letter : key->scancode == MENU_KEYS[i].place;
        if (matches && (control || !letter)) return MENU_KEYS[i].key;
    }
    return MENU_NONE;
}

/* SDL gathers a whole frame's events before the game sees the first, and drops their text unless text
 * input is on. So the key after a chat key turns it on then and there. */
static int watch_for_typing(void *context, SDL_Event *raw) {
    Input *input = context;
    if (raw->type != SDL_KEYDOWN) return 0;
    if (input->text_follows && !SDL_IsTextInputActive()) SDL_StartTextInput();
    input->text_follows = input->opens_text[raw->key.keysym.scancode];
    return 0;
}

Input *input_open(const Window *window) {
    Input *input = mem_alloc(sizeof *input);
    input->window = window;
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
        log_warning("gamepads will not work: %s", SDL_GetError());
    SDL_AddEventWatch(watch_for_typing, input);
    SDL_StopTextInput();
    return input;
}

void input_close(Input *input) {
    if (!input) return;
    SDL_DelEventWatch(watch_for_typing, input);
    gamepad_close(&input->pad);
    free(input);
}

static void translate_key(const SDL_KeyboardEvent *raw, InputEvent *event) {
    event->kind = raw->type == SDL_KEYUP ? INPUT_RELEASE : raw->repeat ? INPUT_REPEAT : INPUT_PRESS;
    event->button = (Button)raw->keysym.scancode;
    event->shift = raw->keysym.mod & KMOD_SHIFT;
    event->control = raw->keysym.mod & KMOD_CTRL;
    if (raw->type == SDL_KEYDOWN) event->key = menu_key(&raw->keysym, event->control);
}

static void locate(const Input *input, int x, int y, InputEvent *event) {
    event->x = (float)x * window_pixel_density(input->window);
    event->y = (float)y * window_pixel_density(input->window);
}

static void translate_click(const Input *input, const SDL_MouseButtonEvent *raw, InputEvent *event) {
    if (raw->button < SDL_BUTTON_LEFT || raw->button > SDL_BUTTON_X2) return;
    event->kind = raw->type == SDL_MOUSEBUTTONUP ? INPUT_RELEASE : INPUT_PRESS;
    event->button = (Button)(BUTTON_MOUSE_LEFT + raw->button - SDL_BUTTON_LEFT);
    event->clicks = raw->clicks;
    event->shift = input->shift;
    locate(input, raw->x, raw->y, event);
}

static void translate_text(InputKind kind, const char *text, int caret, InputEvent *event) {
    event->kind = kind;
    event->caret = caret;
    text_clean(event->text, sizeof event->text, text, strlen(text));
}

static void translate(Input *input, const SDL_Event *raw, InputEvent *event) {
    *event = (InputEvent){.seconds = raw->common.timestamp / 1000.0};
    switch (raw->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (raw->key.keysym.scancode) translate_key(&raw->key, event);
        input->shift = raw->key.keysym.mod & KMOD_SHIFT;
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: translate_click(input, &raw->button, event); break;
    case SDL_MOUSEMOTION:
        *event = (InputEvent){INPUT_MOTION, .across = raw->motion.xrel, .down = raw->motion.yrel};
        locate(input, raw->motion.x, raw->motion.y, event);
        break;
    case SDL_MOUSEWHEEL: *event = (InputEvent){INPUT_WHEEL, .down = -raw->wheel.y}; break;
    case SDL_TEXTINPUT: translate_text(INPUT_TEXT, raw->text.text, 0, event); break;
    case SDL_TEXTEDITING: translate_text(INPUT_COMPOSITION, raw->edit.text, raw->edit.start, event); break;
    case SDL_TEXTEDITING_EXT:
        translate_text(INPUT_COMPOSITION, raw->editExt.text, raw->editExt.start, event);
        SDL_free(raw->editExt.text);
        break;
    case SDL_WINDOWEVENT:
        if (raw->window.event == SDL_WINDOWEVENT_FOCUS_LOST) event->kind = INPUT_FOCUS_LOST;
        break;
    case SDL_QUIT: event->kind = INPUT_QUIT; break;
    default: gamepad_handle(&input->pad, raw);
    }
}

bool input_poll(Input *input, InputEvent *event) {
    while (!gamepad_next(&input->pad, SDL_GetTicks() / 1000.0, event)) {
        SDL_Event raw;
        if (!SDL_PollEvent(&raw)) return false;
        translate(input, &raw, event);
        if (event->kind != INPUT_NONE) break;
    }
    return true;
}

Stick input_look_stick(const Input *input) { return gamepad_look(&input->pad); }

void input_capture_mouse(Input *input, bool captured) {
    if (captured != input->captured) SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
    input->captured = captured;
}

void input_accept_text(Input *input, bool on) {
    if (on == (bool)SDL_IsTextInputActive()) return;
    input->text_follows = false;
    if (on) SDL_StartTextInput();
    else SDL_StopTextInput();
}

void input_expect_text_after(Input *input, const Button *buttons, size_t count) {
    memset(input->opens_text, 0, sizeof input->opens_text);
    for (size_t i = 0; i < count; i++) input->opens_text[buttons[i]] = true;
}

void input_place_caret(const Input *input, float x, float y, float height) {
    float density = window_pixel_density(input->window);
    SDL_SetTextInputRect(&(SDL_Rect){(int)(x / density), (int)(y / density), 1, (int)(height / density)});
}

void input_read_clipboard(char *out, size_t size) {
    char *text = SDL_GetClipboardText();
    size_t length = strlen(text);
    /* A copied line usually brings its ending along. */
    while (length && strchr("\r\n", text[length - 1])) length--;
    text_clean(out, size, text, length);
    SDL_free(text);
}

void input_write_clipboard(const char *text) { SDL_SetClipboardText(text); }
