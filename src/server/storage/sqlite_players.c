#include "server/storage/sqlite_players.h"

#include "common/base/log.h"
#include "server/storage/sqlite_access.h"
#include "server/storage/sqlite_schema.h"

#include <string.h>

static Residence read_residence(sqlite3_stmt *row, int first) {
    int mode = sqlite3_column_int(row, first);
    Residence residence = {.mode = mode == MODE_SURVIVAL || mode == MODE_CREATIVE ? (PlayMode)mode
                                                                                  : MODE_DEFAULT};
    residence.has_bed = sqlite3_column_type(row, first + 1) != SQLITE_NULL;
    for (int a = 0; a < 3; a++) residence.bed.axis[a] = sqlite3_column_int(row, first + 1 + a);
    residence.has_bed &= block_in_world(residence.bed);
    return residence;
}

static bool read_account(sqlite3_stmt *row, Account *account) {
    Span key = sql_span(row, 0);
    int role = sqlite3_column_int(row, 2);
    sql_text(row, 1, account->name, sizeof account->name);
    if (key.size != PLAYER_KEY_SIZE || role < ROLE_GUEST || role > ROLE_OPERATOR) return false;
    memcpy(account->key.bytes, key.data, key.size);
    account->role = (Role)role;
    return sqlite3_column_type(row, 3) == SQLITE_NULL ||
           sqlite3_column_int64(row, 3) == sqlite_account_checksum(account);
}

static void read_players(SqlLink *link, StoreSummary *summary) {
    sqlite3_stmt *row =
        sql_query(link,
                  "SELECT key, name, role, checksum, x, y, z, yaw, pitch, flying, mode, bed_x, bed_y, bed_z "
                  "FROM accounts LEFT JOIN positions USING (key) LEFT JOIN residents USING (key)",
                  "");
    while (sql_row(link, row)) {
        PlayerRecord player = {0};
        if (!read_account(row, &player.account)) {
            log_error("the account of %s is damaged, and is left out" REPAIR_ADVICE, player.account.name);
            summary->damaged_players++;
            continue;
        }
        Whereabouts *place = &player.whereabouts;
        player.has_whereabouts = sqlite3_column_type(row, 4) != SQLITE_NULL;
        for (int a = 0; a < 3; a++) place->position.axis[a] = sqlite3_column_double(row, 4 + a);
        player.has_whereabouts &= point_in_world(place->position);
        place->stance = (MoveInput){sqlite3_column_int(row, 9) ? KEY_FLY : 0,
                                    angle_from_degrees(sqlite3_column_double(row, 7)),
                                    angle_from_degrees(sqlite3_column_double(row, 8))};
        player.residence = read_residence(row, 10);
        ARRAY_PUSH(summary->players, player);
    }
}

static void read_bags(SqlLink *link, StoreSummary *summary) {
    sqlite3_stmt *row = sql_query(
        link, "SELECT key, creative, bags.checksum, data, name FROM bags LEFT JOIN accounts USING (key)", "");
    while (sql_row(link, row)) {
        BagRecord bag = {.creative = sqlite3_column_int(row, 1)};
        Span key = sql_span(row, 0);
        if (key.size == PLAYER_KEY_SIZE) memcpy(bag.key.bytes, key.data, key.size);
        sql_copy(row, 3, &bag.bytes);
        if (schema_bag_checksum(&bag) == sqlite3_column_int64(row, 2)) {
            ARRAY_PUSH(summary->bags, bag);
            continue;
        }
        char name[PLAYER_NAME_SIZE];
        sql_text(row, 4, name, sizeof name);
        log_error("the bag of %s is damaged, and is left out" REPAIR_ADVICE,
                  *name ? name : "an unknown player");
        summary->damaged_bags++;
        buffer_free(&bag.bytes);
    }
}

void sqlite_players_read(SqlLink *link, StoreSummary *summary) {
    read_players(link, summary);
    read_bags(link, summary);
    sqlite_access_read(link, &summary->access);
}

static void write_residence(SqlLink *link, Span key, const Residence *residence) {
    BlockPos bed = residence->bed;
    if (residence->has_bed)
        SQL_RUN(link, "REPLACE INTO residents VALUES (?, ?, ?, ?, ?)", "biiii", key, (int)residence->mode,
                bed.x, bed.y, bed.z);
    else if (residence->mode)
        SQL_RUN(link, "REPLACE INTO residents (key, mode) VALUES (?, ?)", "bi", key, (int)residence->mode);
    else SQL_RUN(link, "DELETE FROM residents WHERE key = ?", "b", key);
}

static void write_player(SqlLink *link, const PlayerRecord *player) {
    const Account *account = &player->account;
    Span key = {account->key.bytes, PLAYER_KEY_SIZE};
    SQL_RUN(link, "REPLACE INTO accounts VALUES (?, ?, ?, ?)", "btil", key, account->name, (int)account->role,
            sqlite_account_checksum(account));
    write_residence(link, key, &player->residence);
    if (!player->has_whereabouts) return;
    Vec3 at = player->whereabouts.position;
    MoveInput stance = player->whereabouts.stance;
    SQL_RUN(link, "REPLACE INTO positions VALUES (?, ?, ?, ?, ?, ?, ?)", "bdddddi", key, at.x, at.y, at.z,
            angle_to_degrees(stance.yaw), angle_to_degrees(stance.pitch), !!(stance.keys & KEY_FLY));
}

static void keep_bag_if_damaged(SqlLink *link, const BagRecord *bag, Span key) {
    sqlite3_stmt *row = sql_query(
        link, "SELECT checksum, data, 'bags ' || lower(hex(key)) FROM bags WHERE key = ? AND creative = ?",
        "bi", key, bag->creative);
    if (!sql_row(link, row)) return;
    BagRecord old = {.key = bag->key, .creative = bag->creative};
    sql_copy(row, 1, &old.bytes);
    if (schema_bag_checksum(&old) != sqlite3_column_int64(row, 0)) {
        char what[8 + 2 * PLAYER_KEY_SIZE];
        sql_text(row, 2, what, sizeof what);
        schema_keep_aside(link, what, (ChunkPos){0}, buffer_span(&old.bytes));
    }
    buffer_free(&old.bytes);
}

static void write_bag(SqlLink *link, const BagRecord *bag) {
    Span key = {bag->key.bytes, PLAYER_KEY_SIZE};
    keep_bag_if_damaged(link, bag, key);
    if (bag->bytes.size)
        SQL_RUN(link, "REPLACE INTO bags VALUES (?, ?, ?, ?)", "bilb", key, bag->creative,
                schema_bag_checksum(bag), buffer_span(&bag->bytes));
    else SQL_RUN(link, "DELETE FROM bags WHERE key = ? AND creative = ?", "bi", key, bag->creative);
}

void sqlite_players_write(SqlLink *link, const Batch *batch) {
    for (size_t i = 0; i < batch->players.count; i++) write_player(link, &batch->players.items[i]);
    for (size_t i = 0; i < batch->bags.count; i++) write_bag(link, &batch->bags.items[i]);
    sqlite_access_write(link, &batch->access);
}
