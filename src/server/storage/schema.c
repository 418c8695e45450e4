#include "server/storage/schema.h"

#include "common/base/clock.h"

#include <sodium.h>
#include <string.h>

bool schema_can_count_on(int64_t last) { return last >= 0 && last <= INT64_MAX / 2; }

int64_t schema_checksum(const int64_t *numbers, size_t count, const Buffer *bytes) {
    static const uint8_t KEY[crypto_shorthash_KEYBYTES] = {0};
    Buffer all = {0};
    for (size_t i = 0; i < count; i++) buffer_put(&all, (uint64_t)numbers[i], 8);
    buffer_append(&all, bytes->data, bytes->size);
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, all.data, all.size, KEY);
    buffer_free(&all);
    return (int64_t)reader_get(&(Reader){.rest = {hash, sizeof hash}}, sizeof hash);
}

int64_t schema_chunk_checksum(const ChunkRecord *record) {
    int64_t numbers[] = {record->pos.x, record->pos.y, record->pos.z, record->journal_id};
    return schema_checksum(numbers, COUNT_OF(numbers), &record->encoded);
}

int64_t schema_entry_checksum(const JournalEntry *entry) {
    const Change *change = &entry->change;
    int64_t numbers[] = {
        change->chunk.x, change->chunk.y, change->chunk.z, entry->id, schema_pack_box(change->box),
        change->cell,    entry->old_cell};
    return schema_checksum(numbers, COUNT_OF(numbers), &entry->old_chunk);
}

int64_t schema_data_checksum(const BlockData *data) {
    int64_t numbers[] = {data->block.x, data->block.y, data->block.z, data->kind};
    return schema_checksum(numbers, COUNT_OF(numbers), &data->bytes);
}

int64_t schema_sky_checksum(const SkyRecord *record) {
    int64_t numbers[] = {record->column.x, record->column.z, record->journal_id, record->rules};
    return schema_checksum(numbers, COUNT_OF(numbers), &record->encoded);
}

int64_t schema_bag_checksum(const BagRecord *record) {
    int64_t numbers[PLAYER_KEY_SIZE / 8 + 1];
    Reader key = {.rest = {record->key.bytes, PLAYER_KEY_SIZE}};
    for (int i = 0; i < PLAYER_KEY_SIZE / 8; i++) numbers[i] = (int64_t)reader_get(&key, 8);
    numbers[PLAYER_KEY_SIZE / 8] = record->creative;
    return schema_checksum(numbers, COUNT_OF(numbers), &record->bytes);
}

int64_t schema_entities_checksum(const EntityRecord *record) {
    int64_t numbers[] = {record->pos.x, record->pos.y, record->pos.z};
    return schema_checksum(numbers, COUNT_OF(numbers), &record->bytes);
}

int64_t schema_mod_checksum(const ModRecord *record) {
    const ModKey *key = &record->key;
    Buffer all = {0};
    buffer_append(&all, key->mod, strlen(key->mod) + 1);
    buffer_append(&all, key->name, strlen(key->name) + 1);
    buffer_append(&all, key->owner.bytes, PLAYER_KEY_SIZE);
    buffer_append(&all, record->bytes.data, record->bytes.size);
    int64_t sum = schema_checksum(&(int64_t){key->has_owner}, 1, &all);
    buffer_free(&all);
    return sum;
}

int64_t schema_pack_box(LocalBox box) {
    int64_t packed = 0;
    for (int a = 0; a < 3; a++)
        packed |= (int64_t)box.min.axis[a] << (8 * a) | (int64_t)box.max.axis[a] << (24 + 8 * a);
    return packed;
}

LocalBox schema_unpack_box(int64_t packed) {
    LocalBox box;
    for (int a = 0; a < 3; a++) {
        box.min.axis[a] = (uint8_t)(packed >> (8 * a));
        box.max.axis[a] = (uint8_t)(packed >> (24 + 8 * a));
    }
    return box;
}

/* A damaged position is brought to the edge of what can be seen, where no sum overflows and no checksum fits.
 */
ChunkPos schema_chunk_pos(SqlRows *row, int first) {
    enum { LIMIT = WORLD_LIMIT / CHUNK_EDGE + 64 };
    ChunkPos pos;
    for (int a = 0; a < 3; a++) {
        int64_t stored = sql_int64(row, first + a);
        pos.axis[a] = (int32_t)CLAMP(stored, -LIMIT, LIMIT);
    }
    return pos;
}

void schema_keep_aside(SqlLink *link, const char *what, ChunkPos chunk, Span bytes) {
    sql_run(link, "INSERT INTO damaged_records VALUES (?, ?, ?, ?, ?, ?)", "tiiilb", what, chunk.x, chunk.y,
            chunk.z, clock_unix_ms(), bytes);
}
