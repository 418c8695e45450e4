#include "server/storage/sqlite_pages.h"

#include "common/base/text.h"

#include <string.h>

enum {
    FILE_HEADER_SIZE = 100,
    LOG_HEADER_SIZE = 32,
    FRAME_HEADER_SIZE = 24,
    LOG_MAGIC = 0x377f0682,
    /* SQLite's default, which every world has unless someone changed it. */
    USUAL_PAGE_SIZE = 4096,
    PAYLOAD_MAX = 64 << 20,
    INDEX_NODE = 2,
    TABLE_NODE = 5,
    LEAF = 8,
};

static uint64_t get_big(Reader *reader, size_t size) {
    Span bytes = reader_take(reader, size);
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size; i++) value = value << 8 | bytes.data[i];
    return value;
}

static Reader reader_at(Span bytes, size_t offset) {
    Reader reader = {.rest = bytes};
    reader_take(&reader, offset);
    return reader;
}

static uint32_t big_at(Span bytes, size_t offset, size_t size) {
    Reader reader = reader_at(bytes, offset);
    return reader.failed ? 0 : (uint32_t)get_big(&reader, size);
}

static uint64_t get_varint(Reader *reader) {
    uint64_t value = 0;
    for (int i = 0; i < 8; i++) {
        uint64_t byte = reader_get(reader, 1);
        value = value << 7 | (byte & 0x7f);
        if (byte < 0x80) return value;
    }
    return value << 8 | reader_get(reader, 1);
}

static bool is_page_size(uint32_t size) { return size >= 512 && size <= 65536 && !(size & (size - 1)); }

/* What cannot be read, past the end or for a bad sector, comes as zeros. */
static Span read_page(const Pages *pages, uint32_t number, Buffer *out) {
    buffer_truncate(out, 0);
    if (!number || number > pages->count) return (Span){0};
    int64_t in_log = pages->in_log[number];
    disk_file_read(in_log ? &pages->log : &pages->file, in_log ? in_log : (int64_t)(number - 1) * pages->size,
                   buffer_extend(out, pages->size), pages->size, &(Error){""});
    return buffer_span(out);
}

static void add_to_sums(uint32_t sums[2], Span bytes, bool is_big_endian) {
    for (Reader words = {.rest = bytes}; words.rest.size >= 8;)
        for (int i = 0; i < 2; i++)
            sums[i] += (uint32_t)(is_big_endian ? get_big(&words, 4) : reader_get(&words, 4)) + sums[!i];
}

static bool sums_match(const uint32_t sums[2], Span header) {
    return sums[0] == big_at(header, header.size - 8, 4) && sums[1] == big_at(header, header.size - 4, 4);
}

typedef ARRAY(uint32_t) FramePages;

/* Lists the page of each frame up to the last commit. Returns the count of pages that this left, or 0. */
static uint32_t read_log(Pages *pages, FramePages *frames) {
    uint8_t start[LOG_HEADER_SIZE];
    Span header = {start, sizeof start};
    if (!disk_file_read(&pages->log, 0, start, sizeof start, &(Error){""})) return 0;
    uint32_t magic = big_at(header, 0, 4), size = big_at(header, 8, 4), sums[2] = {0}, count = 0;
    add_to_sums(sums, (Span){start, sizeof start - 8}, magic & 1);
    if (magic >> 1 != LOG_MAGIC >> 1 || !is_page_size(size) || !sums_match(sums, header)) return 0;
    pages->size = size;

    uint8_t *frame = mem_alloc(FRAME_HEADER_SIZE + size);
    Span frame_header = {frame, FRAME_HEADER_SIZE};
    size_t committed = 0;
    for (int64_t at = LOG_HEADER_SIZE;
         disk_file_read(&pages->log, at, frame, FRAME_HEADER_SIZE + size, &(Error){""});
         at += FRAME_HEADER_SIZE + size) {
        add_to_sums(sums, (Span){frame, 8}, magic & 1);
        add_to_sums(sums, (Span){frame + FRAME_HEADER_SIZE, size}, magic & 1);
        if (memcmp(frame + 8, start + 16, 8) != 0 || !sums_match(sums, frame_header)) break;
        ARRAY_PUSH(*frames, big_at(frame_header, 0, 4));
        if (!big_at(frame_header, 4, 4)) continue;
        count = big_at(frame_header, 4, 4);
        committed = frames->count;
    }
    free(frame);
    frames->count = committed;
    return count;
}

static bool is_file_header(Span bytes) {
    static const char MAGIC[] = "SQLite format 3";
    return bytes.size >= FILE_HEADER_SIZE && !memcmp(bytes.data, MAGIC, sizeof MAGIC) &&
           big_at(bytes, 20, 4) == 0x00402020;
}

/* A header that names another size is believed only if the second page then is an empty or tiny leaf: the
 * table `world`, whose one cell ends the page. */
static uint32_t find_page_size(const DiskFile *file) {
    uint8_t start[FILE_HEADER_SIZE], second[8];
    disk_file_read(file, 0, start, sizeof start, &(Error){""});
    uint32_t size = big_at((Span){start, sizeof start}, 16, 2);
    if (size == 1) size = 65536;
    if (!is_page_size(size)) return USUAL_PAGE_SIZE;
    disk_file_read(file, size, second, sizeof second, &(Error){""});
    return second[0] == TABLE_NODE + LEAF && big_at((Span){second, sizeof second}, 5, 2) + 256 > size
               ? size
               : USUAL_PAGE_SIZE;
}

bool pages_open(Pages *pages, const char *path, bool writable, Error *error) {
    *pages = (Pages){.log.descriptor = -1};
    if (!disk_file_open(&pages->file, path, writable, error)) return false;
    pages->size = find_page_size(&pages->file);
    Path log;
    text_format(log.text, sizeof log.text, "%s-wal", path);
    if (file_exists(log.text) && !disk_file_open(&pages->log, log.text, false, error)) return false;
    FramePages frames = {0};
    uint32_t logged_count = pages->log.descriptor < 0 ? 0 : read_log(pages, &frames);
    pages->count = logged_count ? logged_count
                                : (uint32_t)((disk_file_size(&pages->file) + pages->size - 1) / pages->size);
    pages->in_log = mem_alloc(sizeof *pages->in_log * ((size_t)pages->count + 1));
    for (size_t i = 0; i < frames.count; i++)
        if (frames.items[i] <= pages->count)
            pages->in_log[frames.items[i]] =
                LOG_HEADER_SIZE + (int64_t)i * (FRAME_HEADER_SIZE + pages->size) + FRAME_HEADER_SIZE;
    ARRAY_FREE(frames);

    Buffer bytes = {0};
    Span first = read_page(pages, 1, &bytes);
    if (is_file_header(first)) {
        pages->first_free = big_at(first, 32, 4);
        pages->format = big_at(first, 60, 4);
    }
    buffer_free(&bytes);
    return true;
}

void pages_close(Pages *pages) {
    disk_file_close(&pages->file);
    disk_file_close(&pages->log);
    free(pages->in_log);
}

bool pages_fold_log(Pages *pages, Error *error) {
    if (pages->log.descriptor < 0) return true;
    Buffer bytes = {0};
    bool ok = true;
    for (uint32_t page = 1; ok && page <= pages->count; page++)
        if (pages->in_log[page])
            ok = disk_file_write(&pages->file, (int64_t)(page - 1) * pages->size,
                                 read_page(pages, page, &bytes), error);
    buffer_free(&bytes);
    return ok && disk_file_sync(&pages->file, error) && durable_remove(pages->log.path.text, error);
}

void pages_mark_free(const Pages *pages, bool *marks) {
    Buffer bytes = {0};
    for (uint32_t trunk = pages->first_free; trunk && trunk <= pages->count && !marks[trunk];) {
        Span page = read_page(pages, trunk, &bytes);
        uint32_t count = big_at(page, 4, 4);
        if (big_at(page, 0, 4) > pages->count || count > pages->size / 4 - 2) break;
        marks[trunk] = true;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t leaf = big_at(page, 8 + 4 * (size_t)i, 4);
            if (leaf <= pages->count) marks[leaf] = true;
        }
        trunk = big_at(page, 0, 4);
    }
    buffer_free(&bytes);
}

bool node_read(Node *node, const Pages *pages, uint32_t number) {
    Span page = read_page(pages, number, &node->bytes);
    size_t start = number == 1 ? FILE_HEADER_SIZE : 0;
    uint32_t kind = big_at(page, start, 1) & ~(uint32_t)LEAF;
    node->is_leaf = big_at(page, start, 1) & LEAF;
    node->has_rowids = kind == TABLE_NODE;
    node->cell_count = (int)big_at(page, start + 3, 2);
    node->last_child = node->is_leaf ? 0 : big_at(page, start + 8, 4);
    node->cells_at = start + (node->is_leaf ? 8 : 12);
    return (kind == TABLE_NODE || kind == INDEX_NODE) &&
           node->cells_at + 2 * (size_t)node->cell_count <= page.size;
}

void node_free(Node *node) {
    buffer_free(&node->bytes);
    buffer_free(&node->payload);
}

static Reader cell_reader(const Node *node, int cell) {
    size_t offset = big_at(buffer_span(&node->bytes), node->cells_at + 2 * (size_t)cell, 2);
    return offset < node->cells_at ? (Reader){.failed = true} : reader_at(buffer_span(&node->bytes), offset);
}

uint32_t node_child(const Node *node, int cell) {
    if (cell == node->cell_count) return node->last_child;
    Reader reader = cell_reader(node, cell);
    return reader.failed ? 0 : (uint32_t)get_big(&reader, 4);
}

/* How much of a payload lies in its cell. The rest is on a chain of pages. */
static size_t local_size(size_t page_size, bool has_rowids, size_t size) {
    size_t most = has_rowids ? page_size - 35 : (page_size - 12) * 64 / 255 - 23;
    size_t least = (page_size - 12) * 32 / 255 - 23;
    if (size <= most) return size;
    size_t filling = least + (size - least) % (page_size - 4);
    return filling <= most ? filling : least;
}

static bool read_payload(Node *node, const Pages *pages, Reader *cell, size_t size) {
    Buffer *payload = &node->payload, bytes = {0};
    buffer_truncate(payload, 0);
    Span local = reader_take(cell, local_size(pages->size, node->has_rowids, size));
    buffer_append(payload, local.data, local.size);
    uint32_t next = payload->size < size ? (uint32_t)get_big(cell, 4) : 0;
    while (!cell->failed && payload->size < size) {
        Span page = read_page(pages, next, &bytes);
        if (!page.size) break;
        buffer_append(payload, page.data + 4, MIN(page.size - 4, size - payload->size));
        next = big_at(page, 0, 4);
    }
    buffer_free(&bytes);
    return !cell->failed && payload->size == size;
}

static Value read_value(Reader *body, uint64_t type) {
    static const uint8_t SIZES[] = {0, 1, 2, 3, 4, 6, 8, 8};
    if (!type) return (Value){.type = SQLITE_NULL};
    if (type >= 12)
        return (Value){.type = type & 1 ? SQLITE_TEXT : SQLITE_BLOB,
                       .bytes = reader_take(body, MIN((type - 12) / 2, PAYLOAD_MAX))};
    body->failed |= type > 9;
    if (type >= 8) return (Value){SQLITE_INTEGER, type == 9, type == 9, {0}};
    uint64_t bits = get_big(body, SIZES[type]), sign = UINT64_C(1) << (8 * SIZES[type] - 1);
    Value value = {.type = type == 7 ? SQLITE_FLOAT : SQLITE_INTEGER};
    if (type == 7) memcpy(&value.real, &bits, sizeof bits);
    else value.real = (double)(value.integer = (int64_t)((bits ^ sign) - sign));
    return value;
}

bool node_record(Node *node, const Pages *pages, int cell, Record *record) {
    Reader reader = cell_reader(node, cell);
    if (!node->is_leaf) reader_take(&reader, 4);
    uint64_t size = get_varint(&reader);
    record->rowid = node->has_rowids ? (int64_t)get_varint(&reader) : 0;
    record->count = 0;
    if (reader.failed || size > PAYLOAD_MAX || !read_payload(node, pages, &reader, size)) return false;

    Reader body = {.rest = buffer_span(&node->payload)}, start = body;
    uint64_t header_size = get_varint(&start);
    Reader header = {.rest = reader_take(&body, MIN(header_size, PAYLOAD_MAX))};
    get_varint(&header);
    while (header.rest.size && !header.failed && record->count < COLUMNS_MAX)
        record->values[record->count++] = read_value(&body, get_varint(&header));
    return !header.failed && !body.failed && !header.rest.size && !body.rest.size;
}
