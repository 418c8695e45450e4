#include "server/storage/backup_file.h"

#include "common/base/text.h"
#include "common/base/world_files.h"

#include <sodium.h>
#include <string.h>

#define MAGIC "HewnBak1"

enum {
    MAGIC_SIZE = sizeof MAGIC - 1,
    HASH_SIZE = crypto_generichash_BYTES,
    TRAILER_SIZE = 3 * 8 + MAGIC_SIZE + HASH_SIZE,
    BLOCK_SIZE = 1 << 20,
    NAME_SIZE = 1024,
    FILES_MAX = 1 << 30,
};

static bool name_is_allowed(const char *name) {
    if (!strcmp(name, WORLD_SETTINGS_FILE) || !strcmp(name, WORLD_KEY_FILE)) return true;
    return text_starts_with(name, WORLD_MODS_FOLDER "/") && !strstr(name, "/.") && !strstr(name, "//") &&
           *path_name(name);
}

static void put_file(const char *name, Span bytes, Buffer *files) {
    buffer_put_varint(files, strlen(name));
    buffer_append(files, name, strlen(name));
    buffer_put_varint(files, bytes.size);
    buffer_append(files, bytes.data, bytes.size);
}

static bool gather_file(const char *folder, const char *name, Buffer *files, Error *error) {
    Path path = path_join(folder, name);
    if (strlen(name) >= NAME_SIZE) return FAIL(error, "the path %s is too long", path.text);
    /* Closing the database's files here would drop the server's locks on them. */
    if (text_starts_with(path_name(path_resolve(path.text).text), WORLD_DATABASE_FILE)) return true;
    Buffer bytes = {0};
    bool ok = file_read(path.text, &bytes, error) && (files->size + bytes.size < FILES_MAX - 2 * NAME_SIZE ||
                                                      FAIL(error, "the world's mods hold more than 1 GiB"));
    if (ok) put_file(name, buffer_span(&bytes), files);
    buffer_free(&bytes);
    return ok;
}

/* Links are followed, since a mod may be one, but not those that lead back to where they are. */
static bool leads_back(const char *folder, const char *name) {
    Path target = path_resolve(path_join(folder, name).text);
    for (Path above = path_parent(name);; above = path_parent(above.text)) {
        Path real = path_join(path_resolve(path_join(folder, above.text).text).text, "");
        if (text_starts_with(real.text, path_join(target.text, "").text)) return true;
        if (!strcmp(above.text, ".")) return false;
    }
}

static bool gather_mods(const char *folder, Buffer *files, Error *error) {
    PathList pending = {0}, found = {0};
    if (file_exists(path_join(folder, WORLD_MODS_FOLDER).text))
        ARRAY_PUSH(pending, (Path){WORLD_MODS_FOLDER});
    bool ok = true;
    while (ok && pending.count) {
        Path name = pending.items[--pending.count], path = path_join(folder, name.text);
        if (leads_back(folder, name.text)) continue;
        found.count = 0;
        ok = folder_list_files(path.text, &found, error);
        for (size_t i = 0; ok && i < found.count; i++)
            ok = gather_file(folder, path_join(name.text, path_name(found.items[i].text)).text, files, error);
        found.count = 0;
        ok = ok && folder_list_folders(path.text, &found, error);
        for (size_t i = 0; i < found.count; i++)
            ARRAY_PUSH(pending, path_join(name.text, path_name(found.items[i].text)));
    }
    ARRAY_FREE(pending);
    ARRAY_FREE(found);
    return ok;
}

static bool has_file(const char *folder, const char *name) {
    return folder && file_exists(path_join(folder, name).text);
}

static void put_settings(const WorldReader *world, Buffer *files) {
    Buffer text = {0};
    buffer_printf(&text, "name = %s\nmode = %s\n", world->name, world->is_creative ? "creative" : "survival");
    put_file(WORLD_SETTINGS_FILE, buffer_span(&text), files);
    buffer_free(&text);
}

static void put_key(const WorldReader *world, Buffer *files) {
    char text[2 * sizeof world->secret + 1];
    sodium_bin2hex(text, sizeof text, world->secret, sizeof world->secret);
    text[sizeof text - 1] = '\n';
    put_file(WORLD_KEY_FILE, (Span){(const uint8_t *)text, sizeof text}, files);
    sodium_memzero(text, sizeof text);
}

bool backup_file_gather(const WorldReader *world, const char *folder, Buffer *files, Error *error) {
    bool ok = true;
    if (has_file(folder, WORLD_SETTINGS_FILE)) ok = gather_file(folder, WORLD_SETTINGS_FILE, files, error);
    else if (world->link.is_postgres) put_settings(world, files);
    if (world->has_secret) put_key(world, files);
    else if (has_file(folder, WORLD_KEY_FILE)) ok = ok && gather_file(folder, WORLD_KEY_FILE, files, error);
    return ok && (!folder || gather_mods(folder, files, error));
}

/* Reads the first `size` bytes into a hash, a copy, or both. */
static bool read_through(const DiskFile *file, int64_t size, uint8_t *hash, const DiskFile *copy,
                         const Observer *observer, Error *error) {
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, HASH_SIZE);
    uint8_t *block = mem_alloc(BLOCK_SIZE);
    bool ok = true;
    for (int64_t at = 0; ok && at < size; at += BLOCK_SIZE) {
        Span part = {block, (size_t)MIN(size - at, BLOCK_SIZE)};
        ok = (observer_advance(observer, copy ? "unpacking" : "reading", "MiB", at / BLOCK_SIZE,
                               size / BLOCK_SIZE + 1) ||
              FAIL(error, "it was cancelled")) &&
             disk_file_read(file, at, block, part.size, error) &&
             (!copy || disk_file_write(copy, at, part, error));
        if (hash) crypto_generichash_update(&state, part.data, part.size);
    }
    if (hash) crypto_generichash_final(&state, hash, HASH_SIZE);
    free(block);
    return ok;
}

bool backup_file_seal(const DiskFile *file, Span files, BackupInfo *info, const Observer *observer,
                      Error *error) {
    info->database_bytes = disk_file_size(file);
    int64_t trailer_at = info->database_bytes + (int64_t)files.size;
    info->total_bytes = trailer_at + TRAILER_SIZE;
    Buffer trailer = {0};
    buffer_put(&trailer, (uint64_t)info->database_bytes, 8);
    buffer_put(&trailer, (uint64_t)info->made_unix_ms, 8);
    buffer_put(&trailer, info->state, 8);
    buffer_append(&trailer, MAGIC, MAGIC_SIZE);
    uint8_t hash[HASH_SIZE];
    int64_t hash_at = info->total_bytes - HASH_SIZE;
    bool ok = disk_file_write(file, info->database_bytes, files, error) &&
              disk_file_write(file, trailer_at, buffer_span(&trailer), error) &&
              read_through(file, hash_at, hash, NULL, observer, error) &&
              disk_file_write(file, hash_at, (Span){hash, sizeof hash}, error);
    buffer_free(&trailer);
    return ok;
}

bool backup_file_verify(const DiskFile *file, BackupInfo *info, const Observer *observer, Error *error) {
    int64_t size = disk_file_size(file), room = size - TRAILER_SIZE;
    *info = (BackupInfo){.database_bytes = size, .total_bytes = size};
    uint8_t trailer[TRAILER_SIZE] = {0}, hash[HASH_SIZE];
    if (room >= 0 && !disk_file_read(file, room, trailer, sizeof trailer, error)) return false;
    Reader reader = {.rest = {trailer, sizeof trailer}};
    uint64_t database_bytes = reader_get(&reader, 8), made_unix_ms = reader_get(&reader, 8),
             state = reader_get(&reader, 8);
    if (memcmp(reader_take(&reader, MAGIC_SIZE).data, MAGIC, MAGIC_SIZE) != 0 ||
        database_bytes > (uint64_t)room || (uint64_t)room - database_bytes > FILES_MAX)
        return FAIL(error, "it is cut short, or is not a backup of Hewn");
    *info = (BackupInfo){(int64_t)database_bytes, size, (int64_t)made_unix_ms, state};
    return read_through(file, size - HASH_SIZE, hash, NULL, observer, error) &&
           (!memcmp(hash, reader.rest.data, HASH_SIZE) ||
            FAIL(error, "it is damaged: its checksum is wrong"));
}

static bool unpack_file(Reader *files, const char *folder, Error *error) {
    Span raw_name = reader_take(files, reader_varint(files, NAME_SIZE - 1));
    Span bytes = reader_take(files, reader_varint(files, FILES_MAX));
    if (files->failed || !raw_name.size) return FAIL(error, "its list of files is damaged");
    char name[NAME_SIZE] = "";
    memcpy(name, raw_name.data, raw_name.size);
    if (strlen(name) != raw_name.size || !name_is_allowed(name)) {
        text_clean(name, sizeof name, (const char *)raw_name.data, raw_name.size);
        return FAIL(error, "it holds a file named \"%s\", which has no place in a world", name);
    }
    Path path = path_join(folder, name);
    DiskFile file = {.descriptor = -1};
    bool ok = folder_create(path_parent(path.text).text, error) && disk_file_draft(&file, path.text, error) &&
              disk_file_write(&file, 0, bytes, error) && disk_file_publish(&file, path.text, error);
    disk_file_close(&file);
    return ok;
}

bool backup_file_scatter(Span files, const char *folder, Error *error) {
    for (Reader reader = {.rest = files}; reader.rest.size;)
        if (!unpack_file(&reader, folder, error)) return false;
    return true;
}

bool backup_file_unpack(const DiskFile *file, const BackupInfo *info, const char *folder,
                        const Observer *observer, Error *error) {
    Path path = world_database_path(folder);
    DiskFile database;
    bool ok = disk_file_draft(&database, path.text, error) &&
              read_through(file, info->database_bytes, NULL, &database, observer, error) &&
              disk_file_publish(&database, path.text, error);
    disk_file_close(&database);

    size_t size = (size_t)MAX(info->total_bytes - TRAILER_SIZE - info->database_bytes, 0);
    uint8_t *bytes = mem_alloc(size + 1);
    ok = ok && disk_file_read(file, info->database_bytes, bytes, size, error) &&
         backup_file_scatter((Span){bytes, size}, folder, error);
    free(bytes);
    return ok;
}
