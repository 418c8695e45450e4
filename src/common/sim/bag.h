/** @file
 *  What a player carries, with whatever they have open, and the rules for moving it about. The client runs
 *  these rules to predict, and the server to decide. No function here makes or loses an item unless it says
 *  so, and one that fails changes nothing. Its error is a sentence for the player.
 */
#pragma once

#include "common/content/catalog.h"

enum { BAG_SLOTS = 24, BAG_COLUMNS = 6, HOTBAR_SLOTS = 9, CHEST_SLOTS = 36, FURNACE_SLOTS = 3 };

/** One slot. The values are stored, and on the wire. */
typedef enum Place {
    PLACE_BAG,
    PLACE_HOTBAR = PLACE_BAG + BAG_SLOTS,
    PLACE_OFF_HAND = PLACE_HOTBAR + HOTBAR_SLOTS,
    PLACE_HEAD,
    PLACE_BODY,
    PLACE_FEET,
    CARRIED_SLOTS,
    PLACE_CHEST = CARRIED_SLOTS,
    PLACE_FURNACE_IN = PLACE_CHEST + CHEST_SLOTS,
    PLACE_FURNACE_FUEL,
    PLACE_FURNACE_OUT,
    PLACE_COUNT
} Place;

enum {
    WORN_SLOTS = CARRIED_SLOTS - PLACE_OFF_HAND,
    BASE_HEALTH = 100,
    BASE_DAMAGE = 5,
    /** Each point of armour stops one in a hundred of a blow, up to this many. */
    ARMOUR_MAX = 80,
};

/** All zero is an empty slot. */
typedef struct Stack {
    ItemId item;
    uint16_t count;
    uint16_t wear; /**< Uses so far, out of the item's durability. */
    uint16_t bonuses[STAT_COUNT];
} Stack;

typedef struct Bag {
    Stack slots[PLACE_COUNT];
    int selected;  /**< The hotbar slot that is the main hand. */
    BlockUse open; /**< None, or a chest, furnace or workbench. The slots of any other are empty. */
} Bag;

typedef struct Stats {
    int values[STAT_COUNT];
} Stats;

typedef enum BagVerb {
    BAG_MOVE,    /**< `count` from `from` to `to`: moves, merges, or swaps whole stacks. */
    BAG_SEND,    /**< `count` from `from` across: into or out of what is open, else between bag and hotbar. */
    BAG_USE,     /**< Eats, wears or takes off `from`; a block is taken in hand. */
    BAG_DROP,    /**< `count` from `from` into the world. */
    BAG_DESTROY, /**< `count` from `from`. */
    BAG_CRAFT,   /**< The recipe `index`, `count` times. */
    BAG_CONJURE, /**< In creative mode, `count` of the item `index` in place of what is at `to`. */
    BAG_CLOSE,
    BAG_VERB_COUNT
} BagVerb;

typedef struct BagRequest {
    BagVerb verb;
    Place from, to;
    uint32_t count, index;
    /** What the player saw in the two slots. If either holds something else by now, nothing is moved. */
    Stack seen_from, seen_to;
} BagRequest;

/** True if the two differ at most in their counts. */
bool stack_same_kind(Stack a, Stack b);

/** Splits off up to `count`. */
Stack stack_take(Stack *stack, int count);

/** Moves as much of `from` as merges into `to`, or fits there if it is empty. Returns how many. */
int stack_pour(const Catalog *catalog, Stack *from, Stack *to, int most);

static inline Place bag_main_hand(const Bag *bag) { return (Place)(PLACE_HOTBAR + bag->selected); }

/** The slot in which gear counts. `slot` is not GEAR_NONE. */
Place bag_gear_place(const Bag *bag, GearSlot slot);

/** False for the slots of something that is not open. */
bool bag_has_place(const Bag *bag, Place place);

/** Forgets what is open. */
void bag_close(Bag *bag);

/** Checks that a kind of item may be put in a slot. */
bool bag_accepts(const Catalog *catalog, Place place, ItemId item, Error *why);

/** Puts as much as fits into the hotbar and the bag, onto stacks first. The rest stays in `stack`. */
void bag_add(const Catalog *catalog, Bag *bag, Stack *stack);

/** For creative mode: puts a stack in a slot. What was there moves aside if there is room, unless it is a
 * single block. */
void bag_replace(const Catalog *catalog, Bag *bag, Place place, Stack stack);

/** The first slot of the hotbar or the bag whose item places a block, or PLACE_COUNT. The main hand wins. */
Place bag_find_block(const Catalog *catalog, const Bag *bag, Cell first_variant);

/** Uses up one of a stack, and leaves what that empties to. Returns what there is no room for. */
Stack bag_use_up(const Catalog *catalog, Bag *bag, Place place);

/** Base values, plus the modifiers and bonuses of all gear that is in its slot. */
Stats bag_stats(const Catalog *catalog, const Bag *bag);

/** What is left of a blow after armour: at least 1. */
int bag_soften(int damage, int armour);

/** Fills in what a request's slots hold now. */
void bag_note_seen(const Bag *bag, BagRequest *request);

/** Checks that a request's slots exist, and still hold what the player saw. */
bool bag_check_seen(const Bag *bag, const BagRequest *request, Error *why);

/** Carries out a request, as far as the slots go. What is dropped, destroyed or eaten comes out in `taken`,
 *  and what there is no room for in `spilled`. BAG_CRAFT is left to crafting.h. */
bool bag_apply(const Catalog *catalog, Bag *bag, const BagRequest *request, Stack *taken, Stack *spilled,
               Error *why);
