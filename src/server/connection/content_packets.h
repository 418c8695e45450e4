/** @file
 *  The registry as the packets that every client gets before Welcome. They are encoded once.
 */
#pragma once

#include "common/base/bytes.h"
#include "common/content/registry.h"

typedef ARRAY(Buffer) ContentPackets;

/** The caller ends with content_packets_free(). */
ContentPackets content_packets_encode(const Registry *registry);

void content_packets_free(ContentPackets *packets);
