/* Each CreatureVoice has a call, a cry of pain and a death. */
#include "score.h"

/* No two takes have quite the same pitch or length. */
static void utter(Track *track, double at, Throat throat) {
    double pitch = track_random(track, 0.92, 1.08);
    for (int i = 0; i < 3; i++) throat.hz[i] *= pitch * track_random(track, 0.97, 1.03);
    throat.seconds *= track_random(track, 0.85, 1);
    synth_throat(track, at, throat);
}

static void play_bleat_call(Track *track) {
    utter(track, 0, (Throat){1, 0.85, {230, 265, 225}, {{620, 1750}, {860, 1550}}, 0.2, 0.1, 0.9, 9});
}

static void play_bleat_cry(Track *track) {
    utter(track, 0, (Throat){1, 0.34, {330, 400, 310}, {{760, 1900}, {900, 1650}}, 0.3, 0.15, 0.8, 13});
}

static void play_bleat_death(Track *track) {
    utter(track, 0, (Throat){1, 0.8, {360, 270, 160}, {{880, 1750}, {560, 1200}}, 0.35, 0.2, 1, 8});
}

static void play_grunt_call(Track *track) {
    for (int i = 0; i < 2; i++)
        utter(track, i * 0.27,
              (Throat){1 - i * 0.2, 0.22, {62, 92, 58}, {{380, 950}, {480, 1350}}, 0.8, 0.25, 0, 0});
}

static void play_grunt_cry(Track *track) {
    utter(track, 0, (Throat){1, 0.34, {520, 840, 600}, {{950, 2300}, {1150, 2000}}, 0.55, 0.2, 0.3, 24});
}

static void play_grunt_death(Track *track) {
    utter(track, 0, (Throat){1, 0.5, {720, 640, 280}, {{1150, 2200}, {650, 1400}}, 0.6, 0.2, 0.3, 20});
    utter(track, 0.42, (Throat){0.7, 0.34, {90, 70, 45}, {{450, 1200}, {330, 850}}, 0.9, 0.35, 0, 0});
}

static void cluck(Track *track, double at, double level, double hz) {
    utter(track, at,
          (Throat){level, 0.075, {hz, hz * 1.15, hz * 0.7}, {{820, 1500}, {560, 1100}}, 0.25, 0.08, 0, 0});
}

static void play_cluck_call(Track *track) {
    double at = 0;
    for (int i = 0; i < 3; i++) {
        cluck(track, at, 0.6, 340);
        at += track_random(track, 0.12, 0.19);
    }
    utter(track, at, (Throat){1, 0.24, {380, 540, 560}, {{700, 1400}, {1050, 1900}}, 0.3, 0.08, 0.2, 28});
}

static void play_cluck_cry(Track *track) {
    cluck(track, 0, 0.6, 480);
    utter(track, 0.08, (Throat){1, 0.22, {640, 860, 700}, {{1100, 2100}, {1250, 2400}}, 0.5, 0.15, 0.3, 32});
}

static void play_cluck_death(Track *track) {
    utter(track, 0, (Throat){1, 0.42, {880, 740, 380}, {{1250, 2300}, {700, 1300}}, 0.5, 0.15, 0.5, 22});
    for (int beat = 0; beat < 5; beat++)
        synth_noise(track, 0.1 + beat * 0.085,
                    (Noise){0.3 - beat * 0.04, 800, 500, 0.7, {0.015, 0.015}, 0.3});
}

/* Two hollow voices a tritone apart, in a trunk that creaks. */
static void moan(Track *track, Throat throat) {
    synth_throat(track, 0, throat);
    for (int i = 0; i < 3; i++) throat.hz[i] *= M_SQRT2;
    throat.level *= 0.55;
    utter(track, 0.06, throat);
    synth_creak(track, throat.seconds * 0.25, (Modes){0.35, 240, 1500, 8, 0.012}, throat.seconds * 0.6, 38,
                17);
}

static void play_moan_call(Track *track) {
    double hz = track_random(track, 78, 96);
    moan(track, (Throat){1, 1.35, {hz, hz * 1.3, hz * 0.85}, {{310, 700}, {540, 950}}, 0.3, 0.3, 0.35, 4.5});
}

static void play_moan_cry(Track *track) {
    double hz = track_random(track, 135, 165);
    moan(track, (Throat){1, 0.36, {hz, hz * 1.25, hz * 0.75}, {{680, 1150}, {480, 900}}, 0.65, 0.4, 0.2, 15});
}

static void play_moan_death(Track *track) {
    moan(track, (Throat){1, 1.1, {175, 105, 48}, {{700, 1200}, {290, 620}}, 0.6, 0.45, 0.5, 7});
    synth_grains(track, 0.35, (Grains){0.45, 380, 2800, 120, 3.5, {0.08, 0.12}});
}

/* Hard plates that rattle, over a hiss. */
static void chitter(Track *track, double at, double seconds, double from_hz, double to_hz) {
    synth_creak(track, at, (Modes){1, 1300, 5200, 6, 0.005}, seconds, from_hz, to_hz);
    synth_noise(track, at, (Noise){0.45, 3000, 4400, 2, {seconds * 0.5, seconds * 0.2}, 0.4});
}

static void play_chitter_call(Track *track) {
    chitter(track, 0, track_random(track, 0.2, 0.3), 26, 48);
    chitter(track, 0.38, track_random(track, 0.3, 0.45), 52, 22);
}

static void play_chitter_cry(Track *track) {
    chitter(track, 0, 0.22, 110, 70);
    utter(track, 0, (Throat){1, 0.24, {1100, 1500, 1000}, {{2300, 3600}, {1900, 3100}}, 0.7, 0.4, 0.8, 45});
}

static void play_chitter_death(Track *track) {
    utter(track, 0, (Throat){1, 0.45, {1450, 1000, 480}, {{2400, 3600}, {1100, 2200}}, 0.7, 0.4, 0.8, 36});
    chitter(track, 0.1, 0.65, 70, 9);
}

/* A last breath, and a low bell. */
static void play_player_death(Track *track) {
    utter(track, 0, (Throat){0.6, 0.45, {170, 135, 90}, {{640, 1150}, {420, 850}}, 0.3, 0.5, 0, 0});
    synth_modes(track, 0.05, (Modes){1, 165, 1100, 5, 0.42}, 0.002);
}

const Piece VOICE_PIECES[] = {
    {"bleat_call", 3, 0.9, play_bleat_call, false},
    {"bleat_cry", 2, 0.36, play_bleat_cry, false},
    {"bleat_death", 1, 0.85, play_bleat_death, false},
    {"grunt_call", 3, 0.52, play_grunt_call, false},
    {"grunt_cry", 2, 0.36, play_grunt_cry, false},
    {"grunt_death", 1, 0.8, play_grunt_death, false},
    {"cluck_call", 3, 0.85, play_cluck_call, false},
    {"cluck_cry", 2, 0.32, play_cluck_cry, false},
    {"cluck_death", 1, 0.56, play_cluck_death, false},
    {"moan_call", 3, 1.45, play_moan_call, false},
    {"moan_cry", 2, 0.45, play_moan_cry, false},
    {"moan_death", 1, 1.2, play_moan_death, false},
    {"chitter_call", 3, 0.95, play_chitter_call, false},
    {"chitter_cry", 2, 0.32, play_chitter_cry, false},
    {"chitter_death", 1, 0.85, play_chitter_death, false},
    {"player_death", 1, 1.5, play_player_death, false},
    {0},
};
