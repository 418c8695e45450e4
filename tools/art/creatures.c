/* A coat repeats over a model, with its bottom row at the feet. Most are pale, to take each box's tint. */
#include "creatures.h"

#include <string.h>

static const Ramp WOOL = {{0xc8bca8, 0xded4c2, 0xece5d6, 0xf7f2e8, 0xfffdf8}};
static const Ramp FUR = {{0x40363a, 0x4a3f42, 0x54484a, 0x5e5152, 0x6e6060}};
static const Ramp BRISTLES = {{0x46301f, 0x5a3e28, 0x6e4c30, 0x825c3a, 0x9c744a}};
static const Ramp BARK = {{0x201e2c, 0x2e2b3e, 0x3e3a52, 0x4e4a64, 0x646080}};
static const Ramp SHELL = {{0x38202a, 0x502a32, 0x68363a, 0x844642, 0xa86450}};
static const Ramp PALE = {{0xb4b4b4, 0xcecece, 0xe2e2e2, 0xf2f2f2, 0xffffff}};

/* Curls in staggered rows, each lit from above. */
static Rgba curls(const Artwork *art, int x, int y) {
    static const double CURL[4][4] = {
        {0.6, 0.9, 0.9, 0.6}, {0.7, 0.9, 0.7, 0.6}, {0.5, 0.7, 0.6, 0.4}, {0.5, 0.3, 0.3, 0.5}};
    return paint_tone(art->ramp, CURL[(y + x / 4 % 2 * 2) % 4][x % 4] + paint_speck(60, x, y) * 0.22);
}

static Rgba mottle(const Artwork *art, int x, int y) {
    return paint_tone(art->ramp, 0.6 + paint_speck(61, x, y) * 0.4);
}

/* Short strokes, which are darker toward the ground. */
static Rgba strokes(const Artwork *art, int x, int y) {
    return paint_tone(art->ramp, 0.78 - y * 0.035 + paint_speck(62, x, (y + x) / 2) * 0.5);
}

static Rgba plumes(const Artwork *art, int x, int y) {
    bool is_tip = (x + y / 2) % 2 && y % 2;
    return paint_tone(art->ramp, (is_tip ? 0.35 : 0.8) + paint_speck(63, x, y) * 0.3);
}

static Rgba ridges(const Artwork *art, int x, int y) {
    return paint_tone(art->ramp, (y % 2 ? 0.55 : 0.85) + paint_speck(64, x, y) * 0.25);
}

static Rgba smooth(const Artwork *art, int x, int y) {
    return paint_tone(art->ramp, 0.86 + paint_speck(65, x, y) * 0.25);
}

static Rgba grain(const Artwork *art, int x, int y) {
    return paint_tone(art->ramp,
                      0.55 + paint_speck(66, x, (y + x * 3) % TILE / 4) * 0.8 + paint_speck(67, x, y) * 0.2);
}

static Rgba plates(const Artwork *art, int x, int y) {
    return paint_tone(art->ramp,
                      0.8 - y * 0.03 + paint_blobs(68, (double)x / TILE, (double)y / TILE, 8, 8) * 0.5);
}

/* A dot is the coat, and + and - are its lighter and darker shades. */
static Rgba from_sketch(const Artwork *art, const char *const rows[TILE / 2], int x, int y) {
    static const char MARKS[] = "o@pnyk";
    static const uint32_t COLOURS[] = {0xf8f4ec, 0x181418, 0xd89890, 0x6c3c40, 0xe8b040, 0x100e18};
    char mark = rows[y / 2][x / 2];
    const char *found = strchr(MARKS, mark);
    if (found) return paint_colour(COLOURS[found - MARKS]);
    return paint_tone(art->ramp, mark == '+'   ? 1
                                 : mark == '-' ? 0.1
                                               : 0.58 + paint_speck(69, x / 2, y / 2) * 0.3);
}

#define SKETCH(name, ...)                                                  \
    static Rgba name(const Artwork *art, int x, int y) {                   \
        return from_sketch(art, (const char *const[]){__VA_ARGS__}, x, y); \
    }

/* clang-format off */
SKETCH(sheep_face,     "........", "...++...", "oo.++.oo", "o@.++.@o", "...++...", "........", "........", "........")
SKETCH(sheep_nose,     "++++++++", "++pppp++", "++pppp++", "+++pp+++", "+++--+++", "+------+", "++++++++", "++++++++")
SKETCH(boar_face,      "--.++.--", ".--++--.", ".y@++@y.", "........", "........", "+......+", "+......+", "++....++")
SKETCH(boar_snout,     ".pppppp.", "pppppppp", "pnnppnnp", "pnnppnnp", "pnnppnnp", "pppppppp", ".pppppp.", "--------")
SKETCH(gloomling_mask, "+++-++++", "++++-+++", "kk++++kk", "kkk++kkk", ".kk++kk.", ".-.++.-.", ".-.kk.-.", "k.k..k.k")
/* clang-format on */

const Artwork CREATURE_ART[] = {
    {"creature_wool.png", curls, .ramp = &WOOL},           {"creature_fur.png", mottle, .ramp = &FUR},
    {"creature_bristles.png", strokes, .ramp = &BRISTLES}, {"creature_plumes.png", plumes, .ramp = &PALE},
    {"creature_horn.png", ridges, .ramp = &PALE},          {"creature_smooth.png", smooth, .ramp = &PALE},
    {"creature_bark.png", grain, .ramp = &BARK},           {"creature_shell.png", plates, .ramp = &SHELL},
    {"sheep_face.png", sheep_face, .ramp = &FUR},          {"sheep_nose.png", sheep_nose, .ramp = &FUR},
    {"boar_face.png", boar_face, .ramp = &BRISTLES},       {"boar_snout.png", boar_snout, .ramp = &BRISTLES},
    {"gloomling_mask.png", gloomling_mask, .ramp = &PALE}, {0},
};
