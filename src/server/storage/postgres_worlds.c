#include "server/storage/postgres_worlds.h"

#include "common/base/text.h"
#include "server/storage/postgres_schema.h"

#define IN_USE "it is in use by a server or another tool; stop that first"

static bool open_link(SqlLink *link, const char *url, Error *error) {
    return postgres_link_open(link, &(PostgresOptions){.url = url, .purpose = "tool", .is_patient = true},
                              error);
}

static bool list(SqlLink *link, WorldEntries *worlds, Error *error) {
    sql_begin(link, SQL_READ);
    SqlRows *row = sql_query(
        link, "SELECT id, name, is_creative, hewn.is_held(worlds) FROM hewn.worlds ORDER BY folded_name", "");
    while (sql_row(link, row)) {
        WorldEntry entry = {
            .id = sql_int(row, 0), .is_creative = sql_int(row, 2), .is_held = sql_int(row, 3)};
        sql_text(row, 1, entry.name, sizeof entry.name);
        if (!postgres_worlds_is_blank(link, entry.id)) ARRAY_PUSH(*worlds, entry);
    }
    return sql_end(link, error);
}

bool postgres_worlds_list(const char *url, WorldEntries *worlds, Error *error) {
    SqlLink link;
    int version;
    bool ok = open_link(&link, url, error) && postgres_schema_check(&link, &version, error) &&
              (!version || list(&link, worlds, error));
    sql_close(&link);
    return ok;
}

bool postgres_worlds_drop(const char *url, const char *name, Error *error) {
    SqlLink link;
    int id;
    bool ok = open_link(&link, url, error) && postgres_world_find(&link, name, &id, error);
    if (ok) {
        sql_begin(&link, SQL_WRITE);
        postgres_worlds_seize(&link, id);
        postgres_worlds_delete(&link, id);
        ok = sql_end(&link, error);
    }
    sql_close(&link);
    return ok;
}

bool postgres_worlds_note_mode(const char *url, const WorldLease *lease, bool is_creative, Error *error) {
    SqlLink link;
    postgres_link_init(&link, &(PostgresOptions){.url = url, .purpose = "opener"});
    sql_run(&link, "UPDATE hewn.worlds SET is_creative = ?3 <> 0 WHERE id = ?1 AND fence = ?2", "ili",
            lease->world_id, lease->fence, is_creative);
    bool ok = sql_end(&link, error);
    sql_close(&link);
    return ok;
}

int64_t postgres_worlds_mark(SqlLink *link) {
    return sql_integer(link,
                       "SELECT hashtextextended(extract(epoch FROM pg_postmaster_start_time()) || ' ' || "
                       "current_database(), 0)");
}

bool postgres_worlds_is_blank(SqlLink *link, int id) {
    char text[160];
    text_format(
        text, sizeof text,
        "SELECT EXISTS (SELECT FROM hewn_world_%d.world) OR EXISTS (SELECT FROM hewn_world_%d.blocks)", id,
        id);
    return !sql_integer(link, text);
}

void postgres_worlds_require_free(SqlLink *link, int id) {
    if (sql_first(link,
                  sql_query(link, "SELECT hewn.is_held(worlds) FROM hewn.worlds WHERE id = ?", "i", id)))
        sql_fail(link, IN_USE);
}

#define IS_FREE "id = ? AND NOT hewn.is_held(worlds)"

void postgres_worlds_seize(SqlLink *link, int id) {
    sql_run(link, "SELECT hewn.evict_writers(id) FROM hewn.worlds WHERE " IS_FREE, "i", id);
    SqlRows *row = sql_query(
        link, "UPDATE hewn.worlds SET fence = fence + 1, holder = NULL WHERE " IS_FREE " RETURNING 1", "i",
        id);
    if (!sql_first(link, row)) sql_fail(link, IN_USE);
}

void postgres_worlds_trade(SqlLink *link, int id, int other_id) {
    char script[256];
    text_format(script, sizeof script,
                "ALTER SCHEMA hewn_world_%d RENAME TO hewn_world_traded;"
                "ALTER SCHEMA hewn_world_%d RENAME TO hewn_world_%d;"
                "ALTER SCHEMA hewn_world_traded RENAME TO hewn_world_%d",
                id, other_id, id, other_id);
    sql_script(link, script);
    sql_run(link,
            "UPDATE hewn.worlds AS one SET format = other.format, is_creative = other.is_creative, "
            "server_secret = coalesce(other.server_secret, one.server_secret) FROM hewn.worlds AS other "
            "WHERE (one.id, other.id) IN ((?1, ?2), (?2, ?1))",
            "ii", id, other_id);
}

void postgres_worlds_delete(SqlLink *link, int id) {
    char script[96];
    text_format(script, sizeof script, "DROP SCHEMA hewn_world_%d CASCADE", id);
    sql_script(link, script);
    sql_run(link, "DELETE FROM hewn.worlds WHERE id = ?", "i", id);
}
