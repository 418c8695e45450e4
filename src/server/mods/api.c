#include "server/mods/api.h"

#include <lauxlib.h>
#include <string.h>

bool api_is_plain_name(const char *name) {
    return *name && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")];
}

void api_install(lua_State *lua, ModContext *context) {
    static const luaL_Reg FUNCTIONS[] = {{"block", api_declare_block},     {"terrain", api_declare_terrain},
                                         {"biome", api_declare_biome},     {"ore", api_declare_ore},
                                         {"plant", api_declare_plant},     {"tree", api_declare_tree},
                                         {"boulder", api_declare_boulder}, {0}};
    lua_newtable(lua);
    lua_pushlightuserdata(lua, context);
    luaL_setfuncs(lua, FUNCTIONS, 1);
    lua_setglobal(lua, "hewn");
}
