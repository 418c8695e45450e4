#include "integration/trips/faults.h"

#include "common/base/clock.h"

#include <stdio.h>

/* A blow falls up to this long after all is ready for it, so at any point of a move or a trip. */
#define AIM_SECONDS 0.3

#define LOGGED_DEPARTURE " left\n"

enum { TRIPS_BETWEEN_MAX = 6, OVERLAP_ONE_IN = 2 };

typedef enum Blow { BLOW_KILL, BLOW_STOP, BLOW_FREEZE, BLOW_DATABASE_STOP, BLOW_DATABASE_KILL } Blow;

typedef struct FaultKind {
    const char *what;
    double leases_min, leases_max; /* How long it lasts. */
    Blow blow;
    bool has_standby;
    bool awaits_takeover; /* It lasts until the standby serves, and only then for its time. */
    bool is_deserted;
} FaultKind;

static const FaultKind KINDS[FAULT_KINDS] = {
    {"a server killed, and started again", 0, 1.5, BLOW_KILL, false, false, false},
    {"a server killed, with a standby", 0, 0, BLOW_KILL, true, true, false},
    {"a server stopped, with a standby", 0, 0, BLOW_STOP, true, true, false},
    {"a server frozen within its lease", 0.1, 0.7, BLOW_FREEZE, false, false, false},
    {"a server frozen within its lease, with a standby", 0.1, 0.7, BLOW_FREEZE, true, false, false},
    {"a server frozen beyond its lease", 1.2, 4.5, BLOW_FREEZE, false, false, false},
    {"a server frozen beyond its lease, with a standby", 0, 3, BLOW_FREEZE, true, true, false},
    {"a server frozen beyond its lease, while players leave for the other", 1.5, 3, BLOW_FREEZE, false, false,
     true},
    {"the database stopped, and started again", 0, 2, BLOW_DATABASE_STOP, false, false, false},
    {"the database killed, and started again", 0, 2, BLOW_DATABASE_KILL, false, false, false},
};

static void enter(Fault *fault, FaultStage stage, double seconds) {
    fault->stage = stage;
    fault->since = clock_seconds();
    fault->seconds = seconds;
}

static bool is_time(const Fault *fault) { return clock_seconds() >= fault->since + fault->seconds; }

static void note(const Fault *fault, const char *what) {
    fprintf(stderr, "%lld %s: %s %s\n", (long long)clock_unix_ms(), what, fault->kind->what,
            fault->realm ? fault->victim->folder : "");
}

static bool any_has_struck(const Faults *faults) {
    for (size_t i = 0; i < COUNT_OF(faults->active); i++)
        if (faults->active[i].stage >= FAULT_LASTING) return true;
    return false;
}

static bool has_spare_as_wanted(const Fault *fault) {
    Node *spare = realm_spare(fault->realm);
    if (fault->kind->has_standby && spare->state == NODE_DOWN) node_start(fault->realm, spare);
    if (!fault->kind->has_standby && spare->state == NODE_STANDING_BY) node_stop(spare);
    return spare->state == (fault->kind->has_standby ? NODE_STANDING_BY : NODE_DOWN);
}

static void strike(Faults *faults, Fault *fault) {
    const FaultKind *kind = fault->kind;
    if (fault->realm) fault->victim = realm_holder(fault->realm);
    note(fault, "begins");
    switch (kind->blow) {
    case BLOW_KILL: node_kill(fault->victim); break;
    case BLOW_STOP: node_stop(fault->victim); break;
    case BLOW_FREEZE: node_freeze(fault->victim, true); break;
    case BLOW_DATABASE_STOP: database_stop(faults->database); break;
    case BLOW_DATABASE_KILL: database_kill(faults->database); break;
    }
    if (kind->is_deserted)
        travellers_desert(faults->travellers, (int)(fault->realm - faults->travellers->realms));
    faults->counts[kind - KINDS]++;
    faults->overlaps += any_has_struck(faults);
    double leases = kind->leases_min + (kind->leases_max - kind->leases_min) * random_unit(&faults->random);
    enter(fault, FAULT_LASTING, leases * REALM_LEASE_SECONDS);
}

static void relent(Faults *faults, Fault *fault) {
    note(fault, "ends");
    if (!fault->realm) {
        database_restart(faults->database);
    } else if (fault->kind->blow == BLOW_FREEZE) {
        fault->was_replaced = realm_holder(fault->realm) != fault->victim;
        fault->rejections = node_count_logged(fault->victim, LOGGED_REJECTION);
        fault->departures = node_count_logged(fault->victim, LOGGED_DEPARTURE);
        node_freeze(fault->victim, false);
    } else {
        node_start(fault->realm, fault->victim);
    }
    enter(fault, FAULT_MENDING, 0);
}

static bool is_mended(const Fault *fault) {
    if (!fault->realm) return true;
    NodeState spare = realm_spare(fault->realm)->state;
    return realm_holder(fault->realm)->state == NODE_SERVING &&
           (spare == NODE_DOWN || spare == NODE_STANDING_BY);
}

static void conclude(Faults *faults, Fault *fault) {
    /* One that had no players may have nothing to write. */
    if (fault->was_replaced && node_count_logged(fault->victim, LOGGED_DEPARTURE) > fault->departures) {
        REQUIRE_SAYING(node_count_logged(fault->victim, LOGGED_REJECTION) > fault->rejections,
                       "%s woke without its lease, and no write of its was rejected", fault->victim->folder);
        faults->woken_without_lease++;
    }
    note(fault, "is mended");
    *fault = (Fault){0};
}

/* A blow that a server should outlive in good order is kept for a time when all else is well. */
static bool may_strike(const Faults *faults, const Fault *fault) {
    return fault->kind->blow != BLOW_STOP || !any_has_struck(faults);
}

static void advance(Faults *faults, Fault *fault) {
    if (!fault->stage) return;
    REQUIRE_SAYING(clock_seconds() < fault->since + PATIENCE_SECONDS, "nothing came of %s, in stage %d",
                   fault->kind->what, fault->stage);
    switch (fault->stage) {
    case FAULT_NONE: break;
    case FAULT_PREPARING:
        if (!fault->realm || has_spare_as_wanted(fault)) enter(fault, FAULT_READY, 0);
        break;
    case FAULT_READY:
        /* Only a client that has played since the standby came can know of it. */
        if (!fault->kind->has_standby || travellers_have_played(faults->travellers, fault->since))
            enter(fault, FAULT_ARMED, AIM_SECONDS * random_unit(&faults->random));
        break;
    case FAULT_ARMED:
        if (is_time(fault) && may_strike(faults, fault)) strike(faults, fault);
        break;
    case FAULT_LASTING:
        if (!fault->kind->awaits_takeover || realm_holder(fault->realm) != fault->victim)
            enter(fault, FAULT_ENDING, fault->seconds);
        break;
    case FAULT_ENDING:
        if (is_time(fault)) relent(faults, fault);
        break;
    case FAULT_MENDING:
        if (is_mended(fault)) conclude(faults, fault);
        break;
    }
}

static void shuffle(Faults *faults) {
    for (int i = 0; i < FAULT_KINDS; i++) {
        int other = random_between(&faults->random, 0, i);
        faults->deck[i] = faults->deck[other];
        faults->deck[other] = i;
    }
}

/* It waits while what it would befall is not yet mended. */
static bool deal(Faults *faults) {
    if (faults->shuffles * FAULT_KINDS == faults->dealt) {
        shuffle(faults);
        faults->shuffles++;
    }
    const FaultKind *kind = &KINDS[faults->deck[faults->dealt % FAULT_KINDS]];
    int target = kind->blow >= BLOW_DATABASE_STOP ? REALMS : faults->next_realm;
    Fault *fault = &faults->active[target];
    if (fault->stage) return false;
    *fault = (Fault){.kind = kind, .realm = target < REALMS ? &faults->travellers->realms[target] : NULL};
    enter(fault, FAULT_PREPARING, 0);
    faults->dealt++;
    return true;
}

void faults_poll(Faults *faults, bool deals) {
    bool was_active = faults_are_active(faults);
    for (size_t i = 0; i < COUNT_OF(faults->active); i++) advance(faults, &faults->active[i]);
    int trips = faults->travellers->trips;
    if (was_active && !faults_are_active(faults)) faults->due_at_trip = trips + faults->trips_between;
    bool is_due = faults_are_active(faults) ? faults->next_overlaps && any_has_struck(faults)
                                            : trips >= faults->due_at_trip;
    if (!deals || !is_due || !deal(faults)) return;
    faults->next_overlaps = random_between(&faults->random, 1, OVERLAP_ONE_IN) == 1;
    faults->next_realm =
        faults->next_overlaps ? !faults->next_realm : random_between(&faults->random, 0, REALMS - 1);
    faults->trips_between = random_between(&faults->random, 1, TRIPS_BETWEEN_MAX);
}

bool faults_are_active(const Faults *faults) {
    for (size_t i = 0; i < COUNT_OF(faults->active); i++)
        if (faults->active[i].stage) return true;
    return false;
}

void faults_print(const Faults *faults) {
    for (int i = 0; i < FAULT_KINDS; i++) printf("%6d times %s\n", faults->counts[i], KINDS[i].what);
    printf("%6d times a fault began before another was mended\n", faults->overlaps);
    printf(
        "%6d servers woke with players to find a standby in their place, and each had its write rejected\n",
        faults->woken_without_lease);
}
