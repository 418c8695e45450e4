/** @file
 *  The registry as it is sent at joining: in compressed lists, because a block's variants are nearly alike.
 */
#pragma once

#include "common/base/bytes.h"
#include "common/content/registry.h"

enum {
    BLOCK_LIST_TYPES = 128,
    BLOCK_LIST_SIZE_MAX = 160 << 10, /**< Before and after compression. */
};

/** Appends a list of up to BLOCK_LIST_TYPES to `out`. */
void block_list_encode(const BlockType *types, size_t count, Buffer *out);

/** Adds a list's types to the end of a registry. Any bytes are safe to pass. */
bool block_list_decode(Span bytes, Registry *registry, Error *error);
