#include "synth.h"

#include "common/base/memory.h"

/* After this many decays a sound is 60 dB down. */
#define DECAYS 7.0
#define FLUTTER_HZ 45.0

static double envelope_seconds(Envelope envelope) { return envelope.attack + DECAYS * envelope.decay; }

static double envelope_at(Envelope envelope, double t) {
    if (t < envelope.attack) return 0.5 - 0.5 * cos(M_PI * t / envelope.attack);
    return exp((envelope.attack - t) / envelope.decay);
}

static Track start_layer(Track *track, double seconds) {
    return track_create(seconds, false, random_next(&track->random));
}

/* A damped sine, whose pitch grows by the share `rise` in each decay. */
static void ring(Track *layer, double at, double amplitude, double hz, Envelope envelope, double rise) {
    if (hz * (1 + rise * DECAYS / 2) > 0.47 * SAMPLE_RATE) return;
    for (int i = 0; i < envelope_seconds(envelope) * SAMPLE_RATE; i++) {
        double t = (double)i / SAMPLE_RATE, turns = hz * t * (1 + rise * t / envelope.decay / 2);
        track_add(layer, (int)(at * SAMPLE_RATE) + i,
                  amplitude * envelope_at(envelope, t) * sin(2 * M_PI * turns));
    }
}

/* Spread evenly over the octaves, but out of tune with each other, as the modes of a plate or a block are. */
static double mode_hz(const Modes *modes, int mode) {
    Random object = {random_at(0, modes->count, mode, 0)};
    return modes->low_hz *
           pow(modes->high_hz / modes->low_hz, (mode + 0.8 * random_unit(&object)) / modes->count);
}

static Track strike(Track *track, const Modes *modes, double contact) {
    Track layer = start_layer(track, contact + DECAYS * modes->decay);
    for (int mode = 0; mode < modes->count; mode++) {
        double hz = mode_hz(modes, mode) * track_random(&layer, 0.985, 1.015);
        double amplitude = track_random(&layer, 0.25, 1) / hypot(1, 2 * hz * contact);
        if (random_next(&layer.random) & 1) amplitude = -amplitude;
        ring(&layer, 0, amplitude, hz, (Envelope){contact, modes->decay * pow(modes->low_hz / hz, 0.6)}, 0);
    }
    return layer;
}

void synth_modes(Track *track, double at, Modes modes, double contact) {
    if (modes.level <= 0) return;
    Track layer = strike(track, &modes, contact);
    track_mix(track, &layer, at, modes.level);
}

void synth_noise(Track *track, double at, Noise noise) {
    if (noise.level <= 0) return;
    Track layer = start_layer(track, envelope_seconds(noise.envelope));
    Filter first = {0}, second = {0}, wander = {0};
    for (int i = 0; i < layer.count; i++) {
        double t = (double)i / SAMPLE_RATE;
        double swept = 1 - exp(-t / (noise.envelope.attack + noise.envelope.decay));
        double hz = noise.from_hz * pow(noise.to_hz / noise.from_hz, swept);
        /* One band alone has skirts so wide that a thud would hiss. */
        double band = filter_pass(&first, track_random(&layer, -1, 1), hz, noise.q).band;
        band = filter_pass(&second, band, 2 * hz, M_SQRT1_2).low;
        double gust = filter_pass(&wander, track_random(&layer, -20, 20), FLUTTER_HZ, M_SQRT1_2).low;
        layer.samples[i] = band * envelope_at(noise.envelope, t) * exp(noise.flutter * gust);
    }
    track_mix(track, &layer, at, noise.level);
}

/* The wait for the next event of a Poisson process. */
static double next_gap(Track *layer, double per_second) {
    return -log(1 - random_unit(&layer->random)) / per_second;
}

/* Most events are faint and a few are strong, as in anything that crackles. */
static double crackle(Track *layer) { return pow(track_random(layer, 0.03, 1), -0.7); }

void synth_grains(Track *track, double at, Grains grains) {
    if (grains.level <= 0) return;
    double seconds = envelope_seconds(grains.envelope), t = 0;
    Track layer = start_layer(track, seconds);
    while (t < seconds) {
        double hz = track_random_octaves(&layer, grains.low_hz, grains.high_hz);
        double amplitude = crackle(&layer) * envelope_at(grains.envelope, t) * pow(hz, 0.4);
        ring(&layer, t, amplitude, hz, (Envelope){0.5 / hz, grains.cycles / hz}, 0);
        t += next_gap(&layer, grains.per_second);
    }
    track_mix(track, &layer, at, grains.level);
}

void synth_bubbles(Track *track, double at, Bubbles bubbles) {
    if (bubbles.level <= 0) return;
    double seconds = envelope_seconds(bubbles.envelope), t = 0;
    Track layer = start_layer(track, seconds);
    while (t < seconds) {
        double metres = track_random_octaves(&layer, bubbles.small_mm, bubbles.large_mm) / 1000;
        double hz = 3.26 / metres, damping = 0.13 / metres + 0.0072 * pow(metres, -1.5);
        double amplitude = crackle(&layer) * envelope_at(bubbles.envelope, t) * pow(metres, 0.3);
        ring(&layer, t, amplitude, hz, (Envelope){1.5 / hz, 1 / damping}, track_random(&layer, 0.03, 0.14));
        t += next_gap(&layer, bubbles.per_second);
    }
    track_mix(track, &layer, at, bubbles.level);
}

/* The flow of air over one period: the folds open slowly, snap shut, and rest. */
static double puff(double phase) {
    if (phase < 0.5) return 0.5 - 0.5 * cos(M_PI * phase / 0.5);
    return phase < 0.62 ? cos(M_PI_2 * (phase - 0.5) / 0.12) : 0;
}

void synth_throat(Track *track, double at, Throat throat) {
    Track layer = start_layer(track, throat.seconds);
    Filter resonances[3] = {0};
    double phase = 0, flow = 0, force = 1, jitter = 1;
    for (int i = 0; i < layer.count; i++) {
        double share = (double)i / layer.count,
               quaver = throat.quaver * sin(2 * M_PI * throat.quaver_hz * i / SAMPLE_RATE);
        /* The parabola through the three pitches. */
        double hz = (1 - 2 * share) * (throat.hz[0] * (1 - share) - throat.hz[2] * share) +
                    4 * throat.hz[1] * share * (1 - share);
        phase += hz * jitter * (1 + 0.08 * quaver) / SAMPLE_RATE;
        if (phase >= 1) {
            phase -= 1;
            force = 1 - throat.rasp * track_random(&layer, 0, 0.9);
            jitter = 1 + (0.01 + throat.rasp * 0.14) * track_random(&layer, -1, 1);
        }
        double last = flow;
        flow = force * puff(phase);
        double source =
            (flow - last) * SAMPLE_RATE / hz / 8 + throat.breath * (0.3 + flow) * track_random(&layer, -1, 1);
        double first = throat.vowels[0][0] + (throat.vowels[1][0] - throat.vowels[0][0]) * share;
        double second = throat.vowels[0][1] + (throat.vowels[1][1] - throat.vowels[0][1]) * share;
        double voiced = filter_pass(&resonances[0], source, first, 5).band -
                        0.6 * filter_pass(&resonances[1], source, second, 7).band +
                        0.25 * filter_pass(&resonances[2], source, second + 1100, 8).band;
        layer.samples[i] = voiced * sin(M_PI * pow(share, 0.6)) * (1 + 0.6 * quaver);
    }
    track_mix(track, &layer, at, throat.level);
}

void synth_creak(Track *track, double at, Modes body, double seconds, double from_hz, double to_hz) {
    Track jolt = strike(track, &body, 0.0003), layer = start_layer(track, seconds + DECAYS * body.decay);
    double t = 0;
    while (t < seconds) {
        double force = sin(M_PI * t / seconds) * track_random(&layer, 0.6, 1);
        for (int i = 0; i < jolt.count; i++)
            track_add(&layer, (int)(t * SAMPLE_RATE) + i, force * jolt.samples[i]);
        t += track_random(&layer, 0.95, 1.05) / (from_hz + (to_hz - from_hz) * t / seconds);
    }
    track_free(&jolt);
    track_mix(track, &layer, at, body.level);
}
