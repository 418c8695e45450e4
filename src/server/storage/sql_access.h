/** @file
 *  The tables that hold AccessRecords. All functions run within a transaction.
 */
#pragma once

#include "server/storage/access_records.h"
#include "server/storage/sql_link.h"

#define RULING_COLUMNS "kind, subject_kind, subject, player, author, reason, since_ms, until_ms, checksum"

static inline Span key_span(const PlayerKey *key) { return (Span){key->bytes, PLAYER_KEY_SIZE}; }

void sql_access_read(SqlLink *link, AccessRecords *records);

void sql_access_write(SqlLink *link, const AccessRecords *records);

bool sql_access_read_key(SqlRows *row, int column, PlayerKey *key);

/** Reads all the rows, which have the columns key, name and checksum. */
void sql_access_read_names(SqlLink *link, SqlRows *row, AccessRecords *records);

/** From RULING_COLUMNS. Returns false if it is damaged. */
bool sql_access_read_ruling(SqlRows *row, Ruling *ruling);

int64_t sql_account_checksum(const Account *account);

/** That of a former name. */
int64_t sql_name_checksum(const PlayerKey *key, const char *name);
