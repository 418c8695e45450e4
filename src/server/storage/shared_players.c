#include "server/storage/shared_players.h"

#include "server/storage/player_lease.h"
#include "server/storage/shared_bags.h"
#include "server/storage/shared_names.h"
#include "server/storage/sql_access.h"
#include "server/storage/sql_players.h"

void shared_players_read(SqlLink *link, StoreSummary *summary) {
    sql_players_read_records(link, summary);
    sql_access_read(link, &summary->access);
    summary->access.revision = sql_integer(link, "SELECT latest FROM hewn.revision");
}

void shared_players_read_with_bags(SqlLink *link, StoreSummary *summary) {
    shared_players_read(link, summary);
    shared_bags_read_all(link, summary);
}

static bool needs_revision(const Batch *batch) {
    for (size_t i = 0; i < batch->players.count; i++)
        if (batch->players.items[i].part == PLAYER_WHOLE) return true;
    return batch->access.changes.count || batch->access.names.count || batch->access.rulings.count;
}

/* The revision is locked before any other shared row, so that writers cannot deadlock. Other servers may wait
 * for it, so whatever needs an answer is done before. */
static void write_access(SqlLink *link, const Batch *batch) {
    if (needs_revision(batch)) {
        sql_settle(link);
        sql_run(link, "SELECT hewn.revise()", "");
    }
    for (size_t i = 0; i < batch->players.count; i++)
        if (batch->players.items[i].part == PLAYER_WHOLE)
            shared_names_write_account(link, &batch->players.items[i].account);
    AccessRecords access = batch->access;
    for (size_t i = 0; i < access.changes.count; i++) shared_names_change(link, &access.changes.items[i]);
    for (size_t i = 0; i < access.names.count; i++) shared_names_write_former(link, &access.names.items[i]);
    access.names.count = 0;
    sql_access_write(link, &access);
}

void shared_players_write(SqlLink *link, const WorldLease *lease, const Batch *batch) {
    for (size_t i = 0; i < batch->players.count; i++) {
        const PlayerRecord *player = &batch->players.items[i];
        if (player->part != PLAYER_WHEREABOUTS) sql_players_write_residence(link, player);
        sql_players_write_whereabouts(link, player);
    }
    write_access(link, batch);
    for (size_t i = 0; i < batch->bags.count; i++) shared_bags_write(link, lease, &batch->bags.items[i]);
    for (size_t i = 0; i < batch->released.count; i++)
        player_lease_release(link, lease, &batch->released.items[i]);
}
