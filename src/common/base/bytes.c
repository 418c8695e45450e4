#include "common/base/bytes.h"

#include "common/base/memory.h"

#include <assert.h>
#include <endian.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { VARINT_SIZE_MAX = 10 };

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

void buffer_truncate(Buffer *buffer, size_t size) {
    assert(size <= buffer->size);
    buffer->size = size;
    if (buffer->data) buffer->data[size] = 0;
}

uint8_t *buffer_extend(Buffer *buffer, size_t size) {
    size_t needed = buffer->size + size + 1;
    if (!buffer->data || needed > buffer->capacity)
        buffer->data = mem_reserve(buffer->data, &buffer->capacity, needed, 1);
    buffer->size += size;
    buffer->data[buffer->size] = 0;
    return buffer->data + buffer->size - size;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t size) {
    if (size) memcpy(buffer_extend(buffer, size), bytes, size);
}

/* With room for the longest, a number is written before its size counts. */
static uint8_t *room_for_number(Buffer *buffer) {
    size_t needed = buffer->size + VARINT_SIZE_MAX + 1;
    if (!buffer->data || needed > buffer->capacity)
        buffer->data = mem_reserve(buffer->data, &buffer->capacity, needed, 1);
    return buffer->data + buffer->size;
}

void buffer_put(Buffer *buffer, uint64_t value, size_t size) {
    assert(size <= sizeof value);
    uint8_t *out = room_for_number(buffer);
    for (size_t i = 0; i < sizeof value; i++) out[i] = (uint8_t)(value >> (8 * i));
    buffer->size += size;
    out[size] = 0;
}

void buffer_put_varint(Buffer *buffer, uint64_t value) {
    uint8_t *out = room_for_number(buffer);
    size_t size = 0;
    for (; value >= 0x80; value >>= 7) out[size++] = (uint8_t)(value | 0x80);
    out[size++] = (uint8_t)value;
    buffer->size += size;
    out[size] = 0;
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length <= 0) return;
    va_start(arguments, format);
    vsnprintf((char *)buffer_extend(buffer, (size_t)length), (size_t)length + 1, format, arguments);
    va_end(arguments);
}

Span reader_take(Reader *reader, size_t size) {
    if (size > reader->rest.size) reader->failed = true;
    if (reader->failed || !size) return (Span){0};
    Span taken = {reader->rest.data, size};
    reader->rest = (Span){taken.data + size, reader->rest.size - size};
    return taken;
}

uint64_t reader_get(Reader *reader, size_t size) {
    bool has_eight = reader->rest.size >= sizeof(uint64_t);
    Span bytes = reader_take(reader, size);
    uint64_t value = 0;
    /* One load and a mask are quicker than a loop whose length differs from call to call. */
    if (has_eight && bytes.size && bytes.size <= sizeof value) {
        memcpy(&value, bytes.data, sizeof value);
        return le64toh(value) & UINT64_MAX >> 8 * (sizeof value - bytes.size);
    }
    for (size_t i = 0; i < bytes.size; i++) value |= (uint64_t)bytes.data[i] << (8 * i);
    return value;
}

uint64_t reader_varint(Reader *reader, uint64_t most) {
    uint64_t value = 0;
    for (size_t i = 0; !reader->failed && i < MIN(reader->rest.size, VARINT_SIZE_MAX); i++) {
        uint64_t byte = reader->rest.data[i];
        value |= (byte & 0x7f) << 7 * i;
        if (byte & 0x80) continue;
        reader_take(reader, i + 1);
        if (value <= most) return value;
        break;
    }
    reader->failed = true;
    return 0;
}
