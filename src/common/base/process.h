/** @file
 *  This process and its children.
 */
#pragma once

#include "common/base/lines.h"

/** Call first in main(). Flushes results line by line, fills closed standard streams, and turns a
 *  broken pipe or a file size limit into an ordinary write error. */
void process_init(void);

/** From now on SIGINT, SIGTERM and SIGHUP only raise the flag below. */
void process_catch_stop_signals(void);

bool process_stop_requested(void);

bool process_input_is_terminal(void);

/** Returns the width of the terminal on standard error, or 0 if it is none that can redraw a line. */
int process_terminal_columns(void);

/** Each is 0 if the system does not tell. */
size_t process_resident_bytes(void);
int process_open_descriptors(void);

/** Hands memory that has been freed back to the system. */
void process_trim_memory(void);

/** A child with pipes to its standard input and output. It gets SIGTERM if its parent dies. */
typedef struct Child {
    int id, input;
    LineReader output;
    LineReader errors; /**< Only after child_start_piping_errors(). */
} Child;

/** Runs `arguments`, which end with NULL. Standard error is appended to `log_path`, or is shared if
 *  that is NULL. The caller ends with child_wait() or child_stop(). */
bool child_start(Child *child, const char *const *arguments, const char *log_path, Error *error);

/** Like child_start(), with standard error in a pipe too. The caller must keep reading it. */
bool child_start_piping_errors(Child *child, const char *const *arguments, Error *error);

/** Writes one line to the child. Returns false if it no longer reads. */
bool child_send(Child *child, const char *line);

void child_close_input(Child *child);

/** Waits for the child to end and frees it. Returns its exit status, or 128 plus the fatal signal. */
int child_wait(Child *child);

/** Sends SIGTERM. */
void child_ask_to_stop(const Child *child);

/** Sends SIGKILL. */
void child_kill(const Child *child);

/** Sends SIGTERM, then acts as child_wait(). */
int child_stop(Child *child);

/** Reads up to the line `listening on ADDRESS` that servers print, and copies the address. Returns
 *  false if the child ends or `seconds` pass first. */
bool child_await_address(Child *child, double seconds, char *address, size_t size);
