#include "server/storage/records.h"

bool batch_is_empty(const Batch *batch) {
    return !batch->has_header && !batch->block_names.count && !batch->journal.count && !batch->chunks.count &&
           !batch->damaged.count && !batch->players.count && !batch->has_days && !batch->block_data.count &&
           !batch->skies.count && !batch->bags.count && !batch->entities.count && !batch->restless.count &&
           !batch->mod_data.count && !batch->dropped.count && !batch->released.count &&
           !batch->land_shapes.size && access_records_is_empty(&batch->access);
}

void journal_free(Journal *journal) {
    for (size_t i = 0; i < journal->count; i++) buffer_free(&journal->items[i].old_chunk);
    ARRAY_FREE(*journal);
}

void block_data_free(BlockDataList *list) {
    for (size_t i = 0; i < list->count; i++) buffer_free(&list->items[i].bytes);
    ARRAY_FREE(*list);
}

void bag_records_free(BagRecords *bags) {
    for (size_t i = 0; i < bags->count; i++) buffer_free(&bags->items[i].bytes);
    ARRAY_FREE(*bags);
}

void mod_records_free(ModRecords *records) {
    for (size_t i = 0; i < records->count; i++) buffer_free(&records->items[i].bytes);
    ARRAY_FREE(*records);
}

void batch_free(Batch *batch) {
    mod_records_free(&batch->mod_data);
    access_records_free(&batch->access);
    for (size_t i = 0; i < batch->entities.count; i++) buffer_free(&batch->entities.items[i].bytes);
    free(batch->entities.items);
    free(batch->restless.items);
    free(batch->dropped.items);
    free(batch->released.items);
    bag_records_free(&batch->bags);
    for (size_t i = 0; i < batch->chunks.count; i++) buffer_free(&batch->chunks.items[i].encoded);
    for (size_t i = 0; i < batch->damaged.count; i++) buffer_free(&batch->damaged.items[i].encoded);
    for (size_t i = 0; i < batch->skies.count; i++) buffer_free(&batch->skies.items[i].encoded);
    buffer_free(&batch->land_shapes);
    journal_free(&batch->journal);
    block_data_free(&batch->block_data);
    free(batch->block_names.items);
    free(batch->chunks.items);
    free(batch->skies.items);
    free(batch->damaged.items);
    free(batch->players.items);
    *batch = (Batch){0};
}
