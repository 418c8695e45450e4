#include "common/protocol/creature_list.h"

#include "common/protocol/model_codec.h"

static void size_field(Wire *wire, double *size) {
    wire_double(wire, size, CREATURE_SIZE_MAX);
    wire_require(wire, *size >= CREATURE_SIZE_MIN);
}

static void type_fields(Wire *wire, CreatureType *type) {
    wire_text(wire, type->name, sizeof type->name);
    wire_text(wire, type->title, sizeof type->title);
    size_field(wire, &type->width);
    size_field(wire, &type->height);
    wire_u16(wire, &type->health);
    wire_require(wire, type->health > 0);
    wire_bool(wire, &type->hostile);
    wire_creature_model(wire, &type->model);
}

void creature_list_encode(const CreatureType *type, Buffer *out) {
    type_fields(&(Wire){.out = out}, (CreatureType *)type);
}

bool creature_list_decode(Span bytes, Registry *registry, Error *error) {
    if (registry->creatures.count == CREATURE_TYPES_MAX) return FAIL(error, "too many kinds of creature");
    Wire wire = {.in = {.rest = bytes}};
    CreatureType type = {0};
    type_fields(&wire, &type);
    if (wire.in.failed) return FAIL(error, "a malformed kind of creature");
    ARRAY_PUSH(registry->creatures, type);
    return true;
}
