/** @file
 *  Copies every intact row from the pages of a damaged database into a new one with the same tables. Rows are
 *  found by walking each table's tree; pages that damage has cut off from their tree are known by their rows.
 */
#pragma once

#include "server/storage/sqlite_pages.h"
#include "server/storage/world_check.h"

typedef struct Salvage {
    int64_t saved;     /**< Rows. */
    bool found_damage; /**< Even if it cost nothing. */
    Cell highest_cell; /**< That a saved row holds. */
} Salvage;

/** `target` is in a transaction, and its tables are empty. The observer's `fault` hears of each loss. Returns
 *  false only if it was cancelled. */
bool sqlite_salvage(const Pages *pages, SqlLink *target, PayloadCheck *check_payload,
                    const Observer *observer, Salvage *salvage);
