/** @file
 *  For a program that holds a great many sockets on one thread.
 */
#pragma once

#include "common/base/error.h"

#include <stddef.h>

/** Raises this process's limit, if need be, so that it can open `count` more than a program usually does. */
bool descriptors_reserve(size_t count, Error *error);

/** Sets `ready[i]` to whether `descriptors[i]` can be read now. Negative descriptors never can. */
void descriptors_find_ready(const int *descriptors, size_t count, bool *ready);
