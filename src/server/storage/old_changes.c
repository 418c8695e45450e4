#include "server/storage/old_changes.h"

#include "common/world/patch.h"

void old_changes_absorb(ChunkRecord *record, const JournalEntry *entries, size_t count) {
    Journal earlier = {0};
    old_changes_expand(record, &earlier);
    Patch *patch = patch_create();
    for (size_t i = 0; i < earlier.count + count; i++) {
        const JournalEntry *entry = i < earlier.count ? &earlier.items[i] : &entries[i - earlier.count];
        patch_fill(patch, entry->change.box, entry->change.cell);
        record->journal_id = entry->id;
    }
    ChangeList changes = {0};
    patch_take_changes(patch, record->pos, &changes);
    buffer_truncate(&record->encoded, 0);
    for (size_t i = 0; i < changes.count; i++) {
        LocalBox box = changes.items[i].box;
        buffer_put(&record->encoded, (uint64_t)cell_index(box.min.x, box.min.y, box.min.z), 2);
        buffer_put(&record->encoded, (uint64_t)cell_index(box.max.x, box.max.y, box.max.z), 2);
        buffer_put(&record->encoded, changes.items[i].cell, 2);
    }
    ARRAY_FREE(changes);
    free(patch);
    journal_free(&earlier);
}

bool old_changes_expand(const ChunkRecord *record, Journal *journal) {
    enum { CHANGE_BYTES = 6 };
    size_t count = record->encoded.size / CHANGE_BYTES, count_before = journal->count;
    if (record->encoded.size % CHANGE_BYTES || count > CHUNK_CELLS) return false;
    Reader reader = {.rest = buffer_span(&record->encoded)};
    while (count--) {
        int low = (int)reader_get(&reader, 2), high = (int)reader_get(&reader, 2);
        Change change = {record->pos, {cell_local(low), cell_local(high)}, (Cell)reader_get(&reader, 2)};
        if (MAX(low, high) >= CHUNK_CELLS || !local_box_is_valid(change.box) ||
            change.cell == CELL_UNLOADED) {
            journal->count = count_before;
            return false;
        }
        ARRAY_PUSH(*journal, (JournalEntry){.id = record->journal_id, .change = change});
    }
    return true;
}
