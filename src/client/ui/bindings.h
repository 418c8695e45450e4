/** @file
 *  What a player can do in the world, and the buttons that do it. A button does at most one thing.
 */
#pragma once

#include "client/platform/input_event.h"
#include "common/base/setting_table.h"

/** Each action's name in the code and in the settings file, its title, and its default keys and gamepad
 *  button. The first seven are in the order of the MoveKey bits. */
#define ACTIONS(X)                                                    \
    X(FORWARD, forward, "Walk forward", "W, Up", "Stick Up")          \
    X(BACK, back, "Walk back", "S, Down", "Stick Down")               \
    X(LEFT, left, "Walk left", "A, Left", "Stick Left")               \
    X(RIGHT, right, "Walk right", "D, Right", "Stick Right")          \
    X(JUMP, jump, "Jump, swim, fly", "Space", "A")                    \
    X(SNEAK, sneak, "Sneak, descend", "Left Shift, Right Shift", "B") \
    X(SPRINT, sprint, "Sprint", "Left Ctrl, Right Ctrl", "L3")        \
    X(DIG, dig, "Dig, strike", "Left Click", "RT")                    \
    X(PLACE, place, "Place, use, eat", "Right Click", "LT")           \
    X(PICK, pick, "Pick the aimed block", "Middle Click", "X")        \
    X(BAG, bag, "Bag", "I", "D-pad Right")                            \
    X(CHARACTER, character, "Character", "C", "None")                 \
    X(BLOCKS, blocks, "Recipes, or all items", "E", "Y")              \
    X(DROP, drop, "Drop", "Q", "D-pad Left")                          \
    X(CHAT, chat, "Chat", "T, Enter", "D-pad Down")                   \
    X(COMMAND, command, "Command", "Slash", "None")                   \
    X(PLAYERS, players, "List players", "Tab", "D-pad Up")            \
    X(MAP, map, "Map", "M", "Select")                                 \
    X(CAMERA, camera, "Change camera", "F5", "R3")                    \
    X(HIDE_HUD, hide_hud, "Hide the interface", "F1", "None")         \
    X(SCREENSHOT, screenshot, "Screenshot", "F2", "None")             \
    X(DEBUG, debug, "Show statistics", "F3", "None")                  \
    X(FULLSCREEN, fullscreen, "Fullscreen", "F11", "None")            \
    X(NEXT_SLOT, next_slot, "Next slot", "None", "RB")                \
    X(PREVIOUS_SLOT, previous_slot, "Previous slot", "None", "LB")    \
    X(SLOT_1, slot_1, "Slot 1", "1", "None")                          \
    X(SLOT_2, slot_2, "Slot 2", "2", "None")                          \
    X(SLOT_3, slot_3, "Slot 3", "3", "None")                          \
    X(SLOT_4, slot_4, "Slot 4", "4", "None")                          \
    X(SLOT_5, slot_5, "Slot 5", "5", "None")                          \
    X(SLOT_6, slot_6, "Slot 6", "6", "None")                          \
    X(SLOT_7, slot_7, "Slot 7", "7", "None")                          \
    X(SLOT_8, slot_8, "Slot 8", "8", "None")                          \
    X(SLOT_9, slot_9, "Slot 9", "9", "None")

#define ACTION_ENUMERATOR(NAME, ...) ACTION_##NAME,

typedef enum Action { ACTIONS(ACTION_ENUMERATOR) ACTION_COUNT, ACTION_NONE = ACTION_COUNT } Action;

/** An action has two places for keys or mouse buttons, then one for the gamepad. */
enum { BINDING_KEYS = 2, BINDING_PAD = BINDING_KEYS, BINDING_PLACES };

typedef struct Bindings {
    Button buttons[ACTION_COUNT][BINDING_PLACES];
} Bindings;

/** For the BINDING_KEYS buttons of an action, and for its gamepad button. */
extern const SettingCodec KEYS_CODEC, PAD_CODEC;

const char *action_title(Action action);

/** Escape and Start always open the menu. */
static inline bool bindings_is_reserved(Button button) {
    return button == BUTTON_ESCAPE || button == BUTTON_PAD_START;
}

Action bindings_action(const Bindings *bindings, Button button);

/** The action that an event presses, unless its button has a meaning of its own in menus. */
Action bindings_action_in_menu(const Bindings *bindings, const InputEvent *event);

/** Puts a button, or BUTTON_NONE, into one place. Returns the other action that lost it, or ACTION_NONE. */
Action bindings_assign(Bindings *bindings, Action action, int place, Button button);

/** Names an action's first key as it is printed, or its gamepad button. Needs an open window. */
ButtonName bindings_label(const Bindings *bindings, Action action, bool on_pad);
