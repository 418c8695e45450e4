/** @file
 *  Allocation and growable arrays. Running out of memory ends the program, so no caller checks for
 *  NULL. Everything returned here is released with free().
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

/** Returns `size` zeroed bytes. */
void *mem_alloc(size_t size) __attribute__((returns_nonnull));

/** Resizes a block, which may be NULL. New bytes are not zeroed. */
void *mem_resize(void *block, size_t size) __attribute__((returns_nonnull));

/** Returns a copy of `size` bytes. */
void *mem_duplicate(const void *bytes, size_t size) __attribute__((returns_nonnull));

/** Returns `items` with room for `needed` items, and updates `*capacity`. */
void *mem_reserve(void *items, size_t *capacity, size_t needed, size_t item_size)
    __attribute__((returns_nonnull));

/** Closes the gap left by `removed` items at `index`, keeping the order, and updates `*count`. */
void mem_remove(void *items, size_t *count, size_t index, size_t removed, size_t item_size);

/** A growable array. All zero is empty. */
#define ARRAY(Type)                                           \
    struct {                                                  \
        Type *items; /* NOLINT(bugprone-macro-parentheses) */ \
        size_t count, capacity;                               \
    }

#define ARRAY_ITEM_SIZE(array) sizeof(__typeof__((array).items[0])[1])

#define ARRAY_RESERVE(array, needed) \
    ((array).items = mem_reserve((array).items, &(array).capacity, needed, ARRAY_ITEM_SIZE(array)))

#define ARRAY_PUSH(array, ...) \
    (ARRAY_RESERVE(array, (array).count + 1), (array).items[(array).count++] = (__VA_ARGS__))

#define ARRAY_REMOVE(array, index, removed) \
    mem_remove((array).items, &(array).count, index, removed, ARRAY_ITEM_SIZE(array))

#define ARRAY_FREE(array) (free((array).items), (array).items = NULL, (array).count = (array).capacity = 0)
