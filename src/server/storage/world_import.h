/** @file
 *  Writes a whole world into PostgreSQL in one transaction, beside the servers that use the database.
 */
#pragma once

#include "server/storage/player_import.h"
#include "server/storage/world_reader.h"

typedef struct ImportOrder {
    const char *url, *name;
    bool is_creative;
    const uint8_t *secret; /**< The server's key, or NULL if the world has none yet. */
    /** A world of that name is refused if this is NULL. Otherwise it is kept, under this, the time and its
     *  name. */
    const char *aside_label;
    ClashChoice choice;
    Observer observer;
} ImportOrder;

typedef struct ImportResult {
    bool name_is_taken; /**< The cause of a failure, like `clashes` with CLASH_REFUSE. */
    int64_t clashes, new_players, new_staff;
    char aside[PLAYER_NAME_SIZE]; /**< The new name of the world that was there, or "". */
} ImportResult;

/** A world that a server or a tool holds is never replaced. */
bool world_import(WorldReader *source, const ImportOrder *order, ImportResult *result, Error *error);
