/** @file
 *  Which mods to load, and what the host has set for them.
 */
#pragma once

#include "common/content/block_type.h"

#include <stddef.h>

/** A value that the host has given to a mod's setting, under a key such as `gems.rarity`. */
typedef struct ModSetting {
    char key[2 * BLOCK_NAME_SIZE], value[256];
    char origin[128]; /**< Such as `world/server.ini:3`. */
} ModSetting;

typedef struct ModsRequest {
    const char *const *folders; /**< Each holds mods. */
    size_t folder_count;
    const char *only;     /**< If not NULL, the folder of one mod. It loads with only those that it needs. */
    const char *disabled; /**< Names with commas between them, or NULL. */
    const ModSetting *settings;
    size_t setting_count;
    double callback_seconds, load_seconds; /**< The budgets of sandbox.h; 0 for the usual. */
} ModsRequest;
