/** @file
 *  The thread that LISTENs for a Fleet, and the form that news has in a notification.
 */
#pragma once

#include "server/storage/fleet.h"

/** Sent when a process joins or leaves the roll, or a world opens, closes or changes hands. */
#define TOPIC_ROLL "roll"

typedef struct Notice {
    char topic[FLEET_TOPIC_SIZE]; /**< Empty for a gap. */
    int world_id;
    char text[FLEET_TEXT_SIZE];
} Notice;

typedef ARRAY(Notice) Notices;

typedef struct FleetListener FleetListener;

/** It is listening when this returns, unless that is NULL. The caller ends with fleet_listener_close(). */
FleetListener *fleet_listener_open(const char *url, Error *error);

/** Lets it begin to end, so that fleet_listener_close() waits less. */
void fleet_listener_stop(FleetListener *listener);

void fleet_listener_close(FleetListener *listener);

/** Hands over all that was heard since the last call. The caller frees the array. */
Notices fleet_listener_take(FleetListener *listener);
