/** @file
 *  The kinds of position, and the one place that converts between them. y is up.
 */
#pragma once

#include "common/base/error.h"
#include "common/base/memory.h"

#include <math.h>
#include <stdint.h>

enum {
    CHUNK_EDGE = 32,
    CHUNK_CELLS = CHUNK_EDGE * CHUNK_EDGE * CHUNK_EDGE,
    /** Blocks exist from -WORLD_LIMIT to WORLD_LIMIT, which leaves 32-bit sums room to spare. */
    WORLD_LIMIT = 2000000000,
};

#define DEGREES (3.14159265358979323846 / 180)

/** Three coordinates, by name or by axis number. */
#define XYZ(Type)     \
    struct {          \
        Type x, y, z; \
    };                \
    Type axis[3]

typedef union Vec3 {
    XYZ(double);
} Vec3;

typedef union BlockPos {
    XYZ(int32_t);
} BlockPos;

typedef union ChunkPos {
    XYZ(int32_t);
} ChunkPos;

/** A cell within its chunk: 0 to 31 on each axis. */
typedef union LocalPos {
    XYZ(uint8_t);
} LocalPos;

/** Includes both corners. */
typedef struct BlockBox {
    BlockPos min, max;
} BlockBox;

typedef struct ChunkBox {
    ChunkPos min, max;
} ChunkBox;

typedef struct LocalBox {
    LocalPos min, max;
} LocalBox;

#define WHOLE_CHUNK ((LocalBox){.max = {{CHUNK_EDGE - 1, CHUNK_EDGE - 1, CHUNK_EDGE - 1}}})

/** Runs the next statement with `pos`, of `Type`, at each place in `box`. `break` ends one row only. */
#define FOR_BOX(Type, pos, box)                                                                            \
    for (Type pos = (box).min; (pos).y <= (box).max.y; (pos).y++) /* NOLINT(bugprone-macro-parentheses) */ \
        for ((pos).z = (box).min.z; (pos).z <= (box).max.z; (pos).z++)                                     \
            for ((pos).x = (box).min.x; (pos).x <= (box).max.x; (pos).x++)

/** Divides toward minus infinity. `divisor` is positive. */
static inline int32_t floor_div(int32_t value, int32_t divisor) {
    return value / divisor - (value % divisor < 0);
}

static inline BlockPos block_at(Vec3 point) {
    return (BlockPos){{(int32_t)floor(point.x), (int32_t)floor(point.y), (int32_t)floor(point.z)}};
}

static inline Vec3 block_corner(BlockPos block) { return (Vec3){{block.x, block.y, block.z}}; }

static inline Vec3 block_centre(BlockPos block) {
    return (Vec3){{block.x + 0.5, block.y + 0.5, block.z + 0.5}};
}

/** Where the feet are of a player who stands in the middle of a cell. */
static inline Vec3 block_floor(BlockPos block) { return (Vec3){{block.x + 0.5, block.y, block.z + 0.5}}; }

static inline ChunkPos block_chunk(BlockPos block) {
    return (ChunkPos){
        {floor_div(block.x, CHUNK_EDGE), floor_div(block.y, CHUNK_EDGE), floor_div(block.z, CHUNK_EDGE)}};
}

static inline BlockPos chunk_origin(ChunkPos chunk) {
    return (BlockPos){{chunk.x * CHUNK_EDGE, chunk.y * CHUNK_EDGE, chunk.z * CHUNK_EDGE}};
}

static inline LocalPos block_local(BlockPos block) {
    BlockPos origin = chunk_origin(block_chunk(block));
    return (LocalPos){
        {(uint8_t)(block.x - origin.x), (uint8_t)(block.y - origin.y), (uint8_t)(block.z - origin.z)}};
}

static inline BlockPos chunk_block(ChunkPos chunk, LocalPos pos) {
    BlockPos origin = chunk_origin(chunk);
    return (BlockPos){{origin.x + pos.x, origin.y + pos.y, origin.z + pos.z}};
}

/** A cell's place in an array of CHUNK_CELLS: x runs fastest, then z, then y. */
static inline int cell_index(int x, int y, int z) { return (y * CHUNK_EDGE + z) * CHUNK_EDGE + x; }

static inline LocalPos cell_local(int at) {
    return (LocalPos){{at & (CHUNK_EDGE - 1), at >> 10 & (CHUNK_EDGE - 1), at >> 5 & (CHUNK_EDGE - 1)}};
}

static inline bool block_equal(BlockPos a, BlockPos b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static inline bool chunk_pos_equal(ChunkPos a, ChunkPos b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

/** The block beyond one Face. */
static inline BlockPos block_beside(BlockPos block, int face) {
    block.axis[face / 2] += face % 2 ? 1 : -1;
    return block;
}

static inline ChunkPos chunk_beside(ChunkPos chunk, int face) {
    chunk.axis[face / 2] += face % 2 ? 1 : -1;
    return chunk;
}

/** A chunk and the 26 that touch it are numbered like cells: x runs fastest, then z, then y. */
enum { AROUND_COUNT = 27, AROUND_CENTRE = 13 };

static inline int chunk_around_stride(int axis) { return axis == 0 ? 1 : axis == 1 ? 9 : 3; }

/** Numbers an offset of -1 to 1 on each axis. */
static inline int chunk_around_index(ChunkPos offset) {
    return AROUND_CENTRE + offset.x + offset.y * 9 + offset.z * 3;
}

static inline ChunkPos chunk_around(ChunkPos centre, int index) {
    return (ChunkPos){{centre.x + index % 3 - 1, centre.y + index / 9 - 1, centre.z + index / 3 % 3 - 1}};
}

/** The key of the column that a chunk is in. */
static inline ChunkPos chunk_column(ChunkPos chunk) { return (ChunkPos){{chunk.x, 0, chunk.z}}; }

static inline Vec3 vec3_add(Vec3 a, Vec3 b) { return (Vec3){{a.x + b.x, a.y + b.y, a.z + b.z}}; }

static inline Vec3 vec3_sub(Vec3 a, Vec3 b) { return (Vec3){{a.x - b.x, a.y - b.y, a.z - b.z}}; }

static inline Vec3 vec3_scale(Vec3 a, double scale) {
    return (Vec3){{a.x * scale, a.y * scale, a.z * scale}};
}

static inline Vec3 vec3_lerp(Vec3 a, Vec3 b, double t) { return vec3_add(a, vec3_scale(vec3_sub(b, a), t)); }

static inline double vec3_length(Vec3 a) { return sqrt(a.x * a.x + a.y * a.y + a.z * a.z); }

static inline double vec3_distance(Vec3 a, Vec3 b) { return vec3_length(vec3_sub(a, b)); }

/** The unit vector for a view in degrees. Yaw 0 looks toward -z and 90 toward +x; pitch is upward. */
Vec3 view_direction(double yaw, double pitch);

bool block_in_world(BlockPos block);

/** True if a player may stand there. False for NaN. */
bool point_in_world(Vec3 point);

/** Along one axis, the square of the distance from `at` to the chunks with the coordinate `slab`. */
static inline double chunk_gap_squared(int32_t slab, double at) {
    double within = at - (double)slab * CHUNK_EDGE, gap = within - CLAMP(within, 0, CHUNK_EDGE);
    return gap * gap;
}

/** The distance from a point to the nearest part of a chunk. */
double chunk_distance(ChunkPos chunk, Vec3 point);

/** The box with any two opposite corners. */
BlockBox box_between(BlockPos a, BlockPos b);

/** The blocks within `radius` of `centre` along each axis. */
BlockBox box_around(BlockPos centre, int32_t radius);

/** The chunks that a box touches. */
ChunkBox box_chunks(BlockBox box);

/** Counts chunks, as a double because the count can pass 64 bits. */
double chunk_box_count(ChunkBox box);

/** The part of `box` in a chunk that it touches. */
LocalBox box_within(BlockBox box, ChunkPos chunk);

bool local_box_contains(LocalBox box, LocalPos pos);

static inline bool local_box_is_one_cell(LocalBox box) {
    return local_box_contains((LocalBox){box.min, box.min}, box.max);
}

/** True if the corners are in order and inside a chunk. */
bool local_box_is_valid(LocalBox box);

/** Reads the three words of a block position. */
bool block_parse(const char *const words[3], BlockPos *block, Error *error);

/** Reads a block position from the start of `*rest`, and steps past it. */
bool block_parse_next(char **rest, BlockPos *block, Error *error);
