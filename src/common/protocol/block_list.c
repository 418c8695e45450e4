#include "common/protocol/block_list.h"

#include "common/protocol/wire.h"

#include <assert.h>
#include <zstd.h>

enum { COMPRESSION_LEVEL = 9 };

/* A choice among `count` values of an enumeration. */
static uint32_t choice_field(Wire *wire, uint32_t value, uint32_t count) {
    wire_count(wire, &value, count - 1);
    return value;
}

static void colour_field(Wire *wire, uint8_t levels[3]) {
    wire_bytes(wire, levels, 3);
    wire_require(wire, (levels[0] | levels[1] | levels[2]) <= LIGHT_MAX);
}

static void block_type_field(Wire *wire, BlockType *type) {
    wire_text(wire, type->name, sizeof type->name);
    wire_text(wire, type->title, sizeof type->title);
    for (int face = 0; face < FACE_COUNT; face++) {
        wire_text(wire, type->textures[face], sizeof type->textures[face]);
        wire_require(wire, !type->textures[face][0] || registry_is_texture_name(type->textures[face]));
    }
    BlockDraw draw = choice_field(wire, type->draw, DRAW_COUNT);
    wire_bool(wire, &type->liquid);
    wire_bool(wire, &type->missing);
    BlockShape shape = choice_field(wire, type->shape, SHAPE_COUNT);
    BlockSound sound = choice_field(wire, type->sound, SOUND_COUNT);
    if (!wire->out) type->draw = draw, type->shape = shape, type->sound = sound;
    wire_u16(wire, &type->hardness_percent);
    colour_field(wire, type->light);
    colour_field(wire, type->absorbs);
    wire_u8(wire, &type->variant);
    wire_require(wire, type->variant < shape_variant_count(shape));
    wire_u16(wire, &type->first_variant);
    wire_require(wire, type->first_variant != CELL_UNLOADED);
    wire_text(wire, type->variant_name, sizeof type->variant_name);
}

void block_list_encode(const BlockType *types, size_t count, Buffer *out) {
    assert(count <= BLOCK_LIST_TYPES);
    Buffer plain = {0};
    for (size_t i = 0; i < count; i++) block_type_field(&(Wire){.out = &plain}, (BlockType *)&types[i]);
    size_t start = out->size, bound = ZSTD_compressBound(plain.size);
    assert(bound <= BLOCK_LIST_SIZE_MAX);
    size_t size = ZSTD_compress(buffer_extend(out, bound), bound, plain.data, plain.size, COMPRESSION_LEVEL);
    assert(!ZSTD_isError(size));
    buffer_truncate(out, start + size);
    buffer_free(&plain);
}

static bool read_types(Span plain, Registry *registry, Error *error) {
    for (Wire wire = {.in = {.rest = plain}}; wire.in.rest.size;) {
        BlockType type = {0};
        block_type_field(&wire, &type);
        if (wire.in.failed) return FAIL(error, "a malformed block type");
        if (registry->blocks.count == CELL_UNLOADED) return FAIL(error, "too many block types");
        ARRAY_PUSH(registry->blocks, type);
    }
    return true;
}

bool block_list_decode(Span bytes, Registry *registry, Error *error) {
    uint8_t *plain = mem_resize(NULL, BLOCK_LIST_SIZE_MAX);
    size_t size = ZSTD_decompress(plain, BLOCK_LIST_SIZE_MAX, bytes.data, bytes.size);
    bool ok = ZSTD_isError(size) ? FAIL(error, "a malformed list of block types")
                                 : read_types((Span){plain, size}, registry, error);
    free(plain);
    return ok;
}
