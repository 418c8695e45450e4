#include "common/base/memory.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

static void *checked(void *block, size_t size) {
    if (block) return block;
    fprintf(stderr, "out of memory while asking for %zu bytes\n", size);
    abort();
}

void *mem_alloc(size_t size) { return checked(calloc(1, MAX(size, 1)), size); }

void *mem_resize(void *block, size_t size) { return checked(realloc(block, MAX(size, 1)), size); }

void *mem_duplicate(const void *bytes, size_t size) {
    void *copy = mem_resize(NULL, size);
    if (size) memcpy(copy, bytes, size);
    return copy;
}

void *mem_reserve(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (items && needed <= *capacity) return items;
    *capacity = MAX(MAX(needed, *capacity * 2), 4);
    return mem_resize(items, *capacity * item_size);
}

void mem_remove(void *items, size_t *count, size_t index, size_t removed, size_t item_size) {
    assert(index + removed <= *count);
    if (!removed) return;
    char *gap = (char *)items + index * item_size;
    *count -= removed;
    memmove(gap, gap + removed * item_size, (*count - index) * item_size);
}
