/** @file
 *  Opens a world with its mods, making it first if need be. The server and hewn-world both start here.
 */
#pragma once

#include "common/base/args.h"
#include "common/base/files.h"
#include "server/admin/reload.h"
#include "server/admin/settings.h"
#include "server/mods/mods.h"
#include "server/storage/fleet.h"
#include "server/storage/store.h"
#include "server/worldgen/generator.h"
#include "server/worldgen/land_shapes.h"

/** Its texts must last as long as the world is open. */
typedef struct WorldRequest {
    const char *folder;   /**< With a database it may be NULL, for a tool. */
    const char *database; /**< A URL, or NULL for SQLite. The setting `name` picks the world. */
    StoreMode mode;
    bool watches; /**< For changes to the mods' files. */
    Settings settings;
    const char *mod_folders[ARGS_MAX], *config_files[ARGS_MAX], *assignments[ARGS_MAX];
    size_t mod_folder_count, config_file_count, assignment_count;
} WorldRequest;

typedef struct WorldFolder {
    WorldRequest request;
    Fleet *fleet; /**< NULL unless a server has it from a database. */
    Store *store;
    StoreSummary summary;
    Registry *registry;
    Recipe recipe;
    Mods *mods;
    LandShapes shapes;
    Generator generator;
    Reload reload;
} WorldFolder;

/** Reads `--seed` and `--mods`, and server.ini, `--config` and `--set`. For reading, only what they say of
 * mods. */
bool world_request_read(WorldRequest *request, const char *folder, StoreMode mode, const Args *args,
                        Error *error);

/** Returns NULL on failure; the caller ends with world_folder_close(). */
WorldFolder *world_folder_open(const WorldRequest *request, Error *error);

/** The same under the lease that the fleet owns. */
WorldFolder *world_folder_open_leased(const WorldRequest *request, Fleet *fleet, Error *error);

/** Loads the mods only to see that they would. */
bool world_request_check_mods(const WorldRequest *request, Error *error);

void world_folder_close(WorldFolder *world);

/** Loads the world's mods anew, with `disabled_mods` and their settings as the files have them now. The
 *  registry has the world's names reserved. The caller ends with mods_close(). */
bool world_folder_load_mods(const WorldFolder *world, Registry *registry, Recipe *recipe, Mods **mods,
                            Error *error);

/** True if a recipe would give new land another shape than the present one. */
bool world_folder_is_reshaped_by(const WorldFolder *world, const Recipe *recipe);

/** Adds the folders that hold the world's mods, or may come to: its own, those of `--mods`, and `base`. */
void world_folder_list_mod_folders(const WorldFolder *world, PathList *folders);
