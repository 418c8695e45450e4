/** @file
 *  One bot of a swarm. The server cannot tell it from a player's client, but it has no thread, and keeps
 *  nothing that only eyes or ears would need.
 */
#pragma once

#include "swarm_content.h"
#include "swarm_land.h"

#include "client/connection/known_servers.h"
#include "client/connection/seeker.h"
#include "client/game/predictor.h"
#include "common/base/random.h"
#include "common/net/host.h"
#include "common/protocol/pose_list.h"

/** What all the bots add to. */
typedef struct SwarmTally {
    int64_t joined, edits_ok, edits_refused, corrections, bytes_in;
    int64_t ticks_heard;                   /**< A tick counts once for each bot that got a snapshot of it. */
    int64_t players_heard, entities_heard; /**< The entries of all lists. */
    int64_t loaded;                        /**< Bots whose first whole view has arrived. */
    int64_t loaded_bytes;                  /**< What they received from then on, */
    double loaded_seconds;                 /**< and in how long. */
    ARRAY(double) edit_ms;                 /**< From sending to the answer. */
    int64_t reconnects;                    /**< The times that a bot could walk again on a new connection. */
    double away_seconds_max;               /**< From the last message on the old one until then. */
} SwarmTally;

/** What the bots share. It outlives them. */
typedef struct Hive {
    Address server;
    Trust trust;
    int view_distance;
    bool explores; /**< Bots run away from where they joined, rather than wander. */
    LandPool land;
    KnownContents contents;
    SwarmTally tally;
} Hive;

typedef enum BotState {
    BOT_SEEKING, /**< Its connection has ended, and its world is to go on. */
    BOT_CONNECTING,
    BOT_GREETING,
    BOT_ARRIVING,
    BOT_PLAYING,
    BOT_LEAVING,
    BOT_LEFT,
    BOT_FAILED /**< `failure` says why. */
} BotState;

/** What a bot has in mind. */
typedef struct Intent {
    double course, yaw; /**< Degrees. It strays from its course to get round things. */
    double steers_at, edits_at;
    Vec3 steered_from;
    bool digs_next, is_digging;
    BlockPos dug;
    double dug_at; /**< When that block will be done. */
    uint32_t respawn_sequence;
} Intent;

typedef struct Bot {
    Hive *hive;
    char name[PLAYER_NAME_SIZE];
    Random random;
    KeyPair key;
    KnownAddress where;
    NetHost *host;
    NetPeer *peer;
    BotState state;
    bool has_joined;
    Error failure;
    double deadline; /**< For leaving any state but playing. */

    Fingerprint server_key;
    bool has_standbys, may_return, was_loaded, is_returning;
    StandbysMessage standbys;
    Seeker *seeker; /**< From a silence or a loss until it plays again. */
    double heard_at, away_since, gives_up_at;

    /* From here on, all belongs to one connection. */
    Buffer content;
    Land land;
    double loaded_at; /**< 0 until its whole view has arrived, and once it leaves. */
    uint64_t bytes_when_loaded;
    PoseHistory poses;
    Predictor self;
    Bag bag;
    bool knows_bag, creative, dead;
    uint32_t last_tick, edits_sent, edits_answered;
    double stepped_at, inputs_due_at;
    Intent intent;
} Bot;

/** Starts to join with a new key. Returns NULL on failure; the caller ends with bot_destroy(). */
Bot *bot_create(Hive *hive, double now, Error *error);

/** Hangs up without waiting, and adds what is left to the tally. */
void bot_destroy(Bot *bot, double now);

/** Takes in what has arrived, and keeps the connection alive. */
void bot_receive(Bot *bot, double now);

/** Makes the steps and the edit that are due. The bot is playing. */
void bot_play(Bot *bot, double now);

/** Starts to hang up. BOT_LEFT follows. */
void bot_leave(Bot *bot, double now);

static inline bool bot_has_ended(const Bot *bot) { return bot->state >= BOT_LEFT; }
