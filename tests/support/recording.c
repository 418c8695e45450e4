#include "support/recording.h"

#include "common/base/clock.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <sys/stat.h>

enum { RATE = 44100 };

static const char FILE_NAME[] = "recording.raw";
static long frames_heard;
static float last[2];

void recording_start(void) {
    setenv("SDL_AUDIODRIVER", "disk", true);
    setenv("SDL_DISKAUDIOFILE", FILE_NAME, true);
    setenv("SDL_DISKAUDIODELAY", "1", true);
    frames_heard = 0;
}

static long frames_written(void) {
    struct stat status;
    REQUIRE(stat(FILE_NAME, &status) == 0);
    return status.st_size / (long)sizeof last;
}

static Heard hear_until(long end) {
    while (frames_written() < end) clock_sleep(0.002);
    FILE *file = fopen(FILE_NAME, "rb");
    REQUIRE(file && fseek(file, frames_heard * (long)sizeof last, SEEK_SET) == 0);
    Heard heard = {0};
    for (float frame[2]; frames_heard < end; frames_heard++) {
        REQUIRE(fread(frame, sizeof frame, 1, file) == 1);
        double change = frame[0] - last[0];
        heard.left += frame[0] * frame[0];
        heard.right += frame[1] * frame[1];
        heard.treble += change * change;
        heard.peak = fmax(heard.peak, fmaxf(fabsf(frame[0]), fabsf(frame[1])));
        heard.sharpest_change = fmax(heard.sharpest_change, fabs(change));
        heard.crossings += last[0] < -1e-6 && frame[0] >= -1e-6;
        memcpy(last, frame, sizeof last);
    }
    fclose(file);
    return heard;
}

Heard recording_listen(double seconds) { return hear_until(frames_written() + lround(seconds * RATE)); }

Heard recording_settled(double seconds) {
    recording_listen(0.5);
    return hear_until(frames_heard + lround(seconds * RATE));
}
