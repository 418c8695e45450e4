/** @file
 *  Looks for the server with a certain key at addresses that another server has named. It shows nothing of
 *  the player, has no thread, and never waits.
 */
#pragma once

#include "common/net/host.h"

/** How long a server that has standbys may be silent before they are tried. */
#define SEEKER_SILENCE_SECONDS 3.0
/** How long to go on trying, beyond the server's lease. */
#define SEEKER_PATIENCE_SECONDS 60.0

/** An address, and the `HOST:PORT` by which it is known. */
typedef struct KnownAddress {
    char text[300];
    Address address;
} KnownAddress;

/** A connection at NET_OFFERED, with the right key. Whoever takes it owns `host`. */
typedef struct Contact {
    KnownAddress where;
    NetHost *host;
    NetPeer *peer;
} Contact;

typedef struct Seeker Seeker;

/** `chosen` is the address that the player gave. The caller ends with seeker_destroy(). */
Seeker *seeker_create(Fingerprint key, Address chosen, double now);

/** Takes NULL too. */
void seeker_destroy(Seeker *seeker);

/** Adds an address that the server at `from` has named. */
void seeker_add(Seeker *seeker, const char *address, const KnownAddress *from);

/** Adds `from` itself, and its standbys. */
void seeker_add_successors(Seeker *seeker, const StandbysMessage *standbys, const KnownAddress *from);

/** Call it often. After a contact, further calls look for another. */
bool seeker_poll(Seeker *seeker, double now, Contact *contact);

/** The last thing that went wrong other than silence, or NULL. */
const char *seeker_trouble(const Seeker *seeker);

/** False if `to` is no single machine, or lies nearer to the player than the server that they chose: one on
 *  the internet could otherwise probe their home network, and one on that network their machine. */
bool seeker_may_go(Address chosen, Address to);
