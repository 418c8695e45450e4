#include "common/protocol/block_list.h"

#include "common/protocol/packing.h"
#include "common/protocol/wire.h"

#include <assert.h>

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
    BlockDraw draw = wire_choice(wire, type->draw, DRAW_COUNT);
    wire_bool(wire, &type->liquid);
    wire_bool(wire, &type->missing);
    BlockShape shape = wire_choice(wire, type->shape, SHAPE_COUNT);
    BlockSound sound = wire_choice(wire, type->sound, SOUND_COUNT);
    BlockUse use = wire_choice(wire, type->use, USE_COUNT);
    ToolKind tool = wire_choice(wire, type->tool, TOOL_KIND_COUNT);
    if (!wire->out)
        type->draw = draw, type->shape = shape, type->sound = sound, type->use = use, type->tool = tool;
    wire_u8(wire, &type->tool_tier);
    wire_u16(wire, &type->item);
    wire_u16(wire, &type->hardness_percent);
    colour_field(wire, type->light);
    colour_field(wire, type->absorbs);
    wire_u8(wire, &type->flow.reach);
    wire_require(wire, type->flow.reach <= LIQUID_REACH_MAX);
    wire_bool(wire, &type->soil);
    wire_bool(wire, &type->needs_soil);
    wire_bool(wire, &type->decays);
    wire_u8(wire, &type->variant);
    wire_require(wire, type->variant < block_variant_count(type));
    wire_u16(wire, &type->first_variant);
    wire_require(wire, type->first_variant != CELL_UNLOADED);
    wire_text(wire, type->variant_name, sizeof type->variant_name);
}

void block_list_encode(const BlockType *types, size_t count, Buffer *out) {
    assert(count <= BLOCK_LIST_TYPES);
    Buffer plain = {0};
    for (size_t i = 0; i < count; i++) block_type_field(&(Wire){.out = &plain}, (BlockType *)&types[i]);
    packing_compress(buffer_span(&plain), out);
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
    Buffer plain = {0};
    bool ok = packing_expand(bytes, BLOCK_LIST_SIZE_MAX, &plain)
                  ? read_types(buffer_span(&plain), registry, error)
                  : FAIL(error, "a malformed list of block types");
    buffer_free(&plain);
    return ok;
}
