/** @file
 *  Bags in PostgreSQL. All worlds share one row for each, but for the marks of graves, which stay with their
 *  world. A bag that is apart stays there whole. The game sees the same bytes as in SQLite.
 */
#pragma once

#include "server/storage/store.h"
#include "server/storage/world_lease.h"

/** Returns the marks of graves, which come last in a character and start with their count. Returns no bytes
 * if the character has another form. */
Span shared_bags_find_marks(Span character);

/** Reads everyone's, as this world has them. One that is apart hides the shared one. */
void shared_bags_read_all(SqlLink *link, StoreSummary *summary);

/** Asks for one player's. */
SqlRows *shared_bags_ask(SqlLink *link, const PlayerKey *key, bool is_apart);

/** Reads the answer, after sql_commit_ahead(). A damaged bag is logged, kept aside and left empty. */
void shared_bags_take(SqlLink *link, const WorldLease *lease, SqlRows *rows, Buffer bags[2]);

/** Checks the player's lease, and writes the bag. It must last until sql_end(). */
void shared_bags_write(SqlLink *link, const WorldLease *lease, const BagRecord *bag);
