/** @file
 *  Brings the accounts, names, rulings and bags of a world into a PostgreSQL database that may have players
 *  already. They are gathered in tables of the new world's schema, and then merged with the shared ones. All
 *  runs within one transaction, in which that schema is the one where names are looked up.
 */
#pragma once

#include "server/storage/observer.h"
#include "server/storage/sqlite_tables.h"

/** Whose version stands where the two differ. A name always stays with its holder in the database. */
typedef enum ClashChoice { CLASH_REFUSE, CLASH_KEEP_DATABASE, CLASH_TAKE_SOURCE } ClashChoice;

typedef struct PlayerImport {
    SqlLink *link;
    int world_id;
    bool is_creative;
    Buffer bag;
    int64_t clashes, new_players, new_staff; /**< The last are the moderators and operators among them. */
} PlayerImport;

/** The caller ends with player_import_free(). */
PlayerImport player_import_begin(SqlLink *link, int world_id, bool is_creative);

/** Returns false for a row of a table that is the world's own. */
bool player_import_take(PlayerImport *import, const Row *row);

/** Tells the observer of each clash. If there is one, CLASH_REFUSE fails the transaction, as does a bag that
 *  is to be written while its owner is on a server. Changes to accounts wait from here until the commit. */
void player_import_merge(PlayerImport *import, ClashChoice choice, const Observer *observer);

/** Drops what was gathered. */
void player_import_end(PlayerImport *import);

void player_import_free(PlayerImport *import);
