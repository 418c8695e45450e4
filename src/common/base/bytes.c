#include "common/base/bytes.h"

#include "common/base/memory.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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

void buffer_put(Buffer *buffer, uint64_t value, size_t size) {
    uint8_t *out = buffer_extend(buffer, size);
    for (size_t i = 0; i < size; i++) out[i] = (uint8_t)(value >> (8 * i));
}

void buffer_put_varint(Buffer *buffer, uint64_t value) {
    size_t size = 1;
    for (uint64_t rest = value >> 7; rest; rest >>= 7) size++;
    uint8_t *out = buffer_extend(buffer, size);
    for (; value >= 0x80; value >>= 7) *out++ = (uint8_t)(value | 0x80);
    *out = (uint8_t)value;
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
    Span bytes = reader_take(reader, size);
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size; i++) value |= (uint64_t)bytes.data[i] << (8 * i);
    return value;
}

uint64_t reader_varint(Reader *reader, uint64_t most) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint64_t byte = reader_get(reader, 1);
        value |= (byte & 0x7f) << shift;
        if (byte & 0x80) continue;
        if (value <= most && !reader->failed) return value;
        break;
    }
    reader->failed = true;
    return 0;
}
