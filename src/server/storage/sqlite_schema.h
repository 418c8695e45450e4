/** @file
 *  The tables of a world file, and their version.
 */
#pragma once

#include "server/storage/schema.h"
#include "server/storage/sqlite_link.h"

/** Checks that the file is a world of a format that this build knows, without changing it. A file with
 *  no tables yet passes, as format 0. */
bool schema_check(SqlLink *link, int *format, Error *error);

/** Sets a connection up for durable writes, and brings the tables from `format` up to date. */
bool schema_prepare_writer(SqlLink *link, int format, Error *error);
