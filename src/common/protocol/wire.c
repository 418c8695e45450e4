#include "common/protocol/wire.h"

#include "common/base/text.h"

#include <string.h>

void wire_require(Wire *wire, bool condition) {
    if (!condition) wire->in.failed = true;
}

void wire_bool(Wire *wire, bool *value) {
    if (wire->out) buffer_put(wire->out, *value, 1);
    else *value = reader_varint(&wire->in, 1);
}

void wire_u8(Wire *wire, uint8_t *value) {
    if (wire->out) buffer_put(wire->out, *value, 1);
    else *value = (uint8_t)reader_get(&wire->in, 1);
}

void wire_u16(Wire *wire, uint16_t *value) {
    if (wire->out) buffer_put(wire->out, *value, 2);
    else *value = (uint16_t)reader_get(&wire->in, 2);
}

void wire_u64(Wire *wire, uint64_t *value) {
    if (wire->out) buffer_put(wire->out, *value, 8);
    else *value = reader_get(&wire->in, 8);
}

void wire_count(Wire *wire, uint32_t *value, uint32_t most) {
    if (wire->out) buffer_put_varint(wire->out, *value);
    else *value = (uint32_t)reader_varint(&wire->in, most);
}

void wire_varint(Wire *wire, uint32_t *value) { wire_count(wire, value, UINT32_MAX); }

void wire_triple(Wire *wire, int32_t values[3], int32_t limit) {
    for (int i = 0; i < 3; i++) {
        uint32_t zigzag = zigzag_encode((uint32_t)values[i]);
        wire_count(wire, &zigzag, (uint32_t)limit * 2);
        if (!wire->out) values[i] = (int32_t)zigzag_decode(zigzag);
    }
}

void wire_double(Wire *wire, double *value, double limit) {
    union {
        double number;
        uint64_t bits;
    } pun = {*value};
    wire_u64(wire, &pun.bits);
    if (wire->out) return;
    wire_require(wire, fabs(pun.number) <= limit);
    *value = wire->in.failed ? 0 : pun.number;
}

void wire_vec3(Wire *wire, Vec3 *value, double limit) {
    for (int a = 0; a < 3; a++) wire_double(wire, &value->axis[a], limit);
}

void wire_bytes(Wire *wire, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) wire_u8(wire, &bytes[i]);
}

void wire_span(Wire *wire, Span *span) {
    uint32_t size = (uint32_t)span->size;
    wire_varint(wire, &size);
    if (wire->out) buffer_append(wire->out, span->data, size);
    else *span = reader_take(&wire->in, size);
}

void wire_text(Wire *wire, char *text, size_t size) {
    Span span = {(const uint8_t *)text, strlen(text)};
    wire_span(wire, &span);
    wire_require(wire, span.size < size);
    if (!wire->out) text_clean(text, size, (const char *)span.data, span.size);
}

uint32_t wire_choice(Wire *wire, uint32_t value, uint32_t count) {
    wire_count(wire, &value, count - 1);
    return value;
}
