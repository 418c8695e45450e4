#include "server/storage/lease_keeper.h"

#include "common/base/clock.h"
#include "common/base/thread.h"
#include "server/storage/postgres_link.h"

#include <string.h>

#define ROUND_SECONDS 1.0
#define ROUND_SECONDS_MIN 0.02
#define RETRY_SECONDS 0.2
/* A round that takes this long counts as a failure, well before its link gives up. */
#define SILENCE_SECONDS 3.0
/* After an outage, a holder that is alive gets this long to renew a lease that ran out meanwhile. */
#define GRACE_SECONDS 3.0
/* A server whose main thread hangs for this long lets its lease run out. */
#define HANG_SECONDS 60.0

enum { ROUNDS_PER_LEASE = 4, OUTBOX_MAX = 1024 };

/* What the owner wants of the next round. */
typedef struct Wishes {
    bool seeks, is_signed, is_open;
    bool is_news; /* The others should read the roll again. */
    RollEntry entry;
    int64_t dropped_fence; /* Of a lease that is still to be given back. */
    Notices outbox;
} Wishes;

typedef struct Round {
    Wishes wishes;
    WorldLease lease;
    bool renews, may_oust;
    LeaseResult result; /* Of a renewal or a taking. */
    ServerRoll roll;
    Error error;
} Round;

struct LeaseKeeper {
    SqlLink link;
    Thread *thread;
    int connections;

    Monitor *monitor; /* Guards the rest. */
    Wishes wishes;
    FleetStatus status;
    uint64_t rounds, rounds_wanted;
    bool is_in_round, is_closing;
    double started_at, due_at, grace_until, looked_at;
};

/* A crash of the database may lose these, and then gives every holder time anyway. */
static void skip_the_disk(SqlLink *link) {
    sql_run(link, "SELECT set_config('synchronous_commit', 'off', true)", "");
}

static bool give_back(SqlLink *link, WorldLease lease, int64_t fence, Error *error) {
    lease.fence = fence;
    fleet_notify(link, lease.world_id, TOPIC_ROLL, "");
    return world_lease_release(link, &lease, error);
}

/* It is all sent at once, so a process that freezes here holds no lock. */
static bool call_roll(SqlLink *link, Round *round) {
    const Wishes *wishes = &round->wishes;
    int world_id = round->lease.world_id;
    skip_the_disk(link);
    if (wishes->is_signed) server_roll_sign(link, &round->lease, &wishes->entry, wishes->is_open);
    if (wishes->is_news) fleet_notify(link, world_id, TOPIC_ROLL, "");
    for (size_t i = 0; i < wishes->outbox.count; i++)
        fleet_notify(link, world_id, wishes->outbox.items[i].topic, wishes->outbox.items[i].text);
    server_roll_read(link, &round->lease, &round->roll);
    return sql_end(link, &round->error);
}

static bool run_round(SqlLink *link, Round *round) {
    const Wishes *wishes = &round->wishes;
    if (wishes->dropped_fence && !give_back(link, round->lease, wishes->dropped_fence, &round->error))
        return false;
    if (round->renews) {
        skip_the_disk(link);
        round->result = world_lease_renew(link, &round->lease, &round->error);
        return round->result != LEASE_FAILED && call_roll(link, round);
    }
    double asked_at = clock_seconds();
    if (!call_roll(link, round)) return false;
    /* A database that was frozen during this very round has kept the holder out too. */
    bool may_oust = round->may_oust && clock_seconds() - asked_at < ROUND_SECONDS;
    if (!wishes->seeks || (round->roll.has_holder && (round->roll.seconds_left > 0 || !may_oust)))
        return true;
    round->result = world_lease_take(link, &round->lease, &round->error);
    return round->result != LEASE_FAILED;
}

static Round begin_round(LeaseKeeper *keeper, double now) {
    const FleetStatus *status = &keeper->status;
    bool hangs = keeper->wishes.is_open && now - keeper->looked_at > HANG_SECONDS;
    Round round = {.wishes = keeper->wishes,
                   .lease = status->lease,
                   .renews = status->state == LEASE_OWNED && !hangs,
                   .may_oust = !status->is_cut_off && now >= keeper->grace_until,
                   .result = LEASE_FAILED};
    round.wishes.seeks &= status->state == LEASE_AWAITED;
    keeper->wishes.outbox = (Notices){0};
    keeper->wishes.is_news = false;
    keeper->is_in_round = true;
    keeper->started_at = now;
    keeper->rounds++;
    return round;
}

static void note_lease(LeaseKeeper *keeper, const Round *round) {
    FleetStatus *status = &keeper->status;
    if (round->result == LEASE_HELD) status->renewed_at = keeper->started_at;
    if (!round->renews && round->result == LEASE_HELD) {
        status->state = LEASE_OWNED;
        status->lease = round->lease;
        status->takings++;
    } else if (round->renews && round->result == LEASE_ELSEWHERE && status->state == LEASE_OWNED) {
        status->state = LEASE_LOST;
    }
}

static void end_round(LeaseKeeper *keeper, const Round *round, bool ok, double now) {
    FleetStatus *status = &keeper->status;
    double seconds = now - keeper->started_at, lease_seconds = status->lease.seconds;
    int connections = postgres_link_connections(&keeper->link);
    note_lease(keeper, round);
    if (status->is_cut_off || seconds >= ROUND_SECONDS)
        keeper->grace_until = now + MIN(GRACE_SECONDS, lease_seconds);
    status->disruptions += !ok || connections != keeper->connections;
    status->is_cut_off = !ok;
    keeper->connections = connections;
    keeper->is_in_round = false;
    if (!ok) {
        status->failure = round->error;
        status->failures++;
        keeper->wishes.is_news |= round->wishes.is_news;
        keeper->due_at = now + RETRY_SECONDS;
        return;
    }
    if (round->wishes.dropped_fence) keeper->wishes.dropped_fence = 0;
    server_roll_copy(&status->roll, &round->roll);
    status->roll_revision = keeper->rounds;
    status->round_trip_seconds = seconds;
    keeper->due_at = now + MIN(ROUND_SECONDS, lease_seconds / ROUNDS_PER_LEASE);
    if (status->state == LEASE_AWAITED && round->roll.seconds_left > 0)
        keeper->due_at = MIN(keeper->due_at, now + round->roll.seconds_left + ROUND_SECONDS_MIN);
}

static void leave(LeaseKeeper *keeper) {
    const FleetStatus *status = &keeper->status;
    int64_t fence = status->lease.fence ? status->lease.fence : keeper->wishes.dropped_fence;
    Error ignored;
    if (status->is_cut_off) return;
    server_roll_strike(&keeper->link, &status->lease);
    if (fence) {
        give_back(&keeper->link, status->lease, fence, &ignored);
        return;
    }
    fleet_notify(&keeper->link, status->lease.world_id, TOPIC_ROLL, "");
    sql_end(&keeper->link, &ignored);
}

static void keeper_main(void *argument) {
    LeaseKeeper *keeper = argument;
    monitor_enter(keeper->monitor);
    while (!keeper->is_closing) {
        bool is_wanted = keeper->rounds_wanted > keeper->rounds && !keeper->status.is_cut_off;
        double now = clock_seconds(),
               due_at = is_wanted ? keeper->started_at + ROUND_SECONDS_MIN : keeper->due_at;
        if (now < due_at) {
            monitor_wait_for(keeper->monitor, due_at - now);
            continue;
        }
        Round round = begin_round(keeper, now);
        monitor_leave(keeper->monitor);
        bool ok = run_round(&keeper->link, &round);
        monitor_enter(keeper->monitor);
        end_round(keeper, &round, ok, clock_seconds());
        ARRAY_FREE(round.wishes.outbox);
        server_roll_free(&round.roll);
    }
    monitor_leave(keeper->monitor);
    leave(keeper);
}

LeaseKeeper *lease_keeper_start(const char *url, WorldLease lease) {
    LeaseKeeper *keeper = mem_alloc(sizeof *keeper);
    postgres_link_init(&keeper->link, &(PostgresOptions){.url = url, .purpose = "lease"});
    keeper->status.lease = lease;
    keeper->monitor = monitor_create();
    keeper->thread = thread_start(keeper_main, keeper);
    return keeper;
}

void lease_keeper_close(LeaseKeeper *keeper) {
    monitor_enter(keeper->monitor);
    keeper->is_closing = true;
    monitor_wake_all(keeper->monitor);
    monitor_leave(keeper->monitor);
    thread_join(keeper->thread);
    sql_close(&keeper->link);
    ARRAY_FREE(keeper->wishes.outbox);
    server_roll_free(&keeper->status.roll);
    monitor_destroy(keeper->monitor);
    free(keeper);
}

void lease_keeper_look(LeaseKeeper *keeper, FleetStatus *status) {
    monitor_enter(keeper->monitor);
    keeper->looked_at = clock_seconds();
    ServerRoll roll = status->roll;
    if (status->roll_revision != keeper->status.roll_revision) server_roll_copy(&roll, &keeper->status.roll);
    *status = keeper->status;
    status->roll = roll;
    if (!status->is_cut_off && keeper->is_in_round &&
        keeper->looked_at - keeper->started_at > SILENCE_SECONDS) {
        status->is_cut_off = true;
        error_set(&status->failure, "the database has given no answer for %.0f s", SILENCE_SECONDS);
    }
    monitor_leave(keeper->monitor);
}

/* Asks for a round, and leaves the monitor. */
static uint64_t hurry(LeaseKeeper *keeper) {
    uint64_t round = keeper->rounds_wanted = keeper->rounds + 1;
    monitor_wake_all(keeper->monitor);
    monitor_leave(keeper->monitor);
    return round;
}

uint64_t lease_keeper_refresh(LeaseKeeper *keeper) {
    monitor_enter(keeper->monitor);
    return hurry(keeper);
}

void lease_keeper_sign(LeaseKeeper *keeper, const RollEntry *entry, bool is_open) {
    monitor_enter(keeper->monitor);
    Wishes *wishes = &keeper->wishes;
    bool is_news = !wishes->is_signed || wishes->is_open != is_open ||
                   strcmp(wishes->entry.address, entry->address) != 0;
    bool is_change = is_news || wishes->entry.players != entry->players;
    wishes->is_news |= is_news;
    wishes->is_signed = true;
    wishes->is_open = is_open;
    wishes->entry = *entry;
    if (is_change) hurry(keeper);
    else monitor_leave(keeper->monitor);
}

void lease_keeper_seek(LeaseKeeper *keeper) {
    monitor_enter(keeper->monitor);
    keeper->wishes.seeks = true;
    hurry(keeper);
}

void lease_keeper_drop(LeaseKeeper *keeper) {
    monitor_enter(keeper->monitor);
    FleetStatus *status = &keeper->status;
    keeper->wishes.seeks = false;
    if (status->lease.fence) keeper->wishes.dropped_fence = status->lease.fence;
    status->lease.fence = 0;
    status->state = LEASE_AWAITED;
    hurry(keeper);
}

bool lease_keeper_send(LeaseKeeper *keeper, const Notice *notice) {
    monitor_enter(keeper->monitor);
    bool has_room = keeper->wishes.outbox.count < OUTBOX_MAX;
    if (has_room) ARRAY_PUSH(keeper->wishes.outbox, *notice);
    hurry(keeper);
    return has_room;
}
