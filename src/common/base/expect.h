/** @file
 *  Asks for memory before it is needed. A crowd's data does not fit the processor's cache, and a loop over it
 *  would otherwise spend most of its time waiting for one line after another.
 */
#pragma once

#include <stddef.h>

/** Any address will do, even NULL. */
static inline void mem_expect_line(const void *address) {
    __builtin_prefetch(address);
    /* GCC takes a function that only prefetches for one without effect, and removes the calls to it. */
    __asm__ volatile("");
}

static inline void mem_expect(const void *start, size_t size) {
    enum { LINE_BYTES = 64 };
    for (size_t at = 0; at < size; at += LINE_BYTES) mem_expect_line((const char *)start + at);
    if (size) mem_expect_line((const char *)start + size - 1);
}
