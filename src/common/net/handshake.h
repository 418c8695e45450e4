/** @file
 *  The packets that start a connection: the client's Opening, the server's Reply or Refusal, and the client's
 *  Proof. docs/protocol.md gives the bytes. Each side stops after reading, so that the server can put off the
 *  costly part, and the client can look at the server's key before it shows its own.
 */
#pragma once

#include "common/net/seal.h"

/** No packet of a handshake is larger, in any version. */
enum { HANDSHAKE_PACKET_MAX = 512 };

typedef enum HandshakeState {
    HANDSHAKE_TO_READ,
    HANDSHAKE_TO_WRITE,
    HANDSHAKE_DONE,
    HANDSHAKE_FAILED,
    HANDSHAKE_WRONG_VERSION, /**< Only on a server. */
    HANDSHAKE_REFUSED, /**< Only on a client. The error is the server's words, which anyone could forge. */
} HandshakeState;

/** `noise.remote_static` is the server's key after the Reply, and the client's after the Proof. The owner
 * ends with secret_wipe(). */
typedef struct Handshake {
    HandshakeState state;
    Noise noise;
} Handshake;

/** `random` must be fresh: see secret_generate(). */
void handshake_start(Handshake *handshake, Sender side, const uint8_t random[KEY_SIZE]);

/** Appends this side's next packet, in HANDSHAKE_TO_WRITE. An Opening needs no `own` key. */
bool handshake_write(Handshake *handshake, const KeyPair *own, Buffer *out, Error *error);

/** Takes any bytes in any state. After a failure, `state` says of which kind. */
bool handshake_read(Handshake *handshake, Span packet, Error *error);

/** In HANDSHAKE_DONE, makes the seal and wipes the handshake's secrets. */
void handshake_finish(Handshake *handshake, Seal *seal);

/** Appends a Refusal, which a client of any version can read. */
void handshake_write_refusal(const char *why, Buffer *out);

bool handshake_is_refusal(Span packet);
