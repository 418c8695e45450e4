/** @file
 *  Warns of files that were surely meant to be part of a mod, but lie where the game does not look.
 */
#pragma once

#include "server/mods/problems.h"

/** Looks at a mod, or at what may have been meant as one. `label` names the folder for people. */
void mod_layout_check(Problems *warnings, const char *folder, const char *label);

/** Looks at the files of a folder of mods. */
void mod_layout_check_holder(Problems *warnings, const char *folder);
