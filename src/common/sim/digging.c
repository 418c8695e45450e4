#include "common/sim/digging.h"

static const ItemType *humblest_tool(const Catalog *catalog, const BlockType *block) {
    const ItemType *best = NULL;
    for (const ItemType *item = catalog->items.items; item < catalog->items.items + catalog->items.count;
         item++)
        if (item->tool == block->tool && item->tier >= block->tool_tier && (!best || item->tier < best->tier))
            best = item;
    return best;
}

bool digging_is_possible(const Registry *registry, Cell cell, ItemId held, Error *why) {
    const BlockType *block = registry_block(registry, cell);
    const ItemType *item = catalog_item(&registry->catalog, held);
    if (block->missing) return FAIL(why, "%s is kept as it is until its mod is back", block->name);
    if (block->liquid && block->variant) return FAIL(why, "Only still %s can be scooped up", block->title);
    if (block->liquid)
        return catalog_filled(&registry->catalog, held, block->first_variant) ||
               FAIL(why, "%s takes an empty bucket", block->title);
    if (!block->tool_tier || (item->tool == block->tool && item->tier >= block->tool_tier)) return true;
    const ItemType *needed = humblest_tool(&registry->catalog, block);
    return needed ? FAIL(why, "%s takes a better tool: %s at least", block->title, needed->title)
                  : FAIL(why, "No tool can dig %s", block->title);
}

double digging_seconds(const Registry *registry, Cell cell, ItemId held) {
    const BlockType *block = registry_block(registry, cell);
    const ItemType *item = catalog_item(&registry->catalog, held);
    bool suits = item->tool != TOOL_NONE && item->tool == block->tool;
    return (double)block->hardness_percent / (suits ? item->speed_percent : 100);
}
