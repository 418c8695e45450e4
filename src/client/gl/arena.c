#include "client/gl/arena.h"

enum { FIRST_CAPACITY = 1 << 12 };

void arena_free(Arena *arena) {
    glDeleteTextures(1, &arena->texture);
    glDeleteBuffers(1, &arena->buffer);
    ARRAY_FREE(arena->gaps);
}

void arena_release(Arena *arena, ArenaRange range) {
    if (!range.count) return;
    ARRAY_PUSH(arena->gaps, range);
    ArenaRange *gaps = arena->gaps.items;
    size_t at = arena->gaps.count - 1;
    for (; at > 0 && gaps[at - 1].first > range.first; at--) gaps[at] = gaps[at - 1];
    gaps[at] = range;
    for (size_t left = at + 1; left-- > (at ? at - 1 : 0);) {
        if (left + 1 == arena->gaps.count || gaps[left].first + gaps[left].count != gaps[left + 1].first)
            continue;
        gaps[left].count += gaps[left + 1].count;
        ARRAY_REMOVE(arena->gaps, left + 1, 1);
    }
}

static bool grow(Arena *arena) {
    uint32_t doubled = MAX(arena->capacity * 2, FIRST_CAPACITY), capacity = MIN(doubled, arena->limit);
    if (capacity <= arena->capacity) return false;

    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)(capacity * arena->item_size), NULL, GL_DYNAMIC_DRAW);
    if (arena->capacity) {
        glBindBuffer(GL_COPY_READ_BUFFER, arena->buffer);
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0,
                            (GLsizeiptr)(arena->capacity * arena->item_size));
        glDeleteTextures(1, &arena->texture);
        glDeleteBuffers(1, &arena->buffer);
    }
    arena->buffer = buffer;
    arena->texture = texture_create(arena->unit, GL_TEXTURE_BUFFER);
    glTexBuffer(GL_TEXTURE_BUFFER, arena->format, buffer);
    arena_release(arena, (ArenaRange){arena->capacity, capacity - arena->capacity});
    arena->capacity = capacity;
    return true;
}

bool arena_allocate(Arena *arena, uint32_t count, ArenaRange *range) {
    do {
        for (size_t i = 0; i < arena->gaps.count; i++) {
            ArenaRange *gap = &arena->gaps.items[i];
            if (gap->count < count) continue;
            *range = (ArenaRange){gap->first, count};
            *gap = (ArenaRange){gap->first + count, gap->count - count};
            if (!gap->count) ARRAY_REMOVE(arena->gaps, i, 1);
            return true;
        }
    } while (grow(arena));
    return false;
}

void arena_write(const Arena *arena, size_t offset, size_t size, const void *bytes) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, arena->buffer);
    glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, bytes);
}
