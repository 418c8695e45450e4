/** @file
 *  Sealed messages over ENet, after a handshake that proves both sides' keys. One thread at a time may use a
 * host and its peers.
 */
#pragma once

#include "common/net/beacon.h"
#include "common/net/handshake.h"

enum { NET_PEERS_MAX = 4095 };

typedef struct NetHost NetHost;

/** One connection. It lasts until the poll after its NET_DISCONNECTED, or until net_drop(). */
typedef struct NetPeer NetPeer;

typedef enum NetEventKind {
    NET_REACHED, /**< The handshake starts. */
    NET_OFFERED, /**< It waits for net_proceed(). A client now has net_peer_key(). */
    NET_PROVED,  /**< Only on a server: the handshake is done, and net_peer_key() is the client's. */
    NET_RECEIVED,
    NET_SPOILED, /**< An unreliable packet was altered or replayed, and counts as lost. */
    NET_FAILED,  /**< Nothing more will be received: see net_failure(). The caller ends the connection. */
    NET_DISCONNECTED,
} NetEventKind;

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

/** Starts to connect. NET_REACHED or NET_DISCONNECTED follows. The caller frees it with net_destroy(). */
NetHost *net_connect(Address address, NetPeer **peer, Error *error);

/** Has a request to connect that is still unanswered sent again with the next poll. It then never times out.
 */
void net_knock(NetPeer *peer);

/** Hands the queries that reach this socket to `beacon`, which must outlive the host. */
void net_answer_queries(NetHost *host, Beacon *beacon);

/** Ignores a new connection from an address that has this many, in whatever state. */
void net_limit_per_address(NetHost *host, size_t connections);

void net_destroy(NetHost *host);

Address net_local_address(const NetHost *host);

/** The descriptor that becomes readable when datagrams arrive. */
int net_descriptor(const NetHost *host);

/** Returns the next event. Call it until it returns false, at least every few milliseconds. What is queued
 *  meanwhile waits for the next round, or for net_flush(). */
bool net_poll(NetHost *host, NetEvent *event);

/** Sends what is queued without waiting for the next poll. */
void net_flush(NetHost *host);

NetTraffic net_traffic(NetHost *host);

/** Answers NET_OFFERED by proving `own` key. A client may send from then on. After a failure, the caller ends
 *  the connection. */
bool net_proceed(NetPeer *peer, const KeyPair *own, Error *error);

/** Tells a client whose handshake is not done why it is not wanted, in the clear, and takes nothing more from
 * it. */
void net_refuse(NetPeer *peer, const char *why);

/** HANDSHAKE_DONE once messages can be sent. */
HandshakeState net_handshake_state(const NetPeer *peer);

const PublicKey *net_peer_key(const NetPeer *peer);

/** The cause of the last NET_FAILED. */
const char *net_failure(const NetHost *host);

/** Queues a message on the channel that the table gives it. Before the handshake is done, it is dropped. */
void net_send(NetPeer *peer, const Message *message);

/** Queues any bytes. A server seals the small messages that follow each other on a channel as one packet. */
void net_send_packet(NetPeer *peer, Channel channel, Span bytes);

/** The same for what is in no hurry: it may wait for the peer's next message, or for net_hurry(), so that
 *  they share a datagram. Nothing overtakes it. */
void net_send_later(NetPeer *peer, Channel channel, Span bytes);

/** For a server's message of the world channel that may wait longer still: for the next of that channel, or
 *  for net_take_up(). Other channels overtake it. Each packet saved is also an acknowledgement saved. */
void net_put_off(NetPeer *peer, Span bytes);

/** Treats what was put off as if it had been given to net_send_later(). */
void net_take_up(NetPeer *peer);

/** Starts to fetch a peer from memory, for a caller who will send to it next. */
void net_expect(const NetPeer *peer);

/** Lets all that waits for a peer go with the next flush or poll. */
void net_hurry(NetPeer *peer);

/** Holds a packet of the world channel back until the link has room for it. What is sent on that channel
 *  meanwhile waits behind it. */
void net_send_paced(NetPeer *peer, Span bytes);

/** Lets out what net_send_paced() holds, as far as the link has room. */
void net_release_paced(NetPeer *peer, double now);

/** True if the link has room for another chunk: see pacer.h. */
bool net_has_room(NetPeer *peer, double now);

/** Reliable bytes that are queued or not yet acknowledged, but for a bundle that is not sealed yet. */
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
