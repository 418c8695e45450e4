/** @file
 *  Stands between ENet and a host's socket, so that datagrams cross into the kernel many at a time.
 *
 *  ENet has no hook for this, so mailbox.c defines enet_socket_send() and enet_socket_receive(), and the
 *  dynamic linker prefers those. An ENet that is bound to its own keeps them, and is only slower.
 */
#pragma once

#include <stdbool.h>

typedef struct Mailbox Mailbox;

/** The caller ends with mailbox_destroy() while the socket is open. */
Mailbox *mailbox_create(int descriptor, bool serves_many);

void mailbox_destroy(Mailbox *mailbox);

/** Takes what this thread sends and receives on the socket, until mailbox_close(). Without `may_read`, only
 *  the datagrams that it holds already are received. */
void mailbox_open(Mailbox *mailbox, bool may_read);

/** Sends what has gathered. */
void mailbox_close(Mailbox *mailbox);

/** True if it holds datagrams that were read and not yet received. The socket does not show those. */
bool mailbox_has_unread(const Mailbox *mailbox);
