#include "common/protocol/block_list.h"

#include "common/protocol/packing.h"
#include "common/protocol/wire.h"

#include <assert.h>

static void colour_field(Wire *wire, uint8_t levels[3]) {
    wire_bytes(wire, levels, 3);
    wire_require(wire, (levels[0] | levels[1] | levels[2]) <= LIGHT_MAX);
}

static void asset_field(Wire *wire, char name[BLOCK_NAME_SIZE], bool (*is_name)(const char *)) {
    wire_text(wire, name, BLOCK_NAME_SIZE);
    wire_require(wire, !*name || is_name(name));
}

static void boxes_field(Wire *wire, BlockType *type) {
    uint32_t count = wire_choice(wire, (uint32_t)type->boxes.count, SHAPE_BOXES_MAX + 1);
    wire_require(wire, (count > 0) == (type->shape == SHAPE_BOXES));
    for (ShapeBox *box = type->boxes.boxes; box < type->boxes.boxes + MIN(count, SHAPE_BOXES_MAX); box++) {
        wire_bytes(wire, box->min, sizeof box->min);
        wire_bytes(wire, box->max, sizeof box->max);
        wire_require(wire, shape_box_is_valid(*box));
    }
    if (wire->out || wire->in.failed) return;
    type->boxes.count = (int)count;
    type->covered_faces = (uint8_t)shape_covered_faces(&type->boxes);
}

static void block_type_field(Wire *wire, BlockType *type) {
    wire_text(wire, type->name, sizeof type->name);
    wire_text(wire, type->title, sizeof type->title);
    for (int face = 0; face < FACE_COUNT; face++)
        asset_field(wire, type->textures[face], registry_is_texture_name);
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
    boxes_field(wire, type);
    wire_bool(wire, &type->faces_placer);
    wire_bool(wire, &type->passable);
    wire_u16(wire, &type->frame_ms);
    asset_field(wire, type->sound_dig, registry_is_sound_name);
    asset_field(wire, type->sound_place, registry_is_sound_name);
    asset_field(wire, type->sound_step, registry_is_sound_name);
    wire_u8(wire, &type->variant);
    wire_require(wire, type->variant < block_variant_count(type));
    wire_u16(wire, &type->first_variant);
    wire_require(wire, type->first_variant != CELL_UNLOADED);
    wire_text(wire, type->variant_name, sizeof type->variant_name);
    wire_u16(wire, &type->stands_for);
    wire_require(wire, type->stands_for != CELL_UNLOADED);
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
        if (!registry_append(registry, &type, error)) return FAIL(error, "too many block types");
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
