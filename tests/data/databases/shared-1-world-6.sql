SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA hewn;
CREATE SCHEMA hewn_world_1;
CREATE FUNCTION hewn.admit(player bytea, taker integer, taker_fence bigint, seen bigint, asking double precision, spelling text, form text, name_sum bigint, new_role integer, account_sum bigint, OUT outcome integer, OUT taken bigint, OUT other integer) RETURNS record
    LANGUAGE plpgsql
    SET lock_timeout TO '1000'
    AS $$ DECLARE signs boolean; BEGIN  outcome := hewn.objection(player, form, seen);  IF outcome IS NOT NULL THEN RETURN; END IF;  other := hewn.holder_of(player, taker);  IF other <> taker AND asking > 0 THEN    INSERT INTO hewn.player_requests      VALUES (player, taker, clock_timestamp() + make_interval(secs => asking))      ON CONFLICT (key) DO UPDATE SET asker = taker, until = excluded.until;    PERFORM hewn.tell('wanted', other::text);  END IF;  IF other <> taker THEN outcome := 3; RETURN; END IF;  signs := spelling <> '' AND NOT EXISTS (SELECT FROM hewn.accounts    WHERE key = player AND (name, role, checksum) = (spelling, new_role, account_sum));  IF signs THEN PERFORM hewn.revise(); outcome := hewn.objection(player, form, seen); END IF;  IF outcome IS NOT NULL THEN RETURN; END IF;  IF other IS NULL THEN taken := hewn.take_player(player, taker, taker_fence);  ELSE SELECT fence INTO taken FROM hewn.player_leases WHERE key = player AND world = taker;  END IF;  outcome := CASE WHEN taken IS NULL THEN 3 ELSE 0 END;  IF signs AND outcome = 0 THEN    PERFORM hewn.sign_in(player, spelling, form, name_sum, new_role, account_sum);  END IF; END $$;
CREATE FUNCTION hewn.check_fence(world integer, held bigint, writer bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$ BEGIN  PERFORM pg_advisory_xact_lock_shared(1214609262, world);  PERFORM FROM hewn.worlds WHERE id = world AND fence = held AND holder = writer FOR KEY SHARE;  IF NOT FOUND THEN    RAISE USING ERRCODE = 'HW001', MESSAGE = 'this server has lost its lease on the world';  END IF; END $$;
CREATE FUNCTION hewn.evict_writers(world integer) RETURNS void
    LANGUAGE plpgsql
    AS $$ BEGIN  PERFORM pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory' AND classid = 1214609262    AND objid = world AND objsubid = 2 AND pid <> pg_backend_pid()    AND database = (SELECT oid FROM pg_database WHERE datname = current_database());  EXCEPTION WHEN insufficient_privilege THEN NULL; END $$;
CREATE FUNCTION hewn.free_name(player bytea, form text) RETURNS void
    LANGUAGE plpgsql
    AS $$  DECLARE freed text; stand_in text; number integer := 0; BEGIN  DELETE FROM hewn.names WHERE folded = form AND key = player RETURNING name INTO freed;  IF EXISTS (SELECT FROM hewn.accounts WHERE key = player AND name = freed) THEN    LOOP number := number + 1; stand_in := 'former_owner_' || number;      EXIT WHEN stand_in <> form AND hewn.hold_name(player, stand_in, stand_in, NULL); END LOOP;  END IF;  UPDATE hewn.accounts SET name = coalesce(stand_in, name),    checksum = CASE WHEN stand_in IS NULL THEN checksum END WHERE key = player; END $$;
CREATE FUNCTION hewn.hold_name(player bytea, spelling text, form text, sum bigint) RETURNS boolean
    LANGUAGE plpgsql
    AS $$ BEGIN  INSERT INTO hewn.names AS n VALUES (form, player, spelling, sum) ON CONFLICT (folded)    DO UPDATE SET name = spelling, checksum = sum WHERE n.key = player;  RETURN FOUND; END $$;
CREATE FUNCTION hewn.holder_of(player bytea, asker integer) RETURNS integer
    LANGUAGE plpgsql
    AS $$ DECLARE other hewn.worlds; BEGIN  SELECT w.* INTO other FROM hewn.player_leases AS l    JOIN hewn.worlds AS w ON w.id = l.world AND w.fence = l.world_fence WHERE key = player;  IF NOT FOUND OR other.id = asker OR hewn.is_held(other) THEN RETURN other.id; END IF;  PERFORM hewn.evict_writers(other.id);  UPDATE hewn.worlds SET fence = fence + 1, holder = NULL    WHERE id = other.id AND fence = other.fence AND NOT hewn.is_held(worlds);  RETURN CASE WHEN NOT FOUND THEN other.id END; END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE hewn.worlds (
    id integer NOT NULL,
    name text NOT NULL,
    folded_name text NOT NULL COLLATE pg_catalog."C",
    format integer NOT NULL,
    is_creative boolean DEFAULT false NOT NULL,
    fence bigint DEFAULT 0 NOT NULL,
    holder bigint,
    renewed_at timestamp with time zone,
    lease_length interval,
    server_secret bytea
);
CREATE FUNCTION hewn.is_held(world hewn.worlds) RETURNS boolean
    LANGUAGE sql
    AS $$  SELECT world.holder IS NOT NULL AND hewn.lease_end(world) > clock_timestamp() $$;
CREATE FUNCTION hewn.lease_end(world hewn.worlds) RETURNS timestamp with time zone
    LANGUAGE sql
    AS $$  SELECT greatest(world.renewed_at, pg_postmaster_start_time()) + world.lease_length $$;
CREATE FUNCTION hewn.note_account() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN  NEW.revision := hewn.revise(); RETURN NEW; END $$;
CREATE FUNCTION hewn.note_ruling() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN  INSERT INTO hewn.ruling_changes SELECT *, hewn.revise() FROM (    SELECT OLD.kind, OLD.subject_kind, OLD.subject WHERE TG_OP <> 'INSERT' UNION    SELECT NEW.kind, NEW.subject_kind, NEW.subject WHERE TG_OP <> 'DELETE') AS touched    ON CONFLICT (kind, subject_kind, subject) DO UPDATE SET revision = excluded.revision;  RETURN NULL; END $$;
CREATE FUNCTION hewn.objection(player bytea, form text, seen bigint) RETURNS integer
    LANGUAGE plpgsql
    AS $$ BEGIN RETURN CASE  WHEN EXISTS (SELECT FROM hewn.ruling_changes WHERE revision > seen) OR    EXISTS (SELECT FROM hewn.accounts WHERE key = player AND revision > seen) THEN 1  WHEN EXISTS (SELECT FROM hewn.names WHERE folded = form AND key <> player) THEN 2 END; END $$;
CREATE FUNCTION hewn.require(holds boolean, code text, cause text) RETURNS void
    LANGUAGE plpgsql
    AS $$  BEGIN IF holds IS NOT TRUE THEN RAISE USING ERRCODE = code, MESSAGE = cause; END IF; END $$;
CREATE FUNCTION hewn.revise() RETURNS bigint
    LANGUAGE plpgsql
    AS $$  DECLARE own bigint := nullif(current_setting('hewn.own_revision', true), ''); BEGIN  IF own IS NULL THEN    UPDATE hewn.revision SET latest = latest + 1 RETURNING latest INTO own;    PERFORM set_config('hewn.own_revision', own::text, true), hewn.tell('access', '');  END IF; RETURN own; END $$;
CREATE FUNCTION hewn.sign_in(player bytea, spelling text, form text, name_sum bigint, new_role integer, account_sum bigint) RETURNS boolean
    LANGUAGE plpgsql
    AS $$ BEGIN  IF NOT hewn.hold_name(player, spelling, form, name_sum) THEN RETURN false; END IF;  DELETE FROM hewn.names    WHERE key = player AND folded <> form AND starts_with(folded, 'former_owner_');  INSERT INTO hewn.accounts VALUES (player, spelling, new_role, account_sum) ON CONFLICT (key)    DO UPDATE SET name = spelling, role = new_role, checksum = account_sum;  RETURN true; END $$;
CREATE FUNCTION hewn.take_player(player bytea, taker integer, taker_fence bigint) RETURNS bigint
    LANGUAGE plpgsql
    AS $$ DECLARE taken bigint; BEGIN  INSERT INTO hewn.player_leases AS l VALUES (player, 1, taker, taker_fence) ON CONFLICT (key)    DO UPDATE SET fence = l.fence + 1, world = taker, world_fence = taker_fence    WHERE l.world IS NULL OR      EXISTS (SELECT FROM hewn.worlds AS w WHERE w.id = l.world AND w.fence > l.world_fence)    RETURNING fence INTO taken;  IF FOUND THEN DELETE FROM hewn.player_requests WHERE key = player; END IF;  RETURN taken; END $$;
CREATE FUNCTION hewn.tell(topic text, news text) RETURNS void
    LANGUAGE sql
    AS $$  SELECT pg_notify('hewn', topic || ' 0 ' || news) $$;
CREATE TABLE hewn.accounts (
    key bytea NOT NULL,
    name text NOT NULL,
    role integer NOT NULL,
    checksum bigint,
    revision bigint NOT NULL
);
CREATE TABLE hewn.bags (
    key bytea NOT NULL,
    creative integer NOT NULL,
    checksum bigint NOT NULL,
    data bytea NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE hewn.format (
    version integer NOT NULL
);
CREATE TABLE hewn.names (
    folded text NOT NULL COLLATE pg_catalog."C",
    key bytea NOT NULL,
    name text NOT NULL,
    checksum bigint
);
CREATE VIEW hewn.former_names AS
 SELECT n.key,
    n.name,
    n.checksum
   FROM hewn.names n
  WHERE (NOT (EXISTS ( SELECT
           FROM hewn.accounts a
          WHERE ((a.key = n.key) AND (a.name = n.name)))));
CREATE TABLE hewn.player_leases (
    key bytea NOT NULL,
    fence bigint NOT NULL,
    world integer,
    world_fence bigint
);
CREATE TABLE hewn.player_requests (
    key bytea NOT NULL,
    asker integer NOT NULL,
    until timestamp with time zone NOT NULL
);
CREATE TABLE hewn.revision (
    latest bigint NOT NULL
);
CREATE TABLE hewn.ruling_changes (
    kind integer NOT NULL,
    subject_kind integer NOT NULL,
    subject text NOT NULL,
    revision bigint NOT NULL
);
CREATE TABLE hewn.rulings (
    kind integer NOT NULL,
    subject_kind integer NOT NULL,
    subject text NOT NULL,
    player text NOT NULL,
    author text NOT NULL,
    reason text NOT NULL,
    since_ms bigint NOT NULL,
    until_ms bigint NOT NULL,
    checksum bigint
);
CREATE TABLE hewn.servers (
    holder bigint NOT NULL,
    world integer NOT NULL,
    open_fence bigint NOT NULL,
    address text NOT NULL,
    port integer NOT NULL,
    public_key bytea NOT NULL,
    players integer NOT NULL,
    max_players integer NOT NULL,
    started_at timestamp with time zone NOT NULL,
    alive_until timestamp with time zone NOT NULL
);
ALTER TABLE hewn.worlds ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME hewn.worlds_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE hewn_world_1.block_data (
    x integer NOT NULL,
    y integer NOT NULL,
    z integer NOT NULL,
    place integer NOT NULL,
    kind integer NOT NULL,
    checksum bigint NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE hewn_world_1.blocks (
    id integer NOT NULL,
    name text NOT NULL
);
CREATE TABLE hewn_world_1.chunks (
    x integer NOT NULL,
    y integer NOT NULL,
    z integer NOT NULL,
    journal_id bigint NOT NULL,
    checksum bigint NOT NULL,
    data bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY hewn_world_1.chunks ALTER COLUMN data SET STORAGE EXTERNAL;
CREATE TABLE hewn_world_1.claims (
    min_x integer NOT NULL,
    min_z integer NOT NULL,
    max_x integer NOT NULL,
    max_z integer NOT NULL,
    owner bytea NOT NULL,
    number integer NOT NULL,
    members bytea,
    checksum bigint NOT NULL
);
CREATE TABLE hewn_world_1.damaged_chunks (
    x integer NOT NULL,
    y integer NOT NULL,
    z integer NOT NULL,
    journal_id bigint NOT NULL,
    unix_ms bigint NOT NULL,
    data bytea
);
CREATE TABLE hewn_world_1.damaged_records (
    what text NOT NULL,
    x integer NOT NULL,
    y integer NOT NULL,
    z integer NOT NULL,
    unix_ms bigint NOT NULL,
    data bytea
);
CREATE TABLE hewn_world_1.entities (
    x integer NOT NULL,
    y integer NOT NULL,
    z integer NOT NULL,
    checksum bigint NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE hewn_world_1.grave_marks (
    key bytea NOT NULL,
    creative integer NOT NULL,
    marks bytea NOT NULL
);
CREATE TABLE hewn_world_1.journal (
    id bigint NOT NULL,
    unix_ms bigint NOT NULL,
    actor text NOT NULL,
    x integer NOT NULL,
    y integer NOT NULL,
    z integer NOT NULL,
    box bigint NOT NULL,
    cell integer NOT NULL,
    old_cell integer NOT NULL,
    old_chunk bytea,
    checksum bigint NOT NULL,
    actor_key bytea
);
CREATE TABLE hewn_world_1.land_shapes (
    id integer NOT NULL,
    checksum bigint NOT NULL,
    data bytea NOT NULL,
    CONSTRAINT land_shapes_id_check CHECK ((id = 1))
);
CREATE TABLE hewn_world_1.mod_block_data (
    x integer NOT NULL,
    y integer NOT NULL,
    z integer NOT NULL,
    place integer NOT NULL,
    kind integer NOT NULL,
    checksum bigint NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE hewn_world_1.mod_data (
    mod text NOT NULL COLLATE pg_catalog."C",
    owner bytea NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    checksum bigint NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE hewn_world_1.old_changes (
    x integer NOT NULL,
    y integer NOT NULL,
    z integer NOT NULL,
    journal_id bigint NOT NULL,
    checksum bigint NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE hewn_world_1.own_bags (
    key bytea NOT NULL,
    creative integer NOT NULL,
    checksum bigint NOT NULL,
    data bytea NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE hewn_world_1.positions (
    key bytea NOT NULL,
    x double precision NOT NULL,
    y double precision NOT NULL,
    z double precision NOT NULL,
    yaw double precision NOT NULL,
    pitch double precision NOT NULL,
    flying integer NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE hewn_world_1.residents (
    key bytea NOT NULL,
    mode integer NOT NULL,
    bed_x integer,
    bed_y integer,
    bed_z integer
);
CREATE TABLE hewn_world_1.restless_chunks (
    x integer NOT NULL,
    y integer NOT NULL,
    z integer NOT NULL
);
CREATE TABLE hewn_world_1.sky (
    x integer NOT NULL,
    z integer NOT NULL,
    journal_id bigint NOT NULL,
    rules bigint NOT NULL,
    checksum bigint NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE hewn_world_1.spawn_point (
    id integer NOT NULL,
    x integer NOT NULL,
    y integer NOT NULL,
    z integer NOT NULL,
    setting text NOT NULL,
    checksum bigint NOT NULL,
    CONSTRAINT spawn_point_id_check CHECK ((id = 1))
);
CREATE TABLE hewn_world_1.world (
    id integer NOT NULL,
    seed bigint NOT NULL,
    generator text NOT NULL,
    generator_version integer NOT NULL,
    spawn_x integer NOT NULL,
    spawn_y integer NOT NULL,
    spawn_z integer NOT NULL,
    last_batch bigint NOT NULL,
    days double precision NOT NULL,
    CONSTRAINT world_id_check CHECK ((id = 1))
);
INSERT INTO hewn.accounts VALUES ('\x0faa684ed28867b97f4a6a2dee5df8ce974e76b7018e3f22a1c4cf2678570f20', 'Bo', 1, -7887429844454355644, 1);
INSERT INTO hewn.accounts VALUES ('\x7b0d47d93427f8311160781c7c733fd89f88970aef490d8aa0ee19a4cb8a1b14', 'Cy', 1, -96433927965961597, 1);
INSERT INTO hewn.accounts VALUES ('\x7b4e909bbe7ffe44c465a220037d608ee35897d31ef972f07f74892cb0f73f13', 'Ada', 2, 5760040145838574560, 1);
INSERT INTO hewn.bags VALUES ('\x0faa684ed28867b97f4a6a2dee5df8ce974e76b7018e3f22a1c4cf2678570f20', 0, 222526209607770325, '\x0164ac020000000000');
INSERT INTO hewn.bags VALUES ('\x0faa684ed28867b97f4a6a2dee5df8ce974e76b7018e3f22a1c4cf2678570f20', 1, -3352398751662961751, '\x0164ac020009180a626173653a73746f6e65010000000000000000001911626173653a73746f6e655f627269636b73010000000000000000001a0b626173653a627269636b73010000000000000000001b0b626173653a706c616e6b73010000000000000000001c08626173653a6c6f67010000000000000000001d0a626173653a676c617373010000000000000000001e0f626173653a6f616b5f737461697273010000000000000000001f09626173653a646f6f7201000000000000000000200a626173653a746f72636801000000000000000000000000');
INSERT INTO hewn.bags VALUES ('\x7b0d47d93427f8311160781c7c733fd89f88970aef490d8aa0ee19a4cb8a1b14', 0, 6826416855229350154, '\x0164ac020002000b626173653a706f74696f6e03000000000000000000180a626173653a73776f726401000000000000000000000000');
INSERT INTO hewn.bags VALUES ('\x7b4e909bbe7ffe44c465a220037d608ee35897d31ef972f07f74892cb0f73f13', 0, 2825628427668819001, '\x0164ac020003000b626173653a706f74696f6e03000000000000000000180a626173653a73776f726401000000000000000000190a626173653a676c6173730b000000000000000000000000');
INSERT INTO hewn.format VALUES (1);
INSERT INTO hewn.names VALUES ('bo', '\x0faa684ed28867b97f4a6a2dee5df8ce974e76b7018e3f22a1c4cf2678570f20', 'Bo', -5174981023200658882);
INSERT INTO hewn.names VALUES ('cy', '\x7b0d47d93427f8311160781c7c733fd89f88970aef490d8aa0ee19a4cb8a1b14', 'Cy', 9093658682096312702);
INSERT INTO hewn.names VALUES ('ada', '\x7b4e909bbe7ffe44c465a220037d608ee35897d31ef972f07f74892cb0f73f13', 'Ada', 4003071769018373306);
INSERT INTO hewn.names VALUES ('bob', '\x0faa684ed28867b97f4a6a2dee5df8ce974e76b7018e3f22a1c4cf2678570f20', 'Bob', -7589995764421946402);
INSERT INTO hewn.player_leases VALUES ('\x7b4e909bbe7ffe44c465a220037d608ee35897d31ef972f07f74892cb0f73f13', 1, NULL, NULL);
INSERT INTO hewn.player_leases VALUES ('\x7b0d47d93427f8311160781c7c733fd89f88970aef490d8aa0ee19a4cb8a1b14', 1, NULL, NULL);
INSERT INTO hewn.player_leases VALUES ('\x0faa684ed28867b97f4a6a2dee5df8ce974e76b7018e3f22a1c4cf2678570f20', 1, NULL, NULL);
INSERT INTO hewn.revision VALUES (1);
INSERT INTO hewn.ruling_changes VALUES (1, 1, '7b0d47d93427f8311160781c7c733fd89f88970aef490d8aa0ee19a4cb8a1b14', 1);
INSERT INTO hewn.ruling_changes VALUES (1, 3, '192.0.2.0/24', 1);
INSERT INTO hewn.ruling_changes VALUES (2, 1, '0faa684ed28867b97f4a6a2dee5df8ce974e76b7018e3f22a1c4cf2678570f20', 1);
INSERT INTO hewn.ruling_changes VALUES (3, 2, 'Di', 1);
INSERT INTO hewn.rulings VALUES (1, 1, '7b0d47d93427f8311160781c7c733fd89f88970aef490d8aa0ee19a4cb8a1b14', '', '', 'lava', 1798237824522, 0, 6579955444694048942);
INSERT INTO hewn.rulings VALUES (1, 3, '192.0.2.0/24', '', '', '', 1798237824573, 0, -4171432725372091354);
INSERT INTO hewn.rulings VALUES (2, 1, '0faa684ed28867b97f4a6a2dee5df8ce974e76b7018e3f22a1c4cf2678570f20', '', '', 'shouting', 1798237824623, 0, 3650821453967989310);
INSERT INTO hewn.rulings VALUES (3, 2, 'Di', '', '', '', 1798237824672, 0, 5995340553151076645);
INSERT INTO hewn.worlds OVERRIDING SYSTEM VALUE VALUES (1, 'saved', 'saved', 6, false, 0, NULL, NULL, NULL, NULL);
INSERT INTO hewn_world_1.block_data VALUES (1, 0, 1, 264, 4, -5449874943421812961, '\x03000b626173653a706f74696f6e03000000000000000000180a626173653a73776f726401000000000000000000190f626173653a69726f6e5f696e676f74090000000000000000000faa684ed28867b97f4a6a2dee5df8ce974e76b7018e3f22a1c4cf2678570f20');
INSERT INTO hewn_world_1.block_data VALUES (0, 0, 0, 64, 1, -6929044981823979070, '\xd094d0bed0b1d180d0be0ad0bfd0bed0b6d0b0d0bbd0bed0b2d0b0d182d18c');
INSERT INTO hewn_world_1.block_data VALUES (0, 0, 0, 2, 2, -6998106239879430593, '\x010409626173653a73616e6405000000000000000000');
INSERT INTO hewn_world_1.block_data VALUES (-1, 0, 0, 30, 3, 8047777156137012952, '\x01000d626173653a69726f6e5f6f726503000000000000000000c3a353afa2010000000000');
INSERT INTO hewn_world_1.blocks VALUES (1, 'base:stone');
INSERT INTO hewn_world_1.blocks VALUES (2, 'base:stone_bricks');
INSERT INTO hewn_world_1.blocks VALUES (3, 'base:bricks');
INSERT INTO hewn_world_1.blocks VALUES (4, 'base:planks');
INSERT INTO hewn_world_1.blocks VALUES (5, 'base:log');
INSERT INTO hewn_world_1.blocks VALUES (6, 'base:log[x]');
INSERT INTO hewn_world_1.blocks VALUES (7, 'base:log[z]');
INSERT INTO hewn_world_1.blocks VALUES (8, 'base:glass');
INSERT INTO hewn_world_1.blocks VALUES (9, 'base:oak_stairs');
INSERT INTO hewn_world_1.blocks VALUES (10, 'base:oak_stairs[east]');
INSERT INTO hewn_world_1.blocks VALUES (11, 'base:oak_stairs[south]');
INSERT INTO hewn_world_1.blocks VALUES (12, 'base:oak_stairs[west]');
INSERT INTO hewn_world_1.blocks VALUES (13, 'base:oak_stairs[north,top]');
INSERT INTO hewn_world_1.blocks VALUES (14, 'base:oak_stairs[east,top]');
INSERT INTO hewn_world_1.blocks VALUES (15, 'base:oak_stairs[south,top]');
INSERT INTO hewn_world_1.blocks VALUES (16, 'base:oak_stairs[west,top]');
INSERT INTO hewn_world_1.blocks VALUES (17, 'base:door');
INSERT INTO hewn_world_1.blocks VALUES (18, 'base:door[east]');
INSERT INTO hewn_world_1.blocks VALUES (19, 'base:door[south]');
INSERT INTO hewn_world_1.blocks VALUES (20, 'base:door[west]');
INSERT INTO hewn_world_1.blocks VALUES (21, 'base:door[north,upper]');
INSERT INTO hewn_world_1.blocks VALUES (22, 'base:door[east,upper]');
INSERT INTO hewn_world_1.blocks VALUES (23, 'base:door[south,upper]');
INSERT INTO hewn_world_1.blocks VALUES (24, 'base:door[west,upper]');
INSERT INTO hewn_world_1.blocks VALUES (25, 'base:door[north,open]');
INSERT INTO hewn_world_1.blocks VALUES (26, 'base:door[east,open]');
INSERT INTO hewn_world_1.blocks VALUES (27, 'base:door[south,open]');
INSERT INTO hewn_world_1.blocks VALUES (28, 'base:door[west,open]');
INSERT INTO hewn_world_1.blocks VALUES (29, 'base:door[north,upper,open]');
INSERT INTO hewn_world_1.blocks VALUES (30, 'base:door[east,upper,open]');
INSERT INTO hewn_world_1.blocks VALUES (31, 'base:door[south,upper,open]');
INSERT INTO hewn_world_1.blocks VALUES (32, 'base:door[west,upper,open]');
INSERT INTO hewn_world_1.blocks VALUES (33, 'base:door[north,right]');
INSERT INTO hewn_world_1.blocks VALUES (34, 'base:door[east,right]');
INSERT INTO hewn_world_1.blocks VALUES (35, 'base:door[south,right]');
INSERT INTO hewn_world_1.blocks VALUES (36, 'base:door[west,right]');
INSERT INTO hewn_world_1.blocks VALUES (37, 'base:door[north,upper,right]');
INSERT INTO hewn_world_1.blocks VALUES (38, 'base:door[east,upper,right]');
INSERT INTO hewn_world_1.blocks VALUES (39, 'base:door[south,upper,right]');
INSERT INTO hewn_world_1.blocks VALUES (40, 'base:door[west,upper,right]');
INSERT INTO hewn_world_1.blocks VALUES (41, 'base:door[north,open,right]');
INSERT INTO hewn_world_1.blocks VALUES (42, 'base:door[east,open,right]');
INSERT INTO hewn_world_1.blocks VALUES (43, 'base:door[south,open,right]');
INSERT INTO hewn_world_1.blocks VALUES (44, 'base:door[west,open,right]');
INSERT INTO hewn_world_1.blocks VALUES (45, 'base:door[north,upper,open,right]');
INSERT INTO hewn_world_1.blocks VALUES (46, 'base:door[east,upper,open,right]');
INSERT INTO hewn_world_1.blocks VALUES (47, 'base:door[south,upper,open,right]');
INSERT INTO hewn_world_1.blocks VALUES (48, 'base:door[west,upper,open,right]');
INSERT INTO hewn_world_1.blocks VALUES (49, 'base:torch');
INSERT INTO hewn_world_1.blocks VALUES (50, 'base:torch[north]');
INSERT INTO hewn_world_1.blocks VALUES (51, 'base:torch[east]');
INSERT INTO hewn_world_1.blocks VALUES (52, 'base:torch[south]');
INSERT INTO hewn_world_1.blocks VALUES (53, 'base:torch[west]');
INSERT INTO hewn_world_1.blocks VALUES (54, 'base:workbench');
INSERT INTO hewn_world_1.blocks VALUES (55, 'base:furnace');
INSERT INTO hewn_world_1.blocks VALUES (56, 'base:furnace[east]');
INSERT INTO hewn_world_1.blocks VALUES (57, 'base:furnace[south]');
INSERT INTO hewn_world_1.blocks VALUES (58, 'base:furnace[west]');
INSERT INTO hewn_world_1.blocks VALUES (59, 'base:furnace[north,on]');
INSERT INTO hewn_world_1.blocks VALUES (60, 'base:furnace[east,on]');
INSERT INTO hewn_world_1.blocks VALUES (61, 'base:furnace[south,on]');
INSERT INTO hewn_world_1.blocks VALUES (62, 'base:furnace[west,on]');
INSERT INTO hewn_world_1.blocks VALUES (63, 'base:chest');
INSERT INTO hewn_world_1.blocks VALUES (64, 'base:chest[east]');
INSERT INTO hewn_world_1.blocks VALUES (65, 'base:chest[south]');
INSERT INTO hewn_world_1.blocks VALUES (66, 'base:chest[west]');
INSERT INTO hewn_world_1.blocks VALUES (67, 'base:chest[north,on]');
INSERT INTO hewn_world_1.blocks VALUES (68, 'base:chest[east,on]');
INSERT INTO hewn_world_1.blocks VALUES (69, 'base:chest[south,on]');
INSERT INTO hewn_world_1.blocks VALUES (70, 'base:chest[west,on]');
INSERT INTO hewn_world_1.blocks VALUES (71, 'base:bed');
INSERT INTO hewn_world_1.blocks VALUES (72, 'base:bed[east]');
INSERT INTO hewn_world_1.blocks VALUES (73, 'base:bed[south]');
INSERT INTO hewn_world_1.blocks VALUES (74, 'base:bed[west]');
INSERT INTO hewn_world_1.blocks VALUES (75, 'base:bed[north,head]');
INSERT INTO hewn_world_1.blocks VALUES (76, 'base:bed[east,head]');
INSERT INTO hewn_world_1.blocks VALUES (77, 'base:bed[south,head]');
INSERT INTO hewn_world_1.blocks VALUES (78, 'base:bed[west,head]');
INSERT INTO hewn_world_1.blocks VALUES (79, 'base:grave');
INSERT INTO hewn_world_1.blocks VALUES (80, 'base:grave[east]');
INSERT INTO hewn_world_1.blocks VALUES (81, 'base:grave[south]');
INSERT INTO hewn_world_1.blocks VALUES (82, 'base:grave[west]');
INSERT INTO hewn_world_1.blocks VALUES (83, 'base:lantern');
INSERT INTO hewn_world_1.blocks VALUES (84, 'base:red_lamp');
INSERT INTO hewn_world_1.blocks VALUES (85, 'base:green_lamp');
INSERT INTO hewn_world_1.blocks VALUES (86, 'base:blue_lamp');
INSERT INTO hewn_world_1.blocks VALUES (87, 'base:red_glass');
INSERT INTO hewn_world_1.blocks VALUES (88, 'base:green_glass');
INSERT INTO hewn_world_1.blocks VALUES (89, 'base:blue_glass');
INSERT INTO hewn_world_1.blocks VALUES (90, 'base:glass_pane');
INSERT INTO hewn_world_1.blocks VALUES (91, 'base:fence');
INSERT INTO hewn_world_1.blocks VALUES (92, 'base:birch_fence');
INSERT INTO hewn_world_1.blocks VALUES (93, 'base:pine_fence');
INSERT INTO hewn_world_1.blocks VALUES (94, 'base:iron_bars');
INSERT INTO hewn_world_1.blocks VALUES (95, 'base:ladder');
INSERT INTO hewn_world_1.blocks VALUES (96, 'base:ladder[east]');
INSERT INTO hewn_world_1.blocks VALUES (97, 'base:ladder[south]');
INSERT INTO hewn_world_1.blocks VALUES (98, 'base:ladder[west]');
INSERT INTO hewn_world_1.blocks VALUES (99, 'base:sign');
INSERT INTO hewn_world_1.blocks VALUES (100, 'base:sign[east]');
INSERT INTO hewn_world_1.blocks VALUES (101, 'base:sign[south]');
INSERT INTO hewn_world_1.blocks VALUES (102, 'base:sign[west]');
INSERT INTO hewn_world_1.blocks VALUES (103, 'base:sign[north,wall]');
INSERT INTO hewn_world_1.blocks VALUES (104, 'base:sign[east,wall]');
INSERT INTO hewn_world_1.blocks VALUES (105, 'base:sign[south,wall]');
INSERT INTO hewn_world_1.blocks VALUES (106, 'base:sign[west,wall]');
INSERT INTO hewn_world_1.blocks VALUES (107, 'base:bookshelf');
INSERT INTO hewn_world_1.blocks VALUES (108, 'base:carpet');
INSERT INTO hewn_world_1.blocks VALUES (109, 'base:cobblestone');
INSERT INTO hewn_world_1.blocks VALUES (110, 'base:mossy_cobblestone');
INSERT INTO hewn_world_1.blocks VALUES (111, 'base:mossy_stone_bricks');
INSERT INTO hewn_world_1.blocks VALUES (112, 'base:smooth_stone');
INSERT INTO hewn_world_1.blocks VALUES (113, 'base:carved_stone');
INSERT INTO hewn_world_1.blocks VALUES (114, 'base:slate_tiles');
INSERT INTO hewn_world_1.blocks VALUES (115, 'base:limestone_bricks');
INSERT INTO hewn_world_1.blocks VALUES (116, 'base:sandstone_bricks');
INSERT INTO hewn_world_1.blocks VALUES (117, 'base:carved_sandstone');
INSERT INTO hewn_world_1.blocks VALUES (118, 'base:marble_pillar');
INSERT INTO hewn_world_1.blocks VALUES (119, 'base:marble_pillar[x]');
INSERT INTO hewn_world_1.blocks VALUES (120, 'base:marble_pillar[z]');
INSERT INTO hewn_world_1.blocks VALUES (121, 'base:roof_tiles');
INSERT INTO hewn_world_1.blocks VALUES (122, 'base:plaster');
INSERT INTO hewn_world_1.blocks VALUES (123, 'base:timber_frame');
INSERT INTO hewn_world_1.blocks VALUES (124, 'base:thatch');
INSERT INTO hewn_world_1.blocks VALUES (125, 'base:iron_block');
INSERT INTO hewn_world_1.blocks VALUES (126, 'base:copper_block');
INSERT INTO hewn_world_1.blocks VALUES (127, 'base:gold_block');
INSERT INTO hewn_world_1.blocks VALUES (128, 'base:oak_slab');
INSERT INTO hewn_world_1.blocks VALUES (129, 'base:oak_slab[top]');
INSERT INTO hewn_world_1.blocks VALUES (130, 'base:oak_slab[double]');
INSERT INTO hewn_world_1.blocks VALUES (131, 'base:birch_slab');
INSERT INTO hewn_world_1.blocks VALUES (132, 'base:birch_slab[top]');
INSERT INTO hewn_world_1.blocks VALUES (133, 'base:birch_slab[double]');
INSERT INTO hewn_world_1.blocks VALUES (134, 'base:birch_stairs');
INSERT INTO hewn_world_1.blocks VALUES (135, 'base:birch_stairs[east]');
INSERT INTO hewn_world_1.blocks VALUES (136, 'base:birch_stairs[south]');
INSERT INTO hewn_world_1.blocks VALUES (137, 'base:birch_stairs[west]');
INSERT INTO hewn_world_1.blocks VALUES (138, 'base:birch_stairs[north,top]');
INSERT INTO hewn_world_1.blocks VALUES (139, 'base:birch_stairs[east,top]');
INSERT INTO hewn_world_1.blocks VALUES (140, 'base:birch_stairs[south,top]');
INSERT INTO hewn_world_1.blocks VALUES (141, 'base:birch_stairs[west,top]');
INSERT INTO hewn_world_1.blocks VALUES (142, 'base:pine_slab');
INSERT INTO hewn_world_1.blocks VALUES (143, 'base:pine_slab[top]');
INSERT INTO hewn_world_1.blocks VALUES (144, 'base:pine_slab[double]');
INSERT INTO hewn_world_1.blocks VALUES (145, 'base:pine_stairs');
INSERT INTO hewn_world_1.blocks VALUES (146, 'base:pine_stairs[east]');
INSERT INTO hewn_world_1.blocks VALUES (147, 'base:pine_stairs[south]');
INSERT INTO hewn_world_1.blocks VALUES (148, 'base:pine_stairs[west]');
INSERT INTO hewn_world_1.blocks VALUES (149, 'base:pine_stairs[north,top]');
INSERT INTO hewn_world_1.blocks VALUES (150, 'base:pine_stairs[east,top]');
INSERT INTO hewn_world_1.blocks VALUES (151, 'base:pine_stairs[south,top]');
INSERT INTO hewn_world_1.blocks VALUES (152, 'base:pine_stairs[west,top]');
INSERT INTO hewn_world_1.blocks VALUES (153, 'base:stone_slab');
INSERT INTO hewn_world_1.blocks VALUES (154, 'base:stone_slab[top]');
INSERT INTO hewn_world_1.blocks VALUES (155, 'base:stone_slab[double]');
INSERT INTO hewn_world_1.blocks VALUES (156, 'base:stone_stairs');
INSERT INTO hewn_world_1.blocks VALUES (157, 'base:stone_stairs[east]');
INSERT INTO hewn_world_1.blocks VALUES (158, 'base:stone_stairs[south]');
INSERT INTO hewn_world_1.blocks VALUES (159, 'base:stone_stairs[west]');
INSERT INTO hewn_world_1.blocks VALUES (160, 'base:stone_stairs[north,top]');
INSERT INTO hewn_world_1.blocks VALUES (161, 'base:stone_stairs[east,top]');
INSERT INTO hewn_world_1.blocks VALUES (162, 'base:stone_stairs[south,top]');
INSERT INTO hewn_world_1.blocks VALUES (163, 'base:stone_stairs[west,top]');
INSERT INTO hewn_world_1.blocks VALUES (164, 'base:cobblestone_slab');
INSERT INTO hewn_world_1.blocks VALUES (165, 'base:cobblestone_slab[top]');
INSERT INTO hewn_world_1.blocks VALUES (166, 'base:cobblestone_slab[double]');
INSERT INTO hewn_world_1.blocks VALUES (167, 'base:cobblestone_stairs');
INSERT INTO hewn_world_1.blocks VALUES (168, 'base:cobblestone_stairs[east]');
INSERT INTO hewn_world_1.blocks VALUES (169, 'base:cobblestone_stairs[south]');
INSERT INTO hewn_world_1.blocks VALUES (170, 'base:cobblestone_stairs[west]');
INSERT INTO hewn_world_1.blocks VALUES (171, 'base:cobblestone_stairs[north,top]');
INSERT INTO hewn_world_1.blocks VALUES (172, 'base:cobblestone_stairs[east,top]');
INSERT INTO hewn_world_1.blocks VALUES (173, 'base:cobblestone_stairs[south,top]');
INSERT INTO hewn_world_1.blocks VALUES (174, 'base:cobblestone_stairs[west,top]');
INSERT INTO hewn_world_1.blocks VALUES (175, 'base:stone_brick_slab');
INSERT INTO hewn_world_1.blocks VALUES (176, 'base:stone_brick_slab[top]');
INSERT INTO hewn_world_1.blocks VALUES (177, 'base:stone_brick_slab[double]');
INSERT INTO hewn_world_1.blocks VALUES (178, 'base:stone_brick_stairs');
INSERT INTO hewn_world_1.blocks VALUES (179, 'base:stone_brick_stairs[east]');
INSERT INTO hewn_world_1.blocks VALUES (180, 'base:stone_brick_stairs[south]');
INSERT INTO hewn_world_1.blocks VALUES (181, 'base:stone_brick_stairs[west]');
INSERT INTO hewn_world_1.blocks VALUES (182, 'base:stone_brick_stairs[north,top]');
INSERT INTO hewn_world_1.blocks VALUES (183, 'base:stone_brick_stairs[east,top]');
INSERT INTO hewn_world_1.blocks VALUES (184, 'base:stone_brick_stairs[south,top]');
INSERT INTO hewn_world_1.blocks VALUES (185, 'base:stone_brick_stairs[west,top]');
INSERT INTO hewn_world_1.blocks VALUES (186, 'base:brick_slab');
INSERT INTO hewn_world_1.blocks VALUES (187, 'base:brick_slab[top]');
INSERT INTO hewn_world_1.blocks VALUES (188, 'base:brick_slab[double]');
INSERT INTO hewn_world_1.blocks VALUES (189, 'base:brick_stairs');
INSERT INTO hewn_world_1.blocks VALUES (190, 'base:brick_stairs[east]');
INSERT INTO hewn_world_1.blocks VALUES (191, 'base:brick_stairs[south]');
INSERT INTO hewn_world_1.blocks VALUES (192, 'base:brick_stairs[west]');
INSERT INTO hewn_world_1.blocks VALUES (193, 'base:brick_stairs[north,top]');
INSERT INTO hewn_world_1.blocks VALUES (194, 'base:brick_stairs[east,top]');
INSERT INTO hewn_world_1.blocks VALUES (195, 'base:brick_stairs[south,top]');
INSERT INTO hewn_world_1.blocks VALUES (196, 'base:brick_stairs[west,top]');
INSERT INTO hewn_world_1.blocks VALUES (197, 'base:sandstone_slab');
INSERT INTO hewn_world_1.blocks VALUES (198, 'base:sandstone_slab[top]');
INSERT INTO hewn_world_1.blocks VALUES (199, 'base:sandstone_slab[double]');
INSERT INTO hewn_world_1.blocks VALUES (200, 'base:sandstone_stairs');
INSERT INTO hewn_world_1.blocks VALUES (201, 'base:sandstone_stairs[east]');
INSERT INTO hewn_world_1.blocks VALUES (202, 'base:sandstone_stairs[south]');
INSERT INTO hewn_world_1.blocks VALUES (203, 'base:sandstone_stairs[west]');
INSERT INTO hewn_world_1.blocks VALUES (204, 'base:sandstone_stairs[north,top]');
INSERT INTO hewn_world_1.blocks VALUES (205, 'base:sandstone_stairs[east,top]');
INSERT INTO hewn_world_1.blocks VALUES (206, 'base:sandstone_stairs[south,top]');
INSERT INTO hewn_world_1.blocks VALUES (207, 'base:sandstone_stairs[west,top]');
INSERT INTO hewn_world_1.blocks VALUES (208, 'base:roof_slab');
INSERT INTO hewn_world_1.blocks VALUES (209, 'base:roof_slab[top]');
INSERT INTO hewn_world_1.blocks VALUES (210, 'base:roof_slab[double]');
INSERT INTO hewn_world_1.blocks VALUES (211, 'base:roof_stairs');
INSERT INTO hewn_world_1.blocks VALUES (212, 'base:roof_stairs[east]');
INSERT INTO hewn_world_1.blocks VALUES (213, 'base:roof_stairs[south]');
INSERT INTO hewn_world_1.blocks VALUES (214, 'base:roof_stairs[west]');
INSERT INTO hewn_world_1.blocks VALUES (215, 'base:roof_stairs[north,top]');
INSERT INTO hewn_world_1.blocks VALUES (216, 'base:roof_stairs[east,top]');
INSERT INTO hewn_world_1.blocks VALUES (217, 'base:roof_stairs[south,top]');
INSERT INTO hewn_world_1.blocks VALUES (218, 'base:roof_stairs[west,top]');
INSERT INTO hewn_world_1.blocks VALUES (219, 'base:white_wool');
INSERT INTO hewn_world_1.blocks VALUES (220, 'base:red_wool');
INSERT INTO hewn_world_1.blocks VALUES (221, 'base:yellow_wool');
INSERT INTO hewn_world_1.blocks VALUES (222, 'base:green_wool');
INSERT INTO hewn_world_1.blocks VALUES (223, 'base:blue_wool');
INSERT INTO hewn_world_1.blocks VALUES (224, 'base:black_wool');
INSERT INTO hewn_world_1.blocks VALUES (225, 'base:birch_log');
INSERT INTO hewn_world_1.blocks VALUES (226, 'base:birch_log[x]');
INSERT INTO hewn_world_1.blocks VALUES (227, 'base:birch_log[z]');
INSERT INTO hewn_world_1.blocks VALUES (228, 'base:birch_planks');
INSERT INTO hewn_world_1.blocks VALUES (229, 'base:pine_log');
INSERT INTO hewn_world_1.blocks VALUES (230, 'base:pine_log[x]');
INSERT INTO hewn_world_1.blocks VALUES (231, 'base:pine_log[z]');
INSERT INTO hewn_world_1.blocks VALUES (232, 'base:pine_planks');
INSERT INTO hewn_world_1.blocks VALUES (233, 'base:willow_log');
INSERT INTO hewn_world_1.blocks VALUES (234, 'base:willow_log[x]');
INSERT INTO hewn_world_1.blocks VALUES (235, 'base:willow_log[z]');
INSERT INTO hewn_world_1.blocks VALUES (236, 'base:willow_planks');
INSERT INTO hewn_world_1.blocks VALUES (237, 'base:palm_log');
INSERT INTO hewn_world_1.blocks VALUES (238, 'base:palm_log[x]');
INSERT INTO hewn_world_1.blocks VALUES (239, 'base:palm_log[z]');
INSERT INTO hewn_world_1.blocks VALUES (240, 'base:palm_planks');
INSERT INTO hewn_world_1.blocks VALUES (241, 'base:acacia_log');
INSERT INTO hewn_world_1.blocks VALUES (242, 'base:acacia_log[x]');
INSERT INTO hewn_world_1.blocks VALUES (243, 'base:acacia_log[z]');
INSERT INTO hewn_world_1.blocks VALUES (244, 'base:acacia_planks');
INSERT INTO hewn_world_1.blocks VALUES (245, 'base:cherry_log');
INSERT INTO hewn_world_1.blocks VALUES (246, 'base:cherry_log[x]');
INSERT INTO hewn_world_1.blocks VALUES (247, 'base:cherry_log[z]');
INSERT INTO hewn_world_1.blocks VALUES (248, 'base:cherry_planks');
INSERT INTO hewn_world_1.blocks VALUES (249, 'base:oak_bark');
INSERT INTO hewn_world_1.blocks VALUES (250, 'base:willow_bark');
INSERT INTO hewn_world_1.blocks VALUES (251, 'base:palm_bark');
INSERT INTO hewn_world_1.blocks VALUES (252, 'base:acacia_bark');
INSERT INTO hewn_world_1.blocks VALUES (253, 'base:cherry_bark');
INSERT INTO hewn_world_1.blocks VALUES (254, 'base:leaves');
INSERT INTO hewn_world_1.blocks VALUES (255, 'base:leaves[placed]');
INSERT INTO hewn_world_1.blocks VALUES (256, 'base:birch_leaves');
INSERT INTO hewn_world_1.blocks VALUES (257, 'base:birch_leaves[placed]');
INSERT INTO hewn_world_1.blocks VALUES (258, 'base:golden_leaves');
INSERT INTO hewn_world_1.blocks VALUES (259, 'base:golden_leaves[placed]');
INSERT INTO hewn_world_1.blocks VALUES (260, 'base:pine_needles');
INSERT INTO hewn_world_1.blocks VALUES (261, 'base:pine_needles[placed]');
INSERT INTO hewn_world_1.blocks VALUES (262, 'base:snowy_needles');
INSERT INTO hewn_world_1.blocks VALUES (263, 'base:snowy_needles[placed]');
INSERT INTO hewn_world_1.blocks VALUES (264, 'base:willow_leaves');
INSERT INTO hewn_world_1.blocks VALUES (265, 'base:willow_leaves[placed]');
INSERT INTO hewn_world_1.blocks VALUES (266, 'base:palm_leaves');
INSERT INTO hewn_world_1.blocks VALUES (267, 'base:palm_leaves[placed]');
INSERT INTO hewn_world_1.blocks VALUES (268, 'base:acacia_leaves');
INSERT INTO hewn_world_1.blocks VALUES (269, 'base:acacia_leaves[placed]');
INSERT INTO hewn_world_1.blocks VALUES (270, 'base:maple_leaves');
INSERT INTO hewn_world_1.blocks VALUES (271, 'base:maple_leaves[placed]');
INSERT INTO hewn_world_1.blocks VALUES (272, 'base:cherry_leaves');
INSERT INTO hewn_world_1.blocks VALUES (273, 'base:cherry_leaves[placed]');
INSERT INTO hewn_world_1.blocks VALUES (274, 'base:cactus');
INSERT INTO hewn_world_1.blocks VALUES (275, 'base:cactus[x]');
INSERT INTO hewn_world_1.blocks VALUES (276, 'base:cactus[z]');
INSERT INTO hewn_world_1.blocks VALUES (277, 'base:tall_grass');
INSERT INTO hewn_world_1.blocks VALUES (278, 'base:dry_tuft');
INSERT INTO hewn_world_1.blocks VALUES (279, 'base:fern');
INSERT INTO hewn_world_1.blocks VALUES (280, 'base:reeds');
INSERT INTO hewn_world_1.blocks VALUES (281, 'base:dead_bush');
INSERT INTO hewn_world_1.blocks VALUES (282, 'base:poppy');
INSERT INTO hewn_world_1.blocks VALUES (283, 'base:buttercup');
INSERT INTO hewn_world_1.blocks VALUES (284, 'base:daisy');
INSERT INTO hewn_world_1.blocks VALUES (285, 'base:cornflower');
INSERT INTO hewn_world_1.blocks VALUES (286, 'base:lupin');
INSERT INTO hewn_world_1.blocks VALUES (287, 'base:cactus_flower');
INSERT INTO hewn_world_1.blocks VALUES (288, 'base:toadstool');
INSERT INTO hewn_world_1.blocks VALUES (289, 'base:glowcap');
INSERT INTO hewn_world_1.blocks VALUES (290, 'base:crystal');
INSERT INTO hewn_world_1.blocks VALUES (291, 'base:lily_pad');
INSERT INTO hewn_world_1.blocks VALUES (292, 'base:grass');
INSERT INTO hewn_world_1.blocks VALUES (293, 'base:forest_grass');
INSERT INTO hewn_world_1.blocks VALUES (294, 'base:taiga_grass');
INSERT INTO hewn_world_1.blocks VALUES (295, 'base:swamp_grass');
INSERT INTO hewn_world_1.blocks VALUES (296, 'base:dry_grass');
INSERT INTO hewn_world_1.blocks VALUES (297, 'base:autumn_grass');
INSERT INTO hewn_world_1.blocks VALUES (298, 'base:forest_floor');
INSERT INTO hewn_world_1.blocks VALUES (299, 'base:snowy_grass');
INSERT INTO hewn_world_1.blocks VALUES (300, 'base:leaf_litter');
INSERT INTO hewn_world_1.blocks VALUES (301, 'base:dirt');
INSERT INTO hewn_world_1.blocks VALUES (302, 'base:mud');
INSERT INTO hewn_world_1.blocks VALUES (303, 'base:clay');
INSERT INTO hewn_world_1.blocks VALUES (304, 'base:moss');
INSERT INTO hewn_world_1.blocks VALUES (305, 'base:seagrass');
INSERT INTO hewn_world_1.blocks VALUES (306, 'base:gravel');
INSERT INTO hewn_world_1.blocks VALUES (307, 'base:sand');
INSERT INTO hewn_world_1.blocks VALUES (308, 'base:red_sand');
INSERT INTO hewn_world_1.blocks VALUES (309, 'base:snow');
INSERT INTO hewn_world_1.blocks VALUES (310, 'base:ice');
INSERT INTO hewn_world_1.blocks VALUES (311, 'base:pink_coral');
INSERT INTO hewn_world_1.blocks VALUES (312, 'base:orange_coral');
INSERT INTO hewn_world_1.blocks VALUES (313, 'base:yellow_coral');
INSERT INTO hewn_world_1.blocks VALUES (314, 'base:violet_coral');
INSERT INTO hewn_world_1.blocks VALUES (315, 'base:slate');
INSERT INTO hewn_world_1.blocks VALUES (316, 'base:granite');
INSERT INTO hewn_world_1.blocks VALUES (317, 'base:marble');
INSERT INTO hewn_world_1.blocks VALUES (318, 'base:limestone');
INSERT INTO hewn_world_1.blocks VALUES (319, 'base:sandstone');
INSERT INTO hewn_world_1.blocks VALUES (320, 'base:red_clay');
INSERT INTO hewn_world_1.blocks VALUES (321, 'base:ochre_clay');
INSERT INTO hewn_world_1.blocks VALUES (322, 'base:pale_clay');
INSERT INTO hewn_world_1.blocks VALUES (323, 'base:brown_clay');
INSERT INTO hewn_world_1.blocks VALUES (324, 'base:obsidian');
INSERT INTO hewn_world_1.blocks VALUES (325, 'base:coal_ore');
INSERT INTO hewn_world_1.blocks VALUES (326, 'base:iron_ore');
INSERT INTO hewn_world_1.blocks VALUES (327, 'base:copper_ore');
INSERT INTO hewn_world_1.blocks VALUES (328, 'base:gold_ore');
INSERT INTO hewn_world_1.blocks VALUES (329, 'base:diamond_ore');
INSERT INTO hewn_world_1.blocks VALUES (330, 'base:water');
INSERT INTO hewn_world_1.blocks VALUES (331, 'base:water[1]');
INSERT INTO hewn_world_1.blocks VALUES (332, 'base:water[2]');
INSERT INTO hewn_world_1.blocks VALUES (333, 'base:water[3]');
INSERT INTO hewn_world_1.blocks VALUES (334, 'base:water[4]');
INSERT INTO hewn_world_1.blocks VALUES (335, 'base:water[5]');
INSERT INTO hewn_world_1.blocks VALUES (336, 'base:water[6]');
INSERT INTO hewn_world_1.blocks VALUES (337, 'base:water[7]');
INSERT INTO hewn_world_1.blocks VALUES (338, 'base:water[falling]');
INSERT INTO hewn_world_1.blocks VALUES (339, 'base:lava');
INSERT INTO hewn_world_1.blocks VALUES (340, 'base:lava[1]');
INSERT INTO hewn_world_1.blocks VALUES (341, 'base:lava[2]');
INSERT INTO hewn_world_1.blocks VALUES (342, 'base:lava[3]');
INSERT INTO hewn_world_1.blocks VALUES (343, 'base:lava[4]');
INSERT INTO hewn_world_1.blocks VALUES (344, 'base:lava[5]');
INSERT INTO hewn_world_1.blocks VALUES (345, 'base:lava[6]');
INSERT INTO hewn_world_1.blocks VALUES (346, 'base:lava[7]');
INSERT INTO hewn_world_1.blocks VALUES (347, 'base:lava[falling]');
INSERT INTO hewn_world_1.blocks VALUES (348, 'base:wheat_4');
INSERT INTO hewn_world_1.blocks VALUES (349, 'base:wheat_3');
INSERT INTO hewn_world_1.blocks VALUES (350, 'base:wheat_2');
INSERT INTO hewn_world_1.blocks VALUES (351, 'base:wheat_1');
INSERT INTO hewn_world_1.blocks VALUES (352, 'base:oak_sapling');
INSERT INTO hewn_world_1.blocks VALUES (353, 'base:birch_sapling');
INSERT INTO hewn_world_1.blocks VALUES (354, 'base:pine_sapling');
INSERT INTO hewn_world_1.blocks VALUES (355, 'base:willow_sapling');
INSERT INTO hewn_world_1.blocks VALUES (356, 'base:palm_sapling');
INSERT INTO hewn_world_1.blocks VALUES (357, 'base:acacia_sapling');
INSERT INTO hewn_world_1.blocks VALUES (358, 'base:cherry_sapling');
INSERT INTO hewn_world_1.blocks VALUES (359, 'base:maple_sapling');
INSERT INTO hewn_world_1.blocks VALUES (360, 'keepsake:urn');
INSERT INTO hewn_world_1.chunks VALUES (-2, -1, -1, 0, -6810751481013664045, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (-1, -1, -1, 0, -66289593694396514, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (-2, 0, -1, 1, -8149801427713105031, '\x0202000328b52ffd2008410000ff9f1effffffe11e28b52ffd200421000011011101');
INSERT INTO hewn_world_1.chunks VALUES (-1, 0, -1, 3, -234497127022341733, '\x020300030828b52ffd2009490000ff811dffffffe0001d28b52ffd20052900001202201102');
INSERT INTO hewn_world_1.chunks VALUES (0, -1, -1, 0, 3943447736741184266, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (-1, -1, 0, 0, -4669181610164880576, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (0, -1, 0, 0, -2406333908880438992, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (0, -2, 0, 0, 4142252065810968214, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (-1, -2, 0, 0, -3964604935888048875, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (0, -2, -1, 0, -8675756274142594211, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (-1, -2, -1, 0, -8856940106185284988, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (0, -1, 1, 0, -2389499447834845660, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (0, -2, 1, 0, 1182265454985008084, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (1, -1, 0, 0, 4783453987935398826, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (1, -2, 0, 0, 2995210497015623616, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (1, -1, -1, 0, 950144302520737237, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (1, -2, -1, 0, 3622834177187179523, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (-1, -1, 1, 0, -5255395731063420559, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (-1, -2, 1, 0, 2952139944588662052, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (0, -1, -2, 0, 6741044091056970604, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (-2, -1, 0, 0, 5159425250115766182, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (-1, -1, -2, 0, -6522919739441073746, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (1, -1, 1, 0, 7044643696431015418, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (-2, -1, 1, 0, -2475222103042357587, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (1, -1, -2, 0, 6882402652468168624, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (-2, -2, 0, 0, 6785626540356922409, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (0, -2, -2, 0, -2130825606616307493, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (-1, -2, -2, 0, -8506365819975538193, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (-2, -2, -1, 0, 4861393422614240361, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (1, -2, 1, 0, 6630147777271906814, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (-2, -2, 1, 0, -2256951589689986374, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (1, -2, -2, 0, -1803084907189310693, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (-2, -1, -2, 0, -3632989020168534198, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (-2, -2, -2, 0, -1672752628478111333, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (0, -1, 2, 0, -7187229573647660281, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (0, -3, 0, 0, -2604862391184285348, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (-1, -3, 0, 0, 6074366902989802150, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (0, -3, -1, 0, 7311551920522265661, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (-1, -3, -1, 0, 4044985164197275510, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (0, -2, 2, 0, -4815357113968854569, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (0, -3, 1, 0, 5488816581786251110, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (2, -1, 0, 0, 799476605704531637, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (2, -2, 0, 0, -866019280777538841, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (2, -1, -1, 0, -1422847895482387524, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (2, -2, -1, 0, -3079561700749575577, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (-1, -1, 2, 0, 6900134741066303680, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (-1, -2, 2, 0, 1763040633014120152, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (-3, -1, 0, 0, -5712702061762709514, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (0, -1, -3, 0, 2768695528913557754, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (-3, -1, -1, 0, -3836450650657951894, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (-1, -1, -3, 0, -107466235616557853, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (2, -1, 1, 0, 4202525563534489139, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (1, -1, 2, 0, 6622646322997461451, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (-1, -3, 1, 0, -8728068869870630021, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (-2, -1, 2, 0, -3298190179706948755, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (1, -3, -1, 0, 6898800159200603630, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (0, -3, -2, 0, -2020312533571670966, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (-2, -3, 0, 0, 514637696409598799, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (2, -1, -2, 0, 4256453679687875428, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (-1, -3, -2, 0, 1931833222480227322, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (-2, -3, -1, 0, 8028582045600744738, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (1, -1, -3, 0, -3461940809279370741, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (-3, -1, 1, 0, -4702637230491756981, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (2, -2, 1, 0, 3776325958485100657, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (1, -2, 2, 0, -6158355804822618751, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (1, -3, 1, 0, -1095523364773196819, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (2, -3, 1, 0, 5306344495585144571, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (1, -3, 2, 0, 1361928110117192110, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (2, -1, 2, 0, -818366245673215757, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (2, -2, 2, 0, 6732518022077826852, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (3, -1, 1, 0, 8892737401984790197, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (3, -2, 1, 0, -1577849790034748038, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (1, -1, 3, 0, -7645242416997768395, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (1, -2, 3, 0, 5458787015176538795, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (0, -1, 3, 0, 3837512529296762087, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (0, -2, 3, 0, 132013781384662242, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (1, -3, 0, 0, 9024967622996809294, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (3, -2, 0, 0, 6144747294707095183, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (3, -1, 2, 0, -1671728884736075849, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (3, -2, 2, 0, -6405759794596123480, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (2, -1, 3, 0, 803539210746020875, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (2, -2, 3, 0, -4596294751201175617, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (3, -1, 0, 0, -9063307247925336739, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (2, -3, 0, 0, -3281615108165252185, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (0, -3, 2, 0, -2750985351638745530, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (3, -1, -1, 0, 3875333493859046411, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (-1, -1, 3, 0, -8348530116901374443, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (2, -3, 2, 0, -4488019100245969797, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (2, -2, -2, 0, 3930803375574597987, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (0, -2, -3, 0, -4601161670932305375, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (-1, -2, -3, 0, -6410648954302238, '\x010101');
INSERT INTO hewn_world_1.chunks VALUES (-2, -1, -3, 0, 5385046227041067538, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (-3, -1, -2, 0, -6762103590339732316, '\x020301a402ad0228b52ffd207f7d000038ffff7000ffeb000200601b2b055828b52ffd20042100002f2f1f1f');
INSERT INTO hewn_world_1.chunks VALUES (0, 0, -1, 9, 2547061497777811867, '\x0202000828b52ffd2005290000ffffffc41f28b52ffd20021100001000');
INSERT INTO hewn_world_1.chunks VALUES (-1, 0, 0, 11, 365018107912251898, '\x020300043728b52ffd20129100001e1f9b1e1f1effffe3bb1e1f1effffffa05d28b52ffd200d69000020001200100200120010021202');
INSERT INTO hewn_world_1.chunks VALUES (0, 0, 0, 8, 3823791945525302743, '\x0204003fe8026328b52ffd2009490000021f1d1f1fffffff8428b52ffd2006310000100030200000');
INSERT INTO hewn_world_1.chunks VALUES (1, 0, 1, 5, -5854881215178727591, '\x0202004f28b52ffd2003190000ff091f28b52ffd20021100001000');
INSERT INTO hewn_world_1.claims VALUES (-8, -8, 8, 8, '\x7b4e909bbe7ffe44c465a220037d608ee35897d31ef972f07f74892cb0f73f13', 1, '\x0faa684ed28867b97f4a6a2dee5df8ce974e76b7018e3f22a1c4cf2678570f20', 4524385712051097875);
INSERT INTO hewn_world_1.entities VALUES (-1, 0, 0, 1019857339354022343, '\x01188080e00d008080e0030a626173653a736865657028ca6c01');
INSERT INTO hewn_world_1.entities VALUES (0, 0, 0, -7143273943549884358, '\x00418487a104008080200d626173653a7265645f6c616d7002000000000000000000019772723c539521e000000000000025400000000000000000000000000000e03f');
INSERT INTO hewn_world_1.grave_marks VALUES ('\x0faa684ed28867b97f4a6a2dee5df8ce974e76b7018e3f22a1c4cf2678570f20', 0, '\x01500050');
INSERT INTO hewn_world_1.journal VALUES (4, 1798237822848, '', 0, 0, 0, 3298535079936, 360, 0, NULL, 4942777352767614508, NULL);
INSERT INTO hewn_world_1.journal VALUES (5, 1798237823230, 'Bo', 1, 0, 1, 8796227764232, 79, 0, NULL, 5626943557584709115, '\x0faa684ed28867b97f4a6a2dee5df8ce974e76b7018e3f22a1c4cf2678570f20');
INSERT INTO hewn_world_1.journal VALUES (6, 1798237823457, '', 0, 0, 0, 33554434, 63, 0, NULL, -4771390151091741339, NULL);
INSERT INTO hewn_world_1.journal VALUES (7, 1798237823472, '', -1, 0, 0, 503316510, 55, 0, NULL, -3393715724987537395, NULL);
INSERT INTO hewn_world_1.journal VALUES (8, 1798237823523, '', 0, 0, 0, 2199023386624, 99, 0, NULL, 850584602912201682, NULL);
INSERT INTO hewn_world_1.journal VALUES (9, 1798237823826, 'Ada', 0, 0, -1, 32985367576577, 8, 0, NULL, 1948612665883126342, '\x7b4e909bbe7ffe44c465a220037d608ee35897d31ef972f07f74892cb0f73f13');
INSERT INTO hewn_world_1.journal VALUES (10, 1798237824322, '', -1, 0, 0, 8805153112090, 4, 0, '\x0202003728b52ffd20063100001e1fffffffe228b52ffd2003190000100000', -4871277726021042165, NULL);
INSERT INTO hewn_world_1.journal VALUES (11, 1798237824373, '', -1, 0, 0, 7701329805339, 0, 4, '\x020300043728b52ffd200e7100001e1f9b5dffffe3bb5dffffffa05d28b52ffd2009490000200012020012021202', -1635789456729442009, NULL);
INSERT INTO hewn_world_1.land_shapes VALUES (1, -6531238597485188467, '\x010308020000000000005240000000000000f07f000000000000f0ff00000000000049400000000065cdddc10000000065cddd41030000000000c05240000000000000f07f000000000000f0ff0000000000003d400000000065cdddc10000000065cddd4100000000000000f0ff000000000000f07f000000000000f0ff000000000000f07f00000000000052400000000065cddd4100000000000000f0ff000000000000f07f000000000000f0ff000000000000f07f0000000065cdddc10000000000000840010000000000004940000000000000f07f0000000000005140000000000000f07f00000000000008c0000000000000344000000000000000f0ff000000000000f07f000000000000f0ff000000000000f07f0000000065cdddc100000000000008c000000000000000f0ff000000000000f07f000000000000f0ff000000000000f07f0000000065cdddc10000000000003ac0000000000000004e40000000000000f07f000000000000f0ff000000000000f07f00000000000024c000000000000008c0');
INSERT INTO hewn_world_1.mod_block_data VALUES (0, 0, 0, 96, 5, -7511716617171227088, '\x0000000000000000086b65657073616b650561736865730a0508d0bfd180d0b0d185');
INSERT INTO hewn_world_1.mod_data VALUES ('keepsake', '\x', 'motto', 5002162055187756670, '\x06030100000000000000050673656d70657205016e03070000000000000005027069040000000000000c4005037965730200');
INSERT INTO hewn_world_1.mod_data VALUES ('keepsake', '\x7b4e909bbe7ffe44c465a220037d608ee35897d31ef972f07f74892cb0f73f13', 'score', -80118913746459864, '\x032a00000000000000');
INSERT INTO hewn_world_1.old_changes VALUES (-2, 0, -1, 1, 2685117133405450907, '\x9e019f050300');
INSERT INTO hewn_world_1.old_changes VALUES (-1, 0, -1, 3, 6205521376994428426, '\x800182010300800580050800810582050300');
INSERT INTO hewn_world_1.positions VALUES ('\x0faa684ed28867b97f4a6a2dee5df8ce974e76b7018e3f22a1c4cf2678570f20', 42.5, 0, 40.5, 0, 0, 0);
INSERT INTO hewn_world_1.positions VALUES ('\x7b0d47d93427f8311160781c7c733fd89f88970aef490d8aa0ee19a4cb8a1b14', 0.5, 0, 0.5, 0, 0, 0);
INSERT INTO hewn_world_1.positions VALUES ('\x7b4e909bbe7ffe44c465a220037d608ee35897d31ef972f07f74892cb0f73f13', 0.5, 0, -0.5, -90, -29.2510986328125, 0);
INSERT INTO hewn_world_1.residents VALUES ('\x0faa684ed28867b97f4a6a2dee5df8ce974e76b7018e3f22a1c4cf2678570f20', 2, NULL, NULL, NULL);
INSERT INTO hewn_world_1.sky VALUES (-2, -1, 1, 7154643462755317251, 7547286932208081372, '\x0128b52ffd60000385000030000004000300035002003d2a31530d');
INSERT INTO hewn_world_1.sky VALUES (-1, -1, 3, 7154643462755317251, -7746686785681167803, '\x0128b52ffd600003ad000050000002020003000101000310005aaa11ea3d150b');
INSERT INTO hewn_world_1.sky VALUES (0, 0, 8, 7154643462755317251, -2245850178116575686, '\x0128b52ffd600003ad0000380000020100010004003fa1820dc30402247c032d');
INSERT INTO hewn_world_1.sky VALUES (1, 1, 5, 7154643462755317251, -4462839667625899599, '\x0128b52ffd6000034d00001000000100fb2b8005');
INSERT INTO hewn_world_1.sky VALUES (-1, 0, 11, 7154643462755317251, -1596624043654234377, '\x0128b52ffd600003e50000700000020100010006000005000500051000c12a8c93be50f81e0c16');
INSERT INTO hewn_world_1.sky VALUES (0, -1, 9, 7154643462755317251, 3504397567478316229, '\x0128b52ffd6000034d00001000000100fb2b8005');
INSERT INTO hewn_world_1.spawn_point VALUES (1, 90, 0, -7, 'auto', 7039339419615512906);
INSERT INTO hewn_world_1.world VALUES (1, 1234, 'flat', 3, 0, 0, 0, 40, 0.5729166666666666);
SELECT pg_catalog.setval('hewn.worlds_id_seq', 1, true);
ALTER TABLE ONLY hewn.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (key);
ALTER TABLE ONLY hewn.bags
    ADD CONSTRAINT bags_pkey PRIMARY KEY (key, creative);
ALTER TABLE ONLY hewn.names
    ADD CONSTRAINT names_pkey PRIMARY KEY (folded);
ALTER TABLE ONLY hewn.player_leases
    ADD CONSTRAINT player_leases_pkey PRIMARY KEY (key);
ALTER TABLE ONLY hewn.player_requests
    ADD CONSTRAINT player_requests_pkey PRIMARY KEY (key);
ALTER TABLE ONLY hewn.ruling_changes
    ADD CONSTRAINT ruling_changes_pkey PRIMARY KEY (kind, subject_kind, subject);
ALTER TABLE ONLY hewn.rulings
    ADD CONSTRAINT rulings_pkey PRIMARY KEY (kind, subject_kind, subject);
ALTER TABLE ONLY hewn.servers
    ADD CONSTRAINT servers_pkey PRIMARY KEY (holder);
ALTER TABLE ONLY hewn.worlds
    ADD CONSTRAINT worlds_folded_name_key UNIQUE (folded_name);
ALTER TABLE ONLY hewn.worlds
    ADD CONSTRAINT worlds_id_fence_key UNIQUE (id, fence);
ALTER TABLE ONLY hewn.worlds
    ADD CONSTRAINT worlds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY hewn_world_1.block_data
    ADD CONSTRAINT block_data_pkey PRIMARY KEY (x, z, y, place);
ALTER TABLE ONLY hewn_world_1.blocks
    ADD CONSTRAINT blocks_name_key UNIQUE (name);
ALTER TABLE ONLY hewn_world_1.blocks
    ADD CONSTRAINT blocks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY hewn_world_1.chunks
    ADD CONSTRAINT chunks_pkey PRIMARY KEY (x, z, y);
ALTER TABLE ONLY hewn_world_1.claims
    ADD CONSTRAINT claims_pkey PRIMARY KEY (min_x, min_z);
ALTER TABLE ONLY hewn_world_1.entities
    ADD CONSTRAINT entities_pkey PRIMARY KEY (x, z, y);
ALTER TABLE ONLY hewn_world_1.grave_marks
    ADD CONSTRAINT grave_marks_pkey PRIMARY KEY (key, creative);
ALTER TABLE ONLY hewn_world_1.journal
    ADD CONSTRAINT journal_pkey PRIMARY KEY (id);
ALTER TABLE ONLY hewn_world_1.land_shapes
    ADD CONSTRAINT land_shapes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY hewn_world_1.mod_block_data
    ADD CONSTRAINT mod_block_data_pkey PRIMARY KEY (x, z, y, place);
ALTER TABLE ONLY hewn_world_1.mod_data
    ADD CONSTRAINT mod_data_pkey PRIMARY KEY (mod, owner, key);
ALTER TABLE ONLY hewn_world_1.old_changes
    ADD CONSTRAINT old_changes_pkey PRIMARY KEY (x, z, y);
ALTER TABLE ONLY hewn_world_1.own_bags
    ADD CONSTRAINT own_bags_pkey PRIMARY KEY (key, creative);
ALTER TABLE ONLY hewn_world_1.positions
    ADD CONSTRAINT positions_pkey PRIMARY KEY (key);
ALTER TABLE ONLY hewn_world_1.residents
    ADD CONSTRAINT residents_pkey PRIMARY KEY (key);
ALTER TABLE ONLY hewn_world_1.restless_chunks
    ADD CONSTRAINT restless_chunks_pkey PRIMARY KEY (x, z, y);
ALTER TABLE ONLY hewn_world_1.sky
    ADD CONSTRAINT sky_pkey PRIMARY KEY (x, z);
ALTER TABLE ONLY hewn_world_1.spawn_point
    ADD CONSTRAINT spawn_point_pkey PRIMARY KEY (id);
ALTER TABLE ONLY hewn_world_1.world
    ADD CONSTRAINT world_pkey PRIMARY KEY (id);
CREATE INDEX accounts_revision_idx ON hewn.accounts USING btree (revision);
CREATE INDEX names_key_idx ON hewn.names USING btree (key);
CREATE INDEX ruling_changes_revision_idx ON hewn.ruling_changes USING btree (revision);
CREATE INDEX journal_by_actor ON hewn_world_1.journal USING btree (actor_key, unix_ms) WHERE (actor_key IS NOT NULL);
CREATE INDEX journal_by_chunk ON hewn_world_1.journal USING btree (x, z, y, id);
CREATE TRIGGER note BEFORE INSERT OR UPDATE ON hewn.accounts FOR EACH ROW EXECUTE FUNCTION hewn.note_account();
CREATE TRIGGER note AFTER INSERT OR DELETE OR UPDATE ON hewn.rulings FOR EACH ROW EXECUTE FUNCTION hewn.note_ruling();
ALTER TABLE ONLY hewn.player_leases
    ADD CONSTRAINT player_leases_world_fkey FOREIGN KEY (world) REFERENCES hewn.worlds(id) ON DELETE SET NULL;
