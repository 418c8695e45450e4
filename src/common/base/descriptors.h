/** @file
 *  Sockets: waiting for one, and holding a great many on one thread.
 */
#pragma once

#include "common/base/error.h"

#include <stddef.h>

/** Raises this process's limit, if need be, so that it can open `count` more than a program usually does. */
bool descriptors_reserve(size_t count, Error *error);

/** Sets `ready[i]` to whether `descriptors[i]` can be read now. Negative descriptors never can. */
void descriptors_find_ready(const int *descriptors, size_t count, bool *ready);

/** Waits until a socket can be read, or with `or_written` written. Returns false if `seconds` pass first;
 *  a negative number is no limit. */
bool descriptor_wait(int descriptor, bool or_written, double seconds);
