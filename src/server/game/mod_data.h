/** @file
 *  What mods store: bytes under a key, for the mod itself, for a player or for a block. Each change goes
 *  straight into the writer's batch. Nothing here asks whether a mod exists, so its data outlasts it.
 */
#pragma once

#include "server/game/game.h"

enum {
    MOD_VALUE_MAX = 64 << 10,
    MOD_TOTAL_MAX = 32 << 20, /**< Of one mod's own values and its players'. */
    BLOCK_RECORD_MAX = 64 << 10,
    CHUNK_RECORDS_MAX = 4 << 20,
};

/** The caller frees it with mod_data_destroy(). */
ModData *mod_data_create(const StoreSummary *summary);

void mod_data_destroy(ModData *data);

/** Returns the first record of the same mod and owner whose key is not below this one, or NULL. `skip` passes
 *  over that many. It lasts until the next change. */
const ModRecord *mod_data_seek(const ModData *data, const ModKey *key, size_t skip);

/** No bytes remove it. It fails if the mod would have too much. */
bool mod_data_set(Game *game, const ModKey *key, Span value, Error *error);

/** Exchanges all that is stored for two players. */
void mod_data_swap_owners(Game *game, const PlayerKey *a, const PlayerKey *b);

/** One value in a block's record, which holds its timer and the values of every mod. */
typedef struct BlockValue {
    char mod[BLOCK_NAME_SIZE], key[MOD_KEY_SIZE];
    Span bytes;
} BlockValue;

/** It is empty if the block has none or is not loaded, and lasts until the next change or tick. */
Span block_record_of(Game *game, BlockPos block);

/** When the timer is due, by game_time_ms(), or 0. */
int64_t block_record_due_ms(Span record);

/** Returns a reader for block_record_next(). */
Reader block_record_values(Span record);

bool block_record_next(Reader *values, BlockValue *value);

/** Both need a ready chunk. No bytes remove a value; one that would pass a limit is refused. */
bool block_record_set_value(Game *game, BlockPos block, const BlockValue *value, Error *error);
void block_record_set_due(Game *game, BlockPos block, int64_t due_ms);
