/** @file
 *  The stack of open screens. Only the top one shows, and closing it steps back to the one below; with
 *  none, the player is in the world. Each screen_*.c holds some of them.
 */
#pragma once

#include "client/app/display.h"
#include "client/app/session.h"
#include "client/ui/chat_input.h"
#include "client/ui/text_field.h"

/** The picture of a listed world, in its folder. */
#define WORLD_PREVIEW_FILE "preview.png"

typedef struct Menus Menus;

typedef struct Screen {
    size_t state_size; /**< A screen's state starts as this many zero bytes. */
    /** Optional, like `close`. `argument` is what menus_open() was given. */
    void (*open)(Menus *menus, void *state, const void *argument);
    void (*run)(Menus *menus, void *state);
    void (*close)(void *state);
    bool pauses;     /**< While it is on the stack, a world with one player stands still. */
    bool keeps_hud;  /**< The world and the HUD show behind it undimmed. */
    bool needs_life; /**< It gives way when the player dies. */
} Screen;

extern const Screen SCREEN_TITLE, SCREEN_SERVERS, SCREEN_SETTINGS;
extern const Screen SCREEN_WORLDS; /**< Takes a bool, which asks to host the chosen world, or NULL. */
extern const Screen SCREEN_LOADING, SCREEN_ENDED, SCREEN_PAUSE, SCREEN_HOSTING;
extern const Screen SCREEN_CHANGED_KEY, SCREEN_PASSWORD, SCREEN_OWN_KEY;
extern const Screen SCREEN_CHAT; /**< Takes the text to start with. */
extern const Screen SCREEN_BAG;  /**< Takes a bool, which asks for the character instead, or NULL. */
extern const Screen SCREEN_PALETTE, SCREEN_RECIPES, SCREEN_MAP, SCREEN_DEATH;
extern const Screen SCREEN_SIGN; /**< Takes a BlockPos. */
extern const Screen SCREEN_MODS; /**< Takes the Destination of one of the player's own worlds. */
extern const Screen SCREEN_MOD_ERRORS, SCREEN_DIALOG;

typedef struct OpenScreen {
    const Screen *screen;
    void *state;
    WidgetId focus; /**< Kept while another is on top. */
} OpenScreen;

/** Start with the first three set, and the `canvas` and `input` of `ui`. The owner calls menus_free(). */
struct Menus {
    Display *display;
    Session *session;
    PreferenceFile *preferences;
    Ui ui;

    ARRAY(OpenScreen) stack;
    ARRAY(OpenScreen) closed; /**< Freed after the pass, since a screen may close itself. */
    bool top_changed;
    double changed_at;
    Picture backdrop;
    bool sought_backdrop;
    ChatInput chat;
    Error toast;
    double toast_at;

    double preferences_changed_at; /**< 0 once the application has saved them. */
    bool awaits_button;            /**< Set by a screen that takes any press for itself. */
    bool took_action;              /**< The last event was a key of play, whose letter must not be typed. */
    bool wants_quit;
};

void menus_free(Menus *menus);

void menus_open(Menus *menus, const Screen *screen, const void *argument);

/** Closes the top screen. */
void menus_back(Menus *menus);

void menus_close_all(Menus *menus);

/** Returns NULL while the player is in the world. */
const Screen *menus_top(const Menus *menus);

/** True once the world has loaded, whatever screen lies over it. */
bool menus_show_the_world(const Menus *menus);

bool menus_pause_the_world(const Menus *menus);

/** Gives an event to the top screen. */
void menus_handle(Menus *menus, const InputEvent *event);

/** Adds the top screen and what lies behind it to the canvas. */
void menus_draw(Menus *menus);

/** Opens the loading screen, and sets out. */
void menus_play(Menus *menus, const Destination *destination);

/** Leaves the world for the title. */
void menus_leave(Menus *menus);

/** Shows why the session has ended. */
void menus_show_ending(Menus *menus);

/** True if the session has ended because the mods of the player's own world did not load. */
bool menus_blame_mods(const Menus *menus);

/** Makes a folder if need be, and opens it on the desktop, or else names it. */
void menus_show_folder(Menus *menus, const char *path);

/** Shows a line at the top for some seconds, over any screen. */
void menus_toast(Menus *menus, const char *text);

/** Takes the event if it is a press of one of an action's buttons. */
bool menus_take_action(Menus *menus, Action action);

/** Returns an error or a line of help as a sentence, with a capital and a full stop. */
Error menus_sentence(const char *text);

/** Cuts a note for each of a file's problems off the top of `rest`. */
void menus_show_problems(Menus *menus, Rect *rest, const ConfigProblems *problems, const char *path);
