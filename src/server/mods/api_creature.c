/* hewn.creature */
#include "server/mods/api.h"

int api_declare_creature(lua_State *lua) {
    (void)lua;
    return 0;
}
