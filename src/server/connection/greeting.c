#include "server/connection/greeting.h"

#include "common/base/text.h"

enum {
    /* For the handshake and Hello together, and again for the answer to Welcome. */
    GREETING_SECONDS = 15,
    /* With nothing arriving. It allows for a client that looks through a large cache on a slow disk. */
    FETCHING_SECONDS = 60,
    UNFINISHED_PER_ADDRESS_MIN = 16,
    /* Those that are being told why they were refused, and those that ENet has not reported yet. */
    CLOSING_PER_ADDRESS = 32,
    FREE_PEERS_KEPT = 32,
};

static int unfinished_limit(const GatewayOptions *options) {
    return MAX(options->max_per_address, UNFINISHED_PER_ADDRESS_MIN);
}

size_t greeting_address_limit(const GatewayOptions *options) {
    if (!options->max_per_address) return NET_PEERS_MAX;
    return (size_t)options->max_per_address + (size_t)unfinished_limit(options) + CLOSING_PER_ADDRESS;
}

int greeting_granted_distance(const Gateway *gateway, uint32_t asked) {
    return (int)CLAMP(asked, VIEW_DISTANCE_MIN, (uint32_t)gateway->options.view_distance);
}

static int unfinished_from(const Gateway *gateway, uint32_t host) {
    int count = 0;
    for (size_t i = 0; i < gateway->sessions.count; i++)
        count += gateway->sessions.items[i]->state <= SESSION_GREETING &&
                 session_host(gateway->sessions.items[i]) == host;
    return count;
}

/* Connections that sit and wait must not keep out one that would be done in a moment. */
static void keep_peers_free(Gateway *gateway) {
    if (gateway->sessions.count + FREE_PEERS_KEPT < gateway->peer_limit) return;
    for (size_t i = 0; i < gateway->sessions.count; i++) {
        Session *oldest = gateway->sessions.items[i];
        if (session_is_admitted(oldest)) continue;
        gateway->game->refusals[REFUSED_JOIN_RATE] += oldest->state != SESSION_CLOSING;
        session_drop(gateway, oldest);
        return;
    }
}

void greeting_start(Gateway *gateway, NetPeer *peer, double now) {
    keep_peers_free(gateway);
    Session *session = mem_alloc(sizeof *session);
    *session = (Session){.peer = peer, .deadline = now + GREETING_SECONDS};
    *net_peer_owner(peer) = session;
    ARRAY_PUSH(gateway->sessions, session);
    ARRAY_PUSH(gateway->tour, (TourStop){.session = session});
    if (gateway->options.max_per_address &&
        unfinished_from(gateway, session_host(session)) > unfinished_limit(&gateway->options))
        session_refuse(gateway, session, REFUSED_ADDRESS_LIMIT,
                       "too many are joining from your address at once; try again in a moment", now);
}

void greeting_answer_openings(Gateway *gateway, double now) {
    if (!gateway->has_openings) return;
    gateway->has_openings = false;
    for (size_t i = 0; i < gateway->sessions.count; i++) {
        Session *session = gateway->sessions.items[i];
        if (session->state != SESSION_QUEUED) continue;
        if (!admission_take_handshake(&gateway->admission, session_host(session), now)) {
            gateway->has_openings = true;
            continue;
        }
        Error why;
        if (net_proceed(session->peer, &gateway->key, &why)) session->state = SESSION_PROVING;
        else session_refuse(gateway, session, REFUSED_HANDSHAKE, why.text, now);
    }
}

/* The game has counted the cause. */
static void turn_away_for_game(Gateway *gateway, Session *session, const Error *why, double now) {
    Message goodbye = message_with_text(MSG_GOODBYE, "%s", why->text);
    session_turn_away(gateway, session, &goodbye, now);
}

/* The same for a cause that will pass. */
static void put_off(Gateway *gateway, Session *session, const Error *why, double now) {
    Message goodbye = message_with_text(MSG_GOODBYE, "%s", why->text);
    goodbye.reconnect = true;
    session_turn_away(gateway, session, &goodbye, now);
}

static bool is_same_player(const Session *a, const Session *b) {
    return public_key_equal(net_peer_key(a->peer), net_peer_key(b->peer));
}

/* An earlier login of the same player is about to make way, and so does not count. */
static bool address_has_room(const Gateway *gateway, const Session *session, Error *why) {
    int limit = gateway->options.max_per_address, count = 0;
    for (size_t i = 0; limit && i < gateway->sessions.count; i++) {
        const Session *other = gateway->sessions.items[i];
        count += session_is_admitted(other) && session_host(other) == session_host(session) &&
                 !is_same_player(other, session);
    }
    return !limit || count < limit ||
           FAIL(why, "too many players are on from your address; the limit is %d", limit);
}

/* One who is in the world stays there until the new login is ready: see game_join(). */
static void replace_download(Gateway *gateway, const Session *session, double now) {
    Message goodbye = message_with_text(MSG_GOODBYE, JOINED_AGAIN);
    for (size_t i = 0; i < gateway->sessions.count; i++) {
        Session *other = gateway->sessions.items[i];
        if (other->state == SESSION_FETCHING && is_same_player(other, session))
            session_say_goodbye(other, &goodbye, now);
    }
}

/* An operator's key says more than the password does, and a world's owner is not asked for their own. */
static bool needs_password(const Gateway *gateway, const Session *session) {
    const KnownPlayer *known = accounts_find_key(&gateway->game->accounts, net_peer_key(session->peer));
    return !known || known->record.account.role != ROLE_OPERATOR;
}

static bool may_be_new(Gateway *gateway, const Session *session, double now, Error *why) {
    return accounts_find_key(&gateway->game->accounts, net_peer_key(session->peer)) ||
           admission_take_account(&gateway->admission, session_host(session), now, why);
}

/* The password comes first, so that a stranger learns nothing of who is on, banned or registered. */
static void greet(Gateway *gateway, Session *session, const HelloMessage *hello, double now) {
    uint32_t host = session_host(session);
    Error why;
    if (needs_password(gateway, session) &&
        !admission_check_password(&gateway->admission, host, &hello->password, now, &why)) {
        session_refuse(gateway, session, REFUSED_PASSWORD, why.text, now);
    } else if (!address_has_room(gateway, session, &why) || !may_be_new(gateway, session, now, &why)) {
        session_refuse(gateway, session, REFUSED_ADDRESS_LIMIT, why.text, now);
    } else if (!game_may_join(gateway->game, host, net_peer_key(session->peer), hello->name, &why)) {
        turn_away_for_game(gateway, session, &why, now);
    } else if (!custody_is_open(gateway->game, &why)) {
        put_off(gateway, session, &why, now);
    } else {
        replace_download(gateway, session, now);
        session->hello = *hello;
        secret_wipe(&session->hello.password, sizeof session->hello.password);
        session->state = SESSION_FETCHING;
        session->deadline = now + FETCHING_SECONDS;
        session->delivery.skips_assets = hello->skips_assets;
        delivery_start(&session->delivery, &gateway->content, session->peer);
    }
}

static void send_roster(const Game *game, const Session *session) {
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *other = game->players.items[i];
        if (other->id == session->player) continue;
        Message entry = game_roster_entry(other->id, player_name(other));
        net_send(session->peer, &entry);
    }
}

static void welcome(Gateway *gateway, Session *session, double now) {
    const HelloMessage *hello = &session->hello;
    Error why;
    uint32_t host = session_host(session);
    const PlayerKey *key = net_peer_key(session->peer);
    /* A ban may have come during the download. */
    Player *player = game_may_join(gateway->game, host, key, hello->name, &why)
                         ? game_join(gateway->game, key, hello->name, &why)
                         : NULL;
    if (!player) {
        turn_away_for_game(gateway, session, &why, now);
        return;
    }
    const Game *game = gateway->game;
    int view_distance = greeting_granted_distance(gateway, hello->view_distance);
    session_take_player(gateway, session, player);
    player->host = host;
    session->state = SESSION_WELCOMED;
    session->deadline = now + GREETING_SECONDS;
    session->stream = (Stream){.owner = session,
                               .view_distance = view_distance,
                               .wanted_distance = view_distance,
                               .generate_rate = gateway->options.generate_rate};
    session->clock_revision = game->clock.revision;
    player->items_told = gateway->content.item_count;

    Message message = {.type = MSG_WELCOME,
                       .welcome = {.id = player->id,
                                   .view_distance = (uint32_t)view_distance,
                                   .stance = player->stance,
                                   .selected = (uint32_t)player->character.bag.selected,
                                   .view_distance_max = (uint32_t)gateway->options.view_distance,
                                   .clock = game->clock.reading,
                                   .far_distance_max = (uint32_t)gateway->options.far_distance}};
    /* If another player had paused, this one's coming ends it. */
    message.welcome.clock.paused = false;
    text_copy(message.welcome.server_name, sizeof message.welcome.server_name, gateway->options.server_name);
    net_send(session->peer, &message);
    send_roster(game, session);
}

/* It comes last, because it takes the player from any server that they are on. */
static void ask_for_player(Gateway *gateway, Session *session, double now) {
    Error why;
    uint32_t host = session_host(session);
    const PlayerKey *key = net_peer_key(session->peer);
    if (game_may_join(gateway->game, host, key, session->hello.name, &why))
        session->ticket = custody_ask_to_join(gateway->game, host, key, session->hello.name);
    else turn_away_for_game(gateway, session, &why, now);
}

/* A reload starts the download again, and its end brings a new ticket. */
static void follow_ticket(Gateway *gateway, Session *session, double now) {
    if (session->state == SESSION_FETCHING && session->delivery.is_complete) {
        Error why;
        TicketState state = custody_poll(gateway->game, session->ticket, &why);
        if (state == TICKET_WAITING) return;
        if (state == TICKET_GRANTED) welcome(gateway, session, now);
        else if (state == TICKET_PUT_OFF) put_off(gateway, session, &why, now);
        else turn_away_for_game(gateway, session, &why, now);
    }
    custody_drop(gateway->game, session->ticket);
    session->ticket = NULL;
}

void greeting_admit_waiting(Gateway *gateway, double now) {
    if (!gateway->game->sharing || !custody_has_tickets(gateway->game)) return;
    for (size_t i = 0; i < gateway->sessions.count; i++)
        if (gateway->sessions.items[i]->ticket) follow_ticket(gateway, gateway->sessions.items[i], now);
}

bool greeting_receive(Gateway *gateway, Session *session, const Message *message, double now, Error *error) {
    if ((message->type == MSG_HELLO) != (session->state == SESSION_GREETING))
        return FAIL(error, "%s at the wrong time", message_rule(message->type)->name);
    if (message->type == MSG_HELLO) greet(gateway, session, &message->hello, now);
    else if (!delivery_receive(&session->delivery, &gateway->content, message, error)) return false;
    if (session->state != SESSION_FETCHING || !session->delivery.is_complete || session->ticket) return true;
    if (gateway->game->sharing) ask_for_player(gateway, session, now);
    else welcome(gateway, session, now);
    return true;
}

void greeting_check_deadline(Gateway *gateway, Session *session, double now) {
    uint64_t delivered = net_packets_delivered(session->peer);
    if (session->state == SESSION_FETCHING && delivered != session->packets_delivered)
        session->deadline = now + FETCHING_SECONDS;
    session->packets_delivered = delivered;
    if (session->state >= SESSION_PLAYING || now <= session->deadline) return;
    if (session->state == SESSION_QUEUED)
        session_refuse(gateway, session, REFUSED_JOIN_RATE,
                       "too many are joining at once; try again in a moment", now);
    else session_refuse(gateway, session, REFUSED_HANDSHAKE, "joining took too long", now);
}
