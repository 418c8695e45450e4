/** @file
 *  Keeps one client's far land in step with where its player is and with what is built: coarse tiles first,
 *  and within a level the nearest.
 */
#pragma once

#include "server/connection/stream.h"
#include "server/game/far/atlas.h"

/** All zero wants nothing. The owner calls far_stream_free(). */
typedef struct FarStream {
    FarView wanted; /**< The owner sets this. */
    FarView view;
    int finest;
    Vec3 anchor;
    ChunkMap held;                 /**< Of FarHeld, by far_key(). */
    ARRAY(struct FarHeld *) order; /**< Those that are in view from the anchor. */
    size_t cursor;                 /**< The client has those before it as they were at `moment`. */
    uint64_t moment;
    bool is_hurried;
    RateBucket plan_rate, resend_rate;
} FarStream;

void far_stream_free(FarStream *stream);

/** Has the client brought up to the present, whatever the usual pace of refreshing. */
void far_stream_hurry(FarStream *stream);

/** Sends what is due, as far as the link has room. It sends nothing while `near` has chunks to send. */
void far_stream_pump(FarStream *stream, const Stream *near, Atlas *atlas, NetPeer *peer, Vec3 player,
                     double now);

/** True if the last pump left nothing to send. */
bool far_stream_is_complete(const FarStream *stream, const Stream *near, Vec3 player);
