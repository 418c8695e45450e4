/** @file
 *  The field types of the protocol. Each function writes its field if the wire has a buffer and reads it
 *  otherwise, so one description of a message serves both ways. Writing leaves the field untouched.
 */
#pragma once

#include "common/base/bytes.h"
#include "common/world/coords.h"

typedef struct Wire {
    Buffer *out;
    Reader in;
} Wire;

/** Fails the read unless `condition` holds. */
void wire_require(Wire *wire, bool condition);

void wire_bool(Wire *wire, bool *value);
void wire_u8(Wire *wire, uint8_t *value);
void wire_u16(Wire *wire, uint16_t *value);
void wire_u64(Wire *wire, uint64_t *value);

/** A varint of at most `most`. */
void wire_count(Wire *wire, uint32_t *value, uint32_t most);

/** One of `count` values of an enumeration. Returns what was read, or else `value`. */
uint32_t wire_choice(Wire *wire, uint32_t value, uint32_t count);

void wire_varint(Wire *wire, uint32_t *value);

/** Three zigzag varints, each within `limit` of 0. */
void wire_triple(Wire *wire, int32_t values[3], int32_t limit);

/** A finite double within `limit` of 0. */
void wire_double(Wire *wire, double *value, double limit);

/** Three finite doubles, each within `limit` of 0. */
void wire_vec3(Wire *wire, Vec3 *value, double limit);

void wire_bytes(Wire *wire, uint8_t *bytes, size_t size);

/** Bytes after their length. When read, they stay in the packet. */
void wire_span(Wire *wire, Span *span);

/** Text of fewer than `size` bytes after its length. It is cleaned as it is read. */
void wire_text(Wire *wire, char *text, size_t size);
