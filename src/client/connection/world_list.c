#include "client/connection/world_list.h"

#include "common/base/config_file.h"
#include "common/base/parse.h"
#include "common/base/text.h"
#include "common/base/world_files.h"

#include <ctype.h>
#include <string.h>

static Path folder_of(const char *root, const char *name) {
    Buffer escaped = {0};
    for (const char *at = name; *at; at++) {
        if (*at == '/' || *at == '%' || (*at == '.' && at == name)) buffer_printf(&escaped, "%%%02X", *at);
        else buffer_append(&escaped, at, 1);
    }
    Path folder = path_join(root, buffer_text(&escaped));
    buffer_free(&escaped);
    return folder;
}

static void read_name(WorldEntry *world) {
    Buffer name = {0};
    for (const char *at = path_name(world->folder.text); *at; at++) {
        bool escaped = *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        buffer_put(&name, escaped ? strtoul((char[]){at[1], at[2], 0}, NULL, 16) : (uint8_t)*at, 1);
        at += escaped ? 2 : 0;
    }
    text_clean(world->name, sizeof world->name, buffer_text(&name), name.size);
    buffer_free(&name);
}

/* Judging the file is left to the server, which says what is wrong when the world is opened. */
static bool on_setting(void *user, const ConfigPair *pair, Error *error) {
    (void)error;
    WorldEntry *world = user;
    if (config_same_key(pair->key, "mode")) world->creative = text_same(pair->value, "creative");
    if (config_same_key(pair->key, "generator")) world->flat = text_same(pair->value, "flat");
    return true;
}

static int by_last_played(const void *left, const void *right) {
    const WorldEntry *a = left, *b = right;
    if (a->played_unix_ms == b->played_unix_ms) return strcmp(a->name, b->name);
    return a->played_unix_ms < b->played_unix_ms ? 1 : -1;
}

bool world_list_read(WorldList *list, const char *root, Error *error) {
    PathList folders = {0};
    ConfigProblems problems = {0};
    bool ok = !file_exists(root) || folder_list_folders(root, &folders, error);
    list->count = 0;
    for (size_t i = 0; i < folders.count; i++) {
        /* Opening and closing a world makes and removes its database's log, which dates the folder. */
        WorldEntry world = {.folder = folders.items[i],
                            .played_unix_ms = file_changed_unix_ms(folders.items[i].text)};
        read_name(&world);
        config_visit(path_join(world.folder.text, WORLD_SETTINGS_FILE).text, on_setting, &world, &problems);
        ARRAY_PUSH(*list, world);
    }
    if (list->count) qsort(list->items, list->count, sizeof *list->items, by_last_played);
    ARRAY_FREE(folders);
    ARRAY_FREE(problems);
    return ok;
}

bool world_list_create(const char *root, WorldEntry *world, Error *error) {
    char copy[WORLD_NAME_SIZE];
    text_clean(copy, sizeof copy, world->name, strlen(world->name));
    text_copy(world->name, sizeof world->name, parse_trim(copy));
    if (!world->name[0]) return FAIL(error, "give the world a name");
    world->folder = folder_of(root, world->name);
    if (file_exists(world->folder.text))
        return FAIL(error, "there is already a world called \"%s\"", world->name);

    ConfigFile file = {0};
    config_put_pair(&file, file.count, "name", world->name);
    config_put_pair(&file, file.count, "mode", world->creative ? "creative" : "survival");
    if (world->seed[0]) config_put_pair(&file, file.count, "seed", world->seed);
    if (world->flat) config_put_pair(&file, file.count, "generator", "flat");
    if (world->without_creatures) config_put_pair(&file, file.count, "mobs", "off");
    bool ok = config_write(&file, path_join(world->folder.text, WORLD_SETTINGS_FILE).text, error);
    config_free(&file);
    return ok;
}

bool world_list_delete(const WorldEntry *world, Error *error) {
    const char *folder = world->folder.text;
    int lock;
    LockResult result = file_lock(path_join(folder, WORLD_LOCK_FILE).text, &lock, error);
    if (result == LOCK_HELD_ELSEWHERE)
        return FAIL(error, "this world is open in a game or a server; leave it first");
    if (result == LOCK_FAILED) return !file_exists(folder);
    folder_remove(folder);
    file_close(lock);
    return !file_exists(folder) || FAIL(error, "some files in %s could not be deleted", folder);
}

void world_list_suggest_name(const char *root, char name[WORLD_NAME_SIZE]) {
    text_copy(name, WORLD_NAME_SIZE, "New world");
    for (int number = 2; file_exists(folder_of(root, name).text); number++)
        text_format(name, WORLD_NAME_SIZE, "New world %d", number);
}

int64_t world_seed_from_text(const char *text) {
    int64_t seed;
    Error error;
    /* Like a random seed, a hashed one stays short enough to read out. */
    return parse_integer(text, INT64_MIN, INT64_MAX, &seed, &error) ? seed : (int64_t)(text_hash(text) >> 32);
}
