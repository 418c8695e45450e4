/** @file
 *  Files and folders. Every error names its path.
 */
#pragma once

#include "common/base/bytes.h"
#include "common/base/memory.h"

typedef struct Path {
    char text[4096];
} Path;

typedef ARRAY(Path) PathList;

Path path_join(const char *folder, const char *name);

/** Returns the folder that holds `path`. */
Path path_parent(const char *path);

/** Returns the part after the last slash. */
const char *path_name(const char *path);

/** Returns the path of another of Hewn's programs, which lies beside this one or in ../bin. */
Path path_of_program(const char *name);

/** Returns the path of something that ships with the game, such as "shaders". It is looked for in
 *  $HEWN_ASSETS, or else in `../share/hewn` from this program, where it is installed, or else in the
 *  nearest folder above this program that holds `mods/base`. */
Path path_of_asset(const char *name);

/** Returns a path in the user's Hewn folder: $XDG_DATA_HOME/hewn, or ~/.local/share/hewn. */
Path path_of_user_data(const char *name);

/** Returns a path in $XDG_CONFIG_HOME/hewn, or ~/.config/hewn. */
Path path_of_user_config(const char *name);

/** Returns a path in $XDG_CACHE_HOME/hewn, or ~/.cache/hewn. */
Path path_of_user_cache(const char *name);

/** Returns the absolute path, with no links or dots. One that leads nowhere comes back as it is. */
Path path_resolve(const char *path);

bool file_exists(const char *path);

/** Returns when a file was last written, or 0 if there is none. */
int64_t file_changed_unix_ms(const char *path);

/** Appends the whole file to `out`. */
bool file_read(const char *path, Buffer *out, Error *error);

/** Reads a file that a person typed into the empty `out`: see encoding_to_utf8(). */
bool file_read_text(const char *path, Buffer *out, Error *error);

/** Writes a file, replacing any that is there. */
bool file_write(const char *path, Span bytes, Error *error);

/** Like file_write(), but whatever happens the file holds all of the old bytes or all of the new. */
bool file_replace(const char *path, Span bytes, Error *error);

/** Makes a file that only its owner can read. It appears whole or not at all, and a file that is
 *  already there is left as it is. */
bool file_create_private(const char *path, Span bytes, Error *error);

typedef enum LockResult { LOCK_TAKEN, LOCK_HELD_ELSEWHERE, LOCK_FAILED } LockResult;

/** Takes a lock that lasts until file_close(*descriptor) or the end of the process. */
LockResult file_lock(const char *path, int *descriptor, Error *error);

/** Opens a file or a pipe for reading. Returns its descriptor, or -1. */
int file_open(const char *path, Error *error);

void file_close(int descriptor);

/** Makes a folder and any that are missing above it. */
bool folder_create(const char *path, Error *error);

/** Makes a new, empty folder among the system's temporary files. */
bool folder_create_temporary(Path *path, Error *error);

/** Deletes a folder with all that it holds. */
void folder_remove(const char *path);

/** Adds the paths of the folders in `path` to `out`, sorted by name, without hidden ones. */
bool folder_list_folders(const char *path, PathList *out, Error *error);

/** The same for its files. */
bool folder_list_files(const char *path, PathList *out, Error *error);
