/* The other servers of the database, and sending players there. */
#include "server/game/travel.h"
#include "server/mods/runtime_state.h"

static int servers(Arguments *arguments) {
    lua_State *lua = arguments->lua;
    const RollEntries *running = travel_servers(arguments->game);
    lua_newtable(lua);
    for (size_t i = 0; running && i < running->count; i++) {
        const RollEntry *server = &running->items[i];
        lua_newtable(lua);
        runtime_put_text(lua, "name", server->name);
        runtime_put_integer(lua, "players", server->players);
        runtime_put_integer(lua, "max_players", server->max_players);
        runtime_put_flag(lua, "here", travel_is_here(arguments->game, server));
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int send_to_server(Arguments *arguments) {
    Player *player = arguments_player(arguments);
    const char *server = arguments_name(arguments, SERVER_NAME_SIZE);
    runtime_spend_line(arguments);
    Error why;
    bool ok = travel_start(arguments->game, player, server, false, &why);
    lua_pushboolean(arguments->lua, ok);
    if (ok) return 1;
    lua_pushstring(arguments->lua, why.text);
    return 2;
}

const RuntimeFunction TRAVEL_FUNCTIONS[] = {
    {"servers", "", FUNCTION_PLAYS, servers},
    {"send_to_server", "player, server", FUNCTION_PLAYS, send_to_server},
    {0}};
