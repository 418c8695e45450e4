/** @file
 *  The tables of the SQLite store that hold AccessRecords. Both run within a transaction.
 */
#pragma once

#include "server/storage/access_records.h"
#include "server/storage/sqlite_link.h"

void sqlite_access_read(SqlLink *link, AccessRecords *records);

void sqlite_access_write(SqlLink *link, const AccessRecords *records);

int64_t sqlite_account_checksum(const Account *account);
