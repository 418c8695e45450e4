/** @file
 *  Writes the accounts and names that the worlds in PostgreSQL share. All run within a transaction that has
 *  taken a revision.
 */
#pragma once

#include "server/storage/access_records.h"
#include "server/storage/sql_link.h"

/** For a server, whose picture may be a moment old. It never fails: a change that comes too late is left
 *  out, and the server hears how the account stands. */
void shared_names_change(SqlLink *link, const AccountChange *change);

/** For a tool. These two fail if the name is another key's. */
void shared_names_write_account(SqlLink *link, const Account *account);
void shared_names_write_former(SqlLink *link, const FormerName *former);
