#include "common/base/process.h"

#include "common/base/files.h"
#include "common/base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static atomic_bool stop_requested;

void process_init(void) {
    /* Otherwise the next file opened, perhaps the world, would become that stream. */
    for (int stream = 0; stream <= 2; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0) exit(1);
    setvbuf(stdout, NULL, _IOLBF, 0);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* A server sent to the background sees the end of its console instead of being frozen. */
    signal(SIGTTIN, SIG_IGN);
}

static void note_stop(int signal_number) {
    (void)signal_number;
    stop_requested = true;
}

void process_catch_stop_signals(void) {
    struct sigaction action = {.sa_handler = note_stop, .sa_flags = SA_RESTART}, hang_up;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* nohup has asked for SIGHUP to be ignored. */
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}

bool process_stop_requested(void) { return stop_requested; }

bool process_input_is_terminal(void) { return isatty(STDIN_FILENO); }

int process_terminal_columns(void) {
    const char *kind = getenv("TERM");
    struct winsize size;
    if ((kind && !strcmp(kind, "dumb")) || ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0) return 0;
    return size.ws_col ? size.ws_col : 80;
}

size_t process_resident_bytes(void) {
    Buffer sizes = {0};
    Error error;
    const char *second =
        file_read("/proc/self/statm", &sizes, &error) ? strchr(buffer_text(&sizes), ' ') : NULL;
    size_t pages = second ? strtoul(second, NULL, 10) : 0;
    buffer_free(&sizes);
    return pages * (size_t)sysconf(_SC_PAGESIZE);
}

int process_open_descriptors(void) {
    DIR *folder = opendir("/proc/self/fd");
    if (!folder) return 0;
    /* One of them is the folder's own. */
    int count = -1;
    for (const struct dirent *entry; (entry = readdir(folder));) count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

void process_trim_memory(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

_Noreturn static void become_child(const char *const *arguments, int input, int output, int errors) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    if (errors >= 0) dup2(errors, STDERR_FILENO);
    execvp(arguments[0], (char *const *)arguments);
    _exit(127);
}

/* Closes `errors`, which becomes the child's standard error unless it is -1. */
static bool start(Child *child, const char *const *arguments, int errors, Error *error) {
    int input[2] = {-1, -1}, output[2] = {-1, -1};
    bool runnable = !strchr(arguments[0], '/') || access(arguments[0], X_OK) == 0;
    pid_t id = runnable && pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0 ? fork() : -1;
    if (id == 0) become_child(arguments, input[0], output[1], errors);
    if (id < 0) {
        error_set(error, "cannot run %s: %s", arguments[0], strerror(errno));
        file_close(input[1]);
        file_close(output[0]);
    } else {
        *child =
            (Child){.id = id, .input = input[1], .output.descriptor = output[0], .errors.descriptor = -1};
    }
    file_close(input[0]);
    file_close(output[1]);
    file_close(errors);
    return id > 0;
}

bool child_start(Child *child, const char *const *arguments, const char *log_path, Error *error) {
    return start(child, arguments,
                 log_path ? open(log_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666) : -1, error);
}

bool child_start_piping_errors(Child *child, const char *const *arguments, Error *error) {
    int errors[2];
    if (pipe2(errors, O_CLOEXEC) != 0) return FAIL(error, "cannot run %s: %s", arguments[0], strerror(errno));
    bool started = start(child, arguments, errors[1], error);
    if (started) child->errors.descriptor = errors[0];
    else file_close(errors[0]);
    return started;
}

bool child_send(Child *child, const char *line) { return dprintf(child->input, "%s\n", line) > 0; }

void child_close_input(Child *child) {
    file_close(child->input);
    child->input = -1;
}

int child_wait(Child *child) {
    child_close_input(child);
    int status = 0;
    while (waitpid(child->id, &status, 0) < 0 && errno == EINTR) continue;
    file_close(child->output.descriptor);
    file_close(child->errors.descriptor);
    line_reader_free(&child->output);
    line_reader_free(&child->errors);
    *child = (Child){0};
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void child_ask_to_stop(const Child *child) {
    if (child->id > 0) kill(child->id, SIGTERM);
}

void child_kill(const Child *child) {
    if (child->id > 0) kill(child->id, SIGKILL);
}

int child_stop(Child *child) {
    if (child->id <= 0) return 0;
    child_ask_to_stop(child);
    return child_wait(child);
}

bool child_await_address(Child *child, double seconds, char *address, size_t size) {
    static const char PREFIX[] = "listening on ";
    for (const char *line; (line = line_reader_wait(&child->output, seconds));) {
        if (!text_starts_with(line, PREFIX)) continue;
        text_copy(address, size, line + strlen(PREFIX));
        return true;
    }
    return false;
}
