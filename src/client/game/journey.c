#include "client/game/journey.h"

#include "common/base/clock.h"
#include "common/base/text.h"

#include <string.h>

#define ANSWER_SECONDS 5.0
/* A server may have to wait some seconds for another to let the player go. */
#define GREETING_SILENCE_SECONDS 12.0
/* For this long after a failed move, the other server may still wake up and take the player. */
#define LATE_CLAIM_SECONDS 60.0

/* These bound what servers can make a client do by passing it round. A move that the player typed, and that
 * works, is free. */
#define MOVE_RATE_LIMIT ((RateLimit){0.25, 10})
#define RETURN_RATE_LIMIT ((RateLimit){0.5, 10})

bool journey_start(Journey *journey, const JoinOptions *options, Error *error) {
    Client *client = client_create(options, error);
    if (client) *journey = (Journey){.client = client, .options = *options, .chosen = client->address};
    return client != NULL;
}

static void drop_attempt(Journey *journey) {
    if (!journey->attempt) return;
    link_hang_up(journey->attempt->link);
    ARRAY_PUSH(journey->hanging_up, journey->attempt);
    journey->attempt = NULL;
}

static void settle(Journey *journey) {
    drop_attempt(journey);
    seeker_destroy(journey->seeker);
    journey->seeker = NULL;
    journey->state = JOURNEY_SETTLED;
}

Client *journey_end(Journey *journey) {
    Client *client = journey->client;
    settle(journey);
    for (size_t i = 0; i < journey->hanging_up.count; i++) client_destroy(journey->hanging_up.items[i]);
    ARRAY_FREE(journey->hanging_up);
    secret_wipe(journey, sizeof *journey);
    return client;
}

static KnownAddress whereabouts_of(const Client *client) {
    KnownAddress where = {.address = client->address};
    text_copy(where.text, sizeof where.text, client->options.server);
    return where;
}

static void greet(Journey *journey, const Contact *contact) {
    const Client *client = journey->client;
    JoinOptions options = journey->options;
    options.view_distance = client->options.view_distance;
    options.trust.expected = fingerprint_of(net_peer_key(contact->peer));
    options.trust.is_hearsay = true;
    options.trust.keeps_password = false;
    if (journey->state == JOURNEY_RECONNECTING) options.trust.accepted = client->server.password;
    journey->attempt = client_create_at(&options, contact);
    secret_wipe(&options, sizeof options);
    /* It might stop before it has told of its own standbys. */
    journey->attempt->has_standbys = true;
    journey->attempt->standbys.lease_seconds = client->standbys.lease_seconds;
    if (journey->state == JOURNEY_RECONNECTING) journey->attempt->standbys = client->standbys;
}

static void update_attempt(Journey *journey, double now) {
    Client *attempt = journey->attempt;
    client_update(attempt, now);
    if (attempt->state <= CLIENT_GREETING && now > attempt->heard_at + GREETING_SILENCE_SECONDS)
        client_give_up(attempt);
}

static void refuse_move(Client *client, uint32_t ticket, const char *why) {
    Message message = {.type = MSG_STAY, .stay.ticket = ticket};
    text_copy(message.stay.why, sizeof message.stay.why, why);
    link_send(client->link, &message);
}

static void fail_move(Journey *journey, const char *why) {
    Trip *trip = &journey->trip;
    error_set(&trip->failure, "cannot move to %s: %s", trip->order.name, why);
    trip->failed_at = journey->client->now;
    refuse_move(journey->client, trip->order.ticket, why);
    settle(journey);
}

static bool is_silent(const Client *client) {
    return client->has_standbys && client->now > client->heard_at + SEEKER_SILENCE_SECONDS;
}

static bool wants_to_return(const Journey *journey) {
    const Client *client = journey->client;
    if (!client->welcome.id) return false;
    if (client->state != CLIENT_ENDED) return is_silent(client);
    if (client->farewell == FAREWELL_MOVED)
        return journey->trip.was_greeted && client->heard_at < journey->trip.failed_at + LATE_CLAIM_SECONDS;
    return client->farewell == FAREWELL_RECONNECT ||
           (client->farewell == FAREWELL_LOST && client->has_standbys);
}

static void start_return(Journey *journey, double now) {
    const Client *client = journey->client;
    KnownAddress here = whereabouts_of(client);
    journey->state = JOURNEY_RECONNECTING;
    journey->seeker = seeker_create(client->server.now, journey->chosen, now);
    seeker_add_successors(journey->seeker, &client->standbys, &here);
    journey->gives_up_at = now + client->standbys.lease_seconds + SEEKER_PATIENCE_SECONDS;
    journey->last_refusal.text[0] = 0;
}

static void start_move(Journey *journey, const TravelMessage *order, double now) {
    Client *client = journey->client;
    if (journey->state != JOURNEY_SETTLED) {
        refuse_move(client, order->ticket, "another move is under way");
        return;
    }
    journey->trip = (Trip){*order, .say = order->is_answer ? client->says_sent : 0};
    if (!rate_take(&journey->move_rate, MOVE_RATE_LIMIT, now)) {
        fail_move(journey, "there have been too many moves in a row; wait a few seconds");
        return;
    }
    PublicKey key;
    memcpy(key.bytes, order->key, sizeof key.bytes);
    KnownAddress here = whereabouts_of(client);
    journey->state = JOURNEY_MOVING;
    journey->seeker = seeker_create(fingerprint_of(&key), journey->chosen, now);
    seeker_add(journey->seeker, order->address, &here);
    journey->gives_up_at = now + ANSWER_SECONDS;
}

static void go_on_moving(Journey *journey, double now) {
    Contact contact;
    if (!journey->attempt && seeker_poll(journey->seeker, now, &contact)) greet(journey, &contact);
    const Client *attempt = journey->attempt;
    if (!attempt) {
        if (seeker_trouble(journey->seeker)) fail_move(journey, seeker_trouble(journey->seeker));
        else if (now > journey->gives_up_at) fail_move(journey, "it does not answer");
        return;
    }
    journey->trip.was_greeted = true;
    update_attempt(journey, now);
    if (attempt->state != CLIENT_ENDED || attempt->welcome.id) return;
    Error why = attempt->cause;
    if (attempt->obstacle == OBSTACLE_PASSWORD)
        error_set(&why, "%s; join it once at %s, and have the password remembered", why.text,
                  attempt->options.server);
    fail_move(journey, why.text);
}

static void end_for_good(Journey *journey, const Error *ending) {
    journey->client->ending = *ending;
    journey->client->state = CLIENT_ENDED;
    journey->client->farewell = FAREWELL_FINAL;
    settle(journey);
}

static void give_up_returning(Journey *journey) {
    const char *cause =
        journey->last_refusal.text[0] ? journey->last_refusal.text : seeker_trouble(journey->seeker);
    Error ending;
    error_set(&ending, "%s, and it has not come back%s%s", journey->client->ending.text, cause ? ": " : "",
              cause ? cause : "");
    end_for_good(journey, &ending);
}

static void go_on_returning(Journey *journey, double now) {
    Client *client = journey->client;
    Contact contact;
    if (!wants_to_return(journey)) {
        settle(journey);
        return;
    }
    if (!journey->attempt && rate_allows(&journey->return_rate, RETURN_RATE_LIMIT, 1, now) &&
        seeker_poll(journey->seeker, now, &contact)) {
        journey->return_rate.used++;
        /* If the old connection came back to life now, the new login would end it for good. */
        client_give_up(client);
        greet(journey, &contact);
    }
    const Client *attempt = journey->attempt;
    if (!attempt) {
        if (now <= journey->gives_up_at) return;
        client_give_up(client);
        give_up_returning(journey);
        return;
    }
    update_attempt(journey, now);
    if (attempt->state != CLIENT_ENDED || attempt->welcome.id) return;
    if (attempt->farewell == FAREWELL_FINAL) {
        client->obstacle = attempt->obstacle;
        client->password_complaint = attempt->password_complaint;
        end_for_good(journey, &attempt->ending);
        return;
    }
    journey->last_refusal = attempt->cause;
    drop_attempt(journey);
}

static void switch_over(Journey *journey, Parting *parting) {
    Client *former = journey->client, *client = journey->attempt;
    *parting = (Parting){former, journey->state == JOURNEY_MOVING, journey->trip};
    journey->client = client;
    journey->attempt = NULL;
    journey->trip = (Trip){0};
    journey->has_moved |= parting->has_moved;
    settle(journey);
    link_hang_up(former->link);
    if (parting->has_moved && parting->trip.say)
        journey->move_rate.used = MAX(journey->move_rate.used - 1, 0);

    Error line;
    /* A server that was still heard after the failure has told the player itself. */
    bool was_told = former->farewell != FAREWELL_MOVED && former->heard_at > parting->trip.failed_at;
    if (parting->trip.failure.text[0] && !was_told) {
        error_set(&line, "error: %s", parting->trip.failure.text);
        client_add_chat(former, line.text);
    }
    error_set(&line, "You are %s %s.", parting->has_moved ? "now on" : "back on",
              client->welcome.server_name);
    client_add_chat(former, line.text);
    for (size_t i = 0; i < client->chat.count; i++) client_add_chat(former, client->chat.items[i].text);
    ChatLines own = client->chat;
    client->chat = former->chat;
    former->chat = own;
    client->chat_total = former->chat_total;
    client->self.corrections += former->self.corrections;
}

static void collect_hung_up(Journey *journey) {
    for (size_t i = journey->hanging_up.count; i-- > 0;) {
        if (!link_has_hung_up(journey->hanging_up.items[i]->link)) continue;
        client_destroy(journey->hanging_up.items[i]);
        ARRAY_REMOVE(journey->hanging_up, i, 1);
    }
}

bool journey_update(Journey *journey, double now, Parting *parting) {
    Client *client = journey->client;
    collect_hung_up(journey);
    client_update(client, now);
    if (client->travel.ticket && client->farewell != FAREWELL_FINAL)
        start_move(journey, &client->travel, now);
    client->travel.ticket = 0;
    if (journey->state == JOURNEY_MOVING) go_on_moving(journey, now);
    if (journey->state == JOURNEY_SETTLED && wants_to_return(journey)) start_return(journey, now);
    if (journey->state == JOURNEY_RECONNECTING) go_on_returning(journey, now);
    /* A server that hands its world over waits for its clients to go. */
    if (client->state == CLIENT_ENDED) link_hang_up(client->link);
    if (!journey->attempt || !journey->attempt->welcome.id) return false;
    switch_over(journey, parting);
    /* The Goodbye may have come with the Welcome. */
    if (wants_to_return(journey)) start_return(journey, now);
    return true;
}

void journey_wait(Journey *journey, double seconds) {
    Client *client = journey->attempt ? journey->attempt : journey->client;
    if (client->state == CLIENT_ENDED) clock_sleep(seconds);
    else link_wait(client->link, seconds);
}

bool journey_stay(Journey *journey) {
    if (journey->state != JOURNEY_MOVING || journey->client->state == CLIENT_ENDED) return false;
    fail_move(journey, "the move was cancelled");
    return true;
}
