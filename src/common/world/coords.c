#include "common/world/coords.h"

#include "common/base/memory.h"
#include "common/base/parse.h"

Vec3 view_direction(double yaw, double pitch) {
    double level = cos(pitch * DEGREES);
    return (Vec3){{sin(yaw * DEGREES) * level, sin(pitch * DEGREES), -cos(yaw * DEGREES) * level}};
}

bool block_in_world(BlockPos block) { return point_in_world(block_corner(block)); }

bool point_in_world(Vec3 point) {
    for (int a = 0; a < 3; a++)
        if (!(point.axis[a] >= -WORLD_LIMIT && point.axis[a] < WORLD_LIMIT + 1)) return false;
    return true;
}

double chunk_distance(ChunkPos chunk, Vec3 point) {
    double squared = 0;
    for (int a = 0; a < 3; a++) squared += chunk_gap_squared(chunk.axis[a], point.axis[a]);
    return sqrt(squared);
}

BlockBox box_between(BlockPos a, BlockPos b) {
    return (BlockBox){{{MIN(a.x, b.x), MIN(a.y, b.y), MIN(a.z, b.z)}},
                      {{MAX(a.x, b.x), MAX(a.y, b.y), MAX(a.z, b.z)}}};
}

BlockBox box_around(BlockPos centre, int32_t radius) {
    return (BlockBox){{{centre.x - radius, centre.y - radius, centre.z - radius}},
                      {{centre.x + radius, centre.y + radius, centre.z + radius}}};
}

ChunkBox box_chunks(BlockBox box) { return (ChunkBox){block_chunk(box.min), block_chunk(box.max)}; }

double chunk_box_count(ChunkBox box) {
    return (box.max.x - box.min.x + 1.0) * (box.max.y - box.min.y + 1.0) * (box.max.z - box.min.z + 1.0);
}

LocalBox box_within(BlockBox box, ChunkPos chunk) {
    BlockPos origin = chunk_origin(chunk);
    LocalBox part;
    for (int a = 0; a < 3; a++) {
        part.min.axis[a] = (uint8_t)(MAX(box.min.axis[a], origin.axis[a]) - origin.axis[a]);
        part.max.axis[a] = (uint8_t)(MIN(box.max.axis[a], origin.axis[a] + CHUNK_EDGE - 1) - origin.axis[a]);
    }
    return part;
}

bool local_box_contains(LocalBox box, LocalPos pos) {
    for (int a = 0; a < 3; a++)
        if (pos.axis[a] < box.min.axis[a] || pos.axis[a] > box.max.axis[a]) return false;
    return true;
}

bool local_box_is_valid(LocalBox box) {
    for (int a = 0; a < 3; a++)
        if (box.min.axis[a] > box.max.axis[a] || box.max.axis[a] >= CHUNK_EDGE) return false;
    return true;
}

bool block_parse(const char *const words[3], BlockPos *block, Error *error) {
    for (int a = 0; a < 3; a++) {
        int64_t value;
        if (!parse_integer(words[a], -WORLD_LIMIT, WORLD_LIMIT, &value, error))
            return FAIL(error, "%c: %s", "xyz"[a], error -> text);
        block->axis[a] = (int32_t)value;
    }
    return true;
}

bool block_parse_next(char **rest, BlockPos *block, Error *error) {
    const char *words[3];
    for (int a = 0; a < 3; a++) words[a] = parse_word(rest);
    return block_parse(words, block, error);
}
