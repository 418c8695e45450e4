/* Block textures. Shadows lean toward blue and highlights toward yellow, and light falls from the top left.
 */
#include "paint.h"

#include "common/base/memory.h"

#include <math.h>

static const Ramp STONE = {{0x6f727c, 0x7c7f87, 0x888a90, 0x949599, 0xa3a3a3}};
static const Ramp COBBLE = {{0x51545e, 0x6c6f78, 0x808389, 0x949599, 0xacaba8}};
static const Ramp GRAVEL = {{0x5f5a5c, 0x77706e, 0x8b837d, 0x9f968c, 0xb5ac9f}};
static const Ramp DIRT = {{0x654530, 0x745138, 0x825c3f, 0x8f6847, 0xa07b56}};
static const Ramp GRASS = {{0x528c39, 0x5c963d, 0x659f42, 0x70a847, 0x81b451}};
static const Ramp SAND = {{0xcdb884, 0xd7c48e, 0xdfcd98, 0xe5d5a2, 0xede0b2}};
static const Ramp SNOW = {{0xd5dff0, 0xe0e8f5, 0xe9eff8, 0xf0f4fa, 0xf8fafd}};
static const Ramp WATER = {{0x1f66b4, 0x236ebb, 0x2776c1, 0x2d80c8, 0x4597d6}};
static const Ramp OAK_BARK = {{0x46321f, 0x574027, 0x684d2f, 0x785a37, 0x8a6b43}};
static const Ramp PINE_BARK = {{0x35241c, 0x452e21, 0x553828, 0x65442f, 0x78533a}};
static const Ramp BIRCH_BARK = {{0x3d3a3a, 0xbdbab0, 0xd2cfc4, 0xe0ddd2, 0xeeebe0}};
static const Ramp WOOD = {{0x76542f, 0x9c7443, 0xb0864e, 0xbf955a, 0xd0a86a}};
static const Ramp BRICK = {{0x7d3a31, 0x944537, 0xa6513f, 0xb55f48, 0xc77558}};
static const Ramp OAK_LEAVES = {{0x27592a, 0x326e2d, 0x3e8131, 0x4d9338, 0x66a943}};
static const Ramp BIRCH_LEAVES = {{0x4c7a2c, 0x619232, 0x77a63a, 0x8db845, 0xaacb58}};
static const Ramp MAPLE_LEAVES = {{0x8e3a1f, 0xb24f22, 0xce6a27, 0xe08731, 0xefaa45}};
static const Ramp NEEDLES = {{0x1a4030, 0x215037, 0x2a603d, 0x357145, 0x478551}};
static const Ramp COAL = {{0x16161c, 0x202028, 0x2b2b34, 0x393943, 0x52525e}};
static const Ramp IRON = {{0x8a5a40, 0xab7553, 0xc6916b, 0xdcae88, 0xf0cfae}};
static const Ramp GOLD = {{0xa06e1a, 0xcc9622, 0xe8b92f, 0xf8d850, 0xfff09a}};
static const Ramp CLEAR = {{0x8fb4c8, 0xa9cadb, 0xc4dfeb, 0xdceff6, 0xf4fbfd}};
static const Ramp RUBY = {{0x9c1c2c, 0xc02434, 0xd8303c, 0xe85558, 0xf58f88}};

static double blobs(int seed, int x, int y, int across, int down) {
    return paint_blobs(seed, (double)x / TILE, (double)y / TILE, across, down);
}

static Rgba stone(const Artwork *art, int x, int y) {
    (void)art;
    return paint_tone(&STONE, 0.5 + blobs(1, x, y, 4, 8) * 0.62 + blobs(2, x, y, 8, 16) * 0.35 +
                                  paint_speck(3, x, y) * 0.12);
}

static Rgba grainy(const Artwork *art, int x, int y) {
    return paint_tone(art->ramp, 0.5 + blobs(4, x, y, 8, 8) * 0.42 + paint_speck(5, x, y) * 0.52);
}

static Rgba turf(const Artwork *art, int x, int y) {
    /* A bright blade has a dark pixel at its foot. */
    double blade = paint_speck(6, x, y) > 0.4                       ? 0.3
                   : paint_speck(6, x, (y + TILE - 1) % TILE) > 0.4 ? -0.22
                                                                    : 0;
    return paint_tone(art->ramp, 0.48 + blobs(7, x, y, 6, 6) * 0.36 + paint_speck(8, x, y) * 0.3 + blade);
}

static Rgba turf_side(const Artwork *art, int x, int y) {
    int fringe = 7 + (int)floor(blobs(9, x, 0, 8, 1) * 3 + paint_speck(10, x, 0) * 2 + 0.8);
    if (y < fringe - 1) return turf(art, x, y);
    if (y <= fringe) return paint_tone(y < fringe ? art->ramp : &DIRT, 0);
    return grainy(&(Artwork){.ramp = &DIRT}, x, y);
}

static Rgba ripples(const Artwork *art, int x, int y) {
    Rgba colour = paint_tone(art->ramp, 0.5 + blobs(11, x, y, 4, 16) * 0.6 + blobs(12, x, y, 8, 8) * 0.3);
    colour.a = 178;
    return colour;
}

static Rgba cobbles(const Artwork *art, int x, int y) {
    Pebble pebble = paint_pebbles(13, x, y, art->ramp == &GRAVEL ? 6 : 4);
    if (pebble.edge < 0.62) return paint_tone(art->ramp, 0.16 + paint_speck(14, x, y) * 0.25);
    return paint_tone(art->ramp, 0.6 + pebble.tone * 0.42 + pebble.lit * 0.3 + paint_speck(15, x, y) * 0.12);
}

static Rgba masonry(const Artwork *art, int x, int y) {
    int height = art->ramp == &BRICK ? 4 : 8, length = 2 * height, course = y / height;
    int along = (x + course % 2 * height + 2) % TILE, u = along % length, v = y % height;
    if (u == length - 1 || v == height - 1)
        return art->ramp == &BRICK ? paint_tone(&GRAVEL, 0.8 + paint_speck(16, x, y) * 0.3)
                                   : paint_tone(art->ramp, 0);
    double bevel = v == 0 || u == 0 ? 0.2 : v == height - 2 ? -0.14 : 0;
    return paint_tone(art->ramp, 0.52 + bevel + paint_speck(17, along / length, course) * 0.3 +
                                     paint_speck(18, x, y) * 0.22);
}

static Rgba planks(const Artwork *art, int x, int y) {
    static const int JOINTS[] = {3, 11, 6, 14};
    if (y % 4 == 3) return paint_tone(art->ramp, 0.1 + blobs(19, x, y, 4, 16) * 0.3);
    if (x == JOINTS[y / 4]) return paint_tone(art->ramp, 0.25);
    return paint_tone(art->ramp, (y % 4 ? 0.56 : 0.7) + paint_speck(20, 0, y / 4) * 0.16 +
                                     blobs(21, x, y, 3, 16) * 0.45);
}

static Rgba bark(const Artwork *art, int x, int y) {
    return paint_tone(art->ramp, 0.5 + blobs(22, x, y, 16, 3) * 0.85 + paint_speck(23, x, y) * 0.2);
}

static Rgba birch_bark(const Artwork *art, int x, int y) {
    return paint_tone(art->ramp, blobs(24, x, y, 5, 16) > 0.31 ? 0 : 0.68 + blobs(25, x, y, 8, 4) * 0.6);
}

static Rgba rings(const Artwork *art, int x, int y) {
    double dx = fabs(x - 7.5), dy = fabs(y - 7.5), square = MAX(dx, dy);
    if (square > 7) return bark(&(Artwork){.ramp = &OAK_BARK}, x, y);
    int ring = (int)(square * 0.6 + sqrt(dx * dx + dy * dy) * 0.35);
    return paint_tone(art->ramp, (ring % 2 ? 0.72 : 0.42) + paint_speck(26, x, y) * 0.2);
}

static Rgba leaves(const Artwork *art, int x, int y) {
    Pebble leaf = paint_pebbles(27, x, y, art->ramp == &NEEDLES ? 6 : 4);
    double gap = leaf.edge < 0.7 ? -0.2 : 0;
    Rgba colour =
        paint_tone(art->ramp, 0.56 + leaf.tone * 0.35 + leaf.lit * 0.4 + paint_speck(28, x, y) * 0.3 + gap);
    /* A hole keeps a dark colour, which is what shows from afar. */
    if (gap < 0 && paint_speck(29, x, y) > 0) {
        colour = paint_tone(art->ramp, 0.2);
        colour.a = 0;
    }
    return colour;
}

static Rgba ore(const Artwork *art, int x, int y) {
    Pebble nugget = paint_pebbles(30, (x + y / 2) % TILE, (y + x / 3) % TILE, 4);
    bool inside = x > 0 && y > 0 && x < TILE - 1 && y < TILE - 1;
    return inside && nugget.tone > -0.12 && nugget.edge > 1.5 ? paint_tone(art->ramp, 0.5 + nugget.lit * 1.1)
                                                              : stone(art, x, y);
}

static Rgba glass(const Artwork *art, int x, int y) {
    if (x == 0 || y == 0) return paint_tone(art->ramp, 0.7);
    if (x == TILE - 1 || y == TILE - 1) return paint_tone(art->ramp, 0.1);
    bool glint = (x + y == 7 && x > 1 && y > 1) || (x + y == 10 && x > 3 && y > 3) ||
                 (x + y == 24 && x > 10 && y > 10);
    Rgba colour = paint_tone(art->ramp, glint ? 0.9 : 0.5);
    if (!glint) colour.a = art->ramp == &CLEAR ? 0 : 120;
    return colour;
}

const Artwork BLOCK_ART[] = {
    {"stone.png", stone, &STONE, 0},
    {"cobblestone.png", cobbles, &COBBLE, 0},
    {"stone_bricks.png", masonry, &COBBLE, 0},
    {"bricks.png", masonry, &BRICK, 0},
    {"gravel.png", cobbles, &GRAVEL, 0},
    {"dirt.png", grainy, &DIRT, 0},
    {"sand.png", grainy, &SAND, 0},
    {"snow.png", grainy, &SNOW, 0},
    {"grass_top.png", turf, &GRASS, 0},
    {"grass_side.png", turf_side, &GRASS, 0},
    {"water.png", ripples, &WATER, 0},
    {"planks.png", planks, &WOOD, 0},
    {"log.png", bark, &OAK_BARK, 0},
    {"pine_log.png", bark, &PINE_BARK, 0},
    {"birch_log.png", birch_bark, &BIRCH_BARK, 0},
    {"log_end.png", rings, &WOOD, 0},
    {"leaves.png", leaves, &OAK_LEAVES, 0},
    {"birch_leaves.png", leaves, &BIRCH_LEAVES, 0},
    {"maple_leaves.png", leaves, &MAPLE_LEAVES, 0},
    {"pine_needles.png", leaves, &NEEDLES, 0},
    {"coal_ore.png", ore, &COAL, 0},
    {"iron_ore.png", ore, &IRON, 0},
    {"gold_ore.png", ore, &GOLD, 0},
    {"glass.png", glass, &CLEAR, 0},
    {"red_glass.png", glass, &RUBY, 0},
    {0},
};
