/** @file
 *  What the files of the gateway share: the state of each connection, and the ways to end one.
 */
#pragma once

#include "server/connection/admission.h"
#include "server/connection/delivery.h"
#include "server/connection/far_stream.h"
#include "server/connection/gateway.h"
#include "server/connection/snapshots.h"
#include "server/connection/stream.h"
#include "server/connection/stream_budget.h"
#include "server/game/custody.h"

/** Up to this many players, nothing is held back or thinned out. */
enum { CROWD = 8 };

typedef enum SessionState {
    SESSION_OPENING,  /**< Nothing has come yet. */
    SESSION_QUEUED,   /**< Its Opening waits for a turn. */
    SESSION_PROVING,  /**< It has had the Reply. */
    SESSION_GREETING, /**< Its key is proved, and its Hello is due. */
    SESSION_FETCHING, /**< The player is not in the world yet, so nothing can harm them meanwhile. */
    SESSION_WELCOMED, /**< Welcome may not have arrived, so only content leaves the control channel. */
    SESSION_PLAYING,
    SESSION_CLOSING,
} SessionState;

typedef struct Session {
    NetPeer *peer;
    SessionState state;
    PlayerId player;
    uint32_t seat;              /**< That player's. */
    double deadline;            /**< For leaving any state but playing. */
    uint64_t packets_delivered; /**< When the deadline was last put off. */
    unsigned lowest_round_trip_ms;
    RateBucket message_rate, byte_rate;
    HelloMessage hello;
    Delivery delivery;
    Ticket *ticket;       /**< Between the download and Welcome, if the players are shared. */
    bool chunks_go_first; /**< They take turns with assets. */
    Stream stream;
    FarStream far;
    Viewer viewer;
    uint32_t clock_revision;    /**< The last that was sent. */
    uint32_t standbys_revision; /**< Likewise. */
    SyncMessage sync;           /**< The request that is not answered yet, if its sequence is not 0. */
} Session;

typedef struct TourStop {
    int64_t place;
    Session *session;
    bool rests; /**< Until the next tick, nothing but snapshots and news is sent to it. */
} TourStop;

struct Gateway {
    Game *game;
    GatewayOptions options;
    KeyPair key;
    NetHost *host;
    size_t peer_limit;
    Beacon beacon;
    Admission admission;
    Atlas *atlas;
    Content content;
    Snapshots snapshots;
    ARRAY(Session *) sessions; /**< Oldest first. */
    ARRAY(TourStop) tour;      /**< The same, with neighbours in the world together. */
    size_t last_streamed;      /**< An index into that. */
    StreamBudget budget;
    ARRAY(Session *) seated; /**< By their players' seats; NULL where there is none. */
    bool has_openings;       /**< Some session may be SESSION_QUEUED. */
    Buffer packet;           /**< A message that is on its way to many. */
    StandbysMessage standbys;
    uint32_t standbys_revision; /**< 0 without a database. */
    size_t next_ping;           /**< An index into the sessions. */
};

/** True for a busy server, which trades a little promptness for time. */
static inline bool gateway_is_thronged(const Gateway *gateway) {
    return gateway->game->players.count > SNAPSHOT_BUSY_PLAYERS;
}

static inline bool session_is_admitted(const Session *session) {
    return session->state >= SESSION_FETCHING && session->state != SESSION_CLOSING;
}

static inline uint32_t session_host(const Session *session) { return net_peer_address(session->peer).host; }

/** Returns NULL before Welcome, and once the player has left the game. */
static inline Player *session_player(const Gateway *gateway, const Session *session) {
    Player *player = session->player ? gateway->game->seats.items[session->seat] : NULL;
    return player && player->id == session->player ? player : NULL;
}

/** Makes a session that of a player who has just joined. */
void session_take_player(Gateway *gateway, Session *session, const Player *player);

/** Undoes that, and leaves the game alone. */
void session_part_from_player(Gateway *gateway, Session *session);

/** Returns the session of a player, who may just have left the game, or NULL. */
Session *session_of(const Gateway *gateway, PlayerId id);

/** Sends a Goodbye, or its words in the clear if the handshake is not done, and waits for the client to go.
 */
void session_say_goodbye(Session *session, const Message *goodbye, double now);

/** Logs why, takes the player out of the game, and says goodbye. */
void session_turn_away(Gateway *gateway, Session *session, const Message *goodbye, double now);

/** Like session_turn_away(), and counts the cause. */
void session_refuse(Gateway *gateway, Session *session, Refusal cause, const char *why, double now);

/** Frees a session whose connection has ended. */
void session_end(Gateway *gateway, Session *session);

/** Ends the connection at once, and frees the session. */
void session_drop(Gateway *gateway, Session *session);
