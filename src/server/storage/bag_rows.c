#include "server/storage/bag_rows.h"

#include "server/storage/schema.h"
#include "server/storage/shared_bags.h"

#include <string.h>

enum { COLUMN_CHECKSUM = 2, COLUMN_DATA };

Span bag_row_swap_marks(Row *row, Span marks, Buffer *room) {
    Span key = row_bytes(row, "key"), data = row_bytes(row, "data"), old = shared_bags_find_marks(data);
    if (key.size != PLAYER_KEY_SIZE || !old.size) return (Span){0};
    BagRecord bag = {.creative = row_integer(row, "creative"), .bytes = *room};
    memcpy(bag.key.bytes, key.data, key.size);
    buffer_truncate(&bag.bytes, 0);
    buffer_append(&bag.bytes, data.data, data.size);
    bool is_intact = schema_bag_checksum(&bag) == row_integer(row, "checksum");
    if (is_intact) {
        buffer_truncate(&bag.bytes, data.size - old.size);
        buffer_append(&bag.bytes, marks.data, marks.size);
        row->values[COLUMN_CHECKSUM].integer = schema_bag_checksum(&bag);
        row->values[COLUMN_DATA].bytes = buffer_span(&bag.bytes);
    }
    *room = bag.bytes;
    return is_intact ? old : (Span){0};
}
