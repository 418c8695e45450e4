/** @file
 *  Writes lines to standard output or standard error without ever waiting for whoever reads them. What a
 *  pipe, a socket or a terminal has no room for is queued, and the caller sees to it that the queue stays
 *  short. Any thread may use an outlet.
 */
#pragma once

#include "common/base/bytes.h"

typedef struct Outlet Outlet;

/** The caller ends with outlet_close(), which leaves the descriptor open. */
Outlet *outlet_open(int descriptor);

/** Bytes that cannot be written, because the reader has gone or the disk is full, are given up. */
void outlet_write(Outlet *outlet, Span bytes);

/** Counts the bytes that are queued. A signal handler may call it. */
size_t outlet_pending(const Outlet *outlet);

/** Waits until nothing is queued. Returns false if the reader takes nothing for `patience_seconds`. */
bool outlet_drain(Outlet *outlet, double patience_seconds);

/** Never waits for the reader: what is still queued may be lost. */
void outlet_close(Outlet *outlet);
