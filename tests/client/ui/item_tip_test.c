#include "client/ui/item_tip.h"
#include "support/test.h"

static Catalog catalog;

static ItemId declare(const char *name, ItemType type) {
    if (!catalog.items.count) catalog = catalog_empty();
    ItemId item = catalog_intern(&catalog, name);
    text_copy(type.name, sizeof type.name, name);
    catalog.items.items[item] = type;
    return item;
}

static const char *facts_of(Stack stack) {
    static char text[1024];
    ItemFacts facts = item_facts(&catalog, stack);
    size_t length = 0;
    for (int i = 0; i < facts.count; i++, length = strlen(text))
        text_format(text + length, sizeof text - length, "%s|", facts.lines[i].text);
    return text;
}

TEST(a_tooltip_keeps_rolled_bonuses_apart_from_modifiers) {
    ItemId helmet = declare("t:helmet", (ItemType){.slot = GEAR_HEAD,
                                                   .modifiers[STAT_ARMOUR] = 10,
                                                   .bonus_max = {0, 5, 3},
                                                   .durability = 200,
                                                   .stack_size = 1});
    ck_assert_str_eq(facts_of((Stack){helmet, 1, .wear = 30, .bonuses[STAT_ARMOUR] = 2}),
                     "Slot: Head|+10% armour|Bonus: +2% armour|Stops 12% of each blow|"
                     "Uses left: 170 of 200|Does not stack|");
    REQUIRE_CONTAINS(facts_of((Stack){.item = helmet}), "Bonus: up to +5 health|Bonus: up to +3% armour|");
    catalog_free(&catalog);
}

TEST(a_tooltip_has_room_for_an_item_that_does_everything) {
    ItemId all = declare("t:all", (ItemType){.description = "100%s",
                                             .slot = GEAR_FEET,
                                             .modifiers = {1, 2, 3},
                                             .durability = 5,
                                             .tool = TOOL_AXE,
                                             .tier = 2,
                                             .speed_percent = 650,
                                             .heals = 40,
                                             .cooldown_ms = 1500,
                                             .fuel_ms = 8000,
                                             .stack_size = 10});
    const char *facts = facts_of((Stack){all, 1, .wear = 9, .bonuses = {1, 1, 1}});
    REQUIRE_CONTAINS(facts, "100%s|Slot: Feet|+1 damage|+2 health|");
    REQUIRE_CONTAINS(facts,
                     "|Heals 40|Cooldown: 1.5 s|Tier 2 axe, digs 6.5\u00d7 as fast|Fuel: burns for 8 s|"
                     "Uses left: 0 of 5|Stacks to 10|");
    catalog_free(&catalog);
}

TEST(a_tooltip_names_an_item_whose_mod_is_gone_and_says_that_it_is_kept) {
    catalog = catalog_empty();
    ItemId ruby = catalog_intern(&catalog, "gems:ruby");
    ck_assert_str_eq(item_title(&catalog, ruby), "gems:ruby");
    REQUIRE_CONTAINS(facts_of((Stack){.item = ruby, .count = 4}), "It is kept");
    catalog_free(&catalog);
}
