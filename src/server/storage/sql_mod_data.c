#include "server/storage/sql_mod_data.h"

#include "common/base/log.h"
#include "common/base/text.h"
#include "server/storage/schema.h"

#include <string.h>

void sql_mod_data_read(SqlLink *link, StoreSummary *summary) {
    SqlRows *row =
        sql_query(link, "SELECT mod, owner, key, checksum, data FROM mod_data ORDER BY mod, owner, key", "");
    while (sql_row(link, row)) {
        Span owner = sql_span(row, 1);
        ModRecord record = {.key.has_owner = owner.size == PLAYER_KEY_SIZE};
        if (record.key.has_owner) memcpy(record.key.owner.bytes, owner.data, owner.size);
        sql_text(row, 0, record.key.mod, sizeof record.key.mod);
        sql_text(row, 2, record.key.name, sizeof record.key.name);
        sql_copy(row, 4, &record.bytes);
        if (schema_mod_checksum(&record) == sql_int64(row, 3)) {
            ARRAY_PUSH(summary->mod_data, record);
            continue;
        }
        log_error("the value \"%s\" of the mod %s is damaged, and is left out" REPAIR_ADVICE, record.key.name,
                  record.key.mod);
        summary->damaged_mod_data++;
        buffer_free(&record.bytes);
    }
}

static void keep_if_damaged(SqlLink *link, SqlRows *row, const void *context) {
    const ModKey *key = context;
    if (!sql_row(link, row)) return;
    ModRecord old = {.key = *key};
    sql_copy(row, 1, &old.bytes);
    if (schema_mod_checksum(&old) != sql_int64(row, 0)) {
        char what[sizeof(ModKey)];
        text_format(what, sizeof what, "mod_data %s %s", key->mod, key->name);
        schema_keep_aside(link, what, (ChunkPos){0}, buffer_span(&old.bytes));
    }
    buffer_free(&old.bytes);
}

void sql_mod_data_write(SqlLink *link, const Batch *batch) {
    for (size_t i = 0; i < batch->mod_data.count; i++) {
        const ModRecord *record = &batch->mod_data.items[i];
        const ModKey *key = &record->key;
        Span owner = {key->owner.bytes, key->has_owner ? PLAYER_KEY_SIZE : 0};
        SqlRows *old =
            sql_query(link, "SELECT checksum, data FROM mod_data WHERE mod = ? AND owner = ? AND key = ?",
                      "tBt", key->mod, owner, key->name);
        sql_then(link, old, keep_if_damaged, key);
        if (record->bytes.size)
            sql_replace(link, "mod_data", "mod, owner, key", "checksum, data", "tBtlb", key->mod, owner,
                        key->name, schema_mod_checksum(record), buffer_span(&record->bytes));
        else
            sql_run(link, "DELETE FROM mod_data WHERE mod = ? AND owner = ? AND key = ?", "tBt", key->mod,
                    owner, key->name);
    }
}
