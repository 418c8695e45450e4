/** @file
 *  A folder of files that can be had again, and which any number of programs may share. Nothing here waits
 *  for the disk to keep them, so the reader checks what it gets.
 */
#pragma once

#include "common/base/bytes.h"

/** Reads a file of exactly this size into the empty `out`, and marks it as used now. */
bool file_cache_read(const char *folder, const char *name, size_t size, Buffer *out);

/** The same for a file of up to this size. */
bool file_cache_read_up_to(const char *folder, const char *name, size_t size, Buffer *out);

/** Calls `visit` with the name of each thing in the folder, in no order. */
void file_cache_list(const char *folder, void (*visit)(void *context, const char *name), void *context);

/** Others see the whole file or none. The folder must be there. */
bool file_cache_write(const char *folder, const char *name, Span bytes, Error *error);

/** What a file takes up on a usual disk. */
static inline size_t file_cache_cost(size_t size) { return (size / 4096 + 1) * 4096; }

/** Deletes the files that were used longest ago, until the rest cost at most `budget`. The files of the
 *  folders within count too, and such a folder goes with its last file. */
void file_cache_trim(const char *folder, size_t budget);
