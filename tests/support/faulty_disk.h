/** @file
 *  A disk below SQLite that can fill up, and that knows what a power cut would leave of its files. It becomes
 *  this process's default VFS, and watches the files of one folder.
 */
#pragma once

#include "common/base/random.h"

#include <stdbool.h>

typedef struct FaultyDisk {
    const char *folder;
    Random random;
    int failures_left;  /**< So many writes and syncs fail from now on. A write gets a part of its bytes
                           through. */
    bool ignores_syncs; /**< As a disk that lies does. */
    /** Called before every write, truncation and sync. It may use SQLite on other folders. */
    void (*on_step)(void);
} FaultyDisk;

void faulty_disk_install(FaultyDisk *chosen);

void faulty_disk_remove(void);

/** Writes into a new folder what might be there after a power cut now: all that was synced, and any sectors
 * of what was not, with noise where the file had grown but nothing landed. */
void faulty_disk_cut_power(const char *folder);
