#include "server/game/chunk_loader.h"

#include "common/base/log.h"
#include "common/base/world_files.h"

bool chunk_load_cells(Store *store, const Generator *generator, ChunkCodec *codec, ChunkPos pos,
                      LoadedChunk *loaded, Chunk **cells, Error *error) {
    *loaded = (LoadedChunk){.record.pos = pos};
    StoredChunk stored;
    bool ok = store->read_chunk(store, pos, JOURNAL_NEWER, &stored, error);
    Chunk *chunk = NULL;
    if (ok && stored.state == CHUNK_INTACT) {
        chunk = chunk_decode(codec, buffer_span(&stored.record.encoded), error);
        if (!chunk) {
            stored_chunk_free(&stored);
            ok = store->read_chunk(store, pos, JOURNAL_WHOLE, &stored, error);
        }
    }
    if (!ok) {
        stored_chunk_free(&stored);
        return false;
    }

    loaded->damaged_entries = stored.damaged_entries;
    loaded->block_data = stored.block_data;
    loaded->damaged_data = stored.damaged_data;
    loaded->entities = stored.entities;
    loaded->damaged_entities = stored.damaged_entities;
    loaded->was_damaged = !chunk && stored.state != CHUNK_ABSENT;
    loaded->was_generated = !chunk;
    loaded->needs_saving = !chunk || stored.journal.count;
    *(chunk ? &loaded->record : &loaded->damaged) = stored.record;
    if (!chunk) chunk = generator_make(generator, pos);
    for (size_t i = 0; i < stored.journal.count; i++) {
        const JournalEntry *entry = &stored.journal.items[i];
        chunk_fill(chunk, entry->change.box, entry->change.cell);
        loaded->record.journal_id = entry->id;
    }
    if (loaded->needs_saving) {
        buffer_truncate(&loaded->record.encoded, 0);
        chunk_encode(codec, chunk, &loaded->record.encoded);
    }
    journal_free(&stored.journal);
    *cells = chunk;
    return true;
}

bool chunk_load(Store *store, const Generator *generator, ChunkCodec *codec, ChunkPos pos,
                LoadedChunk *loaded, Error *error) {
    Chunk *cells = NULL;
    bool ok = chunk_load_cells(store, generator, codec, pos, loaded, &cells, error);
    chunk_destroy(cells);
    return ok;
}

ChunkRecord chunk_record_copy(const ChunkRecord *record) {
    ChunkRecord copy = {.pos = record->pos, .journal_id = record->journal_id};
    buffer_append(&copy.encoded, record->encoded.data, record->encoded.size);
    return copy;
}

void loaded_chunk_save(const LoadedChunk *loaded, Batch *batch) {
    ChunkPos pos = loaded->record.pos;
    if (loaded->was_damaged) {
        log_error(
            "chunk %d %d %d is damaged; what can be read is kept aside, and it is rebuilt from the generator and its history",
            pos.x, pos.y, pos.z);
        if (loaded->damaged.encoded.size) ARRAY_PUSH(batch->damaged, chunk_record_copy(&loaded->damaged));
    }
    if (loaded->damaged_entries)
        log_error("%d changes to chunk %d %d %d are damaged, and are left out" REPAIR_ADVICE,
                  loaded->damaged_entries, pos.x, pos.y, pos.z);
    if (loaded->damaged_data)
        log_error("the data of %d blocks in chunk %d %d %d is damaged, and is left out" REPAIR_ADVICE,
                  loaded->damaged_data, pos.x, pos.y, pos.z);
    if (loaded->damaged_entities)
        log_error(
            "the creatures and dropped items of chunk %d %d %d are damaged, and are left out" REPAIR_ADVICE,
            pos.x, pos.y, pos.z);
    if (loaded->needs_saving) ARRAY_PUSH(batch->chunks, chunk_record_copy(&loaded->record));
}

void loaded_chunk_free(LoadedChunk *loaded) {
    buffer_free(&loaded->record.encoded);
    buffer_free(&loaded->damaged.encoded);
    block_data_free(&loaded->block_data);
    buffer_free(&loaded->entities);
}
