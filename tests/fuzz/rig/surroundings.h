/** @file
 *  The clock, the randomness, the log and the folders that the product sees while it is fuzzed.
 */
#pragma once

void surroundings_open(void);

/** Sets the clock and the randomness back. */
void surroundings_reset(void);
