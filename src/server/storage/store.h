/** @file
 *  The interface that a storage back end fills in. Every call may block. One thread may commit while any
 *  number read.
 */
#pragma once

#include "server/storage/records.h"

typedef enum StoreMode {
    STORE_READ, /**< Works beside a running server. */
    STORE_WRITE /**< Makes the world if there is none, and keeps every other writer out. */
} StoreMode;

/** The small records of a world. Free it with store_summary_free(). */
typedef struct StoreSummary {
    bool has_header; /**< False until the first batch of a new world has landed. */
    WorldHeader header;
    double days; /**< See day_time.h. */
    int64_t last_batch_id, last_journal_id;
    ARRAY(BlockName) block_names; /**< In order of cell, from 1, with no gaps. */
    PlayerRecords players;
    BagRecords bags; /**< None for a server that shares its players. See player_lease.h. */
    ChunkList restless;
    int damaged_players, damaged_bags; /**< Left out of `players` and `bags`. */
    ModRecords mod_data;
    int damaged_mod_data; /**< Left out of `mod_data`. */
    AccessRecords access;
    Buffer land_shapes;
    bool damaged_land_shapes; /**< Then they are left out. */
} StoreSummary;

typedef enum ChunkState { CHUNK_ABSENT, CHUNK_INTACT, CHUNK_DAMAGED } ChunkState;

/** A chunk, its journal and the data of its blocks, as of one moment. Free it with stored_chunk_free(). */
typedef struct StoredChunk {
    ChunkState state;
    ChunkRecord record;
    Journal journal;
    int damaged_entries; /**< Left out of `journal`. */
    BlockDataList block_data;
    int damaged_data; /**< Left out of `block_data`. */
    Buffer entities;
    bool damaged_entities; /**< Then they are left out. */
} StoredChunk;

typedef enum JournalPart {
    JOURNAL_NEWER, /**< The entries that the record lacks: all of them, unless it is intact. */
    JOURNAL_WHOLE
} JournalPart;

/** The y of chunks, rising. */
typedef ARRAY(int32_t) ChunkLevels;

/** What is stored of a column of chunks, as of one moment. Free it with stored_column_free(). */
typedef struct StoredColumn {
    SkyRecord sky;        /**< It has no bytes if it is absent or damaged, or follows other rules. */
    Journal journal;      /**< The entries that `sky` lacks, without their `old_chunk`. */
    ChunkLevels edited;   /**< Those that have any entry. */
    ChunkLevels recorded; /**< Those that have any other record, from the bottom up. */
    bool may_have_more;   /**< A damaged page has cut that list short. */
    bool is_out_of_reach; /**< The read failed for a cause that will pass. */
} StoredColumn;

typedef struct StoreCounts {
    int64_t chunks, chunk_bytes, journal_entries, block_data, kept_aside, disk_bytes;
} StoreCounts;

typedef struct Store Store;
struct Store {
    bool (*read_summary)(Store *store, StoreSummary *summary, Error *error);
    bool (*read_chunk)(Store *store, ChunkPos pos, JournalPart part, StoredChunk *chunk, Error *error);
    bool (*read_column)(Store *store, ChunkPos column, int64_t rules, StoredColumn *stored, Error *error);
    /** Once this returns true, the batch survives a crash or a power cut. */
    bool (*commit)(Store *store, const Batch *batch, Error *error);
    bool (*count)(Store *store, StoreCounts *counts, Error *error);
    /** Lists every chunk that has a record, a journal entry, block data or entities. */
    bool (*list_chunks)(Store *store, ChunkList *list, Error *error);
    /** Lists the columns of those, each once and with y = 0. Entities do not count, since they outlast the
     *  land that is trimmed from under them. */
    bool (*list_columns)(Store *store, ChunkList *list, Error *error);
    /** Lists the chunks that were ever changed, or that hold block data. */
    bool (*list_edited)(Store *store, ChunkList *list, Error *error);
    /** The same within the columns of a box, at every height. */
    bool (*list_edited_in)(Store *store, ChunkBox box, ChunkList *list, Error *error);
    /** Lists the chunks that one player has changed since a time. */
    bool (*list_edited_by)(Store *store, const PlayerKey *key, int64_t since_ms, ChunkList *list,
                           Error *error);
    /** Forgets all history from before a time, and gives free space back to the disk. Nothing else may use
     * the store meanwhile. */
    bool (*compact)(Store *store, int64_t forget_before_ms, Error *error);
    void (*close)(Store *store);
    /** True once a commit has found that the world is another's now. No later one can land. NULL if that
     *  cannot happen. Any thread may ask. */
    bool (*is_fenced_out)(Store *store);
};

/** Opens the SQLite world in `folder`. Returns NULL on failure; the caller ends with `close`. */
Store *sqlite_store_open(const char *folder, StoreMode mode, Error *error);

static inline void store_summary_free(StoreSummary *summary) {
    ARRAY_FREE(summary->block_names);
    ARRAY_FREE(summary->players);
    ARRAY_FREE(summary->restless);
    buffer_free(&summary->land_shapes);
    bag_records_free(&summary->bags);
    mod_records_free(&summary->mod_data);
    access_records_free(&summary->access);
}

static inline void stored_chunk_free(StoredChunk *chunk) {
    buffer_free(&chunk->record.encoded);
    journal_free(&chunk->journal);
    block_data_free(&chunk->block_data);
    buffer_free(&chunk->entities);
}

static inline void stored_column_free(StoredColumn *column) {
    buffer_free(&column->sky.encoded);
    journal_free(&column->journal);
    ARRAY_FREE(column->edited);
    ARRAY_FREE(column->recorded);
}
