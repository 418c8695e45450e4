#include "server/storage/server_roll.h"

#include <string.h>

#define ENTRY "SELECT w.id, w.name, s.address, s.port, s.public_key, s.players, s.max_players, s.holder "
#define ENTRIES "FROM hewn.servers AS s JOIN hewn.worlds AS w ON w.id = s.world "

void server_roll_sign(SqlLink *link, const WorldLease *lease, const RollEntry *entry, bool is_open) {
    sql_run(link,
            "INSERT INTO hewn.servers (holder, world, open_fence, address, port, public_key, players, "
            "max_players, started_at, alive_until) VALUES (?, ?, ?, ?, ?, ?, ?, ?, clock_timestamp(), "
            "clock_timestamp() + make_interval(secs => ?)) ON CONFLICT (holder) DO UPDATE SET "
            "(open_fence, address, port, players, max_players, alive_until) = (excluded.open_fence, "
            "excluded.address, excluded.port, excluded.players, excluded.max_players, excluded.alive_until)",
            "liltibiid", lease->holder, lease->world_id, is_open ? lease->fence : 0, entry->address,
            entry->port, (Span){entry->key.bytes, sizeof entry->key.bytes}, entry->players,
            entry->max_players, lease->seconds);
}

void server_roll_strike(SqlLink *link, const WorldLease *lease) {
    sql_run(link,
            "DELETE FROM hewn.servers WHERE world = ? AND "
            "(holder = ? OR alive_until < clock_timestamp() - interval '1 day')",
            "il", lease->world_id, lease->holder);
}

static void read_entries(SqlLink *link, SqlRows *row, RollEntries *entries) {
    while (sql_row(link, row)) {
        RollEntry entry = {.holder = sql_int64(row, 7),
                           .world_id = sql_int(row, 0),
                           .port = sql_int(row, 3),
                           .players = sql_int(row, 5),
                           .max_players = sql_int(row, 6)};
        sql_text(row, 1, entry.name, sizeof entry.name);
        sql_text(row, 2, entry.address, sizeof entry.address);
        Span key = sql_span(row, 4);
        if (key.size != sizeof entry.key.bytes) continue;
        memcpy(entry.key.bytes, key.data, key.size);
        ARRAY_PUSH(*entries, entry);
    }
}

void server_roll_read(SqlLink *link, const WorldLease *lease, ServerRoll *roll) {
    SqlRows *servers = sql_query(link,
                                 ENTRY ENTRIES "WHERE s.holder = w.holder AND s.open_fence = w.fence AND "
                                               "hewn.is_held(w) ORDER BY w.folded_name",
                                 "");
    /* A holder that was replaced has to send its players to the one that replaced it. */
    SqlRows *standbys =
        sql_query(link,
                  ENTRY ENTRIES "WHERE w.id = ? AND s.holder <> ? AND (s.open_fence = 0 OR ? <> 0) AND "
                                "s.alive_until > clock_timestamp() ORDER BY s.started_at",
                  "ill", lease->world_id, lease->holder, lease->fence);
    SqlRows *holder = sql_query(link,
                                "SELECT extract(epoch FROM hewn.lease_end(w) - clock_timestamp())::float8, "
                                "s.port FROM hewn.worlds AS w LEFT JOIN hewn.servers AS s USING (holder) "
                                "WHERE w.id = ? AND w.holder <> ?",
                                "il", lease->world_id, lease->holder);
    read_entries(link, servers, &roll->servers);
    read_entries(link, standbys, &roll->standbys);
    roll->has_holder = sql_row(link, holder);
    if (!roll->has_holder) return;
    roll->seconds_left = MAX(sql_double(holder, 0), 0);
    roll->holder_port = sql_int(holder, 1);
}

void server_roll_settle_secret(SqlLink *link, int world_id, uint8_t secret[SERVER_SECRET_SIZE]) {
    sql_run(link, "UPDATE hewn.worlds SET server_secret = ? WHERE id = ? AND server_secret IS NULL", "bi",
            (Span){secret, SERVER_SECRET_SIZE}, world_id);
    SqlRows *row = sql_query(link, "SELECT server_secret FROM hewn.worlds WHERE id = ?", "i", world_id);
    Span stored = sql_row(link, row) ? sql_span(row, 0) : (Span){0};
    if (stored.size == SERVER_SECRET_SIZE) memcpy(secret, stored.data, stored.size);
    else sql_fail(link, "the world's key is missing from hewn.worlds");
}

static void copy_entries(RollEntries *to, const RollEntries *from) {
    to->count = 0;
    for (size_t i = 0; i < from->count; i++) ARRAY_PUSH(*to, from->items[i]);
}

void server_roll_copy(ServerRoll *to, const ServerRoll *from) {
    ServerRoll copy = *from;
    copy.servers = to->servers;
    copy.standbys = to->standbys;
    copy_entries(&copy.servers, &from->servers);
    copy_entries(&copy.standbys, &from->standbys);
    *to = copy;
}

void server_roll_free(ServerRoll *roll) {
    ARRAY_FREE(roll->servers);
    ARRAY_FREE(roll->standbys);
}
