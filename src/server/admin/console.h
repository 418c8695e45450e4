/** @file
 *  Runs commands from terminals and from chat. Each source's commands run in order and are answered
 *  in order, and one that changes something is answered after its commit.
 */
#pragma once

#include "server/admin/backups.h"
#include "server/admin/tick_stats.h"
#include "server/admin/world_folder.h"
#include "server/game/game.h"

typedef struct Console Console;

/** A source of commands that may use them all. All zero is new; the owner frees `output`. */
typedef struct ConsoleUser {
    Buffer output;    /**< Reply lines. Whoever sends them takes them out. */
    size_t backlog;   /**< Commands not answered yet. The user must last until it is 0. */
    bool awaits_stop; /**< `stop` is answered by whoever knows that all is stored, and later lines by nobody.
                       */
} ConsoleUser;

/** The caller frees it with console_destroy(). */
Console *console_create(Game *game, WorldFolder *folder, const TickStats *stats, Backups *backups);

/** Must be idle. */
void console_destroy(Console *console);

void console_submit(Console *console, ConsoleUser *user, const char *line);

/** Queues a player's EVENT_COMMAND, whose reply goes to them as chat. */
void console_submit_chat(Console *console, PlayerId player, const SayMessage *say);

/** Runs what can run, and releases the replies that are due. */
void console_update(Console *console);

/** Fails the commands that still wait, and all later ones. */
void console_give_up(Console *console);

/** Counts the commands that are not answered yet. */
size_t console_backlog(const Console *console);

/** True once `stop` has run. */
bool console_wants_stop(const Console *console);
