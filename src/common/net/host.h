/** @file
 *  Messages over ENet. One thread at a time may use a host and its peers.
 */
#pragma once

#include "common/net/beacon.h"

enum { NET_PEERS_MAX = 4095 };

typedef struct NetHost NetHost;

/** One connection. It lasts until the poll after its NET_DISCONNECTED, or until net_drop(). */
typedef struct NetPeer NetPeer;

typedef enum NetEventKind { NET_CONNECTED, NET_RECEIVED, NET_DISCONNECTED } NetEventKind;

typedef struct NetEvent {
    NetEventKind kind;
    NetPeer *peer;
    Channel channel;
    Span packet; /**< Lasts until the next poll. */
} NetEvent;

typedef struct NetTraffic {
    uint64_t bytes_in, bytes_out;
} NetTraffic;

/** Opens a server's socket. Port 0 picks a free one. The caller frees it with net_destroy(). */
NetHost *net_listen(Address address, size_t peer_limit, Error *error);

/** Starts to connect. NET_CONNECTED or NET_DISCONNECTED follows. The caller frees it with net_destroy(). */
NetHost *net_connect(Address address, NetPeer **peer, Error *error);

/** Hands the queries that reach this socket to `beacon`, which must outlive the host. */
void net_answer_queries(NetHost *host, Beacon *beacon);

void net_destroy(NetHost *host);

Address net_local_address(const NetHost *host);

/** The descriptor that becomes readable when datagrams arrive. */
int net_descriptor(const NetHost *host);

/** Returns the next event. Call it until it returns false, at least every few milliseconds. */
bool net_poll(NetHost *host, NetEvent *event);

/** Sends what is queued without waiting for the next poll. */
void net_flush(NetHost *host);

NetTraffic net_traffic(NetHost *host);

/** Queues a message on the channel that the table gives it. */
void net_send(NetPeer *peer, const Message *message);

/** Queues any bytes. */
void net_send_packet(NetPeer *peer, Channel channel, Span bytes);

/** Holds a packet of the world channel back until the link has room for it. What is sent on that channel
 *  meanwhile waits behind it. */
void net_send_paced(NetPeer *peer, Span bytes);

/** Lets out what net_send_paced() holds, as far as the link has room. */
void net_release_paced(NetPeer *peer, double now);

/** True if the link has room for another chunk: see pacer.h. */
bool net_has_room(NetPeer *peer, double now);

/** Reliable bytes that are queued or not yet acknowledged. */
size_t net_backlog(const NetPeer *peer);

/** Grows with every reliable packet that the other side acknowledges. */
uint64_t net_packets_delivered(const NetPeer *peer);

/** Ends the connection once all that is queued has arrived. NET_DISCONNECTED follows. */
void net_close(NetPeer *peer);

/** Ends the connection at once, with no event. */
void net_drop(NetPeer *peer);

Address net_peer_address(const NetPeer *peer);

unsigned net_round_trip_ms(const NetPeer *peer);

/** A pointer that the owner keeps with the peer; NULL at first. */
void **net_peer_owner(NetPeer *peer);
