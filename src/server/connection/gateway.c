#include "server/connection/gateway.h"

#include "common/base/clock.h"
#include "common/base/expect.h"
#include "common/base/lines.h"
#include "common/base/log.h"
#include "common/base/text.h"
#include "server/connection/greeting.h"
#include "server/connection/news.h"
#include "server/game/actions.h"
#include "server/game/activity.h"
#include "server/game/chat.h"
#include "server/game/entities/sight.h"
#include "server/game/sky.h"
#include "server/game/travel.h"

enum {
    /* Beyond the players: for handshakes, downloads, and saying that the server is full. */
    SPARE_PEERS = 512,
    BACKLOG_LIMIT = 16 << 20,
    PINGS_TICKS = TICKS_PER_SECOND,
    TOUR_TICKS = 3 * TICKS_PER_SECOND,
    /* On a busy server, a client that has all its land is looked at this often, unless it asks for more.
       Distant changes gather for as long. */
    RESTING_TICKS = 4,
};

/* A recipe goes by its index, which a reload may give to another. */
static void void_last_recipes(Player *player, size_t count) {
    for (size_t i = player->edits.count - count; i < player->edits.count; i++) {
        EditMessage *edit = &player->edits.items[i].message;
        if (edit->kind == EDIT_REQUEST && edit->request.verb == BAG_CRAFT) edit->request.index = UINT32_MAX;
    }
}

static bool play(Gateway *gateway, Session *session, const Message *message, Error *error) {
    Game *game = gateway->game;
    Player *player = session_player(gateway, session);
    if (!player) return true;
    session->state = SESSION_PLAYING;
    player->is_listening = true;
    switch (message->type) {
    case MSG_INPUTS:
        actions_receive_inputs(player, &message->inputs);
        session->viewer.heard = message->inputs.heard;
        break;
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
    case MSG_VIEW:
        session->stream.wanted_distance = greeting_granted_distance(gateway, message->view_distance);
        break;
    case MSG_SAY: chat_receive(game, player, &message->say); break;
    case MSG_STAY: travel_receive_stay(game, player, &message->stay); break;
    case MSG_STOCK:
    case MSG_SHELF: return shelves_receive(&session->stream.shelves, message, error);
    case MSG_FAR_VIEW:
        session->far.wanted = message->far_view;
        session->far.wanted.distance =
            MIN(message->far_view.distance, (uint32_t)gateway->options.far_distance);
        break;
    case MSG_SYNC:
        session->sync = message->sync;
        if (session->sync.whole_view) far_stream_hurry(&session->far);
        break;
    default: break;
    }
    return true;
}

static bool handle(Gateway *gateway, Session *session, const Message *message, double now, Error *error) {
    if (message->type == MSG_HELLO || message->type == MSG_FETCH || message->type == MSG_READY)
        return greeting_receive(gateway, session, message, now, error);
    return play(gateway, session, message, error);
}

static bool is_within_rates(Session *session, size_t size, double now) {
    if (!rate_allows(&session->byte_rate, BYTE_RATE_LIMIT, (double)size, now) ||
        !rate_take(&session->message_rate, MESSAGE_RATE_LIMIT, now))
        return false;
    session->byte_rate.used += (double)size;
    return true;
}

static void receive_packet(Gateway *gateway, Session *session, const NetEvent *event, double now) {
    if (!is_within_rates(session, event->packet.size, now)) {
        session_refuse(gateway, session, REFUSED_RATE, "your client sent too much too fast", now);
        return;
    }
    Phase phase = session->state < SESSION_WELCOMED ? PHASE_GREETING : PHASE_PLAYING;
    Message message;
    Error error;
    if (!message_decode(event->packet, FROM_CLIENT, event->channel, phase, &message, &error) ||
        !handle(gateway, session, &message, now, &error)) {
        error_set(&error, "your client sent %s", error.text);
        session_refuse(gateway, session, REFUSED_BAD_MESSAGE, error.text, now);
    }
    if (phase == PHASE_GREETING) secret_wipe(&message.hello, sizeof message.hello);
}

static Refusal cause_of_failure(const NetPeer *peer) {
    HandshakeState state = net_handshake_state(peer);
    if (state == HANDSHAKE_WRONG_VERSION) return REFUSED_VERSION;
    return state == HANDSHAKE_DONE ? REFUSED_BAD_PACKET : REFUSED_HANDSHAKE;
}

static void receive_event(Gateway *gateway, Session *session, const NetEvent *event, double now) {
    if (session->state == SESSION_CLOSING && event->kind != NET_DISCONNECTED) return;
    switch (event->kind) {
    case NET_OFFERED:
        session->state = SESSION_QUEUED;
        gateway->has_openings = true;
        break;
    case NET_PROVED: session->state = SESSION_GREETING; break;
    case NET_RECEIVED: receive_packet(gateway, session, event, now); break;
    case NET_SPOILED: gateway->game->refusals[REFUSED_BAD_PACKET]++; break;
    case NET_FAILED:
        session_refuse(gateway, session, cause_of_failure(event->peer), net_failure(gateway->host), now);
        break;
    default: session_end(gateway, session); break;
    }
}

void gateway_receive(Gateway *gateway, double now) {
    gateway->beacon.card.players = (uint32_t)gateway->game->players.count;
    beacon_poll(&gateway->beacon, now);
    for (NetEvent event; net_poll(gateway->host, &event);) {
        Session *session = *net_peer_owner(event.peer);
        if (event.kind == NET_REACHED) greeting_start(gateway, event.peer, now);
        else if (session) receive_event(gateway, session, &event, now);
    }
    greeting_answer_openings(gateway, now);
    greeting_admit_waiting(gateway, now);
}

static const Player *embodied_player(const Gateway *gateway, const Session *session) {
    const Player *player = session->state == SESSION_PLAYING ? session_player(gateway, session) : NULL;
    return player && player_is_embodied(player) ? player : NULL;
}

/* A crowd's snapshots can fill a slow link by themselves, and crowd out the acknowledgements that keep the
 * connection alive. So they thin out as the link's queue grows. */
static bool has_room_for_players(const Game *game, Session *session) {
    enum { QUEUE_MS_PER_TICK = 60, INTERVAL_MAX_TICKS = 15 };
    unsigned round_trip_ms = MAX(net_round_trip_ms(session->peer), 1);
    if (!session->lowest_round_trip_ms || round_trip_ms < session->lowest_round_trip_ms)
        session->lowest_round_trip_ms = round_trip_ms;
    unsigned interval = (round_trip_ms - session->lowest_round_trip_ms) / QUEUE_MS_PER_TICK;
    return game->players.count <= CROWD || game->tick % CLAMP(interval, 1, INTERVAL_MAX_TICKS) == 0;
}

static void send_to_peer(void *peer, const Message *message) { net_send(peer, message); }

/* The list of entities may pass a reload on its way, so it names the content that its kinds belong to. */
static void send_snapshots(Gateway *gateway, Session *session, const Player *player, bool whole) {
    if (whole || has_room_for_players(gateway->game, session))
        snapshots_send(
            &gateway->snapshots, gateway->game, &session->viewer,
            (SnapshotOrder){player, session->stream.view_distance, whole, send_to_peer, session->peer});
    Span list = sight_list(gateway->game, player, whole);
    if (list.size)
        net_send(session->peer,
                 &(Message){.type = MSG_ENTITIES, .payload = list, .revision = gateway->content.revision});
}

/* It runs up and down strips of the world. */
static int64_t place_on_tour(const Gateway *gateway, const Session *session) {
    enum { STRIP_WIDTH = 128 };
    const Player *player = embodied_player(gateway, session);
    BlockPos feet = player ? block_at(player->body.position) : (BlockPos){0};
    int64_t strip = floor_div(feet.x, STRIP_WIDTH);
    return strip * 4 * WORLD_LIMIT + (strip % 2 ? -feet.z : feet.z);
}

static int compare_stops(const void *first, const void *second) {
    const TourStop *a = first, *b = second;
    return (a->place > b->place) - (a->place < b->place);
}

/* Neighbours see the same players and creatures, which the processor then still has at hand. */
static void plan_tour(Gateway *gateway) {
    for (size_t i = 0; i < gateway->tour.count; i++)
        gateway->tour.items[i].place = place_on_tour(gateway, gateway->tour.items[i].session);
    qsort(gateway->tour.items, gateway->tour.count, sizeof(TourStop), compare_stops);
}

/* Starts to fetch what a session's turn reads first. */
static void expect_turn(const Gateway *gateway, const Session *session) {
    net_expect(session->peer);
    mem_expect_line(&session->stream.view_distance);
    mem_expect_line(&session->stream.grid.anchor);
    mem_expect_line(&session->delivery);
    mem_expect_line(&session->far);
    mem_expect_line(&session->sync);
    mem_expect(&session->viewer, sizeof session->viewer);
    const Player *player = session->player ? gateway->game->seats.items[session->seat] : NULL;
    if (!player) return;
    mem_expect_line(player);
    mem_expect_line(&player->body.on_ground);
    mem_expect_line(&player->epoch);
    mem_expect_line(&player->steps_done);
}

static bool may_rest(const Gateway *gateway, const Session *session, const Player *player) {
    return gateway_is_thronged(gateway) && player && !session->sync.sequence &&
           session->delivery.is_complete && stream_is_settled(&session->stream, player->body.position) &&
           far_stream_is_complete(&session->far, &session->stream, player->body.position);
}

void gateway_tick(Gateway *gateway, double now) {
    admission_note_tick(&gateway->admission, gateway_is_thronged(gateway), now);
    /* Ahead of the snapshots, they share a packet with the changes that caused them. */
    news_send_sky(gateway);
    snapshots_capture(&gateway->snapshots, gateway->game);
    /* The odd ticks are clear of the sweeps and saves of the game. */
    if (gateway->game->tick % PINGS_TICKS == 7) news_send_pings(gateway);
    if (gateway->game->tick % TOUR_TICKS == 3 && gateway->tour.count > CROWD) plan_tour(gateway);
    for (size_t i = gateway->tour.count; i-- > 0;) {
        Session *session = gateway->tour.items[i].session;
        if (i > 1) mem_expect_line(gateway->tour.items[i - 2].session);
        if (i > 0) expect_turn(gateway, gateway->tour.items[i - 1].session);
        const Player *player = embodied_player(gateway, session);
        bool is_roused =
            !gateway_is_thronged(gateway) || (gateway->game->tick + session->seat) % RESTING_TICKS == 0;
        if (is_roused) net_take_up(session->peer);
        if (player) send_snapshots(gateway, session, player, false);
        net_hurry(session->peer);
        gateway->tour.items[i].rests &= !is_roused && may_rest(gateway, session, player);
        greeting_check_deadline(gateway, session, now);
        if ((session->state == SESSION_CLOSING && now > session->deadline) ||
            net_backlog(session->peer) > BACKLOG_LIMIT)
            session_drop(gateway, session);
    }
    admission_log_rest(&gateway->admission, now);
}

/* It shares the world channel with Synced, which therefore never overtakes a new time. */
static void send_clock_if_due(Session *session, const WorldClock *clock) {
    if (session->clock_revision == clock->revision) return;
    session->clock_revision = clock->revision;
    net_send(session->peer, &(Message){.type = MSG_CLOCK, .clock = clock->reading});
}

static void send_standbys_if_due(const Gateway *gateway, Session *session) {
    if (!session->player || session->standbys_revision == gateway->standbys_revision) return;
    session->standbys_revision = gateway->standbys_revision;
    net_send(session->peer, &(Message){.type = MSG_STANDBYS, .standbys = gateway->standbys});
}

void gateway_set_standbys(Gateway *gateway, const RollEntries *standbys, int lease_seconds) {
    StandbysMessage *message = &gateway->standbys;
    message->lease_seconds = (uint32_t)lease_seconds;
    message->count = (uint32_t)MIN(standbys->count, STANDBYS_MAX);
    for (size_t i = 0; i < message->count; i++)
        text_copy(message->addresses[i], sizeof message->addresses[i], standbys->items[i].address);
    gateway->standbys_revision++;
}

static bool view_is_sent(const Session *session, const Player *player, const Sky *sky) {
    return session->stream.complete && !player->arrival.pending &&
           far_stream_is_complete(&session->far, &session->stream, player->body.position) &&
           !sky_is_scanning(sky, &session->stream.columns);
}

static void send_bulk(Gateway *gateway, Session *session, const Player *player, double now) {
    net_release_paced(session->peer, now);
    if (net_has_room(session->peer, now)) session->chunks_go_first = !session->chunks_go_first;
    if (!session->chunks_go_first) delivery_pump(&session->delivery, &gateway->content, session->peer, now);
    if (player)
        stream_pump(&session->stream, gateway->game->world, session->peer, player->body.position, now);
    if (player)
        far_stream_pump(&session->far, &session->stream, gateway->atlas, session->peer, player->body.position,
                        now);
    delivery_pump(&session->delivery, &gateway->content, session->peer, now);
}

/* Returns true if the session may rest. */
static bool take_turn(Gateway *gateway, Session *session, double now) {
    const Player *player = embodied_player(gateway, session);
    send_standbys_if_due(gateway, session);
    if (session_is_admitted(session)) send_bulk(gateway, session, player, now);
    if (!player) return false;
    send_clock_if_due(session, &gateway->game->clock);
    if (session->sync.sequence && session->delivery.is_complete &&
        (!session->sync.whole_view || view_is_sent(session, player, world_sky(gateway->game->world))) &&
        activity_wake_around(gateway->game, player->body.position)) {
        /* The answer comes with a fresh view of the players and the entities. */
        send_snapshots(gateway, session, player, true);
        net_send(session->peer, &(Message){.type = MSG_SYNCED, .sync = session->sync});
        session->sync.sequence = 0;
    }
    return may_rest(gateway, session, player);
}

void gateway_transmit(Gateway *gateway, double now) {
    news_send_sky(gateway);
    atlas_update(gateway->atlas, now);
    double started_at = clock_seconds(),
           stop_at = started_at + stream_budget_start(&gateway->budget, gateway_is_thronged(gateway), now);
    for (size_t i = 0, served = 0; i < gateway->tour.count; i++) {
        gateway->last_streamed = (gateway->last_streamed + 1) % gateway->tour.count;
        TourStop *stop = &gateway->tour.items[gateway->last_streamed];
        if (stop->rests) continue;
        stop->rests = take_turn(gateway, stop->session, now);
        if (++served % CROWD == 0 && clock_seconds() > stop_at) break;
    }
    stream_budget_spend(&gateway->budget, clock_seconds() - started_at);
    net_flush(gateway->host);
}

void gateway_note_tick(Gateway *gateway, double busy_seconds) {
    stream_budget_note_tick(&gateway->budget, busy_seconds);
}

static void gateway_free(Gateway *gateway) {
    secret_wipe(gateway, sizeof *gateway);
    free(gateway);
}

Gateway *gateway_open(Game *game, const GatewayOptions *options, Error *error) {
    Gateway *gateway = mem_alloc(sizeof *gateway);
    gateway->game = game;
    gateway->options = *options;
    gateway->peer_limit = (size_t)MIN(game->rules.max_players + SPARE_PEERS, NET_PEERS_MAX);
    if (options->key) gateway->key = *options->key;
    if (options->key || key_pair_load(&gateway->key, options->key_path, error))
        gateway->host = net_listen(options->address, gateway->peer_limit, error);
    NetHost *host = gateway->host;
    if (!host) {
        gateway_free(gateway);
        return NULL;
    }
    gateway->atlas = atlas_create(game->world, game->parts);
    const PublicKey *key = &gateway->key.public_key;
    log_info("the fingerprint of this server's key is %s", fingerprint_of(key).text);
    admission_start(&gateway->admission, options->max_per_address, password_hash(options->password, key));
    net_limit_per_address(host, greeting_address_limit(options));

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
    atlas_start_over(gateway->atlas);
    for (size_t i = 0; i < gateway->sessions.count; i++) {
        Session *session = gateway->sessions.items[i];
        if (session_is_admitted(session))
            delivery_start(&session->delivery, &gateway->content, session->peer);
        Player *player = session_player(gateway, session);
        if (!player) continue;
        player->items_told = gateway->content.item_count;
        void_last_recipes(player, player->edits.count);
    }
}

static void close_with(Gateway *gateway, const char *why, bool reconnect) {
    int descriptor = gateway_descriptor(gateway);
    Message goodbye = message_with_text(MSG_GOODBYE, "%s", why);
    goodbye.reconnect = reconnect;
    /* Those who come straight back would keep this loop going, and the standby waiting. */
    if (reconnect) net_limit_per_address(gateway->host, 0);
    double deadline = clock_seconds() + (reconnect ? 0.5 : 1);
    while (gateway->sessions.count && clock_seconds() < deadline) {
        double now = clock_seconds();
        for (size_t i = 0; i < gateway->sessions.count; i++) {
            send_standbys_if_due(gateway, gateway->sessions.items[i]);
            session_say_goodbye(gateway->sessions.items[i], &goodbye, now);
        }
        net_flush(gateway->host);
        descriptors_wait(&descriptor, 1, 0.005);
        gateway_receive(gateway, now);
    }
    while (gateway->sessions.count) session_drop(gateway, gateway->sessions.items[0]);
    atlas_destroy(gateway->atlas);
    net_destroy(gateway->host);
    beacon_close(&gateway->beacon);
    content_free(&gateway->content);
    ARRAY_FREE(gateway->sessions);
    ARRAY_FREE(gateway->seated);
    ARRAY_FREE(gateway->tour);
    snapshots_free(&gateway->snapshots);
    buffer_free(&gateway->packet);
    gateway_free(gateway);
}

void gateway_close(Gateway *gateway, const char *why) { close_with(gateway, why, false); }

void gateway_hand_over(Gateway *gateway, const char *why) { close_with(gateway, why, true); }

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
