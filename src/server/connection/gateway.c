#include "server/connection/gateway.h"

#include "common/base/clock.h"
#include "common/base/lines.h"
#include "common/base/log.h"
#include "common/base/text.h"
#include "server/connection/delivery.h"
#include "server/connection/snapshots.h"
#include "server/connection/stream.h"
#include "server/game/actions.h"
#include "server/game/activity.h"
#include "server/game/chat.h"
#include "server/game/sky.h"

enum {
    /* A full server still needs connections to say so on. */
    SPARE_PEERS = 64,
    GREETING_SECONDS = 15,
    /* With nothing arriving. It allows for a client that looks through a large cache on a slow disk. */
    FETCHING_SECONDS = 60,
    CLOSING_SECONDS = 5,
    BACKLOG_LIMIT = 16 << 20,
    PINGS_TICKS = TICKS_PER_SECOND,
};

typedef enum SessionState {
    SESSION_GREETING,
    SESSION_FETCHING, /* The player is not in the world yet, so nothing can harm them meanwhile. */
    SESSION_WELCOMED, /* Welcome may not have arrived, so only content leaves the control channel. */
    SESSION_PLAYING,
    SESSION_CLOSING,
} SessionState;

typedef struct Session {
    NetPeer *peer;
    SessionState state;
    double deadline;            /* For leaving any state but playing. */
    uint64_t packets_delivered; /* When the deadline was last put off. */
    HelloMessage hello;
    Delivery delivery;
    bool chunks_go_first; /* They take turns with assets. */
    PlayerId player;
    Stream stream;
    uint32_t clock_revision; /* The last that was sent. */
    SyncMessage sync;        /* The request that is not answered yet, if its sequence is not 0. */
} Session;

struct Gateway {
    Game *game;
    GatewayOptions options;
    NetHost *host;
    Beacon beacon;
    StreamOrder order;
    Content content;
    ARRAY(Session *) sessions;
    size_t next_ping; /* An index into the sessions. */
};

static void remove_player(Gateway *gateway, Session *session) {
    Player *player = game_player(gateway->game, session->player);
    if (player) game_leave(gateway->game, player);
    session->player = 0;
}

static void say_goodbye(Session *session, const char *why, double now) {
    if (session->state == SESSION_CLOSING) return;
    Message goodbye = message_with_text(MSG_GOODBYE, "%s", why);
    net_send(session->peer, &goodbye);
    /* The client hangs up once it has read this. ENet would drop it unread if we hung up first. */
    session->state = SESSION_CLOSING;
    session->deadline = now + CLOSING_SECONDS;
}

static void turn_away(Gateway *gateway, Session *session, const char *why, double now) {
    log_info("turned %s away: %s", address_format(net_peer_address(session->peer)).text, why);
    remove_player(gateway, session);
    say_goodbye(session, why, now);
}

static void end_session(Gateway *gateway, Session *session) {
    remove_player(gateway, session);
    size_t index = 0;
    while (gateway->sessions.items[index] != session) index++;
    ARRAY_REMOVE(gateway->sessions, index, 1);
    *net_peer_owner(session->peer) = NULL;
    stream_free(&session->stream);
    delivery_free(&session->delivery);
    free(session);
}

static bool is_admitted(const Session *session) {
    return session->state != SESSION_GREETING && session->state != SESSION_CLOSING;
}

static int players_from(const Gateway *gateway, uint32_t host) {
    int count = 0;
    for (size_t i = 0; i < gateway->sessions.count; i++)
        count += is_admitted(gateway->sessions.items[i]) &&
                 net_peer_address(gateway->sessions.items[i]->peer).host == host;
    return count;
}

static bool admit(Gateway *gateway, const Session *session, const HelloMessage *hello, Error *why) {
    if (hello->version != PROTOCOL_VERSION)
        return FAIL(why, "this server speaks protocol %d and your Hewn speaks %u; %s needs an upgrade",
                    PROTOCOL_VERSION, hello->version,
                    hello->version < PROTOCOL_VERSION ? "your Hewn" : "the server");
    int limit = gateway->options.max_per_address;
    bool takes_own_place = game_is_playing(gateway->game, &hello->key);
    if (limit && players_from(gateway, net_peer_address(session->peer).host) >= limit + takes_own_place)
        return FAIL(why, "too many players are on from your address; the limit is %d", limit);
    return game_may_join(gateway->game, net_peer_address(session->peer).host, &hello->key, hello->name, why);
}

static int granted_distance(const Gateway *gateway, uint32_t asked) {
    return (int)CLAMP(asked, VIEW_DISTANCE_MIN, (uint32_t)gateway->options.view_distance);
}

static void greet(Gateway *gateway, Session *session, const HelloMessage *hello, double now) {
    Error why;
    if (!admit(gateway, session, hello, &why)) {
        turn_away(gateway, session, why.text, now);
        return;
    }
    session->hello = *hello;
    session->state = SESSION_FETCHING;
    session->deadline = now + FETCHING_SECONDS;
    session->delivery.skips_assets = hello->skips_assets;
    delivery_start(&session->delivery, &gateway->content, session->peer);
}

static void welcome(Gateway *gateway, Session *session, double now) {
    const HelloMessage *hello = &session->hello;
    Error why;
    uint32_t host = net_peer_address(session->peer).host;
    /* A ban may have come during the download. */
    Player *player = game_may_join(gateway->game, host, &hello->key, hello->name, &why)
                         ? game_join(gateway->game, &hello->key, hello->name, &why)
                         : NULL;
    if (!player) {
        turn_away(gateway, session, why.text, now);
        return;
    }
    const Game *game = gateway->game;
    int view_distance = granted_distance(gateway, hello->view_distance);
    session->player = player->id;
    player->host = host;
    session->state = SESSION_WELCOMED;
    session->deadline = now + GREETING_SECONDS;
    session->stream = (Stream){.view_distance = view_distance, .wanted_distance = view_distance};
    session->clock_revision = game->clock.revision;
    player->items_told = gateway->content.item_count;

    Message message = {.type = MSG_WELCOME,
                       .welcome = {.id = player->id,
                                   .view_distance = (uint32_t)view_distance,
                                   .stance = player->stance,
                                   .selected = (uint32_t)player->character.bag.selected,
                                   .view_distance_max = (uint32_t)gateway->options.view_distance,
                                   .clock = game->clock.reading}};
    /* If another player had paused, this one's coming ends it. */
    message.welcome.clock.paused = false;
    text_copy(message.welcome.server_name, sizeof message.welcome.server_name, gateway->options.server_name);
    net_send(session->peer, &message);
}

/* A recipe goes by its index, which a reload may give to another. */
static void void_last_recipes(Player *player, size_t count) {
    for (size_t i = player->edits.count - count; i < player->edits.count; i++) {
        EditMessage *edit = &player->edits.items[i].message;
        if (edit->kind == EDIT_REQUEST && edit->request.verb == BAG_CRAFT) edit->request.index = UINT32_MAX;
    }
}

static bool play(Gateway *gateway, Session *session, const Message *message, Error *error) {
    Game *game = gateway->game;
    Player *player = game_player(game, session->player);
    if (!player) return true;
    session->state = SESSION_PLAYING;
    player->is_listening = true;
    switch (message->type) {
    case MSG_INPUTS: actions_receive_inputs(player, &message->inputs); break;
    case MSG_EDIT:
    case MSG_WRITE:
    case MSG_REQUEST:
    case MSG_ATTACK:
    case MSG_ANSWER:
    case MSG_RESPAWN:
        if (!actions_receive_edit(player, &message->edit, error)) return false;
        if (!session->delivery.has_registry) void_last_recipes(player, 1);
        break;
    case MSG_HOLD: player->character.bag.selected = (int)message->selected; break;
    case MSG_DIG: actions_receive_dig(game, player, message->dig); break;
    case MSG_PAUSE: player->wants_pause = message->pause; break;
    case MSG_VIEW: session->stream.wanted_distance = granted_distance(gateway, message->view_distance); break;
    case MSG_SAY: chat_receive(game, player, &message->say); break;
    case MSG_SYNC: session->sync = message->sync; break;
    default: break;
    }
    return true;
}

static bool handle(Gateway *gateway, Session *session, const Message *message, double now, Error *error) {
    if (message->type != MSG_HELLO && message->type != MSG_FETCH && message->type != MSG_READY)
        return play(gateway, session, message, error);
    if ((message->type == MSG_HELLO) != (session->state == SESSION_GREETING))
        return FAIL(error, "%s at the wrong time", message_rule(message->type)->name);
    if (message->type == MSG_HELLO) greet(gateway, session, &message->hello, now);
    else if (!delivery_receive(&session->delivery, &gateway->content, message, error)) return false;
    if (session->state == SESSION_FETCHING && session->delivery.is_complete) welcome(gateway, session, now);
    return true;
}

static void receive_packet(Gateway *gateway, Session *session, const NetEvent *event, double now) {
    if (session->state == SESSION_CLOSING) return;
    Phase phase = session->state < SESSION_WELCOMED ? PHASE_GREETING : PHASE_PLAYING;
    Message message;
    Error error;
    if (message_decode(event->packet, FROM_CLIENT, event->channel, phase, &message, &error) &&
        handle(gateway, session, &message, now, &error))
        return;
    error_set(&error, "your client sent %s", error.text);
    turn_away(gateway, session, error.text, now);
}

void gateway_receive(Gateway *gateway, double now) {
    gateway->beacon.card.players = (uint32_t)gateway->game->players.count;
    beacon_poll(&gateway->beacon, now);
    for (NetEvent event; net_poll(gateway->host, &event);) {
        Session *session = *net_peer_owner(event.peer);
        if (event.kind == NET_CONNECTED) {
            session = mem_alloc(sizeof *session);
            *session = (Session){.peer = event.peer, .deadline = now + GREETING_SECONDS};
            *net_peer_owner(event.peer) = session;
            ARRAY_PUSH(gateway->sessions, session);
        } else if (session && event.kind == NET_RECEIVED) {
            receive_packet(gateway, session, &event, now);
        } else if (session) {
            end_session(gateway, session);
        }
    }
}

void gateway_deliver(Gateway *gateway, const GameEvent *event) {
    for (size_t i = 0; i < gateway->sessions.count; i++) {
        Session *session = gateway->sessions.items[i];
        if (!session->player || (event->player && event->player != session->player)) continue;
        if (event->kind == EVENT_DISMISS) {
            session->player = 0;
            say_goodbye(session, event->message.text, gateway->game->now);
        } else if (event->kind == EVENT_SEND || stream_has_sent(&session->stream, event->chunk)) {
            net_send(session->peer, &event->message);
        }
    }
}

static const Player *embodied_player(const Gateway *gateway, const Session *session) {
    const Player *player =
        session->state == SESSION_PLAYING ? game_player(gateway->game, session->player) : NULL;
    return player && player_is_embodied(player) ? player : NULL;
}

/* A crowd's pings take turns, so that each client gets one small message however many are on. */
static void send_pings(Gateway *gateway) {
    Message message = {.type = MSG_PINGS};
    PingsMessage *pings = &message.pings;
    for (size_t seen = 0; seen < gateway->sessions.count && pings->count < PINGS_PER_MESSAGE; seen++) {
        gateway->next_ping = (gateway->next_ping + 1) % gateway->sessions.count;
        const Session *session = gateway->sessions.items[gateway->next_ping];
        if (session->state != SESSION_PLAYING) continue;
        pings->players[pings->count].id = session->player;
        pings->players[pings->count++].ms = MAX(net_round_trip_ms(session->peer), 1);
    }
    Buffer packet = {0};
    message_encode(&message, &packet);
    for (size_t i = 0; i < gateway->sessions.count; i++)
        if (gateway->sessions.items[i]->state == SESSION_PLAYING)
            net_send_packet(gateway->sessions.items[i]->peer, message_rule(MSG_PINGS)->channel,
                            buffer_span(&packet));
    buffer_free(&packet);
}

static void send_snapshots(const Gateway *gateway, const Session *session, const Player *player, bool whole) {
    snapshots_send_players(gateway->game, player, session->stream.view_distance, session->peer);
    snapshots_send_entities(gateway->game, player, whole, gateway->content.revision, session->peer);
}

static bool has_stalled(Session *session, double now) {
    uint64_t delivered = net_packets_delivered(session->peer);
    if (session->state == SESSION_FETCHING && delivered != session->packets_delivered)
        session->deadline = now + FETCHING_SECONDS;
    session->packets_delivered = delivered;
    return (session->state != SESSION_PLAYING && now > session->deadline) ||
           net_backlog(session->peer) > BACKLOG_LIMIT;
}

void gateway_tick(Gateway *gateway, double now) {
    if (gateway->game->tick % PINGS_TICKS == 0) send_pings(gateway);
    for (size_t i = gateway->sessions.count; i-- > 0;) {
        Session *session = gateway->sessions.items[i];
        const Player *player = embodied_player(gateway, session);
        if (player) send_snapshots(gateway, session, player, false);
        if (has_stalled(session, now)) {
            net_drop(session->peer);
            end_session(gateway, session);
        }
    }
}

/* It shares the world channel with Synced, which therefore never overtakes a new time. */
static void send_clock_if_due(Session *session, const WorldClock *clock) {
    if (session->clock_revision == clock->revision) return;
    session->clock_revision = clock->revision;
    net_send(session->peer, &(Message){.type = MSG_CLOCK, .clock = clock->reading});
}

static void send_sky_changes(const Gateway *gateway, Sky *sky) {
    ChunkPos column;
    LocalBox area;
    while (sky_take_change(sky, &column, &area)) {
        Message message = {0};
        for (size_t i = 0; i < gateway->sessions.count; i++) {
            const Session *session = gateway->sessions.items[i];
            if (!session->player || !chunk_map_get(&session->stream.columns, column)) continue;
            if (!message.type) message = sky_message(sky, column, area);
            net_send(session->peer, &message);
        }
    }
}

static bool view_is_sent(const Session *session, const Player *player, const Sky *sky) {
    return session->stream.complete && !player->arrival.pending &&
           !sky_is_scanning(sky, &session->stream.columns);
}

static void send_bulk(Gateway *gateway, Session *session, const Player *player, double now) {
    net_release_paced(session->peer, now);
    if (net_has_room(session->peer, now)) session->chunks_go_first = !session->chunks_go_first;
    if (!session->chunks_go_first) delivery_pump(&session->delivery, &gateway->content, session->peer, now);
    if (player)
        stream_pump(&session->stream, &gateway->order, gateway->game->world, session->peer,
                    player->body.position, now);
    delivery_pump(&session->delivery, &gateway->content, session->peer, now);
}

void gateway_transmit(Gateway *gateway, double now) {
    Sky *sky = world_sky(gateway->game->world);
    send_sky_changes(gateway, sky);
    for (size_t i = 0; i < gateway->sessions.count; i++) {
        Session *session = gateway->sessions.items[i];
        const Player *player = embodied_player(gateway, session);
        if (is_admitted(session)) send_bulk(gateway, session, player, now);
        if (!player) continue;
        send_clock_if_due(session, &gateway->game->clock);
        if (session->sync.sequence && session->delivery.is_complete &&
            (!session->sync.whole_view || view_is_sent(session, player, sky)) &&
            activity_wake_around(gateway->game, player->body.position)) {
            /* The answer comes with a fresh view of the players and the entities. */
            send_snapshots(gateway, session, player, true);
            net_send(session->peer, &(Message){.type = MSG_SYNCED, .sync = session->sync});
            session->sync.sequence = 0;
        }
    }
    net_flush(gateway->host);
}

Gateway *gateway_open(Game *game, const GatewayOptions *options, Error *error) {
    NetHost *host = net_listen(options->address,
                               (size_t)MIN(game->rules.max_players + SPARE_PEERS, NET_PEERS_MAX), error);
    if (!host) return NULL;
    Gateway *gateway = mem_alloc(sizeof *gateway);
    *gateway = (Gateway){.game = game, .options = *options, .host = host};

    beacon_open(&gateway->beacon, options->server_name, net_local_address(host).port,
                game->rules.max_players);
    net_answer_queries(host, &gateway->beacon);
    Error trouble;
    if (options->discovery_port &&
        !beacon_serve_lan(&gateway->beacon, (Address){options->address.host, options->discovery_port},
                          &trouble))
        log_warning("a search for games finds this server only if it plays on port %d: %s", DEFAULT_PORT,
                    trouble.text);
    return gateway;
}

void gateway_set_content(Gateway *gateway, const Assets *assets) {
    content_update(&gateway->content, gateway->game->parts.registry, &assets->list);
    for (size_t i = 0; i < gateway->sessions.count; i++) {
        Session *session = gateway->sessions.items[i];
        if (is_admitted(session)) delivery_start(&session->delivery, &gateway->content, session->peer);
        Player *player = game_player(gateway->game, session->player);
        if (!player) continue;
        player->items_told = gateway->content.item_count;
        void_last_recipes(player, player->edits.count);
    }
}

void gateway_close(Gateway *gateway, const char *why) {
    int descriptor = gateway_descriptor(gateway);
    double deadline = clock_seconds() + 1;
    while (gateway->sessions.count && clock_seconds() < deadline) {
        double now = clock_seconds();
        for (size_t i = 0; i < gateway->sessions.count; i++)
            say_goodbye(gateway->sessions.items[i], why, now);
        net_flush(gateway->host);
        descriptors_wait(&descriptor, 1, 0.005);
        gateway_receive(gateway, now);
    }
    while (gateway->sessions.count) {
        net_drop(gateway->sessions.items[0]->peer);
        end_session(gateway, gateway->sessions.items[0]);
    }
    net_destroy(gateway->host);
    beacon_close(&gateway->beacon);
    content_free(&gateway->content);
    ARRAY_FREE(gateway->sessions);
    ARRAY_FREE(gateway->order.offsets);
    free(gateway);
}

Address gateway_address(const Gateway *gateway) { return net_local_address(gateway->host); }

int gateway_descriptor(const Gateway *gateway) { return net_descriptor(gateway->host); }

int gateway_discovery_descriptor(const Gateway *gateway) { return gateway->beacon.descriptor; }

GatewayLoad gateway_load(const Gateway *gateway) {
    GatewayLoad load = {.connections = gateway->sessions.count, .traffic = net_traffic(gateway->host)};
    for (size_t i = 0; i < gateway->sessions.count; i++)
        load.backlog_bytes += net_backlog(gateway->sessions.items[i]->peer);
    return load;
}

bool gateway_is_busy(const Gateway *gateway) { return gateway->sessions.count > 0; }
