#include "common/sim/bag.h"

#include <string.h>

typedef struct PlaceRun {
    int first, count;
} PlaceRun;

static const PlaceRun HOTBAR = {PLACE_HOTBAR, HOTBAR_SLOTS}, POUCH = {PLACE_BAG, BAG_SLOTS}, NOWHERE = {0, 0};

bool stack_same_kind(Stack a, Stack b) {
    return a.item == b.item && a.wear == b.wear && !memcmp(a.bonuses, b.bonuses, sizeof a.bonuses);
}

Stack stack_take(Stack *stack, int count) {
    Stack taken = *stack;
    taken.count = (uint16_t)MIN(count, stack->count);
    stack->count = (uint16_t)(stack->count - taken.count);
    if (!stack->count) *stack = (Stack){0};
    return taken.count ? taken : (Stack){0};
}

int stack_pour(const Catalog *catalog, Stack *from, Stack *to, int most) {
    const ItemType *type = catalog_item(catalog, from->item);
    Stack renamed = *from;
    if (to->count && catalog_current(catalog, from->item) == catalog_current(catalog, to->item))
        renamed.item = to->item;
    if (!from->count || (to->count && !stack_same_kind(renamed, *to))) return 0;
    /* How high an unknown item stacks is unknown too, so it moves as it is and never merges. */
    int room = type->missing ? (to->count ? 0 : from->count) : type->stack_size - to->count;
    if (MIN(room, most) <= 0) return 0;
    uint16_t before = to->count;
    *to = stack_take(from, MIN(room, most));
    int poured = to->count;
    to->item = renamed.item;
    to->count = (uint16_t)(before + poured);
    return poured;
}

Place bag_gear_place(const Bag *bag, GearSlot slot) {
    return slot == GEAR_MAIN_HAND ? bag_main_hand(bag) : (Place)(PLACE_OFF_HAND + (slot - GEAR_OFF_HAND));
}

bool bag_has_place(const Bag *bag, Place place) {
    return place < CARRIED_SLOTS || bag->open == (place < PLACE_FURNACE_IN ? USE_CHEST : USE_FURNACE);
}

void bag_close(Bag *bag) {
    bag->open = USE_NONE;
    memset(bag->slots + CARRIED_SLOTS, 0, (PLACE_COUNT - CARRIED_SLOTS) * sizeof(Stack));
}

static bool is_worn(Place place) { return place >= PLACE_OFF_HAND && place < CARRIED_SLOTS; }

bool bag_accepts(const Catalog *catalog, Place place, ItemId item, Error *why) {
    static const char *const WHERE[WORN_SLOTS] = {"in your off hand", "on your head", "on your body",
                                                  "on your feet"};
    const ItemType *type = catalog_item(catalog, item);
    if (is_worn(place) && (int)type->slot - GEAR_OFF_HAND != (int)place - PLACE_OFF_HAND)
        return FAIL(why, "That doesn't go %s", WHERE[place - PLACE_OFF_HAND]);
    if (place == PLACE_FURNACE_IN && !catalog_smelting(catalog, item))
        return FAIL(why, "A furnace can't make anything of that");
    if (place == PLACE_FURNACE_FUEL && !type->fuel_ms) return FAIL(why, "That doesn't burn");
    return place != PLACE_FURNACE_OUT || FAIL(why, "That slot is for what the furnace makes");
}

/* Fills the stacks of both runs before it starts a new one in either. */
static void spread(const Catalog *catalog, Bag *bag, Stack *stack, PlaceRun first, PlaceRun second) {
    for (int pass = 0; pass < 4; pass++) {
        PlaceRun run = pass % 2 ? second : first;
        for (Stack *slot = bag->slots + run.first; slot < bag->slots + run.first + run.count; slot++)
            if (pass >= 2 || slot->count) stack_pour(catalog, stack, slot, stack->count);
    }
}

void bag_add(const Catalog *catalog, Bag *bag, Stack *stack) { spread(catalog, bag, stack, HOTBAR, POUCH); }

void bag_replace(const Catalog *catalog, Bag *bag, Place place, Stack stack) {
    Stack old = bag->slots[place];
    bag->slots[place] = stack;
    bool is_sample = old.count == 1 && catalog_item(catalog, old.item)->places;
    if (!is_sample && old.item != stack.item) spread(catalog, bag, &old, POUCH, HOTBAR);
}

Place bag_find_block(const Catalog *catalog, const Bag *bag, Cell first_variant) {
    if (catalog_item(catalog, bag->slots[bag_main_hand(bag)].item)->places == first_variant)
        return bag_main_hand(bag);
    for (int i = 0; i < PLACE_OFF_HAND; i++) {
        Place place = (Place)((PLACE_HOTBAR + i) % PLACE_OFF_HAND);
        if (catalog_item(catalog, bag->slots[place].item)->places == first_variant) return place;
    }
    return PLACE_COUNT;
}

Stack bag_use_up(const Catalog *catalog, Bag *bag, Place place) {
    ItemId empty = catalog_item(catalog, stack_take(&bag->slots[place], 1).item)->empties_to;
    Stack left = {.item = empty, .count = empty != ITEM_NONE};
    if (!bag->slots[place].count && place < PLACE_OFF_HAND) stack_pour(catalog, &left, &bag->slots[place], 1);
    bag_add(catalog, bag, &left);
    return left;
}

Stats bag_stats(const Catalog *catalog, const Bag *bag) {
    Stats stats = {{[STAT_DAMAGE] = BASE_DAMAGE, [STAT_HEALTH] = BASE_HEALTH}};
    for (GearSlot slot = GEAR_MAIN_HAND; slot < GEAR_SLOT_COUNT; slot++) {
        const Stack *gear = &bag->slots[bag_gear_place(bag, slot)];
        const ItemType *type = catalog_item(catalog, gear->item);
        for (int stat = 0; type->slot == slot && stat < STAT_COUNT; stat++)
            stats.values[stat] += type->modifiers[stat] + gear->bonuses[stat];
    }
    stats.values[STAT_ARMOUR] = MIN(stats.values[STAT_ARMOUR], ARMOUR_MAX);
    return stats;
}

int bag_soften(int damage, int armour) { return MAX((damage * (100 - armour) + 50) / 100, 1); }

static bool reads_from(BagVerb verb) { return verb <= BAG_DESTROY; }

static bool reads_to(BagVerb verb) { return verb == BAG_MOVE || verb == BAG_CONJURE; }

void bag_note_seen(const Bag *bag, BagRequest *request) {
    request->seen_from = reads_from(request->verb) ? bag->slots[request->from] : (Stack){0};
    request->seen_to = reads_to(request->verb) ? bag->slots[request->to] : (Stack){0};
}

/* A tool may have worn a little on the way, and is still the same one. */
static bool is_as_seen(Stack now, Stack seen) {
    seen.wear = MAX(seen.wear, now.wear);
    return stack_same_kind(now, seen);
}

static bool check_place(const Bag *bag, Place place, Error *why) {
    return bag_has_place(bag, place) ||
           FAIL(why, "No %s is open", place < PLACE_FURNACE_IN ? "chest" : "furnace");
}

bool bag_check_seen(const Bag *bag, const BagRequest *request, Error *why) {
    bool from = reads_from(request->verb), to = reads_to(request->verb);
    if ((from && !check_place(bag, request->from, why)) || (to && !check_place(bag, request->to, why)))
        return false;
    if ((from && !is_as_seen(bag->slots[request->from], request->seen_from)) ||
        (to && !is_as_seen(bag->slots[request->to], request->seen_to)))
        return FAIL(why, "That slot has just changed, so nothing was moved");
    if (!from) return true;
    unsigned there = bag->slots[request->from].count;
    if (!there) return FAIL(why, "There is nothing in that slot");
    if (request->verb == BAG_USE || (request->count && request->count <= there)) return true;
    return request->count ? FAIL(why, "That slot holds only %u", there) : FAIL(why, "Choose at least one");
}

static bool move(const Catalog *catalog, Bag *bag, Place from, Place to, int count, Error *why) {
    Stack *source = &bag->slots[from], *target = &bag->slots[to];
    if (from == to) return FAIL(why, "It is there already");
    if (!bag_accepts(catalog, to, source->item, why)) return false;
    if (stack_pour(catalog, source, target, count)) return true;
    if (stack_same_kind(*source, *target) && catalog_item(catalog, source->item)->stack_size > 1)
        return FAIL(why, "That stack is full");
    if (count < source->count) return FAIL(why, "Part of a stack can't swap with something else");
    if (!bag_accepts(catalog, from, target->item, why)) return false;
    Stack swapped = *target;
    *target = *source;
    *source = swapped;
    return true;
}

static bool send(const Catalog *catalog, Bag *bag, Place from, int count, Error *why) {
    PlaceRun first = from < PLACE_HOTBAR ? HOTBAR : POUCH, second = from < PLACE_OFF_HAND ? NOWHERE : HOTBAR;
    if (from < CARRIED_SLOTS && bag->open == USE_CHEST) {
        first = (PlaceRun){PLACE_CHEST, CHEST_SLOTS};
        second = NOWHERE;
    } else if (from < CARRIED_SLOTS && bag->open == USE_FURNACE) {
        ItemId item = bag->slots[from].item;
        const Stack *input = &bag->slots[PLACE_FURNACE_IN];
        bool smelts = catalog_smelting(catalog, item), burns = catalog_item(catalog, item)->fuel_ms;
        if (!smelts && !burns) return FAIL(why, "A furnace can neither smelt nor burn that");
        bool is_fuel = !smelts || (burns && input->count && input->item != item);
        first = (PlaceRun){is_fuel ? PLACE_FURNACE_FUEL : PLACE_FURNACE_IN, 1};
        second = NOWHERE;
    }
    Stack before = bag->slots[from], moving = stack_take(&bag->slots[from], count);
    spread(catalog, bag, &moving, first, second);
    stack_take(&before, count - moving.count);
    bag->slots[from] = before;
    if (moving.count < count) return true;
    return FAIL(why, "There is no room for that%s",
                first.first == PLACE_FURNACE_FUEL ? " in the fuel slot" : "");
}

static bool use(const Catalog *catalog, Bag *bag, Place from, Stack *taken, Stack *spilled, Error *why) {
    Stack *stack = &bag->slots[from];
    const ItemType *type = catalog_item(catalog, stack->item);
    /* The server calls the mod. */
    if (type->usable && !type->heals &&
        (!type->slot || (type->slot == GEAR_MAIN_HAND && from == bag_main_hand(bag))))
        return true;
    if (is_worn(from) || (type->slot == GEAR_MAIN_HAND && from == bag_main_hand(bag))) {
        Stack off = stack_take(stack, stack->count);
        spread(catalog, bag, &off, POUCH, is_worn(from) ? HOTBAR : NOWHERE);
        *stack = off;
        return !off.count || FAIL(why, "Your bag has no room for that");
    }
    if (type->slot) return move(catalog, bag, from, bag_gear_place(bag, type->slot), stack->count, why);
    if (type->missing) return FAIL(why, "The mod that %s came from is not on this server", type->name);
    if (!type->heals && (type->places || type->scoops) && from != bag_main_hand(bag))
        return move(catalog, bag, from, bag_main_hand(bag), stack->count, why);
    if (!type->heals) return FAIL(why, "You can't eat or wear that");
    *taken = *stack;
    taken->count = 1;
    *spilled = bag_use_up(catalog, bag, from);
    return true;
}

static bool conjure(const Catalog *catalog, Bag *bag, const BagRequest *request, Error *why) {
    ItemId item =
        request->index < catalog->items.count ? catalog_current(catalog, (ItemId)request->index) : ITEM_NONE;
    const ItemType *type = catalog_item(catalog, item);
    if (!item || type->missing) return FAIL(why, "There is no such item");
    if (!bag_accepts(catalog, request->to, item, why)) return false;
    bag_replace(catalog, bag, request->to,
                (Stack){.item = item, .count = (uint16_t)CLAMP(request->count, 1, type->stack_size)});
    return true;
}

bool bag_apply(const Catalog *catalog, Bag *bag, const BagRequest *request, Stack *taken, Stack *spilled,
               Error *why) {
    *taken = *spilled = (Stack){0};
    if (!bag_check_seen(bag, request, why)) return false;
    int count = (int)MIN(request->count, UINT16_MAX);
    switch (request->verb) {
    case BAG_MOVE: return move(catalog, bag, request->from, request->to, count, why);
    case BAG_SEND: return send(catalog, bag, request->from, count, why);
    case BAG_USE: return use(catalog, bag, request->from, taken, spilled, why);
    case BAG_CONJURE: return conjure(catalog, bag, request, why);
    case BAG_DROP:
    case BAG_DESTROY: *taken = stack_take(&bag->slots[request->from], count); break;
    case BAG_CLOSE: bag_close(bag); break;
    default: break;
    }
    return true;
}
