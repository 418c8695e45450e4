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

static bool read_sized(const char *folder, const char *name, size_t least, size_t most, Buffer *out) {
    Path path = path_join(folder, name);
    struct stat status;
    Error error;
    if (stat(path.text, &status) != 0 || !S_ISREG(status.st_mode) || (size_t)status.st_size < least ||
        (size_t)status.st_size > most)
        return false;
    utimensat(AT_FDCWD, path.text, NULL, 0);
    return file_read(path.text, out, &error);
}

bool file_cache_read(const char *folder, const char *name, size_t size, Buffer *out) {
    return read_sized(folder, name, size, size, out);
}

bool file_cache_read_up_to(const char *folder, const char *name, size_t size, Buffer *out) {
    return read_sized(folder, name, 0, size, out);
}

void file_cache_list(const char *folder, void (*visit)(void *context, const char *name), void *context) {
    DIR *listing = opendir(folder);
    if (!listing) return;
    for (const struct dirent *found; (found = readdir(listing));)
        if (strcmp(found->d_name, ".") != 0 && strcmp(found->d_name, "..") != 0)
            visit(context, found->d_name);
    closedir(listing);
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
    bool is_nested;
    char *path;
} Entry;

typedef ARRAY(Entry) EntryList;

typedef struct Survey {
    const char *folder;
    bool is_nested;
    EntryList *entries;
} Survey;

static void note_entry(void *context, const char *name) {
    const Survey *survey = context;
    Path path = path_join(survey->folder, name);
    struct stat status;
    if (lstat(path.text, &status) != 0) return;
    if (S_ISDIR(status.st_mode) && !survey->is_nested)
        file_cache_list(path.text, note_entry, &(Survey){path.text, true, survey->entries});
    if (!S_ISREG(status.st_mode)) return;
    Entry entry = {(double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9,
                   file_cache_cost((size_t)status.st_size), survey->is_nested,
                   mem_duplicate(path.text, strlen(path.text) + 1)};
    ARRAY_PUSH(*survey->entries, entry);
}

void file_cache_trim(const char *folder, size_t budget) {
    EntryList entries = {0};
    file_cache_list(folder, note_entry, &(Survey){folder, false, &entries});
    size_t total = 0;
    for (size_t i = 0; i < entries.count; i++) total += entries.items[i].cost;
    if (entries.count) qsort(entries.items, entries.count, sizeof(Entry), samples_ascending);
    for (size_t i = 0; i < entries.count; i++) {
        const Entry *entry = &entries.items[i];
        /* Another program may be trimming too. */
        if (total > budget && (unlink(entry->path) == 0 || errno == ENOENT)) {
            total -= entry->cost;
            if (entry->is_nested) rmdir(path_parent(entry->path).text);
        }
        free(entry->path);
    }
    ARRAY_FREE(entries);
}
