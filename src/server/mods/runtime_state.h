/** @file
 *  What the files of the runtime share. A Lua error may end any function that has Arguments or a lua_State,
 * so none of those owns memory.
 */
#pragma once

#include "server/game/errands.h"
#include "server/mods/runtime_arguments.h"

/** A mod's function. All zero is none. */
typedef struct Callback {
    Mod *mod;
    int reference;
} Callback;

typedef struct Events Events;
typedef struct Timers Timers;
typedef struct Screen Screen;

typedef struct AddedCommand {
    ModCommand command;
    Callback run;
} AddedCommand;

struct Runtime {
    ModContext *context;
    Events *events;
    Timers *timers;
    ARRAY(Screen *) screens; /**< Of the players who have been shown something. */
    ARRAY(AddedCommand) commands;

    int calls;                    /**< Callbacks that are running. */
    int changes_left, lines_left; /**< For the outermost of them. */
    bool has_changed, has_shown;  /**< Since the last settling. */
    const Deed *dug;              /**< While its callbacks run. */
    ARRAY(uint64_t) warned;       /**< Hashes of what runtime_warn() has said. */
    Buffer scratch;
};

/* runtime.c */

/** What a callback has made of an event. */
typedef enum Verdict {
    VERDICT_FAILED,
    VERDICT_ACCEPTED,
    VERDICT_REPLIED, /**< It returned a text first. */
    VERDICT_REFUSED
} Verdict;

/** Sets the fields of the table on top of the stack. */
typedef void DescribeEvent(lua_State *lua, const Game *game, const void *subject);

/** Calls a mod, with an event unless `describe` is NULL. `words` gets the string that it returns, or "". */
Verdict runtime_call(Runtime *runtime, Callback callback, DescribeEvent *describe, const void *subject,
                     Error *words);

/** Words for a player, or with NULL for the console, whose call of a mod has just failed. Returns false. */
bool runtime_explain_failure(const Runtime *runtime, const Mod *mod, const Player *player, Error *words);

/** Warns of a callback, with the line on which it starts, unless that has been done. */
void runtime_warn(Runtime *runtime, Callback callback, const char *words);

/** What it says of one that seems to have meant to refuse. */
#define RUNTIME_TEXT_ALONE "returned only a text, which refuses nothing; write return false, \"why\""

/** Holds on to the function at `index`, for the running mod. */
Callback runtime_keep(lua_State *lua, int index);

/** The same for a field, which may be absent. */
Callback runtime_keep_field(const Fields *fields, const char *key);

void runtime_let_go(Runtime *runtime, Callback *callback);

/** Count against what one callback may do. */
void runtime_spend_changes(const Arguments *arguments, int count);
void runtime_spend_line(const Arguments *arguments);

/** Pays for an errand of the running mod, and runs it. */
void runtime_run_errand(const Arguments *arguments, Errand errand);

/** Each sets fields of the table on top of the stack. A NULL `text` is left out. */
void runtime_put_text(lua_State *lua, const char *key, const char *text);
void runtime_put_integer(lua_State *lua, const char *key, int64_t value);
void runtime_put_number(lua_State *lua, const char *key, double value);
void runtime_put_flag(lua_State *lua, const char *key, bool value);
void runtime_put_position(lua_State *lua, BlockPos block);
void runtime_put_point(lua_State *lua, Vec3 point);

/* runtime_events.c */

extern const RuntimeFunction EVENT_FUNCTIONS[];

Events *events_create(void);
void events_destroy(Events *events);
bool events_allow(void *mods, const Deed *deed, Error *why);
void events_note(void *mods, const Deed *deed);

/** Runs the callbacks of the deeds that were noted, and of those that they cause. */
void events_dispatch(Runtime *runtime);

/** A block's `on_timer`, or none. */
Callback events_timer_of(const Runtime *runtime, Cell cell);

/* runtime_timers.c */

extern const RuntimeFunction TIMER_FUNCTIONS[];

Timers *timers_create(void);
void timers_destroy(Timers *timers);
void timers_tick(void *mods);
void timers_wake(void *mods, ChunkPos chunk);

/* runtime_world.c, runtime_players.c, runtime_bags.c, runtime_data.c, runtime_travel.c */

enum { REGION_CHUNKS_MAX = 512 };

extern const RuntimeFunction WORLD_FUNCTIONS[], PLAYER_FUNCTIONS[], BAG_FUNCTIONS[], DATA_FUNCTIONS[],
    TRAVEL_FUNCTIONS[];

/** Reads a box of up to REGION_CHUNKS_MAX chunks. */
BlockBox runtime_read_region(Arguments *arguments);

/** Where a player is, or before their first arrival will be. */
Vec3 runtime_feet(const Player *player);

/* runtime_commands.c */

extern const RuntimeFunction COMMAND_FUNCTIONS[];

const ModCommand *commands_at(void *mods, size_t index);
bool commands_run(Runtime *runtime, size_t index, const Player *player, const char *line, Error *reply);

/* runtime_screens.c */

extern const RuntimeFunction SCREEN_FUNCTIONS[];

bool screens_answer(void *mods, Player *player, const Answer *answer, Error *why);

/** Sends what has changed. A line that is set many times in one callback thus travels once. */
void screens_send(Runtime *runtime);

/** Takes all off a player's screen, or with NULL off everyone's. */
void screens_clear(Runtime *runtime, const Player *player);
