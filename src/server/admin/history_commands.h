/** @file
 *  The commands that read the journal, which make up HISTORY_COMMANDS.
 */
#pragma once

#include "server/admin/command.h"

Outcome command_rollback(Call *call);
