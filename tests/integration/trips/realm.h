/** @file
 *  One world in a database, and the two processes that may serve it or stand by, each on a port of its own.
 *  Nothing here waits for a server, so that the rest of a test goes on meanwhile.
 */
#pragma once

#include "support/database.h"

/** Like ck_assert_msg(), but free while it holds, so it suits a loop that polls. */
#define REQUIRE_SAYING(condition, ...)               \
    do {                                             \
        if (!(condition)) ck_abort_msg(__VA_ARGS__); \
    } while (0)

enum { REALMS = 2, REALM_LEASE_SECONDS = 1 };

typedef enum NodeState { NODE_DOWN, NODE_STARTING, NODE_STANDING_BY, NODE_SERVING } NodeState;

typedef struct Node {
    Host host;
    NodeState state; /**< As it last said. One that has lost the world may not know yet. */
    char folder[32], log[32];
    bool may_fail; /**< The database was away while it started. */
} Node;

typedef struct Realm {
    const char *name;
    const Database *database;
    Node nodes[2];
    int holder; /**< The node that last said that it listens. */
} Realm;

/** Returns once the first node serves, with the mods of the folder "mods". */
Realm realm_open(const Database *database, const char *name);

/** Stops both nodes, and requires status 0. */
void realm_close(Realm *realm);

/** Takes in what the nodes have said. One that ends by itself fails the test. */
void realm_poll(Realm *realm);

static inline Node *realm_holder(Realm *realm) { return &realm->nodes[realm->holder]; }
static inline Node *realm_spare(Realm *realm) { return &realm->nodes[!realm->holder]; }

void node_start(const Realm *realm, Node *node);

void node_kill(Node *node);

/** Sends SIGTERM unless it is down, and requires status 0. */
void node_stop(Node *node);

void node_freeze(const Node *node, bool frozen);

#define LOGGED_REJECTION "the database rejected a write"

/** How often the processes in this place have logged these words. */
int node_count_logged(const Node *node, const char *words);
