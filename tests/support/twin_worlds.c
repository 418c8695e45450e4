#include "support/twin_worlds.h"

#include "common/base/parse.h"
#include "server/storage/records.h"

static void list_tables(const char *folder, char *names, size_t size) {
    text_copy(names, size,
              world_sql(folder, "SELECT group_concat(name, ' ') FROM sqlite_schema WHERE type = 'table'"));
}

void full_world_make(const char *folder) {
    saved_world_copy(WORLD_FORMAT_VERSION, folder);
    test_write(path_join(folder, "server.key").text, FULL_WORLD_KEY);
    world_sql(folder, "INSERT INTO restless_chunks VALUES (-7, 8, 9);"
                      "INSERT INTO damaged_chunks VALUES (1, 2, 3, 4, 5, NULL), (1, 2, 3, 4, 5, x''),"
                      "  (1, 2, 3, 4, 5, x'00ff'), (1, 2, 3, 4, 5, x'00ff');"
                      "INSERT INTO damaged_records VALUES ('знак?', -1, -2, -3, 9223372036854775807, x'00');"
                      "UPDATE accounts SET checksum = NULL WHERE name = 'Cy'");
    char names[1024], query[128];
    list_tables(folder, names, sizeof names);
    for (char *rest = names; *rest;) {
        text_format(query, sizeof query, "SELECT count(*) FROM %s", parse_word(&rest));
        ck_assert_msg(strcmp(world_sql(folder, query), "0") != 0, "%s gives 0", query);
    }
}

Child full_world_join(const Host *server, const char *name, char digit) {
    char secret[65] = "";
    memset(secret, digit, 64);
    test_write("player.key", secret);
    Child bot = start_bot(server, name, ARGS("--identity", "player.key"));
    REQUIRE_CONTAINS(next_line(&bot), "\"ok\":true");
    return bot;
}

/* quote() tells the types apart, and gives every digit of a real. */
static void require_same_rows(const char *folder, const char *other, const char *table) {
    char query[4096];
    text_format(query, sizeof query,
                "SELECT group_concat('quote(' || name || ')', ' || '','' || ') FROM pragma_table_info('%s')",
                table);
    const char *line = world_sql(folder, query);
    text_format(
        query, sizeof query,
        "ATTACH '%s/world.sqlite' AS other; SELECT coalesce(min(substr(line, 1, 300)), 'none') FROM ("
        "SELECT line FROM (SELECT %s AS line, 1 AS side FROM main.%s UNION ALL SELECT %s, -1 FROM other.%s) "
        "GROUP BY line HAVING sum(side) <> 0)",
        other, line, table, line, table);
    const char *odd = world_sql(folder, query);
    ck_assert_msg(!strcmp(odd, "none"), "%s and %s differ in %s: %s", folder, other, table, odd);
}

void require_twin_worlds(const char *folder, const char *other) {
    static const char SHAPE[] =
        "SELECT group_concat(name) || (SELECT user_version FROM pragma_user_version) || "
        "(SELECT application_id FROM pragma_application_id) "
        "FROM (SELECT name FROM sqlite_schema ORDER BY name)";
    ck_assert_str_eq(world_sql(folder, SHAPE), world_sql(other, SHAPE));
    char names[1024];
    list_tables(folder, names, sizeof names);
    for (char *rest = names; *rest;) require_same_rows(folder, other, parse_word(&rest));
}
