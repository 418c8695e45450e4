#include "tamper.h"

#include "common/base/parse.h"

#include <enet/enet.h>

bool mischief_set(Mischief *mischief, char *words, Error *error) {
    enum { GARBLE, REPEAT, ALTER, REPLAY };
    static const char *const KINDS[] = {"garble", "repeat", "alter", "replay", NULL};
    int kind;
    int64_t percent, channel = 0;
    if (!parse_choice(parse_word(&words), KINDS, &kind, error) ||
        !parse_integer(parse_word(&words), 0, 100, &percent, error) ||
        (kind >= ALTER && !parse_integer(parse_word(&words), 0, CHANNEL_COUNT - 1, &channel, error)))
        return false;
    double *shares[] = {&mischief->garble, &mischief->repeat, mischief->alter, mischief->replay};
    shares[kind][channel] = (double)percent / 100;
    return true;
}

static bool happens(Tamperer *tamperer, double share) {
    return share > 0 && random_unit(&tamperer->random) < share;
}

static void flip_bit(Tamperer *tamperer, uint8_t *bytes, size_t size) {
    uint64_t bit = random_next(&tamperer->random);
    if (size) bytes[bit / 8 % size] ^= (uint8_t)(1U << bit % 8);
}

static void keep(Buffer *copy, Span bytes) {
    buffer_truncate(copy, 0);
    buffer_append(copy, bytes.data, bytes.size);
}

static void copy_packet(Tamperer *tamperer, const Mischief *mischief, Channel channel, Span packet,
                        Buffer *out) {
    Buffer *earlier = &tamperer->packets[channel];
    if (!earlier->size || !happens(tamperer, mischief->replay[channel])) keep(earlier, packet);
    buffer_append(out, (uint8_t[]){(uint8_t)(earlier->size >> 8), (uint8_t)earlier->size}, 2);
    buffer_append(out, earlier->data, earlier->size);
    if (happens(tamperer, mischief->alter[channel]))
        flip_bit(tamperer, out->data + out->size - earlier->size, earlier->size);
}

/* Copies one of ENet's commands. Returns false, having taken nothing, at a fragment or at what is no command.
 */
static bool copy_command(Tamperer *tamperer, const Mischief *mischief, Reader *reader, Buffer *out) {
    Reader ahead = *reader;
    int kind = ahead.rest.size ? ahead.rest.data[0] & ENET_PROTOCOL_COMMAND_MASK : 0;
    if (!kind || kind >= ENET_PROTOCOL_COMMAND_COUNT || kind == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT)
        return false;
    Span head = reader_take(&ahead, enet_protocol_command_size((enet_uint8)kind));
    if (ahead.failed) return false;
    if (kind == ENET_PROTOCOL_COMMAND_SEND_RELIABLE || kind == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE) {
        /* Both end with the size of their packet. */
        Span packet = reader_take(&ahead, (size_t)head.data[head.size - 2] << 8 | head.data[head.size - 1]);
        if (ahead.failed || head.data[1] >= CHANNEL_COUNT) return false;
        buffer_append(out, head.data, head.size - 2);
        copy_packet(tamperer, mischief, (Channel)head.data[1], packet, out);
    } else {
        buffer_append(out, head.data, head.size);
    }
    *reader = ahead;
    return true;
}

Span tamperer_apply(Tamperer *tamperer, const Mischief *mischief, Span datagram, Buffer *out) {
    Reader reader = {.rest = datagram};
    bool has_time = datagram.size && datagram.data[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME;
    Span header = reader_take(&reader, MIN(datagram.size, has_time ? 4U : 2U));
    buffer_append(out, header.data, header.size);
    while (copy_command(tamperer, mischief, &reader, out)) continue;
    buffer_append(out, reader.rest.data, reader.rest.size);

    if (happens(tamperer, mischief->garble)) flip_bit(tamperer, out->data, out->size);
    if (happens(tamperer, mischief->repeat)) return buffer_span(&tamperer->datagram);
    keep(&tamperer->datagram, datagram);
    return (Span){0};
}

void tamperer_free(Tamperer *tamperer) {
    buffer_free(&tamperer->datagram);
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) buffer_free(&tamperer->packets[channel]);
}
