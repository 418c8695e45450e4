#include "client/ui/reminders.h"

#include <string.h>

enum { NEWCOMER_STACKS_MAX = 3 };

static int count_carried(const Bag *bag, ItemId item) {
    int count = 0;
    for (int place = 0; place < CARRIED_SLOTS; place++)
        if (bag->slots[place].item == item) count += bag->slots[place].count;
    return count;
}

/* More of an item that is still shown adds to its note. */
static void add_pickup(Reminders *reminders, Pickup pickup) {
    size_t replaced = 0;
    while (replaced < PICKUPS_KEPT - 1 && reminders->pickups[replaced].item != pickup.item) replaced++;
    Pickup old = reminders->pickups[replaced];
    if (old.item == pickup.item && pickup.at < old.at + PICKUP_SECONDS) pickup.count += old.count;
    memmove(reminders->pickups + 1, reminders->pickups, replaced * sizeof pickup);
    reminders->pickups[0] = pickup;
}

static void note_gains(Reminders *reminders, const Bag *bag, double now) {
    for (int place = 0; place < CARRIED_SLOTS; place++) {
        ItemId item = bag->slots[place].item;
        int first = 0, gained = count_carried(bag, item) - count_carried(&reminders->seen, item);
        while (bag->slots[first].item != item) first++;
        if (first == place && gained > 0) add_pickup(reminders, (Pickup){item, gained, now});
    }
}

void reminders_update(Reminders *reminders, const Client *client) {
    const BagMessage *told = &client->own.told;
    if (told->revision == reminders->seen_revision) return;
    if (!reminders->seen_revision) {
        int stacks = 0;
        for (int place = 0; place < CARRIED_SLOTS; place++) stacks += told->bag.slots[place].count > 0;
        reminders->is_new = stacks <= NEWCOMER_STACKS_MAX;
    } else if (!told->bag.open && reminders->seen_creative == client->own.vitals.creative) {
        /* Each mode has a bag of its own, and what comes out of a chest is no news. */
        note_gains(reminders, &told->bag, client->now);
    }
    reminders->seen = told->bag;
    reminders->seen_revision = told->revision;
    reminders->seen_creative = client->own.vitals.creative;
}
