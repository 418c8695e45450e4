#include "server/storage/shared_players.h"

#include "server/storage/sql_players.h"

const char SHARED_PLAYER_TABLES[] =
    "CREATE TABLE hewn.accounts (key bytea PRIMARY KEY, name text NOT NULL, role integer NOT NULL,"
    "  checksum bigint);"
    "CREATE TABLE hewn.former_names (key bytea NOT NULL, name text NOT NULL, checksum bigint NOT NULL,"
    "  PRIMARY KEY (key, name));"
    "CREATE TABLE hewn.rulings (kind integer NOT NULL, subject_kind integer NOT NULL, subject text NOT NULL,"
    "  player text NOT NULL, author text NOT NULL, reason text NOT NULL, since_ms bigint NOT NULL,"
    "  until_ms bigint NOT NULL, checksum bigint, PRIMARY KEY (kind, subject_kind, subject));"
    "CREATE TABLE hewn.bags (key bytea NOT NULL, creative integer NOT NULL, checksum bigint NOT NULL,"
    "  data bytea NOT NULL, PRIMARY KEY (key, creative));";

const char WORLD_PLAYER_TABLES[] =
    "CREATE TABLE positions (key bytea PRIMARY KEY, x float8 NOT NULL, y float8 NOT NULL, z float8 NOT NULL,"
    "  yaw float8 NOT NULL, pitch float8 NOT NULL, flying integer NOT NULL);"
    "CREATE TABLE residents (key bytea PRIMARY KEY, mode integer NOT NULL, bed_x integer, bed_y integer,"
    "  bed_z integer);";

void shared_players_read(SqlLink *link, StoreSummary *summary) { sql_players_read(link, summary); }

void shared_players_write(SqlLink *link, const WorldLease *lease, const Batch *batch) {
    (void)lease;
    sql_players_write(link, batch);
}
