#include "client/ui/bindings.h"

#include "common/base/parse.h"
#include "common/base/text.h"

#include <string.h>

#define ACTION_TITLE(NAME, name, title, ...) title,

const char *action_title(Action action) {
    static const char *const TITLES[] = {ACTIONS(ACTION_TITLE)};
    return TITLES[action];
}

static bool parse_buttons(const char *text, bool on_pad, Button *out, Error *error) {
    size_t most = on_pad ? 1 : BINDING_KEYS, count = 0;
    Button buttons[BINDING_KEYS] = {0};
    char copy[128];
    text_copy(copy, sizeof copy, text);
    for (char *rest = *copy ? copy : NULL; rest; count++) {
        if (count == most) return FAIL(error, "it takes at most %s", on_pad ? "one button" : "two keys");
        const char *name = parse_trim(strsep(&rest, ","));
        if (!button_parse(name, on_pad, &buttons[count], error)) return false;
        if (bindings_is_reserved(buttons[count])) return FAIL(error, "%s always opens the menu", name);
    }
    memcpy(out, buttons, most * sizeof *out);
    return true;
}

static bool parse_keys(const char *text, void *field, Error *error) {
    return parse_buttons(text, false, field, error);
}

static bool parse_pad(const char *text, void *field, Error *error) {
    return parse_buttons(text, true, field, error);
}

static void format_one(const void *field, Buffer *text) {
    buffer_printf(text, "%s", button_name(*(const Button *)field).text);
}

static void format_keys(const void *field, Buffer *text) {
    const Button *keys = field;
    format_one(keys, text);
    if (keys[1]) buffer_printf(text, ", %s", button_name(keys[1]).text);
}

const SettingCodec KEYS_CODEC = {parse_keys, format_keys}, PAD_CODEC = {parse_pad, format_one};

Action bindings_action(const Bindings *bindings, Button button) {
    for (int action = 0; button && action < ACTION_COUNT; action++)
        for (int place = 0; place < BINDING_PLACES; place++)
            if (bindings->buttons[action][place] == button) return (Action)action;
    return ACTION_NONE;
}

Action bindings_action_in_menu(const Bindings *bindings, const InputEvent *event) {
    bool is_free = event->kind == INPUT_PRESS && (!event->key || event->key == MENU_TAB) &&
                   event->button != BUTTON_MOUSE_LEFT;
    return is_free ? bindings_action(bindings, event->button) : ACTION_NONE;
}

Action bindings_assign(Bindings *bindings, Action action, int place, Button button) {
    Action loser = ACTION_NONE;
    for (int other = 0; button && other < ACTION_COUNT; other++)
        for (int i = 0; i < BINDING_PLACES; i++) {
            if (bindings->buttons[other][i] != button) continue;
            bindings->buttons[other][i] = BUTTON_NONE;
            if (other != (int)action) loser = (Action)other;
        }
    bindings->buttons[action][place] = button;
    return loser;
}

ButtonName bindings_label(const Bindings *bindings, Action action, bool on_pad) {
    const Button *buttons = bindings->buttons[action];
    return button_label(on_pad ? buttons[BINDING_PAD] : buttons[0] ? buttons[0] : buttons[1]);
}
