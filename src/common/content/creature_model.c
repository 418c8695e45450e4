#include "common/content/creature_model.h"

#include <stddef.h>

const char *const BOX_ROLE_NAMES[] = {"body", "head", "jaw", "leg", "side_leg", "arm", "wing", "tail", NULL};

const char *const CREATURE_VOICE_NAMES[] = {"none", "bleat", "grunt", "cluck", "moan", "chitter", NULL};
