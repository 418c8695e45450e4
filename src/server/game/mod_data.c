#include "server/game/mod_data.h"

#include "common/base/text.h"

#include <string.h>

enum { DUE_SIZE = 8 };

typedef struct ModTotal {
    char mod[BLOCK_NAME_SIZE];
    size_t bytes;
} ModTotal;

struct ModData {
    ARRAY(ModRecord *) records; /* In the order of compare_keys(). */
    ARRAY(ModTotal) totals;
};

static int compare_owners(const ModKey *a, const ModKey *b) {
    int order = strcmp(a->mod, b->mod);
    if (!order) order = a->has_owner - b->has_owner;
    return order ? order : memcmp(&a->owner, &b->owner, sizeof a->owner);
}

static int compare_keys(const ModKey *a, const ModKey *b) {
    int order = compare_owners(a, b);
    return order ? order : strcmp(a->name, b->name);
}

static size_t place_of(const ModData *data, const ModKey *key) {
    size_t low = 0;
    for (size_t high = data->records.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (compare_keys(&data->records.items[middle]->key, key) < 0) low = middle + 1;
        else high = middle;
    }
    return low;
}

static size_t *total_of(ModData *data, const char *mod) {
    for (size_t i = 0; i < data->totals.count; i++)
        if (!strcmp(data->totals.items[i].mod, mod)) return &data->totals.items[i].bytes;
    ModTotal total = {0};
    text_copy(total.mod, sizeof total.mod, mod);
    ARRAY_PUSH(data->totals, total);
    return &data->totals.items[data->totals.count - 1].bytes;
}

static size_t cost_of(size_t value_size) { return value_size ? value_size + sizeof(ModRecord) : 0; }

static ModRecord record_create(const ModKey *key, Span value) {
    ModRecord record = {.key = *key};
    if (value.size) buffer_append(&record.bytes, value.data, value.size);
    return record;
}

static void keep(ModData *data, const ModKey *key, Span value) {
    size_t at = place_of(data, key), *total = total_of(data, key->mod);
    if (at == data->records.count || compare_keys(&data->records.items[at]->key, key) != 0) {
        ARRAY_RESERVE(data->records, data->records.count + 1);
        ModRecord **items = data->records.items;
        memmove((void *)(items + at + 1), (void *)(items + at),
                (data->records.count++ - at) * ARRAY_ITEM_SIZE(data->records));
        items[at] = mem_alloc(sizeof **items);
    }
    ModRecord *record = data->records.items[at];
    *total = *total - cost_of(record->bytes.size) + cost_of(value.size);
    buffer_free(&record->bytes);
    *record = record_create(key, value);
    if (value.size) return;
    free(record);
    ARRAY_REMOVE(data->records, at, 1);
}

static void store(Game *game, const ModKey *key, Span value) {
    keep(game->mod_data, key, value);
    ARRAY_PUSH(writer_batch(game->parts.writer)->mod_data, record_create(key, value));
}

ModData *mod_data_create(const StoreSummary *summary) {
    ModData *data = mem_alloc(sizeof *data);
    for (size_t i = 0; i < summary->mod_data.count; i++)
        keep(data, &summary->mod_data.items[i].key, buffer_span(&summary->mod_data.items[i].bytes));
    return data;
}

void mod_data_destroy(ModData *data) {
    for (size_t i = 0; i < data->records.count; i++) {
        buffer_free(&data->records.items[i]->bytes);
        free(data->records.items[i]);
    }
    ARRAY_FREE(data->records);
    ARRAY_FREE(data->totals);
    free(data);
}

const ModRecord *mod_data_seek(const ModData *data, const ModKey *key, size_t skip) {
    size_t at = place_of(data, key) + skip;
    if (at >= data->records.count || compare_owners(&data->records.items[at]->key, key) != 0) return NULL;
    return data->records.items[at];
}

static bool spans_equal(Span a, Span b) {
    return a.size == b.size && (!a.size || !memcmp(a.data, b.data, a.size));
}

bool mod_data_set(Game *game, const ModKey *key, Span value, Error *error) {
    const ModRecord *next = mod_data_seek(game->mod_data, key, 0);
    Span old = next && !strcmp(next->key.name, key->name) ? buffer_span(&next->bytes) : (Span){0};
    if (spans_equal(old, value)) return true;
    if (*total_of(game->mod_data, key->mod) - cost_of(old.size) + cost_of(value.size) > MOD_TOTAL_MAX &&
        value.size > old.size)
        return FAIL(error, "a mod may store %d MiB for itself and its players", MOD_TOTAL_MAX >> 20);
    store(game, key, value);
    return true;
}

void mod_data_swap_owners(Game *game, const PlayerKey *a, const PlayerKey *b) {
    ModRecords moved = {0};
    for (size_t i = 0; i < game->mod_data->records.count; i++) {
        const ModRecord *record = game->mod_data->records.items[i];
        const PlayerKey *owner = &record->key.owner;
        if (record->key.has_owner && (!memcmp(owner, a, sizeof *a) || !memcmp(owner, b, sizeof *b)))
            ARRAY_PUSH(moved, record_create(&record->key, buffer_span(&record->bytes)));
    }
    for (size_t i = 0; i < moved.count; i++) store(game, &moved.items[i].key, (Span){0});
    for (ModRecord *record = moved.items; record < moved.items + moved.count; record++) {
        record->key.owner = !memcmp(&record->key.owner, a, sizeof *a) ? *b : *a;
        store(game, &record->key, buffer_span(&record->bytes));
    }
    mod_records_free(&moved);
}

Span block_record_of(Game *game, BlockPos block) {
    if (view_cell(world_view(game->world), block) == CELL_UNLOADED) return (Span){0};
    const BlockDataList *list = world_block_data(game->world, block_chunk(block));
    for (size_t i = list->count; i-- > 0;)
        if (list->items[i].kind == BLOCK_DATA_MODS && block_equal(list->items[i].block, block))
            return buffer_span(&list->items[i].bytes);
    return (Span){0};
}

int64_t block_record_due_ms(Span record) { return (int64_t)reader_get(&(Reader){.rest = record}, DUE_SIZE); }

Reader block_record_values(Span record) {
    Reader values = {.rest = record};
    reader_take(&values, DUE_SIZE);
    return values;
}

static Span take_part(Reader *reader) { return reader_take(reader, reader_varint(reader, BLOCK_RECORD_MAX)); }

static void take_name(Reader *reader, char *out, size_t size) {
    Span name = reader_take(reader, reader_varint(reader, size - 1));
    if (name.size) memcpy(out, name.data, name.size);
    out[name.size] = 0;
}

bool block_record_next(Reader *values, BlockValue *value) {
    if (!values->rest.size) return false;
    take_name(values, value->mod, sizeof value->mod);
    take_name(values, value->key, sizeof value->key);
    value->bytes = take_part(values);
    return !values->failed;
}

static void put_part(Buffer *out, const void *bytes, size_t size) {
    buffer_put_varint(out, size);
    buffer_append(out, bytes, size);
}

static void put_value(Buffer *out, const BlockValue *value) {
    if (!value->bytes.size) return;
    put_part(out, value->mod, strlen(value->mod));
    put_part(out, value->key, strlen(value->key));
    put_part(out, value->bytes.data, value->bytes.size);
}

/* Returns the record with another timer, and with `changed` in it unless that is NULL. */
static Buffer rewrite(Span old, int64_t due_ms, const BlockValue *changed) {
    Buffer record = {0};
    buffer_put(&record, (uint64_t)due_ms, DUE_SIZE);
    Reader values = block_record_values(old);
    for (BlockValue value; block_record_next(&values, &value);)
        if (!changed || strcmp(value.mod, changed->mod) != 0 || strcmp(value.key, changed->key) != 0)
            put_value(&record, &value);
    if (changed) put_value(&record, changed);
    if (!due_ms && record.size == DUE_SIZE) buffer_truncate(&record, 0);
    return record;
}

static void replace(Game *game, BlockPos block, Span old, const Buffer *record) {
    if (!spans_equal(old, buffer_span(record)))
        world_set_block_data(game->world, block, BLOCK_DATA_MODS, buffer_span(record));
}

static bool has_room(Game *game, BlockPos block, size_t old_size, size_t size, Error *error) {
    if (size > BLOCK_RECORD_MAX)
        return FAIL(error, "a block may hold %d KiB of data", BLOCK_RECORD_MAX >> 10);
    const BlockDataList *list = world_block_data(game->world, block_chunk(block));
    size_t total = size - old_size;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].kind == BLOCK_DATA_MODS) total += list->items[i].bytes.size;
    return total <= CHUNK_RECORDS_MAX ||
           FAIL(error, "the blocks of a chunk may hold %d MiB of data", CHUNK_RECORDS_MAX >> 20);
}

bool block_record_set_value(Game *game, BlockPos block, const BlockValue *value, Error *error) {
    Span old = block_record_of(game, block);
    Buffer record = rewrite(old, block_record_due_ms(old), value);
    bool fits = record.size <= old.size || has_room(game, block, old.size, record.size, error);
    if (fits) replace(game, block, old, &record);
    buffer_free(&record);
    return fits;
}

void block_record_set_due(Game *game, BlockPos block, int64_t due_ms) {
    Span old = block_record_of(game, block);
    Buffer record = rewrite(old, due_ms, NULL);
    replace(game, block, old, &record);
    buffer_free(&record);
}
