/** @file
 *  One mod: its folder and what its manifest says. mod_list.h finds them.
 */
#pragma once

#include "common/base/files.h"
#include "common/base/rate.h"
#include "common/content/block_type.h"

/** A texture or a sound. */
typedef struct ModFile {
    char name[BLOCK_NAME_SIZE]; /**< Without the mod's, such as `ruby.png`. */
    char *path;                 /**< Within the mod's folder. */
} ModFile;

typedef struct Dependency {
    char name[BLOCK_NAME_SIZE];
    bool optional;
    size_t line;     /**< In mod.ini. */
    struct Mod *mod; /**< NULL if it is absent. */
} Dependency;

/** A name under which worlds may still hold a mod's things and data. */
typedef struct OldModName {
    char name[BLOCK_NAME_SIZE];
    size_t line; /**< In mod.ini. */
} OldModName;

/** It keeps its address for as long as the Lua state lasts. */
typedef struct Mod {
    char name[BLOCK_NAME_SIZE];
    Path folder;
    ARRAY(Dependency) dependencies;
    ARRAY(OldModName) former_names;
    ARRAY(ModFile) files; /**< Sorted by name. */
    size_t index;         /**< Its place in the order of loading. */
    bool has_run;         /**< Its init.lua has come to its end. */

    /* References in Lua's registry. */
    int globals, exports;

    RateBucket print_rate, line_rate;
    bool prints_too_much;
} Mod;

typedef ARRAY(Mod *) ModList;

/** Names a file of a mod for people, from the folder of mods on: `mods/gems/init.lua`. */
Path mod_label(const Mod *mod, const char *file);

void mod_free(Mod *mod);
