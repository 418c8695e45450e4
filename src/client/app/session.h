/** @file
 *  One stay in a world, from starting its server or finding its address to leaving it. No call here but
 *  session_close() waits for anything.
 */
#pragma once

#include "client/connection/local_server.h"
#include "client/render/scene.h"
#include "client/script/script.h"
#include "client/ui/controller.h"
#include "common/base/network.h"

/** Where to play: in the world in `folder`, or else on the server at `address`. */
typedef struct Destination {
    char title[300]; /**< What the player calls it. */
    char address[300];
    Path folder;
    char seed[24]; /**< For a world that is new, or "". */
    bool for_friends;
    bool listed; /**< The menu shows this world, with a picture of where it was left. */
} Destination;

typedef enum SessionPhase {
    SESSION_NONE,
    SESSION_WAITING, /**< For this world to be saved, if it was open just before. */
    SESSION_STARTING,
    SESSION_RESOLVING,
    SESSION_JOINING, /**< Also while `journey` moves or reconnects. */
    SESSION_PLAYING,
    SESSION_ENDED, /**< `ending` says why. */
} SessionPhase;

typedef struct Departure Departure;

/** Start with only the first four set. The owner calls session_close(). */
typedef struct Session {
    Scene *scene;
    const Preferences *preferences;
    const Args *args;
    Script *script; /**< NULL if there is none. */

    SessionPhase phase;
    Destination destination;
    bool has_played;
    Error ending;
    /* As the client had them when it ended. */
    Obstacle obstacle;
    Acquaintance met;
    Error password_complaint;
    Buffer last_words; /**< All the lines with which its own server has refused to start. */

    JoinOptions join; /**< The owner may add to its `trust` straight after session_start(). */
    LocalServer server;
    bool wants_usual_port, asked_to_operate;
    NamedAddress named;
    Lookup *lookup;
    Journey journey;
    Client *client; /**< The journey's. NULL before SESSION_JOINING and after the end. */
    Controller controller;

    ARRAY(Departure *) departures;
    Error trouble; /**< Set if a world that was left could not be saved. The owner clears it. */
} Session;

/** Leaves any world that is open, and sets out. */
void session_start(Session *session, const Destination *destination);

/** Call it every frame. It updates the client too. */
void session_update(Session *session);

/** Hanging up and saving go on in the background. */
void session_leave(Session *session);

const char *session_player_name(const Session *session);

/** What to call where the player is, or is going. */
const char *session_title(const Session *session);

bool session_is_saving(const Session *session);

/** Leaves, and waits until all is saved. */
void session_close(Session *session);

static inline bool session_is_local(const Session *session) { return session->destination.folder.text[0]; }
