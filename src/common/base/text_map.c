#include "common/base/text_map.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <string.h>

struct TextMapEntry {
    TextMapEntry *next;
    void *value;
    char text[];
};

void text_map_free(TextMap *map) {
    for (size_t i = 0; i < map->capacity; i++)
        for (TextMapEntry *entry = map->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            free(entry);
        }
    free(map->buckets);
    *map = (TextMap){0};
}

/* The link that leads to the entry, or that ends its chain. */
static TextMapEntry **link_to(const TextMap *map, const char *text) {
    TextMapEntry **link = &map->buckets[text_hash(text) & (map->capacity - 1)];
    while (*link && strcmp((*link)->text, text) != 0) link = &(*link)->next;
    return link;
}

void *text_map_get(const TextMap *map, const char *text) {
    const TextMapEntry *entry = map->count ? *link_to(map, text) : NULL;
    return entry ? entry->value : NULL;
}

static void grow(TextMap *map) {
    TextMap old = *map;
    map->capacity = MAX(2 * old.capacity, 16);
    map->buckets = mem_alloc(map->capacity * sizeof(TextMapEntry *));
    for (size_t i = 0; i < old.capacity; i++)
        for (TextMapEntry *entry = old.buckets[i], *next; entry; entry = next) {
            next = entry->next;
            entry->next = NULL;
            *link_to(map, entry->text) = entry;
        }
    free(old.buckets);
}

void text_map_put(TextMap *map, const char *text, void *value) {
    if (map->count == map->capacity) grow(map);
    TextMapEntry **link = link_to(map, text);
    if (!*link) {
        size_t size = strlen(text) + 1;
        *link = mem_alloc(sizeof **link + size);
        memcpy((*link)->text, text, size);
        map->count++;
    }
    (*link)->value = value;
}

void text_map_remove(TextMap *map, const char *text) {
    if (!map->count) return;
    TextMapEntry **link = link_to(map, text), *entry = *link;
    if (!entry) return;
    *link = entry->next;
    free(entry);
    map->count--;
}

void **text_map_values(const TextMap *map) {
    void **values = mem_alloc((map->count + 1) * sizeof(void *)), **end = values;
    for (size_t i = 0; i < map->capacity; i++)
        for (const TextMapEntry *entry = map->buckets[i]; entry; entry = entry->next) *end++ = entry->value;
    return values;
}
