#include "server/admin/watch.h"

#include "common/base/log.h"

/* An editor saves in several steps, and a mod is copied one file at a time. */
#define QUIET_SECONDS 0.1

/* The last few are never used, but earn a warning. */
static const char *const ENDINGS[] = {".lua", ".png", ".wav",  ".ogg", ".ini",
                                      ".txt", ".jpg", ".jpeg", ".mp3", NULL};

Watch watch_open(const WorldFolder *folder) {
    PathList folders = {0};
    Error error;
    /* A folder has to be there to be watched. */
    if (!folder_create(path_join(folder->request.folder, "mods").text, &error)) log_warning("%s", error.text);
    world_folder_list_mod_folders(folder, &folders);
    ARRAY_PUSH(folders, path_of_asset("mods/base"));
    Watch watch = {.files = folder_watch_create(&folders, ENDINGS, &error)};
    if (!watch.files) log_warning("%s; use the command reload instead", error.text);
    ARRAY_FREE(folders);
    return watch;
}

void watch_close(Watch *watch) { folder_watch_destroy(watch->files); }

void watch_update(Watch *watch, Reload *reload, double now) {
    if (watch->files && folder_watch_poll(watch->files)) {
        watch->has_news = true;
        watch->changed_at = now;
    }
    if (!watch->has_news || now - watch->changed_at < QUIET_SECONDS) return;
    watch->has_news = false;
    reload->wanted = true;
}
