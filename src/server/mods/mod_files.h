/** @file
 *  The textures and sounds in a mod's folder, and the blocks that its PNG files make without any code.
 */
#pragma once

#include "server/mods/api.h"

/** Fills `mod->files`, and adds the sounds to the assets. */
void mod_files_find(ModContext *context, Mod *mod);

/** Looks a file up by its name, or by how it is spelt in blocks/. Returns NULL if there is none. */
const ModFile *mod_files_named(const Mod *mod, const char *name);

/** Offers a block for each PNG in the running mod's blocks/ that is not the top or the bottom of another. */
void mod_files_declare_blocks(lua_State *lua);

/** Warns of a top or a bottom that has become a block of its own, once the running mod has come to its end.
 */
void mod_files_check_faces(lua_State *lua);
