/** @file
 *  The server of a world on this machine, as a child process. What it logs is passed on to standard error.
 */
#pragma once

#include "client/connection/join_options.h"
#include "common/base/process.h"

typedef struct LocalWorld {
    const char *folder;
    const char *seed; /**< For a world that is new, or NULL. */
    /** Listens on all addresses, or on $HEWN_HOST_ADDRESS, and answers searches. Otherwise only on loopback.
     */
    bool for_friends;
    int port;         /**< 0 picks a free one. */
    const Args *args; /**< Its `--set` and `--mods` are passed on. */
} LocalWorld;

typedef enum LocalServerState {
    LOCAL_SERVER_NONE,
    LOCAL_SERVER_STARTING,
    LOCAL_SERVER_LISTENING,
    LOCAL_SERVER_GONE, /**< `cause` says why. */
} LocalServerState;

/** All zero is none. */
typedef struct LocalServer {
    Child child;
    LocalServerState state;
    char address[64]; /**< Where this machine reaches it. */
    int port;
    bool is_everywhere; /**< It listens on all of this machine's addresses. */
    bool awaits_reply;
    Error cause;
    Buffer last_words;    /**< `cause` in full, as lines. */
    int reloads_due;      /**< Asked for, and not yet answered. */
    Buffer reply;         /**< Its lines so far. */
    Buffer reload_errors; /**< Lines, if the last local_server_reload() failed. */
} LocalServer;

/** The server gets the player's own mods, and watches them. Does not wait. The caller ends with
 * local_server_stop(). */
bool local_server_start(LocalServer *server, const LocalWorld *world, Error *error);

/** Takes in what the server has written. Call it every frame. */
void local_server_update(LocalServer *server);

/** Has a listening server let this player in as an operator. `awaits_reply` is set until that holds. */
void local_server_admit_owner(LocalServer *server, const JoinOptions *owner);

/** Has a listening server read its settings and its mods again. */
void local_server_reload(LocalServer *server);

/** Waits while the server saves the world and ends. Any thread may do this. */
bool local_server_stop(LocalServer *server, Error *error);
