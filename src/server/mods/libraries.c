#include "server/mods/libraries.h"

#include "server/mods/pattern.h"
#include "server/mods/sandbox.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

/* The most turns that one call may take of a loop that cannot be interrupted. */
enum { TURNS_MAX = 1 << 22 };

/* Each guard has Lua's own function as its upvalue. Running that in the guard's frame keeps the name and the
 * line in its errors, and lets it yield. */
static int run_guarded(lua_State *lua) { return lua_tocfunction(lua, lua_upvalueindex(1))(lua); }

static void limit_turns(lua_State *lua, double turns, const char *name) {
    if (turns > TURNS_MAX) luaL_error(lua, "%s would run for too long: it takes %d at most", name, TURNS_MAX);
}

static int guard_rep(lua_State *lua) {
    limit_turns(lua, (double)luaL_checkinteger(lua, 2), "string.rep");
    return run_guarded(lua);
}

static int guard_move(lua_State *lua) {
    limit_turns(lua, (double)luaL_checkinteger(lua, 3) - (double)luaL_checkinteger(lua, 2), "table.move");
    return run_guarded(lua);
}

/* A table with a few far keys, or with `__len`, can claim any length. */
static void limit_shift(lua_State *lua, const char *name) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_Integer position = luaL_checkinteger(lua, 2), length = luaL_len(lua, 1);
    if (position > 0) limit_turns(lua, (double)length - (double)position, name);
}

static int guard_insert(lua_State *lua) {
    if (lua_gettop(lua) == 3) limit_shift(lua, "table.insert");
    return run_guarded(lua);
}

static int guard_remove(lua_State *lua) {
    if (!lua_isnoneornil(lua, 2)) limit_shift(lua, "table.remove");
    return run_guarded(lua);
}

static int is_less(lua_State *lua) {
    lua_pushboolean(lua, lua_compare(lua, 1, 2, LUA_OPLT));
    return 1;
}

/* The hook sees each return from a function that compares. */
static int guard_sort(lua_State *lua) {
    if (lua_isnoneornil(lua, 2)) {
        luaL_checkany(lua, 1);
        lua_settop(lua, 1);
        lua_pushcfunction(lua, is_less);
    }
    return run_guarded(lua);
}

/* Returns the offset at which a search starts, which may lie beyond the end. */
static size_t read_start(lua_State *lua, int index, size_t length) {
    lua_Integer start = luaL_optinteger(lua, index, 1);
    if (start > 0) return (size_t)start - 1;
    return start == 0 || start < -(lua_Integer)length ? 0 : length - (size_t)-start;
}

static PatternSearch read_search(lua_State *lua) {
    PatternSearch search = {.most_matches = 1, .may_anchor = true};
    search.text = luaL_checklstring(lua, 1, &search.text_length);
    search.pattern = luaL_checklstring(lua, 2, &search.pattern_length);
    return search;
}

static int guard_match(lua_State *lua) {
    PatternSearch search = read_search(lua);
    search.start = read_start(lua, 3, search.text_length);
    pattern_rehearse(lua, &search);
    return run_guarded(lua);
}

static int guard_find(lua_State *lua) {
    PatternSearch search = read_search(lua);
    search.start = read_start(lua, 3, search.text_length);
    search.is_plain = lua_toboolean(lua, 4) || pattern_is_plain(search.pattern, search.pattern_length);
    pattern_rehearse(lua, &search);
    return run_guarded(lua);
}

static int guard_gmatch(lua_State *lua) {
    PatternSearch search = read_search(lua);
    search.start = read_start(lua, 3, search.text_length);
    search.most_matches = LUA_MAXINTEGER;
    search.may_anchor = false;
    pattern_rehearse(lua, &search);
    return run_guarded(lua);
}

static int guard_gsub(lua_State *lua) {
    PatternSearch search = read_search(lua);
    search.most_matches = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    search.replacement_length = lua_type(lua, 3) == LUA_TSTRING ? lua_rawlen(lua, 3) : 0;
    pattern_rehearse(lua, &search);
    return run_guarded(lua);
}

/* The collector runs `__gc` with hooks off, and in the midst of any mod's call. */
static int guard_setmetatable(lua_State *lua) {
    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        if (lua_rawget(lua, 2) != LUA_TNIL) return luaL_error(lua, "a mod's metatable cannot have __gc");
        lua_pop(lua, 1);
    }
    return run_guarded(lua);
}

/* All mods share the collector, so none may stop or tune it. */
static int guard_collectgarbage(lua_State *lua) {
    luaL_checkoption(lua, 1, "collect", (const char *const[]){"collect", "count", "step", NULL});
    return run_guarded(lua);
}

static int push_upvalue_below(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    return lua_gettop(lua) - 1;
}

/* The handler of an error that the hook raised would run with hooks off. */
static int run_handler(lua_State *lua) {
    if (!sandbox_is_stopping(lua)) lua_call(lua, push_upvalue_below(lua), 1);
    return 1;
}

static void wrap_argument(lua_State *lua, int index, lua_CFunction wrapper) {
    luaL_checktype(lua, index, LUA_TFUNCTION);
    lua_pushvalue(lua, index);
    lua_pushcclosure(lua, wrapper, 1);
    lua_replace(lua, index);
}

static int guard_xpcall(lua_State *lua) {
    wrap_argument(lua, 2, run_handler);
    return run_guarded(lua);
}

static int finish_body(lua_State *lua, int status, lua_KContext unused) {
    (void)unused;
    return status == LUA_OK || status == LUA_YIELD ? lua_gettop(lua) : lua_error(lua);
}

/* A coroutine that the hook ends keeps its hooks off for the `__close` of its variables. A protected call
 * turns them on again, and closes the variables itself. */
static int run_body(lua_State *lua) {
    return finish_body(lua, lua_pcallk(lua, push_upvalue_below(lua), LUA_MULTRET, 0, 0, finish_body), 0);
}

/* A new coroutine takes the hook of the thread that makes it. */
static int guard_coroutine(lua_State *lua) {
    wrap_argument(lua, 1, run_body);
    return run_guarded(lua);
}

void libraries_open(lua_State *lua) {
    static const luaL_Reg LIBRARIES[] = {
        {LUA_GNAME, luaopen_base},       {LUA_TABLIBNAME, luaopen_table}, {LUA_STRLIBNAME, luaopen_string},
        {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8}, {LUA_COLIBNAME, luaopen_coroutine}};
    /* Those with no guard are withheld. */
    static const struct {
        const char *library, *name;
        lua_CFunction guard;
    } CHANGES[] = {
        {LUA_GNAME, "dofile", NULL},
        {LUA_GNAME, "loadfile", NULL},
        {LUA_GNAME, "warn", NULL},
        {LUA_GNAME, "collectgarbage", guard_collectgarbage},
        {LUA_GNAME, "setmetatable", guard_setmetatable},
        {LUA_GNAME, "xpcall", guard_xpcall},
        {LUA_COLIBNAME, "create", guard_coroutine},
        {LUA_COLIBNAME, "wrap", guard_coroutine},
        {LUA_STRLIBNAME, "dump", NULL},
        {LUA_STRLIBNAME, "find", guard_find},
        {LUA_STRLIBNAME, "gmatch", guard_gmatch},
        {LUA_STRLIBNAME, "gsub", guard_gsub},
        {LUA_STRLIBNAME, "match", guard_match},
        {LUA_STRLIBNAME, "rep", guard_rep},
        {LUA_TABLIBNAME, "insert", guard_insert},
        {LUA_TABLIBNAME, "move", guard_move},
        {LUA_TABLIBNAME, "remove", guard_remove},
        {LUA_TABLIBNAME, "sort", guard_sort},
    };
    for (size_t i = 0; i < COUNT_OF(LIBRARIES); i++, lua_pop(lua, 1))
        luaL_requiref(lua, LIBRARIES[i].name, LIBRARIES[i].func, true);
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++, lua_pop(lua, 1)) {
        lua_getglobal(lua, CHANGES[i].library);
        if (CHANGES[i].guard) {
            lua_getfield(lua, -1, CHANGES[i].name);
            lua_pushcclosure(lua, CHANGES[i].guard, 1);
        } else {
            lua_pushnil(lua);
        }
        lua_setfield(lua, -2, CHANGES[i].name);
    }
}
