#include "server/storage/sql_access.h"

#include "common/base/log.h"
#include "server/storage/schema.h"

#include <string.h>

enum { NUMBER_MAX = INT32_MAX / 2 };

static Span text_span(const char *text) { return (Span){(const uint8_t *)text, strlen(text) + 1}; }

static Span members_span(const ClaimRecord *claim) {
    return (Span){(const uint8_t *)claim->members, (size_t)claim->member_count * PLAYER_KEY_SIZE};
}

static int64_t checksum(const int64_t *numbers, size_t number_count, const Span *parts, size_t part_count) {
    Buffer bytes = {0};
    for (size_t i = 0; i < part_count; i++) buffer_append(&bytes, parts[i].data, parts[i].size);
    int64_t sum = schema_checksum(numbers, number_count, &bytes);
    buffer_free(&bytes);
    return sum;
}

int64_t sql_account_checksum(const Account *account) {
    Span parts[] = {key_span(&account->key), text_span(account->name)};
    return checksum(&(int64_t){account->role}, 1, parts, COUNT_OF(parts));
}

int64_t sql_name_checksum(const PlayerKey *key, const char *name) {
    Span parts[] = {key_span(key), text_span(name)};
    return checksum(NULL, 0, parts, COUNT_OF(parts));
}

static int64_t ruling_checksum(const Ruling *ruling) {
    int64_t numbers[] = {ruling->kind, ruling->subject.kind, ruling->since_ms, ruling->until_ms};
    Span parts[] = {text_span(ruling->subject.text), text_span(ruling->player), text_span(ruling->author),
                    text_span(ruling->reason)};
    return checksum(numbers, COUNT_OF(numbers), parts, COUNT_OF(parts));
}

static int64_t claim_checksum(const ClaimRecord *claim) {
    Plot plot = claim->plot;
    int64_t numbers[] = {plot.min_x, plot.min_z, plot.max_x, plot.max_z, claim->number};
    Span parts[] = {key_span(&claim->owner), members_span(claim)};
    return checksum(numbers, COUNT_OF(numbers), parts, COUNT_OF(parts));
}

static int64_t spawn_checksum(const SpawnRecord *spawn) {
    int64_t numbers[] = {spawn->block.x, spawn->block.y, spawn->block.z};
    Span setting = text_span(spawn->setting);
    return checksum(numbers, COUNT_OF(numbers), &setting, 1);
}

bool sql_access_read_key(SqlRows *row, int column, PlayerKey *key) {
    Span bytes = sql_span(row, column);
    if (bytes.size == PLAYER_KEY_SIZE) memcpy(key->bytes, bytes.data, bytes.size);
    return bytes.size == PLAYER_KEY_SIZE;
}

void sql_access_read_names(SqlLink *link, SqlRows *row, AccessRecords *records) {
    while (sql_row(link, row)) {
        FormerName former = {0};
        sql_text(row, 1, former.name, sizeof former.name);
        if (sql_access_read_key(row, 0, &former.key) &&
            sql_name_checksum(&former.key, former.name) == sql_int64(row, 2)) {
            ARRAY_PUSH(records->names, former);
            continue;
        }
        log_error("the record of the former name %s is damaged, and is left out" REPAIR_ADVICE, former.name);
        records->damaged++;
    }
}

static bool ruling_is_intact(const Ruling *ruling, SqlRows *row, int column) {
    if (sql_is_null(row, column))
        return ruling->kind == RULING_BAN && ruling->subject.kind == SUBJECT_KEY && !ruling->since_ms &&
               !ruling->until_ms;
    return ruling_checksum(ruling) == sql_int64(row, column) && ruling->kind >= RULING_BAN &&
           ruling->kind <= RULING_ALLOW && ruling->subject.kind >= SUBJECT_KEY &&
           ruling->subject.kind <= SUBJECT_ADDRESS && ruling->since_ms >= 0 && ruling->until_ms >= 0;
}

bool sql_access_read_ruling(SqlRows *row, Ruling *ruling) {
    *ruling = (Ruling){.kind = (RulingKind)sql_int(row, 0),
                       .subject.kind = (SubjectKind)sql_int(row, 1),
                       .since_ms = sql_int64(row, 6),
                       .until_ms = sql_int64(row, 7)};
    sql_text(row, 2, ruling->subject.text, sizeof ruling->subject.text);
    sql_text(row, 3, ruling->player, sizeof ruling->player);
    sql_text(row, 4, ruling->author, sizeof ruling->author);
    sql_text(row, 5, ruling->reason, sizeof ruling->reason);
    return ruling_is_intact(ruling, row, 8);
}

static void read_rulings(SqlLink *link, AccessRecords *records) {
    SqlRows *row = sql_query(link, "SELECT " RULING_COLUMNS " FROM rulings", "");
    for (Ruling ruling; sql_row(link, row);) {
        if (sql_access_read_ruling(row, &ruling)) {
            ARRAY_PUSH(records->rulings, ruling);
            continue;
        }
        log_error("the ban, mute or allow-list entry of %s is damaged, and is left out" REPAIR_ADVICE,
                  ruling.subject.text);
        records->damaged++;
    }
}

static bool side_is_valid(int64_t min, int64_t max) {
    return min >= -WORLD_LIMIT && max <= WORLD_LIMIT && min <= max && max - min < CLAIM_SIDE_MAX;
}

static bool read_claim(SqlRows *row, ClaimRecord *claim) {
    Plot plot = {sql_int(row, 0), sql_int(row, 1), sql_int(row, 2), sql_int(row, 3)};
    *claim = (ClaimRecord){.plot = plot, .number = sql_int(row, 5)};
    Span members = sql_span(row, 6);
    if (members.size > sizeof claim->members || members.size % PLAYER_KEY_SIZE) return false;
    if (members.size) memcpy(claim->members, members.data, members.size);
    claim->member_count = (int)(members.size / PLAYER_KEY_SIZE);
    return sql_access_read_key(row, 4, &claim->owner) && claim_checksum(claim) == sql_int64(row, 7) &&
           claim->number > 0 && claim->number <= NUMBER_MAX && side_is_valid(plot.min_x, plot.max_x) &&
           side_is_valid(plot.min_z, plot.max_z);
}

static void read_claims(SqlLink *link, AccessRecords *records) {
    SqlRows *row = sql_query(
        link, "SELECT min_x, min_z, max_x, max_z, owner, number, members, checksum FROM claims", "");
    for (ClaimRecord claim; sql_row(link, row);) {
        if (read_claim(row, &claim)) {
            ARRAY_PUSH(records->claims, claim);
            continue;
        }
        log_error("the claim at x %d, z %d is damaged, and is left out" REPAIR_ADVICE, claim.plot.min_x,
                  claim.plot.min_z);
        records->damaged++;
    }
}

static void read_spawn(SqlLink *link, AccessRecords *records) {
    SqlRows *row = sql_query(link, "SELECT x, y, z, setting, checksum FROM spawn_point", "");
    if (!sql_row(link, row)) return;
    SpawnRecord *spawn = &records->spawn;
    for (int a = 0; a < 3; a++) spawn->block.axis[a] = sql_int(row, a);
    sql_text(row, 3, spawn->setting, sizeof spawn->setting);
    records->has_spawn = spawn_checksum(spawn) == sql_int64(row, 4) && block_in_world(spawn->block);
    if (records->has_spawn) return;
    log_error("the spawn point that setspawn chose is damaged, and is left out" REPAIR_ADVICE);
    records->damaged++;
}

void sql_access_read(SqlLink *link, AccessRecords *records) {
    sql_access_read_names(link, sql_query(link, "SELECT key, name, checksum FROM former_names", ""), records);
    read_rulings(link, records);
    read_claims(link, records);
    read_spawn(link, records);
}

static void write_name(SqlLink *link, const FormerName *former) {
    Span key = key_span(&former->key);
    if (former->removed)
        sql_run(link, "DELETE FROM former_names WHERE key = ? AND name = ?", "bt", key, former->name);
    else
        sql_replace(link, "former_names", "key, name", "checksum", "btl", key, former->name,
                    sql_name_checksum(&former->key, former->name));
}

/* One that has run out is deleted by every server, and another may have made a new one meanwhile. */
static void write_ruling(SqlLink *link, const Ruling *ruling) {
    const Subject *subject = &ruling->subject;
    if (ruling->removed)
        sql_run(
            link,
            "DELETE FROM rulings WHERE kind = ?1 AND subject_kind = ?2 AND subject = ?3 AND ?4 IN (0, until_ms)",
            "iitl", (int)ruling->kind, (int)subject->kind, subject->text, ruling->until_ms);
    else
        sql_replace(link, "rulings", "kind, subject_kind, subject",
                    "player, author, reason, since_ms, until_ms, checksum", "iittttlll", (int)ruling->kind,
                    (int)subject->kind, subject->text, ruling->player, ruling->author, ruling->reason,
                    ruling->since_ms, ruling->until_ms, ruling_checksum(ruling));
}

static void write_claim(SqlLink *link, const ClaimRecord *claim) {
    Plot plot = claim->plot;
    if (claim->removed)
        sql_run(link, "DELETE FROM claims WHERE min_x = ? AND min_z = ?", "ii", plot.min_x, plot.min_z);
    else
        sql_replace(link, "claims", "min_x, min_z", "max_x, max_z, owner, number, members, checksum",
                    "iiiibibl", plot.min_x, plot.min_z, plot.max_x, plot.max_z, key_span(&claim->owner),
                    claim->number, members_span(claim), claim_checksum(claim));
}

static void write_spawn(SqlLink *link, const SpawnRecord *spawn) {
    if (spawn->removed) sql_run(link, "DELETE FROM spawn_point", "");
    else
        sql_replace(link, "spawn_point", "id", "x, y, z, setting, checksum", "iiiitl", 1, spawn->block.x,
                    spawn->block.y, spawn->block.z, spawn->setting, spawn_checksum(spawn));
}

void sql_access_write(SqlLink *link, const AccessRecords *records) {
    for (size_t i = 0; i < records->names.count; i++) write_name(link, &records->names.items[i]);
    for (size_t i = 0; i < records->rulings.count; i++) write_ruling(link, &records->rulings.items[i]);
    for (size_t i = 0; i < records->claims.count; i++) write_claim(link, &records->claims.items[i]);
    if (records->has_spawn) write_spawn(link, &records->spawn);
}
