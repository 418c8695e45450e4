#include "server/storage/sqlite_disk_file.h"

#include "common/base/text.h"

typedef struct Handle {
    sqlite3_file base;
    DiskDatabase *database;
} Handle;

static DiskDatabase *owner(sqlite3_file *handle) { return ((Handle *)handle)->database; }

static int on_read(sqlite3_file *handle, void *bytes, int size, sqlite3_int64 offset) {
    const DiskFile *file = owner(handle)->file;
    if (disk_file_read(file, offset, bytes, (size_t)size, &(Error){""})) return SQLITE_OK;
    return offset + size > disk_file_size(file) ? SQLITE_IOERR_SHORT_READ : SQLITE_IOERR_READ;
}

static int on_write(sqlite3_file *handle, const void *bytes, int size, sqlite3_int64 offset) {
    DiskDatabase *database = owner(handle);
    return disk_file_write(database->file, offset, (Span){bytes, (size_t)size}, &database->write_failure)
               ? SQLITE_OK
               : SQLITE_IOERR_WRITE;
}

static int on_truncate(sqlite3_file *handle, sqlite3_int64 size) {
    DiskDatabase *database = owner(handle);
    return disk_file_truncate(database->file, size, &database->write_failure) ? SQLITE_OK
                                                                              : SQLITE_IOERR_TRUNCATE;
}

static int on_size(sqlite3_file *handle, sqlite3_int64 *size) {
    *size = disk_file_size(owner(handle)->file);
    return SQLITE_OK;
}

/* SQLITE_OK is 0, which also stands for no special traits and for the usual size of a sector. */
static int give_zero(sqlite3_file *handle) {
    (void)handle;
    return 0;
}

static int do_nothing(sqlite3_file *handle, int how) {
    (void)handle, (void)how;
    return SQLITE_OK;
}

static int on_is_reserved(sqlite3_file *handle, int *is_reserved) {
    (void)handle;
    *is_reserved = false;
    return SQLITE_OK;
}

static int on_control(sqlite3_file *handle, int operation, void *argument) {
    (void)handle, (void)operation, (void)argument;
    return SQLITE_NOTFOUND;
}

static int on_open(sqlite3_vfs *vfs, const char *name, sqlite3_file *handle, int flags, int *flags_out) {
    static const sqlite3_io_methods METHODS = {.iVersion = 1,
                                               .xClose = give_zero,
                                               .xRead = on_read,
                                               .xWrite = on_write,
                                               .xTruncate = on_truncate,
                                               .xSync = do_nothing,
                                               .xFileSize = on_size,
                                               .xLock = do_nothing,
                                               .xUnlock = do_nothing,
                                               .xCheckReservedLock = on_is_reserved,
                                               .xFileControl = on_control,
                                               .xSectorSize = give_zero,
                                               .xDeviceCharacteristics = give_zero};
    (void)name;
    bool is_main = flags & SQLITE_OPEN_MAIN_DB;
    *(Handle *)handle = (Handle){{is_main ? &METHODS : NULL}, (DiskDatabase *)vfs};
    if (flags_out) *flags_out = flags;
    return is_main ? SQLITE_OK : SQLITE_CANTOPEN;
}

static int on_delete(sqlite3_vfs *vfs, const char *name, int syncs) {
    (void)vfs, (void)name, (void)syncs;
    return SQLITE_OK;
}

static int on_access(sqlite3_vfs *vfs, const char *name, int flags, int *exists) {
    (void)vfs, (void)name, (void)flags;
    *exists = false;
    return SQLITE_OK;
}

static int on_full_name(sqlite3_vfs *vfs, const char *name, int size, char *out) {
    (void)vfs;
    text_copy(out, (size_t)size, name);
    return SQLITE_OK;
}

bool disk_database_open(DiskDatabase *database, const DiskFile *file, Error *error) {
    const sqlite3_vfs *usual = sqlite3_vfs_find(NULL);
    *database = (DiskDatabase){.file = file};
    text_format(database->name, sizeof database->name, "hewn-file-%d", file->descriptor);
    database->vfs = (sqlite3_vfs){.iVersion = 1,
                                  .szOsFile = sizeof(Handle),
                                  .mxPathname = sizeof database->name,
                                  .zName = database->name,
                                  .xOpen = on_open,
                                  .xDelete = on_delete,
                                  .xAccess = on_access,
                                  .xFullPathname = on_full_name,
                                  .xRandomness = usual->xRandomness,
                                  .xSleep = usual->xSleep,
                                  .xCurrentTime = usual->xCurrentTime};
    sqlite3_vfs_register(&database->vfs, false);
    char uri[2 * sizeof database->name];
    text_format(uri, sizeof uri, "file:draft?vfs=%s", database->name);
    if (!sqlite_link_open(&database->link, uri, SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI, error)) return false;
    sql_script(&database->link, "PRAGMA temp_store = MEMORY");
    return sql_end(&database->link, error);
}

void disk_database_close(DiskDatabase *database) {
    sql_close(&database->link);
    sqlite3_vfs_unregister(&database->vfs);
}
