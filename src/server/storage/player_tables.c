/* The tables and functions by which servers share their players. See shared_players.h. */
#include "server/storage/access_news.h"
#include "server/storage/player_lease.h"
#include "server/storage/shared_players.h"

/* The payload is that of fleet_notify(). */
#define TELLING                                                                        \
    "CREATE FUNCTION hewn.tell(topic text, news text) RETURNS void LANGUAGE sql AS $$" \
    "  SELECT pg_notify('hewn', topic || ' 0 ' || news) $$;"

/* A transaction that changes an account or a ruling first takes the next revision, whose row stays locked.
 * So such transactions take turns, and a reader that has seen a revision has seen all before it. The triggers
 * see to that whoever writes, a host with psql included. */
#define REVISIONS                                                                                      \
    "CREATE TABLE hewn.revision (latest bigint NOT NULL);"                                             \
    "INSERT INTO hewn.revision VALUES (0);"                                                            \
    "CREATE FUNCTION hewn.revise() RETURNS bigint LANGUAGE plpgsql AS $$"                              \
    "  DECLARE own bigint := nullif(current_setting('hewn.own_revision', true), ''); BEGIN"            \
    "  IF own IS NULL THEN"                                                                            \
    "    UPDATE hewn.revision SET latest = latest + 1 RETURNING latest INTO own;"                      \
    "    PERFORM set_config('hewn.own_revision', own::text, true), hewn.tell('" TOPIC_ACCESS "', '');" \
    "  END IF; RETURN own; END $$;"

/* `names` has every name that is held, present or former, so its key decides a race for one. */
#define ACCOUNTS                                                                                    \
    "CREATE TABLE hewn.accounts (key bytea PRIMARY KEY, name text NOT NULL, role integer NOT NULL," \
    "  checksum bigint, revision bigint NOT NULL);"                                                 \
    "CREATE INDEX ON hewn.accounts (revision);"                                                     \
    "CREATE FUNCTION hewn.note_account() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"              \
    "  NEW.revision := hewn.revise(); RETURN NEW; END $$;"                                          \
    "CREATE TRIGGER note BEFORE INSERT OR UPDATE ON hewn.accounts"                                  \
    "  FOR EACH ROW EXECUTE FUNCTION hewn.note_account();"                                          \
    "CREATE TABLE hewn.names (folded text COLLATE \"C\" PRIMARY KEY, key bytea NOT NULL,"           \
    "  name text NOT NULL, checksum bigint);"                                                       \
    "CREATE INDEX ON hewn.names (key);"                                                             \
    "CREATE VIEW hewn.former_names AS SELECT key, name, checksum FROM hewn.names AS n"              \
    "  WHERE NOT EXISTS (SELECT FROM hewn.accounts AS a WHERE a.key = n.key AND a.name = n.name);"

/* hold_name() and sign_in() return false, and change nothing, if the name is another key's. */
#define NAMING                                                                                         \
    "CREATE FUNCTION hewn.hold_name(player bytea, spelling text, form text, sum bigint)"               \
    "  RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN"                                                   \
    "  INSERT INTO hewn.names AS n VALUES (form, player, spelling, sum) ON CONFLICT (folded)"          \
    "    DO UPDATE SET name = spelling, checksum = sum WHERE n.key = player;"                          \
    "  RETURN FOUND; END $$;"                                                                          \
    "CREATE FUNCTION hewn.sign_in(player bytea, spelling text, form text, name_sum bigint,"            \
    "  new_role integer, account_sum bigint) RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN"             \
    "  IF NOT hewn.hold_name(player, spelling, form, name_sum) THEN RETURN false; END IF;"             \
    "  DELETE FROM hewn.names"                                                                         \
    "    WHERE key = player AND folded <> form AND starts_with(folded, '" STAND_IN_PREFIX "');"        \
    "  INSERT INTO hewn.accounts VALUES (player, spelling, new_role, account_sum) ON CONFLICT (key)"   \
    "    DO UPDATE SET name = spelling, role = new_role, checksum = account_sum;"                      \
    "  RETURN true; END $$;"                                                                           \
    "CREATE FUNCTION hewn.free_name(player bytea, form text) RETURNS void LANGUAGE plpgsql AS $$"      \
    "  DECLARE freed text; stand_in text; number integer := 0; BEGIN"                                  \
    "  DELETE FROM hewn.names WHERE folded = form AND key = player RETURNING name INTO freed;"         \
    "  IF EXISTS (SELECT FROM hewn.accounts WHERE key = player AND name = freed) THEN"                 \
    "    LOOP number := number + 1; stand_in := '" STAND_IN_PREFIX "' || number;"                      \
    "      EXIT WHEN stand_in <> form AND hewn.hold_name(player, stand_in, stand_in, NULL); END LOOP;" \
    "  END IF;"                                                                                        \
    "  UPDATE hewn.accounts SET name = coalesce(stand_in, name),"                                      \
    "    checksum = CASE WHEN stand_in IS NULL THEN checksum END WHERE key = player; END $$;"

/* A ruling that is gone still has its row in `ruling_changes`. */
#define RULINGS                                                                                  \
    "CREATE TABLE hewn.rulings (kind integer NOT NULL, subject_kind integer NOT NULL,"           \
    "  subject text NOT NULL, player text NOT NULL, author text NOT NULL, reason text NOT NULL," \
    "  since_ms bigint NOT NULL, until_ms bigint NOT NULL, checksum bigint,"                     \
    "  PRIMARY KEY (kind, subject_kind, subject));"                                              \
    "CREATE TABLE hewn.ruling_changes (kind integer, subject_kind integer, subject text,"        \
    "  revision bigint NOT NULL, PRIMARY KEY (kind, subject_kind, subject));"                    \
    "CREATE INDEX ON hewn.ruling_changes (revision);"                                            \
    "CREATE FUNCTION hewn.note_ruling() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"            \
    "  INSERT INTO hewn.ruling_changes SELECT *, hewn.revise() FROM ("                           \
    "    SELECT OLD.kind, OLD.subject_kind, OLD.subject WHERE TG_OP <> 'INSERT' UNION"           \
    "    SELECT NEW.kind, NEW.subject_kind, NEW.subject WHERE TG_OP <> 'DELETE') AS touched"     \
    "    ON CONFLICT (kind, subject_kind, subject) DO UPDATE SET revision = excluded.revision;"  \
    "  RETURN NULL; END $$;"                                                                     \
    "CREATE TRIGGER note AFTER INSERT OR UPDATE OR DELETE ON hewn.rulings"                       \
    "  FOR EACH ROW EXECUTE FUNCTION hewn.note_ruling();"

#define BAG_COLUMNS                                                                                  \
    "(key bytea NOT NULL, creative integer NOT NULL, checksum bigint NOT NULL, data bytea NOT NULL," \
    "  PRIMARY KEY (key, creative)) WITH (fillfactor = 70);"

/* holder_of() gives the world that holds a player, or NULL. One whose own lease has run out is deposed,
 * unless it is `asker`: a batch that it has queued may hold this player's bag, and lands whole or not at all.
 *
 * take_player() gives the new fence, or NULL. It asks for proof that the old holder is gone, because the
 * lease that it finds may be newer than what its statement sees of the worlds. */
#define LEASES                                                                                         \
    "CREATE TABLE hewn.player_leases (key bytea PRIMARY KEY, fence bigint NOT NULL,"                   \
    "  world integer REFERENCES hewn.worlds ON DELETE SET NULL, world_fence bigint);"                  \
    "CREATE TABLE hewn.player_requests (key bytea PRIMARY KEY, asker integer NOT NULL,"                \
    "  until timestamptz NOT NULL);"                                                                   \
    "CREATE FUNCTION hewn.holder_of(player bytea, asker integer) RETURNS integer"                      \
    "  LANGUAGE plpgsql AS $$ DECLARE other hewn.worlds; BEGIN"                                        \
    "  SELECT w.* INTO other FROM hewn.player_leases AS l"                                             \
    "    JOIN hewn.worlds AS w ON w.id = l.world AND w.fence = l.world_fence WHERE key = player;"      \
    "  IF NOT FOUND OR other.id = asker OR hewn.is_held(other) THEN RETURN other.id; END IF;"          \
    "  PERFORM hewn.evict_writers(other.id);"                                                          \
    "  UPDATE hewn.worlds SET fence = fence + 1, holder = NULL"                                        \
    "    WHERE id = other.id AND fence = other.fence AND NOT hewn.is_held(worlds);"                    \
    "  RETURN CASE WHEN NOT FOUND THEN other.id END; END $$;"                                          \
    "CREATE FUNCTION hewn.take_player(player bytea, taker integer, taker_fence bigint) RETURNS bigint" \
    "  LANGUAGE plpgsql AS $$ DECLARE taken bigint; BEGIN"                                             \
    "  INSERT INTO hewn.player_leases AS l VALUES (player, 1, taker, taker_fence) ON CONFLICT (key)"   \
    "    DO UPDATE SET fence = l.fence + 1, world = taker, world_fence = taker_fence"                  \
    "    WHERE l.world IS NULL OR"                                                                     \
    "      EXISTS (SELECT FROM hewn.worlds AS w WHERE w.id = l.world AND w.fence > l.world_fence)"     \
    "    RETURNING fence INTO taken;"                                                                  \
    "  IF FOUND THEN DELETE FROM hewn.player_requests WHERE key = player; END IF;"                     \
    "  RETURN taken; END $$;"

/* All of player_lease_take() is one call, so that no lock is held while a message travels. The outcomes are
 * those of TakingOutcome. Whatever can refuse is looked at before the holder is disturbed. A lease that is
 * the taker's already keeps its fence, so an earlier try that lands late does no harm. */
#define TAKING                                                                                         \
    "CREATE FUNCTION hewn.objection(player bytea, form text, seen bigint) RETURNS integer"             \
    "  LANGUAGE plpgsql AS $$ BEGIN RETURN CASE"                                                       \
    "  WHEN EXISTS (SELECT FROM hewn.ruling_changes WHERE revision > seen) OR"                         \
    "    EXISTS (SELECT FROM hewn.accounts WHERE key = player AND revision > seen) THEN 1"             \
    "  WHEN EXISTS (SELECT FROM hewn.names WHERE folded = form AND key <> player) THEN 2 END; END $$;" \
    "CREATE FUNCTION hewn.admit(player bytea, taker integer, taker_fence bigint, seen bigint,"         \
    "  asking float8, spelling text, form text, name_sum bigint, new_role integer,"                    \
    "  account_sum bigint, OUT outcome integer, OUT taken bigint, OUT other integer)"                  \
    "  LANGUAGE plpgsql SET lock_timeout = 1000 AS $$ DECLARE signs boolean; BEGIN"                    \
    "  outcome := hewn.objection(player, form, seen);"                                                 \
    "  IF outcome IS NOT NULL THEN RETURN; END IF;"                                                    \
    "  other := hewn.holder_of(player, taker);"                                                        \
    "  IF other <> taker AND asking > 0 THEN"                                                          \
    "    INSERT INTO hewn.player_requests"                                                             \
    "      VALUES (player, taker, clock_timestamp() + make_interval(secs => asking))"                  \
    "      ON CONFLICT (key) DO UPDATE SET asker = taker, until = excluded.until;"                     \
    "    PERFORM hewn.tell('" TOPIC_WANTED "', other::text);"                                          \
    "  END IF;"                                                                                        \
    "  IF other <> taker THEN outcome := 3; RETURN; END IF;"                                           \
    "  signs := spelling <> '' AND NOT EXISTS (SELECT FROM hewn.accounts"                              \
    "    WHERE key = player AND (name, role, checksum) = (spelling, new_role, account_sum));"          \
    "  IF signs THEN PERFORM hewn.revise(); outcome := hewn.objection(player, form, seen); END IF;"    \
    "  IF outcome IS NOT NULL THEN RETURN; END IF;"                                                    \
    "  IF other IS NULL THEN taken := hewn.take_player(player, taker, taker_fence);"                   \
    "  ELSE SELECT fence INTO taken FROM hewn.player_leases WHERE key = player AND world = taker;"     \
    "  END IF;"                                                                                        \
    "  outcome := CASE WHEN taken IS NULL THEN 3 ELSE 0 END;"                                          \
    "  IF signs AND outcome = 0 THEN"                                                                  \
    "    PERFORM hewn.sign_in(player, spelling, form, name_sum, new_role, account_sum);"               \
    "  END IF; END $$;"

const char SHARED_PLAYER_TABLES[] =
    TELLING REVISIONS ACCOUNTS NAMING RULINGS "CREATE TABLE hewn.bags " BAG_COLUMNS LEASES TAKING;

const char WORLD_PLAYER_TABLES[] =
    "CREATE TABLE positions (key bytea PRIMARY KEY, x float8 NOT NULL, y float8 NOT NULL, z float8 NOT NULL,"
    "  yaw float8 NOT NULL, pitch float8 NOT NULL, flying integer NOT NULL) WITH (fillfactor = 70);"
    "CREATE TABLE residents (key bytea PRIMARY KEY, mode integer NOT NULL, bed_x integer, bed_y integer,"
    "  bed_z integer);"
    "CREATE TABLE grave_marks (key bytea, creative integer, marks bytea NOT NULL,"
    "  PRIMARY KEY (key, creative));"
    "CREATE TABLE own_bags " BAG_COLUMNS;
