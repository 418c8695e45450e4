#include "server/storage/row_rules.h"

#include "common/base/parse.h"
#include "common/base/text.h"
#include "common/protocol/sky_codec.h"
#include "server/storage/old_changes.h"
#include "server/storage/sqlite_schema.h"

#include <inttypes.h>
#include <string.h>

typedef struct Rule {
    const char *table;
    const char *words;  /* With {column} for a value. */
    const char *summed; /* The columns under its checksum, in order. */
    bool (*makes_sense)(RowJudge *judge, const Row *row);
} Rule;

static bool within(const Row *row, const char *column, int64_t low, int64_t high) {
    int64_t value = row_integer(row, column);
    return value >= low && value <= high;
}

static bool has_chunk(RowJudge *judge, const Row *row) {
    (void)judge;
    enum { LIMIT = WORLD_LIMIT / CHUNK_EDGE + 1024 };
    return within(row, "x", -LIMIT, LIMIT) && within(row, "y", -LIMIT, LIMIT) &&
           within(row, "z", -LIMIT, LIMIT);
}

static ChunkPos chunk_of(const Row *row) {
    return (ChunkPos){
        {(int32_t)row_integer(row, "x"), (int32_t)row_integer(row, "y"), (int32_t)row_integer(row, "z")}};
}

static BlockPos block_of(const Row *row) {
    if (!has_chunk(NULL, row) || !within(row, "place", 0, CHUNK_CELLS - 1)) return (BlockPos){0};
    return chunk_block(chunk_of(row), cell_local((int)row_integer(row, "place")));
}

static bool is_key(const Row *row, const char *column) {
    return row_bytes(row, column).size == PLAYER_KEY_SIZE;
}

static bool is_name(const Row *row, const char *column, size_t size) {
    Span name = row_bytes(row, column);
    char clean[256];
    text_clean(clean, MIN(size, sizeof clean), (const char *)name.data, name.size);
    return name.size && strlen(clean) == name.size && !memcmp(clean, name.data, name.size);
}

static bool in_world(const Row *row, const char *x, const char *y, const char *z) {
    return point_in_world((Vec3){{row_value(row, x).real, row_value(row, y).real, row_value(row, z).real}});
}

static bool decodes_as_chunk(RowJudge *judge, Span bytes) {
    Chunk *chunk = chunk_decode(&judge->codec, bytes, &(Error){""});
    if (!chunk) return false;
    for (int i = 0; i < chunk->palette_count; i++)
        judge->highest_cell = MAX(judge->highest_cell, chunk->palette[i]);
    chunk_destroy(chunk);
    return true;
}

static bool decodes_as(RowJudge *judge, int kind, const Row *row) {
    return judge->check_payload(kind, row_bytes(row, "data"), &judge->catalog);
}

static bool world_makes_sense(RowJudge *judge, const Row *row) {
    (void)judge;
    double days = row_value(row, "days").real;
    return row_integer(row, "id") == 1 && is_name(row, "generator", sizeof(WorldHeader){0}.generator) &&
           in_world(row, "spawn_x", "spawn_y", "spawn_z") &&
           schema_can_count_on(row_integer(row, "last_batch")) && days >= 0 && days <= DAYS_MAX;
}

static bool block_name_makes_sense(RowJudge *judge, const Row *row) {
    (void)judge;
    return within(row, "id", 1, CELL_UNLOADED - 1) && is_name(row, "name", CELL_NAME_SIZE);
}

static bool chunk_makes_sense(RowJudge *judge, const Row *row) {
    return has_chunk(judge, row) && decodes_as_chunk(judge, row_bytes(row, "data"));
}

static bool change_makes_sense(RowJudge *judge, const Row *row) {
    Span old_chunk = row_bytes(row, "old_chunk");
    judge->highest_cell = (Cell)MAX(row_integer(row, "cell"), row_integer(row, "old_cell"));
    return has_chunk(judge, row) && local_box_is_valid(schema_unpack_box(row_integer(row, "box"))) &&
           within(row, "cell", 0, CELL_UNLOADED - 1) && within(row, "old_cell", 0, CELL_UNLOADED - 1) &&
           (!row_bytes(row, "actor_key").size || is_key(row, "actor_key")) &&
           (!old_chunk.size || decodes_as_chunk(judge, old_chunk));
}

static bool old_changes_make_sense(RowJudge *judge, const Row *row) {
    Span bytes = row_bytes(row, "data");
    ChunkRecord record = {.pos = chunk_of(row)};
    buffer_append(&record.encoded, bytes.data, bytes.size);
    Journal journal = {0};
    bool ok = has_chunk(judge, row) && old_changes_expand(&record, &journal);
    for (size_t i = 0; i < journal.count; i++)
        judge->highest_cell = MAX(judge->highest_cell, journal.items[i].change.cell);
    journal_free(&journal);
    buffer_free(&record.encoded);
    return ok;
}

static bool sky_makes_sense(RowJudge *judge, const Row *row) {
    SkyHeights heights = {0};
    return sky_decode(&judge->codec, row_bytes(row, "data"), WHOLE_CHUNK, &heights);
}

static bool shapes_make_sense(RowJudge *judge, const Row *row) {
    return row_integer(row, "id") == 1 && decodes_as(judge, PAYLOAD_LAND_SHAPES, row);
}

static bool data_makes_sense(RowJudge *judge, const Row *row, BlockDataKind first, BlockDataKind last) {
    return has_chunk(judge, row) && within(row, "place", 0, CHUNK_CELLS - 1) &&
           within(row, "kind", first, last) && decodes_as(judge, (int)row_integer(row, "kind"), row);
}

static bool block_data_makes_sense(RowJudge *judge, const Row *row) {
    return data_makes_sense(judge, row, BLOCK_DATA_SIGN, BLOCK_DATA_GRAVE);
}

static bool mod_block_data_makes_sense(RowJudge *judge, const Row *row) {
    return data_makes_sense(judge, row, BLOCK_DATA_MODS, BLOCK_DATA_MODS);
}

static bool mod_data_makes_sense(RowJudge *judge, const Row *row) {
    return (!row_bytes(row, "owner").size || is_key(row, "owner")) &&
           decodes_as(judge, PAYLOAD_MOD_VALUE, row);
}

static bool entities_make_sense(RowJudge *judge, const Row *row) {
    return has_chunk(judge, row) && decodes_as(judge, PAYLOAD_ENTITIES, row);
}

static bool bag_makes_sense(RowJudge *judge, const Row *row) {
    return is_key(row, "key") && within(row, "creative", 0, 1) && decodes_as(judge, PAYLOAD_BAG, row);
}

static bool is_named_key(RowJudge *judge, const Row *row) {
    (void)judge;
    return is_key(row, "key") && is_name(row, "name", PLAYER_NAME_SIZE);
}

static bool account_makes_sense(RowJudge *judge, const Row *row) {
    return is_named_key(judge, row) && within(row, "role", ROLE_GUEST, ROLE_OPERATOR);
}

static bool position_makes_sense(RowJudge *judge, const Row *row) {
    (void)judge;
    return is_key(row, "key") && in_world(row, "x", "y", "z");
}

static bool resident_makes_sense(RowJudge *judge, const Row *row) {
    (void)judge;
    return is_key(row, "key") && within(row, "mode", MODE_DEFAULT, MODE_CREATIVE) &&
           in_world(row, "bed_x", "bed_y", "bed_z");
}

static bool ruling_makes_sense(RowJudge *judge, const Row *row) {
    (void)judge;
    /* Only a ban that was carried over from format 3 has no checksum. */
    bool is_plain_ban = row_integer(row, "kind") == RULING_BAN &&
                        row_integer(row, "subject_kind") == SUBJECT_KEY && !row_integer(row, "since_ms") &&
                        !row_integer(row, "until_ms");
    return (row_value(row, "checksum").type == SQLITE_INTEGER || is_plain_ban) &&
           within(row, "kind", RULING_BAN, RULING_ALLOW) &&
           within(row, "subject_kind", SUBJECT_KEY, SUBJECT_ADDRESS) &&
           within(row, "since_ms", 0, INT64_MAX) && within(row, "until_ms", 0, INT64_MAX);
}

static bool is_side(const Row *row, const char *min, const char *max) {
    int64_t low = row_integer(row, min);
    return within(row, min, -WORLD_LIMIT, WORLD_LIMIT) &&
           within(row, max, low, MIN(low + CLAIM_SIDE_MAX - 1, WORLD_LIMIT));
}

static bool claim_makes_sense(RowJudge *judge, const Row *row) {
    (void)judge;
    size_t size = row_bytes(row, "members").size;
    return is_key(row, "owner") && size % PLAYER_KEY_SIZE == 0 &&
           size / PLAYER_KEY_SIZE <= CLAIM_MEMBERS_MAX && is_side(row, "min_x", "max_x") &&
           is_side(row, "min_z", "max_z");
}

static bool spawn_makes_sense(RowJudge *judge, const Row *row) {
    (void)judge;
    return in_world(row, "x", "y", "z");
}

#define IN_CHUNK "chunk {x} {y} {z}"

static const Rule RULES[] = {
    {"world", "the world's seed, spawn point and clock", NULL, world_makes_sense},
    {"blocks", "the name of the kind of block {id}", NULL, block_name_makes_sense},
    {"chunks", IN_CHUNK, "x y z journal_id data", chunk_makes_sense},
    {"journal", "change {id} to " IN_CHUNK, "x y z id box cell old_cell old_chunk", change_makes_sense},
    {"old_changes", "the folded history of " IN_CHUNK, "x y z journal_id data", old_changes_make_sense},
    {"sky", "the sky over the chunks at x {x}, z {z}", "x z journal_id rules data", sky_makes_sense},
    {"land_shapes", "the record of the shapes of explored land", "data", shapes_make_sense},
    {"block_data", "the text or items of the block {block} in " IN_CHUNK, "block kind data",
     block_data_makes_sense},
    {"mod_block_data", "the mods' data of the block {block} in " IN_CHUNK, "block kind data",
     mod_block_data_makes_sense},
    {"mod_data", "the value \"{key}\" of the mod {mod}", "has_owner mod key whole_owner data",
     mod_data_makes_sense},
    {"entities", "the record of creatures and dropped items in " IN_CHUNK, "x y z data", entities_make_sense},
    {"restless_chunks", "the mark that something flows in " IN_CHUNK, NULL, has_chunk},
    {"accounts", "the account {name}", "role key name", account_makes_sense},
    {"former_names", "the former name {name} of {key}", "key name", is_named_key},
    {"positions", "the position of {key}", NULL, position_makes_sense},
    {"residents", "the mode and bed of {key}", NULL, resident_makes_sense},
    {"bags", "a bag of {key}", "key creative data", bag_makes_sense},
    {"rulings", "a ban, mute or place on the allow-list for {subject}",
     "kind subject_kind since_ms until_ms subject player author reason", ruling_makes_sense},
    {"claims", "the claim at x {min_x}, z {min_z}", "min_x min_z max_x max_z number owner members",
     claim_makes_sense},
    {"spawn_point", "the spawn point that setspawn chose", "x y z setting", spawn_makes_sense},
    {"damaged_chunks", "a copy that was kept aside of " IN_CHUNK, NULL, NULL},
    {"damaged_records", "a copy that was kept aside of {what}", NULL, NULL},
};

static const Rule *rule_of(const Table *table) {
    for (const Rule *rule = RULES; rule < RULES + COUNT_OF(RULES); rule++)
        if (!strcmp(rule->table, table->layout.name)) return rule;
    return NULL;
}

int row_rule_strength(const Table *table) {
    const Rule *rule = rule_of(table);
    return !rule ? 0 : rule->summed ? 3 : rule->makes_sense ? 2 : 1;
}

static void put_summed(const Row *row, const char *name, Buffer *out) {
    static const PlayerKey NOBODY;
    Value value = row_value(row, name);
    if (!strcmp(name, "block")) {
        for (int a = 0; a < 3; a++) buffer_put(out, (uint64_t)(int64_t)block_of(row).axis[a], 8);
    } else if (!strcmp(name, "has_owner")) {
        buffer_put(out, is_key(row, "owner"), 8);
    } else if (!strcmp(name, "whole_owner")) {
        buffer_append(out, is_key(row, "owner") ? row_bytes(row, "owner").data : NOBODY.bytes,
                      PLAYER_KEY_SIZE);
    } else if (value.type == SQLITE_INTEGER) {
        buffer_put(out, (uint64_t)value.integer, 8);
    } else {
        buffer_append(out, value.bytes.data, value.bytes.size);
        if (value.type == SQLITE_TEXT) buffer_put(out, 0, 1);
    }
}

static bool checksum_holds(const Rule *rule, const Row *row) {
    Value stored = row_value(row, "checksum");
    if (!rule->summed || stored.type != SQLITE_INTEGER) return true;
    char names[128];
    text_copy(names, sizeof names, rule->summed);
    Buffer input = {0};
    for (char *rest = names; *rest;) put_summed(row, parse_word(&rest), &input);
    bool holds = schema_checksum(NULL, 0, &input) == stored.integer;
    buffer_free(&input);
    return holds;
}

const char *row_fault(RowJudge *judge, const Row *row) {
    const Rule *rule = rule_of(row->table);
    judge->highest_cell = 0;
    if (!rule) return NULL;
    if (!row_fits_its_table(row)) return "a value is missing, or of the wrong type";
    if (!checksum_holds(rule, row)) return "its checksum is wrong";
    return !rule->makes_sense || rule->makes_sense(judge, row) ? NULL : "what it holds makes no sense";
}

RowJudge row_judge_make(PayloadCheck *check_payload) {
    return (RowJudge){.check_payload = check_payload, .catalog = catalog_empty()};
}

void row_judge_free(RowJudge *judge) {
    catalog_free(&judge->catalog);
    chunk_codec_free(&judge->codec);
}

static void put_player(Span key, sqlite3 *names, Buffer *out) {
    sqlite3_stmt *query = NULL;
    char name[PLAYER_NAME_SIZE] = "";
    if (sqlite3_prepare_v2(names, "SELECT name FROM accounts WHERE key = ?", -1, &query, NULL) == SQLITE_OK &&
        sqlite3_bind_blob64(query, 1, key.data, key.size, SQLITE_STATIC) == SQLITE_OK &&
        sqlite3_step(query) == SQLITE_ROW) {
        const char *text = sqlite3_column_blob(query, 0);
        text_clean(name, sizeof name, text, (size_t)sqlite3_column_bytes(query, 0));
    }
    sqlite3_finalize(query);
    buffer_printf(out, "%s", *name ? name : "the key ");
    for (size_t i = 0; !*name && i < MIN(key.size, 8); i++) buffer_printf(out, "%02x", key.data[i]);
}

static void put_word(const Row *row, const char *name, sqlite3 *names, Buffer *out) {
    Value value = row_value(row, name);
    char text[256] = "?";
    if (!strcmp(name, "block") && row_value(row, "place").type) {
        BlockPos block = block_of(row);
        text_format(text, sizeof text, "%d %d %d", block.x, block.y, block.z);
    }
    if (value.type == SQLITE_INTEGER) text_format(text, sizeof text, "%" PRId64, value.integer);
    if (value.type == SQLITE_TEXT)
        text_clean(text, sizeof text, (const char *)value.bytes.data, value.bytes.size);
    if (value.type == SQLITE_BLOB) put_player(value.bytes, names, out);
    else buffer_printf(out, "%s", text);
}

void row_describe(const Row *row, sqlite3 *names, Buffer *out) {
    const Rule *rule = rule_of(row->table);
    if (!rule) buffer_printf(out, "a row of %s", row->table->layout.name);
    for (const char *at = rule ? rule->words : ""; *at;) {
        size_t plain = strcspn(at, "{");
        buffer_append(out, at, plain);
        at += plain;
        if (!*at) break;
        size_t length = strcspn(++at, "}");
        char name[SQL_NAME_SIZE];
        text_format(name, sizeof name, "%.*s", (int)length, at);
        put_word(row, name, names, out);
        at += length + 1;
    }
}
