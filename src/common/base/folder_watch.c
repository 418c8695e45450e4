#include "common/base/folder_watch.h"

#include "common/base/log.h"
#include "common/base/text.h"

#include <errno.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

/* Links can make a tree endless. */
enum { DEPTH_MAX = 6, FOLDERS_MAX = 4096 };

struct FolderWatch {
    int descriptor;
    PathList roots;
    const char *const *endings;
};

/* Watching a folder twice does no harm, so this also takes in those that are new. */
static bool add_tree(const FolderWatch *watch, const char *root, Error *error) {
    PathList folders = {0};
    ARRAY_PUSH(folders, (Path){""});
    text_copy(folders.items[0].text, sizeof(Path), root);
    bool ok = true;
    for (size_t at = 0, depth = 0, level_end = 1; ok && at < MIN(folders.count, FOLDERS_MAX); at++) {
        if (at == level_end) depth++, level_end = folders.count;
        Path folder = folders.items[at];
        ok = inotify_add_watch(watch->descriptor, folder.text,
                               IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE) >= 0 ||
             errno == ENOENT || FAIL(error, "cannot watch %s: %s", folder.text, strerror(errno));
        Error gone;
        if (depth < DEPTH_MAX) folder_list_folders(folder.text, &folders, &gone);
    }
    ARRAY_FREE(folders);
    return ok;
}

static bool add_roots(const FolderWatch *watch, Error *error) {
    bool ok = true;
    for (size_t i = 0; i < watch->roots.count; i++) ok &= add_tree(watch, watch->roots.items[i].text, error);
    return ok;
}

FolderWatch *folder_watch_create(const PathList *folders, const char *const *endings, Error *error) {
    FolderWatch *watch = mem_alloc(sizeof *watch);
    *watch = (FolderWatch){.descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC), .endings = endings};
    if (watch->descriptor < 0) error_set(error, "cannot watch files: %s", strerror(errno));
    for (size_t i = 0; i < folders->count; i++) ARRAY_PUSH(watch->roots, folders->items[i]);
    if (watch->descriptor >= 0 && add_roots(watch, error)) return watch;
    folder_watch_destroy(watch);
    return NULL;
}

void folder_watch_destroy(FolderWatch *watch) {
    if (!watch) return;
    file_close(watch->descriptor);
    ARRAY_FREE(watch->roots);
    free(watch);
}

/* Editors keep their swap and backup files under hidden names, or other endings. A name with no ending may be
 * a link to a folder. */
static bool counts(const FolderWatch *watch, const struct inotify_event *event, bool *may_be_folder) {
    const char *ending = event->len ? strrchr(event->name, '.') : NULL;
    bool is_name = event->len && event->name[0] >= 'A' && !ending && !(event->mask & IN_CLOSE_WRITE);
    if (event->len && event->name[0] == '.') return false;
    if (event->mask & (IN_ISDIR | IN_Q_OVERFLOW) || is_name) return *may_be_folder = true;
    for (const char *const *known = watch->endings; ending && *known; known++)
        if (text_same(ending, *known)) return true;
    return false;
}

bool folder_watch_poll(FolderWatch *watch) {
    _Alignas(struct inotify_event) char events[8192];
    bool changed = false, may_have_new_folders = false;
    for (ssize_t size; (size = read(watch->descriptor, events, sizeof events)) > 0;)
        for (const char *at = events; at < events + size;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            changed |= counts(watch, event, &may_have_new_folders);
            at += sizeof *event + event->len;
        }
    Error error;
    if (may_have_new_folders && !add_roots(watch, &error)) log_warning("%s", error.text);
    return changed;
}
