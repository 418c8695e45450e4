/** @file
 *  The block types of one world, by cell value. The server builds it from its mods and sends it to
 *  clients. It does not change once play starts, so any thread may read it.
 */
#pragma once

#include "common/base/error.h"
#include "common/base/memory.h"

#include <stdint.h>

/** What one cell of the world holds: the id of a block type. */
typedef uint16_t Cell;

enum {
    CELL_AIR = 0,
    CELL_UNLOADED = 0xffff, /**< Never stored. It reads as a solid, opaque block. */
    BLOCK_NAME_SIZE = 64,
};

/** A face's axis is `face / 2`, and odd faces look toward the positive end. */
typedef enum Face { FACE_WEST, FACE_EAST, FACE_BOTTOM, FACE_TOP, FACE_NORTH, FACE_SOUTH, FACE_COUNT } Face;

typedef enum BlockDraw {
    DRAW_OPAQUE,      /**< Hides what is behind it. */
    DRAW_CUTOUT,      /**< Has holes, like glass. Faces between two of a kind are left out. */
    DRAW_FOLIAGE,     /**< Has holes, through which the faces between two of a kind show. */
    DRAW_TRANSLUCENT, /**< Blends with what is behind it, like water. */
    DRAW_NONE,
    DRAW_COUNT
} BlockDraw;

/** All zero but for the name is an opaque, solid block with the placeholder texture. */
typedef struct BlockType {
    char name[BLOCK_NAME_SIZE];
    char title[BLOCK_NAME_SIZE];
    char textures[FACE_COUNT][BLOCK_NAME_SIZE];
    BlockDraw draw;
    bool liquid;  /**< Players swim in it, aim through it and build over it. */
    bool missing; /**< The world knows the name, but no mod defines it now. */
} BlockType;

typedef struct Registry {
    ARRAY(BlockType) blocks;
} Registry;

/** Returns a registry that holds only air. The caller frees it with registry_destroy(). */
Registry *registry_create(void);

void registry_destroy(Registry *registry);

/** Adds a type under the next free id, or replaces the one of the same name and keeps its id. */
bool registry_define(Registry *registry, const BlockType *type, Error *error);

/** Returns a cell's type. A cell that is not known gets a solid placeholder. */
const BlockType *registry_block(const Registry *registry, Cell cell);

/** Looks a block up by name. The error suggests the nearest name. */
bool registry_find(const Registry *registry, const char *name, Cell *cell, Error *error);

/** True if players may hold and place the cell: it is defined, and not air. */
bool registry_is_placeable(const Registry *registry, Cell cell);

/** True if a cell stops players and can be aimed at. */
static inline bool registry_is_solid(const Registry *registry, Cell cell) {
    return cell != CELL_AIR && !registry_block(registry, cell)->liquid;
}

/** True for a plain name such as `stone.png`, which cannot lead out of a folder. */
bool registry_is_texture_name(const char *name);
