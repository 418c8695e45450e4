#include "server/mods/api.h"

#include "server/mods/runtime.h"

#include <lauxlib.h>

void api_install(lua_State *lua, ModContext *context) {
    static const luaL_Reg FUNCTIONS[] = {{"block", api_declare_block},
                                         {"terrain", api_declare_terrain},
                                         {"biome", api_declare_biome},
                                         {"ore", api_declare_ore},
                                         {"pool", api_declare_pool},
                                         {"plant", api_declare_plant},
                                         {"tree", api_declare_tree},
                                         {"boulder", api_declare_boulder},
                                         {"item", api_declare_item},
                                         {"recipe", api_declare_recipe},
                                         {"kit", api_declare_kit},
                                         {"creature", api_declare_creature},
                                         {0}};
    lua_newtable(lua);
    lua_pushlightuserdata(lua, context);
    luaL_setfuncs(lua, FUNCTIONS, 1);
    runtime_install(lua, context);
    lua_setglobal(lua, "hewn");
}
