#include "common/base/clock.h"
#include "integration/trips/faults.h"

#include <stdio.h>

#define POLL_SECONDS 0.005
#define AUDIT_SECONDS 0.5

enum { TRIPS_PER_FAULT = 10 };

static int from_environment(const char *name, int fallback) {
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : fallback;
}

static void travel(Travellers *travellers, Faults *faults, int trips) {
    double audit_at = 0, last_trip_at = clock_seconds();
    for (bool deals = true; deals || faults_are_active(faults); clock_sleep(POLL_SECONDS)) {
        int before = travellers->trips;
        deals = before < trips || faults->dealt < MAX(FAULT_KINDS, trips / TRIPS_PER_FAULT) ||
                !faults->woken_without_lease;
        travellers_poll(travellers);
        faults_poll(faults, deals);
        for (int i = 0; i < REALMS; i++) realm_poll(&travellers->realms[i]);
        if (travellers->trips > before) last_trip_at = clock_seconds();
        if (travellers->trips / 50 > before / 50 && getenv("HEWN_TRIPS"))
            printf("%d trips and %d faults so far\n", travellers->trips, faults->dealt);
        REQUIRE_SAYING(clock_seconds() < last_trip_at + PATIENCE_SECONDS, "no trip succeeds any more");
        if (!faults->database->process || clock_seconds() < audit_at) continue;
        travellers_audit(travellers);
        audit_at = clock_seconds() + AUDIT_SECONDS;
    }
}

static void print_report(const Travellers *travellers, const Faults *faults) {
    int rejections = 0;
    for (int i = 0; i < REALMS; i++)
        for (size_t n = 0; n < COUNT_OF(travellers->realms[i].nodes); n++)
            rejections += node_count_logged(&travellers->realms[i].nodes[n], LOGGED_REJECTION);
    printf("%6d trips, and %d that failed in words\n", travellers->trips, travellers->failed_trips);
    printf("%6d confirmed moves, and %d that were refused or cut off\n", travellers->moves,
           travellers->unconfirmed_moves);
    faults_print(faults);
    printf("%6d servers in all lost their lease and had a write rejected\n", rejections);
    printf("%6d counts of what is stored found each of %d items once, and every confirmed move\n",
           travellers->audits, TOKENS);
}

/* `make trip-test` runs this with more trips and other seeds. It goes on until each kind of fault has come.
 */
TEST(every_item_exists_once_while_bots_travel_and_servers_and_the_database_fail) {
    Random random = {(uint64_t)from_environment("HEWN_TRIP_SEED", 1)};
    Database database = database_start();
    travellers_write_mod();
    Realm realms[REALMS];
    realms[0] = realm_open(&database, "north");
    realms[1] = realm_open(&database, "south");
    Travellers travellers = travellers_start(realms, &random);
    Faults faults = {.random = random, .database = &database, .travellers = &travellers};
    travel(&travellers, &faults, from_environment("HEWN_TRIPS", 30));
    for (double calm_since = clock_seconds(); !travellers_have_played(&travellers, calm_since);
         clock_sleep(POLL_SECONDS))
        travellers_poll(&travellers);
    travellers_stop(&travellers);
    for (int i = 0; i < REALMS; i++) realm_close(&realms[i]);

    travellers_audit(&travellers);
    for (int i = 0; i < REALMS; i++)
        expect_exit(0, "hewn-world", ARGS("check", database.url, "--name", realms[i].name));
    REQUIRE(travellers.moves >= travellers.trips / 2);
    if (getenv("HEWN_TRIPS")) print_report(&travellers, &faults);
    database_stop(&database);
}
