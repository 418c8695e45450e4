/** @file
 *  Finds the mods of a request, reads their manifests, and puts them in order.
 */
#pragma once

#include "server/mods/api.h"

/** Fills `context->mods`: `base`, and then the others by name, but each after those that it depends on. */
void mod_list_find(ModContext *context, const ModsRequest *request);

/** Returns NULL if no mod has the name, which may be followed by a colon or a dot and more. */
Mod *mod_list_named(const ModList *mods, const char *name);
