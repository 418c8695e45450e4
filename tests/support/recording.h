/** @file
 *  Hears what the speaker really plays, through SDL's `disk` audio driver. Its seconds are those of the
 *  recording, which runs faster than the clock.
 */
#pragma once

typedef struct Heard {
    double left, right; /**< Energy: the sum of the squared samples. */
    double treble;      /**< The energy of the left ear's changes from one sample to the next. */
    double peak, sharpest_change;
    int crossings; /**< Of zero, upward, in the left ear. */
} Heard;

/** Sends the next speaker that opens to the file "recording.raw". */
void recording_start(void);

/** Waits for `seconds` more to be played, and returns all that was since the last call. */
Heard recording_listen(double seconds);

/** Lets a change of tone finish, and then returns just `seconds` of what follows. */
Heard recording_settled(double seconds);
