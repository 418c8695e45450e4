/* Doors, lids, liquids and the menus' click. */
#include "score.h"

static void play_latch(Track *track, double at, double level) {
    synth_modes(track, at, (Modes){level, 1300, 6500, 12, 0.007}, 0.0002);
    synth_modes(track, at + 0.028, (Modes){level * 0.6, 1700, 7200, 12, 0.009}, 0.0002);
}

static void play_panel(Track *track, double at, double level) {
    synth_modes(track, at, (Modes){level, 95, 1900, 26, 0.045}, 0.001);
    synth_noise(track, at, (Noise){level * 0.5, 170, 90, 1, {0.003, 0.02}, 0});
}

static void play_door_open(Track *track) {
    play_latch(track, 0, 0.6);
    play_panel(track, 0.028, 0.5);
    synth_creak(track, 0.07, (Modes){0.7, 480, 2700, 9, 0.008}, 0.27, 55, 150);
}

static void play_door_close(Track *track) {
    synth_noise(track, 0, (Noise){0.15, 300, 600, 0.6, {0.04, 0.01}, 0});
    play_panel(track, 0.04, 1);
    play_latch(track, 0.046, 0.35);
}

static void play_lid_open(Track *track) {
    play_latch(track, 0, 0.4);
    synth_creak(track, 0.04, (Modes){0.8, 300, 1900, 8, 0.011}, 0.33, 34, 88);
}

static void play_lid_close(Track *track) {
    synth_creak(track, 0, (Modes){0.3, 300, 1900, 8, 0.011}, 0.11, 85, 50);
    synth_modes(track, 0.11, (Modes){1, 130, 1500, 18, 0.04}, 0.0012);
    play_latch(track, 0.118, 0.25);
}

/* The slap, the hollow that closes behind a body, and the spray that rains back. */
static void play_splash(Track *track) {
    synth_noise(track, 0, (Noise){0.6, 1500, 2400, 0.5, {0.004, 0.035}, 0.6});
    synth_noise(track, 0, (Noise){0.6, 300, 120, 1.2, {0.01, 0.06}, 0.4});
    synth_bubbles(track, 0.04, (Bubbles){0.7, 6, 18, 70, {0.04, 0.09}});
    synth_noise(track, 0.03, (Noise){0.75, 1700, 3600, 0.5, {0.07, 0.13}, 0.7});
    synth_bubbles(track, 0.02, (Bubbles){0.9, 0.6, 5, 800, {0.12, 0.15}});
}

static void play_swim(Track *track) {
    double hz = track_random(track, 380, 520);
    synth_noise(track, 0, (Noise){0.7, hz, hz * 2.4, 1.1, {0.13, 0.07}, 0.6});
    synth_bubbles(track, 0.02, (Bubbles){0.6, 3, 11, 90, {0.1, 0.07}});
    synth_bubbles(track, 0.08, (Bubbles){0.45, 0.7, 3, 380, {0.1, 0.08}});
}

/* Small waves overlap: each swells, tips over in a few gulps, and drains away. */
static void play_lapping(Track *track) {
    enum { WAVES = 5 };
    for (int wave = 0; wave < WAVES; wave++) {
        double at = (wave + track_random(track, 0, 0.55)) * track->count / SAMPLE_RATE / WAVES;
        double size = track_random(track, 0.55, 1), hz = track_random(track, 330, 480);
        synth_noise(track, at, (Noise){0.7 * size, hz, hz * 2.2, 0.8, {0.45, 0.4}, 0.35});
        synth_bubbles(track, at + 0.3, (Bubbles){0.55 * size, 3.5, 12, 45, {0.15, 0.22}});
        synth_bubbles(track, at + 0.35, (Bubbles){0.33 * size, 0.8, 3.5, 170, {0.25, 0.4}});
        synth_noise(track, at + 0.4, (Noise){0.16 * size, 2800, 1900, 0.6, {0.25, 0.4}, 0.5});
    }
}

static void play_underwater(Track *track) {
    enum { SWELLS = 6 };
    for (int swell = 0; swell < SWELLS; swell++) {
        double at = (double)swell * track->count / SAMPLE_RATE / SWELLS, hz = track_random(track, 110, 200);
        synth_noise(track, at, (Noise){1, hz, hz * 1.4, 0.9, {0.5, 0.45}, 0.1});
        synth_bubbles(track, at, (Bubbles){track_random(track, 0.08, 0.3), 5, 16, 14, {0.25, 0.25}});
    }
}

static void play_quench(Track *track) {
    synth_noise(track, 0, (Noise){1, 5200, 3400, 0.8, {0.02, 0.16}, 0.3});
    synth_grains(track, 0, (Grains){0.4, 1500, 7000, 300, 1.5, {0.01, 0.12}});
}

/* A rumble, through which thick bubbles burst. */
static void play_seething(Track *track) {
    enum { SWELLS = 6 };
    for (int swell = 0; swell < SWELLS; swell++) {
        double at = (double)swell * track->count / SAMPLE_RATE / SWELLS, hz = track_random(track, 90, 160);
        synth_noise(track, at, (Noise){0.8, hz, hz * 1.5, 0.8, {0.5, 0.45}, 0.3});
        synth_bubbles(track, at, (Bubbles){0.55, 11, 28, 9, {0.3, 0.3}});
        synth_grains(track, at, (Grains){0.14, 900, 5000, 22, 1.5, {0.3, 0.35}});
    }
}

static void play_click(Track *track) {
    synth_modes(track, 0, (Modes){1, 620, 2600, 4, 0.012}, 0.0012);
    synth_noise(track, 0, (Noise){0.3, 320, 240, 1.2, {0.001, 0.006}, 0});
}

const Piece PIECES[] = {
    {"door_open", 1, 0.42, play_door_open, false}, {"door_close", 1, 0.32, play_door_close, false},
    {"lid_open", 1, 0.46, play_lid_open, false},   {"lid_close", 1, 0.38, play_lid_close, false},
    {"splash", 2, 0.8, play_splash, false},        {"swim", 3, 0.48, play_swim, false},
    {"lapping", 1, 5, play_lapping, true},         {"underwater", 1, 3, play_underwater, true},
    {"quench", 2, 0.7, play_quench, false},        {"seething", 1, 4, play_seething, true},
    {"click", 1, 0.08, play_click, false},         {0},
};
