/** @file
 *  Turns far land into quads of plain colour, a patch at a time. A patch is a quadrant of a tile, and is
 *  meshed without its neighbours: its rim is walled down to the rim's lowest ground, and whoever draws it
 *  hangs an apron from there.
 */
#pragma once

#include "common/world/far_tile.h"

enum {
    FAR_PATCH_EDGE = FAR_EDGE / 2,
    /** The quads of each Face are a group, and the tops of water are one more. */
    FAR_GROUP_WATER = FACE_COUNT,
    FAR_GROUPS,
    /** A group is sorted into this many bands, the highest first, so that what is hidden can be left out. */
    FAR_BANDS = 8,
    /** A patch notes how high it is solid in each of this many squares along an edge. */
    FAR_SQUARES = 4,
    FAR_QUAD_LENGTH_MAX = 1 << 14,
    /** What a deep pit lays bare. A tile names only the blocks at the surface. */
    FAR_ROCK_COLOUR = 0x888b8e,
};

/** How a block looks from afar. Colours have red in their lowest byte. */
typedef struct FarLook {
    uint32_t top, side;
    bool glows, is_water, is_foliage;
} FarLook;

/** By cell. Any cell beyond `count` looks like the first. */
typedef struct FarLooks {
    FarLook *items;
    size_t count;
} FarLooks;

typedef enum FarKind {
    FAR_PLAIN,
    FAR_FOLIAGE, /**< Lit as if it were round. */
    FAR_GROUND,  /**< Lit partly by the slope of the land. */
    FAR_WATER,
    FAR_GLOWING,
    FAR_BURIED, /**< Dark when it is seen from a cave. */
} FarKind;

/** What shaders/far.vert expands. Its width runs as a Quad's does. Its length runs along z for the faces
 *  across y, and otherwise down. */
typedef struct FarQuad {
    uint16_t x, z; /**< Of its least corner. The eyes are near enough to supply the upper bits. */
    int32_t top;
    uint32_t shape; /**< From bit 0: width - 1 (12 bits), length - 1 (14), Face (3) and FarKind (3). */
    uint32_t paint; /**< A colour, and above it the slope along x and along z, as 8 + 4 x rise / run. */
} FarQuad;

static inline uint32_t far_quad_shape(int width, int length, Face face, FarKind kind) {
    return (uint32_t)(width - 1) | (uint32_t)(length - 1) << 12 | (uint32_t)face << 26 | (uint32_t)kind << 29;
}

static inline int far_quad_width(FarQuad quad) { return (int)(quad.shape & 0xfff) + 1; }

static inline int far_quad_length(FarQuad quad) { return (int)(quad.shape >> 12 & 0x3fff) + 1; }

static inline Face far_quad_face(FarQuad quad) { return (Face)(quad.shape >> 26 & 7); }

static inline FarKind far_quad_kind(FarQuad quad) { return (FarKind)(quad.shape >> 29); }

/** The heights from `low` up to, but not including, `high` are left out of a column. All zero is none. */
typedef struct FarCut {
    int32_t low, high;
} FarCut;

/** One for each column of a patch; x runs fastest. */
typedef struct FarCuts {
    FarCut columns[FAR_PATCH_EDGE * FAR_PATCH_EDGE];
} FarCuts;

/** The lowest ground along one side of a patch, the colour of its side, and where that turns to rock. */
typedef struct FarRim {
    int32_t top;
    uint32_t colour;
    int32_t rock_top;
} FarRim;

typedef struct FarLayout {
    int32_t lowest, highest;                     /**< Of all tops. */
    int32_t solid_to[FAR_SQUARES * FAR_SQUARES]; /**< x runs fastest. */
    FarRim rims[FACE_COUNT];                     /**< For the four upright faces. */
    uint32_t starts[FAR_GROUPS * FAR_BANDS + 1]; /**< Of each band of each group; then the count. */
} FarLayout;

typedef struct FarMesh {
    FarLayout layout;
    FarQuad *quads;
} FarMesh;

static inline uint32_t far_layout_count(const FarLayout *layout) {
    return layout->starts[(size_t)FAR_GROUPS * FAR_BANDS];
}

/** The band of the quads whose top is at a height. It never rises with the height. */
static inline int far_layout_band(const FarLayout *layout, double top) {
    double share = (layout->highest - top) / ((double)layout->highest - layout->lowest + 1);
    return share <= 0 ? 0 : share >= 1 ? FAR_BANDS - 1 : (int)(share * FAR_BANDS);
}

/** Meshes the quadrant of a tile that lies over far_child(), and closes what `cuts` lay open. They may be
 * NULL. The caller frees the quads. */
FarMesh far_mesh(const FarTile *tile, int quadrant, const FarCuts *cuts, FarLooks looks);
