/** @file
 *  Runs commands from standard input and from chat. Each source's commands run in order and are answered
 *  in order, and one that changes something is answered after its commit.
 */
#pragma once

#include "server/admin/backups.h"
#include "server/admin/tick_stats.h"
#include "server/admin/world_folder.h"
#include "server/game/game.h"

typedef struct Console Console;

/** The caller frees it with console_destroy(). */
Console *console_create(Game *game, WorldFolder *folder, const TickStats *stats, Backups *backups);

/** Must be idle. */
void console_destroy(Console *console);

/** Queues a line from standard input, whose reply goes to console_output(). */
void console_submit(Console *console, const char *line);

/** Queues a player's EVENT_COMMAND, whose reply goes to them as chat. */
void console_submit_chat(Console *console, PlayerId player, const SayMessage *say);

/** Runs what can run, and releases the replies that are due. */
void console_update(Console *console);

/** Reply lines for standard output. Whoever prints them empties the buffer. */
Buffer *console_output(Console *console);

/** Counts the commands that are not answered yet. */
size_t console_backlog(const Console *console);

/** True once `stop` has run. */
bool console_wants_stop(const Console *console);

/** True if `stop` came from standard input. Its reply is left to whoever knows that all is stored, and
 *  the lines after it get none. */
bool console_owes_stop_reply(const Console *console);

/** Prints the table of commands on standard output. */
void console_print_help(void);
