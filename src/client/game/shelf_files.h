/** @file
 *  One server's shelves on disk, a file for each. Everything but shelf_files_locate() waits for the disk. The
 *  files need no checksum: a piece is used only if the server finds that its hash is right.
 */
#pragma once

#include "common/base/files.h"
#include "common/protocol/shelf.h"

/** One thread at a time may use it. */
typedef struct ShelfFiles {
    Path root, folder; /**< Of all servers, and of this one. */
    size_t size_limit; /**< For all servers together. */
    size_t room;       /**< What may be written before the limit is looked at again. */
    bool has_failed;
} ShelfFiles;

/** `server` is the key that the server has proved, so no other can reach its shelves. */
ShelfFiles shelf_files_locate(const PlayerKey *server, size_t size_limit);

/** Sets the bit of each shelf that has a file. */
void shelf_files_list(const ShelfFiles *files, Stock *stock);

/** Fills the empty `slots` with as much as can be read, and returns its size. The caller frees their bytes.
 */
size_t shelf_files_read(const ShelfFiles *files, ShelfPos pos, Span *slots);

/** Appends the file of a shelf to `out`. It touches no disk. */
void shelf_files_encode(ShelfPos pos, const Span *slots, Buffer *out);

/** Makes room first. Only the first failure is logged. */
void shelf_files_write(ShelfFiles *files, ShelfPos pos, Span file);
