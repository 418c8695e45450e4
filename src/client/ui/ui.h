/** @file
 *  The core of an immediate-mode toolkit: focus, pointing and scrolling. widgets.h draws with it.
 *
 *  A screen is one function that lays out, draws and reacts. It runs once for each input event, so a slow
 *  frame never merges or reorders them, and once more with no event for the picture.
 */
#pragma once

#include "client/platform/input.h"
#include "client/ui/canvas_text.h"
#include "client/ui/text_edit.h"

/** The hash of a widget's name and scope. 0 is none. */
typedef uint64_t WidgetId;

typedef enum Device { DEVICE_MOUSE, DEVICE_KEYS, DEVICE_PAD } Device;

/** The state of an area that scrolls. All zero is at the top. */
typedef struct Scroll {
    float offset, content_height;
    Rect view;
} Scroll;

/** A widget that can take the focus. */
typedef struct UiTarget {
    WidgetId id;
    Rect rect;
    Scroll *scroll;
} UiTarget;

/** Start with `canvas` and `input` set. The owner calls ui_free(). */
typedef struct Ui {
    Canvas *canvas;
    Input *input;
    double now;
    InputEvent event; /**< INPUT_NONE once a widget has taken it. */
    Device device;    /**< The one that was last used. */
    Point pointer;
    bool steers_focus; /**< Keys or a gamepad have moved or chosen something since the mouse was used. */
    bool shift;

    WidgetId focus, held, lit, last_pressed;
    double lit_at, pressed_at;
    float grip; /**< Where on the held widget the pointer took hold. */
    bool drags; /**< Whether moving the pointer means anything to the held widget. */
    bool reveals_focus;
    int scope;  /**< Set this to tell apart widgets of one name, as in the rows of a list. */
    bool inert; /**< While set, widgets are only drawn. */

    /* Of this pass. */
    ARRAY(UiTarget) targets;
    WidgetId first_focus;
    bool had_event;
    Scroll *scroll;

    TextEdit *spelling; /**< What the on-screen keyboard types into, while it is open. */
    WidgetId spelling_field;
    bool spells_capitals;

    bool composing, was_composing; /**< A field holds a composition, in this pass and in the last. */
    bool clicked;                  /**< Asks for the sound of a button. The owner clears it. */
} Ui;

typedef struct Widget {
    WidgetId id;
    bool focused;
    bool ringed;    /**< Focused by keys or gamepad, which should show. */
    bool pressed;   /**< The mouse button went down on it just now. */
    bool held;      /**< And has not come up since. */
    bool activated; /**< Clicked, or chosen with a key. */
    float glow;     /**< Rises from 0 to 1 while it is pointed at or ringed. */
} Widget;

void ui_free(Ui *ui);

/** Follows the pointer and the device in use. Call it for every event, also while no screen is open. */
void ui_observe(Ui *ui, const InputEvent *event);

/** Starts a pass. `event` may be NULL. */
void ui_begin(Ui *ui, const InputEvent *event, double now);

/** Moves the focus for a key that no widget took. */
void ui_end(Ui *ui);

/** Makes a rectangle something that can be pointed at, focused and activated. */
Widget ui_widget(Ui *ui, Rect rect, const char *name);

/** Like ui_widget(), for what only the mouse needs. It leaves the focus where it is. */
Widget ui_mouse_widget(Ui *ui, Rect rect, const char *name);

/** Chooses the last widget as the one that has the focus when its screen opens. */
void ui_focus_first(Ui *ui);

/** Gives the focus to a widget of the current scope. */
void ui_focus(Ui *ui, const char *name);

bool ui_has_focus(const Ui *ui, const char *name);

/** Takes the event if it is this key. Only keys that move or erase repeat. */
bool ui_take(Ui *ui, MenuKey key);

/** Takes the event if it is the wheel over `rect`, and returns the notches downward. */
int ui_take_wheel(Ui *ui, Rect rect);

/** Returns a tall rectangle to cut rows off. Pass what is left of it to ui_scroll_end(). */
Rect ui_scroll_begin(Ui *ui, Scroll *scroll, Rect view);

void ui_scroll_end(Ui *ui, Rect rest);
