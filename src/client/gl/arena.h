/** @file
 *  One large GPU buffer of equal items that shaders read as a buffer texture. It hands out ranges, and
 *  grows when it is full.
 */
#pragma once

#include "client/gl/texture.h"
#include "common/base/memory.h"

typedef struct ArenaRange {
    uint32_t first, count;
} ArenaRange;

/** Start with `unit`, `format`, `item_size` and `limit` set. The owner calls arena_free(). */
typedef struct Arena {
    TextureUnit unit;
    GLenum format;
    size_t item_size;
    uint32_t limit; /**< The most items that it may grow to. */
    GLuint buffer, texture;
    uint32_t capacity;
    ARRAY(ArenaRange) gaps; /**< In order, and never touching. */
} Arena;

void arena_free(Arena *arena);

/** Returns false if there is no room for `count` items. */
bool arena_allocate(Arena *arena, uint32_t count, ArenaRange *range);

void arena_release(Arena *arena, ArenaRange range);

/** Both `offset` and `size` are in bytes. */
void arena_write(const Arena *arena, size_t offset, size_t size, const void *bytes);
