/** @file
 *  Reads lines from a file, a pipe or a terminal without ever blocking. A byte-order mark, UTF-16 and
 *  CRLF read the same as a clean file.
 */
#pragma once

#include "common/base/bytes.h"

/** A longer line is cut to this many bytes. */
enum { LINE_LENGTH_MAX = 1 << 20 };

/** Start with only `descriptor` set. The reader does not close it. */
typedef struct LineReader {
    int descriptor;
    bool at_end, started, has_line_feeds;
    Buffer pending;
    size_t used;
} LineReader;

void line_reader_free(LineReader *reader);

/** Returns the next line without its ending, or NULL if none is ready. The caller may change the
 *  line, which lasts until the next call. */
char *line_reader_next(LineReader *reader);

/** Like line_reader_next(), but waits up to `seconds` for a line. */
char *line_reader_wait(LineReader *reader, double seconds);

/** True once every line has been returned. */
bool line_reader_ended(const LineReader *reader);

/** Sleeps until one of the descriptors can be read, a signal arrives or `seconds` pass. Negative
 *  descriptors are passed over. Returns whether one can be read. */
bool descriptors_wait(const int *descriptors, size_t count, double seconds);
