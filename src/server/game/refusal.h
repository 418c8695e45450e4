/** @file
 *  Why the server said no to a connection or an action. The game counts each cause, for the metrics.
 */
#pragma once

typedef enum Refusal {
    REFUSED_HANDSHAKE,     /**< It failed, or took too long. */
    REFUSED_JOIN_RATE,     /**< Too many handshakes. */
    REFUSED_ADDRESS_LIMIT, /**< Too many connections from one address. */
    REFUSED_VERSION,
    REFUSED_PASSWORD,
    REFUSED_FULL,
    REFUSED_NAME, /**< It is taken, or is no name. */
    REFUSED_BANNED,
    REFUSED_NOT_ALLOWED, /**< Not on the allow-list. */
    REFUSED_BAD_PACKET,  /**< It was altered or replayed. */
    REFUSED_BAD_MESSAGE,
    REFUSED_RATE, /**< Too many messages, edits or lines of chat. */
    REFUSED_ROLE,
    REFUSED_MUTED,
    REFUSED_CLAIM,
    REFUSED_STORAGE, /**< Nothing can be saved. */
    REFUSED_RULES,   /**< Out of reach, no room, a mod's guard and the like. */
    REFUSAL_COUNT
} Refusal;
