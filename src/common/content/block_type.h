/** @file
 *  What a block is: how it looks, sounds and shines. shape.h gives its geometry.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/** What one cell of the world holds: the id of a block type in one of its variants. */
typedef uint16_t Cell;

/** The id of an item type: see catalog.h. */
typedef uint16_t ItemId;

enum {
    ITEM_NONE = 0,
    CELL_AIR = 0,
    CELL_UNLOADED = 0xffff, /**< Never stored. It reads as a solid, opaque block. */
    BLOCK_NAME_SIZE = 64,
    VARIANT_NAME_SIZE = 32,
    LIGHT_MAX = 15,
};

/** A face's axis is `face / 2`, and odd faces look toward the positive end. */
typedef enum Face { FACE_WEST, FACE_EAST, FACE_BOTTOM, FACE_TOP, FACE_NORTH, FACE_SOUTH, FACE_COUNT } Face;

typedef enum BlockDraw {
    DRAW_OPAQUE,      /**< Hides what is behind it. */
    DRAW_CUTOUT,      /**< Has holes, like glass. Faces between two of a kind are left out. */
    DRAW_FOLIAGE,     /**< Has holes, through which the faces between two of a kind show. It sways. */
    DRAW_TRANSLUCENT, /**< Blends with what is behind it, like water. */
    DRAW_NONE,
    DRAW_COUNT
} BlockDraw;

typedef enum BlockShape {
    SHAPE_CUBE,
    SHAPE_PILLAR,
    SHAPE_FRONTED,
    SHAPE_SLAB,
    SHAPE_STAIRS,
    SHAPE_FENCE,
    SHAPE_PANE,
    SHAPE_DOOR,
    SHAPE_LADDER,
    SHAPE_SIGN,
    SHAPE_TORCH,
    SHAPE_PLANT,
    SHAPE_MAT,
    SHAPE_BED,
    SHAPE_HEADSTONE,
    SHAPE_BOXES, /**< Those of the BlockType. */
    SHAPE_COUNT
} BlockShape;

enum { SHAPE_UNITS = 16, SHAPE_BOXES_MAX = 16 };

/** In sixteenths of a block, from the cell's corner. */
typedef struct ShapeBox {
    uint8_t min[3], max[3];
} ShapeBox;

typedef struct ShapeBoxes {
    int count;
    ShapeBox boxes[SHAPE_BOXES_MAX];
} ShapeBoxes;

typedef enum BlockSound {
    SOUND_STONE,
    SOUND_WOOD,
    SOUND_SOIL,
    SOUND_GRASS,
    SOUND_SAND,
    SOUND_GRAVEL,
    SOUND_SNOW,
    SOUND_GLASS,
    SOUND_METAL,
    SOUND_CLOTH,
    SOUND_WATER,
    SOUND_COUNT
} BlockSound;

typedef enum ToolKind {
    TOOL_NONE,
    TOOL_PICKAXE,
    TOOL_AXE,
    TOOL_SHOVEL,
    TOOL_BLADE,
    TOOL_KIND_COUNT
} ToolKind;

/** What a right click on a block gives. */
typedef enum BlockUse {
    USE_NONE,
    USE_CHEST,
    USE_FURNACE,
    USE_WORKBENCH,
    USE_BED,
    USE_GRAVE,
    USE_MOD, /**< Whatever a mod's callback does. It has no name. */
    USE_COUNT
} BlockUse;

/** By BlockSound, ToolKind and BlockUse, each ending with NULL. */
extern const char *const BLOCK_SOUND_NAMES[], *const TOOL_NAMES[], *const BLOCK_USE_NAMES[];

/** A run of lines in the catalog's loot. */
typedef struct LootRange {
    uint32_t first, count;
} LootRange;

/** How a liquid moves. Clients have only `reach`. */
typedef struct Flow {
    uint8_t reach;    /**< How many cells it runs on level ground. */
    uint16_t step_ms; /**< For each of them. */
    bool renews;      /**< Two sources make a third between them. */
    Cell hardens_to;  /**< Where it meets another liquid. With air it does not. */
} Flow;

/** All zero but for the name is an opaque, solid cube with the placeholder texture. */
typedef struct BlockType {      // NOLINT(clang-analyzer-optin.performance.Padding): grouped by meaning.
    char name[BLOCK_NAME_SIZE]; /**< The same in all its variants. */
    char title[BLOCK_NAME_SIZE];
    char textures[FACE_COUNT][BLOCK_NAME_SIZE]; /**< As declared, a front is at FACE_SOUTH. */
    BlockDraw draw;
    bool liquid;  /**< Players swim in it, aim through it and build over it. */
    bool missing; /**< The world knows the name, but no mod defines it now. */
    BlockShape shape;
    BlockSound sound;
    uint16_t hardness_percent;
    uint8_t light[3];   /**< The red, green and blue that it gives off. */
    uint8_t absorbs[3]; /**< The levels of each that lamp light loses in it, besides the usual one. */

    BlockUse use;
    ToolKind tool;     /**< The kind that digs it faster. */
    uint8_t tool_tier; /**< Above 0, only that kind digs it, and only from this tier up. */
    ItemId item;       /**< The one of the same name, or ITEM_NONE. */
    uint16_t damage;   /**< To whoever is in it, each second. Only the server has this. */
    LootRange loot;    /**< What digging it yields. Only the server has this. */

    Flow flow;
    bool soil, needs_soil; /**< The one takes root only in the other. */
    bool decays;           /**< Like leaves, once nothing holds it. */

    ShapeBoxes boxes;  /**< For SHAPE_BOXES. The registry turns those of each variant. */
    bool faces_placer; /**< Those boxes have a variant for each Facing. */
    bool passable;     /**< Nothing collides with it. */
    uint16_t frame_ms; /**< For each frame of a texture that is a strip. With 0, none is taken for one. */
    /** Names of assets. An empty one leaves it to `sound`. */
    char sound_dig[BLOCK_NAME_SIZE], sound_place[BLOCK_NAME_SIZE], sound_step[BLOCK_NAME_SIZE];

    /* Only the server has these. */
    bool falls, holds_leaves;
    uint32_t grow_ms; /**< Above 0, it becomes `grows_to` after about this long; or with air, a tree. */
    Cell grows_to;
    char front_on[BLOCK_NAME_SIZE]; /**< With `light_on`, what the registry gives the FRONTED_ON variants. */
    uint8_t light_on[3];

    /* Set by the registry. */
    uint8_t variant;                      /**< See shape.h. */
    Cell first_variant;                   /**< The cell of variant 0, which is the one that players hold. */
    char variant_name[VARIANT_NAME_SIZE]; /**< "" for variant 0. */
    uint8_t covered_faces;                /**< A bit for each Face of the cell that `boxes` cover wholly. */
    Cell stands_for; /**< Unless air, this is a copy of that cell's type, for what is stored under an old
                        name. */
} BlockType;
