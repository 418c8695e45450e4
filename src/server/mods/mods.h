/** @file
 *  Runs each mod's init.lua, and gathers what it declares. docs/modding.md is the modder's side.
 */
#pragma once

#include "server/worldgen/recipe.h"

/** Loads `base`, then the mods in each of `folders`, by name. Blocks are defined in `registry`, where a
 *  name that it already holds keeps its id. An error gives the file and line. */
bool mods_load(const char *const *folders, size_t folder_count, Registry *registry, Recipe *recipe,
               Error *error);
