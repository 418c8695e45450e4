#include "common/base/lines.h"

#include "common/base/clock.h"
#include "common/base/encoding.h"
#include "common/base/memory.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

bool descriptors_wait(const int *descriptors, size_t count, double seconds) {
    struct pollfd *watched = mem_alloc(count * sizeof *watched);
    for (size_t i = 0; i < count; i++) watched[i] = (struct pollfd){.fd = descriptors[i], .events = POLLIN};
    int ready = poll(watched, count, (int)ceil(CLAMP(seconds, 0, 3600) * 1000));
    free(watched);
    return ready > 0;
}

void line_reader_free(LineReader *reader) { buffer_free(&reader->pending); }

static bool read_more(LineReader *reader) {
    if (reader->at_end || !descriptors_wait(&reader->descriptor, 1, 0)) return false;
    Buffer *pending = &reader->pending;
    mem_remove(pending->data, &pending->size, 0, reader->used, 1);
    reader->used = 0;
    bool overlong = reader->started && pending->size > LINE_LENGTH_MAX;
    buffer_truncate(pending, overlong ? LINE_LENGTH_MAX : pending->size);

    char block[16384];
    ssize_t got = read(reader->descriptor, block, sizeof block);
    if (got < 0 && (errno == EINTR || errno == EAGAIN)) return false;
    if (got > 0) buffer_append(pending, block, (size_t)got);
    else reader->at_end = true;

    /* Wide text comes from an editor, never from a live pipe, so it is converted whole. */
    bool can_tell = pending->size >= 4 || strchr(buffer_text(pending), '\n');
    if (!reader->started && (reader->at_end || (can_tell && !encoding_has_wide_mark(buffer_span(pending))))) {
        encoding_obey_mark(pending);
        reader->started = true;
    }
    return true;
}

static char *cut_line(LineReader *reader) {
    size_t left = reader->pending.size - reader->used;
    if (!reader->started || !left) return NULL;
    char *line = (char *)reader->pending.data + reader->used;
    char *end = memchr(line, '\n', left);
    if (!end && !reader->at_end) return NULL;
    reader->has_line_feeds |= end != NULL;
    /* A carriage return alone ends a line only in a file that has no other endings. */
    if (!reader->has_line_feeds) end = memchr(line, '\r', left);
    size_t length = end ? (size_t)(end - line) : left;
    reader->used += MIN(length + 1, left);
    if (length && line[length - 1] == '\r') length--;
    line[length] = 0;
    /* A 0 would hide the rest of the line; 0xff is shown as a bad byte. */
    for (size_t i = 0; i < length; i++)
        if (!line[i]) line[i] = '\xff';
    return line;
}

char *line_reader_next(LineReader *reader) {
    enum { READS_PER_CALL = 64 };
    char *line = cut_line(reader);
    for (int i = 0; !line && i < READS_PER_CALL && read_more(reader); i++) line = cut_line(reader);
    return line;
}

char *line_reader_wait(LineReader *reader, double seconds) {
    double deadline = clock_seconds() + seconds;
    char *line;
    while (!(line = line_reader_next(reader)) && !reader->at_end && clock_seconds() < deadline)
        descriptors_wait(&reader->descriptor, 1, deadline - clock_seconds());
    return line;
}

bool line_reader_ended(const LineReader *reader) {
    return reader->at_end && reader->used == reader->pending.size;
}
