/** @file
 *  The geometry and the variants of each BlockShape. Collision, aiming, light and drawing all start from
 *  these boxes, so they cannot disagree.
 */
#pragma once

#include "common/content/block_type.h"

/** Clockwise from above, so that a quarter of a yaw is one. */
typedef enum Facing { FACING_NORTH, FACING_EAST, FACING_SOUTH, FACING_WEST, FACING_COUNT } Facing;

/** What a variant's number means. What has a front and a back has a Facing in the low bits: the side of the
 *  cell that its back is at, or a bed's head. A liquid's variant 0 is a source, and the next ones count the
 * cells that it has run since it sprang or last fell. */
enum {
    VARIANT_FACING = 3,
    PILLAR_ALONG_X = 1,
    PILLAR_ALONG_Z = 2,
    SLAB_TOP = 1,
    SLAB_DOUBLE = 2,
    STAIRS_UPSIDE_DOWN = 4,
    DOOR_UPPER = 4,
    DOOR_OPEN = 8,
    DOOR_RIGHT_HINGED = 16,
    SIGN_ON_WALL = 4,
    TORCH_ON_WALL = 1, /**< Plus the wall's Facing. */
    FRONTED_ON = 4,
    BED_HEAD = 4,
    LIQUID_REACH_MAX = 7,
    LIQUID_FALLING = 8,
    LEAVES_PLACED = 1, /**< By a player, so they never decay. */
    VARIANTS_MAX = 32,
};

typedef enum BoxUse {
    BOXES_DRAWN,   /**< Torches, plants and ladders are drawn as planes within theirs. */
    BOXES_AIMED,   /**< A little more generous. */
    BOXES_COLLIDED /**< A fence's reach half a block higher, so that it cannot be jumped. */
} BoxUse;

/** By BlockShape, up to SHAPE_BOXES, for which it has NULL. */
extern const char *const SHAPE_NAMES[];

int shape_variant_count(BlockShape shape);

/** Those of its shape; but liquids and leaves are cubes with variants of their own. */
int block_variant_count(const BlockType *type);

/** Writes words such as "east,upper,open". */
void shape_variant_name(BlockShape shape, int variant, char out[VARIANT_NAME_SIZE]);

/** The same, and for liquids and leaves words such as "falling" and "placed". */
void block_variant_name(const BlockType *type, int variant, char out[VARIANT_NAME_SIZE]);

/** `links` has a bit for each Facing in which a fence or a pane joins its neighbour. */
ShapeBoxes shape_boxes(BlockShape shape, int variant, unsigned links, BoxUse use);

/** The same for a type, which may have boxes of its own, or stop nobody. */
ShapeBoxes block_boxes(const BlockType *type, unsigned links, BoxUse use);

/** Turns boxes that are given as they lie when facing north. */
ShapeBoxes shape_turned(const ShapeBoxes *boxes, int facing);

/** True if it lies within a cell, and has some size along each axis. */
bool shape_box_is_valid(ShapeBox box);

/** A bit for each Face of the cell that valid boxes cover wholly between them. */
unsigned shape_covered_faces(const ShapeBoxes *boxes);

/** True if one side of a box lies wholly against or within another of `boxes`. */
bool shape_hides_side(const ShapeBoxes *boxes, ShapeBox box, Face face);

/** The one box around them all. */
ShapeBox shape_bounds(const ShapeBoxes *boxes);

static inline Face facing_face(int facing) {
    return (Face[]){FACE_NORTH, FACE_EAST, FACE_SOUTH, FACE_WEST}[facing & VARIANT_FACING];
}

/** True if it fills its cell. */
static inline bool block_is_cube(const BlockType *type) {
    return type->shape <= SHAPE_FRONTED || (type->shape == SHAPE_SLAB && type->variant == SLAB_DOUBLE);
}

/** True if it hides all that is behind it. */
static inline bool block_is_opaque(const BlockType *type) {
    return type->draw == DRAW_OPAQUE && block_is_cube(type) && !type->liquid;
}

/** True if another block may take its place without digging it first. */
static inline bool block_gives_way(const BlockType *type) {
    return type->draw == DRAW_NONE || type->liquid || type->shape == SHAPE_PLANT;
}

/** True for the half of a two-cell block, such as a door, that does not count as an item of its own. */
static inline bool block_is_second_half(const BlockType *type) {
    return (type->shape == SHAPE_DOOR && type->variant & DOOR_UPPER) ||
           (type->shape == SHAPE_BED && type->variant & BED_HEAD);
}

/** The Face toward the other half of a two-cell block, or FACE_COUNT for any other. */
Face block_other_half(const BlockType *type);

/** The variant of that other half. */
static inline int block_other_half_variant(const BlockType *type) {
    return type->variant ^ (type->shape == SHAPE_BED ? BED_HEAD : DOOR_UPPER);
}

/** True for a liquid that is not a source. */
static inline bool block_is_flowing(const BlockType *type) { return type->liquid && type->variant; }

/** How far a liquid has run since it sprang or last fell. */
static inline int block_cells_run(const BlockType *type) {
    return type->variant == LIQUID_FALLING ? 0 : type->variant;
}

static inline bool block_shines(const BlockType *type) {
    return type->light[0] || type->light[1] || type->light[2];
}

static inline bool block_takes_links(const BlockType *type) {
    return type->shape == SHAPE_FENCE || type->shape == SHAPE_PANE;
}

/** True if a fence or a pane reaches out to this neighbour. */
bool block_links_to(const BlockType *type, const BlockType *neighbour);

/** A bit for each Face of the cell that it covers wholly and opaquely. */
unsigned block_closed_faces(const BlockType *type);

/** The Face toward the block that holds it up, or FACE_COUNT if it needs none. */
Face block_support(const BlockType *type);

/** True if `support`, lying at block_support(), holds `type` up. */
bool block_holds_up(const BlockType *support, const BlockType *type);
