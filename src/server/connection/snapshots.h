/** @file
 *  Makes the snapshots that tell a client where it is, and where the players near it are. The nearest are in
 *  every one; in a crowd the others take turns, so that cost and bytes have a limit however many there are.
 */
#pragma once

#include "common/protocol/pose_list.h"
#include "server/game/game.h"

enum {
    /** So many of the nearest are in every snapshot, twice as many more in every second one, and so on. */
    SNAPSHOT_NEAREST = 64,
    /** Only this many of the nearest are in sight. */
    SNAPSHOT_PLAYERS_MAX = 1024,
    /** With more on the server, clients are asked to gather their steps into fewer datagrams. */
    SNAPSHOT_BUSY_PLAYERS = 200,
};

typedef ARRAY(PackedPose) SeatedPoses;

/** What all viewers share. All zero is ready; the owner calls snapshots_free(). */
typedef struct Snapshots {
    SeatedPoses poses[POSE_TICKS_KEPT]; /**< By tick. */
    GridFinds ranked;
} Snapshots;

/** What a viewer has had of whoever is in a seat. */
typedef struct SeatRecord {
    uint32_t base_tick; /**< Of the newest pose that it has acknowledged, or 0. */
    uint16_t base_index;
    uint8_t listed_in_round, rarity;
} SeatRecord;

/** Who was in a viewer's lists of one tick. */
typedef struct SentLists {
    uint32_t tick;
    ARRAY(uint16_t) seats; /**< In the order listed. Empty once they are acknowledged. */
} SentLists;

/** What one client has been sent. All zero is ready; the owner calls viewer_free(). */
typedef struct Viewer {
    uint8_t round;     /**< Counts the ticks at which it got snapshots. */
    PoseReceipt heard; /**< The client's latest word. A false one spoils only its own picture. */
    ARRAY(SeatRecord) seats;
    SentLists sent[POSE_TICKS_KEPT];
} Viewer;

/** One client's turn. */
typedef struct SnapshotOrder {
    const Player *player; /**< Embodied. */
    int view_distance;
    bool is_aside; /**< It comes between ticks, and lists everyone in sight as they are now. */
    void (*send)(void *context, const Message *snapshot);
    void *context;
} SnapshotOrder;

/** Takes everyone's pose. Call it after every tick of the game, before that tick's snapshots. */
void snapshots_capture(Snapshots *snapshots, const Game *game);

/** Sends one snapshot, or in a crowd several. Unless they are aside, once a tick at most. */
void snapshots_send(Snapshots *snapshots, const Game *game, Viewer *viewer, SnapshotOrder order);

void snapshots_free(Snapshots *snapshots);

void viewer_free(Viewer *viewer);
