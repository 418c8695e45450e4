#include "common/base/log.h"

#include "common/base/clock.h"
#include "common/base/json.h"
#include "common/base/memory.h"
#include "common/base/outlet.h"
#include "common/base/text.h"

#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    QUEUE_BYTES_MAX = 1 << 20,
    /* Kept free for warnings and errors, so that a flood of chat does not crowd them out. */
    QUEUE_BYTES_RESERVED = QUEUE_BYTES_MAX / 4,
    PATIENCE_SECONDS = 5,
};

const char *const LOG_LEVEL_NAMES[] = {"info", "warning", "error", NULL};
const char *const LOG_FORMAT_NAMES[] = {"text", "json", NULL};

static struct {
    LogFormat format;
    LogLevel least;
    Outlet *outlet;
    _Atomic uint64_t dropped, dropped_unsaid;
} state;

static void put(Buffer *line) {
    if (state.outlet) outlet_write(state.outlet, buffer_span(line));
    else fputs(buffer_text(line), stderr);
    buffer_free(line);
}

static void put_entry(LogLevel level, const char *message) {
    TimeStamp now = clock_stamp(clock_unix_ms());
    Buffer line = {0};
    if (state.format == LOG_JSON) {
        json_open(&line, NULL, '{');
        json_string(&line, "time", now.text);
        json_string(&line, "level", LOG_LEVEL_NAMES[level]);
        json_string(&line, "message", message);
        buffer_printf(&line, "}\n");
    } else {
        buffer_printf(&line, "%s %s: %s\n", now.text, LOG_LEVEL_NAMES[level], message);
    }
    put(&line);
}

static void tell_of_dropped(void) {
    uint64_t count = atomic_exchange(&state.dropped_unsaid, 0);
    if (!count) return;
    char message[128];
    text_format(message, sizeof message, "%" PRIu64 " log lines were dropped, because nothing read them",
                count);
    put_entry(LOG_WARNING, message);
}

static bool has_room(LogLevel level) {
    size_t room = QUEUE_BYTES_MAX - (level == LOG_INFO ? QUEUE_BYTES_RESERVED : 0);
    return !state.outlet || outlet_pending(state.outlet) < room;
}

void log_update(void) {
    if (has_room(LOG_INFO)) tell_of_dropped();
}

void log_write(LogLevel level, const char *format, ...) {
    if (level < state.least) return;
    if (!has_room(level)) {
        state.dropped++;
        state.dropped_unsaid++;
        return;
    }
    char raw[2048], line[2048];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(raw, sizeof raw, format, arguments);
    va_end(arguments);
    text_clean(line, sizeof line, raw, strlen(raw));
    tell_of_dropped();
    put_entry(level, line);
}

void log_last_words(const char *program, const char *cause) {
    tell_of_dropped();
    if (state.format == LOG_JSON) {
        put_entry(LOG_ERROR, cause);
        return;
    }
    Buffer line = {0};
    buffer_printf(&line, "%s: %s\n", program, cause);
    put(&line);
}

static void drain_at_exit(void) {
    tell_of_dropped();
    outlet_drain(state.outlet, PATIENCE_SECONDS);
    outlet_close(state.outlet);
    state.outlet = NULL;
}

/* The outlet's thread runs on while this one waits. */
static void drain_at_crash(int signal_number) {
    for (int i = 0; i < 100 * PATIENCE_SECONDS && state.outlet && outlet_pending(state.outlet); i++)
        poll(NULL, 0, 10);
    raise(signal_number);
}

void log_start_service(LogFormat format, LogLevel least) {
    static const int CRASHES[] = {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    state.format = format;
    state.least = least;
    state.outlet = outlet_open(STDERR_FILENO);
    atexit(drain_at_exit);
    struct sigaction action = {.sa_handler = drain_at_crash, .sa_flags = (int)SA_RESETHAND}, old;
    /* A sanitizer's own handler has more to say. */
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++)
        if (sigaction(CRASHES[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(CRASHES[i], &action, NULL);
}

uint64_t log_dropped_count(void) { return state.dropped; }
