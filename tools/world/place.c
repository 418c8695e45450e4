#include "place.h"

#include "common/base/text.h"
#include "server/admin/settings.h"
#include "server/storage/postgres_url.h"
#include "server/storage/postgres_worlds.h"

#include <string.h>

Stated place_read_settings(const Args *args, const char *folder) {
    Settings settings = settings_default();
    *settings.name = 0;
    settings.mode = MODE_UNSTATED;
    Path file = folder ? path_join(folder, WORLD_SETTINGS_FILE) : (Path){""};
    ConfigProblems problems = {0};
    Error error;
    if (file_exists(file.text)) settings_read_all(&settings, file.text, &problems);
    settings_judge(&problems, &error);
    const char *assignments[ARGS_MAX];
    for (size_t i = 0, count = args_all(args, "--set", assignments); i < count; i++)
        if (!settings_assign(&settings, assignments[i], &error)) args_reject(args, "--set: %s", error.text);
    Stated stated = {.mode = settings.mode};
    text_copy(stated.name, sizeof stated.name, settings.name);
    return stated;
}

static bool fail_with_names(const WorldEntries *worlds, const char *trouble, Error *error) {
    Buffer names = {0};
    for (size_t i = 0; i < worlds->count; i++)
        buffer_printf(&names, "%s%s", i ? ", " : "", worlds->items[i].name);
    if (worlds->count) error_set(error, "%s; pick one with --name: %s", trouble, buffer_text(&names));
    else error_set(error, "the database holds no world yet");
    buffer_free(&names);
    return false;
}

static bool pick(WorldPlace *place, const WorldEntries *worlds, bool may_be_new, Error *error) {
    if (!*place->name && worlds->count > 1)
        return fail_with_names(worlds, "the database has several worlds", error);
    char wanted[4 * PLAYER_NAME_SIZE], folded[sizeof wanted];
    text_fold(wanted, sizeof wanted, place->name);
    for (size_t i = 0; i < worlds->count; i++) {
        text_fold(folded, sizeof folded, worlds->items[i].name);
        if (*place->name && strcmp(folded, wanted) != 0) continue;
        text_copy(place->name, sizeof place->name, worlds->items[i].name);
        return true;
    }
    if (may_be_new && !*place->name) text_copy(place->name, sizeof place->name, settings_default().name);
    Error trouble;
    error_set(&trouble, "the database has no world named %s", place->name);
    return may_be_new || fail_with_names(worlds, trouble.text, error);
}

bool place_find(WorldPlace *place, const Args *args, const char *word, const char *name, bool may_be_new,
                Error *error) {
    if (!postgres_url_is_meant(word)) {
        *place = (WorldPlace){.folder = word};
        text_copy(place->title.text, sizeof place->title.text, word);
        return true;
    }
    *place = (WorldPlace){.url = word, .folder = args_text(args, "--folder", NULL)};
    Stated stated = place_read_settings(args, place->folder);
    if (!name || !*name) name = stated.name;
    text_clean(place->name, sizeof place->name, name, strlen(name));
    WorldEntries worlds = {0};
    bool ok = postgres_worlds_list(word, &worlds, error) && pick(place, &worlds, may_be_new, error);
    ARRAY_FREE(worlds);
    text_format(place->title.text, sizeof place->title.text, "%s in %s", place->name,
                postgres_url_label(word).text);
    return ok;
}

bool place_open_reader(const WorldPlace *place, WorldReader *reader, Error *error) {
    return place->url ? world_reader_open_database(reader, place->url, place->name, true, error)
                      : world_reader_open_folder(reader, place->folder, error);
}
