#include "swarm.h"

#include "swarm_bot.h"

#include "client/connection/join_options.h"
#include "common/base/clock.h"
#include "common/base/descriptors.h"
#include "common/base/heap.h"
#include "common/base/json.h"
#include "common/base/log.h"
#include "common/base/process.h"
#include "common/base/samples.h"
#include "common/net/recycler.h"

#include <sodium.h>
#include <string.h>

/* A client at 60 frames a second sends its steps with every second frame. */
#define TURN_SECONDS (2.0 / STEPS_PER_SECOND)
/* The longest that a datagram waits to be read, while the machine keeps up. Each pass looks at every socket,
 * so a large swarm makes fewer, down to one for each frame of a client. */
#define PASS_SECONDS_MIN 0.004
#define PASS_SECONDS_PER_BOT 0.000016
#define PASS_SECONDS_MAX (1.0 / STEPS_PER_SECOND)
/* A bot that hears nothing still has to repeat what was lost, and to notice that the server is gone. */
#define SERVICE_SECONDS 0.1
/* The sockets with which a bot looks for its server are not watched. */
#define SEEKING_SECONDS 0.02
/* A bot that left later than this before the end would leave its successor no time to join. */
#define LAST_CHANGE_SECONDS 3.0
/* A bot that has found its world again just before the end gets this long to be back in it. */
#define RETURN_SECONDS 10.0

/* A server takes only so many handshakes at once, so the rest wait their turn here. */
enum { JOINING_MAX = 48, CAUSES_LOGGED = 10 };

/* The place of one bot, and of those that follow it. */
typedef struct Seat {
    Bot *bot;
    /* Copies, so that a pass need not touch the bots that have nothing to do. */
    BotState state;
    int descriptor;
    bool is_wanted;
    double turn_at, service_at, leaves_at;
} Seat;

typedef struct Swarm {
    Hive hive;
    size_t count;
    Seat *seats;
    int *descriptors;
    bool *readable;
    double started_at, ends_at, stay_seconds;
    double join_seconds; /* Until as many had joined as there are seats; 0 before that. */
    int64_t asked, dropped, left;
    ARRAY(Error) causes;
    size_t joining, playing, waiting;

    /* Snapshots are counted from when the last of the first bots joined, or if it never does, from the start.
     */
    bool has_settled;
    double bot_seconds;
} Swarm;

static void note_failure(Swarm *swarm, const char *name, const char *what, const Error *cause) {
    for (size_t i = 0; i < swarm->causes.count; i++)
        if (!strcmp(swarm->causes.items[i].text, cause->text)) return;
    if (swarm->causes.count == CAUSES_LOGGED) return;
    ARRAY_PUSH(swarm->causes, *cause);
    log_warning("%s %s: %s", name, what, cause->text);
}

static void fill_seat(Swarm *swarm, Seat *seat, double now) {
    Error error;
    seat->is_wanted = false;
    seat->state = BOT_CONNECTING;
    seat->leaves_at = seat->service_at = 0;
    seat->bot = bot_create(&swarm->hive, now, &error);
    if (seat->bot) seat->descriptor = net_descriptor(seat->bot->host);
    else note_failure(swarm, "a bot", "could not start", &error);
    swarm->joining++;
}

static void clear_seat(Swarm *swarm, Seat *seat, double now) {
    Bot *bot = seat->bot;
    if (bot->state == BOT_FAILED) {
        note_failure(swarm, bot->name, bot->has_joined ? "was dropped" : "could not join", &bot->failure);
        swarm->dropped += bot->has_joined;
    }
    seat->is_wanted = swarm->stay_seconds > 0 && bot->has_joined && now < swarm->ends_at;
    swarm->asked += seat->is_wanted;
    bot_destroy(bot, now);
    seat->bot = NULL;
}

static void take_turn(Swarm *swarm, Seat *seat, double now) {
    Bot *bot = seat->bot;
    if (seat->leaves_at == 0) seat->leaves_at = now + swarm->stay_seconds * (0.5 + random_unit(&bot->random));
    if (swarm->stay_seconds > 0 && now >= seat->leaves_at && now < swarm->ends_at - LAST_CHANGE_SECONDS) {
        bot_leave(bot, now);
        swarm->left++;
    } else {
        bot_play(bot, now);
    }
}

static void serve_seat(Swarm *swarm, Seat *seat, bool is_readable, double pass_at) {
    bool is_due = pass_at >= seat->turn_at, listens = is_readable || pass_at >= seat->service_at;
    if (!is_due && !listens) return;
    double now = clock_seconds();
    if (is_due) {
        /* Each keeps its own phase, so the server hears from the bots evenly. */
        double period = MAX(TURN_SECONDS, pose_history_input_seconds(&seat->bot->poses));
        seat->turn_at += (floor((now - seat->turn_at) / period) + 1) * period;
        if (seat->bot->state == BOT_PLAYING) take_turn(swarm, seat, now);
    }
    if (listens) {
        bot_receive(seat->bot, now);
        seat->descriptor = net_descriptor(seat->bot->host);
        seat->service_at = now + (seat->bot->seeker ? SEEKING_SECONDS : SERVICE_SECONDS);
    }
    net_flush(seat->bot->host);
    seat->state = seat->bot->state;
    if (bot_has_ended(seat->bot)) clear_seat(swarm, seat, now);
}

static void take_stock(Swarm *swarm) {
    swarm->joining = swarm->playing = swarm->waiting = 0;
    for (size_t i = 0; i < swarm->count; i++) {
        const Seat *seat = &swarm->seats[i];
        swarm->descriptors[i] = seat->bot ? seat->descriptor : -1;
        swarm->joining += seat->bot && seat->state < BOT_PLAYING;
        swarm->playing += seat->bot && seat->state == BOT_PLAYING;
        swarm->waiting += seat->is_wanted;
    }
}

static void count_time(Swarm *swarm, double seconds) {
    SwarmTally *tally = &swarm->hive.tally;
    swarm->bot_seconds += seconds * (double)swarm->playing;
    if (swarm->join_seconds == 0 && tally->joined >= (int64_t)swarm->count)
        swarm->join_seconds = clock_seconds() - swarm->started_at;
    if (swarm->has_settled) return;
    swarm->has_settled = tally->joined >= (int64_t)swarm->count || (!swarm->joining && !swarm->waiting);
    /* At the end nobody is joining any more, and nobody is playing. */
    if (!swarm->has_settled || !swarm->playing) return;
    swarm->bot_seconds = 0;
    tally->ticks_heard = tally->players_heard = tally->entities_heard = 0;
}

/* Returns false once no bot is left. */
static bool run_pass(Swarm *swarm) {
    double started_at = clock_seconds();
    heap_use_huge_pages();
    descriptors_find_ready(swarm->descriptors, swarm->count, swarm->readable);
    bool any = false;
    for (size_t i = 0; i < swarm->count; i++) {
        Seat *seat = &swarm->seats[i];
        if (seat->is_wanted && swarm->joining < JOINING_MAX) fill_seat(swarm, seat, clock_seconds());
        if (seat->bot) serve_seat(swarm, seat, swarm->readable[i], started_at);
        any |= seat->bot || seat->is_wanted;
    }
    take_stock(swarm);
    double seconds = CLAMP((double)swarm->count * PASS_SECONDS_PER_BOT, PASS_SECONDS_MIN, PASS_SECONDS_MAX);
    clock_sleep(started_at + seconds - clock_seconds());
    count_time(swarm, clock_seconds() - started_at);
    return any;
}

static bool has_one_returning(const Swarm *swarm) {
    for (const Seat *seat = swarm->seats; seat < swarm->seats + swarm->count; seat++)
        if (seat->bot && seat->bot->is_returning) return true;
    return false;
}

static void disband(Swarm *swarm) {
    for (double until = clock_seconds() + RETURN_SECONDS;
         has_one_returning(swarm) && clock_seconds() < until;)
        run_pass(swarm);
    double now = swarm->ends_at = clock_seconds();
    for (Seat *seat = swarm->seats; seat < swarm->seats + swarm->count; seat++) {
        seat->is_wanted = false;
        if (!seat->bot) continue;
        bot_leave(seat->bot, now);
        seat->state = seat->bot->state;
    }
    while (run_pass(swarm)) continue;
}

static double rate_of(int64_t count, double seconds) { return seconds > 0 ? (double)count / seconds : 0; }

static void print_summary(Swarm *swarm) {
    SwarmTally *tally = &swarm->hive.tally;
    Buffer json = {0};
    json_open(&json, NULL, '{');
    json_integer(&json, "asked", swarm->asked);
    json_integer(&json, "joined", tally->joined);
    json_integer(&json, "dropped", swarm->dropped);
    json_integer(&json, "reconnects", tally->reconnects);
    json_number(&json, "away_seconds_max", tally->away_seconds_max);
    json_integer(&json, "left", swarm->left);
    json_integer(&json, "edits_ok", tally->edits_ok);
    json_integer(&json, "edits_refused", tally->edits_refused);
    json_number(&json, "edit_ms_p50", samples_percentile(tally->edit_ms.items, tally->edit_ms.count, 0.5));
    json_number(&json, "edit_ms_p99", samples_percentile(tally->edit_ms.items, tally->edit_ms.count, 0.99));
    json_number(&json, "snapshots_per_second", rate_of(tally->ticks_heard, swarm->bot_seconds));
    json_number(&json, "player_updates_per_second", rate_of(tally->players_heard, swarm->bot_seconds));
    json_number(&json, "entity_updates_per_second", rate_of(tally->entities_heard, swarm->bot_seconds));
    if (swarm->join_seconds > 0) json_number(&json, "join_seconds", swarm->join_seconds);
    else json_string(&json, "join_seconds", NULL);
    json_integer(&json, "loaded", tally->loaded);
    json_number(&json, "bytes_per_second", rate_of(tally->loaded_bytes, tally->loaded_seconds));
    json_integer(&json, "corrections", tally->corrections);
    json_integer(&json, "bytes_in", tally->bytes_in);
    json_number(&json, "cpu_seconds", clock_process_cpu_seconds());
    json_print(&json);
}

static void check_options(const Args *args) {
    static const char *const OF_ONE_BOT[] = {"--name", "--identity", "--script"};
    if (!args_has(args, "--swarm")) args_reject(args, "--seconds and --stay go with --swarm COUNT");
    if (!args_has(args, "--seconds")) args_reject(args, "say how long the swarm lasts, with --seconds S");
    for (size_t i = 0; i < COUNT_OF(OF_ONE_BOT); i++)
        if (args_has(args, OF_ONE_BOT[i]))
            args_reject(
                args,
                "%s is for one bot; those of a swarm choose their names and keys, and play by themselves",
                OF_ONE_BOT[i]);
}

static void seat_all(Swarm *swarm, double now) {
    swarm->seats = mem_alloc(swarm->count * sizeof *swarm->seats);
    swarm->descriptors = mem_alloc(swarm->count * sizeof *swarm->descriptors);
    swarm->readable = mem_alloc(swarm->count * sizeof *swarm->readable);
    for (size_t i = 0; i < swarm->count; i++)
        swarm->seats[i] =
            (Seat){.is_wanted = true, .turn_at = now - TURN_SECONDS * (double)i / (double)swarm->count};
    swarm->asked = (int64_t)swarm->count;
    take_stock(swarm);
}

static void swarm_free(Swarm *swarm) {
    land_pool_free(&swarm->hive.land);
    contents_free(&swarm->hive.contents);
    ARRAY_FREE(swarm->hive.tally.edit_ms);
    ARRAY_FREE(swarm->causes);
    free(swarm->seats);
    free(swarm->descriptors);
    free(swarm->readable);
}

bool swarm_is_wanted(const Args *args) {
    return args_has(args, "--swarm") || args_has(args, "--seconds") || args_has(args, "--stay");
}

bool swarm_run(const Args *args, int default_view_distance, Error *error) {
    check_options(args);
    int view_distance =
        (int)args_integer(args, "--view-distance", 0, VIEW_DISTANCE_MAX, default_view_distance);
    double seconds = args_number(args, "--seconds", 0.1, 1e7, 0);
    Swarm swarm = {.hive = {.view_distance = MAX(view_distance, VIEW_DISTANCE_MIN),
                            .explores = args_has(args, "--stay")},
                   .count = (size_t)args_integer(args, "--swarm", 1, NET_PEERS_MAX, 1),
                   .stay_seconds = args_number(args, "--stay", 0.1, 1e7, 0)};
    swarm.hive.trust = join_options_trust(args);
    /* Bots that last for one run leave no files. */
    swarm.hive.trust.remembers = false;
    if (sodium_init() < 0) return FAIL(error, "libsodium did not start");
    if (!descriptors_reserve(swarm.count, error) ||
        !address_resolve(args_text(args, "--connect", ""), DEFAULT_PORT, &swarm.hive.server, error))
        return false;

    recycler_install();
    swarm.started_at = clock_seconds();
    swarm.ends_at = swarm.started_at + seconds;
    seat_all(&swarm, swarm.started_at);
    while (clock_seconds() < swarm.ends_at && !process_stop_requested() && run_pass(&swarm)) continue;
    disband(&swarm);
    print_summary(&swarm);
    bool ok =
        swarm.hive.tally.joined ||
        (swarm.causes.count
             ? FAIL(error, "no bot joined: %s", swarm.causes.items[0].text)
             : FAIL(error,
                    "no bot joined in that time; check that a server runs at %s, or give more --seconds",
                    address_format(swarm.hive.server).text));
    swarm_free(&swarm);
    return ok;
}
