/** @file
 *  The other players. Each is drawn a little in the past, between two snapshots. The timeline is that
 *  player's own count of steps, so jitter on either link does not show. One who is heard of less often is
 *  drawn further in the past.
 */
#pragma once

#include "common/protocol/pose_list.h"

enum { TRAIL_LENGTH = 16 };

typedef struct TrailPoint {
    double step;
    EntityState state;
} TrailPoint;

typedef struct Other {
    PlayerId id;
    char name[PLAYER_NAME_SIZE];
    unsigned ping_ms;               /**< Their round trip to the server; 0 until it is told. */
    uint32_t heard_tick;            /**< Of the last news, whether or not they were in it. */
    int times_missed;               /**< The ticks with news since they last were. */
    int trail_count;                /**< 0 while out of sight. */
    TrailPoint trail[TRAIL_LENGTH]; /**< Newest first. */
    double playhead, steps_waited;  /**< The latter since the newest point came. */

    /* How to draw them now. */
    Vec3 position;
    double yaw, pitch;

    /* What their hands do. Times are the client's. */
    double swung_at; /**< Their last edit. */
    bool digging;
    BlockPos dig_block;
    double dig_started_at, struck_at;
} Other;

/** In order of id. */
typedef ARRAY(Other) Others;

/** Returns NULL if that player is not on the server. */
Other *others_find(const Others *others, PlayerId id);

void others_receive_roster(Others *others, const RosterMessage *roster);

void others_receive_ping(Others *others, PlayerId id, unsigned ping_ms);

void others_receive_news(Others *others, const PoseNews *news, double now);

/** Moves everyone's drawn pose on. */
void others_advance(Others *others, double seconds);

/** Goes a share `t` of the shorter way from one angle to another, and returns degrees. */
double others_blend_angle(Angle from, Angle to, double t);

/** The clock of a player who is in sight, at the moment that is drawn now. */
uint16_t other_drawn_clock(const Other *other);

static inline bool other_is_in_sight(const Other *other) { return other->trail_count > 0; }
