#include "server/connection/content_packets.h"

#include "common/protocol/block_list.h"
#include "common/protocol/catalog_list.h"
#include "common/protocol/creature_list.h"
#include "common/protocol/messages.h"

/* Frees the payload. */
static void add(ContentPackets *packets, MessageType type, Buffer *payload) {
    Buffer packet = {0};
    message_encode(&(Message){.type = type, .payload = buffer_span(payload)}, &packet);
    ARRAY_PUSH(*packets, packet);
    buffer_free(payload);
}

ContentPackets content_packets_encode(const Registry *registry) {
    ContentPackets packets = {0};
    for (size_t first = CELL_AIR + 1; first < registry->blocks.count; first += BLOCK_LIST_TYPES) {
        Buffer list = {0};
        block_list_encode(registry->blocks.items + first,
                          MIN(registry->blocks.count - first, BLOCK_LIST_TYPES), &list);
        add(&packets, MSG_BLOCK_TYPES, &list);
    }
    CatalogParts parts = {0};
    catalog_list_encode(&registry->catalog, &parts);
    for (size_t i = 0; i < parts.count; i++) add(&packets, MSG_CATALOG, &parts.items[i]);
    ARRAY_FREE(parts);
    for (size_t i = 0; i < registry->creatures.count; i++) {
        Buffer type = {0};
        creature_list_encode(&registry->creatures.items[i], &type);
        add(&packets, MSG_CREATURE_TYPE, &type);
    }
    return packets;
}

void content_packets_free(ContentPackets *packets) {
    for (size_t i = 0; i < packets->count; i++) buffer_free(&packets->items[i]);
    ARRAY_FREE(*packets);
}
