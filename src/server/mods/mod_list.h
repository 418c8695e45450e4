/** @file
 *  Finds the mods of a request, reads their manifests, and puts them in order.
 */
#pragma once

#include "server/mods/api.h"

/** Fills `context->mods`: `base`, and then the others by name, but each after those that it depends on. */
void mod_list_find(ModContext *context, const ModsRequest *request);

/** Returns NULL if no mod has the name, which may be followed by a colon or a dot and more. */
Mod *mod_list_named(const ModList *mods, const char *name);

/** True if a folder holds any of the things that make a mod. */
bool mod_list_is_mod(const char *folder);

/** True if a folder is surely a mod, and not a folder of mods that have names such as `textures`. */
bool mod_list_is_one_mod(const char *folder);
