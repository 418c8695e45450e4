/** @file
 *  Reads the table that a mod passes to a declaration. A wrong field raises a Lua error that names the
 *  file, the line, the thing declared and the field. Within a declaration most are only noted, and
 *  read as their fallback, so that the other fields are checked too.
 *
 *  A message is about the first field that it quotes, and gets that field's line.
 */
#pragma once

#include "common/content/registry.h"
#include "server/mods/ranges.h"
#include "server/mods/sources.h"

#include <lua.h>

enum { FIELD_PATH_SIZE = 96, GUESSES_MAX = 8 };

typedef struct Fields {
    lua_State *lua;
    int table;                         /**< Its place on the stack. */
    char subject[2 * BLOCK_NAME_SIZE]; /**< Such as `block "ruby"`. */
    char path[FIELD_PATH_SIZE]; /**< From the call's own table to this one, for sources_find_field(). */
    /** The fields whose values stood under unknown names. The guess may be wrong, so no more is said of them.
     */
    const char *guessed[GUESSES_MAX];
    bool is_guessed; /**< It lies within one. */
} Fields;

/** A field that may turn out to be wrong later. */
typedef struct Blame {
    SourceLine call;
    char path[FIELD_PATH_SIZE];
    char words[192];
} Blame;

Blame fields_blame(const Fields *fields, const char *key);

bool fields_is_guessed(const Fields *fields, const char *key);

/** Checks that the function's first argument is a table, with no field but the `known`, which end with NULL.
 */
Fields fields_open(lua_State *lua, const char *kind, const char *const *known);

/** The same for the value on top of the stack, which was found in the field `key` of `owner`. */
Fields fields_enter(const Fields *owner, const char *key, const char *const *known);

/** Checks that the value at `index`, from the field `key`, is a list with no gaps, and returns its length. */
int fields_list_length(const Fields *fields, const char *key, int index);

_Noreturn void fields_reject(const Fields *fields, const char *format, ...) PRINTF_LIKE(2);

/** Like fields_reject(), but within a declaration it notes the problem and returns. */
void fields_complain(const Fields *fields, const char *format, ...) PRINTF_LIKE(2);

/** Like fields_complain(), for fields that do not go together. It is silent once a wrong value has been
 *  replaced by a fallback, which may be the cause. */
void fields_conflict(const Fields *fields, const char *format, ...) PRINTF_LIKE(2);

/** Reads a part of a declaration that depends on no other field. A rejection ends only that part, and
 *  returns false. */
bool fields_read_part(const Fields *fields, void (*read)(const Fields *fields, void *out), void *out);

bool fields_has(const Fields *fields, const char *key);

/** The string lasts as long as the table. A NULL `fallback` makes the field required. */
const char *fields_text(const Fields *fields, const char *key, const char *fallback);

/** Reads a required text, but within a declaration only notes its absence, and returns NULL. */
const char *fields_needed_text(const Fields *fields, const char *key);

/** Reads a list of 1 to `capacity` strings, or one string alone. Returns how many: 0 if the field is absent.
 */
int fields_texts(const Fields *fields, const char *key, const char **texts, int capacity);

double fields_number(const Fields *fields, const char *key, double low, double high, double fallback);

/** Reads `min` and `max`. */
Range fields_range(const Fields *fields, bool is_whole);

int fields_integer(const Fields *fields, const char *key, int low, int high, int fallback);

bool fields_flag(const Fields *fields, const char *key);

/** Returns the index of the field's value in `choices`, which end with NULL. */
int fields_choice(const Fields *fields, const char *key, const char *const *choices, int fallback);
