#include "common/protocol/survival_messages.h"

static void small_field(Wire *wire, uint16_t *value) {
    uint32_t wide = wire_choice(wire, *value, UINT16_MAX + 1);
    if (!wire->out) *value = (uint16_t)wide;
}

void wire_item(Wire *wire, ItemId *item) { small_field(wire, item); }

void wire_stack(Wire *wire, Stack *stack) {
    wire_item(wire, &stack->item);
    if (!stack->item) return;
    small_field(wire, &stack->count);
    wire_require(wire, stack->count > 0);
    small_field(wire, &stack->wear);
    for (int stat = 0; stat < STAT_COUNT; stat++) small_field(wire, &stack->bonuses[stat]);
}

void wire_request(Wire *wire, BagRequest *request) {
    BagVerb verb = wire_choice(wire, request->verb, BAG_VERB_COUNT);
    Place from = wire_choice(wire, request->from, PLACE_COUNT);
    Place to = wire_choice(wire, request->to, PLACE_COUNT);
    if (!wire->out) request->verb = verb, request->from = from, request->to = to;
    wire_count(wire, &request->count, UINT16_MAX);
    wire_varint(wire, &request->index);
    wire_stack(wire, &request->seen_from);
    wire_stack(wire, &request->seen_to);
}

void wire_bag(Wire *wire, BagMessage *message) {
    Bag *bag = &message->bag;
    wire_varint(wire, &message->revision);
    wire_varint(wire, &message->edits_done);
    BlockUse open = wire_choice(wire, bag->open, USE_WORKBENCH + 1);
    if (!wire->out) bag->open = open;
    for (int place = 0; place < PLACE_COUNT; place++)
        if (bag_has_place(bag, (Place)place)) wire_stack(wire, &bag->slots[place]);
    if (open) wire_triple(wire, message->open_block.axis, WORLD_LIMIT);
    if (open != USE_FURNACE) return;
    wire_varint(wire, &message->furnace.smelted_ms);
    wire_varint(wire, &message->furnace.smelt_ms);
    wire_varint(wire, &message->furnace.fuel_left_ms);
    wire_varint(wire, &message->furnace.fuel_ms);
}

void wire_grave_marks(Wire *wire, GraveMarks *graves) {
    wire_count(wire, &graves->count, GRAVES_MARKED);
    for (uint32_t i = 0; i < graves->count; i++) wire_triple(wire, graves->blocks[i].axis, WORLD_LIMIT);
}

void wire_vitals(Wire *wire, Vitals *vitals) {
    wire_bool(wire, &vitals->creative);
    wire_count(wire, &vitals->health, 1 << 20);
    wire_count(wire, &vitals->breath, BREATH_TICKS);
    wire_count(wire, &vitals->cooldown_count, COOLDOWNS_MAX);
    for (uint32_t i = 0; i < vitals->cooldown_count; i++) {
        wire_item(wire, &vitals->cooldowns[i].item);
        wire_varint(wire, &vitals->cooldowns[i].left_ms);
    }
    wire_text(wire, vitals->death, sizeof vitals->death);
    wire_grave_marks(wire, &vitals->graves);
}

void wire_happening(Wire *wire, Happening *happening) {
    HappeningKind kind = wire_choice(wire, happening->kind, HAPPENING_KIND_COUNT);
    if (!wire->out) happening->kind = kind;
    wire_vec3(wire, &happening->position, WORLD_LIMIT + 16.0);
    wire_varint(wire, &happening->subject);
    wire_item(wire, &happening->item);
    wire_varint(wire, &happening->amount);
}
