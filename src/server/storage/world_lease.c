#include "server/storage/world_lease.h"

#include <sodium.h>

/* The fence is part of a key, so FOR KEY SHARE holds up a change to it, and no other change to the row.
 *
 * A database that is set back, by a restore or a switch to a replica, gives out the same fences again. So
 * a lease is known by its fence and its holder together.
 *
 * After a restart of the database, a holder has the whole length of its lease to come back.
 *
 * A writer that is frozen in the middle of a transaction would keep its locks. The advisory lock marks the
 * writers of a world, so that `evict_writers` can end them. */
const char WORLD_LEASE_TABLES[] =
    "ALTER TABLE hewn.worlds ADD fence bigint NOT NULL DEFAULT 0, ADD holder bigint,"
    "  ADD renewed_at timestamptz, ADD lease_length interval, ADD UNIQUE (id, fence);"
    "ALTER TABLE hewn.worlds ADD server_secret bytea;"
    "CREATE TABLE hewn.servers (holder bigint PRIMARY KEY, world integer NOT NULL, open_fence bigint NOT NULL,"
    "  address text NOT NULL, port integer NOT NULL, public_key bytea NOT NULL, players integer NOT NULL,"
    "  max_players integer NOT NULL, started_at timestamptz NOT NULL, alive_until timestamptz NOT NULL);"
    "CREATE FUNCTION hewn.lease_end(world hewn.worlds) RETURNS timestamptz LANGUAGE sql AS $$"
    "  SELECT greatest(world.renewed_at, pg_postmaster_start_time()) + world.lease_length $$;"
    "CREATE FUNCTION hewn.is_held(world hewn.worlds) RETURNS boolean LANGUAGE sql AS $$"
    "  SELECT world.holder IS NOT NULL AND hewn.lease_end(world) > clock_timestamp() $$;"
    "CREATE FUNCTION hewn.check_fence(world integer, held bigint, writer bigint) RETURNS void"
    "  LANGUAGE plpgsql AS $$ BEGIN"
    "  PERFORM pg_advisory_xact_lock_shared(1214609262, world);"
    "  PERFORM FROM hewn.worlds WHERE id = world AND fence = held AND holder = writer FOR KEY SHARE;"
    "  IF NOT FOUND THEN"
    "    RAISE USING ERRCODE = '" CODE_FENCED_OUT
    "', MESSAGE = 'this server has lost its lease on the world';"
    "  END IF; END $$;"
    "CREATE FUNCTION hewn.evict_writers(world integer) RETURNS void LANGUAGE plpgsql AS $$ BEGIN"
    "  PERFORM pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory' AND classid = 1214609262"
    "    AND objid = world AND objsubid = 2 AND pid <> pg_backend_pid()"
    "    AND database = (SELECT oid FROM pg_database WHERE datname = current_database());"
    "  EXCEPTION WHEN insufficient_privilege THEN NULL; END $$;";

WorldLease world_lease_make(int world_id, double seconds) {
    WorldLease lease = {.world_id = world_id, .seconds = seconds};
    randombytes_buf(&lease.holder, sizeof lease.holder);
    return lease;
}

#define IS_TAKABLE "id = ?1 AND (holder = ?2 OR NOT hewn.is_held(worlds))"
#define IS_OWN "id = ? AND fence = ? AND holder = ?"

LeaseResult world_lease_take(SqlLink *link, WorldLease *lease, Error *error) {
    sql_begin(link, SQL_WRITE);
    sql_run(link, "SELECT hewn.evict_writers(id) FROM hewn.worlds WHERE " IS_TAKABLE, "il", lease->world_id,
            lease->holder);
    SqlRows *row =
        sql_query(link,
                  "UPDATE hewn.worlds SET fence = fence + 1, holder = ?2, renewed_at = clock_timestamp(), "
                  "lease_length = make_interval(secs => ?3) WHERE " IS_TAKABLE " RETURNING fence",
                  "ild", lease->world_id, lease->holder, lease->seconds);
    sql_commit_ahead(link);
    int64_t fence = sql_first(link, row);
    if (!sql_end(link, error)) return LEASE_FAILED;
    lease->fence = fence;
    return fence ? LEASE_HELD : LEASE_ELSEWHERE;
}

LeaseResult world_lease_renew(SqlLink *link, const WorldLease *lease, Error *error) {
    bool is_held = sql_first(
        link,
        sql_query(link, "UPDATE hewn.worlds SET renewed_at = clock_timestamp() WHERE " IS_OWN " RETURNING 1",
                  "ill", lease->world_id, lease->fence, lease->holder));
    if (!sql_end(link, error)) return LEASE_FAILED;
    return is_held ? LEASE_HELD : LEASE_ELSEWHERE;
}

bool world_lease_release(SqlLink *link, const WorldLease *lease, Error *error) {
    sql_run(link, "UPDATE hewn.worlds SET fence = fence + 1, holder = NULL WHERE " IS_OWN, "ill",
            lease->world_id, lease->fence, lease->holder);
    return sql_end(link, error);
}

void world_lease_check(SqlLink *link, const WorldLease *lease) {
    sql_run(link, "SELECT hewn.check_fence(?, ?, ?)", "ill", lease->world_id, lease->fence, lease->holder);
}
