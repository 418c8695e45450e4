/** @file
 *  Building and reading bytes. All outside bytes pass through Reader. Numbers are little-endian, and a
 *  varint is LEB128.
 */
#pragma once

#include "common/base/error.h"

#include <stddef.h>
#include <stdint.h>

/** A view of bytes that someone else owns. */
typedef struct Span {
    const uint8_t *data;
    size_t size;
} Span;

/** Growable bytes, with a 0 after the last. All zero is empty. The owner calls buffer_free(). */
typedef struct Buffer {
    uint8_t *data;
    size_t size, capacity;
} Buffer;

void buffer_free(Buffer *buffer);

/** Keeps the first `size` bytes. */
void buffer_truncate(Buffer *buffer, size_t size);

/** Adds `size` bytes for the caller to fill. The pointer lasts until the buffer next grows. */
uint8_t *buffer_extend(Buffer *buffer, size_t size);

void buffer_append(Buffer *buffer, const void *bytes, size_t size);

/** Appends the low `size` bytes of `value`. */
void buffer_put(Buffer *buffer, uint64_t value, size_t size);

void buffer_put_varint(Buffer *buffer, uint64_t value);

/** Folds a two's complement number so that small ones of either sign make short varints. */
static inline uint32_t zigzag_encode(uint32_t bits) { return bits >> 31 ? ~(bits << 1) : bits << 1; }

static inline uint32_t zigzag_decode(uint32_t zigzag) { return zigzag & 1 ? ~(zigzag >> 1) : zigzag >> 1; }

void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

static inline const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? (const char *)buffer->data : "";
}

static inline Span buffer_span(const Buffer *buffer) { return (Span){buffer->data, buffer->size}; }

/** Reading past the end sets `failed` and yields zeros, so one check after the last read is enough. */
typedef struct Reader {
    Span rest;
    bool failed;
} Reader;

/** Returns the next `size` bytes, or an empty span if there are fewer. */
Span reader_take(Reader *reader, size_t size);

/** Reads a number of `size` bytes. */
uint64_t reader_get(Reader *reader, size_t size);

/** Reads a varint, and fails if it is above `most`. */
uint64_t reader_varint(Reader *reader, uint64_t most);
