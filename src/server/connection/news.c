#include "server/connection/news.h"

#include "server/game/sky.h"

/* On a busy server, changes beyond this many blocks from a player are put off. */
enum { PROMPT_RANGE = 48 };

static void prepare_news(Gateway *gateway, const Message *message) {
    buffer_truncate(&gateway->packet, 0);
    message_encode(message, &gateway->packet);
}

/* In a crowd, what a player has not asked for shares the datagram of their next snapshot. */
static void send_news(const Gateway *gateway, const Session *session) {
    Span packet = buffer_span(&gateway->packet);
    net_send_later(session->peer, message_rule((MessageType)packet.data[0])->channel, packet);
    if (gateway->game->players.count <= CROWD) net_hurry(session->peer);
}

static void send_news_of_column(const Gateway *gateway, const Session *session, ChunkPos column) {
    Vec3 anchor = session->stream.grid.anchor;
    column.y = block_chunk(block_at(anchor)).y;
    if (gateway_is_thronged(gateway) && chunk_distance(column, anchor) > PROMPT_RANGE)
        net_put_off(session->peer, buffer_span(&gateway->packet));
    else send_news(gateway, session);
}

static void deliver_to_one(Gateway *gateway, const GameEvent *event) {
    Session *session = session_of(gateway, event->player);
    if (!session) return;
    if (event->kind == EVENT_DISMISS) {
        session_part_from_player(gateway, session);
        session_say_goodbye(session, &event->message, gateway->game->now);
    } else if (event->message.type == MSG_HAPPENING) {
        prepare_news(gateway, &event->message);
        send_news(gateway, session);
    } else {
        net_send(session->peer, &event->message);
    }
}

static void deliver_to_all(Gateway *gateway, const Message *message) {
    PlayerId subject = message->type == MSG_ROSTER ? message->roster.id : 0;
    prepare_news(gateway, message);
    for (size_t i = 0; i < gateway->sessions.count; i++) {
        const Session *session = gateway->sessions.items[i];
        if (session->player && session->player != subject) send_news(gateway, session);
    }
}

static void deliver_to_holders(Gateway *gateway, ChunkPos chunk, const Message *message) {
    prepare_news(gateway, message);
    const Stream *stream;
    for (size_t cursor = 0; (stream = stream_next_holder(gateway->game->world, chunk, &cursor));) {
        const Session *session = stream->owner;
        if (session->player) send_news_of_column(gateway, session, chunk);
    }
}

void news_send_sky(Gateway *gateway) {
    Sky *sky = world_sky(gateway->game->world);
    ChunkPos column;
    LocalBox area;
    while (sky_take_change(sky, &column, &area)) {
        bool is_prepared = false;
        const Stream *stream;
        for (size_t cursor = 0; (stream = stream_next_watcher(gateway->game->world, column, &cursor));) {
            const Session *session = stream->owner;
            if (!session->player) continue;
            if (!is_prepared) {
                Message message = sky_message(sky, column, area);
                prepare_news(gateway, &message);
            }
            is_prepared = true;
            send_news_of_column(gateway, session, column);
        }
    }
}

void gateway_deliver(Gateway *gateway, const GameEvent *event) {
    if (event->kind == EVENT_CHANGE) deliver_to_holders(gateway, event->chunk, &event->message);
    else if (event->player) deliver_to_one(gateway, event);
    else deliver_to_all(gateway, &event->message);
}

void news_send_pings(Gateway *gateway) {
    Message message = {.type = MSG_PINGS};
    PingsMessage *pings = &message.pings;
    for (size_t seen = 0; seen < gateway->sessions.count && pings->count < PINGS_PER_MESSAGE; seen++) {
        gateway->next_ping = (gateway->next_ping + 1) % gateway->sessions.count;
        const Session *session = gateway->sessions.items[gateway->next_ping];
        if (session->state != SESSION_PLAYING) continue;
        pings->players[pings->count].id = session->player;
        pings->players[pings->count++].ms = MAX(net_round_trip_ms(session->peer), 1);
    }
    prepare_news(gateway, &message);
    for (size_t i = 0; i < gateway->sessions.count; i++)
        if (gateway->sessions.items[i]->state == SESSION_PLAYING)
            send_news(gateway, gateway->sessions.items[i]);
}
