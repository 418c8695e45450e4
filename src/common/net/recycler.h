/** @file
 *  Keeps the small blocks that ENet frees for its next requests. It takes three or four for each packet, and
 *  with a thousand peers those come and go in bursts that the C library's allocator is slow at.
 */
#pragma once

/** For a program that uses all its hosts on one thread. Call it before the first is made. */
void recycler_install(void);
