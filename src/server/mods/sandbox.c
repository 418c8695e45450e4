#include "server/mods/sandbox.h"

#include "common/base/log.h"

bool sandbox_call(ModContext *context, Mod *mod, int arguments, int results) {
    Mod *outer = context->running;
    context->running = mod;
    bool ok = lua_pcall(context->lua, arguments, results, 0) == LUA_OK;
    context->running = outer;
    if (ok) return true;
    log_error("%s", lua_tostring(context->lua, -1));
    lua_pop(context->lua, 1);
    return false;
}
