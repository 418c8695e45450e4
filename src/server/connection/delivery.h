/** @file
 *  Brings clients the world's content: the registry, the list of assets, and the assets that each lacks. All
 *  of it goes on the world channel, so it keeps its place among chunks, changes and bags.
 */
#pragma once

#include "common/content/registry.h"
#include "common/net/host.h"
#include "common/protocol/asset_list.h"

typedef ARRAY(Buffer) Packets;

/** What every client gets, encoded once. All zero is empty. The owner calls content_free(). */
typedef struct Content {
    uint32_t revision;
    size_t item_count;
    Packets registry, asset_list;
    const AssetList *assets;
} Content;

/** Makes the next revision. The assets must last as long as it does. */
void content_update(Content *content, const Registry *registry, const AssetList *assets);

void content_free(Content *content);

/** How far one client has come. Start with only `skips_assets` set. The owner calls delivery_free(). */
typedef struct Delivery {
    bool skips_assets;
    bool has_registry; /**< The client has answered the latest revision, so it speaks in its terms. */
    bool is_complete;  /**< It has that revision's assets too. */
    uint32_t first_unasked;
    ARRAY(uint32_t) wanted;
    size_t files_sent, bytes_sent; /**< The latter of the next file. */
} Delivery;

/** Sends a revision, and gives up what was left of the one before. */
void delivery_start(Delivery *delivery, const Content *content, NetPeer *peer);

/** Takes a Fetch or a Ready. A client may ask for each asset once a revision. */
bool delivery_receive(Delivery *delivery, const Content *content, const Message *message, Error *error);

/** Sends as much of what the client has asked for as its link has room for. */
void delivery_pump(Delivery *delivery, const Content *content, NetPeer *peer, double now);

void delivery_free(Delivery *delivery);
