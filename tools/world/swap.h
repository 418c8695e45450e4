/** @file
 *  Puts a new database, and the files that come with it, in the place of a world's. They are prepared in a
 *  hidden folder inside the world's, and what they replace is kept in another there. The world's folder
 *  itself stays, with its backups, so it may be a link or a disk of its own. After a kill at any point it
 *  holds the whole old database or the whole new one.
 */
#pragma once

#include "common/base/files.h"

typedef struct Swap {
    const char *folder;
    Path stage; /**< Where the caller prepares the new files. */
    Path aside; /**< Where the old world is kept, or "" if there was none. */
    int lock;
    bool made_folder, is_done;
} Swap;

/** Makes the folder if need be, and locks the world. The caller calls swap_end(), even after a failure. */
bool swap_begin(Swap *swap, const char *folder, Error *error);

/** The old world's folder is named `label` and the time. What is not staged stays,
 *  but for the mods if `with_mods`. */
bool swap_commit(Swap *swap, const char *label, bool with_mods, Error *error);

void swap_end(Swap *swap);
