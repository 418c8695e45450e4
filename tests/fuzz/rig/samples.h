/** @file
 *  What a server sends, from the real encoders: a recording of the stage, after content that is small enough
 * to be quick, and has a block of every kind.
 */
#pragma once

#include "common/protocol/messages.h"

/** In the form of plain.h. */
typedef ARRAY(Buffer) Samples;

/** Runs the stage, which must be prepared. They are in an order that a client accepts, and last for good. */
const Samples *samples_of_a_server(void);
