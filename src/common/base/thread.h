/** @file
 *  Threads and the monitor (a lock with a condition) that they share data under.
 */
#pragma once

#include <stdbool.h>

typedef struct Thread Thread;
typedef struct Monitor Monitor;

/** Starts a thread. The caller ends with thread_join(), which frees it. */
Thread *thread_start(void (*run)(void *argument), void *argument);

void thread_join(Thread *thread);

/** Lets other threads go first, so that background work does not delay a frame or a tick. */
void thread_lower_priority(void);

/** Keeps this thread, when it is woken, from taking the core of one that is running. Its share stays. */
void thread_wake_gently(void);

int thread_core_count(void);

/** The caller frees it with monitor_destroy(). */
Monitor *monitor_create(void);
void monitor_destroy(Monitor *monitor);
void monitor_enter(Monitor *monitor);
void monitor_leave(Monitor *monitor);

/** Leaves the monitor until woken, which may happen without cause. */
void monitor_wait(Monitor *monitor);

/** Like monitor_wait(), for at most `seconds`. */
void monitor_wait_for(Monitor *monitor, double seconds);

void monitor_wake_all(Monitor *monitor);
