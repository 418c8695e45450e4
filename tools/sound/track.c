#include "track.h"

#include "common/base/memory.h"

/* The RMS of a sound's loudest tenth of a second, -23 dBFS, which leaves room for the peak of a sharp knock.
 */
#define LOUDNESS 0.07
#define LOUDNESS_SECONDS 0.1
#define RUMBLE_HZ 45.0
#define PEAK 0.95
#define INAUDIBLE 0.002
#define FADE_OUT_SHARE 0.25

Track track_create(double seconds, bool loops, uint64_t seed) {
    int count = (int)(seconds * SAMPLE_RATE);
    return (Track){mem_alloc((size_t)count * sizeof(double)), count, loops, {seed}};
}

void track_free(Track *track) { free(track->samples); }

double track_random(Track *track, double low, double high) {
    return low + (high - low) * random_unit(&track->random);
}

double track_random_octaves(Track *track, double low, double high) {
    return low * pow(high / low, random_unit(&track->random));
}

void track_add(Track *track, int index, double value) {
    if (track->loops || index < track->count) track->samples[index % track->count] += value;
}

void track_mix(Track *track, Track *layer, double at, double level) {
    double energy = 0;
    for (int i = 0; i < layer->count; i++) energy += layer->samples[i] * layer->samples[i];
    for (int i = 0; energy > 0 && i < layer->count; i++)
        track_add(track, (int)(at * SAMPLE_RATE) + i, layer->samples[i] * level / sqrt(energy));
    track_free(layer);
}

static void remove_rumble(Track *track) {
    Filter filter = {0};
    /* A first lap leaves the filter as the end of the loop will. */
    for (int i = 0; track->loops && i < track->count; i++)
        filter_pass(&filter, track->samples[i], RUMBLE_HZ, M_SQRT1_2);
    for (int i = 0; i < track->count; i++)
        track->samples[i] = filter_pass(&filter, track->samples[i], RUMBLE_HZ, M_SQRT1_2).high;
}

/* To the ear, bass counts for less and treble for more. */
static double weigh(Filter ear[2], double sample) {
    double heard = filter_pass(&ear[0], sample, 160, 0.5).high;
    return heard + 0.6 * filter_pass(&ear[1], heard, 1500, M_SQRT1_2).high;
}

static double loudness(const Track *track) {
    int window = (int)(LOUDNESS_SECONDS * SAMPLE_RATE);
    Filter entering[2] = {0}, leaving[2] = {0};
    double energy = 0, most = 0;
    for (int i = 0; i < track->count; i++) {
        double in = weigh(entering, track->samples[i]);
        double out = i < window ? 0 : weigh(leaving, track->samples[i - window]);
        energy += in * in - out * out;
        most = MAX(most, energy);
    }
    return sqrt(most / window);
}

/* The start needs no fade, because every instrument rises from silence. */
static void fade_out(Track *track) {
    while (track->count > 1 && fabs(track->samples[track->count - 1]) < INAUDIBLE) track->count--;
    int length = (int)(FADE_OUT_SHARE * track->count);
    for (int i = 0; i < length; i++)
        track->samples[track->count - 1 - i] *= 0.5 - 0.5 * cos(M_PI * i / length);
}

void track_master(Track *track) {
    remove_rumble(track);
    double peak = 0;
    for (int i = 0; i < track->count; i++) peak = fmax(peak, fabs(track->samples[i]));
    double gain = fmin(LOUDNESS / loudness(track), PEAK / peak);
    for (int i = 0; i < track->count; i++) track->samples[i] *= gain;
    if (!track->loops) fade_out(track);
}

void track_encode(const Track *track, Buffer *out) {
    enum { SAMPLE_SIZE = 2, FORMAT_SIZE = 16, HEADER_SIZE = 36, PCM = 1, CHANNELS = 1 };
    uint64_t size = (uint64_t)track->count * SAMPLE_SIZE;
    buffer_append(out, "RIFF", 4);
    buffer_put(out, HEADER_SIZE + size, 4);
    buffer_append(out, "WAVEfmt ", 8);
    buffer_put(out, FORMAT_SIZE, 4);
    buffer_put(out, PCM, 2);
    buffer_put(out, CHANNELS, 2);
    buffer_put(out, SAMPLE_RATE, 4);
    buffer_put(out, (uint64_t)SAMPLE_RATE * SAMPLE_SIZE, 4);
    buffer_put(out, SAMPLE_SIZE, 2);
    buffer_put(out, (uint64_t)8 * SAMPLE_SIZE, 2);
    buffer_append(out, "data", 4);
    buffer_put(out, size, 4);
    for (int i = 0; i < track->count; i++)
        buffer_put(out, (uint64_t)lround(track->samples[i] * INT16_MAX), SAMPLE_SIZE);
}
