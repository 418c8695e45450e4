/* A swarm bot's connection, and what it makes of each message. */
#include "swarm_bot.h"

#include "common/base/text.h"
#include "common/protocol/entity_list.h"

#include <sodium.h>
#include <stddef.h>
#include <string.h>

enum { CONNECT_SECONDS = 15, JOIN_SECONDS = 60, LEAVE_SECONDS = 1 };

Bot *bot_create(Hive *hive, double now, Error *error) {
    Bot *bot = mem_alloc(sizeof *bot);
    *bot = (Bot){.hive = hive, .state = BOT_CONNECTING, .deadline = now + CONNECT_SECONDS};
    randombytes_buf(&bot->random, sizeof bot->random);
    /* A name belongs to its first key for good, so each is used once. */
    text_format(bot->name, sizeof bot->name, "bot-%012llx", (unsigned long long)(bot->random.state >> 16));
    key_pair_generate(&bot->key);
    bot->where.address = hive->server;
    text_copy(bot->where.text, sizeof bot->where.text, address_format(hive->server).text);
    land_open(&bot->land, &hive->land);
    bot->host = net_connect(hive->server, &bot->peer, error);
    if (bot->host) return bot;
    free(bot);
    return NULL;
}

static void count_loaded_time(Bot *bot, double now) {
    if (bot->loaded_at == 0) return;
    bot->hive->tally.loaded_bytes += (int64_t)(net_traffic(bot->host).bytes_in - bot->bytes_when_loaded);
    bot->hive->tally.loaded_seconds += now - bot->loaded_at;
    bot->loaded_at = 0;
}

static void end_connection(Bot *bot, double now) {
    count_loaded_time(bot, now);
    SwarmTally *tally = &bot->hive->tally;
    /* An edit that was never answered has taken at least this long. */
    for (size_t i = 0; i < bot->land.pending.count; i++)
        ARRAY_PUSH(tally->edit_ms, (now - bot->land.pending.items[i].sent_at) * 1000);
    tally->corrections += bot->self.corrections;
    tally->bytes_in += (int64_t)net_traffic(bot->host).bytes_in;
    net_drop(bot->peer);
    net_destroy(bot->host);
    land_free(&bot->land);
    pose_history_free(&bot->poses);
    buffer_free(&bot->content);
}

static void stop_seeking(Bot *bot) {
    seeker_destroy(bot->seeker);
    bot->seeker = NULL;
}

void bot_destroy(Bot *bot, double now) {
    end_connection(bot, now);
    stop_seeking(bot);
    free(bot);
}

void bot_leave(Bot *bot, double now) {
    if (bot->state >= BOT_LEAVING) return;
    count_loaded_time(bot, now);
    if (bot->seeker) {
        error_set(&bot->failure, "the run ended before it had reconnected");
        bot->state = BOT_FAILED;
        return;
    }
    if (bot->state != BOT_CONNECTING) net_close(bot->peer);
    bot->state = bot->state == BOT_CONNECTING ? BOT_LEFT : BOT_LEAVING;
    bot->deadline = now + LEAVE_SECONDS;
}

static bool on_offer(Bot *bot, double now, Error *error) {
    const Hive *hive = bot->hive;
    Acquaintance server;
    if (known_servers_check(&hive->trust, address_format(hive->server).text,
                            address_is_loopback(hive->server), net_peer_key(bot->peer), &server,
                            error) != VERDICT_TRUSTED ||
        !net_proceed(bot->peer, &bot->key, error))
        return false;
    bot->server_key = server.now;
    Message message = {.type = MSG_HELLO,
                       .hello = {.view_distance = (uint32_t)hive->view_distance,
                                 .skips_assets = true,
                                 .password = server.password}};
    text_copy(message.hello.name, sizeof message.hello.name, bot->name);
    net_send(bot->peer, &message);
    bot->state = BOT_GREETING;
    bot->deadline = now + JOIN_SECONDS;
    return true;
}

static bool on_content(Bot *bot, uint32_t revision, Error *error) {
    const Registry *registry = contents_resolve(&bot->hive->contents, &bot->content, error);
    if (!registry) return false;
    bot->land.view.registry = registry;
    net_send(bot->peer, &(Message){.type = MSG_READY, .revision = revision});
    return true;
}

static bool on_welcome(Bot *bot, Error *error) {
    if (!bot->land.view.registry) return FAIL(error, "Welcome before its content");
    bot->state = BOT_ARRIVING;
    /* The server waits for a first message of play. */
    net_send(bot->peer, &(Message){.type = MSG_HOLD});
    return true;
}

static void on_teleport(Bot *bot, const TeleportMessage *teleport, double now) {
    predictor_teleport(&bot->self, teleport);
    if (bot->state != BOT_ARRIVING) return;
    bot->state = BOT_PLAYING;
    bot->hive->tally.joined += !bot->has_joined;
    bot->has_joined = true;
    stop_seeking(bot);
    bot->stepped_at = now;
    net_send(bot->peer, &(Message){.type = MSG_SYNC, .sync = {1, .whole_view = true}});
}

static void on_synced(Bot *bot, double now) {
    if (bot->loaded_at != 0) return;
    bot->hive->tally.loaded += !bot->was_loaded;
    bot->was_loaded = true;
    bot->loaded_at = now;
    bot->bytes_when_loaded = net_traffic(bot->host).bytes_in;
}

static bool on_snapshot(Bot *bot, const SnapshotMessage *snapshot, Error *error) {
    PoseNews news;
    if (!pose_history_read(&bot->poses, snapshot, &news, error)) return false;
    bot->hive->tally.players_heard += (int64_t)news.count;
    bot->hive->tally.ticks_heard += bot->state == BOT_PLAYING && snapshot->tick > bot->last_tick;
    bot->last_tick = MAX(bot->last_tick, snapshot->tick);
    predictor_reconcile(&bot->self, snapshot, &bot->land.view);
    return true;
}

static bool on_entities(Bot *bot, Span list, Error *error) {
    Wire wire = {.in = {.rest = list}};
    EntityListHeading heading = {0};
    wire_entity_heading(&wire, &heading);
    for (; wire.in.rest.size && !wire.in.failed; bot->hive->tally.entities_heard++)
        wire_sighting(&wire, &(Sighting){0}, heading.origin);
    return !wire.in.failed || FAIL(error, "a malformed list of entities");
}

static void on_edit_result(Bot *bot, const ResultMessage *result, double now) {
    SwarmTally *tally = &bot->hive->tally;
    bot->edits_answered++;
    if (result->sequence == bot->intent.respawn_sequence) bot->intent.respawn_sequence = 0;
    for (size_t i = 0; i < bot->land.pending.count; i++) {
        if (bot->land.pending.items[i].sequence != result->sequence) continue;
        ARRAY_PUSH(tally->edit_ms, (now - bot->land.pending.items[i].sent_at) * 1000);
        tally->edits_ok += result->ok;
        tally->edits_refused += !result->ok;
        ARRAY_REMOVE(bot->land.pending, i, 1);
        break;
    }
}

static bool on_message(Bot *bot, const Message *message, double now, Error *error) {
    switch (message->type) {
    case MSG_BLOCK_TYPES:
    case MSG_CATALOG:
    case MSG_CREATURE_TYPE: contents_gather(&bot->content, message); break;
    case MSG_CONTENT: return on_content(bot, message->revision, error);
    case MSG_WELCOME: return on_welcome(bot, error);
    case MSG_TELEPORT: on_teleport(bot, &message->teleport, now); break;
    case MSG_SNAPSHOT: return on_snapshot(bot, &message->snapshot, error);
    case MSG_ENTITIES: return on_entities(bot, message->payload, error);
    case MSG_SYNCED: on_synced(bot, now); break;
    case MSG_CHUNK: land_receive_chunk(&bot->land, message->chunk.pos, message->chunk.encoded); break;
    case MSG_CHANGE: land_receive_change(&bot->land, message->change); break;
    case MSG_LAND: land_receive_notice(&bot->land, message->payload); break;
    case MSG_EDIT_RESULT: on_edit_result(bot, &message->result, now); break;
    case MSG_BAG:
        bot->bag = message->bag.bag;
        bot->knows_bag = true;
        break;
    case MSG_VITALS:
        bot->creative = message->vitals.creative;
        bot->dead = !message->vitals.health;
        break;
    case MSG_STANDBYS:
        bot->has_standbys = true;
        bot->standbys = message->standbys;
        break;
    case MSG_TRAVEL:
        net_send(bot->peer, &(Message){.type = MSG_STAY,
                                       .stay = {message->travel.ticket, "a swarm stays on one server"}});
        break;
    default: break;
    }
    return !bot->land.is_broken || FAIL(error, "a broken chunk");
}

static bool on_packet(Bot *bot, const NetEvent *event, double now, Error *why) {
    Phase phase = bot->state == BOT_GREETING ? PHASE_GREETING : PHASE_PLAYING;
    Message message;
    bot->heard_at = now;
    bot->may_return = false;
    if (!message_decode(event->packet, FROM_SERVER, event->channel, phase, &message, why) ||
        !on_message(bot, &message, now, why))
        return FAIL(why, "the server sent %s", why->text);
    bot->may_return = message.type == MSG_GOODBYE ? message.reconnect : bot->has_standbys;
    return message.type != MSG_GOODBYE || FAIL(why, "%s", message.text);
}

static bool on_silence(const Bot *bot, Error *why) {
    if (bot->state != BOT_CONNECTING) return FAIL(why, "the server stopped answering");
    return FAIL(
        why,
        "no server answers at %s; check the address, that the server is running, and that its UDP port is open",
        address_format(bot->hive->server).text);
}

static bool read_connection(Bot *bot, double now) {
    bool is_leaving = bot->state == BOT_LEAVING, ok = true;
    for (NetEvent event; ok && !bot_has_ended(bot) && net_poll(bot->host, &event);) {
        if (event.kind == NET_OFFERED) ok = on_offer(bot, now, &bot->failure);
        else if (event.kind == NET_FAILED) ok = FAIL(&bot->failure, "%s", net_failure(bot->host));
        else if (event.kind == NET_DISCONNECTED) ok = on_silence(bot, &bot->failure);
        else if (event.kind == NET_RECEIVED && !is_leaving) ok = on_packet(bot, &event, now, &bot->failure);
    }
    if (ok && bot->state != BOT_PLAYING && !bot_has_ended(bot) && now > bot->deadline)
        ok = bot->state == BOT_CONNECTING
                 ? on_silence(bot, &bot->failure)
                 : FAIL(&bot->failure, "it had no place in the world after %d s", JOIN_SECONDS);
    return ok;
}

static void start_seeking(Bot *bot, double now) {
    if (bot->seeker) return;
    bot->seeker = seeker_create(bot->server_key, bot->hive->server, now);
    seeker_add_successors(bot->seeker, &bot->standbys, &bot->where);
    if (!bot->is_returning) bot->away_since = bot->heard_at;
    bot->gives_up_at = now + bot->standbys.lease_seconds + SEEKER_PATIENCE_SECONDS;
}

static void seek(Bot *bot, double now) {
    Contact contact;
    if (now > bot->gives_up_at) {
        error_set(&bot->failure, "the server has not come back");
        bot->state = BOT_FAILED;
    } else if (seeker_poll(bot->seeker, now, &contact)) {
        end_connection(bot, now);
        memset((char *)bot + offsetof(Bot, content), 0, sizeof *bot - offsetof(Bot, content));
        land_open(&bot->land, &bot->hive->land);
        bot->where = contact.where;
        bot->host = contact.host;
        bot->peer = contact.peer;
        bot->may_return = bot->is_returning = true;
        if (!on_offer(bot, now, &bot->failure)) bot->state = BOT_FAILED;
    }
}

static void count_return(Bot *bot, double now) {
    if (!bot->is_returning || !bot->knows_bag || !movement_can_step(&bot->self.body, &bot->land.view)) return;
    SwarmTally *tally = &bot->hive->tally;
    bot->is_returning = false;
    tally->reconnects++;
    tally->away_seconds_max = MAX(tally->away_seconds_max, now - bot->away_since);
}

void bot_receive(Bot *bot, double now) {
    if (bot->state != BOT_SEEKING && !read_connection(bot, now)) {
        bool returns = bot->has_joined && bot->may_return;
        bot->state = bot->state == BOT_LEAVING ? BOT_LEFT : returns ? BOT_SEEKING : BOT_FAILED;
    }
    if (bot->state == BOT_SEEKING && net_handshake_state(bot->peer) == HANDSHAKE_DONE) net_drop(bot->peer);
    bool is_silent = bot->has_standbys && now > bot->heard_at + SEEKER_SILENCE_SECONDS;
    if (bot->state == BOT_SEEKING || (bot->state == BOT_PLAYING && is_silent)) {
        start_seeking(bot, now);
        seek(bot, now);
    } else if (bot->state == BOT_PLAYING) {
        stop_seeking(bot);
        count_return(bot, now);
    }
}
