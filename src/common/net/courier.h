/** @file
 *  Sends the datagrams of one socket, in order. A few go at once. A crowd's go on a thread of their own,
 *  because the kernel's work on them would take a fifth of a full server's tick.
 */
#pragma once

#include "common/net/address.h"

#include <stddef.h>

typedef struct Courier Courier;

/** The caller ends with courier_destroy() while the socket is open. */
Courier *courier_create(int descriptor);

/** Waits until all that was dispatched has left. */
void courier_destroy(Courier *courier);

/** Returns the room for a datagram, which the caller fills before the next call. */
uint8_t *courier_add(Courier *courier, Address to, size_t size);

/** Sends what has been added, without waiting for the thread. */
void courier_dispatch(Courier *courier);
