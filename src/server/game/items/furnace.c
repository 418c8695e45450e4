#include "server/game/items/furnace.h"

#include "common/sim/crafting.h"

/* The recipe that there is enough of, and room for. */
static const Craft *work_at_hand(const Stack slots[FURNACE_SLOTS], const Catalog *catalog) {
    const Craft *craft = slots[FURNACE_IN].count ? catalog_smelting(catalog, slots[FURNACE_IN].item) : NULL;
    if (!craft || slots[FURNACE_IN].count < craft->ingredients[0].count) return NULL;
    Stack made = {.item = craft->result, .count = craft->count}, out = slots[FURNACE_OUT];
    return stack_pour(catalog, &made, &out, craft->count) == craft->count ? craft : NULL;
}

static bool stoke(Furnace *furnace, Stack *fuel, const Catalog *catalog) {
    const ItemType *type = catalog_item(catalog, fuel->item);
    /* An emptied bucket needs the slot to itself. */
    if (!type->fuel_ms || (type->empties_to && fuel->count > 1)) return false;
    furnace->fuel_ms = furnace->fuel_left_ms = type->fuel_ms;
    stack_take(fuel, 1);
    if (type->empties_to) *fuel = (Stack){.item = type->empties_to, .count = 1};
    return true;
}

FurnaceProgress furnace_progress(const Furnace *furnace, const Stack slots[FURNACE_SLOTS],
                                 const Catalog *catalog) {
    const Craft *craft = work_at_hand(slots, catalog);
    uint32_t smelt_ms = craft ? craft->smelt_ms : 0;
    return (FurnaceProgress){MIN(furnace->smelted_ms, smelt_ms), smelt_ms, furnace->fuel_left_ms,
                             furnace->fuel_ms};
}

uint32_t furnace_next_event_ms(FurnaceProgress progress) {
    return progress.smelt_ms ? MIN(progress.fuel_left_ms, MAX(progress.smelt_ms - progress.smelted_ms, 1))
                             : progress.fuel_left_ms;
}

bool furnace_advance(Furnace *furnace, Stack slots[FURNACE_SLOTS], const Catalog *catalog, int64_t now_ms,
                     Random *random) {
    int64_t left_ms = now_ms > furnace->updated_ms ? now_ms - furnace->updated_ms : 0;
    furnace->updated_ms = now_ms;
    for (bool changed = false;;) {
        const Craft *craft = work_at_hand(slots, catalog);
        if (!craft) furnace->smelted_ms = 0;
        if (craft && !furnace->fuel_left_ms) changed |= stoke(furnace, &slots[FURNACE_FUEL], catalog);
        uint32_t step_ms =
            (uint32_t)MIN(left_ms, furnace_next_event_ms(furnace_progress(furnace, slots, catalog)));
        if (!step_ms) return changed;
        left_ms -= step_ms;
        furnace->fuel_left_ms -= step_ms;
        if (!craft || (furnace->smelted_ms += step_ms) < craft->smelt_ms) continue;
        furnace->smelted_ms = 0;
        stack_take(&slots[FURNACE_IN], craft->ingredients[0].count);
        Stack made = crafting_new_stack(catalog, craft->result, craft->count, random);
        stack_pour(catalog, &made, &slots[FURNACE_OUT], made.count);
        changed = true;
    }
}
