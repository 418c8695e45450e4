/* What is done with items, and blows. */
#include "score.h"

/* Two soft notes, a fifth apart. */
static void play_pick_up(Track *track) {
    synth_modes(track, 0, (Modes){0.7, 660, 661, 1, 0.022}, 0.002);
    synth_modes(track, 0.05, (Modes){1, 990, 991, 1, 0.03}, 0.002);
}

static void play_drop(Track *track) { synth_noise(track, 0, (Noise){1, 1500, 600, 1.2, {0.03, 0.035}, 0.3}); }

static void play_eat(Track *track) {
    for (int bite = 0; bite < 3; bite++) {
        double at = bite * 0.2, crispness = 1 - bite * 0.25;
        synth_grains(track, at, (Grains){crispness, 700, 5000 * crispness, 1100, 1.3, {0.008, 0.028}});
        synth_noise(track, at, (Noise){0.6, 330, 190, 1.4, {0.012, 0.03}, 0.4});
    }
}

static void play_drink(Track *track) {
    for (int gulp = 0; gulp < 3; gulp++) {
        double at = gulp * 0.21, hz = 210 + gulp * 35;
        synth_noise(track, at, (Noise){1, hz, hz * 2.6, 14, {0.025, 0.028}, 0});
        synth_bubbles(track, at + 0.03, (Bubbles){0.4, 4, 10, 70, {0.02, 0.03}});
    }
}

/* A mallet taps twice, and then drives the last peg home. */
static void play_craft(Track *track) {
    synth_modes(track, 0, (Modes){0.6, 330, 3000, 12, 0.016}, 0.0005);
    synth_modes(track, 0.1, (Modes){0.7, 370, 3200, 12, 0.016}, 0.0005);
    synth_modes(track, 0.21, (Modes){1, 240, 2800, 14, 0.03}, 0.0005);
    synth_modes(track, 0.21, (Modes){0.45, 1320, 2640, 2, 0.07}, 0.001);
}

static void play_equip(Track *track) {
    synth_noise(track, 0, (Noise){0.7, 700, 1600, 0.6, {0.05, 0.035}, 0.7});
    synth_grains(track, 0.05, (Grains){0.7, 1900, 6200, 70, 45, {0.03, 0.035}});
    synth_noise(track, 0.11, (Noise){0.6, 220, 140, 1, {0.005, 0.02}, 0});
}

static void play_wear_out(Track *track) {
    synth_grains(track, 0, (Grains){1, 900, 6000, 1500, 2, {0.002, 0.02}});
    synth_modes(track, 0.005, (Modes){0.9, 820, 6400, 9, 0.07}, 0.0002);
    synth_grains(track, 0.09, (Grains){0.6, 1200, 5500, 60, 30, {0.02, 0.07}});
}

static void play_swing(Track *track) {
    double hz = track_random(track, 420, 560);
    synth_noise(track, 0, (Noise){1, hz, hz * 3.2, 2.2, {0.07, 0.03}, 0.1});
}

static void play_hit(Track *track) {
    synth_noise(track, 0, (Noise){1, 260, 110, 1.3, {0.003, 0.035}, 0});
    synth_noise(track, 0, (Noise){0.6, 1700, 700, 0.7, {0.001, 0.018}, 0.4});
}

static void play_puff(Track *track) { synth_noise(track, 0, (Noise){1, 1100, 380, 0.7, {0.025, 0.08}, 0.2}); }

const Piece ITEM_PIECES[] = {
    {"pick_up", 1, 0.22, play_pick_up, false},
    {"drop", 1, 0.22, play_drop, false},
    {"eat", 2, 0.6, play_eat, false},
    {"drink", 1, 0.65, play_drink, false},
    {"craft", 1, 0.55, play_craft, false},
    {"equip", 2, 0.32, play_equip, false},
    {"wear_out", 1, 0.5, play_wear_out, false},
    {"swing", 2, 0.24, play_swing, false},
    {"hit", 3, 0.2, play_hit, false},
    {"puff", 1, 0.45, play_puff, false},
    {0},
};
