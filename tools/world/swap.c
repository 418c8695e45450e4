#include "swap.h"

#include "common/base/clock.h"
#include "common/base/text.h"
#include "common/base/world_files.h"
#include "server/storage/backup_file.h"
#include "server/storage/sqlite_pages.h"

#include <string.h>

#define LOG_FILE "world.sqlite-wal"

static const char *const SIDE_FILES[] = {WORLD_SETTINGS_FILE, WORLD_KEY_FILE};

bool swap_begin(Swap *swap, const char *folder, Error *error) {
    *swap = (Swap){.folder = folder,
                   .stage = path_join(folder, ".incoming"),
                   .lock = -1,
                   .made_folder = !durable_name_is_taken(folder)};
    if (!folder_create(folder, error)) return false;
    Path lock = path_join(folder, WORLD_LOCK_FILE);
    LockResult result = file_lock(lock.text, &swap->lock, error);
    if (result == LOCK_HELD_ELSEWHERE)
        return FAIL(error, "it is in use by a server or another tool; stop that first");
    if (result == LOCK_FAILED) return false;
    durable_copy_owner(folder, lock.text);
    folder_remove(swap->stage.text);
    return durable_make_folder(swap->stage.text, error);
}

static bool has(const char *folder, const char *name) { return file_exists(path_join(folder, name).text); }

static bool keep(const Swap *swap, const char *name, Error *error) {
    return !has(swap->folder, name) ||
           durable_twin(path_join(swap->folder, name).text, path_join(swap->aside.text, name).text, error);
}

/* A second name would follow later edits of a file that stays in use. */
static bool keep_copy(const Swap *swap, const char *name, Error *error) {
    Buffer bytes = {0};
    bool ok = !has(swap->folder, name) ||
              (file_read(path_join(swap->folder, name).text, &bytes, error) &&
               file_create_private(path_join(swap->aside.text, name).text, buffer_span(&bytes), error));
    buffer_free(&bytes);
    return ok;
}

static bool move(const char *from, const char *to, const char *name, Error *error) {
    Path source = path_join(from, name);
    return !durable_name_is_taken(source.text) || durable_move(source.text, path_join(to, name).text, error);
}

static bool set_aside(Swap *swap, const char *label, Error *error) {
    static const char *const PARTS[] = {WORLD_DATABASE_FILE, LOG_FILE, WORLD_SETTINGS_FILE, WORLD_KEY_FILE,
                                        WORLD_MODS_FOLDER};
    bool has_any = false;
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        has_any |= durable_name_is_taken(path_join(swap->folder, PARTS[i]).text);
    if (!has_any) return true;
    for (int64_t unix_ms = clock_unix_ms(); !*swap->aside.text || durable_name_is_taken(swap->aside.text);
         unix_ms += 1000) {
        char name[128];
        text_format(name, sizeof name, "%s-%s", label, clock_stamp(unix_ms).text);
        for (char *colon; (colon = strchr(name, ':'));) *colon = '-';
        swap->aside = path_join(swap->folder, name);
    }
    bool ok = durable_make_folder(swap->aside.text, error) && keep(swap, LOG_FILE, error) &&
              keep(swap, WORLD_DATABASE_FILE, error);
    for (size_t i = 0; i < COUNT_OF(SIDE_FILES); i++) ok = ok && keep_copy(swap, SIDE_FILES[i], error);
    durable_copy_owner(swap->folder, swap->aside.text);
    return ok;
}

/* The old log must not meet the new database, and the old database must not be left without what is in it. */
static bool retire_log(const Swap *swap, Error *error) {
    bool ok = true;
    if (has(swap->folder, WORLD_DATABASE_FILE) && has(swap->folder, LOG_FILE)) {
        Pages pages;
        ok = pages_open(&pages, world_database_path(swap->folder).text, true, error) &&
             pages_fold_log(&pages, error);
        pages_close(&pages);
    }
    return ok && durable_remove(path_join(swap->folder, LOG_FILE).text, error) &&
           durable_remove(path_join(swap->folder, WORLD_DATABASE_FILE "-shm").text, error);
}

static bool replace_files(const Swap *swap, bool with_mods, Error *error) {
    bool ok = !with_mods || (move(swap->folder, swap->aside.text, WORLD_MODS_FOLDER, error) &&
                             move(swap->stage.text, swap->folder, WORLD_MODS_FOLDER, error));
    for (size_t i = 0; i < COUNT_OF(SIDE_FILES); i++)
        ok = ok && move(swap->stage.text, swap->folder, SIDE_FILES[i], error);
    return ok;
}

bool swap_commit(Swap *swap, const char *label, bool with_mods, Error *error) {
    if (has(swap->stage.text, LOG_FILE))
        return FAIL(error, "the new database could not be written to its end; is the disk full?");
    durable_copy_owner(swap->folder, swap->stage.text);
    swap->is_done = set_aside(swap, label, error) && retire_log(swap, error) &&
                    replace_files(swap, with_mods, error) &&
                    move(swap->stage.text, swap->folder, WORLD_DATABASE_FILE, error);
    return swap->is_done;
}

void swap_end(Swap *swap) {
    if (swap->lock < 0) return;
    folder_remove(swap->stage.text);
    /* A path such as new/../world only seemed to be free, so the folder goes only if it is empty. */
    if (swap->made_folder && !swap->is_done) {
        durable_remove(path_join(swap->folder, WORLD_LOCK_FILE).text, &(Error){""});
        durable_remove_if_empty(swap->folder);
    }
    file_close(swap->lock);
}
