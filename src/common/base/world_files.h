/** @file
 *  The files in a world's folder that the game's menus know of, as well as the server.
 */
#pragma once

#define WORLD_SETTINGS_FILE "server.ini"

/** Locked for as long as a server or a tool has the world open for writing. */
#define WORLD_LOCK_FILE "world.lock"

/** The socket through which `hewn-server --console` reaches a running server. */
#define WORLD_CONSOLE_FILE "console.sock"

/** The secret key by which clients know the server. */
#define WORLD_KEY_FILE "server.key"

/** Ends a message about damage that a server does not mend by itself. */
#define REPAIR_ADVICE "; hewn-world repair saves all that is intact"
