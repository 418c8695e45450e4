#include "server/admin/backup_shelf.h"

#include "common/base/clock.h"
#include "common/base/durable.h"
#include "common/base/log.h"
#include "common/base/text.h"

#include <inttypes.h>
#include <string.h>

#define ENDING ".hewn-backup"
#define DAMAGED_ENDING "-damaged" ENDING

Path shelf_folder(const char *world, const char *setting) {
    if (*setting != '/') return path_join(world, setting);
    Path folder;
    text_copy(folder.text, sizeof folder.text, setting);
    return folder;
}

/* Returns the time in a name, or 0 if it is not exactly one that shelf_name() gives. */
static int64_t time_of(const Shelf *shelf, const char *path, bool damaged) {
    const char *name = path_name(path);
    if (!text_starts_with(name, shelf->prefix)) return 0;
    /* Names sort as their times do, so the time is found by halving, with no second calendar. */
    int64_t low = 0, high = INT64_C(200000000000);
    while (low < high) {
        int64_t middle = (low + high) / 2;
        if (strcmp(path_name(shelf_name(shelf, middle * 1000, damaged).text), name) < 0) low = middle + 1;
        else high = middle;
    }
    return strcmp(path_name(shelf_name(shelf, low * 1000, damaged).text), name) ? 0 : low * 1000;
}

Shelf shelf_read(const char *world, const char *folder) {
    Shelf shelf = {.prefix = SHELF_PREFIX};
    text_copy(shelf.folder.text, sizeof shelf.folder.text, folder);
    /* A folder inside the world moves with it. One outside may serve several worlds. */
    Path home = path_join(path_resolve(world).text, "");
    if (!text_starts_with(path_join(path_resolve(folder).text, "").text, home.text))
        text_format(shelf.prefix, sizeof shelf.prefix, SHELF_PREFIX "%08" PRIx32 "-",
                    (uint32_t)text_hash(home.text));
    PathList files = {0};
    folder_list_files(folder, &files, &(Error){""});
    for (size_t i = 0; i < files.count; i++) {
        if (time_of(&shelf, files.items[i].text, false)) ARRAY_PUSH(shelf.good, files.items[i]);
        else if (time_of(&shelf, files.items[i].text, true)) ARRAY_PUSH(shelf.damaged, files.items[i]);
    }
    ARRAY_FREE(files);
    return shelf;
}

void shelf_free(Shelf *shelf) {
    ARRAY_FREE(shelf->good);
    ARRAY_FREE(shelf->damaged);
}

Path shelf_name(const Shelf *shelf, int64_t unix_ms, bool damaged) {
    char name[128];
    text_format(name, sizeof name, "%s%s%s", shelf->prefix, clock_stamp(unix_ms).text,
                damaged ? DAMAGED_ENDING : ENDING);
    /* Not every file system takes a colon. */
    for (char *colon; (colon = strchr(name, ':'));) *colon = '-';
    return path_join(shelf->folder.text, name);
}

int64_t shelf_newest(const Shelf *shelf, int64_t now_unix_ms, const char **path) {
    for (size_t i = shelf->good.count; i-- > 0;) {
        int64_t made = time_of(shelf, shelf->good.items[i].text, false);
        if (made > now_unix_ms) continue;
        if (path) *path = shelf->good.items[i].text;
        return made;
    }
    return 0;
}

static void remove_all_but(const PathList *files, size_t newest) {
    for (size_t i = 0; i + newest < files->count; i++) {
        Error error;
        if (durable_remove(files->items[i].text, &error))
            log_info("deleted the old backup %s", files->items[i].text);
        else log_warning("%s", error.text);
    }
}

void shelf_prune(const Shelf *shelf, int keep, bool made_damaged) {
    if (made_damaged) remove_all_but(&shelf->damaged, 0);
    else remove_all_but(&shelf->good, (size_t)keep - 1);
}
