#include "server/connection/session.h"

enum { CLOSING_SECONDS = 5 };

void session_take_player(Gateway *gateway, Session *session, const Player *player) {
    session->player = player->id;
    session->seat = player->seat;
    while (gateway->seated.count <= player->seat) ARRAY_PUSH(gateway->seated, NULL);
    gateway->seated.items[player->seat] = session;
}

void session_part_from_player(Gateway *gateway, Session *session) {
    /* The seat of a player who was dismissed may be another's by now. */
    if (session->player && gateway->seated.items[session->seat] == session)
        gateway->seated.items[session->seat] = NULL;
    session->player = 0;
}

Session *session_of(const Gateway *gateway, PlayerId id) {
    const Player *player = game_player(gateway->game, id);
    if (player) return player->seat < gateway->seated.count ? gateway->seated.items[player->seat] : NULL;
    for (size_t i = 0; i < gateway->sessions.count; i++)
        if (gateway->sessions.items[i]->player == id) return gateway->sessions.items[i];
    return NULL;
}

static void remove_player(Gateway *gateway, Session *session) {
    Player *player = session_player(gateway, session);
    if (player) game_leave(gateway->game, player);
    custody_drop(gateway->game, session->ticket);
    session->ticket = NULL;
    session_part_from_player(gateway, session);
}

void session_say_goodbye(Session *session, const Message *goodbye, double now) {
    if (session->state == SESSION_CLOSING) return;
    if (net_handshake_state(session->peer) == HANDSHAKE_DONE) net_send(session->peer, goodbye);
    else net_refuse(session->peer, goodbye->text);
    /* The client hangs up once it has read this. ENet would drop it unread if we hung up first. */
    session->state = SESSION_CLOSING;
    session->deadline = now + CLOSING_SECONDS;
}

void session_turn_away(Gateway *gateway, Session *session, const Message *goodbye, double now) {
    admission_log(&gateway->admission, address_format(net_peer_address(session->peer)).text, goodbye->text,
                  now);
    remove_player(gateway, session);
    session_say_goodbye(session, goodbye, now);
}

void session_refuse(Gateway *gateway, Session *session, Refusal cause, const char *why, double now) {
    Message goodbye = message_with_text(MSG_GOODBYE, "%s", why);
    goodbye.wants_password = cause == REFUSED_PASSWORD;
    gateway->game->refusals[cause]++;
    session_turn_away(gateway, session, &goodbye, now);
}

void session_end(Gateway *gateway, Session *session) {
    remove_player(gateway, session);
    size_t index = 0;
    while (gateway->sessions.items[index] != session) index++;
    ARRAY_REMOVE(gateway->sessions, index, 1);
    for (index = 0; gateway->tour.items[index].session != session;) index++;
    ARRAY_REMOVE(gateway->tour, index, 1);
    *net_peer_owner(session->peer) = NULL;
    stream_free(&session->stream);
    far_stream_free(&session->far);
    delivery_free(&session->delivery);
    viewer_free(&session->viewer);
    free(session);
}

void session_drop(Gateway *gateway, Session *session) {
    net_drop(session->peer);
    session_end(gateway, session);
}
