#include "server/mods/mod_code.h"

#include "common/base/clock.h"
#include "common/base/log.h"
#include "common/base/text.h"
#include "server/mods/libraries.h"
#include "server/mods/mod_files.h"
#include "server/mods/notices.h"
#include "server/mods/sandbox.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

static const RateLimit PRINT_LIMIT = {.per_second = 100, .burst = 2000};

static Mod *upvalue_mod(lua_State *lua) { return lua_touserdata(lua, lua_upvalueindex(1)); }

/* Standard output is the console's, so a mod prints to the log. A loop must not fill the disk. */
static int print_to_log(lua_State *lua) {
    Mod *mod = upvalue_mod(lua);
    int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, ' ');
        luaL_tolstring(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    bool may_print = rate_take(&mod->print_rate, PRINT_LIMIT, clock_seconds());
    if (may_print) log_info("%s: %s", mod->name, lua_tostring(lua, -1));
    else if (!mod->prints_too_much)
        notice_warning(api_context(lua)->game, "%s prints too much, so some lines are left out", mod->name);
    mod->prints_too_much |= !may_print;
    return 0;
}

/* Leaves out a first line such as `#!/usr/bin/lua`, and the mark with which DOS ends a file. */
static Span code_of(const Buffer *source) {
    const char *text = buffer_text(source);
    size_t start = *text == '#' ? strcspn(text, "\r\n") : 0, end = source->size;
    if (end > start && text[end - 1] == '\x1a') end--;
    return (Span){(const uint8_t *)text + start, end - start};
}

/* Pushes a file of a mod as a function. */
static bool load_file(lua_State *lua, const Mod *mod, const char *file, Error *error) {
    Buffer source = {0};
    bool ok = file_read_text(path_join(mod->folder.text, file).text, &source, error);
    Span code = code_of(&source);
    Path label;
    text_format(label.text, sizeof label.text, "@%s", mod_label(mod, file).text);
    if (ok && text_starts_with(buffer_text(&source), LUA_SIGNATURE))
        ok = FAIL(error, "%s:1: this file is compiled; a mod needs its source text", label.text + 1);
    if (ok && luaL_loadbufferx(lua, (const char *)code.data, code.size, label.text, "t") != LUA_OK)
        ok = FAIL(error, "%s", lua_tostring(lua, -1));
    if (ok) sources_keep(&api_context(lua)->sources, label.text + 1, code);
    buffer_free(&source);
    /* Lua shows such a byte by its number, which means little to one who has pasted from a web page. */
    if (!ok && strstr(error->text, "near '<\\"))
        error_set(error,
                  "%s; outside strings and comments Lua takes only plain ASCII: is there a curly quote, "
                  "an accent or a no-break space?",
                  error->text);
    if (!ok) return false;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, mod->globals);
    lua_setupvalue(lua, -2, 1);
    return true;
}

/* Turns "a.b" into "a/b.lua". No name that passes can lead out of the mod's folder. */
static bool file_of_module(const char *name, char *file, size_t size) {
    size_t length = strlen(name);
    if (!length || length + sizeof ".lua" > size || name[0] == '.' || name[length - 1] == '.' ||
        strstr(name, "..") ||
        name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.")])
        return false;
    text_format(file, size, "%s.lua", name);
    for (size_t i = 0; i < length; i++)
        if (file[i] == '.') file[i] = '/';
    return true;
}

/* Its second upvalue holds what each file has returned. */
static int require_file(lua_State *lua) {
    const int results = lua_upvalueindex(2);
    const char *name = luaL_checkstring(lua, 1);
    char file[256];
    const char *ending = strrchr(name, '.');
    if (ending && !strcmp(ending, ".lua"))
        return luaL_error(lua, "require takes a name without .lua: write require \"%s\"",
                          luaL_gsub(lua, lua_pushlstring(lua, name, (size_t)(ending - name)), "/", "."));
    if (!file_of_module(name, file, sizeof file))
        return luaL_error(lua, "require needs a name such as \"trees\" for this mod's trees.lua, not \"%s\"",
                          name);
    int known = lua_getfield(lua, results, name);
    if (known == LUA_TLIGHTUSERDATA)
        return luaL_error(lua, "%s is required again before it has finished", file);
    if (known != LUA_TNIL) return 1;

    Error error;
    if (!load_file(lua, upvalue_mod(lua), file, &error))
        return luaL_error(lua, "cannot require \"%s\": %s", name, error.text);
    lua_pushlightuserdata(lua, NULL); /* Marks a file that is running: Lua code cannot make this value. */
    lua_setfield(lua, results, name);
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1)) lua_pushboolean(lua, true);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, results, name);
    return 1;
}

/* Lua's own `load`, the second upvalue, but for text alone and with the mod's globals. */
static int load_text(lua_State *lua) {
    enum { CHUNK = 1, NAME, MODE, GLOBALS };
    bool has_globals = !lua_isnone(lua, GLOBALS);
    lua_settop(lua, has_globals ? GLOBALS : MODE);
    if (!has_globals) lua_rawgeti(lua, LUA_REGISTRYINDEX, upvalue_mod(lua)->globals);
    lua_pushliteral(lua, "t");
    lua_replace(lua, MODE);
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_insert(lua, 1);
    lua_call(lua, GLOBALS, LUA_MULTRET);
    return lua_gettop(lua);
}

int mod_code_import(lua_State *lua) {
    ModContext *context = api_context(lua);
    const Mod *mod = context->running;
    api_check_colon(lua, "import");
    const char *name = luaL_checkstring(lua, 1);
    const Dependency *dependency = NULL;
    for (size_t i = 0; i < mod->dependencies.count; i++)
        if (!strcmp(mod->dependencies.items[i].name, name)) dependency = &mod->dependencies.items[i];
    if (dependency && dependency->mod && dependency->mod->has_run) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, dependency->mod->exports);
        return 1;
    }
    if (dependency && dependency->optional && !dependency->mod) {
        lua_pushnil(lua);
        return 1;
    }
    context->gave_up = dependency || api_is_excused(context, lua_pushfstring(lua, "%s:", name));
    return luaL_error(lua, "to import \"%s\", this mod's mod.ini needs the line: depends = %s", name, name);
}

static bool push_string_function(lua_State *lua, const Mod *mod) {
    if (!mod || !mod->globals) return false;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, mod->globals);
    lua_pushliteral(lua, LUA_STRLIBNAME);
    if (lua_rawget(lua, -2) != LUA_TTABLE) return false;
    lua_pushvalue(lua, 2);
    return lua_rawget(lua, -2) != LUA_TNIL;
}

/* All strings share their methods. One that a mod adds to its `string` is found for it and its dependents. */
static int find_added_method(lua_State *lua) {
    const Mod *mod = api_context(lua)->running;
    if (push_string_function(lua, mod)) return 1;
    for (size_t i = 0; mod && i < mod->dependencies.count; i++) {
        lua_settop(lua, 2);
        if (push_string_function(lua, mod->dependencies.items[i].mod)) return 1;
    }
    return 0;
}

/* Replaces the table on top of the stack by a copy. */
static void copy_table(lua_State *lua) {
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, -3); lua_rawset(lua, -4)) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
    }
    if (lua_getmetatable(lua, -2)) lua_setmetatable(lua, -2);
    lua_remove(lua, -2);
}

static void seal_strings(lua_State *lua) {
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_pushliteral(lua, "string");
    lua_setfield(lua, -2, "__metatable");
    lua_getglobal(lua, LUA_STRLIBNAME);
    copy_table(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, find_added_method);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 2);
}

void mod_code_prepare(ModContext *context) {
    libraries_open(context->lua);
    seal_strings(context->lua);
    api_push_table(context);
    lua_setglobal(context->lua, "hewn");
}

/* Sets a global to a function with two upvalues: the mod, and the value on top of the stack. */
static void set_own_function(lua_State *lua, Mod *mod, const char *name, lua_CFunction function) {
    lua_pushlightuserdata(lua, mod);
    lua_insert(lua, -2);
    lua_pushcclosure(lua, function, 2);
    lua_setfield(lua, -2, name);
}

static void make_globals(lua_State *lua, Mod *mod) {
    lua_pushglobaltable(lua);
    copy_table(lua);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_rawset(lua, -4)) {
        if (lua_istable(lua, -1)) copy_table(lua);
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, LUA_GNAME);
    /* Opened afresh, it has random numbers that no other mod can seed. */
    lua_pushcfunction(lua, luaopen_math);
    lua_call(lua, 0, 1);
    lua_setfield(lua, -2, LUA_MATHLIBNAME);
    lua_pushnil(lua);
    set_own_function(lua, mod, "print", print_to_log);
    lua_newtable(lua);
    set_own_function(lua, mod, "require", require_file);
    lua_getglobal(lua, "load");
    set_own_function(lua, mod, "load", load_text);
    mod->globals = luaL_ref(lua, LUA_REGISTRYINDEX);
}

static int run_files(lua_State *lua) {
    ModContext *context = api_context(lua);
    Mod *mod = context->running;
    make_globals(lua, mod);
    mod_files_declare_blocks(lua);
    Error error;
    if (!file_exists(path_join(mod->folder.text, "init.lua").text)) {
        lua_pushnil(lua);
    } else if (load_file(lua, mod, "init.lua", &error)) {
        lua_call(lua, 0, 1);
    } else {
        problems_add(&context->problems, "%s", error.text);
        return 0;
    }
    if (lua_isnil(lua, -1)) lua_pushboolean(lua, true);
    mod->exports = luaL_ref(lua, LUA_REGISTRYINDEX);
    mod->has_run = true;
    mod_files_check_faces(lua);
    api_explain_early_uses(lua);
    return 0;
}

void mod_code_run(ModContext *context, Mod *mod) {
    Error error;
    context->gave_up = false;
    context->early_uses.count = 0;
    lua_pushcfunction(context->lua, run_files);
    if (!sandbox_load(context, mod, &error) && !context->gave_up)
        problems_add(&context->problems, "%s", error.text);
    context->attempt = (Attempt){0};
    if (!mod->has_run) api_excuse_mod(context, mod->name);
}
