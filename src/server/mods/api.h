/** @file
 *  The `hewn` table that mods call. mods/hewn.d.lua describes it for editors.
 */
#pragma once

#include "server/mods/assets.h"
#include "server/mods/fields.h"
#include "server/mods/mod.h"
#include "server/mods/problems.h"
#include "server/mods/request.h"
#include "server/mods/sources.h"
#include "server/worldgen/recipe.h"

#include <lua.h>

/** An item or a group that was named, and that some mod has to define in the end. */
typedef struct Expectation {
    ItemId item;
    GroupId group;
    Blame blame;
} Expectation;

typedef struct FullName {
    char text[2 * CELL_NAME_SIZE];
} FullName;

/** A problem about a block or a biome that is not known, and may yet be declared further down. */
typedef struct EarlyUse {
    size_t problem;
    const char *kind;
    FullName name;
    Blame blame;
} EarlyUse;

/** The last failure of a callback. */
typedef struct Mishap {
    Error cause;
    bool was_told; /**< To the operators. Most repeats are not. */
} Mishap;

typedef struct Rename {
    char old_name[BLOCK_NAME_SIZE], new_name[BLOCK_NAME_SIZE];
    char where[128];
} Rename;

/** A setting that a mod has declared. */
typedef struct KnownSetting {
    char key[2 * BLOCK_NAME_SIZE];
    char description[384];
} KnownSetting;

/** The declaration that is being read. See declarations.h. */
typedef struct Attempt {
    bool active;
    bool misled;       /**< A field was wrong, so that the next complaint may be only its echo. */
    bool flawed;       /**< Some problem has been noted. */
    const Mod *owner;  /**< In an amendment, the mod whose thing it is. */
    const char *place; /**< The file to blame if no Lua code is running. */
} Attempt;

typedef struct ModContext {
    lua_State *lua;
    Registry *registry;
    Recipe *recipe;
    Assets assets;
    Path game_folder; /**< Holds the textures/ and sounds/ that any mod may use. */
    ModList mods;     /**< In the order of loading. */
    Mod *running;
    struct Sandbox *sandbox;
    struct Runtime *runtime;
    struct Game *game; /**< NULL while the mods are loading. */
    Sources sources;
    Problems warnings;
    Mishap mishap;

    /* These serve only the loading. */
    const ModsRequest *request; /**< NULL afterwards. */
    Problems problems;
    Attempt attempt;
    ARRAY(FullName) excused; /**< See api_excuse(). */
    ARRAY(Expectation) expectations;
    ARRAY(EarlyUse) early_uses;
    ARRAY(Rename) renames;
    ARRAY(KnownSetting) settings;
    size_t declaration_count;
    uint16_t items_defined;
    bool has_terrain;
    bool gave_up; /**< The running mod was stopped for a problem that has been noted. */
} ModContext;

/** Pushes the table `hewn`, of which each mod gets a copy. */
void api_push_table(ModContext *context);

/** The functions of `hewn` that declare. declarations.h wraps them. */
int api_declare_block(lua_State *lua);
int api_declare_terrain(lua_State *lua);
int api_declare_biome(lua_State *lua);
int api_declare_ore(lua_State *lua);
int api_declare_plant(lua_State *lua);
int api_declare_tree(lua_State *lua);
int api_declare_boulder(lua_State *lua);
int api_declare_structure(lua_State *lua);
int api_declare_pool(lua_State *lua);
int api_declare_item(lua_State *lua);
int api_declare_recipe(lua_State *lua);
int api_declare_kit(lua_State *lua);
int api_declare_creature(lua_State *lua);
int api_remove_recipe(lua_State *lua);
int api_remove_kit(lua_State *lua);
int api_declare_rename(lua_State *lua);
int api_declare_setting(lua_State *lua);

static inline ModContext *api_context(lua_State *lua) { return *(ModContext **)lua_getextraspace(lua); }

/** The innermost line of a mod that is running, as in `mods/gems/init.lua:4`. */
SourceLine api_where(lua_State *lua);

/** Deals with `hewn:name(...)`, which passes `hewn` itself first. While a mod loads, that is only noted and
 *  taken out. */
void api_check_colon(lua_State *lua, const char *name);

/** Notes a name whose declaration has failed, or `group:NAME`. A use of it is then no further problem. */
void api_excuse(ModContext *context, const char *name);

/** The same for all the names of a mod. */
void api_excuse_mod(ModContext *context, const char *mod);

bool api_is_excused(const ModContext *context, const char *name);

/** Ends a declaration without a word if it needs a name that is excused. */
void api_give_up_on(const Fields *fields, const char *name);

/** True for the name of a mod, a block or a biome: lower-case letters, digits and underscores. */
bool api_is_plain_name(const char *name);

/** Checks the field `name` and returns it. `full` gets it with the mod's in front. */
const char *api_read_name(const Fields *fields, char full[BLOCK_NAME_SIZE]);

/** The mod that wrote a text of the declaration: the running one, unless it is amending another's thing. */
const Mod *api_author(const Fields *fields, const char *text);

/** A name without a mod means one of the running mod's own. */
FullName api_full_name(const Fields *fields, const char *given);

/** Words to end an error with, if a name belongs to a mod that has not run yet; or else "". */
const char *api_order_hint(const ModContext *context, const char *name);

/** Complains of a "block" or a "biome" that was given in the field `key` and is not declared. */
void api_report_unknown(const Fields *fields, const char *key, const char *kind, const char *name,
                        const Error *error);

/** Mends those complaints for what the running mod, which has come to its end, declared later. */
void api_explain_early_uses(lua_State *lua);

/** Looks up a block that was given in the field `key`. It must be defined already, or air stands in. */
Cell api_find_block(const Fields *fields, const char *key, const char *given);

/** The same for a required field that holds one name. */
Cell api_read_block(const Fields *fields, const char *key);

/** Looks up an item that was given in the field `key`. It may be defined later. */
ItemId api_item(const Fields *fields, const char *key, const char *given);

/** The same for a required field that holds one name. */
ItemId api_read_item(const Fields *fields, const char *key);

GroupId api_group(const Fields *fields, const char *key, const char *given);

/** Notes that an item, or else a group, must exist once all mods have run. */
void api_expect(const Fields *fields, const char *key, ItemId item, GroupId group);

void api_check_expectations(ModContext *context);

/** Notes the keys that the host has set and that no mod has declared. */
void api_check_settings(ModContext *context);

/** Follows a name through the renames that have been declared so far. */
const char *api_current_name(const ModContext *context, const char *name);

/** Checks the renames and enters them in the registry, once all mods have run. */
void api_finish_renames(ModContext *context);

/** Reads the name of a PNG, adds it to the assets, and gives its full name. A NULL `fallback` makes the
 *  field required. A fallback that names no file is only warned of. */
void api_read_texture(const Fields *fields, const char *key, const char *fallback, char out[BLOCK_NAME_SIZE]);

/** The same for a WAV or an Ogg file. */
void api_read_sound(const Fields *fields, const char *key, const char *fallback, char out[BLOCK_NAME_SIZE]);

/** Gives the full name of a sound that the running mod names during play. */
bool api_find_sound(ModContext *context, const char *given, char out[BLOCK_NAME_SIZE], Error *error);

/** Reads a colour such as "#ff8800". The default is white. */
void api_read_tint(const Fields *fields, const char *key, uint8_t rgb[3]);

/** Reads a name, a table of `item`, `min`, `max` and `chance`, or a list of those. */
LootRange api_read_loot(const Fields *fields, const char *key, ItemId fallback);

/** The fields that api_read_block_play() reads. */
#define API_BLOCK_PLAY_FIELDS                                                                                \
    "use", "tool", "tool_tier", "damage", "drops", "no_item", "icon", "description", "stack_size", "groups", \
        "fuel"

/** Reads how a block is dug and used, and defines its item. Its name, title and `liquid` are set. */
void api_read_block_play(const Fields *fields, BlockType *block);

/** Ties items and blocks together, once all mods have run. */
void api_finish_items(ModContext *context);
