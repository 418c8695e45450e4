/** @file
 *  One loading of a world's mods: what they declared, and the Lua state that holds their callbacks.
 *  docs/modding.md is the modder's side.
 */
#pragma once

#include "server/game/game.h"
#include "server/mods/assets.h"

typedef struct Mods Mods;

/** A value that the host has given to a mod's setting, under a key such as `gems.rarity`. */
typedef struct ModSetting {
    char key[2 * BLOCK_NAME_SIZE], value[256];
} ModSetting;

typedef struct ModsRequest {
    const char *const *folders; /**< Each holds mods. */
    size_t folder_count;
    const char *disabled; /**< Names with commas between them, or NULL. */
    const ModSetting *settings;
    size_t setting_count;
} ModsRequest;

/** Loads `base` and the other mods. What they declare goes into `registry`, where a block or an item that it
 *  already names keeps its id. An error gives the file and line. The caller ends with mods_close(). */
Mods *mods_open(const ModsRequest *request, Registry *registry, Recipe *recipe, Error *error);

void mods_close(Mods *mods);

/** Loads mods only for what they declare. */
bool mods_load(const char *const *folders, size_t folder_count, Registry *registry, Recipe *recipe,
               Error *error);

/** Lets the callbacks hear of a game and act on it. The game's registry holds what these mods declared. */
void mods_attach(Mods *mods, Game *game);

/** Ends that. The game goes on. */
void mods_detach(Mods *mods);

const Assets *mods_assets(const Mods *mods);

/** Adds the field `mods` to a JSON object: the time that each has taken lately. */
void mods_write_status(const Mods *mods, Buffer *json);
