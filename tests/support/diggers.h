/** @file
 *  Bots and a console that edit a flat, creative world as fast as they are let, and a ledger of the edits
 * that the server confirmed to them.
 */
#pragma once

#include "common/world/coords.h"
#include "support/programs.h"

enum { DIGGER_BOTS = 2 };

typedef struct Diggers {
    Host *server;
    int site;
    Child bots[DIGGER_BOTS];
    int confirmed[DIGGER_BOTS + 1]; /**< The last is the console's. */
    int console_sent;
} Diggers;

typedef struct Ledger {
    ARRAY(BlockPos) dug;
} Ledger;

/** Joins the bots and sets them to work, each across a chunk border, on the ground of a site not used before.
 */
Diggers diggers_start(Host *server, int site);

/** Waits until each bot has one more edit confirmed, and sends one through the console without waiting. */
void diggers_step(Diggers *diggers);

/** Adds all that has been confirmed so far. */
void diggers_note(const Diggers *diggers, Ledger *ledger);

/** Reads the answers that a dead server's console had given. */
void diggers_drain_console(Diggers *diggers);

/** Stops the bots, and counts what they had been told by then. */
void diggers_stop(Diggers *diggers);

/** Requires that a server has every edit. */
void ledger_require(const Ledger *ledger, Host *server);
