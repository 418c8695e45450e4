#include "common/net/seal.h"

_Static_assert(DATAGRAM_LIMIT + SEAL_OVERHEAD == 1200, "a sealed unreliable packet stays within 1,200 bytes");

/* At a million packets a second, the number would reach the channel's bits after 2,000 years. */
static uint64_t nonce_of(bool from_server, Channel channel, uint64_t number) {
    return (uint64_t)from_server << 60 | (uint64_t)channel << 56 | number;
}

void seal_close(Seal *seal, Channel channel, Span message, uint8_t *out) {
    uint64_t number = seal->sent[channel]++;
    for (int i = 0; i < SEAL_NUMBER_SIZE; i++) out[i] = (uint8_t)(number >> 8 * i);
    noise_encrypt(&seal->sending, nonce_of(seal->side == FROM_SERVER, channel, number), (Span){0}, message,
                  out + SEAL_NUMBER_SIZE);
}

/* Works out the whole number from its low bits, and says whether a packet may have it. */
static bool is_fresh(const Seal *seal, Channel channel, uint32_t low_bits, uint64_t *number) {
    uint64_t next = seal->next[channel];
    uint32_t ahead = low_bits - (uint32_t)next, age = ~ahead;
    *number = next + ahead;
    if (channel != CHANNEL_MOTION) return ahead == 0;
    if (ahead <= INT32_MAX) return true;
    *number = next - 1 - age;
    return age < SEAL_WINDOW && age < next && !(seal->window >> age & 1);
}

static void note_opened(Seal *seal, Channel channel, uint64_t number) {
    uint64_t advance = number < seal->next[channel] ? 0 : number + 1 - seal->next[channel];
    seal->next[channel] += advance;
    if (channel != CHANNEL_MOTION) return;
    seal->window = advance < SEAL_WINDOW ? seal->window << advance : 0;
    seal->window |= (uint64_t)1 << (seal->next[channel] - 1 - number);
}

bool seal_open(Seal *seal, Channel channel, uint8_t *packet, size_t size, Span *message) {
    if (channel >= CHANNEL_COUNT || size < SEAL_OVERHEAD) return false;
    Reader reader = {.rest = {packet, size}};
    uint64_t number;
    if (!is_fresh(seal, channel, (uint32_t)reader_get(&reader, SEAL_NUMBER_SIZE), &number) ||
        !noise_decrypt(&seal->receiving, nonce_of(seal->side != FROM_SERVER, channel, number), (Span){0},
                       reader.rest, packet + SEAL_NUMBER_SIZE))
        return false;
    note_opened(seal, channel, number);
    *message = (Span){packet + SEAL_NUMBER_SIZE, size - SEAL_OVERHEAD};
    return true;
}
