#include "server/admin/standby.h"

#include "common/base/clock.h"
#include "common/base/json.h"
#include "common/base/lines.h"
#include "common/base/log.h"
#include "common/base/parse.h"
#include "common/base/text.h"
#include "common/net/udp.h"
#include "server/admin/fleet_commands.h"
#include "server/admin/server.h"

#include <math.h>
#include <string.h>

#define WAITING_POLL_SECONDS 0.025
#define TAKING_POLL_SECONDS 0.002
/* For the server to say that its players know of this standby, and for a free world to be taken. */
#define INTRODUCTION_SECONDS 2.0
#define ROLL_SECONDS 10.0

typedef struct Standby {
    Service *service;
    int reservation; /* A socket that keeps the port, or -1 while another process of this world has it. */
    bool seeks, is_known, is_announced, has_warned_of_port;
    double announce_at;
} Standby;

static const FleetStatus *status_of(const Standby *standby) { return fleet_status(standby->service->fleet); }

static bool is_vacant(const Standby *standby) {
    const FleetStatus *status = status_of(standby);
    return status->roll_revision && !status->is_cut_off && status->roll.seconds_left <= 0;
}

static bool reserve_port(Standby *standby, Error *error) {
    Address *address = &standby->service->address;
    standby->reservation = udp_open(*address, UDP_ASKING, error);
    if (standby->reservation >= 0) address->port = udp_local_address(standby->reservation).port;
    return standby->reservation >= 0;
}

static bool shares_port(const Standby *standby) {
    const ServerRoll *roll = &status_of(standby)->roll;
    Address address = standby->service->address;
    bool is_shared = roll->holder_port == address.port;
    for (size_t i = 0; i < roll->standbys.count; i++)
        is_shared |= roll->standbys.items[i].port == address.port;
    /* The fault may lie with the address, and not with the port. */
    Error ignored;
    int probe = udp_open((Address){address.host, 0}, UDP_ASKING, &ignored);
    udp_close(probe);
    return address.port && is_shared && probe >= 0;
}

/* A process of this world that was started at the same moment may have the port, and not be on the roll yet.
 */
static bool check_port(Standby *standby, Error *error) {
    double deadline = clock_seconds() + INTRODUCTION_SECONDS;
    while (!reserve_port(standby, error) && !shares_port(standby)) {
        if (clock_seconds() > deadline) return false;
        fleet_await_roll(standby->service->fleet, INTRODUCTION_SECONDS);
        clock_sleep(WAITING_POLL_SECONDS);
    }
    return true;
}

/* Only a process that can listen may take the world, or it would keep out a standby that can. A shared port
 * is left alone while the world is held, since the holder may be about to bind it. */
static void seek_if_able(Standby *standby) {
    Error why;
    if (standby->seeks || (standby->reservation < 0 && !is_vacant(standby))) return;
    standby->seeks = standby->reservation >= 0 || reserve_port(standby, &why);
    if (standby->seeks) {
        fleet_seek_lease(standby->service->fleet);
    } else if (status_of(standby)->roll.has_holder && !standby->has_warned_of_port) {
        log_warning(
            "the lease has run out, but this standby waits for its port: %s; end the process that has it",
            why.text);
        standby->has_warned_of_port = true;
    }
}

static void hear_known(void *context, const FleetNews *news) {
    Standby *standby = context;
    char own[32];
    text_format(own, sizeof own, "%lld", (long long)status_of(standby)->lease.holder);
    standby->is_known |= !strcmp(news->text, own);
}

/* Whoever waits for this line may end the first server at once, so its players should know where to go by
 * then. */
static void announce_if_due(Standby *standby, double now) {
    Service *service = standby->service;
    const ServerRoll *roll = &status_of(standby)->roll;
    if (standby->is_announced || (!standby->is_known && now < standby->announce_at)) return;
    standby->is_announced = service->has_stood_by = true;
    if (roll->seconds_left > 0)
        log_info(
            "another process holds the world %s; this one takes over when that stops, or in %.0f s if it is dead",
            service->request->settings.name, ceil(roll->seconds_left));
    Error ignored;
    service_open_metrics(service, &ignored);
    service_announce(service, "standing by");
}

static void write_status(const Standby *standby, Buffer *output) {
    Buffer json = {0};
    json_open(&json, NULL, '{');
    json_integer(&json, "players", 0);
    json_integer(&json, "chunks_loaded", 0);
    json_integer(&json, "ticks_per_second", 0);
    json_integer(&json, "tick_ms_p50", 0);
    json_integer(&json, "tick_ms_p99", 0);
    fleet_commands_write_status(standby->service->fleet, &json);
    json_close(&json, '}');
    buffer_printf(output, "ok %s\n", buffer_text(&json));
    buffer_free(&json);
}

static void answer(void *context, ConsoleUser *user, const char *line) {
    Standby *standby = context;
    Service *service = standby->service;
    char text[LINE_TEXT_SIZE];
    text_clean(text, sizeof text, line, strlen(line));
    char *command = parse_trim(text);
    command += *command == '/';
    Error why;
    if (!*command || user->awaits_stop) return;
    if (text_same(command, "stop")) {
        user->awaits_stop = service->was_told_to_stop = true;
    } else if (text_same(command, "status")) {
        write_status(standby, &user->output);
    } else if (text_same(command, "servers")) {
        fleet_commands_list(service->fleet, true, &user->output);
        buffer_printf(&user->output, "ok\n");
    } else if (!text_same(command, "reload")) {
        buffer_printf(&user->output,
                      "%s this server is standing by, and takes only status, servers, reload and stop\n",
                      text_same(command, "help") ? "ok" : "error:");
    } else if (world_request_check_mods(service->request, &why)) {
        buffer_printf(&user->output, "ok\n");
    } else {
        buffer_printf(&user->output, "error: %.*s\n", (int)strcspn(why.text, "\n"), why.text);
    }
}

/* Until it has said that it stands by, commands are left for the world that it expects to open. */
static void pass_time(Standby *standby, double now) {
    Service *service = standby->service;
    int descriptors[TERMINALS_DESCRIPTORS_MAX];
    size_t count = 0;
    if (standby->is_announced) {
        terminals_read(service->terminals, answer, standby);
        count = terminals_descriptors(service->terminals, descriptors);
    }
    terminals_write(service->terminals);
    service_publish_metrics(service);
    supervisor_update(&service->supervisor, now);
    log_update();
    bool is_taking = standby->seeks && is_vacant(standby);
    descriptors_wait(descriptors, count, is_taking ? TAKING_POLL_SECONDS : WAITING_POLL_SECONDS);
}

/* Returns false if it is told to stop first. */
static bool await_lease(Standby *standby) {
    Service *service = standby->service;
    standby->announce_at = clock_seconds() + INTRODUCTION_SECONDS;
    standby->seeks = standby->is_known = standby->is_announced = false;
    fleet_subscribe(service->fleet, TOPIC_STANDBY_KNOWN, hear_known, standby);
    service_sign(service, 0, false);
    bool has_waited = false;
    while (!service_must_stop(service) && status_of(standby)->state != LEASE_OWNED) {
        double now = clock_seconds();
        has_waited |= status_of(standby)->roll.seconds_left > 0;
        metrics_take_from_standby(&service->metrics, now);
        seek_if_able(standby);
        announce_if_due(standby, now);
        pass_time(standby, now);
        fleet_poll(service->fleet);
    }
    fleet_unsubscribe(service->fleet, standby);
    if (service_must_stop(service)) return false;
    if (has_waited) announce_if_due(standby, INFINITY);
    if (standby->is_announced) log_info("taking over the world %s", service->request->settings.name);
    return true;
}

static Ending serve_once(Standby *standby, Error *error) {
    Service *service = standby->service;
    uint64_t disruptions = status_of(standby)->disruptions;
    WorldFolder *world = world_folder_open_leased(service->request, service->fleet, error);
    if (!world) {
        bool may_pass = !fleet_await_roll(service->fleet, ROLL_SECONDS) ||
                        status_of(standby)->disruptions != disruptions ||
                        status_of(standby)->state == LEASE_LOST;
        if (may_pass) log_warning("%s; trying again", error->text);
        return may_pass ? ENDING_OUSTED : ENDING_FAILED;
    }
    udp_close(standby->reservation);
    standby->reservation = -1;
    return server_run(world, service, error);
}

bool standby_run(Service *service, Error *error) {
    Standby standby = {.service = service};
    if (!check_port(&standby, error)) return FAIL(error, "%s; is another server running there?", error->text);
    service_open_terminals(service);
    Ending ending = ENDING_OUSTED;
    while (ending == ENDING_OUSTED && await_lease(&standby)) {
        ending = serve_once(&standby, error);
        if (ending == ENDING_OUSTED) fleet_drop_lease(service->fleet);
    }
    udp_close(standby.reservation);
    return ending != ENDING_FAILED;
}
