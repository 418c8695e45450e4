#include "common/protocol/catalog_list.h"

#include "common/content/registry.h"
#include "common/protocol/packing.h"
#include "common/protocol/survival_messages.h"

typedef enum EntryKind { ENTRY_ITEM, ENTRY_GROUP, ENTRY_CRAFT, ENTRY_KIND_COUNT } EntryKind;

static void texture_field(Wire *wire, char name[BLOCK_NAME_SIZE]) {
    wire_text(wire, name, BLOCK_NAME_SIZE);
    wire_require(wire, !*name || registry_is_texture_name(name));
}

static void item_field(Wire *wire, ItemType *type) {
    wire_text(wire, type->name, sizeof type->name);
    wire_text(wire, type->title, sizeof type->title);
    wire_text(wire, type->description, sizeof type->description);
    wire_bool(wire, &type->missing);
    wire_u16(wire, &type->rank);
    texture_field(wire, type->icon);
    wire_bytes(wire, type->tint, sizeof type->tint);
    texture_field(wire, type->icon_overlay);
    wire_u16(wire, &type->stack_size);
    wire_require(wire, type->stack_size > 0);
    for (int i = 0; i < ITEM_GROUPS_MAX; i++) wire_u16(wire, &type->groups[i]);
    wire_u16(wire, &type->places);
    wire_require(wire, type->places != CELL_UNLOADED);
    wire_item(wire, &type->empties_to);
    wire_bool(wire, &type->scoops);
    wire_bool(wire, &type->usable);
    wire_item(wire, &type->stands_for);
    GearSlot slot = wire_choice(wire, type->slot, GEAR_SLOT_COUNT);
    for (int stat = 0; stat < STAT_COUNT; stat++) {
        wire_u16(wire, &type->modifiers[stat]);
        wire_u8(wire, &type->bonus_max[stat]);
    }
    wire_u16(wire, &type->durability);
    ToolKind tool = wire_choice(wire, type->tool, TOOL_KIND_COUNT);
    if (!wire->out) type->slot = slot, type->tool = tool;
    wire_u8(wire, &type->tier);
    wire_u16(wire, &type->speed_percent);
    wire_require(wire, !tool || type->speed_percent > 0);
    wire_u16(wire, &type->heals);
    wire_varint(wire, &type->cooldown_ms);
    wire_varint(wire, &type->fuel_ms);
}

static void count_field(Wire *wire, uint16_t *count) {
    wire_u16(wire, count);
    wire_require(wire, *count > 0 && *count <= STACK_SIZE_MAX);
}

static void craft_field(Wire *wire, Craft *craft) {
    wire_item(wire, &craft->result);
    count_field(wire, &craft->count);
    Station station = wire_choice(wire, craft->station, STATION_COUNT);
    if (!wire->out) craft->station = station;
    wire_varint(wire, &craft->smelt_ms);
    wire_count(wire, &craft->ingredient_count, INGREDIENTS_MAX);
    wire_require(wire, craft->ingredient_count > 0);
    for (Ingredient *at = craft->ingredients; at < craft->ingredients + craft->ingredient_count; at++) {
        wire_item(wire, &at->item);
        wire_u16(wire, &at->group);
        count_field(wire, &at->count);
    }
}

static void end_part(Buffer *plain, CatalogParts *parts) {
    Buffer part = {0};
    packing_compress(buffer_span(plain), &part);
    ARRAY_PUSH(*parts, part);
    buffer_truncate(plain, 0);
}

/* Half the limit leaves room for the largest entry, and for bytes that do not compress. */
static Wire *start_entry(Wire *wire, EntryKind kind, CatalogParts *parts) {
    if (wire->out->size > CATALOG_PART_SIZE_MAX / 2) end_part(wire->out, parts);
    wire_choice(wire, kind, ENTRY_KIND_COUNT);
    return wire;
}

void catalog_list_encode(const Catalog *catalog, CatalogParts *parts) {
    Buffer plain = {0};
    Wire wire = {.out = &plain};
    for (size_t i = 1; i < catalog->items.count; i++)
        item_field(start_entry(&wire, ENTRY_ITEM, parts), &catalog->items.items[i]);
    for (size_t i = 1; i < catalog->groups.count; i++)
        wire_text(start_entry(&wire, ENTRY_GROUP, parts), catalog->groups.items[i].text, BLOCK_NAME_SIZE);
    for (size_t i = 0; i < catalog->crafts.count; i++)
        craft_field(start_entry(&wire, ENTRY_CRAFT, parts), &catalog->crafts.items[i]);
    end_part(&plain, parts);
    buffer_free(&plain);
}

static bool read_entry(Wire *wire, Catalog *catalog) {
    if (MAX(catalog->items.count, MAX(catalog->groups.count, catalog->crafts.count)) >= ITEMS_MAX)
        return false;
    ItemType item = {0};
    GroupName group = {""};
    Craft craft = {0};
    EntryKind kind = wire_choice(wire, 0, ENTRY_KIND_COUNT);
    if (kind == ENTRY_ITEM) item_field(wire, &item);
    else if (kind == ENTRY_GROUP) wire_text(wire, group.text, sizeof group.text);
    else craft_field(wire, &craft);
    if (wire->in.failed) return false;
    if (kind == ENTRY_ITEM) ARRAY_PUSH(catalog->items, item);
    else if (kind == ENTRY_GROUP) ARRAY_PUSH(catalog->groups, group);
    else ARRAY_PUSH(catalog->crafts, craft);
    return true;
}

bool catalog_list_decode(Span part, Catalog *catalog, Error *error) {
    Buffer plain = {0};
    bool ok = packing_expand(part, CATALOG_PART_SIZE_MAX, &plain);
    for (Wire wire = {.in = {.rest = buffer_span(&plain)}}; ok && wire.in.rest.size;)
        ok = read_entry(&wire, catalog);
    buffer_free(&plain);
    return ok || FAIL(error, "a malformed list of items");
}
