#include "server/mods/api.h"

#include "common/base/parse.h"
#include "common/base/text.h"
#include "server/mods/declarations.h"
#include "server/mods/guesses.h"
#include "server/mods/mod_code.h"
#include "server/mods/runtime.h"

#include <lauxlib.h>
#include <string.h>

SourceLine api_where(lua_State *lua) {
    const ModContext *context = api_context(lua);
    SourceLine where;
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sl", &frame);
        if (frame.currentline <= 0) continue;
        text_format(where.text, sizeof where.text, "%s:%d",
                    frame.source[0] == '@' ? frame.source + 1 : frame.short_src, frame.currentline);
        return where;
    }
    if (context->attempt.place) text_copy(where.text, sizeof where.text, context->attempt.place);
    else
        text_copy(where.text, sizeof where.text,
                  context->running ? mod_label(context->running, "init.lua").text : "?");
    return where;
}

void api_check_colon(lua_State *lua, const char *name) {
    if (!lua_istable(lua, 1) || luaL_getmetafield(lua, 1, "__metatable") == LUA_TNIL) return;
    bool is_hewn = lua_type(lua, -1) == LUA_TSTRING && !strcmp(lua_tostring(lua, -1), "hewn");
    lua_pop(lua, 1);
    if (!is_hewn) return;
    ModContext *context = api_context(lua);
    Error error;
    error_set(&error, "write hewn.%s with a dot, not hewn:%s with a colon", name, name);
    if (!context->request) luaL_error(lua, "%s", error.text);
    problems_add(&context->problems, "%s: %s", api_where(lua).text, error.text);
    lua_remove(lua, 1);
}

static int do_nothing(lua_State *lua) {
    (void)lua;
    return 0;
}

/* Whether the arguments suit any function is not known, so they are not read, and what the call would have
 * declared is excused. */
static int stand_in_for_guess(lua_State *lua, const char *typed, const char *advice) {
    ModContext *context = api_context(lua);
    const char *message =
        lua_pushfstring(lua, "%s: there is no hewn.%s%s", api_where(lua).text, typed, advice);
    if (!context->request) return lua_error(lua);
    problems_add(&context->problems, "%s", message);
    api_excuse_mod(context, context->running->name);
    lua_pushcfunction(lua, do_nothing);
    return 1;
}

/* While a mod loads, a function stands in, so that the rest of the file is checked too: after a single slip,
 * the one that was meant. */
static int index_unknown(lua_State *lua) {
    ModContext *context = api_context(lua);
    Suggestion suggestion = {.typed = luaL_tolstring(lua, 2, NULL)};
    const char *advice = guess_function(suggestion.typed);
    if (advice) return stand_in_for_guess(lua, suggestion.typed, advice);
    /* Lua walks a table in any order, and the same slip should get the same advice. */
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        Suggestion one = {.typed = suggestion.typed};
        if (lua_type(lua, -2) == LUA_TSTRING) suggestion_consider(&one, lua_tostring(lua, -2));
        if (one.nearest &&
            (!suggestion.nearest || one.distance < suggestion.distance ||
             (one.distance == suggestion.distance && strcmp(one.nearest, suggestion.nearest) < 0)))
            suggestion = one;
    }
    if (suggestion.nearest && suggestion.distance > 1)
        return stand_in_for_guess(lua, suggestion.typed, suggestion.text);
    const char *message = lua_pushfstring(lua, "%s: there is no hewn.%s%s", api_where(lua).text,
                                          suggestion.typed, suggestion.text);
    if (!context->request || !suggestion.nearest) return lua_error(lua);
    problems_add(&context->problems, "%s", message);
    lua_getfield(lua, 1, suggestion.nearest);
    return 1;
}

void api_push_table(ModContext *context) {
    lua_State *lua = context->lua;
    lua_newtable(lua);
    lua_pushcfunction(lua, mod_code_import);
    lua_setfield(lua, -2, "import");
    runtime_install(lua, context);
    declarations_install(lua);

    lua_newtable(lua);
    lua_pushcfunction(lua, index_unknown);
    lua_setfield(lua, -2, "__index");
    lua_pushliteral(lua, "hewn");
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
}
