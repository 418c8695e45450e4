/** @file
 *  Reads the arguments of a function of the runtime, one after the other. A wrong one raises a Lua error that
 *  shows how the function is called, and names the argument.
 */
#pragma once

#include "server/game/game.h"
#include "server/mods/api.h"

typedef struct Runtime Runtime;
typedef struct Arguments Arguments;

typedef enum FunctionKind {
    FUNCTION_ANY_TIME,
    FUNCTION_DECLARES, /**< Only while the mods load. */
    FUNCTION_PLAYS,    /**< Only afterwards. */
    FUNCTION_CHANGES   /**< The same, and only while the world can be saved. */
} FunctionKind;

/** A field of the `hewn` table. A list of them ends with one that has no name. */
typedef struct RuntimeFunction {
    const char *name, *parameters;
    FunctionKind kind;
    int (*run)(Arguments *arguments); /**< Returns the number of its results. */
} RuntimeFunction;

struct Arguments {
    lua_State *lua;
    Runtime *runtime;
    Game *game;
    Mod *mod;
    const RuntimeFunction *function;
    int taken;
};

_Noreturn void arguments_fail(const Arguments *arguments, const char *format, ...) PRINTF_LIKE(2);

/** Fails for the argument that was taken last. */
_Noreturn void arguments_reject(const Arguments *arguments, const char *cause);

/** True, and passes over it, if the next is nil or absent. */
bool arguments_skip_nil(Arguments *arguments);

/** Checks the next one's Lua type, and returns its place on the stack. */
int arguments_take(Arguments *arguments, int type, const char *wanted);

double arguments_number(Arguments *arguments, double low, double high);

int arguments_integer(Arguments *arguments, int low, int high);

/** A string of 1 to `size` - 1 bytes of clean text. It lasts until the function returns. */
const char *arguments_name(Arguments *arguments, size_t size);

/** A string or a number to show, made clean and cut to fit. */
void arguments_text(Arguments *arguments, char *out, size_t size);

/** Returns an index into `choices`, which end with NULL. */
int arguments_choice(Arguments *arguments, const char *const *choices);

Vec3 arguments_point(Arguments *arguments);

BlockPos arguments_position(Arguments *arguments);

BlockBox arguments_box(Arguments *arguments);

/** Gives a name without a mod the running mod's. */
FullName arguments_full_name(const Arguments *arguments, const char *name);

/** Looks up a block that was given in the last argument. */
Cell arguments_find_block(const Arguments *arguments, const char *name);

ItemId arguments_item(Arguments *arguments);

/** Anyone who has played here. */
KnownPlayer *arguments_account(Arguments *arguments);

/** A player who is on. */
Player *arguments_player(Arguments *arguments);
