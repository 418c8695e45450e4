/** @file
 *  How the client takes in what the server sends. Only client.c calls this.
 */
#pragma once

#include "client/game/client.h"

/** Handles all that has arrived, and ends a join that gets no answer. */
void client_receive(Client *client);
