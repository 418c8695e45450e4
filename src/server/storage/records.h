/** @file
 *  What a world stores, whatever the back end. docs/world-format.md describes each record.
 */
#pragma once

#include "server/storage/access_records.h"

enum { WORLD_FORMAT_VERSION = 6 };

/** Who makes the changes that happen by themselves. No player's name has a space. */
#define ACTOR_WORLD "the world"

/** How the actor of a rollback starts. */
#define ACTOR_ROLLBACK "a rollback"

typedef ARRAY(ChunkPos) ChunkList;

/** Fixed when the world is made. */
typedef struct WorldHeader {
    int64_t seed;
    char generator[32];
    int generator_version;
    BlockPos spawn;
} WorldHeader;

typedef struct Whereabouts {
    Vec3 position;
    MoveInput stance;
} Whereabouts;

/** The values are stored. */
typedef enum PlayMode { MODE_DEFAULT, MODE_SURVIVAL, MODE_CREATIVE } PlayMode;

/** A player's standing in this world. */
typedef struct Residence {
    PlayMode mode;
    bool has_bed;
    BlockPos bed;
} Residence;

/** How much of a record a batch writes in PostgreSQL, where other servers write the account too. */
typedef enum PlayerPart {
    PLAYER_WHOLE,
    PLAYER_RESIDENT, /**< All but the account. */
    PLAYER_WHEREABOUTS,
} PlayerPart;

typedef struct PlayerRecord {
    Account account;
    bool has_whereabouts;
    Whereabouts whereabouts;
    Residence residence;
    PlayerPart part;
} PlayerRecord;

typedef ARRAY(PlayerRecord) PlayerRecords;

/** A player's items and health in one mode. */
typedef struct BagRecord {
    PlayerKey key;
    bool creative;
    Buffer bytes; /**< In a batch, none deletes the record. */
    /* These two count only in PostgreSQL. */
    bool is_apart; /**< It belongs to this world, and no other sees it. */
    int64_t fence; /**< Of the player's lease. With 0 it is written only if no server has the player. */
} BagRecord;

typedef ARRAY(BagRecord) BagRecords;

/** The creatures and dropped items of one chunk. */
typedef struct EntityRecord {
    ChunkPos pos;
    Buffer bytes; /**< In a batch, none deletes the record. */
} EntityRecord;

/** Marks a chunk in which something is still flowing or falling, or takes the mark away. */
typedef struct RestlessRecord {
    ChunkPos pos;
    bool restless;
} RestlessRecord;

typedef struct JournalEntry {
    int64_t id;                   /**< Rises with every entry. */
    int64_t unix_ms;              /**< 0 if it is forgotten, with the actor and what was there before. */
    char actor[PLAYER_NAME_SIZE]; /**< A player's name then, "" for the console, or words such as ACTOR_WORLD.
                                   */
    bool has_key;                 /**< A player made it. */
    PlayerKey actor_key;
    Change change;
    Cell old_cell;    /**< If the box is one cell. */
    Buffer old_chunk; /**< Otherwise the whole chunk as it was, encoded. */
} JournalEntry;

typedef ARRAY(JournalEntry) Journal;

typedef struct ChunkRecord {
    ChunkPos pos;
    int64_t journal_id; /**< The bytes include the chunk's entries up to this one. */
    Buffer encoded;
} ChunkRecord;

/** The sky heights of a column of chunks. The generator and the journal can always give them again. */
typedef struct SkyRecord {
    ChunkPos column;
    int64_t journal_id; /**< They follow from the column's entries up to this one. */
    int64_t rules;      /**< A hash of what else they follow from. */
    Buffer encoded;
} SkyRecord;

/** The values are stored. */
typedef enum BlockDataKind {
    BLOCK_DATA_SIGN = 1,
    BLOCK_DATA_CHEST,
    BLOCK_DATA_FURNACE,
    BLOCK_DATA_GRAVE,
    BLOCK_DATA_MODS /**< A block may have this beside one of the others. */
} BlockDataKind;

/** What one block holds besides its cell. It lasts until another block takes that place. */
typedef struct BlockData {
    BlockPos block;
    BlockDataKind kind;
    Buffer bytes; /**< In a batch, none deletes the record. */
} BlockData;

typedef ARRAY(BlockData) BlockDataList;

enum { MOD_KEY_SIZE = 64 };

typedef struct ModKey {
    char mod[BLOCK_NAME_SIZE];
    bool has_owner; /**< Otherwise it is the mod's own, and `owner` is all zero. */
    PlayerKey owner;
    char name[MOD_KEY_SIZE];
} ModKey;

/** A value that a mod keeps for itself or for a player. */
typedef struct ModRecord {
    ModKey key;
    Buffer bytes; /**< In a batch, none deletes the record. */
} ModRecord;

typedef ARRAY(ModRecord) ModRecords;

typedef struct BlockName {
    Cell cell;
    char name[CELL_NAME_SIZE];
} BlockName;

/** Writes that land together or not at all. It owns every buffer in it. */
typedef struct Batch {
    int64_t id; /**< A batch whose id has landed is passed over, so a retry is safe. */
    bool has_header;
    WorldHeader header;
    bool has_days;
    double days; /**< See day_time.h. */
    ARRAY(BlockName) block_names;
    Journal journal;
    BlockDataList block_data; /**< Oldest first. */
    ARRAY(ChunkRecord) chunks;
    ARRAY(SkyRecord) skies;
    Buffer land_shapes;         /**< Unless empty, it replaces the stored ones. See land_shapes.h. */
    ARRAY(ChunkRecord) damaged; /**< Bytes to keep aside. */
    PlayerRecords players;
    BagRecords bags;                /**< Oldest first. */
    ARRAY(EntityRecord) entities;   /**< Oldest first. */
    ARRAY(RestlessRecord) restless; /**< Oldest first. */
    ModRecords mod_data;            /**< Oldest first. */
    AccessRecords access;
    ARRAY(PlayerKey) released; /**< Players whose leases end, after their bags are written. */
    ChunkList dropped;         /**< Chunks whose records go, so that they are generated again. */
    /** Unless 0, the commit also forgets some of the history from before this time. */
    int64_t forget_before_ms;
} Batch;

/** The time before which history is forgotten if it is kept for that many days; 0 for 0 days, which is for
 * ever. */
static inline int64_t history_start_ms(int days, int64_t now_ms) {
    return days ? MAX(now_ms - (int64_t)days * 86400000, 0) : 0;
}

bool batch_is_empty(const Batch *batch);

/** Frees the contents, and leaves the batch all zero. */
void batch_free(Batch *batch);

void journal_free(Journal *journal);

void block_data_free(BlockDataList *list);

void bag_records_free(BagRecords *bags);

void mod_records_free(ModRecords *records);
