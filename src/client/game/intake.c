#include "client/game/intake.h"

#include "common/protocol/block_list.h"
#include "common/protocol/catalog_list.h"
#include "common/protocol/creature_list.h"

#include <string.h>

/* Sums up a run of messages, so that a reload rebuilds nothing that it has left as it was. */
typedef struct Digest {
    AssetHash so_far, last;
} Digest;

struct Intake {
    Registry *registry;
    AssetList assets;
    Digest registry_digest, assets_digest;
    uint32_t revision;
};

static void digest_add(Digest *digest, Span payload) {
    AssetHash pair[] = {digest->so_far, asset_hash(payload)};
    digest->so_far = asset_hash((Span){(const uint8_t *)pair, sizeof pair});
}

/* Starts the next run. Returns true if the one that ends differs from the one before. */
static bool digest_end(Digest *digest) {
    bool differs = memcmp(&digest->so_far, &digest->last, sizeof digest->last) != 0;
    *digest = (Digest){.last = digest->so_far};
    return differs;
}

Intake *intake_create(void) {
    Intake *intake = mem_alloc(sizeof *intake);
    intake->registry = registry_create();
    return intake;
}

void intake_destroy(Intake *intake) {
    registry_destroy(intake->registry);
    asset_list_free(&intake->assets);
    free(intake);
}

static void swap_registry(Client *client) {
    Intake *intake = client->intake;
    if (digest_end(&intake->registry_digest)) {
        herd_change_kinds(&client->herd, client->world->registry, intake->registry);
        client_world_set_registry(client->world, intake->registry);
        client->content_revision++;
    } else {
        registry_destroy(intake->registry);
    }
    intake->registry = registry_create();
}

static void ask_for(Client *client, const AssetIndices *wanted) {
    for (size_t i = 0; i < wanted->count;) {
        Message message = {.type = MSG_FETCH, .fetch = {client->intake->revision, .first = wanted->items[i]}};
        FetchMessage *fetch = &message.fetch;
        for (; i < wanted->count && wanted->items[i] - fetch->first < 8 * FETCH_BYTES_MAX; i++) {
            uint32_t bit = wanted->items[i] - fetch->first;
            fetch->bits[bit / 8] |= (uint8_t)(1U << bit % 8);
            fetch->size = bit / 8 + 1;
        }
        link_send(client->link, &message);
    }
}

static void report_ready(Client *client) {
    link_send(client->link, &(Message){.type = MSG_READY, .revision = client->intake->revision});
}

static bool on_content(Client *client, uint32_t revision, Error *error) {
    Intake *intake = client->intake;
    AssetProgress before = asset_store_progress(client->assets);
    intake->revision = revision;
    swap_registry(client);
    if (!asset_store_expect(client->assets, &intake->assets, error)) return false;
    bool assets_differ = digest_end(&intake->assets_digest) || before.bytes_fetched < before.bytes_wanted;
    const AssetIndices *wanted = asset_store_wanted(client->assets);
    ask_for(client, wanted);
    if (wanted->count) return true;
    client->content_revision += assets_differ;
    report_ready(client);
    return true;
}

static bool on_asset_bytes(Client *client, Span bytes, Error *error) {
    if (!asset_store_receive(client->assets, bytes, error)) return false;
    AssetProgress progress = asset_store_progress(client->assets);
    if (progress.bytes_fetched < progress.bytes_wanted) return true;
    client->content_revision++;
    report_ready(client);
    return true;
}

uint32_t intake_revision(const Intake *intake) { return intake->revision; }

bool intake_receive(Client *client, const Message *message, Error *error) {
    Intake *intake = client->intake;
    client->fetched_at = client->now;
    if (message->type == MSG_CONTENT) return on_content(client, message->revision, error);
    Span payload = message->payload;
    if (message->type == MSG_ASSET_BYTES) return on_asset_bytes(client, payload, error);
    digest_add(message->type == MSG_ASSET_LIST ? &intake->assets_digest : &intake->registry_digest, payload);
    switch (message->type) {
    case MSG_BLOCK_TYPES: return block_list_decode(payload, intake->registry, error);
    case MSG_CATALOG: return catalog_list_decode(payload, &intake->registry->catalog, error);
    case MSG_CREATURE_TYPE: return creature_list_decode(payload, intake->registry, error);
    default: return asset_list_decode(payload, &intake->assets, error);
    }
}
