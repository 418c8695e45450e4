/* The player, drawn as text at half a tile's size. What is pure grey takes each player's own colour. */
#include "paint.h"

static const Ramp SKIN = {{0xc48a62, 0xd29a70, 0xdea87c, 0xe4b086, 0xecbd95}};
static const Ramp HAIR = {{0x38241a, 0x472e1f, 0x553825, 0x63432b, 0x755134}};
static const Ramp CLOTH = {{0xa8a8a8, 0xc4c4c4, 0xd6d6d6, 0xe2e2e2, 0xf2f2f2}};
static const Ramp CANVAS = {{0x4a4434, 0x57503c, 0x635b44, 0x6f664c, 0x7e7458}};

static Rgba from_sketch(const char *const rows[TILE / 2], int x, int y) {
    double tone = 0.55 + paint_speck(40, x, y) * 0.36;
    switch (rows[y / 2][x / 2]) {
    case '.': return paint_tone(&SKIN, 0.6);
    case ',': return paint_tone(&SKIN, 0.1);
    case '#': return paint_tone(&HAIR, tone);
    case 'c': return paint_tone(&CLOTH, tone);
    case '-': return paint_tone(&CLOTH, 0);
    case 'd': return paint_tone(&CANVAS, tone);

    case '@': return paint_colour(0x23364f);
    case '$': return paint_colour(0xe8b92f);
    default: return paint_colour(0xa85c4c);
    }
}

#define SKETCH(name, ...)                                             \
    static Rgba name(const Artwork *art, int x, int y) {              \
        (void)art;                                                    \
        return from_sketch((const char *const[]){__VA_ARGS__}, x, y); \
    }

/* clang-format off */
SKETCH(face,      "########", "########", "##...#.#", "#......#", "..@..@..", "..@..@..", ".,....,.", "...~~...")
SKETCH(head_side, "########", "########", "########", "#####..#", "###,,...", "###,....", "##......", "#.......")
SKETCH(hair,      "########", "########", "########", "########", "########", "########", "########", "########")
SKETCH(shirt,     "cc----cc", "ccc--ccc", "cccccccc", "cccccccc", "cccccccc", "cccccccc", "--------", "###$$###")
SKETCH(sleeve,    "cccccccc", "cccccccc", "cccccccc", "cccccccc", "cccccccc", "--------", "........", "........")
SKETCH(trousers,  "dddddddd", "dddddddd", "dddddddd", "dddddddd", "dddddddd", "dddddddd", "########", "########")
/* clang-format on */

const Artwork PLAYER_ART[] = {
    {"player_face.png", .paint = face},
    {"player_head_side.png", .paint = head_side},
    {"player_hair.png", .paint = hair},
    {"player_shirt.png", .paint = shirt},
    {"player_sleeve.png", .paint = sleeve},
    {"player_trousers.png", .paint = trousers},
    {0},
};
