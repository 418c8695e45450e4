/** @file
 *  The way in: from a new connection through the handshake, Hello and the download, to Welcome.
 */
#pragma once

#include "server/connection/session.h"

/** Makes a session for a new connection, which may be refused at once. */
void greeting_start(Gateway *gateway, NetPeer *peer, double now);

/** Answers the Openings whose turn has come, oldest first. */
void greeting_answer_openings(Gateway *gateway, double now);

/** Takes a Hello, a Fetch or a Ready. Fails if the message breaks the protocol; a refusal is no failure. */
bool greeting_receive(Gateway *gateway, Session *session, const Message *message, double now, Error *error);

/** Welcomes or turns away those who have waited to be taken over from the database. */
void greeting_admit_waiting(Gateway *gateway, double now);

/** Turns away a client that has not come as far as playing in time. */
void greeting_check_deadline(Gateway *gateway, Session *session, double now);

/** The most connections that an address may have, in whatever state. */
size_t greeting_address_limit(const GatewayOptions *options);

int greeting_granted_distance(const Gateway *gateway, uint32_t asked);
