#include "server/game/sharing.h"

#include "server/game/adoption.h"
#include "server/game/custody.h"
#include "server/storage/fleet.h"
#include "server/storage/player_lease.h"
#include "server/storage/postgres_link.h"

/* A listener cannot tell a quiet database from a connection that has died without a word. */
#define UNASKED_READING_SECONDS 10.0
#define RETRY_SECONDS 0.25
#define FRESH_SECONDS 1.0

typedef struct Reading {
    Job job;
    Game *game;
    int64_t revision;
    bool ok;
    AccessNews news;
} Reading;

static void run_reading(Job *job, int worker) {
    (void)worker;
    Reading *reading = (Reading *)job;
    Sharing *sharing = reading->game->sharing;
    Error ignored;
    reading->ok = !sharing->is_closing && access_news_read(&sharing->link, &sharing->lease, reading->revision,
                                                           &reading->news, &ignored);
}

/* News from before one of this server's own changes would undo that for a moment, so it is read again. */
static void take_news(Game *game, const AccessNews *news) {
    Sharing *sharing = game->sharing;
    bool has_changes = news->accounts.count || news->access.rulings.count;
    if (has_changes && news->last_batch_id < game->accounts.change_batch_id) {
        sharing->awaited_batch_id = game->accounts.change_batch_id;
        sharing->is_behind = true;
    } else {
        sharing->revision = news->access.revision;
        adoption_apply(game, news);
    }
    /* After a stall, those who asked may have given up. */
    bool is_fresh = game->now < sharing->read_at + FRESH_SECONDS;
    sharing->is_behind |= !is_fresh && news->requests.count;
    for (size_t i = 0; is_fresh && i < news->requests.count; i++)
        custody_yield(game, &news->requests.items[i]);
}

static void finish_reading(Job *job) {
    Reading *reading = (Reading *)job;
    Game *game = reading->game;
    Sharing *sharing = game->sharing;
    sharing->is_reading = false;
    if (!reading->ok) {
        sharing->is_behind = true;
        sharing->rests_until = game->now + RETRY_SECONDS;
    } else if (!sharing->is_closing) {
        take_news(game, &reading->news);
    }
    access_news_free(&reading->news);
    free(reading);
}

void sharing_update(Game *game) {
    Sharing *sharing = game->sharing;
    if (!sharing) return;
    job_pool_collect(sharing->worker);
    sharing->is_behind |= game->now > sharing->read_at + UNASKED_READING_SECONDS;
    if (!sharing->is_behind || sharing->is_reading || game->now < sharing->rests_until ||
        writer_status(game->parts.writer)->committed_id < sharing->awaited_batch_id)
        return;
    sharing->is_behind = false;
    sharing->is_reading = true;
    sharing->read_at = game->now;
    Reading *reading = mem_alloc(sizeof *reading);
    *reading = (Reading){
        .job = {.run = run_reading, .finish = finish_reading}, .game = game, .revision = sharing->revision};
    job_pool_submit(sharing->worker, &reading->job, true);
}

static void hear_of_access(void *context, const FleetNews *news) {
    (void)news;
    ((Game *)context)->sharing->is_behind = true;
}

static void hear_of_request(void *context, const FleetNews *news) {
    Sharing *sharing = ((Game *)context)->sharing;
    sharing->is_behind |= !news->is_gap && strtol(news->text, NULL, 10) == sharing->lease.world_id;
}

static void hear_of_release(void *context, const FleetNews *news) {
    if (!news->is_gap) custody_note_release(context, news->text);
}

void sharing_open(Game *game, const StoreSummary *summary) {
    Fleet *fleet = game->parts.fleet;
    if (!fleet) return;
    Sharing *sharing = game->sharing = mem_alloc(sizeof *sharing);
    sharing->lease = fleet_status(fleet)->lease;
    sharing->revision = summary->access.revision;
    sharing->is_behind = true;
    postgres_link_init(&sharing->link, &(PostgresOptions){.url = fleet_url(fleet),
                                                          .purpose = "players",
                                                          .world_id = sharing->lease.world_id});
    sharing->worker = job_pool_create(1);
    fleet_subscribe(fleet, TOPIC_ACCESS, hear_of_access, game);
    fleet_subscribe(fleet, TOPIC_WANTED, hear_of_request, game);
    fleet_subscribe(fleet, TOPIC_RELEASED, hear_of_release, game);
}

void sharing_close(Game *game) {
    Sharing *sharing = game->sharing;
    if (!sharing) return;
    fleet_unsubscribe(game->parts.fleet, game);
    sharing->is_closing = true;
    job_pool_destroy(sharing->worker);
    sql_close(&sharing->link);
    text_map_free(&sharing->holdings);
    free(sharing);
    game->sharing = NULL;
}
