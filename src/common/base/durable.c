#include "common/base/durable.h"

#include "common/base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define DRAFT_PREFIX ".hewn-draft-"

static bool fail_system(Error *error, const char *action, const char *path) {
    return FAIL(error, "cannot %s %s: %s", action, path, strerror(errno));
}

static DiskFile closed_file(const char *path) {
    DiskFile file = {.descriptor = -1};
    text_copy(file.path.text, sizeof file.path.text, path);
    return file;
}

bool disk_file_open(DiskFile *file, const char *path, bool writable, Error *error) {
    *file = closed_file(path);
    file->descriptor = open(path, (writable ? O_RDWR : O_RDONLY) | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (file->descriptor < 0 || fstat(file->descriptor, &status) != 0)
        return fail_system(error, "open", path);
    return S_ISREG(status.st_mode) || FAIL(error, "%s is not a plain file", path);
}

static Path name_in_proc(int descriptor) {
    Path path;
    text_format(path.text, sizeof path.text, "/proc/self/fd/%d", descriptor);
    return path;
}

/* A draft that has a name is locked for as long as its writer lives. */
static void remove_abandoned_drafts(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing) return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (!text_starts_with(entry->d_name, DRAFT_PREFIX)) continue;
        Path path = path_join(folder, entry->d_name);
        int descriptor = open(path.text, O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
        if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) == 0) unlink(path.text);
        file_close(descriptor);
    }
    closedir(listing);
}

bool disk_file_draft(DiskFile *file, const char *path, Error *error) {
    *file = closed_file(path);
    Path folder = path_parent(path);
    file->descriptor = open(folder.text, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    if (file->descriptor >= 0 && file_exists(name_in_proc(file->descriptor).text)) return true;
    file_close(file->descriptor);
    remove_abandoned_drafts(folder.text);
    Path draft = path_join(folder.text, DRAFT_PREFIX "XXXXXX");
    file->descriptor = mkostemp(draft.text, O_CLOEXEC);
    if (file->descriptor < 0) return fail_system(error, "write", path);
    flock(file->descriptor, LOCK_EX | LOCK_NB);
    file->draft_path = draft;
    return true;
}

/* Some file systems cannot sync a folder, and have no need to. */
static bool sync_folder_of(const char *path, Error *error) {
    Path folder = path_parent(path);
    int descriptor = open(folder.text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool ok = descriptor < 0 || fsync(descriptor) == 0 || errno == EINVAL ||
              fail_system(error, "sync", folder.text);
    file_close(descriptor);
    return ok;
}

static bool give_name(const DiskFile *file, const char *path) {
    const char *draft = file->draft_path.text;
    if (!*draft)
        return linkat(AT_FDCWD, name_in_proc(file->descriptor).text, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
    if (link(draft, path) == 0) return true;
    /* FAT and some network file systems have no hard links. */
    return errno != EEXIST && rename(draft, path) == 0;
}

bool disk_file_publish(DiskFile *file, const char *path, Error *error) {
    if (!disk_file_sync(file, error)) return false;
    if (durable_name_is_taken(path)) return FAIL(error, "%s is there already", path);
    return (give_name(file, path) || fail_system(error, "write", path)) && sync_folder_of(path, error);
}

void disk_file_close(DiskFile *file) {
    if (*file->draft_path.text) unlink(file->draft_path.text);
    file_close(file->descriptor);
    *file = (DiskFile){.descriptor = -1};
}

int64_t disk_file_size(const DiskFile *file) {
    struct stat status;
    return fstat(file->descriptor, &status) == 0 ? status.st_size : 0;
}

bool disk_file_read(const DiskFile *file, int64_t offset, void *bytes, size_t size, Error *error) {
    for (size_t done = 0; done < size;) {
        ssize_t got = pread(file->descriptor, (uint8_t *)bytes + done, size - done, offset + (int64_t)done);
        if (got <= 0) {
            memset((uint8_t *)bytes + done, 0, size - done);
            return got ? fail_system(error, "read", file->path.text)
                       : FAIL(error, "%s is cut short", file->path.text);
        }
        done += (size_t)got;
    }
    return true;
}

bool disk_file_write(const DiskFile *file, int64_t offset, Span bytes, Error *error) {
    for (size_t done = 0; done < bytes.size;) {
        ssize_t wrote =
            pwrite(file->descriptor, bytes.data + done, bytes.size - done, offset + (int64_t)done);
        if (wrote < 0) return fail_system(error, "write", file->path.text);
        done += (size_t)wrote;
    }
    return true;
}

bool disk_file_truncate(const DiskFile *file, int64_t size, Error *error) {
    return ftruncate(file->descriptor, size) == 0 || fail_system(error, "write", file->path.text);
}

bool disk_file_sync(const DiskFile *file, Error *error) {
    return fsync(file->descriptor) == 0 || fail_system(error, "write", file->path.text);
}

int64_t disk_file_free_bytes(const DiskFile *file) {
    struct statvfs disk;
    return fstatvfs(file->descriptor, &disk) == 0 && disk.f_blocks ? (int64_t)(disk.f_bavail * disk.f_frsize)
                                                                   : INT64_MAX;
}

bool durable_name_is_taken(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool durable_move(const char *from, const char *to, Error *error) {
    if (rename(from, to) != 0) return FAIL(error, "cannot move %s to %s: %s", from, to, strerror(errno));
    return sync_folder_of(to, error) && sync_folder_of(from, error);
}

static bool copy_bytes(const DiskFile *from, const DiskFile *to, Error *error) {
    uint8_t block[65536];
    bool ok = true;
    for (int64_t at = 0, size = disk_file_size(from); ok && at < size; at += (int64_t)sizeof block) {
        size_t count = (size_t)MIN(size - at, (int64_t)sizeof block);
        ok = disk_file_read(from, at, block, count, error) &&
             disk_file_write(to, at, (Span){block, count}, error);
    }
    return ok;
}

bool durable_twin(const char *from, const char *to, Error *error) {
    if (linkat(AT_FDCWD, from, AT_FDCWD, to, AT_SYMLINK_FOLLOW) == 0) return sync_folder_of(to, error);
    DiskFile original, copy = closed_file(to);
    bool ok = disk_file_open(&original, from, false, error) && disk_file_draft(&copy, to, error) &&
              copy_bytes(&original, &copy, error) && disk_file_publish(&copy, to, error);
    disk_file_close(&original);
    disk_file_close(&copy);
    return ok;
}

bool durable_remove(const char *path, Error *error) {
    if (unlink(path) == 0) return sync_folder_of(path, error);
    return errno == ENOENT || fail_system(error, "delete", path);
}

void durable_remove_if_empty(const char *folder) { rmdir(folder); }

bool durable_make_folder(const char *path, Error *error) {
    return (mkdir(path, 0700) == 0 || fail_system(error, "make the folder", path)) &&
           sync_folder_of(path, error);
}

void durable_copy_owner(const char *model, const char *path) {
    struct stat owner;
    if (geteuid() != 0 || stat(model, &owner) != 0 || owner.st_uid == 0) return;
    Path root = closed_file(path).path;
    FTS *tree = fts_open((char *[]){root.text, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!tree) return;
    /* A folder is handed over after what it holds, so that its new owner cannot swap that for a link. */
    for (const FTSENT *entry; (entry = fts_read(tree));)
        if (entry->fts_info != FTS_D && lchown(entry->fts_path, owner.st_uid, owner.st_gid) != 0) break;
    fts_close(tree);
}
