#include "client/game/belongings.h"

void belongings_free(Belongings *own) { ARRAY_FREE(own->pending); }

/* Eating depends on health and cooldowns, and crafting on dice, so those wait for the server. */
static void apply(Bag *bag, const Catalog *catalog, const PendingRequest *pending) {
    Bag after = *bag;
    after.selected = pending->selected;
    Stack taken, spilled;
    Error why;
    if (!bag_apply(catalog, &after, &pending->request, &taken, &spilled, &why)) return;
    if (pending->request.verb == BAG_USE && taken.count) return;
    after.selected = bag->selected;
    *bag = after;
}

static void replay(Belongings *own, const Catalog *catalog, uint32_t done) {
    while (own->pending.count && own->pending.items[0].sequence <= done) ARRAY_REMOVE(own->pending, 0, 1);
    own->told.bag.selected = own->bag.selected;
    own->bag = own->told.bag;
    for (size_t i = 0; i < own->pending.count; i++) apply(&own->bag, catalog, &own->pending.items[i]);
}

void belongings_receive_bag(Belongings *own, const Catalog *catalog, const BagMessage *message, double now) {
    own->told = *message;
    own->told_at = now;
    replay(own, catalog, message->edits_done);
}

void belongings_predict(Belongings *own, const Catalog *catalog, uint32_t sequence,
                        const BagRequest *request) {
    PendingRequest pending = {sequence, own->bag.selected, *request};
    ARRAY_PUSH(own->pending, pending);
    apply(&own->bag, catalog, &pending);
}

/* The server sends the bag that an edit changed before it answers that edit or any later one. */
void belongings_settle(Belongings *own, const Catalog *catalog, uint32_t sequence) {
    if (own->pending.count) replay(own, catalog, sequence);
}

double belongings_cooldown(const Belongings *own, ItemId item, double now) {
    for (const Cooldown *at = own->vitals.cooldowns; at < own->vitals.cooldowns + own->vitals.cooldown_count;
         at++)
        if (at->item == item) return MAX(at->left_ms / 1000.0 - (now - own->vitals_at), 0);
    return 0;
}

FurnaceProgress belongings_furnace(const Belongings *own, double now) {
    FurnaceProgress progress = own->told.furnace;
    uint32_t passed = (uint32_t)CLAMP((now - own->told_at) * 1000, 0, progress.fuel_left_ms);
    progress.fuel_left_ms -= passed;
    progress.smelted_ms = (uint32_t)MIN((uint64_t)progress.smelted_ms + passed, progress.smelt_ms);
    return progress;
}
