/** @file
 *  The servers that the player has saved, as lines of `server = HOST[:PORT]`. Changing the file leaves its
 *  other lines alone.
 */
#pragma once

#include "common/base/config_file.h"

/** Short enough for a line of the file. */
enum { SAVED_ADDRESS_SIZE = 180 };

typedef struct SavedServer {
    char address[SAVED_ADDRESS_SIZE];
} SavedServer;

/** The owner calls ARRAY_FREE(). */
typedef ARRAY(SavedServer) SavedServers;

/** Checks the form of an address, without looking it up. */
bool saved_servers_check(const char *address, Error *error);

/** Lists each address once. A file that is missing holds none, and a line that is wrong adds a problem. */
void saved_servers_read(const char *path, SavedServers *servers, ConfigProblems *problems);

/** Does nothing if the address is there already. */
bool saved_servers_add(const char *path, const char *address, Error *error);

bool saved_servers_remove(const char *path, const char *address, Error *error);
