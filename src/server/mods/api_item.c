/* hewn.item, and the item that each block is. */
#include "common/base/text.h"
#include "server/mods/declarations.h"
#include "server/mods/runtime.h"

#include <math.h>
#include <string.h>

enum { MODIFIER_MAX = 10000, TIER_MAX = 100, DAY_SECONDS = 86400 };

static uint32_t read_duration(const Fields *fields, const char *key) {
    return (uint32_t)lround(fields_number(fields, key, 0, DAY_SECONDS, 0) * 1000);
}

/* What an item and a block may both have. */
static void read_shared(const Fields *fields, ItemType *type, int usual_stack_size) {
    const char *description = fields_text(fields, "description", ""), *groups[ITEM_GROUPS_MAX];
    text_clean(type->description, sizeof type->description, description, strlen(description));
    type->stack_size = (uint16_t)fields_integer(fields, "stack_size", 1, STACK_SIZE_MAX, usual_stack_size);
    type->fuel_ms = read_duration(fields, "fuel");
    for (int i = 0, count = fields_texts(fields, "groups", groups, ITEM_GROUPS_MAX); i < count; i++)
        type->groups[i] = api_group(fields, "groups", groups[i]);
}

static ItemId define(const Fields *fields, ItemType *type) {
    ModContext *context = api_context(fields->lua);
    Catalog *catalog = &context->registry->catalog;
    ItemId id = catalog_intern(catalog, type->name);
    if (!id) fields_reject(fields, "cannot be added: a world holds %d items", ITEMS_MAX - 1);
    if (!catalog_item(catalog, id)->missing)
        declarations_reject_repeat(fields, registry_defines(context->registry, type->name) ? "block" : "item",
                                   type->name);
    type->rank = context->items_defined++;
    catalog->items.items[id] = *type;
    return id;
}

static void read_icon(const Fields *fields, const char *name, ItemType *type) {
    char own_name[2 * BLOCK_NAME_SIZE];
    text_format(own_name, sizeof own_name, "%s.png", name);
    api_read_texture(fields, "icon", own_name, type->icon);
    if (fields_has(fields, "icon_overlay")) api_read_texture(fields, "icon_overlay", "", type->icon_overlay);
    api_read_tint(fields, "icon_tint", type->tint);
}

static void read_gear(const Fields *fields, ItemType *type) {
    type->tool = (ToolKind)fields_choice(fields, "tool", TOOL_NAMES, TOOL_NONE);
    type->tier = (uint8_t)fields_integer(fields, "tier", 0, TIER_MAX, type->tool != TOOL_NONE);
    type->speed_percent =
        (uint16_t)lround(fields_number(fields, "speed", 0.01, 600, type->tool ? 2 : 1) * 100);
    const char *key = fields_has(fields, "tier") ? "tier" : "speed";
    if (!type->tool && fields_has(fields, key))
        fields_conflict(fields, "has a \"%s\", so it needs a \"tool\"", key);
    type->slot =
        (GearSlot)fields_choice(fields, "slot", GEAR_SLOT_NAMES, type->tool ? GEAR_MAIN_HAND : GEAR_NONE);
    type->durability = (uint16_t)fields_integer(fields, "durability", 0, UINT16_MAX, 0);
    for (int stat = 0; stat < STAT_COUNT; stat++) {
        char bonus[32];
        text_format(bonus, sizeof bonus, "bonus_%s", STAT_NAMES[stat]);
        type->modifiers[stat] = (uint16_t)fields_integer(fields, STAT_NAMES[stat], 0, MODIFIER_MAX, 0);
        type->bonus_max[stat] = (uint8_t)fields_integer(fields, bonus, 0, UINT8_MAX, 0);
        if (!type->slot && (type->modifiers[stat] || type->bonus_max[stat]))
            fields_conflict(fields, "has \"%s\", so it needs the \"slot\" in which that counts",
                            type->modifiers[stat] ? STAT_NAMES[stat] : bonus);
    }
}

int api_declare_item(lua_State *lua) {
    static const char *const KNOWN[] = {"name",
                                        "title",
                                        "description",
                                        "icon",
                                        "icon_tint",
                                        "icon_overlay",
                                        "stack_size",
                                        "groups",
                                        "fuel",
                                        "places",
                                        "empties_to",
                                        "slot",
                                        "damage",
                                        "health",
                                        "armour",
                                        "bonus_damage",
                                        "bonus_health",
                                        "bonus_armour",
                                        "durability",
                                        "tool",
                                        "tier",
                                        "speed",
                                        "heals",
                                        "cooldown",
                                        RUNTIME_ITEM_FIELDS,
                                        NULL};
    Fields fields = fields_open(lua, "item", KNOWN);
    ItemType type = {0};
    const char *name = api_read_name(&fields, type.name), *title = fields_text(&fields, "title", name);
    text_clean(type.title, sizeof type.title, title, strlen(title));
    read_icon(&fields, name, &type);
    read_gear(&fields, &type);
    bool is_unique = type.slot || type.durability;
    read_shared(&fields, &type, is_unique ? 1 : STACK_SIZE_USUAL);
    if (is_unique && type.stack_size > 1)
        fields_conflict(&fields, "is worn or wears out, so its \"stack_size\" must be 1");
    type.heals = (uint16_t)fields_integer(&fields, "heals", 0, MODIFIER_MAX, 0);
    if (type.heals && type.slot) fields_conflict(&fields, "has \"heals\", and cannot both be worn and heal");
    type.cooldown_ms = read_duration(&fields, "cooldown");
    if (fields_has(&fields, "places")) {
        Cell cell = api_read_block(&fields, "places");
        type.places = registry_block(api_context(lua)->registry, cell)->first_variant;
    }
    if (fields_has(&fields, "empties_to")) type.empties_to = api_read_item(&fields, "empties_to");
    runtime_read_item(&fields, define(&fields, &type));
    return 0;
}

void api_read_block_play(const Fields *fields, BlockType *block) {
    block->use = (BlockUse)fields_choice(fields, "use", BLOCK_USE_NAMES, USE_NONE);
    block->tool = (ToolKind)fields_choice(fields, "tool", TOOL_NAMES, TOOL_NONE);
    block->tool_tier = (uint8_t)fields_integer(fields, "tool_tier", 0, TIER_MAX, 0);
    if (block->tool_tier && !block->tool)
        fields_conflict(fields, "has a \"tool_tier\", so it needs a \"tool\"");
    block->damage = (uint16_t)fields_integer(fields, "damage", 0, MODIFIER_MAX, 0);

    if (!fields_flag(fields, "no_item")) {
        ItemType item = {.tint = {255, 255, 255}};
        memcpy(item.name, block->name, sizeof item.name);
        memcpy(item.title, block->title, sizeof item.title);
        read_shared(fields, &item, STACK_SIZE_USUAL);
        if (fields_has(fields, "icon")) api_read_texture(fields, "icon", "", item.icon);
        block->item = define(fields, &item);
    }
    block->loot = api_read_loot(fields, "drops", block->liquid ? ITEM_NONE : block->item);
}

void api_finish_items(ModContext *context) {
    const Registry *registry = context->registry;
    ItemType *items = registry->catalog.items.items;
    for (size_t cell = 1; cell < registry->blocks.count; cell++) {
        const BlockType *block = &registry->blocks.items[cell];
        if (block->item && !block->stands_for) items[block->item].places = block->first_variant;
    }
    for (size_t id = 1; id < registry->catalog.items.count; id++)
        if (items[id].empties_to && registry_block(registry, items[id].places)->liquid)
            items[items[id].empties_to].scoops = true;
}
