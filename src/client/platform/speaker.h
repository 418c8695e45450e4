/** @file
 *  The audio device, as a fixed set of voices that are mixed on a thread of SDL's. It knows nothing of the
 *  world. A process has one speaker at most, and uses it from one thread.
 */
#pragma once

#include "common/base/bytes.h"

enum { SPEAKER_VOICES = 32 };

/** A mono recording. */
typedef struct Clip {
    int16_t *samples;
    int count, rate;
} Clip;

/** How a voice reaches the two ears. */
typedef struct Tone {
    float left, right; /**< Gains. 1 plays the clip as it is. */
    float muffle;      /**< From 0, clear, to 1, only the bass. */
} Tone;

typedef struct Speaker Speaker;

/** Decodes a WAV file, or while a speaker is open an Ogg Vorbis file, within the limits of asset_check.h. The
 *  caller frees it with clip_free(). */
bool clip_decode(Span file, Clip *clip, Error *error);

/** Like clip_decode(), from a path. */
bool clip_load(const char *path, Clip *clip, Error *error);

void clip_free(Clip *clip);

/** Returns NULL if there is no device. The caller ends with speaker_close(), before window_close(). */
Speaker *speaker_open(Error *error);

void speaker_close(Speaker *speaker);

/** Plays a copy of a clip once, in place of what the voice was playing. `pitch` scales its speed. */
void speaker_play(Speaker *speaker, int voice, const Clip *clip, double pitch, Tone tone);

/** Repeats a copy of a clip for ever. It starts silent. */
void speaker_loop(Speaker *speaker, int voice, const Clip *clip);

/** Glides to a tone within a few hundredths of a second, so that a change makes no click. */
void speaker_set_tone(Speaker *speaker, int voice, Tone tone);

bool speaker_is_playing(const Speaker *speaker, int voice);
