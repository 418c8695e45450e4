#include "common/base/random.h"
#include "server/game/items/character.h"
#include "server/storage/sqlite_schema.h"
#include "server/storage/store.h"
#include "server/storage/world_check.h"
#include "support/saved_worlds.h"

#include <unistd.h>

#define DATABASE "world/world.sqlite"

enum { PAGE = 4096 };

static const char *repair(void) { return expect_exit(0, "hewn-world", ARGS("repair", "world")); }

static long number(const char *query) { return strtol(world_sql("world", query), NULL, 10); }

static void zero_page(long page) {
    static const uint8_t ZEROS[PAGE];
    overwrite(DATABASE, (page - 1) * PAGE, ZEROS, PAGE);
}

static long root_of(const char *name) {
    char query[128];
    text_format(query, sizeof query, "SELECT rootpage FROM sqlite_schema WHERE name = '%s'", name);
    return number(query);
}

static void fresh_world(void) {
    folder_remove("world");
    saved_world_copy(WORLD_FORMAT_VERSION, "world");
}

TEST(check_names_damage_in_every_kind_of_record_and_repair_drops_only_that) {
    static const char *const CASES[][2] = {
        {"UPDATE chunks SET journal_id = 1 WHERE x = 0 AND y = 0 AND z = 0", "chunk 0 0 0"},
        {"UPDATE journal SET cell = 1 WHERE actor = 'Ada'", " to chunk 0 0 -1"},
        {"UPDATE old_changes SET data = x'000000000100' WHERE x = -2", "the folded history of chunk -2 0 -1"},
        {"UPDATE sky SET rules = 0 WHERE x = 0 AND z = 0", "the sky over the chunks at x 0, z 0"},
        {"UPDATE land_shapes SET data = x'00'", "the shapes of explored land"},
        {"UPDATE block_data SET data = x'00' WHERE kind = 2", "the text or items of the block 2 0 0"},
        {"UPDATE mod_block_data SET place = 1", "the mods' data of the block 1 0 0"},
        {"UPDATE mod_data SET data = x'01' WHERE key = 'motto'", "the value \"motto\" of the mod keepsake"},
        {"UPDATE entities SET data = x'00' WHERE x = -1 AND y = 0 AND z = 0",
         "dropped items in chunk -1 0 0"},
        {"UPDATE accounts SET role = 3 WHERE name = 'Cy'", "the account Cy"},
        {"UPDATE former_names SET name = 'Rob'", "the former name Rob of Bo"},
        {"UPDATE positions SET y = 1e300 WHERE z = -0.5", "the position of Ada"},
        {"UPDATE residents SET mode = 9", "the mode and bed of Bo"},
        {"UPDATE bags SET checksum = 0 WHERE creative", "a bag of Bo"},
        {"UPDATE rulings SET until_ms = 1 WHERE subject_kind = 3", "192.0.2.0/24"},
        {"UPDATE claims SET max_x = 9", "the claim at x -8, z -8"},
        {"UPDATE spawn_point SET x = 0", "the spawn point"},
        {"INSERT INTO restless_chunks VALUES (0, 1 << 40, 0)", "the mark that something flows"},
    };
    fresh_world();
    REQUIRE_CONTAINS(repair(), "was left as it is");
    REQUIRE(!count_files("world/before-*"));
    double records = json_value(expect_exit(0, "hewn-world", ARGS("check", "world", "--json")), "$.records");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        fresh_world();
        world_sql("world", CASES[i][0]);
        const char *found = expect_exit(1, "hewn-world", ARGS("check", "world"));
        REQUIRE_CONTAINS(found, CASES[i][1]);
        REQUIRE_CONTAINS(found, "damaged in 1 place; hewn-world repair");
        const char *mended = expect_exit(0, "hewn-world", ARGS("repair", "world", "--json"));
        REQUIRE_CONTAINS(json_text(mended, "$.lost[0]"), CASES[i][1]);
        ck_assert_int_eq(json_value(mended, "$.records"), records - !text_starts_with(CASES[i][0], "INSERT"));
        expect_exit(1, "hewn-world", ARGS("check", json_text(mended, "$.kept_aside")));
        require_intact("world");
    }
}

TEST(check_misses_no_table_column_or_index_that_is_gone) {
    static const char *const CASES[][2] = {{"DROP TABLE claims", "the table claims is damaged"},
                                           {"ALTER TABLE bags RENAME data TO dbta", "no such column: data"},
                                           {"DROP INDEX journal_by_chunk", "an index of it is missing"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        fresh_world();
        world_sql("world", CASES[i][0]);
        REQUIRE_CONTAINS(expect_exit(1, "hewn-world", ARGS("check", "world")), CASES[i][1]);
        repair();
        require_intact("world");
    }
}

static Buffer bytes_of(const char *bytes, size_t size) {
    Buffer buffer = {0};
    buffer_append(&buffer, bytes, size);
    return buffer;
}

#define BYTES(literal) bytes_of(literal, sizeof(literal) - 1)

static void commit(Batch *batch) {
    batch->id = number("SELECT last_batch + 1 FROM world");
    Store *store;
    REQUIRE_OK((store = sqlite_store_open("world", STORE_WRITE, &error)) &&
               store->commit(store, batch, &error));
    store->close(store);
    batch_free(batch);
}

TEST(check_decodes_what_a_right_checksum_covers) {
    fresh_world();
    Batch batch = {0};
    ARRAY_PUSH(batch.chunks,
               (ChunkRecord){.pos = {{7, 7, 7}}, .encoded = BYTES("\x01\x02\x00\x01 no frame")});
    ARRAY_PUSH(batch.chunks, (ChunkRecord){.pos = {{8, 7, 7}}, .encoded = BYTES("\x01\x01\xff\x7f")});
    ARRAY_PUSH(batch.skies, (SkyRecord){.column = {{7, 0, 7}}, .encoded = BYTES("\x00\x00")});
    ARRAY_PUSH(batch.bags, (BagRecord){.key = {{1}}, .bytes = BYTES("\x01\x05")});
    ARRAY_PUSH(batch.entities, (EntityRecord){.pos = {{7, 7, 7}}, .bytes = BYTES("\x01\x02\x00\x00")});
    ARRAY_PUSH(batch.mod_data, (ModRecord){.key = {.mod = "a", .name = "b"}, .bytes = BYTES("\x06\x02\x00")});
    for (BlockDataKind kind = BLOCK_DATA_SIGN; kind <= BLOCK_DATA_MODS; kind++)
        ARRAY_PUSH(batch.block_data, (BlockData){{{(int)kind, 50, 0}}, kind, BYTES("1\n2\n3\n4\n5\n6")});
    commit(&batch);
    const char *found = expect_exit(1, "hewn-world", ARGS("check", "world"));
    REQUIRE_CONTAINS(found, "chunk 8 7 7 is damaged: it holds a block that has no name");
    REQUIRE_CONTAINS(found, "damaged in 11 places");
    REQUIRE(!strstr(found, "checksum"));
}

/* Gives most tables several levels of pages, some records that overflow theirs, and the file a free list. */
static void grow_world(Random *random) {
    expect_exit(0, "hewn-world", ARGS("pregen", "world", "--box", "-320", "-32", "-320", "320", "31", "320"));
    Batch batch = {0};
    Catalog catalog = catalog_empty();
    int64_t journal_id = number("SELECT max(id) FROM journal");
    for (int i = 0; i < 400; i++) {
        PlayerRecord player = {.account.role = ROLE_PLAYER,
                               .has_whereabouts = true,
                               .whereabouts.position = {{i + 0.25, 0, 0}},
                               .residence.mode = MODE_CREATIVE};
        for (int b = 0; b < PLAYER_KEY_SIZE; b++) player.account.key.bytes[b] = (uint8_t)random_next(random);
        text_format(player.account.name, sizeof player.account.name, "player%d", i);
        ARRAY_PUSH(batch.players, player);
        BagRecord bag = {.key = player.account.key};
        character_encode(&(Character){.health = (uint32_t)i}, &catalog, &bag.bytes);
        ARRAY_PUSH(batch.bags, bag);
        for (int n = 0; n < 3; n++)
            ARRAY_PUSH(batch.journal, (JournalEntry){.id = ++journal_id,
                                                     .unix_ms = i,
                                                     .change = change_of_block((BlockPos){{i, 9, n}}, 1)});
        ARRAY_PUSH(batch.block_data,
                   (BlockData){{{i, 9, 0}}, BLOCK_DATA_SIGN, BYTES("a sign with some words")});
        ARRAY_PUSH(batch.block_data, (BlockData){{{i, 9, 0}}, BLOCK_DATA_MODS, BYTES("12345678")});
        ModRecord value = {.key.mod = "keepsake", .bytes = BYTES("\x05")};
        text_format(value.key.name, sizeof value.key.name, "key%d", i);
        size_t size = i % 40 ? 20 : 9000;
        buffer_put_varint(&value.bytes, size);
        memset(buffer_extend(&value.bytes, size), 'a' + i % 26, size);
        ARRAY_PUSH(batch.mod_data, value);
    }
    catalog_free(&catalog);
    commit(&batch);
    /* Without wiping, the freed pages keep rows that must not come back. */
    world_sql("world", "PRAGMA secure_delete = OFF; DELETE FROM block_data WHERE x BETWEEN 2 AND 10");
    require_intact("world");
}

static sqlite3 *oracle;

static void oracle_run(const char *statements) {
    if (sqlite3_exec(oracle, statements, NULL, NULL, NULL) != SQLITE_OK)
        ck_abort_msg("%s: %s", sqlite3_errmsg(oracle), statements);
}

static int run_result(void *script, int count, char **values, char **names) {
    (void)count, (void)names;
    buffer_printf(script, "%s;", values[0]);
    return 0;
}

static const char *oracle_text(const char *query) {
    static Buffer text;
    buffer_truncate(&text, 0);
    if (sqlite3_exec(oracle, query, run_result, &text, NULL) != SQLITE_OK)
        ck_abort_msg("%s", sqlite3_errmsg(oracle));
    return buffer_text(&text);
}

/* Writes every row of the world as text into the table `found`, numbered in the order of its tree. */
static void dump_world(void) {
    oracle_run("ATTACH '" DATABASE "' AS w; DELETE FROM found");
    oracle_run(oracle_text(
        "SELECT format('INSERT INTO found SELECT %Q, row_number() OVER (), %s FROM w.%s NOT INDEXED', name, "
        "(SELECT group_concat('quote(' || name || ')', ' || '' '' || ') FROM pragma_table_info(s.name, 'w')), name) "
        "FROM w.sqlite_schema AS s WHERE type = 'table'"));
}

/* SQLite's own account of its pages says where each row lies. */
static void map_rows_to_pages(void) {
    REQUIRE(sqlite3_open(":memory:", &oracle) == SQLITE_OK);
    oracle_run("CREATE TABLE found (name, place, line); CREATE TABLE hit (page)");
    dump_world();
    oracle_run(
        "CREATE TABLE pages AS SELECT * FROM dbstat('w');"
        "CREATE TABLE cells AS WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 999) "
        "SELECT name, pageno, format('%s%03x', path, i) AS cell, row_number() OVER (PARTITION BY name "
        "ORDER BY format('%s%03x~', path, i)) AS place FROM pages JOIN n ON i < ncell "
        "WHERE pagetype = 'leaf' OR name IN (SELECT name FROM pragma_table_list WHERE wr);"
        "CREATE TABLE original AS SELECT name, line, pageno FROM found JOIN cells USING (name, place) UNION ALL "
        "SELECT found.name, line, pages.pageno FROM pages JOIN cells ON cells.name = pages.name AND "
        "cell = substr(path, 1, length(path) - 7) JOIN found ON found.name = cells.name AND found.place = cells.place "
        "WHERE pagetype = 'overflow'");
    ck_assert_str_eq(
        oracle_text(
            "SELECT count(*) FROM (SELECT name, line FROM found EXCEPT SELECT name, line FROM original)"),
        "0;");
    oracle_run("DETACH w");
}

static void note_hit(long page) {
    char statement[64];
    text_format(statement, sizeof statement, "INSERT INTO hit VALUES (%ld)", page);
    oracle_run(statement);
}

static void damage_page(Random *random, long page) {
    uint8_t noise[PAGE];
    for (size_t i = 0; i < sizeof noise; i++) noise[i] = (uint8_t)random_next(random);
    if (random_next(random) % 2) zero_page(page);
    else overwrite(DATABASE, (page - 1) * PAGE, noise, sizeof noise);
    note_hit(page);
}

#define ON_HIT_PAGES "SELECT name, line FROM original WHERE pageno IN hit"
/* What repair makes anew: a lost header, accounts for bags, names for ids, and the row that keeps the
 * numbering. */
#define MADE_ANEW \
    "(name = 'world' OR line LIKE '%''lost%' OR line LIKE '%''the world''%' OR (name = 'accounts' AND line LIKE '% NULL'))"

static void require_all_else_saved(int round, const char *report, bool knows_free_pages) {
    dump_world();
    const char *missing = oracle_text(
        "SELECT name || ' ' || substr(line, 1, 80) FROM (SELECT name, line FROM original WHERE name != 'sky' "
        "OR NOT EXISTS (SELECT 1 FROM original WHERE name = 'journal' AND pageno IN hit) "
        "EXCEPT " ON_HIT_PAGES " EXCEPT SELECT name, line FROM found) LIMIT 3");
    ck_assert_msg(!*missing, "round %d lost %s", round, missing);
    const char *extra = oracle_text(
        "SELECT name || ' ' || substr(line, 1, 80) FROM (SELECT name, line FROM found WHERE NOT " MADE_ANEW
        " EXCEPT SELECT name, line FROM original) LIMIT 3");
    ck_assert_msg(!*extra || !knows_free_pages, "round %d made up %s", round, extra);

    long lost = strtol(
        oracle_text(
            "SELECT count(*) FROM (SELECT name, line FROM original EXCEPT SELECT name, line FROM found)"),
        NULL, 10);
    long told = text_starts_with(report, "lost ");
    for (const char *at = report; (at = strstr(at, "\nlost ")); at++) told++;
    bool is_vague =
        strstr(report, "lost perhaps") || strstr(report, "made anew") || strstr(report, "lost:block");
    ck_assert_msg(is_vague || told == lost, "round %d lost %ld rows, and told of %ld: %.500s", round, lost,
                  told, report);
    oracle_run("DETACH w; DELETE FROM hit");
}

TEST(repair_saves_every_row_that_lies_on_no_damaged_page) {
    Random random = {21};
    fresh_world();
    grow_world(&random);
    map_rows_to_pages();
    long count = number("PRAGMA page_count");
    Buffer pristine = {0};
    REQUIRE_OK(file_read(DATABASE, &pristine, &error));
    const uint8_t *field = pristine.data + 32;
    long free_list = field[2] << 8 | field[3];
    REQUIRE(free_list);
    const char *wanted = getenv("HEWN_REPAIR_ROUNDS");
    for (int round = 0, rounds = wanted ? (int)strtol(wanted, NULL, 10) : 20; round < rounds; round++) {
        fresh_world();
        REQUIRE_OK(file_write(DATABASE, buffer_span(&pristine), &error));
        for (int n = random_between(&random, 1, 5); n > 0; n--)
            damage_page(&random, random_between(&random, 1, (int)count));
        /* Roots lie in the first pages, and cut the most off. */
        if (round % 5 == 1) damage_page(&random, 1);
        if (round % 5 == 2)
            for (int n = 0; n < 8; n++) damage_page(&random, random_between(&random, 2, 45));
        if (round % 5 == 3) {
            long kept = random_between(&random, 30, (int)count - 1);
            REQUIRE(truncate(DATABASE, kept * PAGE + 100) == 0);
            while (kept++ < count) note_hit(kept);
        }
        char query[96];
        text_format(query, sizeof query, "SELECT 1 FROM hit WHERE page IN (1, %ld)", free_list);
        bool knows_free_pages = !*oracle_text(query);
        const char *report = expect_exit(0, "hewn-world", ARGS("repair", "world", "--seed", "1234"));
        require_all_else_saved(round, report, knows_free_pages);
        require_intact("world");
    }
    Host server = start_server(ARGS());
    CONSOLE_OK(&server, "setblock 5 5 5 base:glass");
    stop(&server.child);
    sqlite3_close(oracle);
    buffer_free(&pristine);
}

TEST(a_world_with_stray_bytes_anywhere_is_repaired_and_opens) {
    Random random = {22};
    const char *wanted = getenv("HEWN_REPAIR_ROUNDS");
    for (int round = 0, rounds = wanted ? (int)strtol(wanted, NULL, 10) : 15; round < rounds; round++) {
        fresh_world();
        long count = number("PRAGMA page_count");
        /* A page's header and pointers lie at its start, and its rows at its end. */
        for (int n = 0; n < 30; n++) {
            long within = n % 2 ? random_between(&random, 0, 20) : PAGE - random_between(&random, 1, 300);
            overwrite(DATABASE, (long)random_between(&random, 0, (int)count - 1) * PAGE + within,
                      &(uint8_t){(uint8_t)random_next(&random)}, 1);
        }
        expect_exit(1, "hewn-world", ARGS("check", "world"));
        expect_exit(0, "hewn-world", ARGS("repair", "world"));
        require_intact("world");
        expect_exit(0, "hewn-world", ARGS("info", "world"));
    }
}

TEST(repair_reads_the_log_that_a_crash_left_even_with_no_header) {
    fresh_world();
    Host server = start_server(ARGS());
    CONSOLE_OK(&server, "setblock 5 5 5 base:glass");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-world", ARGS("repair", "world")), "it is in use");
    kill_now(&server.child);
    zero_page(1);
    ck_assert_str_eq(json_text(expect_exit(0, "hewn-world", ARGS("repair", "world", "--json")), "$.lost"),
                     "[]");
    ck_assert_int_eq(count_files("world/before-repair-*/world.sqlite*"), 2);
    ck_assert_str_eq(stored_block("world", 5, 5, 5), "base:glass");
    ck_assert_str_eq(stored_block("world", 1, 0, -2), "base:glass");
}

TEST(a_lost_seed_comes_from_its_spare_or_else_from_the_host) {
    fresh_world();
    test_write("world/server.ini", "");
    zero_page(root_of("world"));
    REQUIRE_CONTAINS(
        expect_exit(1, "hewn-server", ARGS("--world", "world", "--bind", "127.0.0.1", "--port", "0")),
        "hewn-world repair");
    REQUIRE_CONTAINS(repair(), "lost the time of day");
    REQUIRE_CONTAINS(expect_exit(0, "hewn-world", ARGS("info", "world", "--json")), "\"seed\":1234");

    long spare = root_of("world_spare");
    zero_page(root_of("world"));
    zero_page(spare);
    REQUIRE_CONTAINS(expect_exit(1, "hewn-world", ARGS("repair", "world")),
                     "its seed is lost; give it with --seed");
    expect_exit(0, "hewn-world", ARGS("repair", "world", "--seed", "1234", FLAT));
    ck_assert_str_eq(stored_block("world", 900, -1, 900), "base:grass");
    ck_assert_str_eq(stored_block("world", 0, 0, 3), "keepsake:urn");

    test_write(DATABASE, "nothing of a database");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-world", ARGS("repair", "world")), "restore a backup");
    ck_assert_str_eq(test_read(DATABASE), "nothing of a database");
}

static void require_an_edit_to_survive_a_kill(void) {
    Host server = start_server(ARGS());
    CONSOLE_OK(&server, "setblock -5 2 7 base:glass");
    kill_now(&server.child);
    ck_assert_str_eq(stored_block("world", -5, 2, 7), "base:glass");
    ck_assert_str_eq(stored_block("world", -4, 2, 7), "base:planks");
}

TEST(a_number_that_cannot_be_counted_on_from_is_refused_until_a_repair) {
    static const char *const CASES[][2] = {
        {"UPDATE world SET last_batch = -1", "the last save"},
        {"UPDATE world SET last_batch = 0x7fffffffffffffff", "the last save"},
        {"UPDATE journal SET id = -id", "the last change"},
        {"UPDATE journal SET id = 0x7fffffffffffffff WHERE id = (SELECT max(id) FROM journal)",
         "the last change"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        fresh_world();
        world_sql("world", CASES[i][0]);
        const char *refusal =
            expect_exit(1, "hewn-server", ARGS("--world", "world", "--bind", "127.0.0.1", "--port", "0"));
        REQUIRE_CONTAINS(refusal, CASES[i][1]);
        REQUIRE_CONTAINS(refusal, "hewn-world repair");
        expect_exit(1, "hewn-world", ARGS("check", "world"));
        repair();
        require_an_edit_to_survive_a_kill();
    }
}

TEST(an_edit_after_a_repair_that_lost_the_journal_survives_a_kill) {
    fresh_world();
    zero_page(root_of("journal"));
    repair();
    require_an_edit_to_survive_a_kill();
}

TEST(a_player_whose_account_is_lost_keeps_name_bag_and_land) {
    fresh_world();
    world_sql("world", "UPDATE journal SET actor = 'a rollback by Ada', unix_ms = unix_ms + 1000000, "
                       "actor_key = (SELECT key FROM accounts WHERE name = 'Ada') "
                       "WHERE id = (SELECT max(id) FROM journal WHERE actor = '')");
    zero_page(root_of("accounts"));
    REQUIRE_CONTAINS(repair(), "lost the role of Ada, who is now a player");
    Host server = start_server(ARGS());
    test_write("ada.key", "1111111111111111111111111111111111111111111111111111111111111111");
    Child ada = start_bot(&server, "Ada", ARGS("--identity", "ada.key"));
    REQUIRE_CONTAINS(next_line(&ada), "\"ok\":true");
    ck_assert_int_eq(count_in(ask(&ada, "bag"), "", "base:glass"), 11);
    REQUIRE_CONTAINS(console(&server, "land 0 0"), "Ada");
    leave(&ada);
    stop(&server.child);
}
