#include "server/admin/terminals.h"

#include "common/base/clock.h"
#include "common/base/local_socket.h"
#include "common/base/log.h"
#include "common/base/outlet.h"
#include "common/base/process.h"
#include "common/base/world_files.h"

/* How long a reader that takes nothing may delay the exit. */
#define PATIENCE_SECONDS 5.0

enum { STANDARD_INPUT = 0, STANDARD_OUTPUT = 1, BACKLOG_MAX = 256, UNREAD_BYTES_MAX = 256 << 10 };

typedef struct Terminal {
    LineReader input;
    ConsoleUser user;
    Outlet *outlet; /* Standard output; NULL for a socket. */
} Terminal;

struct Terminals {
    Path path;
    int listener;
    ARRAY(Terminal *) all; /* The standard streams come first. */
};

static Terminal *add(Terminals *terminals, int descriptor) {
    Terminal *terminal = mem_alloc(sizeof *terminal);
    terminal->input.descriptor = descriptor;
    ARRAY_PUSH(terminals->all, terminal);
    return terminal;
}

static void destroy(Terminal *terminal) {
    if (terminal->outlet) outlet_close(terminal->outlet);
    else file_close(terminal->input.descriptor);
    line_reader_free(&terminal->input);
    buffer_free(&terminal->user.output);
    free(terminal);
}

Terminals *terminals_open(const char *folder) {
    Terminals *terminals = mem_alloc(sizeof *terminals);
    add(terminals, STANDARD_INPUT)->outlet = outlet_open(STANDARD_OUTPUT);
    terminals->path = path_join(folder, WORLD_CONSOLE_FILE);
    Error error;
    terminals->listener = local_socket_listen(terminals->path.text, &error);
    if (terminals->listener < 0) log_warning("hewn-server --console will not work: %s", error.text);
    return terminals;
}

void terminals_print(Terminals *terminals, const char *line) {
    buffer_printf(&terminals->all.items[0]->user.output, "%s\n", line);
    terminals_write(terminals);
}

static bool takes_commands(const Terminal *terminal) {
    size_t unread = terminal->user.output.size + (terminal->outlet ? outlet_pending(terminal->outlet) : 0);
    return terminal->user.backlog < BACKLOG_MAX && unread < UNREAD_BYTES_MAX;
}

static void let_in(Terminals *terminals) {
    int descriptor = terminals->listener >= 0 ? local_socket_accept(terminals->listener) : -1;
    if (descriptor < 0) return;
    if (terminals->all.count <= TERMINALS_ATTACHED_MAX) {
        add(terminals, descriptor);
        return;
    }
    Buffer refusal = {0};
    buffer_printf(&refusal, "error: %d consoles are attached already; close one\n", TERMINALS_ATTACHED_MAX);
    local_socket_send(descriptor, &refusal);
    buffer_free(&refusal);
    file_close(descriptor);
}

void terminals_read(Terminals *terminals, LineTaker *take, void *context) {
    let_in(terminals);
    for (size_t i = 0; i < terminals->all.count; i++) {
        Terminal *terminal = terminals->all.items[i];
        /* Counted, because empty lines add nothing to the backlog and might never end. */
        for (int count = 0; count < BACKLOG_MAX && takes_commands(terminal); count++) {
            const char *line = line_reader_next(&terminal->input);
            if (!line) break;
            take(context, &terminal->user, line);
        }
    }
}

static void send_replies(Terminal *terminal) {
    Buffer *output = &terminal->user.output;
    if (terminal->outlet) {
        outlet_write(terminal->outlet, buffer_span(output));
        buffer_truncate(output, 0);
    } else {
        /* One who has hung up loses only the replies: the commands that they sent still run. */
        local_socket_send(terminal->input.descriptor, output);
    }
}

static bool is_done(const Terminal *terminal) {
    const ConsoleUser *user = &terminal->user;
    return !terminal->outlet && line_reader_ended(&terminal->input) && !user->backlog && !user->output.size &&
           !user->awaits_stop;
}

void terminals_write(Terminals *terminals) {
    for (size_t i = terminals->all.count; i-- > 0;) {
        send_replies(terminals->all.items[i]);
        if (!is_done(terminals->all.items[i])) continue;
        destroy(terminals->all.items[i]);
        ARRAY_REMOVE(terminals->all, i, 1);
    }
}

size_t terminals_descriptors(const Terminals *terminals, int out[TERMINALS_DESCRIPTORS_MAX]) {
    size_t count = 0;
    out[count++] = terminals->listener;
    for (size_t i = 0; i < terminals->all.count; i++) {
        const Terminal *terminal = terminals->all.items[i];
        if (takes_commands(terminal) && !terminal->input.at_end) out[count++] = terminal->input.descriptor;
    }
    return count;
}

static size_t unsent_bytes(const Terminals *terminals) {
    size_t size = 0;
    for (size_t i = 0; i < terminals->all.count; i++) size += terminals->all.items[i]->user.output.size;
    return size;
}

void terminals_stop_listening(Terminals *terminals) {
    if (terminals->listener >= 0) local_socket_stop_listening(terminals->listener, terminals->path.text);
    terminals->listener = -1;
}

void terminals_close(Terminals *terminals, const char *stop_reply) {
    for (size_t i = 0; i < terminals->all.count; i++) {
        ConsoleUser *user = &terminals->all.items[i]->user;
        if (user->awaits_stop) buffer_printf(&user->output, "%s\n", stop_reply);
    }
    for (double deadline = clock_seconds() + PATIENCE_SECONDS; clock_seconds() < deadline;
         clock_sleep(0.01)) {
        size_t before = unsent_bytes(terminals);
        terminals_write(terminals);
        if (!unsent_bytes(terminals)) break;
        if (unsent_bytes(terminals) < before) deadline = clock_seconds() + PATIENCE_SECONDS;
    }
    while (terminals->all.count > 1) destroy(terminals->all.items[--terminals->all.count]);

    /* As any program would, it waits for the reader of its results, unless a signal has told it to go. */
    Terminal *standard = terminals->all.items[0];
    while (!outlet_drain(standard->outlet, PATIENCE_SECONDS) && !process_stop_requested()) continue;
    destroy(standard);
    ARRAY_FREE(terminals->all);
    free(terminals);
}
