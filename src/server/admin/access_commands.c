/* The commands that decide who may join, and what they may do. */
#include "server/admin/command.h"

static const Command COMMANDS[] = {
    {"op", "NAME", ROLE_OPERATOR, STORES, command_op, "let a player use every command"},
    {"deop", "NAME", ROLE_OPERATOR, STORES, command_deop, "take that away"},
    {"owner", "NAME KEY", ROLE_OPERATOR, STORES | NOT_IN_CHAT, command_owner,
     "let a key in under a name, as an operator"},
    {"kick", "NAME", ROLE_MODERATOR, 0, command_kick, "disconnect a player"},
    {"ban", "NAME", ROLE_MODERATOR, STORES, command_ban, "disconnect a player and keep them out"},
    {"unban", "NAME", ROLE_MODERATOR, STORES, command_unban, "let them back in"},
};

const CommandTable ACCESS_COMMANDS = {COMMANDS, COUNT_OF(COMMANDS)};
