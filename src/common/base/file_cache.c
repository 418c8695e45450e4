#include "common/base/file_cache.h"

#include "common/base/files.h"
#include "common/base/samples.h"
#include "common/base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_cache_read(const char *folder, const char *name, size_t size, Buffer *out) {
    Path path = path_join(folder, name);
    struct stat status;
    Error error;
    if (stat(path.text, &status) != 0 || (size_t)status.st_size != size) return false;
    utimensat(AT_FDCWD, path.text, NULL, 0);
    return file_read(path.text, out, &error);
}

bool file_cache_write(const char *folder, const char *name, Span bytes, Error *error) {
    Path path = path_join(folder, name), draft;
    text_format(draft.text, sizeof draft.text, "%s.%d.new", path.text, (int)getpid());
    bool ok = file_write(draft.text, bytes, error) &&
              (rename(draft.text, path.text) == 0 ||
               FAIL(error, "cannot write %s: %s", path.text, strerror(errno)));
    if (!ok) unlink(draft.text);
    return ok;
}

typedef struct Entry {
    double used_at; /* First, for sorting. */
    size_t cost;
    char *name;
} Entry;

void file_cache_trim(const char *folder, size_t budget) {
    DIR *listing = opendir(folder);
    if (!listing) return;
    ARRAY(Entry) entries = {0};
    size_t total = 0;
    for (const struct dirent *found; (found = readdir(listing));) {
        struct stat status;
        if (fstatat(dirfd(listing), found->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
            !S_ISREG(status.st_mode))
            continue;
        Entry entry = {(double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9,
                       file_cache_cost((size_t)status.st_size),
                       mem_duplicate(found->d_name, strlen(found->d_name) + 1)};
        total += entry.cost;
        ARRAY_PUSH(entries, entry);
    }
    if (entries.count) qsort(entries.items, entries.count, sizeof(Entry), samples_ascending);
    for (size_t i = 0; i < entries.count; i++) {
        if (total > budget && unlinkat(dirfd(listing), entries.items[i].name, 0) == 0)
            total -= entries.items[i].cost;
        free(entries.items[i].name);
    }
    ARRAY_FREE(entries);
    closedir(listing);
}
