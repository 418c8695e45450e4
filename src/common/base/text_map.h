/** @file
 *  A hash table from text to a pointer that is not NULL. It copies the text, and does not own the rest.
 */
#pragma once

#include <stddef.h>

typedef struct TextMapEntry TextMapEntry;

/** All zero is empty. The owner calls text_map_free(). */
typedef struct TextMap {
    TextMapEntry **buckets;
    size_t count, capacity;
} TextMap;

void text_map_free(TextMap *map);

void *text_map_get(const TextMap *map, const char *text);

/** Adds or replaces an entry. */
void text_map_put(TextMap *map, const char *text, void *value);

/** Removes an entry, if there is one. */
void text_map_remove(TextMap *map, const char *text);

/** Returns the `count` values, in no order. The caller frees the array. */
void **text_map_values(const TextMap *map);
