/** @file
 *  The other players in a Snapshot. Each is quantised to a pose, and sent as its difference from a pose in a
 *  list that the client has acknowledged. No list depends on one that may have been lost.
 */
#pragma once

#include "common/protocol/messages.h"

enum {
    /** A difference may refer to a list of fewer than this many ticks ago. */
    POSE_TICKS_KEPT = 16,
    /** The lists of one tick. */
    POSE_PARTS_MAX = 3,
    /** A player in sight is listed in at least one of 2 to this power of a client's snapshots. */
    POSE_RARITY_MAX = 3,
    /** What a list may hold besides the other fields of its Snapshot. */
    POSE_LIST_SIZE_MAX = DATAGRAM_LIMIT - 67,
    POSE_SIZE_MIN = 4,
    POSES_PER_LIST_MAX = POSE_LIST_SIZE_MAX / POSE_SIZE_MIN,
    POSE_DETAIL_BYTES = 19,
};

/** Another player at one moment. */
typedef struct EntityState {
    PlayerId id;
    uint16_t clock; /**< Counts the entity's own steps, so that it can be replayed at an even pace. */
    uint8_t
        rarity;    /**< The next state is due within 2 to this power of snapshots. No part of a PackedPose. */
    Vec3 position; /**< It travels in 256ths of a block. */
    MoveInput stance;              /**< Its angles travel in 4,096ths of a turn. */
    ItemId held, worn[WORN_SLOTS]; /**< The latter from PLACE_OFF_HAND on. */
    bool dead;
    uint8_t swings; /**< Counts edits and blows. */
    DigMessage dig; /**< Within reach. */
} EntityState;

/** An EntityState as it travels. */
typedef struct PackedPose {
    PlayerId id;
    uint32_t place[3]; /**< It wraps, and is read as the nearest such place to the viewer. */
    uint16_t clock;
    uint8_t details[POSE_DETAIL_BYTES];
} PackedPose;

PackedPose pose_of(const EntityState *state);

typedef struct PoseHeading {
    unsigned part; /**< Its place among the lists of its tick. */
    bool is_last;
    bool is_partial; /**< Some who are in sight are not in this list. */
    bool is_aside;   /**< It was sent between ticks, and nothing will refer to it. It has no `part`. */
    bool is_busy;    /**< The server has so many players that it wants Inputs only once a tick. */
} PoseHeading;

/** A pose that the client holds: the one at `index` in the lists of `age` ticks ago. */
typedef struct PoseBase {
    const PackedPose *pose; /**< NULL for none. */
    unsigned age, index;
} PoseBase;

/** A list in the making. */
typedef struct PoseList {
    BlockPos origin; /**< The viewer's block. */
    size_t size;
    uint8_t bytes[POSE_LIST_SIZE_MAX];
} PoseList;

void pose_list_start(PoseList *list, BlockPos origin);

/** Adds a player who is within VIEW_DISTANCE_MAX of the viewer. Returns false if the list is full. */
bool pose_list_add(PoseList *list, const PackedPose *pose, PoseBase base, unsigned rarity);

Span pose_list_finish(PoseList *list, PoseHeading heading);

/** What the lists of one tick held. */
typedef struct PoseFrame {
    uint32_t tick;
    unsigned parts;
    bool is_whole;
    ARRAY(PackedPose) poses;
} PoseFrame;

/** The lists that a client has had lately. All zero is empty; the owner calls pose_history_free(). */
typedef struct PoseHistory {
    bool has_begun, server_is_busy;
    uint32_t newest_tick;
    PoseReceipt receipt;
    PoseFrame frames[POSE_TICKS_KEPT];
} PoseHistory;

typedef struct PoseNews {
    uint32_t tick;
    bool is_partial;
    size_t count;
    EntityState players[POSES_PER_LIST_MAX];
} PoseNews;

/** Reads a snapshot's list, and keeps it. One that a later tick has overtaken comes out partial and empty. */
bool pose_history_read(PoseHistory *history, const SnapshotMessage *snapshot, PoseNews *news, Error *error);

/** Says which lists the server may refer to. */
static inline PoseReceipt pose_history_receipt(const PoseHistory *history) { return history->receipt; }

/** How long the server wants a client to leave between two Inputs: 0, or a little under a tick. */
static inline double pose_history_input_seconds(const PoseHistory *history) {
    return history->server_is_busy ? 0.98 / TICKS_PER_SECOND : 0;
}

void pose_history_free(PoseHistory *history);
