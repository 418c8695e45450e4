#include "common/base/files.h"

#include "common/base/encoding.h"
#include "common/base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_system(Error *error, const char *action, const char *path) {
    return FAIL(error, "cannot %s %s: %s", action, path, strerror(errno));
}

Path path_join(const char *folder, const char *name) {
    Path path;
    size_t length = strlen(folder);
    text_format(path.text, sizeof path.text, "%s%s%s", folder, length && folder[length - 1] == '/' ? "" : "/",
                name);
    return path;
}

Path path_parent(const char *path) {
    Path parent = {"."};
    const char *slash = strrchr(path, '/');
    if (slash) text_format(parent.text, sizeof parent.text, "%.*s", (int)MAX(slash - path, 1), path);
    return parent;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static Path program_folder(void) {
    Path program = {""};
    if (readlink("/proc/self/exe", program.text, sizeof program.text - 1) < 0) program.text[0] = 0;
    return path_parent(program.text);
}

Path path_of_program(const char *name) {
    Path folder = program_folder(), beside = path_join(folder.text, name);
    Path in_bin = path_join(path_join(path_parent(folder.text).text, "bin").text, name);
    return !file_exists(beside.text) && file_exists(in_bin.text) ? in_bin : beside;
}

static bool holds_assets(const char *folder) { return file_exists(path_join(folder, "mods/base").text); }

Path path_of_asset(const char *name) {
    const char *chosen = getenv("HEWN_ASSETS");
    if (chosen && *chosen) return path_join(chosen, name);
    Path installed = path_join(path_parent(program_folder().text).text, "share/hewn");
    if (holds_assets(installed.text)) return path_join(installed.text, name);
    for (Path folder = program_folder(); strlen(folder.text) > 1; folder = path_parent(folder.text))
        if (holds_assets(folder.text)) return path_join(folder.text, name);
    return path_join(installed.text, name);
}

static Path user_path(const char *variable, const char *below_home, const char *name) {
    const char *chosen = getenv(variable), *home = getenv("HOME");
    Path root = path_join(home ? home : ".", below_home);
    return path_join(path_join(chosen && *chosen ? chosen : root.text, "hewn").text, name);
}

Path path_of_user_data(const char *name) { return user_path("XDG_DATA_HOME", ".local/share", name); }

Path path_of_user_config(const char *name) { return user_path("XDG_CONFIG_HOME", ".config", name); }

Path path_of_user_cache(const char *name) { return user_path("XDG_CACHE_HOME", ".cache", name); }

Path path_resolve(const char *path) {
    Path resolved;
    if (!realpath(path, resolved.text)) text_copy(resolved.text, sizeof resolved.text, path);
    return resolved;
}

bool file_exists(const char *path) { return access(path, F_OK) == 0; }

int64_t file_changed_unix_ms(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mtim.tv_sec * 1000 + status.st_mtim.tv_nsec / 1000000 : 0;
}

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

int file_open(const char *path, Error *error) {
    int descriptor = -1;
    if (is_folder(path)) errno = EISDIR;
    else descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) fail_system(error, "read", path);
    return descriptor;
}

void file_close(int descriptor) {
    if (descriptor >= 0) close(descriptor);
}

bool file_read(const char *path, Buffer *out, Error *error) {
    enum { LARGEST = 256 << 20 };
    int descriptor = file_open(path, error);
    if (descriptor < 0) return false;
    char block[16384];
    ssize_t got;
    while ((got = read(descriptor, block, sizeof block)) > 0 && out->size < LARGEST)
        buffer_append(out, block, (size_t)got);
    if (got > 0) errno = EFBIG;
    bool ok = got == 0 || fail_system(error, "read", path);
    close(descriptor);
    return ok;
}

bool file_read_text(const char *path, Buffer *out, Error *error) {
    if (!file_read(path, out, error)) return false;
    encoding_to_utf8(out);
    if (strlen(buffer_text(out)) == out->size) return true;
    return FAIL(error, "%s is not a text file; save it as UTF-8", path);
}

static bool write_all(int descriptor, Span bytes) {
    for (size_t done = 0; done < bytes.size;) {
        ssize_t wrote = write(descriptor, bytes.data + done, bytes.size - done);
        if (wrote < 0) return false;
        done += (size_t)wrote;
    }
    return true;
}

bool file_write(const char *path, Span bytes, Error *error) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    bool ok = (descriptor >= 0 && write_all(descriptor, bytes)) || fail_system(error, "write", path);
    file_close(descriptor);
    return ok;
}

bool file_replace(const char *path, Span bytes, Error *error) {
    /* A file that is a link stays one. */
    Path target = path_resolve(path), draft;
    text_format(draft.text, sizeof draft.text, "%s.%d.new", target.text, (int)getpid());
    struct stat old = {.st_mode = 0666};
    if (stat(target.text, &old) == 0 && access(target.text, W_OK) != 0)
        return fail_system(error, "write", path);
    int descriptor = open(draft.text, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, old.st_mode & 0777);
    bool ok = (descriptor >= 0 && write_all(descriptor, bytes) && fdatasync(descriptor) == 0 &&
               rename(draft.text, target.text) == 0) ||
              fail_system(error, "write", path);
    file_close(descriptor);
    if (!ok) unlink(draft.text);
    return ok;
}

static bool publish(const char *draft, const char *path) {
    if (link(draft, path) == 0 || errno == EEXIST) return true;
    /* FAT and some network file systems have no hard links. */
    return renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE) == 0 || errno == EEXIST;
}

bool file_create_private(const char *path, Span bytes, Error *error) {
    Path draft;
    text_format(draft.text, sizeof draft.text, "%s.XXXXXX", path);
    int descriptor = mkostemp(draft.text, O_CLOEXEC);
    if (descriptor < 0) return fail_system(error, "write", path);
    bool ok = (write_all(descriptor, bytes) && fsync(descriptor) == 0 && publish(draft.text, path)) ||
              fail_system(error, "write", path);
    close(descriptor);
    unlink(draft.text);
    return ok;
}

LockResult file_lock(const char *path, int *descriptor, Error *error) {
    *descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (*descriptor >= 0 && flock(*descriptor, LOCK_EX | LOCK_NB) == 0) return LOCK_TAKEN;
    LockResult result = errno == EWOULDBLOCK ? LOCK_HELD_ELSEWHERE : LOCK_FAILED;
    fail_system(error, "lock", path);
    file_close(*descriptor);
    *descriptor = -1;
    return result;
}

bool folder_create(const char *path, Error *error) {
    Path partial;
    text_copy(partial.text, sizeof partial.text, path);
    for (char *at = partial.text; *at; at++) {
        if (*at != '/' || at == partial.text) continue;
        *at = 0;
        if (mkdir(partial.text, 0777) != 0 && !file_exists(partial.text))
            return fail_system(error, "make the folder", partial.text);
        *at = '/';
    }
    if (mkdir(path, 0777) == 0) return true;
    int cause = errno;
    if (is_folder(path)) return true;
    errno = cause;
    return fail_system(error, "make the folder", path);
}

bool folder_create_temporary(Path *path, Error *error) {
    const char *root = getenv("TMPDIR");
    *path = path_join(root && *root ? root : "/tmp", "hewn-XXXXXX");
    return mkdtemp(path->text) || fail_system(error, "make the folder", path->text);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void folder_remove(const char *path) { nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS); }

static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool is_plain_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool list_folder(const char *path, bool (*is_wanted)(const char *path), PathList *out, Error *error) {
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, by_name);
    if (count < 0) return fail_system(error, "read the folder", path);
    for (int i = 0; i < count; i++) {
        Path child = path_join(path, entries[i]->d_name);
        if (entries[i]->d_name[0] != '.' && is_wanted(child.text)) ARRAY_PUSH(*out, child);
        free(entries[i]);
    }
    free(entries);
    return true;
}

bool folder_list_folders(const char *path, PathList *out, Error *error) {
    return list_folder(path, is_folder, out, error);
}

bool folder_list_files(const char *path, PathList *out, Error *error) {
    return list_folder(path, is_plain_file, out, error);
}
