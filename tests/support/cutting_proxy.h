/** @file
 *  Passes TCP connections on to a port of loopback, on a thread of its own, and cuts one where it is told to.
 *  The client sees the connection close. The server notices nothing, as when a cable is pulled.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct CuttingProxy CuttingProxy;

/** The caller ends with cutting_proxy_stop(). */
CuttingProxy *cutting_proxy_start(int target_port);

void cutting_proxy_stop(CuttingProxy *proxy);

int cutting_proxy_port(const CuttingProxy *proxy);

/** Cuts once clients have sent this many more bytes. */
void cutting_proxy_cut_request(CuttingProxy *proxy, size_t bytes);

/** Cuts in place of passing on the next answer that holds `text`, which must be a literal. */
void cutting_proxy_cut_answer(CuttingProxy *proxy, const char *text);

/** Calls off a cut that has not happened. Returns true if it has. */
bool cutting_proxy_has_cut(CuttingProxy *proxy);
