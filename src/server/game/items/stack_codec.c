#include "server/game/items/stack_codec.h"

#include <string.h>

void stack_codec_item(Wire *wire, Catalog *catalog, ItemId *item) {
    char name[BLOCK_NAME_SIZE] = "";
    if (wire->out) memcpy(name, catalog_stored_name(catalog, *item), sizeof name);
    wire_text(wire, name, sizeof name);
    if (wire->out) return;
    *item = *name && !wire->in.failed ? catalog_intern(catalog, name) : ITEM_NONE;
    wire_require(wire, *item != ITEM_NONE);
}

void stack_codec_one(Wire *wire, Catalog *catalog, Stack *stack) {
    stack_codec_item(wire, catalog, &stack->item);
    wire_u16(wire, &stack->count);
    wire_require(wire, stack->count > 0);
    wire_u16(wire, &stack->wear);
    for (int stat = 0; stat < STAT_COUNT; stat++) wire_u16(wire, &stack->bonuses[stat]);
    if (!wire->out && wire->in.failed) *stack = (Stack){0};
}

void stack_codec_slots(Wire *wire, Catalog *catalog, Stack *slots, uint32_t count) {
    uint32_t filled = 0;
    for (uint32_t i = 0; i < count; i++) filled += slots[i].count > 0;
    wire_count(wire, &filled, count);
    for (uint32_t at = 0; filled; filled--, at++) {
        while (wire->out && !slots[at].count) at++;
        wire_count(wire, &at, count - 1);
        if (wire->in.failed) return;
        stack_codec_one(wire, catalog, &slots[at]);
    }
}
