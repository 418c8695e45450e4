/** @file
 *  One loading of a world's mods: what they declared, and the Lua state that holds their callbacks.
 *  docs/modding.md is the modder's side.
 */
#pragma once

#include "server/game/game.h"
#include "server/mods/assets.h"
#include "server/mods/problems.h"
#include "server/mods/request.h"

typedef struct Mods Mods;

/** Loads `base` and the other mods. What they declare goes into `registry`, where a block or an item that it
 *  already names keeps its id. The error has a line for each problem, with its file and line, as far as they
 *  fit. Warnings go to the log, and later to operators. The caller ends with mods_close(). */
Mods *mods_open(const ModsRequest *request, Registry *registry, Recipe *recipe, Error *error);

void mods_close(Mods *mods);

typedef struct ModsReport {
    Problems problems, warnings;
    Buffer summary; /**< What each mod declares, in lines. */
} ModsReport;

/** Loads mods only to see what is wrong with them. The caller frees the three parts. */
ModsReport mods_check(const ModsRequest *request);

/** Lets the callbacks hear of a game and act on it. The game's registry holds what these mods declared. */
void mods_attach(Mods *mods, Game *game);

/** Ends that. The game goes on. */
void mods_detach(Mods *mods);

const Assets *mods_assets(const Mods *mods);

/** Adds the field `mods` to a JSON object: the time and the memory that each takes. */
void mods_write_status(const Mods *mods, Buffer *json);

/** What one mod has cost since it was loaded. */
typedef struct ModUsage {
    const char *name;
    double seconds; /**< Of processor time, in callbacks. */
    size_t memory_bytes;
    uint64_t failures;
} ModUsage;

/** Returns false past the last mod. */
bool mods_usage_at(const Mods *mods, size_t index, ModUsage *usage);
