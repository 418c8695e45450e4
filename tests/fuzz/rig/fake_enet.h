/** @file
 *  Stands in for ENet, so that common/net runs as it is, in one process and with no socket. There is one
 *  listening host at a time, which every connection reaches. Packets arrive at once, and in order.
 */
#pragma once

#include "common/base/bytes.h"

/** Shows a datagram to what looks at the listening host's before ENet does. Returns the size of the answer.
 */
size_t fake_enet_show_datagram(Span datagram);

/** Sends bytes as they are, unsealed, over the connection that was made last. */
void fake_enet_forge(unsigned channel, Span bytes);
