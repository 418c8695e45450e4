#include "support/faulty_disk.h"

#include "common/base/memory.h"
#include "support/test.h"

#include <sqlite3.h>

enum { SECTOR = 512 };

/* With no bytes, it cuts the file off at the offset. */
typedef struct Write {
    size_t offset;
    Buffer bytes;
} Write;

typedef struct Shadow {
    const char *name;
    Buffer synced;
    ARRAY(Write) pending;
    bool is_deleted, is_new;
} Shadow;

/* It lies behind the real file. */
typedef struct Handle {
    sqlite3_io_methods methods;
    const sqlite3_io_methods *real;
    Shadow *shadow;
} Handle;

static FaultyDisk *disk;
static sqlite3_vfs *real_vfs, vfs;
static Shadow shadows[] = {
    {.name = "world.sqlite"}, {.name = "world.sqlite-wal"}, {.name = "world.sqlite-journal"}};

static Handle *handle_of(sqlite3_file *file) { return (Handle *)(void *)((char *)file + real_vfs->szOsFile); }

static Shadow *shadow_of(const char *path) {
    if (!path || strcmp(path_name(path_parent(path).text), disk->folder) != 0) return NULL;
    for (size_t i = 0; i < COUNT_OF(shadows); i++)
        if (!strcmp(shadows[i].name, path_name(path))) return &shadows[i];
    return NULL;
}

static void apply(const Write *write, Buffer *image, Random *chance) {
    size_t end = write->offset + write->bytes.size;
    if (!write->bytes.size && end < image->size) buffer_truncate(image, end);
    while (image->size < end) buffer_put(image, chance ? random_next(chance) : 0, MIN(end - image->size, 8));
    bool is_torn = chance && random_next(chance) % 3 == 0;
    for (size_t at = write->offset, next; at < end; at = next) {
        next = MIN(end, (at / SECTOR + 1) * SECTOR);
        if (!is_torn || random_next(chance) % 2)
            memcpy(image->data + at, write->bytes.data + (at - write->offset), next - at);
    }
}

static void settle(Shadow *shadow) {
    for (size_t i = 0; i < shadow->pending.count; i++) {
        apply(&shadow->pending.items[i], &shadow->synced, NULL);
        buffer_free(&shadow->pending.items[i].bytes);
    }
    ARRAY_FREE(shadow->pending);
}

static bool step_fails(const Shadow *shadow) {
    if (!shadow) return false;
    if (disk->on_step) disk->on_step();
    return disk->failures_left && disk->failures_left--;
}

static int on_write(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset) {
    Handle *handle = handle_of(file);
    bool fails = step_fails(handle->shadow);
    if (fails) size = random_between(&disk->random, 0, size - 1);
    if (size && handle->shadow) {
        Write write = {.offset = (size_t)offset};
        buffer_append(&write.bytes, bytes, (size_t)size);
        ARRAY_PUSH(handle->shadow->pending, write);
    }
    int result = size ? handle->real->xWrite(file, bytes, size, offset) : SQLITE_OK;
    return fails ? SQLITE_FULL : result;
}

static int on_truncate(sqlite3_file *file, sqlite3_int64 size) {
    Handle *handle = handle_of(file);
    if (step_fails(handle->shadow)) return SQLITE_IOERR_TRUNCATE;
    if (handle->shadow) ARRAY_PUSH(handle->shadow->pending, (Write){.offset = (size_t)size});
    return handle->real->xTruncate(file, size);
}

/* The real disk is spared the syncs. With a new log's first one SQLite syncs the folder, and so what was
 * deleted. */
static int on_sync(sqlite3_file *file, int flags) {
    (void)flags;
    Shadow *shadow = handle_of(file)->shadow;
    if (step_fails(shadow)) return SQLITE_IOERR_FSYNC;
    if (!shadow || disk->ignores_syncs) return SQLITE_OK;
    settle(shadow);
    for (size_t i = 0; shadow->is_new && i < COUNT_OF(shadows); i++)
        if (shadows[i].is_deleted) settle(&shadows[i]);
    shadow->is_new = false;
    return SQLITE_OK;
}

static int on_open(sqlite3_vfs *self, const char *path, sqlite3_file *file, int flags, int *flags_out) {
    (void)self;
    int result = real_vfs->xOpen(real_vfs, path, file, flags, flags_out);
    if (result != SQLITE_OK) return result;
    Handle *handle = handle_of(file);
    *handle = (Handle){*file->pMethods, file->pMethods, shadow_of(path)};
    handle->methods.xWrite = on_write;
    handle->methods.xTruncate = on_truncate;
    handle->methods.xSync = on_sync;
    file->pMethods = &handle->methods;
    if (!handle->shadow) return result;
    handle->shadow->is_new = !(flags & SQLITE_OPEN_MAIN_DB);
    handle->shadow->is_deleted = false;
    return result;
}

static int on_delete(sqlite3_vfs *self, const char *path, int syncs) {
    (void)self;
    Shadow *shadow = shadow_of(path);
    if (shadow) {
        ARRAY_PUSH(shadow->pending, (Write){0});
        shadow->is_deleted = true;
        if (syncs) settle(shadow);
    }
    return real_vfs->xDelete(real_vfs, path, false);
}

void faulty_disk_install(FaultyDisk *chosen) {
    disk = chosen;
    real_vfs = sqlite3_vfs_find(NULL);
    vfs = *real_vfs;
    vfs.zName = "faulty";
    vfs.szOsFile += (int)sizeof(Handle);
    vfs.xOpen = on_open;
    vfs.xDelete = on_delete;
    REQUIRE(sqlite3_vfs_register(&vfs, true) == SQLITE_OK);
}

void faulty_disk_remove(void) {
    sqlite3_vfs_register(real_vfs, true);
    sqlite3_vfs_unregister(&vfs);
    for (size_t i = 0; i < COUNT_OF(shadows); i++) {
        settle(&shadows[i]);
        buffer_free(&shadows[i].synced);
    }
}

void faulty_disk_cut_power(const char *folder) {
    REQUIRE_OK(folder_create(folder, &error));
    /* Now nearly everything lands, and now nearly nothing. A later write may land without an earlier one. */
    double share = random_unit(&disk->random) * 1.4 - 0.2;
    for (Shadow *shadow = shadows; shadow < shadows + COUNT_OF(shadows); shadow++) {
        Buffer image = {0};
        buffer_append(&image, shadow->synced.data, shadow->synced.size);
        for (size_t i = 0; i < shadow->pending.count; i++)
            if (random_unit(&disk->random) < share) apply(&shadow->pending.items[i], &image, &disk->random);
        if (image.size)
            REQUIRE_OK(file_write(path_join(folder, shadow->name).text, buffer_span(&image), &error));
        buffer_free(&image);
    }
}
