#include "server/mods/fields.h"

#include "common/base/parse.h"
#include "common/base/text.h"
#include "server/mods/api.h"
#include "server/mods/guesses.h"
#include "server/mods/sandbox.h"

#include <lauxlib.h>
#include <math.h>
#include <string.h>

typedef struct Cause {
    char text[512];
} Cause;

typedef struct FieldPath {
    char text[FIELD_PATH_SIZE];
} FieldPath;

typedef struct Part {
    Fields fields;
    void (*read)(const Fields *fields, void *out);
    void *out;
} Part;

/* The declaration goes on with a value that its author did not mean. */
static void mislead(const Fields *fields) { api_context(fields->lua)->attempt.misled = true; }

static FieldPath path_to(const Fields *fields, const char *key) {
    FieldPath path;
    text_format(path.text, sizeof path.text, "%s%s%s", fields->path, *fields->path && *key ? "." : "", key);
    return path;
}

bool fields_is_guessed(const Fields *fields, const char *key) {
    size_t length = strcspn(key, "[");
    for (int i = 0; i < GUESSES_MAX && fields->guessed[i]; i++)
        if (strlen(fields->guessed[i]) == length && !strncmp(fields->guessed[i], key, length)) return true;
    return fields->is_guessed;
}

Blame fields_blame(const Fields *fields, const char *key) {
    Blame blame = {.call = api_where(fields->lua)};
    memcpy(blame.path, path_to(fields, key).text, sizeof blame.path);
    text_format(blame.words, sizeof blame.words, "%s has a wrong \"%s\"", fields->subject, key);
    return blame;
}

static FieldPath first_quoted(const char *cause) {
    FieldPath key = {""};
    const char *quote = strchr(cause, '"');
    if (quote) text_format(key.text, sizeof key.text, "%.*s", (int)strcspn(quote + 1, "\""), quote + 1);
    return key;
}

static Error describe(const Fields *fields, const char *cause) {
    SourceLine where = sources_find_field(&api_context(fields->lua)->sources, api_where(fields->lua),
                                          path_to(fields, first_quoted(cause).text).text);
    Error message;
    error_set(&message, "%s: %s %s", where.text, fields->subject, cause);
    return message;
}

static _Noreturn void raise_error(const Fields *fields, const char *cause) {
    luaL_checkstack(fields->lua, 1, NULL);
    lua_pushstring(fields->lua, describe(fields, cause).text);
    lua_error(fields->lua);
    abort();
}

static void note(const Fields *fields, const char *cause) {
    ModContext *context = api_context(fields->lua);
    if (!context->attempt.active) raise_error(fields, cause);
    context->attempt.flawed = true;
    if (fields_is_guessed(fields, first_quoted(cause).text)) mislead(fields);
    else problems_add(&context->problems, "%s", describe(fields, cause).text);
}

void fields_reject(const Fields *fields, const char *format, ...) {
    Cause cause;
    va_list arguments;
    va_start(arguments, format);
    text_format_list(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    if (fields_is_guessed(fields, first_quoted(cause.text).text)) mislead(fields);
    raise_error(fields, cause.text);
}

void fields_complain(const Fields *fields, const char *format, ...) {
    Cause cause;
    va_list arguments;
    va_start(arguments, format);
    text_format_list(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    note(fields, cause.text);
}

void fields_conflict(const Fields *fields, const char *format, ...) {
    if (api_context(fields->lua)->attempt.misled) return;
    Cause cause;
    va_list arguments;
    va_start(arguments, format);
    text_format_list(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    note(fields, cause.text);
}

static int run_part(lua_State *lua) {
    Part *part = lua_touserdata(lua, 2);
    part->fields.table = 1;
    part->read(&part->fields, part->out);
    return 0;
}

bool fields_read_part(const Fields *fields, void (*read)(const Fields *fields, void *out), void *out) {
    lua_State *lua = fields->lua;
    ModContext *context = api_context(lua);
    Part part = {*fields, read, out};
    bool was_misled = context->attempt.misled;
    context->attempt.misled = false;
    luaL_checkstack(lua, 3, NULL);
    lua_pushcfunction(lua, run_part);
    lua_pushvalue(lua, fields->table);
    lua_pushlightuserdata(lua, &part);
    bool ok = lua_pcall(lua, 2, 0, 0) == LUA_OK;
    if (!ok) {
        sandbox_check(lua);
        if (!context->attempt.misled)
            problems_add(&context->problems, "%s", sandbox_describe_error(lua, -1).text);
        context->attempt.flawed = true;
        lua_pop(lua, 1);
    }
    context->attempt.misled = was_misled;
    return ok;
}

/* Leaves the value on the stack, which also keeps a string alive. Returns false if it is nil. */
static bool push_field(const Fields *fields, const char *key, int type) {
    luaL_checkstack(fields->lua, 1, NULL);
    int found = lua_getfield(fields->lua, fields->table, key);
    if (found != LUA_TNIL && found != type) {
        fields_complain(fields, "needs a %s for \"%s\", not a %s", lua_typename(fields->lua, type), key,
                        lua_typename(fields->lua, found));
        if (type != LUA_TNUMBER) mislead(fields);
    }
    return found == type;
}

static bool is_known(const char *key, const char *const *known) {
    while (*known && strcmp(*known, key) != 0) known++;
    return *known != NULL;
}

/* The value is then read as the field that was meant, so that its absence is not a second problem. */
static void report_unknown(Fields *fields, const char *key, const char *const *known) {
    Suggestion suggestion = guess_among(key, known);
    fields_complain(fields, "has no field \"%s\"%s", key, suggestion.text);
    int count = 0;
    while (count < GUESSES_MAX && fields->guessed[count]) count++;
    if (!suggestion.nearest || count == GUESSES_MAX) {
        mislead(fields);
        return;
    }
    lua_State *lua = fields->lua;
    if (lua_getfield(lua, fields->table, suggestion.nearest) == LUA_TNIL) {
        lua_getfield(lua, fields->table, key);
        lua_setfield(lua, fields->table, suggestion.nearest);
        fields->guessed[count] = suggestion.nearest;
    }
    lua_pop(lua, 1);
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void check_keys(Fields *fields, const char *const *known) {
    enum { REPORTED_MAX = 32 };
    lua_State *lua = fields->lua;
    const char *unknown[REPORTED_MAX];
    size_t count = 0;
    luaL_checkstack(lua, 3, NULL);
    for (lua_pushnil(lua); lua_next(lua, fields->table); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING) {
            fields_complain(fields, "has a value with no field name");
            mislead(fields);
        } else if (count < REPORTED_MAX && !is_known(lua_tostring(lua, -2), known)) {
            unknown[count++] = lua_tostring(lua, -2);
        }
    }
    /* Lua walks a table in any order. */
    qsort(unknown, count, sizeof *unknown, compare_keys);
    for (size_t i = 0; i < count; i++) report_unknown(fields, unknown[i], known);
}

Fields fields_open(lua_State *lua, const char *kind, const char *const *known) {
    Fields fields = {.lua = lua, .table = 1};
    text_copy(fields.subject, sizeof fields.subject, kind);
    if (!lua_istable(lua, 1)) fields_reject(&fields, "needs a table, as in hewn.%s { ... }", kind);
    if (push_field(&fields, "name", LUA_TSTRING))
        text_format(fields.subject, sizeof fields.subject, "%s \"%s\"", kind, lua_tostring(lua, -1));
    check_keys(&fields, known);
    return fields;
}

Fields fields_enter(const Fields *owner, const char *key, const char *const *known) {
    Fields fields = {.lua = owner->lua, .table = lua_gettop(owner->lua)};
    if (!lua_istable(fields.lua, -1))
        fields_reject(owner, "needs a table in \"%s\", not a %s", key, luaL_typename(fields.lua, -1));
    text_format(fields.subject, sizeof fields.subject, "%s%s in \"%s\",", owner->subject,
                owner->subject[strlen(owner->subject) - 1] == ',' ? "" : ",", key);
    /* An owner with no table is the call itself. */
    if (owner->table) memcpy(fields.path, path_to(owner, key).text, sizeof fields.path);
    fields.is_guessed = fields_is_guessed(owner, key);
    check_keys(&fields, known);
    return fields;
}

int fields_list_length(const Fields *fields, const char *key, int index) {
    lua_State *lua = fields->lua;
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, 2, NULL);
    int count = 0;
    bool ok = lua_istable(lua, index);
    if (ok)
        for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) count++;
    for (int i = 1; ok && i <= count; i++, lua_pop(lua, 1)) ok = lua_rawgeti(lua, index, i) != LUA_TNIL;
    if (!ok) fields_reject(fields, "needs a list for \"%s\", with no gaps or named fields", key);
    return count;
}

bool fields_has(const Fields *fields, const char *key) {
    luaL_checkstack(fields->lua, 1, NULL);
    return lua_getfield(fields->lua, fields->table, key) != LUA_TNIL;
}

const char *fields_text(const Fields *fields, const char *key, const char *fallback) {
    if (push_field(fields, key, LUA_TSTRING)) return lua_tostring(fields->lua, -1);
    if (!fallback) fields_reject(fields, "needs the field \"%s\"", key);
    return fallback;
}

const char *fields_needed_text(const Fields *fields, const char *key) {
    if (push_field(fields, key, LUA_TSTRING)) return lua_tostring(fields->lua, -1);
    fields_conflict(fields, "needs the field \"%s\"", key);
    mislead(fields);
    return NULL;
}

int fields_texts(const Fields *fields, const char *key, const char **texts, int capacity) {
    lua_State *lua = fields->lua;
    luaL_checkstack(lua, 3, NULL);
    int type = lua_getfield(lua, fields->table, key), count = 0;
    if (type == LUA_TNIL) return 0;
    if (type == LUA_TSTRING) texts[count++] = lua_tostring(lua, -1);
    bool ok = type == LUA_TSTRING || type == LUA_TTABLE;
    if (type == LUA_TTABLE) {
        /* Counting the entries, rather than trusting the length, finds named fields and gaps. */
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) count++;
        if (count < 1 || count > capacity) {
            fields_complain(fields, "needs 1 to %d names in \"%s\", not %d", capacity, key, count);
            mislead(fields);
            return 0;
        }
        for (int i = 0; i < count; i++) {
            ok &= lua_rawgeti(lua, -1, i + 1) == LUA_TSTRING;
            texts[i] = lua_tostring(lua, -1);
            lua_pop(lua, 1);
        }
    }
    if (ok) return count;
    fields_complain(fields, "needs a list of names for \"%s\", as in { \"one\", \"other\" }", key);
    mislead(fields);
    texts[0] = NULL;
    return 0;
}

double fields_number(const Fields *fields, const char *key, double low, double high, double fallback) {
    if (!push_field(fields, key, LUA_TNUMBER)) return fallback;
    double value = lua_tonumber(fields->lua, -1);
    if (value >= low && value <= high) return value;
    RangeWords range = range_describe((Range){.low = low, .high = high}, value);
    fields_complain(fields, "needs \"%s\" %s%s, not %.15g", key,
                    text_starts_with(range.text, "between") ? "" : "of ", range.text, value);
    return value > high ? high : low;
}

/* math.huge is as good as no limit. */
static double read_end(const Fields *fields, const char *key, double low, double open) {
    if (fields_has(fields, key) && lua_tonumber(fields->lua, -1) / open >= 1) return open;
    return fields_number(fields, key, low, RANGE_END, open);
}

Range fields_range(const Fields *fields, bool is_whole) {
    double low = read_end(fields, "min", -RANGE_END, -RANGE_END);
    return (Range){low, read_end(fields, "max", low, RANGE_END), is_whole};
}

int fields_integer(const Fields *fields, const char *key, int low, int high, int fallback) {
    double value = fields_number(fields, key, low, high, fallback);
    if (value != floor(value)) fields_complain(fields, "needs a whole number for \"%s\", not %g", key, value);
    return (int)value;
}

bool fields_flag(const Fields *fields, const char *key) {
    return push_field(fields, key, LUA_TBOOLEAN) && lua_toboolean(fields->lua, -1);
}

int fields_choice(const Fields *fields, const char *key, const char *const *choices, int fallback) {
    Error error;
    const char *text = fields_text(fields, key, choices[fallback]);
    int chosen;
    if (parse_choice(text, choices, &chosen, &error)) return chosen;
    Suggestion suggestion = guess_among(text, choices);
    fields_complain(fields, "has a wrong \"%s\": %s%s", key, error.text, suggestion.text);
    mislead(fields);
    return fallback;
}
