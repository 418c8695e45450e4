/** @file
 *  Where a host types commands: standard input and output, and the programs that attach to the
 *  socket in the world's folder. None of them can make the server wait, and no reply is dropped: one whose
 *  replies are not read has its further commands left unread too.
 */
#pragma once

#include "server/admin/console.h"

enum { TERMINALS_ATTACHED_MAX = 32, TERMINALS_DESCRIPTORS_MAX = TERMINALS_ATTACHED_MAX + 2 };

typedef struct Terminals Terminals;

/** The world must be locked. A socket that cannot be made is a warning. The caller ends with
 *  terminals_stop_listening() and then terminals_close(). */
Terminals *terminals_open(const char *folder);

/** Adds a line to standard output. */
void terminals_print(Terminals *terminals, const char *line);

typedef void LineTaker(void *context, ConsoleUser *user, const char *line);

/** Lets in those who attach, and hands over the lines that have come. */
void terminals_read(Terminals *terminals, LineTaker *take, void *context);

/** Sends the replies that are due, and lets go of those who are done. */
void terminals_write(Terminals *terminals);

/** Lists what terminals_read() would read from, and returns the count. */
size_t terminals_descriptors(const Terminals *terminals, int out[TERMINALS_DESCRIPTORS_MAX]);

/** Deletes the socket. Call it while the world is still locked, or it might be the next server's. */
void terminals_stop_listening(Terminals *terminals);

/** Gives `stop_reply` to whoever typed `stop`, and waits for the readers to take all that is left. */
void terminals_close(Terminals *terminals, const char *stop_reply);
