#include "common/protocol/entity_list.h"

enum { UNITS_PER_BLOCK = 64, OFFSET_LIMIT = (ENTITY_SIGHT + 2) * UNITS_PER_BLOCK };

void wire_entity_heading(Wire *wire, EntityListHeading *heading) {
    wire_varint(wire, &heading->tick);
    wire_bool(wire, &heading->whole);
    wire_triple(wire, heading->origin.axis, WORLD_LIMIT);
}

static void position_field(Wire *wire, Vec3 *position, BlockPos origin) {
    int32_t offset[3] = {0};
    for (int a = 0; wire->out && a < 3; a++)
        offset[a] = (int32_t)floor((position->axis[a] - origin.axis[a]) * UNITS_PER_BLOCK + 0.5);
    wire_triple(wire, offset, OFFSET_LIMIT);
    for (int a = 0; !wire->out && a < 3; a++)
        position->axis[a] = origin.axis[a] + (double)offset[a] / UNITS_PER_BLOCK;
}

static void coarse_angle_field(Wire *wire, Angle *angle) {
    uint8_t high = (uint8_t)((*angle + 128) >> 8);
    wire_u8(wire, &high);
    if (!wire->out) *angle = (Angle)(high << 8);
}

void wire_sighting(Wire *wire, Sighting *sighting, BlockPos origin) {
    wire_varint(wire, &sighting->id);
    wire_require(wire, sighting->id != 0);
    uint32_t kind = wire_choice(wire, sighting->kind * 2 + sighting->is_item, 2 * (UINT16_MAX + 1));
    if (!wire->out) sighting->kind = kind / 2, sighting->is_item = kind % 2;
    wire_count(wire, &sighting->amount, UINT16_MAX);
    position_field(wire, &sighting->position, origin);
    if (sighting->is_item) {
        wire_require(wire, sighting->kind != ITEM_NONE && sighting->amount > 0);
        return;
    }
    coarse_angle_field(wire, &sighting->yaw);
    coarse_angle_field(wire, &sighting->pitch);
    wire_u8(wire, &sighting->swings);
}
