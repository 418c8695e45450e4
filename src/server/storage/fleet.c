#include "server/storage/fleet.h"

#include "common/base/clock.h"
#include "common/base/log.h"
#include "common/base/text.h"
#include "server/storage/lease_keeper.h"
#include "server/storage/postgres_schema.h"

#include <string.h>

#define POLL_SECONDS 0.002
#define FIRST_ROLL_SECONDS 15.0

typedef struct Subscription {
    const char *topic;
    FleetHandler *handler;
    void *context;
} Subscription;

struct Fleet {
    char *url;
    FleetListener *listener;
    LeaseKeeper *keeper;
    FleetStatus status;
    ARRAY(Subscription) subscriptions;
};

static bool prepare(const char *url, const char *name, int *world_id, uint8_t *secret, Error *error) {
    SqlLink link;
    bool ok = postgres_link_open(
                  &link, &(PostgresOptions){.url = url, .purpose = "opener", .is_patient = true}, error) &&
              postgres_world_prepare(&link, name, world_id, error);
    if (ok) {
        server_roll_settle_secret(&link, *world_id, secret);
        ok = sql_end(&link, error);
    }
    sql_close(&link);
    return ok;
}

Fleet *fleet_open(const char *url, const char *name, double lease_seconds, uint8_t secret[SERVER_SECRET_SIZE],
                  Error *error) {
    int world_id;
    FleetListener *listener =
        prepare(url, name, &world_id, secret, error) ? fleet_listener_open(url, error) : NULL;
    if (!listener) return NULL;
    Fleet *fleet = mem_alloc(sizeof *fleet);
    fleet->url = mem_duplicate(url, strlen(url) + 1);
    fleet->listener = listener;
    fleet->keeper = lease_keeper_start(url, world_lease_make(world_id, lease_seconds));
    /* From here on an outage is waited out. */
    fleet_await_roll(fleet, FIRST_ROLL_SECONDS);
    return fleet;
}

void fleet_close(Fleet *fleet) {
    if (!fleet) return;
    fleet_listener_stop(fleet->listener);
    lease_keeper_close(fleet->keeper);
    fleet_listener_close(fleet->listener);
    server_roll_free(&fleet->status.roll);
    ARRAY_FREE(fleet->subscriptions);
    free(fleet->url);
    free(fleet);
}

const char *fleet_url(const Fleet *fleet) { return fleet->url; }

static void pass_on(Fleet *fleet, const Notice *notice) {
    FleetNews news = {.is_gap = !*notice->topic, .world_id = notice->world_id, .text = notice->text};
    if (news.is_gap || !strcmp(notice->topic, TOPIC_ROLL)) fleet_refresh(fleet);
    for (size_t i = 0; i < fleet->subscriptions.count; i++) {
        const Subscription *subscription = &fleet->subscriptions.items[i];
        if (news.is_gap || !strcmp(subscription->topic, notice->topic))
            subscription->handler(subscription->context, &news);
    }
}

static void look(Fleet *fleet) {
    FleetStatus *status = &fleet->status;
    bool was_cut_off = status->is_cut_off;
    lease_keeper_look(fleet->keeper, status);
    if (status->is_cut_off && !was_cut_off)
        log_error("the database is out of reach: %s", status->failure.text);
    if (!status->is_cut_off && was_cut_off) log_info("the database answers again");
}

void fleet_poll(Fleet *fleet) {
    look(fleet);
    Notices notices = fleet_listener_take(fleet->listener);
    for (size_t i = 0; i < notices.count; i++) pass_on(fleet, &notices.items[i]);
    ARRAY_FREE(notices);
}

const FleetStatus *fleet_status(const Fleet *fleet) { return &fleet->status; }

const RollEntry *fleet_find(const Fleet *fleet, const char *name) {
    char wanted[4 * PLAYER_NAME_SIZE], folded[sizeof wanted];
    text_fold(wanted, sizeof wanted, name);
    const RollEntries *servers = &fleet->status.roll.servers;
    for (size_t i = 0; i < servers->count; i++) {
        text_fold(folded, sizeof folded, servers->items[i].name);
        if (!strcmp(folded, wanted)) return &servers->items[i];
    }
    return NULL;
}

uint64_t fleet_refresh(Fleet *fleet) { return lease_keeper_refresh(fleet->keeper); }

bool fleet_await_roll(Fleet *fleet, double seconds) {
    uint64_t revision = fleet_refresh(fleet);
    for (double deadline = clock_seconds() + seconds;; clock_sleep(POLL_SECONDS)) {
        look(fleet);
        if (fleet->status.roll_revision >= revision) return true;
        if (fleet->status.is_cut_off || clock_seconds() > deadline) return false;
    }
}

void fleet_sign(Fleet *fleet, const RollEntry *entry, bool is_open) {
    lease_keeper_sign(fleet->keeper, entry, is_open);
}

void fleet_seek_lease(Fleet *fleet) { lease_keeper_seek(fleet->keeper); }

void fleet_drop_lease(Fleet *fleet) {
    lease_keeper_drop(fleet->keeper);
    look(fleet);
}

void fleet_subscribe(Fleet *fleet, const char *topic, FleetHandler *handler, void *context) {
    ARRAY_PUSH(fleet->subscriptions, (Subscription){topic, handler, context});
}

void fleet_unsubscribe(Fleet *fleet, const void *context) {
    for (size_t i = fleet->subscriptions.count; i-- > 0;)
        if (fleet->subscriptions.items[i].context == context) ARRAY_REMOVE(fleet->subscriptions, i, 1);
}

bool fleet_publish(Fleet *fleet, const char *topic, const char *text, Error *error) {
    if (fleet->status.is_cut_off)
        return FAIL(error,
                    "the other servers cannot be reached, because the database is away; try again later");
    Notice notice = {0};
    text_copy(notice.topic, sizeof notice.topic, topic);
    text_copy(notice.text, sizeof notice.text, text);
    return lease_keeper_send(fleet->keeper, &notice) ||
           FAIL(error, "too much is waiting to reach the other servers; try again in a moment");
}
