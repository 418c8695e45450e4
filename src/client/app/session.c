#include "client/app/session.h"

#include "common/base/clock.h"
#include "common/base/text.h"
#include "common/base/thread.h"

#include <stdatomic.h>
#include <string.h>

/* A client and a server that a thread is taking down. */
struct Departure {
    Thread *thread;
    atomic_bool done;
    Client *client;
    LocalServer server;
    Path folder; /* Of the world that is being saved, or "". */
    Error trouble;
};

static void depart(void *argument) {
    Departure *departure = argument;
    client_destroy(departure->client);
    local_server_stop(&departure->server, &departure->trouble);
    departure->done = true;
}

static void send_off(Session *session, Client *client, LocalServer server) {
    Departure *departure = mem_alloc(sizeof *departure);
    departure->client = client;
    departure->server = server;
    if (server.state != LOCAL_SERVER_NONE) departure->folder = session->destination.folder;
    departure->thread = thread_start(depart, departure);
    ARRAY_PUSH(session->departures, departure);
}

static void let_go(Session *session) {
    lookup_end(session->lookup);
    session->lookup = NULL;
    if (!session->client && session->server.state == LOCAL_SERVER_NONE) return;
    if (session->client) scene_attach(session->scene, NULL);
    send_off(session, journey_end(&session->journey), session->server);
    session->client = NULL;
    session->server = (LocalServer){0};
    session->controller = (Controller){0};
}

static void collect_departures(Session *session, bool waiting) {
    for (size_t i = session->departures.count; i-- > 0;) {
        Departure *departure = session->departures.items[i];
        if (!waiting && !departure->done) continue;
        thread_join(departure->thread);
        if (departure->trouble.text[0]) session->trouble = departure->trouble;
        free(departure);
        ARRAY_REMOVE(session->departures, i, 1);
    }
}

/* For NULL, any world. */
static bool is_saving(const Session *session, const char *folder) {
    for (size_t i = 0; i < session->departures.count; i++) {
        const char *saved = session->departures.items[i]->folder.text;
        if (*saved && (!folder || !strcmp(saved, folder))) return true;
    }
    return false;
}

bool session_is_saving(const Session *session) { return is_saving(session, NULL); }

void session_leave(Session *session) {
    let_go(session);
    secret_wipe(&session->join, sizeof session->join);
    session->phase = SESSION_NONE;
}

void session_close(Session *session) {
    session_leave(session);
    collect_departures(session, true);
    ARRAY_FREE(session->departures);
    buffer_free(&session->last_words);
}

const char *session_player_name(const Session *session) {
    return session->preferences->name[0] ? session->preferences->name : join_options_login_name();
}

const char *session_title(const Session *session) {
    const Journey *journey = &session->journey;
    if (journey->state == JOURNEY_MOVING) return journey->trip.order.name;
    bool is_named = journey->has_moved || journey->state == JOURNEY_RECONNECTING;
    return is_named ? journey->client->welcome.server_name : session->destination.title;
}

/* A password or a key on the command line is for the server that it names, and for none chosen later. */
static Trust trust_in_destination(const Session *session) {
    if (session_is_local(session)) return (Trust){0};
    if (address_same(session->destination.address, args_text(session->args, "--connect", ""), DEFAULT_PORT))
        return join_options_trust(session->args);
    return (Trust){.remembers = true, .pins_loopback = args_has(session->args, "--pin-loopback")};
}

void session_start(Session *session, const Destination *destination) {
    let_go(session);
    session->destination = *destination;
    session->phase = SESSION_WAITING;
    session->obstacle = OBSTACLE_NONE;
    session->join.trust = trust_in_destination(session);
    buffer_truncate(&session->last_words, 0);
    session->has_played = session->asked_to_operate = false;
    session->wants_usual_port = session->destination.for_friends;
}

/* Each step below returns false, with the cause in `ending`, if the session cannot go on. */

static bool set_out(Session *session) {
    const Destination *destination = &session->destination;
    const char *name = session_player_name(session);
    /* A world for friends wants the port of the last one, too. */
    if (is_saving(session, destination->for_friends ? NULL : destination->folder.text)) return true;
    if (!join_options_identify(&session->join, name, session->args, &session->ending)) return false;
    if (!session_is_local(session)) {
        if (!address_split(destination->address, DEFAULT_PORT, &session->named, &session->ending))
            return false;
        session->lookup = lookup_start(session->named.host);
        session->phase = SESSION_RESOLVING;
        return true;
    }
    LocalWorld world = {destination->folder.text, destination->seed[0] ? destination->seed : NULL,
                        destination->for_friends, session->wants_usual_port ? DEFAULT_PORT : 0,
                        session->args};
    session->phase = SESSION_STARTING;
    return local_server_start(&session->server, &world, &session->ending);
}

static void take_client(Session *session) {
    session->client = session->journey.client;
    scene_attach(session->scene, session->client);
    session->controller = (Controller){.client = session->client, .preferences = session->preferences};
    session->phase = SESSION_JOINING;
}

static bool join(Session *session, const char *numeric_address) {
    text_copy(session->join.server, sizeof session->join.server, numeric_address);
    session->join.view_distance = session->preferences->view_distance;
    bool ok = journey_start(&session->journey, &session->join, &session->ending);
    secret_wipe(&session->join, sizeof session->join);
    if (ok) take_client(session);
    return ok;
}

static bool await_server(Session *session) {
    if (session->server.state == LOCAL_SERVER_LISTENING) {
        if (!session->asked_to_operate) local_server_admit_owner(&session->server, &session->join);
        session->asked_to_operate = true;
        return session->server.awaits_reply || join(session, session->server.address);
    }
    if (session->server.state != LOCAL_SERVER_GONE) return true;
    session->ending = session->server.cause;
    if (!session->wants_usual_port) {
        buffer_printf(&session->last_words, "%s", buffer_text(&session->server.last_words));
        return false;
    }
    /* Another game may have that port. Any other cause will stop the second try too. */
    let_go(session);
    session->wants_usual_port = session->asked_to_operate = false;
    session->phase = SESSION_WAITING;
    return true;
}

static bool await_address(Session *session) {
    Address address = {.port = session->named.port};
    LookupState state = lookup_poll(session->lookup, &address.host);
    if (state != LOOKUP_FOUND)
        return state == LOOKUP_PENDING || address_not_found(&session->named, &session->ending);
    if (!join(session, address_format(address).text)) return false;
    /* The client's messages should name the server as the player did. */
    text_copy(session->client->options.server, sizeof session->client->options.server,
              session->destination.address);
    return true;
}

static bool play(Session *session) {
    Client *client = session->client;
    uint32_t content_revision = client->content_revision;
    Parting parting;
    if (journey_update(&session->journey, clock_seconds(), &parting)) {
        if (session->script) script_part(session->script, &parting);
        take_client(session);
        send_off(session, parting.client, (LocalServer){0});
        return true;
    }
    /* A file has been mended, and the server has loaded it by itself. */
    if (client->content_revision != content_revision) buffer_truncate(&session->server.reload_errors, 0);
    if (journey_has_ended(&session->journey) || session->server.state == LOCAL_SERVER_GONE) {
        session->ending = client->state == CLIENT_ENDED ? client->ending : session->server.cause;
        session->obstacle = client->obstacle;
        session->met = (Acquaintance){client->server.now, .before = client->server.before};
        session->password_complaint = client->password_complaint;
        return false;
    }
    bool plays = client->state == CLIENT_PLAYING && session->journey.state == JOURNEY_SETTLED;
    session->phase = plays ? SESSION_PLAYING : SESSION_JOINING;
    session->has_played |= plays;
    return true;
}

void session_update(Session *session) {
    static bool (*const STEPS[SESSION_ENDED + 1])(Session *) = {
        [SESSION_WAITING] = set_out, [SESSION_STARTING] = await_server, [SESSION_RESOLVING] = await_address,
        [SESSION_JOINING] = play,    [SESSION_PLAYING] = play,
    };
    collect_departures(session, false);
    local_server_update(&session->server);
    if (!STEPS[session->phase] || STEPS[session->phase](session)) return;
    let_go(session);
    session->phase = SESSION_ENDED;
}
