#include "client/game/shelf_files.h"

#include "common/base/file_cache.h"
#include "common/base/log.h"
#include "common/base/text.h"

#include <sodium.h>
#include <string.h>

enum {
    FORMAT = 1,
    FILE_SIZE_MAX = 4 << 20,
    ENTRY_HEADER_MAX = 6,
    /* Each look at the limit makes this part of it free, since it has to look at every file. */
    ROOM_SHARE = 32,
};

/* The level, x and z, each as 4 bytes in hexadecimal. */
enum { NAME_BYTES = 12 };

typedef struct ShelfName {
    char text[2 * NAME_BYTES + 1];
} ShelfName;

static ShelfName name_of(ShelfPos pos) {
    ShelfName name;
    text_format(name.text, sizeof name.text, "%08x%08x%08x", (unsigned)pos.y, (unsigned)pos.x,
                (unsigned)pos.z);
    return name;
}

ShelfFiles shelf_files_locate(const PlayerKey *server, size_t size_limit) {
    char name[2 * sizeof server->bytes + 1];
    sodium_bin2hex(name, sizeof name, server->bytes, sizeof server->bytes);
    ShelfFiles files = {.root = path_of_user_cache("land"), .size_limit = size_limit};
    files.folder = path_join(files.root.text, name);
    return files;
}

static void add_to_stock(void *stock, const char *name) {
    uint8_t bytes[NAME_BYTES];
    size_t size;
    if (sodium_hex2bin(bytes, sizeof bytes, name, strlen(name), NULL, &size, NULL) != 0 ||
        size != sizeof bytes)
        return;
    uint32_t numbers[3] = {0};
    for (size_t i = 0; i < size; i++) numbers[i / 4] = numbers[i / 4] << 8 | bytes[i];
    stock_add(stock, (ShelfPos){{(int32_t)numbers[1], (int32_t)numbers[0], (int32_t)numbers[2]}});
}

void shelf_files_list(const ShelfFiles *files, Stock *stock) {
    file_cache_list(files->folder.text, add_to_stock, stock);
}

size_t shelf_files_read(const ShelfFiles *files, ShelfPos pos, Span *slots) {
    Buffer file = {0};
    size_t total = 0;
    bool is_read = file_cache_read_up_to(files->folder.text, name_of(pos).text, FILE_SIZE_MAX, &file);
    Reader reader = {.rest = buffer_span(&file)};
    is_read &= reader_get(&reader, 1) == FORMAT;
    while (is_read && reader.rest.size) {
        Span *slot = &slots[reader_varint(&reader, shelf_slot_count(pos) - 1)];
        Span bytes = reader_take(&reader, reader_varint(&reader, FILE_SIZE_MAX));
        if (reader.failed || slot->size || !bytes.size) break;
        *slot = (Span){mem_duplicate(bytes.data, bytes.size), bytes.size};
        total += bytes.size;
    }
    buffer_free(&file);
    return total;
}

void shelf_files_encode(ShelfPos pos, const Span *slots, Buffer *out) {
    buffer_put(out, FORMAT, 1);
    for (uint32_t i = 0; i < shelf_slot_count(pos); i++) {
        if (!slots[i].size || out->size + ENTRY_HEADER_MAX + slots[i].size > FILE_SIZE_MAX) continue;
        buffer_put_varint(out, i);
        buffer_put_varint(out, slots[i].size);
        buffer_append(out, slots[i].data, slots[i].size);
    }
}

void shelf_files_write(ShelfFiles *files, ShelfPos pos, Span file) {
    size_t cost = file_cache_cost(file.size);
    if (cost > files->size_limit) return;
    if (cost > files->room) {
        files->room = MAX(cost, files->size_limit / ROOM_SHARE);
        file_cache_trim(files->root.text, files->size_limit - files->room);
    }
    files->room -= cost;
    Error error;
    if (folder_create(files->folder.text, &error) &&
        file_cache_write(files->folder.text, name_of(pos).text, file, &error))
        return;
    if (!files->has_failed) log_warning("this server's land will be fetched again next time: %s", error.text);
    files->has_failed = true;
}
