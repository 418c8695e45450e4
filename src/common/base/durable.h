/** @file
 *  Large files that have to survive a kill, a full disk or a power cut. Every error names its path.
 */
#pragma once

#include "common/base/files.h"

/** A file that is read and written at offsets. The owner calls disk_file_close(), even after a failure. */
typedef struct DiskFile {
    int descriptor;
    Path path;
    Path draft_path; /**< A draft's hidden name, on a file system that has no nameless files. */
} DiskFile;

/** Opens a plain file that exists. Closing it drops all the locks that SQLite holds on that file in this
 *  process, so this is not for a database that is open. */
bool disk_file_open(DiskFile *file, const char *path, bool writable, Error *error);

/** Starts a file for `path` that only its owner can read. Nobody sees it before disk_file_publish(), and
 *  nothing is left of it if it is closed or the process dies first. */
bool disk_file_draft(DiskFile *file, const char *path, Error *error);

/** Syncs a draft, and names it `path`, in the folder where it was started. It replaces nothing. */
bool disk_file_publish(DiskFile *file, const char *path, Error *error);

void disk_file_close(DiskFile *file);

int64_t disk_file_size(const DiskFile *file);

/** Fails unless it gets all the bytes. Those that it did not get are zero. */
bool disk_file_read(const DiskFile *file, int64_t offset, void *bytes, size_t size, Error *error);

bool disk_file_write(const DiskFile *file, int64_t offset, Span bytes, Error *error);

bool disk_file_truncate(const DiskFile *file, int64_t size, Error *error);

bool disk_file_sync(const DiskFile *file, Error *error);

/** The room that is left on the file's disk, or INT64_MAX if the system does not say. */
int64_t disk_file_free_bytes(const DiskFile *file);

/** Unlike file_exists(), this is true for a link that leads nowhere. */
bool durable_name_is_taken(const char *path);

/** Renames a file or a folder, replacing a file at `to`, and syncs both folders. */
bool durable_move(const char *from, const char *to, Error *error);

/** Gives a file the second name `to`, or where that cannot be done, copies it. */
bool durable_twin(const char *from, const char *to, Error *error);

/** Deletes a file, if it is there, and syncs its folder. */
bool durable_remove(const char *path, Error *error);

void durable_remove_if_empty(const char *folder);

/** Makes a folder that only its owner can enter, and syncs the one that holds it. */
bool durable_make_folder(const char *path, Error *error);

/** Hands all that is at or below `path` to the owner of `model`, if this process is allowed to. So what an
 *  administrator puts into a service's folder stays usable by the service. */
void durable_copy_owner(const char *model, const char *path);
