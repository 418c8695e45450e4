#include "client/game/client_world.h"

static Cell cell_at(void *context, BlockPos block) {
    const ClientWorld *world = context;
    const HeldChunk *chunk = chunk_map_get(&world->chunks, block_chunk(block));
    return chunk ? chunk_get(chunk->cells, block_local(block)) : CELL_UNLOADED;
}

ClientWorld *client_world_create(void) {
    ClientWorld *world = mem_alloc(sizeof *world);
    world->registry = registry_create();
    world->view = (WorldView){world->registry, cell_at, world};
    world->air = held_chunk_create(chunk_create(CELL_AIR), world->registry);
    return world;
}

void client_world_destroy(ClientWorld *world) {
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&world->chunks, &cursor));)
        held_chunk_release(slot->value);
    for (size_t cursor = 0; (slot = chunk_map_next(&world->columns, &cursor));) free(slot->value);
    held_chunk_release(world->air);
    chunk_map_free(&world->chunks);
    chunk_map_free(&world->columns);
    chunk_codec_free(&world->codec);
    ARRAY_FREE(world->predictions);
    ARRAY_FREE(world->updates);
    registry_destroy(world->registry);
    free(world);
}

static bool masks_differ(const Chunk *cells, const Registry *before, const Registry *after) {
    for (int i = 0; i < cells->palette_count; i++) {
        const BlockType *was = registry_block(before, cells->palette[i]),
                        *is = registry_block(after, cells->palette[i]);
        if (block_is_opaque(was) != block_is_opaque(is) || block_closed_faces(was) != block_closed_faces(is))
            return true;
    }
    return false;
}

void client_world_set_registry(ClientWorld *world, Registry *registry) {
    ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = (ChunkMapSlot *)chunk_map_next(&world->chunks, &cursor));) {
        HeldChunk *held = slot->value;
        if (!masks_differ(held->cells, world->registry, registry)) continue;
        slot->value = held_chunk_create(chunk_copy(held->cells), registry);
        held_chunk_release(held);
    }
    if (world->registry != world->lent) registry_destroy(world->registry);
    world->view.registry = world->registry = registry;
}

const Registry *client_world_lend_registry(ClientWorld *world) { return world->lent = world->registry; }

void client_world_end_loan(ClientWorld *world) {
    if (world->lent != world->registry) registry_destroy(world->lent);
    world->lent = NULL;
}

static void note(ClientWorld *world, WorldUpdate update) {
    if (world->tracks_updates) ARRAY_PUSH(world->updates, update);
}

static HeldColumn *column_of(ClientWorld *world, ChunkPos pos) {
    HeldColumn *column = chunk_map_get(&world->columns, chunk_column(pos));
    if (!column) chunk_map_put(&world->columns, chunk_column(pos), column = mem_alloc(sizeof *column));
    return column;
}

static void hold(ClientWorld *world, ChunkPos pos, HeldChunk *chunk, LocalBox box) {
    HeldChunk *old = chunk_map_get(&world->chunks, pos);
    if (!old) column_of(world, pos)->chunk_count++;
    held_chunk_release(old);
    chunk_map_put(&world->chunks, pos, chunk);
    note(world, (WorldUpdate){.pos = pos, .box = box});
}

/* Installs `cells`, in which `box` is fresh from the server, with the predictions laid over it. */
static void install(ClientWorld *world, ChunkPos pos, Chunk *cells, LocalBox box) {
    for (int overlay = 0; overlay < 2; overlay++)
        for (size_t i = 0; i < world->predictions.count; i++) {
            PredictedEdit *edit = &world->predictions.items[i];
            Change change = change_of_block(edit->block, edit->predicted);
            if (!chunk_pos_equal(change.chunk, pos) || !local_box_contains(box, change.box.min)) continue;
            if (overlay) chunk_fill(cells, change.box, change.cell);
            else edit->confirmed = chunk_get(cells, change.box.min);
        }
    hold(world, pos, held_chunk_create(cells, world->registry), box);
}

void client_world_put_chunk(ClientWorld *world, ChunkPos pos, Chunk *cells) {
    install(world, pos, cells, WHOLE_CHUNK);
}

bool client_world_receive_chunk(ClientWorld *world, ChunkPos pos, Span encoded, Error *error) {
    Chunk *cells = chunk_decode(&world->codec, encoded, error);
    if (!cells) return FAIL(error, "a broken chunk: %s", error->text);
    client_world_put_chunk(world, pos, cells);
    return true;
}

static void reinstall(ClientWorld *world, Change change) {
    const HeldChunk *held = chunk_map_get(&world->chunks, change.chunk);
    if (!held) return;
    Chunk *cells = chunk_copy(held->cells);
    chunk_fill(cells, change.box, change.cell);
    install(world, change.chunk, cells, change.box);
}

void client_world_receive_change(ClientWorld *world, Change change) {
    /* The echo of the player's own edit lies under its prediction, so nothing that shows has changed. */
    bool is_covered = false;
    for (size_t i = 0; local_box_is_one_cell(change.box) && i < world->predictions.count; i++) {
        PredictedEdit *edit = &world->predictions.items[i];
        if (!block_equal(edit->block, chunk_block(change.chunk, change.box.min))) continue;
        edit->confirmed = change.cell;
        is_covered = true;
    }
    if (!is_covered) reinstall(world, change);
}

void client_world_receive_sky(ClientWorld *world, ChunkPos column, const SkyHeights *sky) {
    int32_t lowest = INT32_MAX;
    for (size_t i = 0; i < COUNT_OF(sky->y); i++) lowest = MIN(lowest, sky->y[i]);
    HeldColumn *held = column_of(world, column);
    held->sky = *sky;
    held->lowest_sky = lowest;
    note(world, (WorldUpdate){.pos = chunk_column(column), .is_sky = true});
}

void client_world_unload(ClientWorld *world, ChunkPos pos) {
    HeldChunk *old = chunk_map_remove(&world->chunks, pos);
    if (!old) return;
    held_chunk_release(old);
    note(world, (WorldUpdate){.pos = pos, .box = WHOLE_CHUNK});
    if (--column_of(world, pos)->chunk_count) return;
    free(chunk_map_remove(&world->columns, chunk_column(pos)));
    note(world, (WorldUpdate){.pos = chunk_column(pos), .is_sky = true});
}

void client_world_receive_notice(ClientWorld *world, const LandNotice *notice) {
    for (uint32_t i = 0; i < notice->unload_count; i++) client_world_unload(world, notice->chunks[i]);
    for (uint32_t i = 0; i < notice->air_count; i++) {
        ChunkPos pos = notice->chunks[notice->unload_count + i];
        if (world->predictions.count) client_world_put_chunk(world, pos, chunk_create(CELL_AIR));
        else hold(world, pos, held_chunk_retain(world->air), WHOLE_CHUNK);
    }
    world->settled_distance = (int)notice->settled_distance;
}

static const PredictedEdit *prediction_at(const ClientWorld *world, BlockPos block) {
    for (size_t i = 0; i < world->predictions.count; i++)
        if (block_equal(world->predictions.items[i].block, block)) return &world->predictions.items[i];
    return NULL;
}

void client_world_predict(ClientWorld *world, uint32_t sequence, BlockPos block, Cell cell) {
    const PredictedEdit *earlier = prediction_at(world, block);
    Cell confirmed = earlier ? earlier->confirmed : cell_at(world, block);
    ARRAY_PUSH(world->predictions, (PredictedEdit){sequence, block, cell, confirmed});
    reinstall(world, change_of_block(block, confirmed));
}

void client_world_settle(ClientWorld *world, uint32_t sequence) {
    for (size_t i = world->predictions.count; i-- > 0;) {
        PredictedEdit edit = world->predictions.items[i];
        if (edit.sequence != sequence) continue;
        ARRAY_REMOVE(world->predictions, i, 1);
        if (edit.confirmed != cell_at(world, edit.block) || prediction_at(world, edit.block))
            reinstall(world, change_of_block(edit.block, edit.confirmed));
    }
}
