#include "server/admin/server.h"

#include "common/base/clock.h"
#include "common/base/lines.h"
#include "common/base/log.h"
#include "common/base/text.h"
#include "common/base/world_files.h"
#include "common/net/recycler.h"
#include "server/admin/fleet_commands.h"
#include "server/admin/watch.h"
#include "server/connection/gateway.h"
#include "server/connection/lookout.h"
#include "server/game/entities/entities.h"
#include "server/game/items/owner.h"

#include <inttypes.h>

#define TICK_SECONDS (1.0 / TICKS_PER_SECOND)
/* The longest sleep while workers or the writer have something to hand back, and while clients are on. */
#define WORKING_POLL_SECONDS 0.001
#define PLAYING_POLL_SECONDS 0.005
/* Each pass looks at every player, and a crowd always has a datagram waiting. So the more players, the more
 * datagrams are left to gather for one pass. */
#define PASS_SECONDS_PER_PLAYER (TICK_SECONDS / 2000)
#define PASS_SECONDS_MIN 0.001
#define PASS_SECONDS_MAX (TICK_SECONDS / 2)

/* The longest that a stop waits to learn of standbys, and to confirm the last changes. */
#define HANDOVER_SECONDS 1.0

enum { EVENTS_KEPT = 1024 };

typedef struct Server {
    Service *service;
    WorldFolder *folder;
    Game *game;
    Gateway *gateway;
    Console *console;
    Backups *backups;
    Watch watch;
    TickStats stats;
    GlobalChat chat;
    ARRAY(int64_t) known_standbys; /* Their holders, as the players were last told. */
    Lookout *lookout;              /* While the database is away, and the lease may have been taken. */
    bool has_met_heir;
    double next_tick_at, woke_at;
    double busy_seconds; /* All the time since the last tick that was not spent asleep. */
} Server;

static bool is_ousted(const Server *server) {
    const Fleet *fleet = server->service->fleet;
    return fleet && (fleet_status(fleet)->state == LEASE_LOST || server->has_met_heir ||
                     writer_status(server->game->parts.writer)->is_fenced_out);
}

static bool is_stopping(const Server *server) {
    return service_must_stop(server->service) || console_wants_stop(server->console) || is_ousted(server);
}

static void note_standbys(Server *server) {
    Fleet *fleet = server->service->fleet;
    const RollEntries *standbys = &fleet_status(fleet)->roll.standbys;
    bool is_same = standbys->count == server->known_standbys.count;
    for (size_t i = 0; is_same && i < standbys->count; i++)
        is_same = standbys->items[i].holder == server->known_standbys.items[i];
    if (is_same) return;
    log_info("%zu %s by", standbys->count, standbys->count == 1 ? "process stands" : "processes stand");
    gateway_set_standbys(server->gateway, standbys, server->service->request->settings.lease_seconds);
    server->known_standbys.count = 0;
    for (size_t i = 0; i < standbys->count; i++) {
        char holder[32];
        Error ignored;
        ARRAY_PUSH(server->known_standbys, standbys->items[i].holder);
        text_format(holder, sizeof holder, "%" PRId64, standbys->items[i].holder);
        fleet_publish(fleet, TOPIC_STANDBY_KNOWN, holder, &ignored);
    }
}

/* Without the database, only a standby itself can show that it has taken the world. */
static void look_for_heir(Server *server, const FleetStatus *status) {
    if (!status->is_cut_off || server->woke_at < status->renewed_at + status->lease.seconds) {
        lookout_destroy(server->lookout);
        server->lookout = NULL;
        return;
    }
    if (!server->lookout)
        server->lookout =
            lookout_create(server->gateway, &status->roll.standbys, &server->service->key.public_key);
    server->has_met_heir |= lookout_poll(server->lookout, server->woke_at);
}

static void follow_fleet(Server *server) {
    static const Error OUSTED = {"this server has lost its lease on the world"};
    Fleet *fleet = server->service->fleet;
    if (!fleet) return;
    fleet_poll(fleet);
    const FleetStatus *status = fleet_status(fleet);
    look_for_heir(server, status);
    const Error *outage = status->state == LEASE_LOST ? &OUSTED
                          : status->is_cut_off        ? &status->failure
                                                      : NULL;
    writer_set_outage(server->game->parts.writer, outage);
    /* A command may be waiting for land that cannot be read. */
    if (is_ousted(server) || (outage && is_stopping(server))) console_give_up(server->console);
    note_standbys(server);
}

static void route_events(Server *server) {
    Game *game = server->game;
    for (size_t i = 0; i < game->events.count; i++) {
        const GameEvent *event = &game->events.items[i];
        if (event->kind != EVENT_COMMAND) gateway_deliver(server->gateway, event);
        else if (!is_stopping(server))
            console_submit_chat(server->console, event->player, &event->message.say);
    }
    game->events.count = 0;
    if (game->events.capacity > EVENTS_KEPT) ARRAY_FREE(game->events);
}

/* While nothing can be stored, the names of new blocks could not be either. */
static void reload_if_wanted(Server *server) {
    Error why;
    if (server->folder->reload.wanted &&
        (server->folder->reload.was_asked || game_accepts_changes(server->game, &why)))
        reload_run(server->folder, server->game, server->gateway);
}

static void publish_metrics(Server *server) {
    if (server->service->request->settings.metrics_port == METRICS_PORT_NONE) return;
    Metrics *metrics = &server->service->metrics;
    metrics_take_from_game(metrics, server->game, server->folder->mods, clock_seconds());
    metrics->commands = console_backlog(server->console);
    metrics->network = gateway_load(server->gateway);
    metrics->backups = backups_status(server->backups);
    service_publish_metrics(server->service);
}

static void count_tick(Server *server) {
    double ended_at = clock_seconds(), pass_seconds = ended_at - server->woke_at;
    tick_stats_add(&server->stats, server->woke_at, server->busy_seconds + pass_seconds);
    histogram_add(&server->service->metrics.ticks, server->busy_seconds + pass_seconds);
    gateway_note_tick(server->gateway, server->busy_seconds + pass_seconds);
    /* The rest of this pass counts toward the next tick. */
    server->busy_seconds = -pass_seconds;
    publish_metrics(server);
}

static void submit_line(void *console, ConsoleUser *user, const char *line) {
    console_submit(console, user, line);
}

static void run_once(Server *server) {
    Service *service = server->service;
    double now = server->woke_at;
    follow_fleet(server);
    /* First, so that a client that joins now is not sent the events of before. */
    route_events(server);
    gateway_receive(server->gateway, now);
    if (!is_stopping(server)) terminals_read(service->terminals, submit_line, server->console);
    if (service->fleet) service_sign(service, server->game->players.count, true);
    game_update(server->game, now);
    route_events(server);
    reload_if_wanted(server);
    if (is_stopping(server)) backups_cancel(server->backups);
    console_update(server->console);

    bool ticking = now >= server->next_tick_at;
    if (ticking) {
        /* After a long stall the lost ticks are given up, not run in a rush. */
        server->next_tick_at = MAX(server->next_tick_at + TICK_SECONDS, now - 2 * TICK_SECONDS);
        watch_update(&server->watch, &server->folder->reload, now);
        game_tick(server->game);
        route_events(server);
        gateway_tick(server->gateway, now);
        backups_update(server->backups, now);
        supervisor_update(&service->supervisor, now);
        log_update();
    }
    route_events(server);
    gateway_transmit(server->gateway, now);

    /* Last, so that clients have been sent what a reply confirms. */
    terminals_write(service->terminals);
    if (ticking) count_tick(server);
}

static void sleep_until_needed(Server *server) {
    const WorldParts *parts = &server->game->parts;
    double seconds = server->next_tick_at - clock_seconds();
    bool committing = writer_backlog(parts->writer) && !writer_status(parts->writer)->failing;
    if (job_pool_pending(parts->jobs) || committing) seconds = MIN(seconds, WORKING_POLL_SECONDS);
    if (gateway_is_busy(server->gateway) || console_backlog(server->console))
        seconds = MIN(seconds, PLAYING_POLL_SECONDS);
    int descriptors[2 + TERMINALS_DESCRIPTORS_MAX] = {gateway_descriptor(server->gateway),
                                                      gateway_discovery_descriptor(server->gateway)};
    size_t count =
        2 + (is_stopping(server) ? 0 : terminals_descriptors(server->service->terminals, descriptors + 2));
    double now = clock_seconds(),
           pass_seconds =
               MIN((double)server->game->players.count * PASS_SECONDS_PER_PLAYER, PASS_SECONDS_MAX);
    server->busy_seconds += now - server->woke_at;
    if (pass_seconds < PASS_SECONDS_MIN) descriptors_wait(descriptors, count, seconds);
    else clock_sleep(MIN(server->woke_at + pass_seconds, server->next_tick_at) - now);
    server->woke_at = clock_seconds();
}

/* A server that is asked at once by another must be on the roll by then. */
static void announce(Server *server) {
    Service *service = server->service;
    service->address = gateway_address(server->gateway);
    if (service->fleet) {
        gateway_set_standbys(server->gateway, &(RollEntries){0}, service->request->settings.lease_seconds);
        service_sign(service, 0, true);
        fleet_await_roll(service->fleet, HANDOVER_SECONDS);
    }
    char line[64];
    text_format(line, sizeof line, "listening on %s", address_format(service->address).text);
    service_announce(service, line);
}

/* Players who go on playing elsewhere should not be left wondering about their last actions. */
static void confirm_the_rest(Server *server) {
    Writer *writer = server->game->parts.writer;
    /* As at the end of a tick, so that the batch has both ends of whatever has changed hands. */
    for (size_t i = 0; i < server->game->players.count; i++)
        owner_settle(server->game, server->game->players.items[i]);
    entities_save(server->game);
    int64_t batch_id = writer_newest_id(writer);
    writer_submit(writer);
    double deadline = clock_seconds() + HANDOVER_SECONDS;
    for (; clock_seconds() < deadline; clock_sleep(WORKING_POLL_SECONDS)) {
        writer_poll(writer);
        if (writer_status(writer)->committed_id >= batch_id || writer_status(writer)->failing) break;
    }
    game_update(server->game, clock_seconds());
    route_events(server);
}

static void see_players_off(Server *server) {
    Service *service = server->service;
    bool has_heir = is_ousted(server);
    if (service->fleet && !has_heir) {
        fleet_await_roll(service->fleet, HANDOVER_SECONDS);
        note_standbys(server);
        has_heir = server->known_standbys.count > 0;
        if (has_heir) log_info("handing the world and its players over to a standby");
        if (has_heir) confirm_the_rest(server);
    }
    if (has_heir) gateway_hand_over(server->gateway, "the server is restarting");
    else gateway_close(server->gateway, "the server is shutting down");
}

static void serve(Server *server) {
    Service *service = server->service;
    /* Not earlier, so that a mod that never ends can still be interrupted. */
    service_open_terminals(service);
    server->backups = backups_open(server->game, server->folder);
    server->console = console_create(server->game, server->folder, &server->stats, server->backups);
    if (server->folder->request.watches) server->watch = watch_open(server->folder);
    server->stats.started_at = server->woke_at = clock_seconds();
    server->next_tick_at = server->stats.started_at + TICK_SECONDS;
    server->chat = (GlobalChat){service->fleet, server->game};
    if (service->fleet) global_chat_listen(&server->chat);
    announce(server);
    while (!is_stopping(server) || console_backlog(server->console)) {
        sleep_until_needed(server);
        run_once(server);
    }
    service->was_told_to_stop |= console_wants_stop(server->console);
    if (is_ousted(server))
        log_error(
            "this server has lost its lease on the world, as happens when it is frozen or cut off for longer than lease_seconds; it can write nothing more under it");
    if (service_must_stop(service)) {
        log_info("stopping");
        supervisor_tell(&service->supervisor, "STOPPING=1");
        terminals_stop_listening(service->terminals);
    }
    lookout_destroy(server->lookout);
    see_players_off(server);
    if (service->fleet) fleet_unsubscribe(service->fleet, &server->chat);
    ARRAY_FREE(server->known_standbys);
    console_destroy(server->console);
    backups_close(server->backups);
    watch_close(&server->watch);
}

Ending server_run(WorldFolder *world, Service *service, Error *error) {
    const Settings *settings = &service->request->settings;
    WorldParts parts = {.registry = world->registry,
                        .generator = &world->generator,
                        .store = world->store,
                        .writer = writer_create(world->store, world->summary.last_batch_id),
                        .jobs = job_pool_create(0),
                        .history_days = settings->history_days,
                        .last_journal_id = world->summary.last_journal_id,
                        .fleet = service->fleet};
    Path key_path = path_join(world->request.folder, WORLD_KEY_FILE);
    GatewayOptions options = {.address = service->address,
                              .key_path = key_path.text,
                              .key = service->fleet ? &service->key : NULL,
                              .fleet = service->fleet,
                              .password = settings->password,
                              .generate_rate = settings->generate_rate,
                              .discovery_port = settings->lan ? service->discovery_port : 0,
                              .max_per_address = settings->max_per_address,
                              .view_distance = settings->view_distance,
                              .far_distance = settings->far_distance};
    text_copy(options.server_name, sizeof options.server_name, settings->name);

    GameRules rules = {.max_players = settings->max_players,
                       .spawn_radius = settings->spawn_radius,
                       .day_minutes = settings->day_minutes,
                       .creative = settings->mode,
                       .mobs = settings->mobs,
                       .pvp = settings->pvp,
                       .allow_list = settings->allow_list,
                       .starts_as_guest = settings->default_role == 0,
                       .claim_blocks = settings->claim_blocks,
                       .has_spawn = settings->spawn.given,
                       .spawn = settings->spawn.block};
    text_copy(rules.welcome, sizeof rules.welcome, settings->welcome);
    Server server = {.service = service, .folder = world, .game = game_create(parts, rules, &world->summary)};
    mods_attach(world->mods, server.game);
    recycler_install();
    metrics_take_from_game(&service->metrics, server.game, world->mods, clock_seconds());
    if (service_open_metrics(service, error)) server.gateway = gateway_open(server.game, &options, error);
    bool started = server.gateway != NULL;
    if (started) {
        gateway_set_content(server.gateway, mods_assets(world->mods));
        serve(&server);
    }
    bool was_ousted = is_ousted(&server);
    service->metrics.fleet.losses += was_ousted;
    mods_detach(world->mods);

    job_pool_destroy(parts.jobs);
    game_destroy(server.game);
    bool saved = writer_close(parts.writer, error) ||
                 FAIL(error, "the last changes could not be saved, though all that was confirmed is safe: %s",
                      error->text);
    world_folder_close(world);
    if (!started || !was_ousted || service_must_stop(service))
        return started && saved ? ENDING_STOPPED : ENDING_FAILED;
    if (!saved)
        log_error("%s%s", server.has_met_heir ? "" : "the database rejected a write, and ", error->text);
    return ENDING_OUSTED;
}
