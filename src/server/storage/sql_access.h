/** @file
 *  The tables that hold AccessRecords. Both run within a transaction.
 */
#pragma once

#include "server/storage/access_records.h"
#include "server/storage/sql_link.h"

void sql_access_read(SqlLink *link, AccessRecords *records);

void sql_access_write(SqlLink *link, const AccessRecords *records);

int64_t sql_account_checksum(const Account *account);
