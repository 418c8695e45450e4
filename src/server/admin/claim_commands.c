/* The commands with which players protect and share land. */
#include "server/admin/command.h"

const CommandTable CLAIM_COMMANDS = {NULL, 0};
