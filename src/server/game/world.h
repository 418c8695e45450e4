/** @file
 *  The chunks that the server has in memory. They load on workers and stay encoded until a cell is read. A
 * few seconds after one was last wanted it is dropped, or only encoded again if a client holds it. A chunk
 * loads after its column (see sky.h), so that the sky heights never miss a change. One thread owns the world.
 */
#pragma once

#include "common/base/jobs.h"
#include "common/world/world_view.h"
#include "server/storage/writer.h"
#include "server/worldgen/generator.h"

typedef struct World World;
typedef struct Sky Sky;
typedef struct Openings Openings;

/** What a world works with. All of it must outlive the world. */
typedef struct WorldParts {
    Registry *registry;
    const Generator *generator;
    Store *store;
    Writer *writer;
    JobPool *jobs;
    int64_t last_journal_id;
    int history_days;    /**< 0 is for ever. */
    struct Fleet *fleet; /**< NULL unless the store is in a database that servers share. */
} WorldParts;

typedef enum Presence {
    PRESENCE_LOADING,
    PRESENCE_READY,
    PRESENCE_UNREADABLE /**< The store failed. The chunk is left alone, and tried again later. */
} Presence;

/** The caller frees it with world_destroy(). */
World *world_create(WorldParts parts);

/** Puts every changed chunk into the writer's batch, and frees the world. No job may be pending. */
void world_destroy(World *world);

/** Starts to load a chunk, or keeps it loaded for a while longer. Urgent ones go first. */
Presence world_want(World *world, ChunkPos pos, bool urgent);

/** Wants every chunk that a box touches, urgently. They are ready only if all are. */
Presence world_want_box(World *world, BlockBox box);

/** Keeps a ready chunk wanted until as many calls of world_unpin(). */
void world_pin(World *world, ChunkPos pos);

void world_unpin(World *world, ChunkPos pos);

/** Keeps a ready chunk, at least as bytes, until as many calls of world_release(). Its openings last as long,
 *  and the watchers of its column are told when they grow. */
const Openings *world_hold(World *world, ChunkPos pos);

void world_release(World *world, ChunkPos pos);

/** Gives the held chunks whose openings are behind their changes, and returns how many there are. */
size_t world_stale_openings(const World *world, const ChunkPos **chunks);

/** Counts the times that the openings of a held chunk have grown. */
uint64_t world_grown_count(const World *world);

/** Gives the chunk of one of those times, numbered from 0. Returns false if it is too long ago. */
bool world_grown_chunk(const World *world, uint64_t number, ChunkPos *pos);

/** True if a ready chunk is known to be all air. */
bool world_is_air(World *world, ChunkPos pos);

/** True if a chunk is loaded or loading, so that wanting it starts nothing. */
bool world_holds(const World *world, ChunkPos pos);

/** True for the first to ask, if a ready chunk had to be generated when it was loaded. */
bool world_take_generated(World *world, ChunkPos pos);

/** The bytes of a ready chunk. They last until the next change or tick. */
Span world_encoded(World *world, ChunkPos pos);

/** The cells of a ready chunk. They last until the next change or tick. */
const Chunk *world_cells(World *world, ChunkPos pos);

/** Each starts to fetch from memory what a body at `feet` will read. The second needs what the first fetches,
 *  so a loop over many bodies calls them two turns and one turn ahead. */
void world_expect_chunk(World *world, Vec3 feet);
void world_expect_cells(World *world, Vec3 feet);

const WorldView *world_view(const World *world);

/** See sky.h. */
Sky *world_sky(const World *world);

/** Changes a ready chunk and adds the change to the writer's batch. `actor` is as in JournalEntry, and
 *  `key` is that player's or NULL. Returns false if the cells already had that value. */
bool world_change(World *world, Change change, const char *actor, const PlayerKey *key);

/** Has `changed` called for each later change to a chunk. NULL ends that. */
void world_watch(World *world, void (*changed)(void *context, ChunkPos pos), void *context);

/** History from before this time is forgotten, or about to be. 0 if none ever is. */
int64_t world_history_start_ms(const World *world);

/** The data of the blocks of a ready chunk. It lasts until the next change or tick. */
const BlockDataList *world_block_data(World *world, ChunkPos pos);

/** Sets the data of a block in a ready chunk, and adds it to the writer's batch. No bytes remove it. */
void world_set_block_data(World *world, BlockPos block, BlockDataKind kind, Span bytes);

/** The stored creatures and dropped items of a ready chunk. They last until they are next set. */
Span world_entities(World *world, ChunkPos pos);

/** Replaces those, and adds them to the writer's batch if they differ. */
void world_set_entities(World *world, ChunkPos pos, Span bytes);

/** Does a bounded part of what changes leave to be worked out: sky heights and openings. */
void world_advance(World *world);

/** Takes note that the registry has changed. No worker may be running. */
void world_adopt_content(World *world);

/** Rewrites chunks that changed a while ago, and drops those that nobody wants. */
void world_tick(World *world);

size_t world_loaded_count(const World *world);
