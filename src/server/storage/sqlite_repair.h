/** @file
 *  Makes a sound database of all that is intact in a damaged one, which it only reads.
 */
#pragma once

#include "server/storage/world_check.h"

typedef struct RepairResult {
    int64_t saved; /**< Records. */
    bool found_damage;
    bool has_header; /**< Otherwise the new world still needs its seed. */
} RepairResult;

/** Nobody may be using the world in `from`, and `to` is a folder with no world. The observer's `fault` hears
 *  of each thing that is lost. */
bool sqlite_repair(const char *from, const char *to, PayloadCheck *check_payload, const Observer *observer,
                   RepairResult *result, Error *error);
