/** @file
 *  A thread that does one task at a time while its owner does something else. Unlike a job, the task is
 * waited for, so it runs at the owner's priority.
 */
#pragma once

typedef struct Aide Aide;

/** The caller ends with aide_destroy(). */
Aide *aide_create(void);

void aide_destroy(Aide *aide);

/** The last task must have been waited for. */
void aide_start(Aide *aide, void (*task)(void *argument), void *argument);

void aide_wait(Aide *aide);
