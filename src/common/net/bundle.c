#include "common/net/bundle.h"

/* No message has this type. */
enum { BUNDLE_MARK = 0, SIZE_BYTES_MAX = 2 };

bool bundle_add(Bundle *bundle, Channel channel, Span message) {
    if (bundle->count && channel != bundle->channel) return false;
    if (MAX(bundle->bytes.size, 1) + SIZE_BYTES_MAX + message.size > DATAGRAM_LIMIT) return false;
    if (!bundle->count++) buffer_put(&bundle->bytes, BUNDLE_MARK, 1);
    bundle->channel = channel;
    buffer_put_varint(&bundle->bytes, message.size);
    buffer_append(&bundle->bytes, message.data, message.size);
    return true;
}

Span bundle_packet(const Bundle *bundle) {
    Span whole = buffer_span(&bundle->bytes), rest = whole;
    bundle_open(&rest);
    Span first = bundle_take(&rest);
    return rest.size || (first.size && first.data[0] == BUNDLE_MARK) ? whole : first;
}

void bundle_clear(Bundle *bundle) {
    bundle->count = 0;
    buffer_truncate(&bundle->bytes, 0);
}

void bundle_free(Bundle *bundle) {
    buffer_free(&bundle->bytes);
    bundle->count = 0;
}

bool bundle_open(Span *packet) {
    if (!packet->size || packet->data[0] != BUNDLE_MARK) return false;
    *packet = (Span){packet->data + 1, packet->size - 1};
    return true;
}

Span bundle_take(Span *rest) {
    Reader reader = {.rest = *rest};
    Span message = reader_take(&reader, reader_varint(&reader, DATAGRAM_LIMIT));
    *rest = reader.failed ? (Span){0} : reader.rest;
    return message;
}
