/* Steps, digging, breaking and placing: a few touches in a rhythm, on each material. */
#include "score.h"

const Material MATERIALS[] = {
    {"stone", .body = {0.8, 420, 6500, 44, 0.009}, .thud = {0.7, 230, 140, 1.0, {0.002, 0.012}, 0},
     .scuff = {0.3, 2600, 1700, 0.6, {0.003, 0.02}, 0.6},
     .crunch = {0.18, 1800, 7500, 500, 1.5, {0.004, 0.022}},
     .debris = {1.2, 450, 3600, 260, 3, {0.02, 0.075}}},
    {"wood", .body = {1, 195, 3200, 20, 0.026}, .thud = {0.45, 170, 110, 1.2, {0.002, 0.015}, 0},
     .scuff = {0.16, 1900, 1200, 0.7, {0.001, 0.012}, 0.4},
     .debris = {1.1, 380, 3200, 330, 3.5, {0.008, 0.06}}},
    {"soil", .thud = {1, 210, 110, 0.9, {0.005, 0.02}, 0.2},
     .scuff = {0.42, 850, 480, 0.7, {0.008, 0.026}, 0.7}, .crunch = {0.26, 500, 3400, 900, 1, {0.008, 0.028}},
     .debris = {0.8, 220, 1900, 520, 1, {0.02, 0.065}}},
    {"grass", .thud = {0.85, 180, 105, 0.9, {0.006, 0.018}, 0},
     .scuff = {0.42, 2100, 3300, 0.6, {0.02, 0.032}, 0.8},
     .crunch = {0.36, 1500, 8000, 1500, 1, {0.014, 0.034}},
     .debris = {0.7, 1100, 7000, 900, 1, {0.02, 0.065}}},
    {"sand", .thud = {0.6, 170, 110, 0.8, {0.012, 0.02}, 0},
     .scuff = {0.55, 1500, 950, 0.5, {0.025, 0.034}, 0.3},
     .crunch = {0.36, 1800, 8000, 7000, 0.8, {0.022, 0.036}},
     .debris = {0.7, 1100, 6500, 6000, 0.8, {0.04, 0.07}}},
    {"gravel", .thud = {0.6, 200, 120, 0.9, {0.005, 0.018}, 0},
     .scuff = {0.25, 1300, 900, 0.6, {0.01, 0.03}, 0.8}, .crunch = {0.9, 600, 5200, 950, 2.4, {0.012, 0.036}},
     .debris = {1.2, 550, 4800, 480, 3, {0.03, 0.075}}},
    {"snow", .thud = {0.5, 160, 110, 0.9, {0.014, 0.022}, 0},
     .scuff = {0.35, 750, 1250, 3.5, {0.035, 0.024}, 1},
     .crunch = {0.75, 450, 2700, 1300, 1.6, {0.035, 0.026}},
     .debris = {0.6, 500, 3600, 2000, 1, {0.025, 0.055}}},
    {"glass", .body = {0.75, 1350, 8200, 11, 0.024}, .thud = {0.7, 300, 190, 1.2, {0.001, 0.009}, 0},
     .scuff = {0.2, 4200, 3200, 0.7, {0.0005, 0.006}, 0},
     .debris = {1.7, 2300, 9200, 230, 55, {0.004, 0.09}}},
    {"metal", .body = {1, 370, 6800, 19, 0.07}, .thud = {0.5, 210, 140, 1.2, {0.001, 0.012}, 0},
     .scuff = {0.18, 3600, 2600, 0.7, {0.0005, 0.007}, 0}, .debris = {1, 750, 5200, 130, 36, {0.02, 0.07}}},
    {"cloth", .thud = {1, 190, 120, 0.8, {0.012, 0.022}, 0},
     .scuff = {0.36, 800, 1400, 0.5, {0.02, 0.028}, 0.4},
     .debris = {0.6, 700, 4200, 2600, 0.8, {0.05, 0.04}}},
    {"water", .thud = {0.35, 330, 170, 1.2, {0.008, 0.025}, 0.3},
     .scuff = {0.5, 1300, 2600, 0.7, {0.014, 0.04}, 0.9}, .bubbles = {0.85, 0.7, 7, 420, {0.03, 0.05}},
     .debris = {0.4, 1400, 6000, 260, 9, {0.06, 0.07}}},
    {0},
};

typedef struct Touch {
    double force;
    double weight;  /* Scales the thud alone. */
    double pitch;   /* A ratio. */
    double linger;  /* Scales every time. */
    double contact; /* Seconds. */
} Touch;

static Envelope stretched(Envelope envelope, double by) {
    return (Envelope){envelope.attack * by, envelope.decay * by};
}

static void touch_noise(Track *track, double at, Noise noise, const Touch *touch, double force) {
    noise.level *= force;
    noise.from_hz *= touch->pitch;
    noise.to_hz *= touch->pitch;
    noise.envelope = stretched(noise.envelope, touch->linger);
    synth_noise(track, at, noise);
}

static void play_touch(Track *track, double at, const Material *material, Touch touch) {
    Material scaled = *material;
    scaled.body.level *= touch.force;
    scaled.body.low_hz *= touch.pitch;
    scaled.body.high_hz *= touch.pitch;
    scaled.crunch.level *= touch.force;
    scaled.crunch.envelope = stretched(scaled.crunch.envelope, touch.linger);
    scaled.bubbles.level *= touch.force;
    scaled.bubbles.envelope = stretched(scaled.bubbles.envelope, touch.linger);
    synth_modes(track, at, scaled.body, touch.contact);
    touch_noise(track, at, scaled.thud, &touch, touch.force * touch.weight);
    touch_noise(track, at, scaled.scuff, &touch, touch.force);
    synth_grains(track, at, scaled.crunch);
    synth_bubbles(track, at, scaled.bubbles);
}

/* The heel, and then the ball of the foot. */
static void play_step(Track *track, const Material *material) {
    double pitch = track_random(track, 0.92, 1.04), toe_at = track_random(track, 0.04, 0.065);
    play_touch(track, 0, material, (Touch){1, 1, pitch, 1, 0.0009});
    play_touch(track, toe_at, material, (Touch){track_random(track, 0.3, 0.5), 0.5, pitch * 1.1, 0.9, 0.002});
}

static void play_dig(Track *track, const Material *material) {
    play_touch(track, 0, material, (Touch){1, 0.8, track_random(track, 1.12, 1.28), 0.65, 0.0002});
}

/* A crack runs through the block, and the pieces fall. */
static void play_break(Track *track, const Material *material) {
    double at = 0;
    for (int crack = 0; crack < 3; crack++) {
        double pitch = track_random(track, 0.85, 1.05) + 0.2 * crack;
        play_touch(track, at, material, (Touch){1.0 / (1 + crack), 1, pitch, 1, 0.0002});
        at += track_random(track, 0.02, 0.045);
    }
    synth_grains(track, 0.005, material->debris);
}

/* A heavy block lands, and settles. */
static void play_place(Track *track, const Material *material) {
    double pitch = track_random(track, 0.8, 0.88);
    play_touch(track, 0, material, (Touch){1, 1.6, pitch, 0.7, 0.0006});
    play_touch(track, track_random(track, 0.018, 0.028), material, (Touch){0.25, 1, pitch, 0.6, 0.001});
}

const Gesture GESTURES[] = {
    {"step", 4, 0.21, play_step},
    {"dig", 3, 0.13, play_dig},
    {"break", 2, 0.38, play_break},
    {"place", 2, 0.17, play_place},
    {0},
};
