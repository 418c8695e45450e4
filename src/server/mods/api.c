#include "server/mods/api.h"

#include "common/base/text.h"

#include <lauxlib.h>
#include <string.h>

bool api_is_plain_name(const char *name) {
    return *name && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")];
}

const char *api_read_name(const Fields *fields, char full[BLOCK_NAME_SIZE]) {
    const char *mod = api_context(fields->lua)->mod, *name = fields_text(fields, "name", NULL);
    if (!api_is_plain_name(name))
        fields_reject(fields, "needs a name of lower-case letters, digits and _, without the mod's");
    if (strlen(mod) + 1 + strlen(name) >= BLOCK_NAME_SIZE)
        fields_reject(fields, "has too long a name: with the mod's, it may have %d letters",
                      BLOCK_NAME_SIZE - 1);
    text_format(full, BLOCK_NAME_SIZE, "%s:%s", mod, name);
    return name;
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
