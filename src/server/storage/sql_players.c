#include "server/storage/sql_players.h"

#include "common/base/log.h"
#include "server/storage/schema.h"
#include "server/storage/sql_access.h"

#include <sodium.h>
#include <string.h>

static Residence read_residence(SqlRows *row, int first) {
    int mode = sql_int(row, first);
    Residence residence = {.mode = mode == MODE_SURVIVAL || mode == MODE_CREATIVE ? (PlayMode)mode
                                                                                  : MODE_DEFAULT};
    residence.has_bed = !sql_is_null(row, first + 1);
    for (int a = 0; a < 3; a++) residence.bed.axis[a] = sql_int(row, first + 1 + a);
    residence.has_bed &= block_in_world(residence.bed);
    return residence;
}

static bool read_account(SqlRows *row, Account *account) {
    Span key = sql_span(row, 0);
    int role = sql_int(row, 2);
    sql_text(row, 1, account->name, sizeof account->name);
    if (key.size != PLAYER_KEY_SIZE || role < ROLE_GUEST || role > ROLE_OPERATOR) return false;
    memcpy(account->key.bytes, key.data, key.size);
    account->role = (Role)role;
    return sql_is_null(row, 3) || sql_int64(row, 3) == sql_account_checksum(account);
}

bool sql_players_read_account(SqlRows *row, Account *account) {
    if (read_account(row, account)) return true;
    log_error("the account of %s is damaged, and is left out" REPAIR_ADVICE, account->name);
    return false;
}

void sql_players_read_records(SqlLink *link, StoreSummary *summary) {
    SqlRows *row =
        sql_query(link,
                  "SELECT key, name, role, checksum, x, y, z, yaw, pitch, flying, mode, bed_x, bed_y, bed_z "
                  "FROM accounts LEFT JOIN positions USING (key) LEFT JOIN residents USING (key)",
                  "");
    while (sql_row(link, row)) {
        PlayerRecord player = {0};
        if (!sql_players_read_account(row, &player.account)) {
            summary->damaged_players++;
            continue;
        }
        Whereabouts *place = &player.whereabouts;
        player.has_whereabouts = !sql_is_null(row, 4);
        for (int a = 0; a < 3; a++) place->position.axis[a] = sql_double(row, 4 + a);
        player.has_whereabouts &= point_in_world(place->position);
        place->stance = (MoveInput){sql_int(row, 9) ? KEY_FLY : 0, angle_from_degrees(sql_double(row, 7)),
                                    angle_from_degrees(sql_double(row, 8))};
        player.residence = read_residence(row, 10);
        ARRAY_PUSH(summary->players, player);
    }
}

bool sql_players_read_bag(SqlRows *row, BagRecord *bag) {
    *bag = (BagRecord){.creative = sql_int(row, 1)};
    sql_access_read_key(row, 0, &bag->key);
    sql_copy(row, 3, &bag->bytes);
    if (schema_bag_checksum(bag) == sql_int64(row, 2)) return true;
    char name[PLAYER_NAME_SIZE];
    sql_text(row, 4, name, sizeof name);
    log_error("the bag of %s is damaged, and is left out" REPAIR_ADVICE, *name ? name : "an unknown player");
    return false;
}

static void read_bags(SqlLink *link, StoreSummary *summary) {
    SqlRows *row = sql_query(
        link, "SELECT key, creative, bags.checksum, data, name FROM bags LEFT JOIN accounts USING (key)", "");
    for (BagRecord bag; sql_row(link, row);) {
        if (sql_players_read_bag(row, &bag)) {
            ARRAY_PUSH(summary->bags, bag);
            continue;
        }
        summary->damaged_bags++;
        buffer_free(&bag.bytes);
    }
}

void sql_players_read(SqlLink *link, StoreSummary *summary) {
    sql_players_read_records(link, summary);
    read_bags(link, summary);
    sql_access_read(link, &summary->access);
}

void sql_players_write_residence(SqlLink *link, const PlayerRecord *player) {
    Span key = key_span(&player->account.key);
    const Residence *residence = &player->residence;
    BlockPos bed = residence->bed;
    if (residence->has_bed)
        sql_replace(link, "residents", "key", "mode, bed_x, bed_y, bed_z", "biiii", key, (int)residence->mode,
                    bed.x, bed.y, bed.z);
    else sql_run(link, "DELETE FROM residents WHERE key = ?", "b", key);
    if (!residence->has_bed && residence->mode)
        sql_run(link, "INSERT INTO residents (key, mode) VALUES (?, ?)", "bi", key, (int)residence->mode);
}

void sql_players_write_whereabouts(SqlLink *link, const PlayerRecord *player) {
    if (!player->has_whereabouts) return;
    Vec3 at = player->whereabouts.position;
    MoveInput stance = player->whereabouts.stance;
    sql_replace(link, "positions", "key", "x, y, z, yaw, pitch, flying", "bdddddi",
                key_span(&player->account.key), at.x, at.y, at.z, angle_to_degrees(stance.yaw),
                angle_to_degrees(stance.pitch), !!(stance.keys & KEY_FLY));
}

static void write_player(SqlLink *link, const PlayerRecord *player) {
    const Account *account = &player->account;
    sql_replace(link, "accounts", "key", "name, role, checksum", "btil", key_span(&account->key),
                account->name, (int)account->role, sql_account_checksum(account));
    sql_players_write_residence(link, player);
    sql_players_write_whereabouts(link, player);
}

void sql_players_keep_bag_aside(SqlLink *link, const BagRecord *damaged) {
    char what[8 + 2 * PLAYER_KEY_SIZE] = "bags ";
    sodium_bin2hex(what + 5, sizeof what - 5, damaged->key.bytes, PLAYER_KEY_SIZE);
    schema_keep_aside(link, what, (ChunkPos){0}, buffer_span(&damaged->bytes));
}

void sql_players_keep_bag_if_damaged(SqlLink *link, SqlRows *row, const void *context) {
    const BagRecord *bag = context;
    if (!sql_row(link, row)) return;
    BagRecord old = {.key = bag->key, .creative = bag->creative};
    sql_copy(row, 1, &old.bytes);
    if (schema_bag_checksum(&old) != sql_int64(row, 0)) sql_players_keep_bag_aside(link, &old);
    buffer_free(&old.bytes);
}

static void write_bag(SqlLink *link, const BagRecord *bag) {
    Span key = key_span(&bag->key);
    sql_then(link,
             sql_query(link, "SELECT checksum, data FROM bags WHERE key = ? AND creative = ?", "bi", key,
                       bag->creative),
             sql_players_keep_bag_if_damaged, bag);
    if (bag->bytes.size)
        sql_replace(link, "bags", "key, creative", "checksum, data", "bilb", key, bag->creative,
                    schema_bag_checksum(bag), buffer_span(&bag->bytes));
    else sql_run(link, "DELETE FROM bags WHERE key = ? AND creative = ?", "bi", key, bag->creative);
}

void sql_players_write(SqlLink *link, const Batch *batch) {
    for (size_t i = 0; i < batch->players.count; i++) write_player(link, &batch->players.items[i]);
    for (size_t i = 0; i < batch->bags.count; i++) write_bag(link, &batch->bags.items[i]);
    sql_access_write(link, &batch->access);
}
