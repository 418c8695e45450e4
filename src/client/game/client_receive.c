#include "client/game/client_receive.h"

#include "client/game/intake.h"
#include "common/base/clock.h"
#include "common/base/text.h"
#include "common/protocol/far_codec.h"
#include "common/protocol/sky_codec.h"

#include <string.h>

enum {
    CONNECT_SECONDS = 8,
    JOIN_SECONDS = 60,
    COMMANDS_MAX = 1024,
    /* A server that asks for answers and does not take them. */
    BACKLOG_MAX = 4 << 20,
    EVENTS_PER_LOOK = 64,
};

/* However fast a server sends, the player still gets frames, and so can leave. */
#define RECEIVE_CPU_SECONDS 0.25

#define END(client, how, ...) \
    (error_set(&(client)->ending, __VA_ARGS__), (client)->state = CLIENT_ENDED, (client)->farewell = (how))

static bool is_joining(const Client *client) { return client->state <= CLIENT_GREETING; }

static void end_because(Client *client, Farewell how, const char *why) {
    error_set(&client->cause, "%s", why);
    END(client, how, "%s %s: %s", is_joining(client) ? "cannot join" : "disconnected from",
        client->options.server, why);
}

/* Nothing of the player has left yet: neither key, nor name, nor password. */
static void on_offer(Client *client, const PublicKey *key) {
    JoinOptions *options = &client->options;
    Error error;
    Verdict verdict = known_servers_check(&options->trust, options->server,
                                          address_is_loopback(client->address), key, &client->server, &error);
    if (verdict == VERDICT_TRUSTED && link_proceed(client->link, &options->identity, &error)) {
        Message message = {.type = MSG_HELLO,
                           .hello = {.view_distance = (uint32_t)options->view_distance,
                                     .skips_assets = options->skips_assets,
                                     .password = client->server.password}};
        text_copy(message.hello.name, sizeof message.hello.name, options->name);
        link_send(client->link, &message);
        secret_wipe(&message.hello, sizeof message.hello);
        client->state = CLIENT_GREETING;
        if (options->trust.remembers && options->land_cache_bytes)
            client->land_cache = land_cache_create(key, options->land_cache_bytes);
    } else {
        if (verdict == VERDICT_CHANGED) client->obstacle = OBSTACLE_KEY_CHANGED;
        end_because(client, verdict == VERDICT_TRUSTED ? FAREWELL_LOST : FAREWELL_FINAL, error.text);
    }
    secret_wipe(options->identity.secret, sizeof options->identity.secret);
    secret_wipe(options->trust.password, sizeof options->trust.password);
}

static void on_goodbye(Client *client, const Message *goodbye) {
    bool wants_password = goodbye->wants_password && is_joining(client);
    end_because(client,
                goodbye->reconnect ? FAREWELL_RECONNECT
                : goodbye->moved   ? FAREWELL_MOVED
                                   : FAREWELL_FINAL,
                goodbye->text);
    if (!wants_password) return;
    client->obstacle = OBSTACLE_PASSWORD;
    if (!password_is_none(&client->server.password))
        error_set(&client->password_complaint, "%s", goodbye->text);
    error_set(&client->ending, "%s; give it with --password or in HEWN_PASSWORD", client->ending.text);
}

static void on_welcome(Client *client, const WelcomeMessage *welcome) {
    known_servers_keep_password(&client->options.trust, client->options.server, &client->server);
    land_cache_announce(client->land_cache, client->link);
    client->welcome = *welcome;
    client->state = CLIENT_ARRIVING;
    client->controls.flying = welcome->stance.keys & KEY_FLY;
    client_turn(client, angle_to_degrees(welcome->stance.yaw), angle_to_degrees(welcome->stance.pitch));
    /* The server waits for a first message of play, so one is sent in any case. */
    client_select(client, (int)welcome->selected);
    client_clock_receive(&client->clock, &welcome->clock);
    /* Any of these may have been asked for since Hello. */
    client_set_view_distance(client, client->options.view_distance);
    client_set_far_view(client, client->far.wanted);
    if (client->wants_pause) link_send(client->link, &(Message){.type = MSG_PAUSE, .pause = true});
}

static void on_teleport(Client *client, const TeleportMessage *teleport) {
    if (client->state == CLIENT_ARRIVING) client->joined_at = client->now;
    client->state = CLIENT_PLAYING;
    predictor_teleport(&client->self, teleport);
}

static bool on_snapshot(Client *client, const SnapshotMessage *snapshot, Error *error) {
    PoseNews news;
    if (!pose_history_read(&client->poses, snapshot, &news, error)) return false;
    if (!client->ticks_heard) client->first_tick = snapshot->tick;
    client->ticks_heard += !client->ticks_heard || snapshot->tick != client->last_tick;
    client->last_tick = snapshot->tick;
    predictor_reconcile(&client->self, snapshot, &client->world->view);
    others_receive_news(&client->others, &news, client->now);
    return true;
}

static void on_pings(Client *client, const PingsMessage *pings) {
    for (uint32_t i = 0; i < pings->count; i++) {
        if (pings->players[i].id == client->welcome.id) client->ping_ms = pings->players[i].ms;
        else others_receive_ping(&client->others, pings->players[i].id, pings->players[i].ms);
    }
}

static void on_command(Client *client, const CommandMessage *command) {
    if (command->starts_list) client->commands.count = 0;
    if (client->commands.count < COMMANDS_MAX) ARRAY_PUSH(client->commands, *command);
}

void client_add_chat(Client *client, const char *text) {
    if (client->chat.count == CHAT_LINES_KEPT) {
        free(client->chat.items[0].text);
        ARRAY_REMOVE(client->chat, 0, 1);
    }
    ARRAY_PUSH(client->chat, (ChatLine){client->now, mem_duplicate(text, strlen(text) + 1)});
    client->chat_total++;
}

static void on_change(Client *client, Change change, bool is_natural) {
    const WorldView *view = &client->world->view;
    BlockPos block = chunk_block(change.chunk, change.box.min);
    Cell before = view_cell(view, block);
    client_world_receive_change(client->world, change);
    if (!local_box_is_one_cell(change.box)) return;
    Cell after = view_cell(view, block);
    if (is_natural) effects_note_natural_change(&client->effects, view->registry, block, before, after);
    else effects_note_change(&client->effects, view->registry, block, before, after);
}

static DecodedPiece decoded_ahead(Client *client, const Message *message) {
    return decoded_land_take(link_decoded_land(client->link), message);
}

static bool on_chunk(Client *client, const Message *message, Error *error) {
    Chunk *cells = decoded_ahead(client, message).chunk;
    if (!cells)
        return client_world_receive_chunk(client->world, message->chunk.pos, message->chunk.encoded, error);
    client_world_put_chunk(client->world, message->chunk.pos, cells);
    return true;
}

static bool on_sky(Client *client, const Message *message, Error *error) {
    ClientWorld *world = client->world;
    const SkyMessage *sky = &message->sky;
    SkyHeights *whole = decoded_ahead(client, message).sky;
    if (whole) {
        client_world_receive_sky(world, sky->column, whole);
        free(whole);
        return true;
    }
    const HeldColumn *held = chunk_map_get(&world->columns, chunk_column(sky->column));
    SkyHeights heights = held ? held->sky : (SkyHeights){0};
    if (!sky_decode(&world->codec, sky->encoded, sky->area, &heights))
        return FAIL(error, "broken sky heights");
    client_world_receive_sky(world, sky->column, &heights);
    return true;
}

static bool on_far_tile(Client *client, const Message *message, Error *error) {
    FarPos pos = message->far_tile.pos;
    Span encoded = message->far_tile.encoded;
    FarTile *tile = decoded_ahead(client, message).far_tile;
    if (!tile && encoded.size && !(tile = far_decode(pos, encoded))) return FAIL(error, "broken far land");
    return far_land_put(&client->far, pos, tile, error);
}

/* No ball of this radius touches more chunks, nor a disc more columns. */
static bool check_land_held(const Client *client, Error *error) {
    double radius = (double)(client->longest_view + VIEW_MARGIN) / CHUNK_EDGE + sqrt(3);
    double columns = M_PI * radius * radius, chunks = columns * radius * 4 / 3;
    return ((double)client->world->chunks.count <= chunks &&
            (double)client->world->columns.count <= columns) ||
           FAIL(error, "more land than fits the view distance");
}

static bool on_land(Client *client, Span payload, Error *error) {
    LandNotice notice;
    if (!land_notice_decode(payload, &notice)) return FAIL(error, "a malformed Land");
    client_world_receive_notice(client->world, &notice);
    for (size_t i = 0; i < notice.unload_count; i++) signs_unload(&client->signs, notice.chunks[i]);
    return check_land_held(client, error);
}

static void on_happening(Client *client, const Happening *happening) {
    if (happening->kind == HAPPENING_HURT && happening->subject == client->welcome.id)
        client->hurt_at = client->now;
    herd_note(client, happening);
    effects_note_happening(client, happening);
}

static void on_sound(Client *client, const SoundMessage *sound) {
    Effect effect = {EFFECT_NAMED, sound->position, .strength = sound->volume_percent / 100.0,
                     .is_own = !sound->has_position};
    text_copy(effect.sound, sizeof effect.sound, sound->name);
    effects_add(&client->effects, effect);
}

static bool on_message(Client *client, const Message *message, Error *error) {
    ClientWorld *world = client->world;
    Catalog *catalog = &world->registry->catalog;
    switch (message->type) {
    case MSG_GOODBYE: on_goodbye(client, message); break;
    case MSG_BLOCK_TYPES:
    case MSG_CATALOG:
    case MSG_CREATURE_TYPE:
    case MSG_ASSET_LIST:
    case MSG_CONTENT:
    case MSG_ASSET_BYTES: return intake_receive(client, message, error);
    /* One that was on its way at a reload is in the new catalog already. */
    case MSG_LOST_ITEM: return catalog_intern(catalog, message->text) || FAIL(error, "too many items");
    case MSG_BAG: belongings_receive_bag(&client->own, catalog, &message->bag, client->now); break;
    case MSG_VITALS:
        client->own.vitals = message->vitals;
        client->own.vitals_at = client->now;
        break;
    case MSG_DIALOG: return mod_view_receive_dialog(&client->mods, &message->dialog, error);
    case MSG_HUD_TEXT: client->mods.lines[message->hud_text.slot] = message->hud_text; break;
    case MSG_SOUND: on_sound(client, &message->sound); break;
    case MSG_HAPPENING: on_happening(client, &message->happening); break;
    case MSG_ENTITIES:
        /* One that has passed a reload counts as lost. */
        return message->revision != intake_revision(client->intake) ||
               herd_receive(client, message->payload, error);
    case MSG_WELCOME: on_welcome(client, &message->welcome); break;
    case MSG_ROSTER: others_receive_roster(&client->others, &message->roster); break;
    case MSG_TELEPORT: on_teleport(client, &message->teleport); break;
    case MSG_SNAPSHOT: return on_snapshot(client, &message->snapshot, error);
    case MSG_CHUNK: return on_chunk(client, message, error) && check_land_held(client, error);
    case MSG_SKY: return on_sky(client, message, error) && check_land_held(client, error);
    case MSG_PIECES: return land_cache_receive(client->land_cache, message->payload, client->now, error);
    case MSG_FAR_TILE: return on_far_tile(client, message, error);
    case MSG_LAND: return on_land(client, message->payload, error);
    case MSG_CHANGE: on_change(client, message->change, message->is_natural); break;
    case MSG_SIGN:
        if (view_cell(&world->view, message->sign.block) != CELL_UNLOADED)
            signs_receive(&client->signs, &message->sign);
        break;
    case MSG_EDIT_RESULT:
        client_world_settle(world, message->result.sequence);
        belongings_settle(&client->own, catalog, message->result.sequence);
        client->edit_answer = message->result;
        client->edits_answered++;
        break;
    case MSG_SAY_RESULT: client->say_answer = message->result; break;
    case MSG_CHAT: client_add_chat(client, message->text); break;
    case MSG_SYNCED: client->sync_answer = message->sync.sequence; break;
    case MSG_CLOCK: client_clock_receive(&client->clock, &message->clock); break;
    case MSG_COMMAND: on_command(client, &message->command); break;
    case MSG_PINGS: on_pings(client, &message->pings); break;
    case MSG_STANDBYS:
        client->has_standbys = true;
        client->standbys = message->standbys;
        break;
    case MSG_TRAVEL: client->travel = message->travel; break;
    default: break;
    }
    return true;
}

void client_give_up(Client *client) {
    if (client->state == CLIENT_ENDED) return;
    error_set(&client->cause, "it stopped answering");
    if (!client->has_reached)
        END(client, FAREWELL_LOST,
            "no server answers at %s; check the address, that the server is running, and that its UDP port is open",
            client->options.server);
    else
        END(client, FAREWELL_LOST, "the connection to %s was lost: the server stopped answering",
            client->options.server);
}

static void on_packet(Client *client, const NetEvent *event) {
    Phase phase = client->state == CLIENT_GREETING ? PHASE_GREETING : PHASE_PLAYING;
    Message message;
    Error error;
    client->heard_at = client->now;
    if (message_decode(event->packet, FROM_SERVER, event->channel, phase, &message, &error) &&
        on_message(client, &message, &error))
        return;
    error_set(&client->cause, "it sent %s", error.text);
    END(client, FAREWELL_FINAL, "left %s, which sent %s", client->options.server, error.text);
}

static bool next_event(Client *client, NetEvent *event) {
    return land_cache_poll(client->land_cache, event) || link_poll(client->link, event);
}

void client_receive(Client *client) {
    double stop_at = 0;
    int count = 0;
    for (NetEvent event; client->state != CLIENT_ENDED && next_event(client, &event);) {
        if (event.kind == NET_REACHED) client->has_reached = true;
        else if (event.kind == NET_OFFERED) on_offer(client, (const PublicKey *)event.packet.data);
        else if (event.kind == NET_FAILED)
            end_because(client, FAREWELL_LOST, (const char *)event.packet.data);
        else if (event.kind == NET_RECEIVED) on_packet(client, &event);
        else client_give_up(client);
        if (++count % EVENTS_PER_LOOK) continue;
        if (count == EVENTS_PER_LOOK) stop_at = clock_thread_cpu_seconds() + RECEIVE_CPU_SECONDS;
        else if (clock_thread_cpu_seconds() > stop_at) break;
    }
    if (count && client->state != CLIENT_ENDED && link_stats(client->link).backlog > BACKLOG_MAX)
        end_because(client, FAREWELL_FINAL, "the server does not take what is sent to it");
    double patience = client->has_reached ? JOIN_SECONDS : CONNECT_SECONDS;
    double waited = client->now - MAX(client->started_at, client->fetched_at);
    if (client->state < CLIENT_PLAYING && waited > patience) client_give_up(client);
}
