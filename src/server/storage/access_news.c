#include "server/storage/access_news.h"

#include "server/storage/sql_access.h"
#include "server/storage/sql_players.h"

static void read_rulings(SqlLink *link, SqlRows *row, AccessRecords *records) {
    enum { COLUMN_SINCE = 6 };
    for (Ruling ruling; sql_row(link, row);) {
        bool is_intact = sql_access_read_ruling(row, &ruling);
        ruling.removed = sql_is_null(row, COLUMN_SINCE);
        if (ruling.removed || is_intact) ARRAY_PUSH(records->rulings, ruling);
    }
}

static void read_requests(SqlLink *link, SqlRows *row, AccessNews *news) {
    for (PlayerRequest request; sql_row(link, row);) {
        sql_text(row, 1, request.asker, sizeof request.asker);
        if (sql_access_read_key(row, 0, &request.key)) ARRAY_PUSH(news->requests, request);
    }
}

bool access_news_read(SqlLink *link, const WorldLease *lease, int64_t revision, AccessNews *news,
                      Error *error) {
    *news = (AccessNews){0};
    sql_begin(link, SQL_READ);
    SqlRows *state = sql_query(link, "SELECT latest, (SELECT last_batch FROM world) FROM hewn.revision", "");
    SqlRows *accounts = sql_query(
        link, "SELECT key, name, role, checksum FROM hewn.accounts WHERE revision > ?", "l", revision);
    SqlRows *names = sql_query(link,
                               "SELECT key, f.name, f.checksum FROM hewn.accounts "
                               "JOIN hewn.former_names AS f USING (key) WHERE revision > ?",
                               "l", revision);
    SqlRows *rulings = sql_query(link,
                                 "SELECT " RULING_COLUMNS " FROM hewn.ruling_changes LEFT JOIN hewn.rulings "
                                 "USING (kind, subject_kind, subject) WHERE revision > ?",
                                 "l", revision);
    SqlRows *requests =
        sql_query(link,
                  "SELECT key, (SELECT name FROM hewn.worlds WHERE id = asker) "
                  "FROM hewn.player_requests AS r WHERE until > clock_timestamp() AND asker <> ?1 "
                  "AND (SELECT world = ?1 AND world_fence = ?2 FROM hewn.player_leases AS l "
                  "WHERE l.key = r.key)",
                  "il", lease->world_id, lease->fence);
    sql_commit_ahead(link);
    if (sql_row(link, state)) {
        news->access.revision = sql_int64(state, 0);
        news->last_batch_id = sql_int64(state, 1);
    }
    for (Account account; sql_row(link, accounts);)
        if (sql_players_read_account(accounts, &account)) ARRAY_PUSH(news->accounts, account);
    sql_access_read_names(link, names, &news->access);
    read_rulings(link, rulings, &news->access);
    read_requests(link, requests, news);
    return sql_end(link, error);
}

void access_news_free(AccessNews *news) {
    ARRAY_FREE(news->accounts);
    access_records_free(&news->access);
    ARRAY_FREE(news->requests);
}
