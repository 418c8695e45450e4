/** @file
 *  The land as it is seen from afar: a quadtree of tiles. A tile has 32 x 32 columns, each 2^level blocks
 * wide, and a column is a few upright spans with exact heights.
 */
#pragma once

#include "common/content/registry.h"
#include "common/world/coords.h"

enum {
    FAR_EDGE = 32,
    FAR_COLUMNS = FAR_EDGE * FAR_EDGE,
    FAR_SPANS_MAX = 8, /**< In one column. */
    FAR_LEVEL_MIN = 1,
    FAR_LEVEL_MAX = 8,
    FAR_BOTTOMLESS = -WORLD_LIMIT,
    FAR_DISTANCE_DEFAULT = 4096,
    FAR_DISTANCE_MAX = 16384,
    FAR_DETAIL_MIN = 2,
    FAR_DETAIL_DEFAULT = 4,
    FAR_DETAIL_MAX = 12,
};

/** Names a tile. `x` and `z` count tiles of its level. */
typedef struct FarPos {
    int32_t x, z;
    int level;
} FarPos;

/** Fills its column from the height `bottom` up to, but not including, `top`. */
typedef struct FarSpan {
    int32_t bottom, top;
    Cell top_cell, side_cell; /**< The blocks that it shows from above, and from the side. */
    /** How many blocks it keeps clear of its column's sides: those of least x, most x, least z and most z. So
     * a tower has its true width at any distance. The ground fills its column. */
    uint8_t inset[4];
} FarSpan;

static inline bool far_span_is_narrow(FarSpan span) {
    return span.inset[0] | span.inset[1] | span.inset[2] | span.inset[3];
}

/** Spans rise and do not overlap. There is always a first: the ground, from FAR_BOTTOMLESS. */
typedef struct FarColumn {
    int count;
    FarSpan spans[FAR_SPANS_MAX];
} FarColumn;

/** One block of memory, released with free(). */
typedef struct FarTile {
    FarPos pos;
    /** Column `z * FAR_EDGE + x` has the spans from its `first` up to the next column's. */
    uint16_t first[FAR_COLUMNS + 1];
    FarSpan spans[];
} FarTile;

/** How much far land a client wants. Each level covers a whole disc around the player, so it lies under the
 *  finer ones and under the chunks. */
typedef struct FarView {
    uint32_t distance; /**< In blocks. 0 is none. */
    uint32_t detail;   /**< The radius of each level's disc, in its own tiles. */
} FarView;

/** The width of a tile in blocks. */
static inline int32_t far_tile_blocks(int level) { return FAR_EDGE << level; }

/** The corner of a tile, with y = 0. */
static inline BlockPos far_origin(FarPos pos) {
    return (BlockPos){{pos.x * far_tile_blocks(pos.level), 0, pos.z * far_tile_blocks(pos.level)}};
}

static inline FarPos far_tile_at(BlockPos block, int level) {
    return (FarPos){floor_div(block.x, far_tile_blocks(level)), floor_div(block.z, far_tile_blocks(level)),
                    level};
}

static inline FarPos far_parent(FarPos pos) {
    return (FarPos){floor_div(pos.x, 2), floor_div(pos.z, 2), pos.level + 1};
}

/** Bit 0 of `quadrant` picks the half with the greater x, and bit 1 that with the greater z. */
static inline FarPos far_child(FarPos pos, int quadrant) {
    return (FarPos){pos.x * 2 + quadrant % 2, pos.z * 2 + quadrant / 2, pos.level - 1};
}

/** A tile's key in a ChunkMap. */
static inline ChunkPos far_key(FarPos pos) { return (ChunkPos){{pos.x, pos.level, pos.z}}; }

static inline FarPos far_pos_of_key(ChunkPos key) { return (FarPos){key.x, key.z, key.y}; }

/** The level distance from a point to the nearest part of a tile. */
double far_tile_distance(FarPos pos, Vec3 point);

/** How far a level reaches, in blocks. */
int32_t far_view_reach(FarView view, int level);

/** The first level that reaches the whole distance. */
int far_view_coarsest(FarView view);

/** The first level that reaches past the chunks, or else the coarsest. */
int far_view_finest(FarView view, int view_distance);

/** Packs FAR_COLUMNS columns into a new tile. */
FarTile *far_tile_pack(FarPos pos, const FarColumn *columns);

FarTile *far_tile_copy(const FarTile *tile);

/** Puts a span in place of whatever is at its heights, or with a `top_cell` of air clears those. A column
 *  that has no room for it closes its narrowest gap. */
void far_column_put(FarColumn *column, FarSpan span);
