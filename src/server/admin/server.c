#include "server/admin/server.h"

#include "common/base/clock.h"
#include "common/base/log.h"
#include "common/base/process.h"
#include "common/base/supervisor.h"
#include "common/base/text.h"
#include "common/base/world_files.h"
#include "common/net/recycler.h"
#include "server/admin/metrics_endpoint.h"
#include "server/admin/terminals.h"
#include "server/admin/watch.h"
#include "server/connection/gateway.h"

#define TICK_SECONDS (1.0 / TICKS_PER_SECOND)
/* The longest sleep while workers or the writer have something to hand back, and while clients are on. */
#define WORKING_POLL_SECONDS 0.001
#define PLAYING_POLL_SECONDS 0.005
/* Each pass looks at every player, and a crowd always has a datagram waiting. So the more players, the more
 * datagrams are left to gather for one pass. */
#define PASS_SECONDS_PER_PLAYER (TICK_SECONDS / 2000)
#define PASS_SECONDS_MIN 0.001
#define PASS_SECONDS_MAX (TICK_SECONDS / 2)

enum { EVENTS_KEPT = 1024 };

typedef struct Server {
    WorldFolder *folder;
    Game *game;
    Gateway *gateway;
    Console *console;
    Backups *backups;
    Terminals *terminals;
    Supervisor supervisor;
    Watch watch;
    TickStats stats;
    Metrics metrics;
    MetricsEndpoint *endpoint; /* NULL without a metrics_port. */
    double next_tick_at, woke_at;
    double busy_seconds; /* All the time since the last tick that was not spent asleep. */
} Server;

static bool is_stopping(const Server *server) {
    return process_stop_requested() || console_wants_stop(server->console);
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
    if (!server->endpoint) return;
    Metrics *metrics = &server->metrics;
    metrics_take_from_game(metrics, server->game, server->folder->mods, clock_seconds());
    metrics->commands = console_backlog(server->console);
    metrics->network = gateway_load(server->gateway);
    metrics->backups = backups_status(server->backups);
    metrics_endpoint_publish(server->endpoint, metrics);
}

static void count_tick(Server *server) {
    double ended_at = clock_seconds(), pass_seconds = ended_at - server->woke_at;
    tick_stats_add(&server->stats, server->woke_at, server->busy_seconds + pass_seconds);
    histogram_add(&server->metrics.ticks, server->busy_seconds + pass_seconds);
    /* The rest of this pass counts toward the next tick. */
    server->busy_seconds = -pass_seconds;
    publish_metrics(server);
}

static void run_once(Server *server) {
    double now = server->woke_at;
    /* First, so that a client that joins now is not sent the events of before. */
    route_events(server);
    gateway_receive(server->gateway, now);
    if (!is_stopping(server)) terminals_read(server->terminals, server->console);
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
        gateway_tick(server->gateway, now);
        backups_update(server->backups, now);
        supervisor_update(&server->supervisor, now);
        log_update();
    }
    route_events(server);
    gateway_transmit(server->gateway, now);

    /* Last, so that clients have been sent what a reply confirms. */
    terminals_write(server->terminals);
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
    size_t count = 2 + (is_stopping(server) ? 0 : terminals_descriptors(server->terminals, descriptors + 2));
    double now = clock_seconds(),
           pass_seconds =
               MIN((double)server->game->players.count * PASS_SECONDS_PER_PLAYER, PASS_SECONDS_MAX);
    server->busy_seconds += now - server->woke_at;
    if (pass_seconds < PASS_SECONDS_MIN) descriptors_wait(descriptors, count, seconds);
    else clock_sleep(MIN(server->woke_at + pass_seconds, server->next_tick_at) - now);
    server->woke_at = clock_seconds();
}

static void announce(Server *server) {
    char line[64], news[96];
    text_format(line, sizeof line, "listening on %s", address_format(gateway_address(server->gateway)).text);
    terminals_print(server->terminals, line);
    text_format(news, sizeof news, "READY=1\nSTATUS=%s", line);
    supervisor_tell(&server->supervisor, news);
}

static bool open_metrics(Server *server, int port, Error *error) {
    if (port == METRICS_PORT_NONE) return true;
    server->metrics.started_unix_ms = clock_unix_ms();
    metrics_take_from_game(&server->metrics, server->game, server->folder->mods, clock_seconds());
    server->endpoint =
        metrics_endpoint_open(port == METRICS_PORT_AUTO ? 0 : (uint16_t)port, &server->metrics, error);
    if (server->endpoint)
        log_info("metrics at http://127.0.0.1:%d/metrics", metrics_endpoint_port(server->endpoint));
    return server->endpoint != NULL;
}

static void serve(Server *server) {
    /* Not earlier, so that a mod that never ends can still be interrupted. */
    process_catch_stop_signals();
    server->backups = backups_open(server->game, server->folder);
    server->console = console_create(server->game, server->folder, &server->stats, server->backups);
    if (server->folder->request.watches) server->watch = watch_open(server->folder);
    server->stats.started_at = server->woke_at = clock_seconds();
    server->next_tick_at = server->stats.started_at + TICK_SECONDS;
    server->terminals = terminals_open(server->folder->request.folder);
    server->supervisor = supervisor_find();
    announce(server);
    while (!is_stopping(server) || console_backlog(server->console)) {
        sleep_until_needed(server);
        run_once(server);
    }
    log_info("stopping");
    supervisor_tell(&server->supervisor, "STOPPING=1");
    terminals_stop_listening(server->terminals);
    gateway_close(server->gateway, "the server is shutting down");
    console_destroy(server->console);
    backups_close(server->backups);
    watch_close(&server->watch);
}

bool server_run(WorldFolder *world, const Settings *settings, Address address, uint16_t discovery_port,
                Error *error) {
    WorldParts parts = {.registry = world->registry,
                        .generator = &world->generator,
                        .store = world->store,
                        .writer = writer_create(world->store, world->summary.last_batch_id),
                        .jobs = job_pool_create(0),
                        .history_days = settings->history_days,
                        .last_journal_id = world->summary.last_journal_id};
    Path key_path = path_join(world->request.folder, WORLD_KEY_FILE);
    GatewayOptions options = {.address = address,
                              .key_path = key_path.text,
                              .password = settings->password,
                              .generate_rate = settings->generate_rate,
                              .discovery_port = settings->lan ? discovery_port : 0,
                              .max_per_address = settings->max_per_address,
                              .view_distance = settings->view_distance};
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
    Server server = {.folder = world, .game = game_create(parts, rules, &world->summary)};
    mods_attach(world->mods, server.game);
    recycler_install();
    if (open_metrics(&server, settings->metrics_port, error))
        server.gateway = gateway_open(server.game, &options, error);
    bool started = server.gateway != NULL;
    if (started) {
        gateway_set_content(server.gateway, mods_assets(world->mods));
        serve(&server);
    }
    metrics_endpoint_close(server.endpoint);
    metrics_free(&server.metrics);
    mods_detach(world->mods);

    job_pool_destroy(parts.jobs);
    game_destroy(server.game);
    bool saved = writer_close(parts.writer, error) ||
                 FAIL(error, "the last changes could not be saved, though all that was confirmed is safe: %s",
                      error->text);
    world_folder_close(world);
    char stop_reply[sizeof error->text + 16] = "ok";
    if (!saved) text_format(stop_reply, sizeof stop_reply, "error: %s", error->text);
    if (started) terminals_close(server.terminals, stop_reply);
    return started && saved;
}
