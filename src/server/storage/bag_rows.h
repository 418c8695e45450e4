/** @file
 *  A row of `bags` holds the marks of its owner's graves in SQLite. In PostgreSQL they lie beside it.
 */
#pragma once

#include "server/storage/sqlite_tables.h"

/** The marks of a player who has no grave. */
#define NO_GRAVE_MARKS ((Span){(const uint8_t[]){0}, 1})

/** Gives a bag other marks and a new checksum, and returns the marks that it had. Its new bytes are kept in
 *  `room`. A damaged bag is left as it is, and has none. */
Span bag_row_swap_marks(Row *row, Span marks, Buffer *room);
