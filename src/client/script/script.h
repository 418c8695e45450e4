/** @file
 *  Drives a client from lines of text, and answers each with a line of JSON on standard output.
 *  docs/tools.md lists the commands.
 */
#pragma once

#include "client/game/journey.h"
#include "client/light/lighting.h"
#include "common/base/lines.h"

/** Of each frame: all its time, and the main thread's processor time outside OpenGL. */
typedef struct FrameLog {
    ARRAY(double) frame_ms, work_ms;
} FrameLog;

/** What `hewn` adds to a script. `hewn-bot` has none. */
typedef struct ScriptScreen {
    void *context;
    /** Draws a frame to completion with all that the client holds, and returns the quads in it. */
    size_t (*draw)(void *context);
    bool (*screenshot)(void *context, const char *path, Error *error);
    /** Changes one of the player's settings for this run only. */
    bool (*set)(void *context, const char *key, const char *value, Error *error);
    /** The light that is drawn. */
    Lighting *(*lighting)(void *context);
    /** Has every frame drawn, even offscreen, and added to `log`. NULL ends that. */
    void (*record)(void *context, FrameLog *log);
} ScriptScreen;

typedef struct ScriptCommand ScriptCommand;

typedef struct Script {
    LineReader input;
    const ScriptScreen *screen;
    Lighting *own_lighting;    /**< Without a screen, light is worked out only once it is asked for. */
    uint32_t content_revision; /**< For which that was made. */
    bool joined, is_recording;
    FrameLog log;

    /* The command in progress. */
    const ScriptCommand *command;
    Buffer line;
    char *arguments; /**< A fresh copy each time that the command runs. */
    int stage;       /**< 0 at first. */
    double started_at;
    uint32_t epoch, awaited_step;
    bool has_synced, has_run;
    uint32_t edits_before, says_before; /**< What the client had sent when it first ran. */
    bool owes_reply; /**< `reply` is complete, and waits until the player is in a world again. */
    Buffer reply;
    Error why;
    size_t chat_read;
} Script;

/** Opens a script, where "-" is standard input. On success the caller ends with script_close(). */
bool script_open(Script *script, const char *path, const ScriptScreen *screen, Error *error);

/** Must come before the client is destroyed. */
void script_close(Script *script);

/** Runs the script as far as it can go now. Call it after each client_update(). Returns true
 *  once every line has been answered. */
bool script_update(Script *script, Client *client);

/** Call it when the journey has replaced the client, before the old one is destroyed. While a journey is not
 *  settled, the script is not to be updated. */
void script_part(Script *script, const Parting *parting);

/** Checks, once a stop signal has ended the game, that no script was left unfinished. `script` may be NULL.
 */
bool script_check_not_cut_short(const Script *script, Error *error);

/** Prints the table of commands on standard output. */
void script_print_help(void);
