/** @file
 *  The blocks, items and creatures of one world. The server builds it from its mods and sends it to
 *  clients. Its blocks change only while no worker runs, so any thread may read them.
 */
#pragma once

#include "common/base/error.h"
#include "common/base/memory.h"
#include "common/content/catalog.h"
#include "common/content/creature_type.h"
#include "common/content/shape.h"

enum { CELL_NAME_SIZE = BLOCK_NAME_SIZE + VARIANT_NAME_SIZE + 2 };

/** Names one cell value: `base:log` for a block's first variant, and `base:log[x]` for another. */
typedef struct CellName {
    char text[CELL_NAME_SIZE];
} CellName;

/** The two parts of the name under which a cell is stored. */
typedef struct CellKey {
    char name[BLOCK_NAME_SIZE], variant_name[VARIANT_NAME_SIZE];
    Cell earlier; /**< The last cell before it that has the same `name`, or CELL_UNLOADED. */
} CellKey;

typedef struct CreatureAlias {
    char old_name[BLOCK_NAME_SIZE], name[BLOCK_NAME_SIZE];
} CreatureAlias;

typedef struct Registry {
    ARRAY(BlockType) blocks; /**< By cell. */
    ARRAY(CellKey) keys;     /**< The same. */
    Cell *index;             /**< A hash table of the last cell of each name. CELL_UNLOADED is a free slot. */
    size_t index_size;
    Catalog catalog;
    ARRAY(CreatureType) creatures;
    ARRAY(CreatureAlias) creature_aliases; /**< Only the server has these. */
} Registry;

/** Returns a registry that holds only air. The caller frees it with registry_destroy(). */
Registry *registry_create(void);

void registry_destroy(Registry *registry);

/** Adds each variant of a type under the next free id, or under the id that its name already has. Variants
 *  of that name which the type lacks come to stand for its first. */
bool registry_define(Registry *registry, const BlockType *type, Error *error);

/** Gives the next id to one variant, as another registry holds it. */
bool registry_append(Registry *registry, const BlockType *type, Error *error);

/** Makes each stored variant of a name that no mod defines stand for the same variant of the block `cell`, as
 *  that is defined by now, or else for its first. */
bool registry_alias(Registry *registry, const char *old_name, Cell cell, Error *error);

/** Gives the next id to a stored CellName. It is `missing` unless it is defined afterwards. */
bool registry_reserve(Registry *registry, const char *cell_name, Error *error);

extern const BlockType UNKNOWN_BLOCK;

/** Returns a cell's type. A cell that is not known gets a solid placeholder. */
static inline const BlockType *registry_block(const Registry *registry, Cell cell) {
    return cell < registry->blocks.count ? &registry->blocks.items[cell] : &UNKNOWN_BLOCK;
}

/** The cell that one stands for, or else itself. */
static inline Cell registry_current(const Registry *registry, Cell cell) {
    Cell renamed = registry_block(registry, cell)->stands_for;
    return renamed ? renamed : cell;
}

/** The name of the creature that an old name stands for, or else that name itself. */
const char *registry_current_creature(const Registry *registry, const char *name);

/** The name that players and mods are told. */
CellName registry_cell_name(const Registry *registry, Cell cell);

/** The name that the id was given for. It differs for a cell that stands for another. */
CellName registry_stored_name(const Registry *registry, Cell cell);

/** Looks up a CellName, and gives the registry_current() cell. The error suggests the nearest name, or lists
 * the variants. */
bool registry_find(const Registry *registry, const char *name, Cell *cell, Error *error);

/** True if a mod has defined a block of this name. */
bool registry_defines(const Registry *registry, const char *name);

/** Returns another variant of the same block, or `cell` if there is no such variant. */
Cell registry_variant(const Registry *registry, Cell cell, int variant);

/** True if players may hold the cell: it is defined, not air, and its block's first variant. */
bool registry_is_placeable(const Registry *registry, Cell cell);

/** True if a cell holds something to aim at: neither air nor a liquid. */
static inline bool registry_is_solid(const Registry *registry, Cell cell) {
    return cell != CELL_AIR && !registry_block(registry, cell)->liquid;
}

/** True for an asset's name such as `stone.png` or `gems:ruby.png`. Neither part can lead out of a folder. */
bool registry_is_texture_name(const char *name);

/** The same for `.wav` and `.ogg`. */
bool registry_is_sound_name(const char *name);
