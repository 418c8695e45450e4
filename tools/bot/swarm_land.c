#include "swarm_land.h"

#include "common/protocol/land_notice.h"

#include <string.h>

/* By then the list takes about as much room as the cells. */
enum { CHANGES_KEPT_MAX = 512 };

typedef struct SharedBytes {
    size_t holders, size;
    uint8_t data[];
} SharedBytes;

/* Either `cells`, or `bytes` and the changes that have come since. */
typedef struct LandChunk {
    Chunk *cells;
    SharedBytes *bytes;
    ARRAY(Change) changes;
} LandChunk;

/* Stands for every chunk that came as air and has not changed. */
static const LandChunk AIR = {.cells = &(Chunk){.palette_count = 1, .palette = (Cell[]){CELL_AIR}}};

static SharedBytes *share(LandPool *pool, ChunkPos pos, Span encoded) {
    SharedBytes *bytes = chunk_map_get(&pool->newest, pos);
    if (!bytes || bytes->size != encoded.size || !encoded.size ||
        memcmp(bytes->data, encoded.data, encoded.size) != 0) {
        bytes = mem_alloc(sizeof *bytes + encoded.size);
        bytes->size = encoded.size;
        if (encoded.size) memcpy(bytes->data, encoded.data, encoded.size);
        chunk_map_put(&pool->newest, pos, bytes);
    }
    bytes->holders++;
    return bytes;
}

static void drop_bytes(LandPool *pool, ChunkPos pos, LandChunk *chunk) {
    SharedBytes *bytes = chunk->bytes;
    chunk->bytes = NULL;
    ARRAY_FREE(chunk->changes);
    if (!bytes || --bytes->holders) return;
    if (chunk_map_get(&pool->newest, pos) == bytes) chunk_map_remove(&pool->newest, pos);
    free(bytes);
}

static void decode(Land *land, ChunkPos pos, LandChunk *chunk) {
    Error error;
    chunk->cells = chunk_decode(&land->pool->codec, (Span){chunk->bytes->data, chunk->bytes->size}, &error);
    land->is_broken |= !chunk->cells;
    if (!chunk->cells) chunk->cells = chunk_create(CELL_AIR);
    for (size_t i = 0; i < chunk->changes.count; i++)
        chunk_fill(chunk->cells, chunk->changes.items[i].box, chunk->changes.items[i].cell);
    drop_bytes(land->pool, pos, chunk);
}

static ChunkPeek *recent_slot(Land *land, BlockPos block) {
    return &land->recent[chunk_peek_turn(block.x, 2) + chunk_peek_turn(block.y, 2) * 2 +
                         chunk_peek_turn(block.z, 2) * 4];
}

static void forget_recent(Land *land, ChunkPos pos) {
    ChunkPeek *recent = recent_slot(land, chunk_origin(pos));
    if (block_equal(recent->origin, chunk_origin(pos))) *recent = (ChunkPeek){0};
}

__attribute__((noinline)) static Cell read_afresh(Land *land, BlockPos block) {
    ChunkPos pos = block_chunk(block);
    LandChunk *chunk = chunk_map_get(&land->chunks, pos);
    if (!chunk) return CELL_UNLOADED;
    if (!chunk->cells) decode(land, pos, chunk);
    *recent_slot(land, block) = chunk_peek_of(pos, chunk->cells);
    return chunk_get(chunk->cells, block_local(block));
}

static Cell cell_at(void *context, BlockPos block) {
    Land *land = context;
    for (size_t i = land->pending.count; i-- > 0;) {
        const EditPlan *plan = &land->pending.items[i].plan;
        for (int j = 0; j < plan->count; j++)
            if (block_equal(plan->cells[j].block, block)) return plan->cells[j].cell;
    }
    Cell cell;
    return chunk_peek_read(recent_slot(land, block), block, &cell) ? cell : read_afresh(land, block);
}

void land_expect(Land *land, Vec3 feet) {
    BlockPos block = block_at(feet);
    chunk_peek_expect(recent_slot(land, block), block);
}

static void destroy_chunk(Land *land, ChunkPos pos, LandChunk *chunk) {
    if (!chunk || chunk == &AIR) return;
    drop_bytes(land->pool, pos, chunk);
    chunk_destroy(chunk->cells);
    free(chunk);
}

/* Puts a chunk, or for NULL nothing, in the place of the last. */
static void replace(Land *land, ChunkPos pos, const LandChunk *chunk) {
    forget_recent(land, pos);
    destroy_chunk(land, pos, chunk_map_remove(&land->chunks, pos));
    if (chunk) chunk_map_put(&land->chunks, pos, (LandChunk *)chunk);
}

void land_pool_free(LandPool *pool) {
    chunk_map_free(&pool->newest);
    chunk_codec_free(&pool->codec);
}

void land_open(Land *land, LandPool *pool) { *land = (Land){pool, .view = {NULL, cell_at, land}}; }

void land_free(Land *land) {
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&land->chunks, &cursor));)
        destroy_chunk(land, slot->pos, slot->value);
    chunk_map_free(&land->chunks);
    ARRAY_FREE(land->pending);
}

void land_receive_chunk(Land *land, ChunkPos pos, Span encoded) {
    LandChunk *chunk = mem_alloc(sizeof *chunk);
    chunk->bytes = share(land->pool, pos, encoded);
    replace(land, pos, chunk);
}

void land_receive_change(Land *land, Change change) {
    LandChunk *chunk = chunk_map_get(&land->chunks, change.chunk);
    if (!chunk) return;
    forget_recent(land, change.chunk);
    if (chunk == &AIR) {
        chunk = mem_duplicate(&(LandChunk){.cells = chunk_create(CELL_AIR)}, sizeof *chunk);
        replace(land, change.chunk, chunk);
    }
    if (chunk->changes.count == CHANGES_KEPT_MAX) decode(land, change.chunk, chunk);
    if (chunk->cells) chunk_fill(chunk->cells, change.box, change.cell);
    else ARRAY_PUSH(chunk->changes, change);
}

void land_receive_notice(Land *land, Span bytes) {
    LandNotice notice;
    if (!land_notice_decode(bytes, &notice)) {
        land->is_broken = true;
        return;
    }
    for (uint32_t i = 0; i < notice.unload_count + notice.air_count; i++)
        replace(land, notice.chunks[i], i < notice.unload_count ? NULL : &AIR);
}
