/** @file
 *  What the console shows of the servers that share a database, and the chat that reaches them all.
 */
#pragma once

#include "server/admin/command.h"

/** Appends a line for each running server. A host is also shown addresses, and this world's standbys. */
void fleet_commands_list(const Fleet *fleet, bool for_host, Buffer *lines);

/** Adds the fields `lease` and `database` to a JSON object, unless the fleet is NULL. */
void fleet_commands_write_status(const Fleet *fleet, Buffer *json);

/** Shows a game what is said on the other servers, until fleet_unsubscribe(fleet, listener). */
typedef struct GlobalChat {
    Fleet *fleet;
    Game *game;
} GlobalChat;

void global_chat_listen(GlobalChat *listener);

Outcome command_servers(Call *call);
Outcome command_global(Call *call);
