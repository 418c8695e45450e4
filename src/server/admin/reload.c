#include "server/admin/command.h"

Outcome command_reload(Call *call) { return CALL_FAIL(call, "not yet"); }
