/** @file
 *  Opens a world with its mods, making it first if need be. The server and hewn-world both start here.
 */
#pragma once

#include "common/base/args.h"
#include "server/admin/reload.h"
#include "server/admin/settings.h"
#include "server/mods/mods.h"
#include "server/storage/store.h"
#include "server/worldgen/generator.h"

typedef struct WorldRequest {
    const char *folder;
    StoreMode mode;

    Settings settings;
    const char *mod_folders[ARGS_MAX];
    size_t mod_folder_count;
} WorldRequest;

typedef struct WorldFolder {
    Store *store;
    StoreSummary summary;
    Registry *registry;
    Recipe recipe;
    Mods *mods;
    Generator generator;
    Reload reload;
} WorldFolder;

/** Reads `--seed` and `--mods`; for writing also server.ini, `--config` and `--set`. */
bool world_request_read(WorldRequest *request, const char *folder, StoreMode mode, const Args *args,
                        Error *error);

/** Returns NULL on failure; the caller ends with world_folder_close(). */
WorldFolder *world_folder_open(const WorldRequest *request, Error *error);

void world_folder_close(WorldFolder *world);
