/** @file
 *  Tells a mod from a folder of mods, in the same way for the server and for the game's menus.
 */
#pragma once

#include "common/base/files.h"

/** True if a folder holds any of the things that make a mod. */
bool mod_folder_has_parts(const char *folder);

/** True if any folder within it does. */
bool mod_folder_holds_mods(const char *folder);

/** True if a folder that someone has named is one mod, and not a folder of mods. One called `mods` never is,
 *  so that a stray file there hides nothing. */
bool mod_folder_is_one(const char *folder);

/** A path to the same folder whose last part is its name, which may be a link's. */
Path mod_folder_named_path(const char *folder);
