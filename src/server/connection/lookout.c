#include "server/connection/lookout.h"

#include "common/base/network.h"
#include "server/connection/session.h"

#include <string.h>

#define KNOCK_SECONDS 0.5
/* For an address where something else answers, or whose name was not found. */
#define REST_SECONDS 3.0

typedef struct Post {
    NamedAddress named;
    Lookup *lookup;
    NetHost *host; /* NULL between tries. */
    NetPeer *peer;
    double due_at;
} Post;

struct Lookout {
    const Gateway *gateway;
    PublicKey key;
    ARRAY(Post) posts;
};

Lookout *lookout_create(const Gateway *gateway, const RollEntries *standbys, const PublicKey *key) {
    Lookout *lookout = mem_duplicate(&(Lookout){.gateway = gateway, .key = *key}, sizeof *lookout);
    for (size_t i = 0; i < MIN(standbys->count, STANDBYS_MAX); i++) {
        Post post = {0};
        Error ignored;
        if (address_split(standbys->items[i].address, DEFAULT_PORT, &post.named, &ignored))
            ARRAY_PUSH(lookout->posts, post);
    }
    return lookout;
}

static void rest(Post *post, double until) {
    if (post->host) net_drop(post->peer);
    net_destroy(post->host);
    lookup_end(post->lookup);
    *post = (Post){.named = post->named, .due_at = until};
}

void lookout_destroy(Lookout *lookout) {
    if (!lookout) return;
    for (size_t i = 0; i < lookout->posts.count; i++) rest(&lookout->posts.items[i], 0);
    ARRAY_FREE(lookout->posts);
    free(lookout);
}

static void knock(Post *post, double now) {
    post->due_at = now + KNOCK_SECONDS;
    if (post->host) {
        net_knock(post->peer);
        return;
    }
    /* Players take a standby that names no host to be on this machine. */
    if (!post->lookup)
        post->lookup = lookup_start(strcmp(post->named.host, "0.0.0.0") ? post->named.host : "127.0.0.1");
    Address address = {.port = post->named.port};
    LookupState state = lookup_poll(post->lookup, &address.host);
    if (state == LOOKUP_PENDING) return;
    Error ignored;
    if (state == LOOKUP_FOUND) post->host = net_connect(address, &post->peer, &ignored);
    if (!post->host) rest(post, now + REST_SECONDS);
}

/* A standby's address may lead to this very server, which then waits for the rest of that handshake. */
static bool may_be_own_answer(const Gateway *gateway) {
    for (size_t i = 0; i < gateway->sessions.count; i++)
        if (gateway->sessions.items[i]->state == SESSION_PROVING) return true;
    return false;
}

static bool is_answered(const Lookout *lookout, Post *post, double now) {
    for (NetEvent event; post->host && net_poll(post->host, &event);) {
        if (event.kind == NET_REACHED) continue;
        bool is_heir = event.kind == NET_OFFERED &&
                       public_key_equal(net_peer_key(post->peer), &lookout->key) &&
                       !may_be_own_answer(lookout->gateway);
        rest(post, now + REST_SECONDS);
        return is_heir;
    }
    if (post->host) net_flush(post->host);
    return false;
}

bool lookout_poll(Lookout *lookout, double now) {
    for (size_t i = 0; i < lookout->posts.count; i++) {
        Post *post = &lookout->posts.items[i];
        if (now >= post->due_at) knock(post, now);
        if (is_answered(lookout, post, now)) return true;
    }
    return false;
}
