#include "server/mods/mods.h"

#include "common/base/files.h"
#include "common/base/log.h"
#include "common/base/text.h"
#include "server/mods/api.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

/* Standard output is the console's, so a mod prints to the log. */
static int print_to_log(lua_State *lua) {
    int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, ' ');
        luaL_tolstring(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    log_info("%s", lua_tostring(lua, -1));
    return 0;
}

static lua_State *start_lua(ModContext *context) {
    static const luaL_Reg LIBRARIES[] = {{LUA_GNAME, luaopen_base},
                                         {LUA_TABLIBNAME, luaopen_table},
                                         {LUA_STRLIBNAME, luaopen_string},
                                         {LUA_MATHLIBNAME, luaopen_math},
                                         {LUA_UTF8LIBNAME, luaopen_utf8}};
    static const char *const WITHHELD[] = {"dofile", "loadfile", "load"};
    lua_State *lua = luaL_newstate();
    if (!lua) abort();
    for (size_t i = 0; i < COUNT_OF(LIBRARIES); i++)
        luaL_requiref(lua, LIBRARIES[i].name, LIBRARIES[i].func, true);
    for (size_t i = 0; i < COUNT_OF(WITHHELD); i++) {
        lua_pushnil(lua);
        lua_setglobal(lua, WITHHELD[i]);
    }
    lua_settop(lua, 0);
    lua_register(lua, "print", print_to_log);
    api_install(lua, context);
    return lua;
}

static bool run_mod(lua_State *lua, ModContext *context, const char *folder, Error *error) {
    context->mod = path_name(folder);
    Path script = path_join(folder, "init.lua"), label;
    if (!api_is_plain_name(context->mod))
        return FAIL(error, "%s: a mod's folder needs a name of lower-case letters, digits and _", folder);
    /* Lua shortens a long name from the front, so the label starts at the folder of mods. */
    text_format(label.text, sizeof label.text, "@%s/%s/init.lua", path_name(path_parent(folder).text),
                context->mod);
    Buffer source = {0};
    bool ok = file_read_text(script.text, &source, error);
    if (ok && (luaL_loadbufferx(lua, buffer_text(&source), source.size, label.text, "t") ||
               lua_pcall(lua, 0, 0, 0))) {
        if (lua_isstring(lua, -1)) ok = FAIL(error, "%s", lua_tostring(lua, -1));
        else ok = FAIL(error, "%s: it raised an error that is not text", label.text + 1);
    }
    buffer_free(&source);
    return ok;
}

static bool list_mods(const char *const *folders, size_t folder_count, PathList *mods, Error *error) {
    ARRAY_PUSH(*mods, path_of_asset("mods/base"));
    for (size_t i = 0; i < folder_count; i++) {
        if (file_exists(path_join(folders[i], "init.lua").text))
            return FAIL(error, "%s is one mod; name the folder that holds it", folders[i]);
        if (!folder_list_folders(folders[i], mods, error)) return false;
    }
    for (size_t i = 0; i < mods->count; i++)
        for (size_t j = 0; j < i; j++)
            if (!strcmp(path_name(mods->items[i].text), path_name(mods->items[j].text)))
                return FAIL(error, "two mods have the same name: %s and %s", mods->items[j].text,
                            mods->items[i].text);
    return true;
}

bool mods_load(const char *const *folders, size_t folder_count, Registry *registry, Recipe *recipe,
               Error *error) {
    ModContext context = {.registry = registry, .recipe = recipe};
    lua_State *lua = start_lua(&context);
    PathList mods = {0};
    bool ok = list_mods(folders, folder_count, &mods, error);
    for (size_t i = 0; ok && i < mods.count; i++) ok = run_mod(lua, &context, mods.items[i].text, error);
    lua_close(lua);
    ARRAY_FREE(mods);
    return ok && (context.has_terrain ||
                  FAIL(error, "no mod calls hewn.terrain, so there is nothing to make land from"));
}
