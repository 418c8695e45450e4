#include "common/net/mailbox.h"

#include "common/base/datagrams.h"
#include "common/base/memory.h"
#include "common/net/courier.h"

#include <enet/enet.h>
#include <string.h>

enum {
    /* A client seldom has more than one or two waiting. */
    SLOTS_OF_A_CLIENT = 4,
    /* More than any MTU that a host accepts, and whole lines of the processor's cache. */
    SLOT_BYTES = 1472,
};

_Static_assert(SLOT_BYTES >= (int)ENET_HOST_DEFAULT_MTU, "a slot holds any datagram of ours");

struct Mailbox {
    int descriptor;
    bool may_read;
    Courier *courier; /* NULL for a client, whose datagrams are too few to gather. */
    size_t slot_count, count, next;
    uint8_t *slots;
    Envelope envelopes[];
};

static _Thread_local Mailbox *opened;

Mailbox *mailbox_create(int descriptor, bool serves_many) {
    size_t slot_count = serves_many ? DATAGRAMS_PER_CALL : SLOTS_OF_A_CLIENT;
    Mailbox *mailbox = mem_alloc(sizeof *mailbox + slot_count * sizeof(Envelope));
    mailbox->descriptor = descriptor;
    mailbox->courier = serves_many ? courier_create(descriptor) : NULL;
    mailbox->slot_count = slot_count;
    mailbox->slots = mem_alloc(slot_count * SLOT_BYTES);
    return mailbox;
}

void mailbox_destroy(Mailbox *mailbox) {
    if (mailbox->courier) courier_destroy(mailbox->courier);
    free(mailbox->slots);
    free(mailbox);
}

void mailbox_open(Mailbox *mailbox, bool may_read) {
    mailbox->may_read = may_read;
    opened = mailbox;
}

void mailbox_close(Mailbox *mailbox) {
    opened = NULL;
    if (mailbox->courier) courier_dispatch(mailbox->courier);
}

bool mailbox_has_unread(const Mailbox *mailbox) { return mailbox->next < mailbox->count; }

static Mailbox *mailbox_of(ENetSocket socket) {
    return opened && opened->descriptor == socket ? opened : NULL;
}

__attribute__((weak)) int enet_socket_send(ENetSocket socket, const ENetAddress *address,
                                           const ENetBuffer *buffers, size_t count) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++) size += buffers[i].dataLength;
    uint8_t alone[ENET_PROTOCOL_MAXIMUM_MTU];
    if (!address || size > sizeof alone) return -1;
    Mailbox *mailbox = mailbox_of(socket);
    Courier *courier = mailbox ? mailbox->courier : NULL;
    uint8_t *bytes = courier ? courier_add(courier, (Address){address->host, address->port}, size) : alone;
    for (size_t i = 0, at = 0; i < count; at += buffers[i++].dataLength)
        if (buffers[i].dataLength) memcpy(bytes + at, buffers[i].data, buffers[i].dataLength);
    if (!courier) datagrams_send(socket, &(Envelope){address->host, address->port, alone, size}, 1);
    return (int)size;
}

/* The first goes straight to where ENet wants it. Slots left free show that the socket is empty, which saves
 * the call that would find it so. */
static void refill(Mailbox *mailbox, const ENetBuffer *first) {
    for (size_t i = 0; i < mailbox->slot_count; i++)
        mailbox->envelopes[i] = (Envelope){.bytes = i ? mailbox->slots + i * SLOT_BYTES : first->data,
                                           .size = MIN(SLOT_BYTES, first->dataLength)};
    mailbox->next = 0;
    mailbox->count = datagrams_receive(mailbox->descriptor, mailbox->envelopes, mailbox->slot_count);
    mailbox->may_read = mailbox->count == mailbox->slot_count;
}

static int hand_out(Envelope envelope, ENetAddress *from, const ENetBuffer *buffer) {
    if (!envelope.size || envelope.size > buffer->dataLength) return -1;
    if (envelope.bytes != buffer->data) memcpy(buffer->data, envelope.bytes, envelope.size);
    if (from) *from = (ENetAddress){envelope.host, envelope.port};
    return (int)envelope.size;
}

/* As ENet's own, it returns 0 for none, and without a mailbox -1 for one that is too large. It uses only the
 * first buffer. */
__attribute__((weak)) int enet_socket_receive(ENetSocket socket, ENetAddress *address, ENetBuffer *buffers,
                                              size_t count) {
    if (!count) return -1;
    Mailbox *mailbox = mailbox_of(socket);
    if (!mailbox) {
        Envelope envelope = {.bytes = buffers->data, .size = buffers->dataLength};
        return datagrams_receive(socket, &envelope, 1) ? hand_out(envelope, address, buffers) : 0;
    }
    if (!mailbox_has_unread(mailbox) && mailbox->may_read) refill(mailbox, buffers);
    if (!mailbox_has_unread(mailbox)) return 0;
    Envelope envelope = mailbox->envelopes[mailbox->next++];
    /* A 0 or a -1 would end ENet's reading, so one that is empty or too large comes as a byte of nonsense. */
    if (!envelope.size) envelope.bytes[envelope.size++] = 0;
    return hand_out(envelope, address, buffers);
}
