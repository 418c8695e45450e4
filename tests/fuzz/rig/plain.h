/** @file
 *  Mutation ruins a zstd frame or a length at once, and would never reach what lies behind it. So messages
 *  and chunks are mutated in a plain form, which any bytes are, and are packed just before use.
 */
#pragma once

#include "common/protocol/messages.h"

/** The channel of a packet's type. */
Channel plain_channel(Span packet);

/** The plain form of a message with a payload is its type and that payload, expanded. That of a Chunk is its
 *  type, three bytes for its position, and a plain chunk. Any other is the packet itself. */
void plain_to_packet(Span plain, Buffer *out);

void plain_from_message(const Message *message, Buffer *out);

/** A plain chunk is the size of its palette in two bytes, as many cells as fit in 32 bytes (the rest count
 * up), and packed indices, each byte of which is repeated to fill the chunk. */
void plain_to_chunk(Span plain, Buffer *out);

/** Keeps the palette, and a sample of the indices. */
void plain_from_chunk(Span encoded, Buffer *out);
