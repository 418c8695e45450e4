#include "server/storage/world_import.h"

#include "common/base/clock.h"
#include "common/base/text.h"
#include "server/storage/postgres_schema.h"
#include "server/storage/postgres_worlds.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

typedef struct Import {
    const ImportOrder *order;
    ImportResult *result;
    SqlLink link;
    PlayerImport players;
    int world_id;
} Import;

/* Returns the id of the world that has the name, or 0. */
static int look_at_destination(Import *import) {
    SqlLink *link = &import->link;
    int id = postgres_world_look_up(link, import->order->name);
    if (!id) return 0;
    if (!import->order->aside_label && !postgres_worlds_is_blank(link, id)) {
        import->result->name_is_taken = true;
        sql_fail(link, "the database has a world of that name already");
    }
    postgres_worlds_require_free(link, id);
    return id;
}

static bool take_row(void *user, const Row *row) {
    Import *import = user;
    if (!row_fits_its_table(row))
        sql_fail(&import->link, "a record is too damaged for PostgreSQL to take it" REPAIR_ADVICE);
    else if (!player_import_take(&import->players, row))
        row_insert(&import->link, row->table->layout.name, row);
    return !import->link.failed;
}

static void choose_aside_name(Import *import) {
    char *aside = import->result->aside;
    for (int64_t unix_ms = clock_unix_ms(); !*aside || postgres_world_look_up(&import->link, aside);
         unix_ms += 1000) {
        char name[2 * PLAYER_NAME_SIZE];
        text_format(name, sizeof name, "%s-%s-%s", import->order->aside_label, clock_stamp(unix_ms).text,
                    import->order->name);
        for (char *colon; (colon = strchr(name, ':'));) *colon = '-';
        text_clean(aside, PLAYER_NAME_SIZE, name, strlen(name));
    }
}

/* A server that slept through all this must find the new world under the id that it knows. */
static void put_in_place(Import *import, int old_id) {
    SqlLink *link = &import->link;
    if (!old_id) {
        postgres_world_rename(link, import->world_id, import->order->name);
        return;
    }
    postgres_worlds_trade(link, old_id, import->world_id);
    if (postgres_worlds_is_blank(link, import->world_id)) {
        postgres_worlds_delete(link, import->world_id);
        return;
    }
    choose_aside_name(import);
    postgres_world_rename(link, import->world_id, import->result->aside);
}

/* Until the end the world has a name of its own and no shared lock is held, so no server waits for the land.
 */
static void transact(Import *import, WorldReader *source) {
    SqlLink *link = &import->link;
    const ImportOrder *order = import->order;
    bool is_same_database = source->link.is_postgres && source->database_mark == postgres_worlds_mark(link);
    if (is_same_database && postgres_world_look_up(link, order->name) == source->world_id)
        sql_fail(link, "that is the same world; give the copy another name with --as");
    look_at_destination(import);
    char name[64];
    text_format(name, sizeof name, "incoming-%08" PRIx32 "%08" PRIx32, randombytes_random(),
                randombytes_random());
    import->world_id = postgres_world_make(link, name);
    sql_run(link, "UPDATE hewn.worlds SET is_creative = ?2 <> 0, server_secret = ?3 WHERE id = ?1", "iib",
            import->world_id, order->is_creative,
            (Span){order->secret, order->secret ? SERVER_SECRET_SIZE : 0});
    import->players = player_import_begin(link, import->world_id, order->is_creative);
    Error error;
    if (!link->failed && !world_reader_walk(source, "copying", &order->observer, take_row, import, &error))
        sql_fail(link, error.text);
    /* It waits for the last rows, and gives the next reader a count. */
    sql_script(link, "ANALYZE chunks, journal");

    postgres_schema_lock(link);
    int old_id = look_at_destination(import);
    if (old_id) postgres_worlds_seize(link, old_id);
    /* Within one database, the shared players are the source's own, and newer than what was read. */
    if (!is_same_database || (source->is_creative && !order->is_creative))
        player_import_merge(&import->players, order->choice, &order->observer);
    player_import_end(&import->players);
    put_in_place(import, old_id);
}

bool world_import(WorldReader *source, const ImportOrder *order, ImportResult *result, Error *error) {
    *result = (ImportResult){0};
    Import import = {.order = order, .result = result};
    SqlLink *link = &import.link;
    bool ok =
        postgres_link_open(
            link, &(PostgresOptions){.url = order->url, .purpose = "copier", .is_patient = true}, error) &&
        postgres_schema_prepare(link, error);
    if (ok) {
        sql_begin(link, SQL_WRITE);
        transact(&import, source);
        bool was_whole = !link->failed;
        ok = sql_end(link, error);
        if (!ok && was_whole && link->unreachable)
            error_set(error, "%s. It may have landed whole; hewn-world list tells", error->text);
    }
    result->clashes = import.players.clashes;
    result->new_players = import.players.new_players;
    result->new_staff = import.players.new_staff;
    player_import_free(&import.players);
    sql_close(link);
    return ok;
}
