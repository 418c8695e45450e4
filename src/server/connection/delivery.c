#include "server/connection/delivery.h"

#include "common/protocol/block_list.h"
#include "common/protocol/catalog_list.h"
#include "common/protocol/creature_list.h"

/* Frees the payload. */
static void add(Packets *packets, MessageType type, Buffer *payload) {
    Buffer packet = {0};
    message_encode(&(Message){.type = type, .payload = buffer_span(payload)}, &packet);
    ARRAY_PUSH(*packets, packet);
    buffer_free(payload);
}

static Packets encode_registry(const Registry *registry) {
    Packets packets = {0};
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

static Packets encode_asset_list(const AssetList *assets) {
    Packets packets = {0};
    for (size_t first = 0; first < assets->count; first += ASSET_LIST_ENTRIES) {
        Buffer list = {0};
        asset_list_encode(assets->items + first, MIN(assets->count - first, ASSET_LIST_ENTRIES), &list);
        add(&packets, MSG_ASSET_LIST, &list);
    }
    return packets;
}

void content_update(Content *content, const Registry *registry, const AssetList *assets) {
    content_free(content);
    *content = (Content){content->revision + 1, registry->catalog.items.count, encode_registry(registry),
                         encode_asset_list(assets), assets};
}

static void packets_free(Packets *packets) {
    for (size_t i = 0; i < packets->count; i++) buffer_free(&packets->items[i]);
    ARRAY_FREE(*packets);
}

void content_free(Content *content) {
    packets_free(&content->registry);
    packets_free(&content->asset_list);
}

static void send_all(NetPeer *peer, const Packets *packets) {
    for (size_t i = 0; i < packets->count; i++) net_send_paced(peer, buffer_span(&packets->items[i]));
}

void delivery_start(Delivery *delivery, const Content *content, NetPeer *peer) {
    delivery_free(delivery);
    *delivery = (Delivery){.skips_assets = delivery->skips_assets};
    send_all(peer, &content->registry);
    if (!delivery->skips_assets) send_all(peer, &content->asset_list);
    net_send(peer, &(Message){.type = MSG_CONTENT, .revision = content->revision});
}

static bool take_wishes(Delivery *delivery, const AssetList *assets, const FetchMessage *fetch,
                        Error *error) {
    for (uint32_t bit = 0; bit < 8 * fetch->size; bit++) {
        uint32_t index = fetch->first + bit;
        if (!(fetch->bits[bit / 8] >> bit % 8 & 1)) continue;
        if (index >= assets->count) return FAIL(error, "a request for a file that is not listed");
        if (index < delivery->first_unasked)
            return FAIL(error, "a request for a file twice, or out of order");
        delivery->first_unasked = index + 1;
        ARRAY_PUSH(delivery->wanted, index);
    }
    return true;
}

bool delivery_receive(Delivery *delivery, const Content *content, const Message *message, Error *error) {
    bool is_fetch = message->type == MSG_FETCH;
    /* It has crossed a newer revision on the way, which the client will answer too. */
    if ((is_fetch ? message->fetch.revision : message->revision) != content->revision) return true;
    delivery->has_registry = true;
    if (is_fetch) return take_wishes(delivery, content->assets, &message->fetch, error);
    delivery->is_complete = true;
    return true;
}

static void fill_piece(Delivery *delivery, const AssetList *assets, Buffer *piece) {
    while (piece->size < ASSET_PIECE_SIZE && delivery->files_sent < delivery->wanted.count) {
        const Buffer *file = &assets->items[delivery->wanted.items[delivery->files_sent]].bytes;
        size_t size = MIN(file->size - delivery->bytes_sent, ASSET_PIECE_SIZE - piece->size);
        buffer_append(piece, file->data + delivery->bytes_sent, size);
        delivery->bytes_sent += size;
        if (delivery->bytes_sent < file->size) continue;
        delivery->files_sent++;
        delivery->bytes_sent = 0;
    }
}

void delivery_pump(Delivery *delivery, const Content *content, NetPeer *peer, double now) {
    Buffer piece = {0};
    while (delivery->files_sent < delivery->wanted.count && net_has_room(peer, now)) {
        fill_piece(delivery, content->assets, &piece);
        net_send(peer, &(Message){.type = MSG_ASSET_BYTES, .payload = buffer_span(&piece)});
        buffer_truncate(&piece, 0);
    }
    buffer_free(&piece);
}

void delivery_free(Delivery *delivery) { ARRAY_FREE(delivery->wanted); }
