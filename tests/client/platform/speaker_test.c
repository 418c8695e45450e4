#include "client/platform/speaker.h"

#include "support/recording.h"
#include "support/test.h"

#include <math.h>

enum { CLIP_RATE = 22050, CLIP_COUNT = CLIP_RATE / 5 };

static const Tone FULL = {1, 1, 0};

/* A fifth of a second at half of full scale. It lasts until the next call. */
static const Clip *sine(double hz) {
    static int16_t samples[CLIP_COUNT];
    static const Clip CLIP = {samples, CLIP_COUNT, CLIP_RATE};
    for (int i = 0; i < CLIP_COUNT; i++) samples[i] = (int16_t)(16384 * sin(2 * M_PI * hz * i / CLIP_RATE));
    return &CLIP;
}

static Speaker *open_recorded(void) {
    Speaker *speaker;
    recording_start();
    REQUIRE_OK(speaker = speaker_open(&error));
    return speaker;
}

static Heard play(Speaker *speaker, double hz, double pitch, Tone tone) {
    speaker_play(speaker, 0, sine(hz), pitch, tone);
    Heard heard = recording_listen(0.5);
    REQUIRE(!speaker_is_playing(speaker, 0));
    return heard;
}

TEST(a_voice_plays_at_its_gains_and_pitch) {
    Speaker *speaker = open_recorded();
    Heard plain = play(speaker, 500, 1, (Tone){1, 0.5F, 0}), fast = play(speaker, 500, 2, FULL);
    ck_assert_double_eq_tol(plain.peak, 0.5, 0.01);
    ck_assert_double_eq_tol(plain.left / plain.right, 4, 0.01);
    /* The same waves in half the time. */
    REQUIRE(abs(plain.crossings - 100) <= 1 && abs(fast.crossings - 100) <= 1);
    ck_assert_double_eq_tol(plain.left / fast.left, 2, 0.02);
    speaker_close(speaker);
}

TEST(muffling_keeps_the_bass_and_takes_the_treble) {
    Speaker *speaker = open_recorded();
    REQUIRE(play(speaker, 100, 1, (Tone){1, 1, 1}).peak > 0.45);
    REQUIRE(play(speaker, 4000, 1, (Tone){1, 1, 1}).peak < 0.05);
    speaker_close(speaker);
}

TEST(neither_a_loops_seam_nor_a_change_of_tone_clicks) {
    Speaker *speaker = open_recorded();
    speaker_loop(speaker, 0, sine(50));
    double sharpest = 0;
    for (int turn = 0; turn < 8; turn++) {
        speaker_set_tone(speaker, 0, turn % 2 ? (Tone){0} : FULL);
        sharpest = fmax(sharpest, recording_listen(0.3).sharpest_change);
    }
    /* The sine's own steepest change is 0.0036. */
    REQUIRE(sharpest > 0.003 && sharpest < 0.005);
    speaker_close(speaker);
}

TEST(every_voice_at_once_stays_within_full_scale) {
    Speaker *speaker = open_recorded();
    for (int voice = 0; voice < SPEAKER_VOICES; voice++) {
        /* Half a wave is never negative, so the voices add up whenever they start. */
        speaker_loop(speaker, voice, sine(2.5));
        speaker_set_tone(speaker, voice, FULL);
    }
    double peak = recording_settled(0.5).peak;
    REQUIRE(peak > 0.7 && peak <= 1);
    speaker_close(speaker);
}

TEST(a_sound_file_that_cannot_be_played_is_named_with_the_cause) {
    Clip clip;
    REQUIRE_ERROR(clip_load("none.wav", &clip, &error), "none.wav");
    test_write("empty.wav", "");
    REQUIRE_ERROR(clip_load("empty.wav", &clip, &error), "cannot play empty.wav: it is empty");
    test_write("text.wav", "this is not a sound");
    REQUIRE_ERROR(clip_load("text.wav", &clip, &error), "cannot play text.wav: ");
}
