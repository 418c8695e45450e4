#include "server/storage/player_lease.h"

#include "server/storage/shared_bags.h"
#include "server/storage/sql_access.h"

static SqlRows *ask_admission(SqlLink *link, const WorldLease *lease, const Taking *taking) {
    const Account *account = &taking->account;
    return sql_query(
        link,
        "SELECT outcome, taken, name, extract(epoch FROM hewn.lease_end(worlds) - clock_timestamp())::float8 "
        "FROM hewn.admit(?, ?, ?, ?, ?, ?, ?, ?, ?, ?) LEFT JOIN hewn.worlds ON id = other",
        "billdttlil", key_span(&account->key), lease->world_id, lease->fence, taking->revision,
        taking->asking_seconds, account->name, name_fold(account->name).text,
        sql_name_checksum(&account->key, account->name), (int)account->role, sql_account_checksum(account));
}

void player_lease_take(SqlLink *link, const WorldLease *lease, Taking *taking) {
    sql_begin(link, SQL_WRITE);
    world_lease_check(link, lease);
    SqlRows *row = ask_admission(link, lease, taking);
    SqlRows *bags = shared_bags_ask(link, &taking->account.key, taking->bags_are_apart);
    sql_commit_ahead(link);
    taking->outcome = TAKING_FAILED;
    if (sql_row(link, row)) {
        taking->outcome = (TakingOutcome)sql_int(row, 0);
        taking->fence = sql_int64(row, 1);
        sql_text(row, 2, taking->holder, sizeof taking->holder);
        taking->holder_seconds = sql_double(row, 3);
    }
    if (taking->outcome == TAKING_DONE) shared_bags_take(link, lease, bags, taking->bags);
    if (!sql_end(link, &taking->failure)) taking->outcome = TAKING_FAILED;
}

/* It needs no lock. Only the holder's own writer releases a player, and anyone else has to raise the world's
 * fence first, which waits for this transaction. */
void player_lease_check(SqlLink *link, const WorldLease *lease, const PlayerKey *key, int64_t fence) {
    sql_run(link,
            "SELECT hewn.require(EXISTS (SELECT FROM hewn.player_leases WHERE key = ? AND fence = ? AND "
            "world = ? AND world_fence = ?), '" CODE_FENCED_OUT "', "
            "'this server has lost its lease on a player')",
            "blil", key_span(key), fence, lease->world_id, lease->fence);
}

void player_lease_require_free(SqlLink *link, const WorldLease *lease, const PlayerKey *key) {
    sql_run(link, "SELECT hewn.holder_of(?, ?)", "bi", key_span(key), lease->world_id);
    sql_run(link,
            "SELECT hewn.require(hewn.take_player(?1, NULL, NULL) IS NOT NULL, 'HW003', "
            "coalesce((SELECT name FROM hewn.accounts WHERE key = ?1), 'a player') || "
            "' is on a server, so their bag cannot be written; they must leave first')",
            "b", key_span(key));
}

void player_lease_release(SqlLink *link, const WorldLease *lease, const PlayerKey *key) {
    sql_run(link,
            "WITH freed AS (UPDATE hewn.player_leases SET world = NULL, world_fence = NULL "
            "WHERE key = ? AND world = ? AND world_fence = ? RETURNING key) "
            "SELECT hewn.tell('" TOPIC_RELEASED "', encode(key, 'hex')) "
            "FROM freed JOIN hewn.player_requests USING (key)",
            "bil", key_span(key), lease->world_id, lease->fence);
}
