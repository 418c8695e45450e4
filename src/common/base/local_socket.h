/** @file
 *  Stream sockets that are files, for programs on one machine. A path may have any length. No call waits,
 *  and every descriptor is closed with file_close().
 */
#pragma once

#include "common/base/bytes.h"

/** Listens at `path`, where only the owner may connect. A socket that is there already is replaced, so the
 *  caller must know that nobody else listens. Returns -1 on failure. */
int local_socket_listen(const char *path, Error *error);

/** Closes the listener and deletes its file. */
void local_socket_stop_listening(int listener, const char *path);

/** Returns -1 if nobody is waiting. */
int local_socket_accept(int listener);

/** Returns -1 on failure, with `*nobody_listens` set if that is the cause. */
int local_socket_connect(const char *path, bool *nobody_listens, Error *error);

/** Sends what there is room for, and removes it from `bytes`. Returns false, and empties `bytes`, if the
 * other side no longer reads. */
bool local_socket_send(int descriptor, Buffer *bytes);

/** Lets the other side see the end of its input. */
void local_socket_end_sending(int descriptor);
