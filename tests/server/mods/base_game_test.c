/* The design of mods/base as a whole: what can be had, and that nothing comes free. */
#include "common/sim/bag.h"
#include "common/sim/digging.h"
#include "support/test_mods.h"

#include <math.h>

enum { ITEMS_ROOM = 1024 };

static const Catalog *catalog;

/* Loads the base game, and a mod with this source. */
static void load(const char *source) {
    REQUIRE_OK(test_mods_load(source, &error));
    catalog = &declared.registry->catalog;
    REQUIRE(catalog->items.count <= ITEMS_ROOM);
}

static ItemId id_of(const char *name) {
    char full[BLOCK_NAME_SIZE];
    text_format(full, sizeof full, "base:%s", name);
    ItemId id;
    REQUIRE_OK(catalog_find(catalog, full, &id, &error));
    return id;
}

static const ItemType *piece(const char *material, const char *shape) {
    char name[BLOCK_NAME_SIZE];
    text_format(name, sizeof name, "%s_%s", material, shape);
    return catalog_item(catalog, id_of(name));
}

/* ---- What a player can come by, from bare hands ---- */

static bool owned[ITEMS_ROOM];

static void take_loot(LootRange loot) {
    for (uint32_t i = loot.first; i < loot.first + loot.count; i++)
        owned[catalog->loot.items[i].item] |= catalog->loot.items[i].chance > 0;
}

static void dig(Cell cell) {
    const BlockType *block = registry_block(declared.registry, cell);
    Error why;
    for (ItemId held = ITEM_NONE; held < catalog->items.count; held++) {
        if ((held && !owned[held]) || !digging_is_possible(declared.registry, cell, held, &why)) continue;
        if (block->liquid) owned[catalog_filled(catalog, held, cell)] = true;
        else take_loot(block->loot);
    }
}

static void dig_the_land(void) {
    const Materials *materials = &declared.recipe.materials;
    const Cell everywhere[] = {materials->stone, materials->soil, materials->turf, materials->water};
    for (size_t i = 0; i < COUNT_OF(everywhere); i++) dig(everywhere[i]);
    for (const Biome *biome = declared.recipe.biomes.items;
         biome < declared.recipe.biomes.items + declared.recipe.biomes.count; biome++) {
        const Cell cover[] = {biome->top, biome->top_patches, biome->soil,
                              biome->bed, biome->bed_patches, biome->water_top};
        for (size_t i = 0; i < COUNT_OF(cover); i++) dig(cover[i]);
        for (int i = 0; i < biome->strata_count; i++) dig(biome->strata[i]);
    }
    for (size_t i = 0; i < declared.recipe.ores.count; i++) dig(declared.recipe.ores.items[i].block);
    for (size_t i = 0; i < declared.recipe.plants.count; i++) dig(declared.recipe.plants.items[i].block);
    for (size_t i = 0; i < declared.recipe.pools.count; i++) {
        dig(declared.recipe.pools.items[i].liquid);
        dig(declared.recipe.pools.items[i].lining);
    }
    for (size_t i = 0; i < declared.recipe.trees.count; i++) {
        dig(declared.recipe.trees.items[i].trunk[1]);
        dig(declared.recipe.trees.items[i].limb[1]);
        dig(declared.recipe.trees.items[i].leaves);
    }
}

static void farm(void) {
    for (ItemId id = 1; id < catalog->items.count; id++)
        for (Cell crop = catalog_item(catalog, id)->places; owned[id] && crop;
             crop = registry_block(declared.registry, crop)->grows_to)
            dig(crop);
}

static bool owns(Ingredient ingredient) {
    for (ItemId id = 1; id < catalog->items.count; id++)
        if (owned[id] && catalog_matches(catalog, ingredient, id)) return true;
    return false;
}

static void craft_all(void) {
    const bool has_station[STATION_COUNT] = {true, owned[id_of("workbench")], owned[id_of("furnace")]};
    for (size_t i = 0; i < catalog->crafts.count; i++) {
        const Craft *craft = &catalog->crafts.items[i];
        bool can = has_station[craft->station];
        for (uint32_t k = 0; can && k < craft->ingredient_count; k++) can = owns(craft->ingredients[k]);
        owned[craft->result] |= can;
    }
}

static void play_to_the_end(void) {
    for (size_t i = 0; i < declared.registry->creatures.count; i++)
        take_loot(declared.registry->creatures.items[i].loot);
    bool before[ITEMS_ROOM];
    do {
        memcpy(before, owned, sizeof owned);
        dig_the_land();
        farm();
        craft_all();
    } while (memcmp(before, owned, sizeof owned) != 0);
}

TEST(every_item_can_be_had_in_survival_from_bare_hands) {
    static const char *const CREATIVE_ONLY[] = {"water", "lava", "coal_ore", "diamond_ore"};
    load("");
    play_to_the_end();
    for (size_t i = 0; i < COUNT_OF(CREATIVE_ONLY); i++) {
        ck_assert_msg(!owned[id_of(CREATIVE_ONLY[i])], "%s can be had", CREATIVE_ONLY[i]);
        owned[id_of(CREATIVE_ONLY[i])] = true;
    }
    for (ItemId id = 1; id < catalog->items.count; id++)
        ck_assert_msg(owned[id], "%s cannot be had", catalog_item(catalog, id)->name);
}

TEST(every_item_is_good_for_something) {
    load("");
    for (ItemId id = 1; id < catalog->items.count; id++) {
        const ItemType *item = catalog_item(catalog, id);
        bool useful = item->places || item->slot || item->heals || item->scoops;
        for (size_t i = 0; i < catalog->crafts.count; i++)
            for (uint32_t k = 0; k < catalog->crafts.items[i].ingredient_count; k++)
                useful |= catalog_matches(catalog, catalog->crafts.items[i].ingredients[k], id);
        ck_assert_msg(useful, "%s has no use", item->name);
    }
}

/* ---- Nothing from nothing ----
 * If items can be priced so that no step yields more than it costs, then no chain of steps does. Prices are
 * raised until that holds; those in a loop that gains rise for ever. */

static double prices[ITEMS_ROOM];

static bool exceeds(double yield, double cost) { return yield > cost * (1 + 1e-9); }

static double cheapest(Ingredient ingredient) {
    double least = INFINITY;
    for (ItemId id = 1; id < catalog->items.count; id++)
        if (catalog_matches(catalog, ingredient, id)) least = fmin(least, prices[id]);
    return least * ingredient.count;
}

static bool reprice_craft(const Craft *craft) {
    double cost = 0;
    for (uint32_t i = 0; i < craft->ingredient_count; i++) cost += cheapest(craft->ingredients[i]);
    double yield = prices[craft->result] * craft->count;
    if (!exceeds(yield, cost)) return false;
    for (uint32_t i = 0; i < craft->ingredient_count; i++) {
        Ingredient ingredient = craft->ingredients[i];
        double share = cheapest(ingredient) + (yield - cost) / craft->ingredient_count;
        for (ItemId id = 1; id < catalog->items.count; id++)
            if (catalog_matches(catalog, ingredient, id))
                prices[id] = fmax(prices[id], share / ingredient.count);
    }
    return true;
}

/* For placing an item, and digging it up at once. */
static bool reprice_drops(ItemId placed) {
    LootRange range = registry_block(declared.registry, catalog_item(catalog, placed)->places)->loot;
    const Loot *lines = catalog->loot.items + range.first;
    double yield = 0;
    for (uint32_t i = 0; i < range.count; i++)
        yield += prices[lines[i].item] * lines[i].chance * (lines[i].least + lines[i].most) / 2;
    if (!exceeds(yield, prices[placed])) return false;
    prices[placed] = yield;
    return true;
}

/* Returns the name of an item that a loop multiplies, or "". */
static const char *free_item(void) {
    for (ItemId id = 1; id < catalog->items.count; id++) prices[id] = 1;
    ItemId rising = ITEM_NONE;
    for (int round = 0; round < 200; round++) {
        rising = ITEM_NONE;
        for (size_t i = 0; i < catalog->crafts.count; i++)
            if (reprice_craft(&catalog->crafts.items[i])) rising = catalog->crafts.items[i].result;
        for (ItemId id = 1; id < catalog->items.count; id++)
            if (reprice_drops(id)) rising = id;
        if (!rising) return "";
    }
    return catalog_item(catalog, rising)->name;
}

TEST(no_loop_of_recipes_and_drops_gains_items) {
    load("");
    ck_assert_str_eq(free_item(), "");
}

TEST(a_loop_that_gains_would_be_noticed) {
    load("hewn.recipe { result = 'base:log', ingredients = { ['group:planks'] = 3 } }");
    ck_assert_str_ne(free_item(), "");
    load("hewn.block { name = 'bush', drops = { 'bush', { item = 'base:apple', chance = 0.01 } } }");
    ck_assert_str_eq(free_item(), "gems:bush");
}

/* ---- The tables themselves ---- */

TEST(a_dug_building_block_comes_back_as_itself_or_as_dirt) {
    load("");
    for (ItemId id = 1; id < catalog->items.count; id++) {
        const BlockType *block = registry_block(declared.registry, catalog_item(catalog, id)->places);
        if (block->item != id || block->liquid || block->decays || block->shape == SHAPE_PLANT) continue;
        if (id == id_of("coal_ore") || id == id_of("diamond_ore")) continue;
        ck_assert_msg(block->loot.count == 1, "%s", block->name);
        Loot loot = catalog->loot.items[block->loot.first];
        bool same = loot.item == id || (block->soil && loot.item == id_of("dirt"));
        ck_assert_msg(same && loot.least == 1 && loot.most == 1 && loot.chance >= 1, "%s", block->name);
    }
}

static void require_texture(const char *file) {
    ck_assert_msg(!*file || file_exists(path_join(path_of_asset("textures").text, file).text), "no %s", file);
}

TEST(every_texture_that_a_block_or_an_item_names_exists) {
    load("");
    for (size_t cell = 1; cell < declared.registry->blocks.count; cell++)
        for (int face = 0; face < FACE_COUNT; face++)
            require_texture(declared.registry->blocks.items[cell].textures[face]);
    for (ItemId id = 1; id < catalog->items.count; id++) {
        require_texture(catalog_item(catalog, id)->icon);
        require_texture(catalog_item(catalog, id)->icon_overlay);
    }
}

TEST(each_tier_of_tool_is_faster_stronger_and_lasts_longer) {
    static const char *const TIERS[] = {"wood", "stone", "iron", "diamond"};
    static const char *const TOOLS[] = {"pickaxe", "axe", "shovel", "sword"};
    load("");
    for (size_t tool = 0; tool < COUNT_OF(TOOLS); tool++)
        for (size_t tier = 1; tier < COUNT_OF(TIERS); tier++) {
            const ItemType *old = piece(TIERS[tier - 1], TOOLS[tool]), *new = piece(TIERS[tier], TOOLS[tool]);
            ck_assert_int_eq(new->tier, old->tier + 1);
            ck_assert_int_gt(new->speed_percent, old->speed_percent);
            ck_assert_int_gt(new->durability, old->durability);
            ck_assert_int_gt(new->modifiers[STAT_DAMAGE], old->modifiers[STAT_DAMAGE]);
        }
}

TEST(each_suit_protects_better_and_the_best_stays_below_the_limit) {
    static const char *const SUITS[] = {"leather", "iron", "diamond"};
    static const char *const PIECES[] = {"helmet", "breastplate", "boots"};
    load("");
    const ItemType *shield = piece("diamond", "shield");
    int most = shield->modifiers[STAT_ARMOUR] + shield->bonus_max[STAT_ARMOUR];
    for (size_t i = 0; i < COUNT_OF(PIECES); i++) {
        for (size_t suit = 1; suit < COUNT_OF(SUITS); suit++) {
            const ItemType *old = piece(SUITS[suit - 1], PIECES[i]), *new = piece(SUITS[suit], PIECES[i]);
            ck_assert_int_gt(new->modifiers[STAT_ARMOUR], old->modifiers[STAT_ARMOUR]);
            ck_assert_int_gt(new->durability, old->durability);
        }
        const ItemType *best = piece("diamond", PIECES[i]);
        most += best->modifiers[STAT_ARMOUR] + best->bonus_max[STAT_ARMOUR];
    }
    ck_assert_int_lt(most, ARMOUR_MAX);
}

/* Or scrolling through the hotbar would cost health. */
TEST(nothing_in_the_main_hand_adds_health) {
    load("");
    for (ItemId id = 1; id < catalog->items.count; id++) {
        const ItemType *item = catalog_item(catalog, id);
        REQUIRE(item->slot != GEAR_MAIN_HAND ||
                !(item->modifiers[STAT_HEALTH] || item->bonus_max[STAT_HEALTH]));
    }
}
