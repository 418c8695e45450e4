/** @file
 *  What kind of OpenGL this is, and what its calls cost. Needs an open window.
 */
#pragma once

#include <stdbool.h>

/** True if OpenGL runs on the processor. */
bool driver_is_software(void);

/** Starts or stops timing the calls that draw, upload, compile or wait. Others are too brief to matter. */
void driver_time_calls(bool on);

/** The processor seconds that this thread has spent in calls while they were timed. */
double driver_seconds(void);
