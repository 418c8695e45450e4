#include "common/content/registry.h"

#include "common/base/parse.h"
#include "common/base/text.h"

#include <string.h>

Registry *registry_create(void) {
    Registry *registry = mem_alloc(sizeof *registry);
    ARRAY_PUSH(registry->blocks, (BlockType){.name = "air", .title = "Air", .draw = DRAW_NONE});
    return registry;
}

void registry_destroy(Registry *registry) {
    if (!registry) return;
    ARRAY_FREE(registry->blocks);
    free(registry);
}

static size_t index_of(const Registry *registry, const char *name) {
    size_t index = 0;
    while (index < registry->blocks.count && !text_same(registry->blocks.items[index].name, name)) index++;
    return index;
}

bool registry_define(Registry *registry, const BlockType *type, Error *error) {
    size_t index = index_of(registry, type->name);
    if (index == CELL_UNLOADED)
        return FAIL(error, "no room for the block %s: a world holds %d types", type->name, CELL_UNLOADED);
    if (index == registry->blocks.count) ARRAY_PUSH(registry->blocks, *type);
    else registry->blocks.items[index] = *type;
    return true;
}

const BlockType *registry_block(const Registry *registry, Cell cell) {
    static const BlockType UNKNOWN = {.name = "unknown", .title = "Unknown", .missing = true};
    return cell < registry->blocks.count ? &registry->blocks.items[cell] : &UNKNOWN;
}

bool registry_find(const Registry *registry, const char *name, Cell *cell, Error *error) {
    size_t index = index_of(registry, name);
    if (index < registry->blocks.count) {
        *cell = (Cell)index;
        return true;
    }
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < registry->blocks.count; i++)
        suggestion_consider(&suggestion, registry->blocks.items[i].name);
    return FAIL(error, "there is no block \"%s\"%s", name, suggestion.text);
}

bool registry_is_placeable(const Registry *registry, Cell cell) {
    return cell != CELL_AIR && !registry_block(registry, cell)->missing;
}

bool registry_is_texture_name(const char *name) {
    static const char ALLOWED[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    size_t stem = strspn(name, ALLOWED);
    return stem > 0 && text_same(name + stem, ".png");
}
