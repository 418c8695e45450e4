/* The player and the marks that they make, drawn as text. What is grey takes each player's own colours. */
#include "paint.h"

#include <string.h>

static const Ramp SKIN = {{0xe4e4e4, 0xeeeeee, 0xf6f6f6, 0xfbfbfb, 0xffffff}};
static const Ramp HAIR = {{0xa8a8a8, 0xc2c2c2, 0xd8d8d8, 0xebebeb, 0xffffff}};
static const Ramp CLOTH = {{0xaaaaaa, 0xcccccc, 0xdcdcdc, 0xe6e6e6, 0xffffff}};
static const Ramp METAL = {{0x787c88, 0xa4a8b0, 0xcccdd2, 0xe0e0e2, 0xffffff}};
static const Ramp LEATHER = {{0x33221a, 0x452e20, 0x523726, 0x5e402b, 0x745136}};

static Rgba from_sketch(const char *const rows[TILE / 2], int x, int y) {
    double tone = 0.58 + paint_speck(40, x / 2, y / 2) * 0.3;
    switch (rows[y / 2][x / 2]) {
    case '.': return paint_tone(&SKIN, tone);
    case '#': return paint_tone(&HAIR, 0.55 + paint_speck(41, x / 2, y / 6) * 0.7);
    case 'c': return paint_tone(&CLOTH, tone);
    case '-': return paint_tone(&CLOTH, 0);
    case '+': return paint_tone(&CLOTH, 1);
    case 'l': return paint_tone(&LEATHER, tone);
    case 'm': return paint_tone(&METAL, tone - y * 0.008);
    case '=': return paint_tone(&METAL, 0);
    case ':': return paint_tone(&METAL, 0.3);
    case '*': return paint_tone(&METAL, 1);
    case 'o': return paint_colour(0xf8f8f4);
    case '@': return paint_colour(0x22304a);
    case '$': return paint_colour(0xe8b92f);
    case '~': {
        /* A smile, at the tile's full size. */
        bool is_corner = x == 5 || x == 10, is_lip = x > 5 && x < 10;
        return (Rgba){150, 72, 60, (y % 2 ? is_lip : is_corner) ? 255 : 0};
    }
    default: return (Rgba){200, 200, 200, 0};
    }
}

#define SKETCH(name, ...)                                             \
    static Rgba name(const Artwork *art, int x, int y) {              \
        (void)art;                                                    \
        return from_sketch((const char *const[]){__VA_ARGS__}, x, y); \
    }

/* clang-format off */
SKETCH(clear,     "        ", "        ", "        ", "        ", "        ", "        ", "        ", "        ")
SKETCH(skin,      "........", "........", "........", "........", "........", "........", "........", "........")
SKETCH(face,      "        ", "        ", "        ", " o@  @o ", " o@  @o ", "        ", "  ~~~~  ", "        ")
SKETCH(fringe,    "########", "########", "###  # #", "#      #", "        ", "        ", "        ", "        ")
SKETCH(hair_side, "########", "########", "########", "##### ##", "####    ", "###     ", "##      ", "##      ")
SKETCH(hair,      "########", "########", "########", "########", "########", "########", "########", "########")
SKETCH(cloth,     "cccccccc", "cccccccc", "cccccccc", "cccccccc", "cccccccc", "cccccccc", "cccccccc", "cccccccc")
SKETCH(shirt,     "c++--++c", "cc+--+cc", "ccc++ccc", "ccc-cccc", "ccc-c--c", "ccc-c--c", "ccc-cccc", "ccc-cccc")
SKETCH(sleeve,    "cccccccc", "cccccccc", "cccccccc", "cccccccc", "cccccccc", "cccccccc", "--------", "++++++++")
SKETCH(belt,      "llllllll", "lll$$lll", "lll$$lll", "lll$$lll", "lll$$lll", "lll$$lll", "lll$$lll", "llllllll")
SKETCH(leather,   "llllllll", "llllllll", "llllllll", "llllllll", "llllllll", "llllllll", "llllllll", "llllllll")
SKETCH(plate,     "********", "mmmmmmmm", "mmmmmmmm", "::::::::", "*mmmmmm*", "mmmmmmmm", "m*mmmm*m", "========")
SKETCH(visor,     "mmm**mmm", "mmm**mmm", "=*====*=", ":      :", "m      m", "m      m", "=      =", "        ")
SKETCH(cheek,     "mmmmmmmm", "mmmmmmmm", "=*==*==*", "mmmmmmmm", "mmm:mmmm", "mmm:mm*m", "====:::=", "===     ")
SKETCH(cuirass,   "m*=  =*m", "mm*==*mm", "m*m**m*m", "mmm**mmm", ":mm**mm:", "=::mm::=", "mm====mm", ":*::::*:")
/* clang-format on */

/* The shade under a player's feet. */
static Rgba blot(const Artwork *art, int x, int y) {
    (void)art;
    double across = (x - 7.5) / 7.5, down = (y - 7.5) / 7.5,
           inside = (1 - across * across - down * down) * 1.6;
    return (Rgba){255, 255, 255, (uint8_t)(inside < 0 ? 0 : inside > 1 ? 255 : inside * 255)};
}

/* Each stage of digging adds the pixels with its digit. The file's name ends in the stage. */
static Rgba cracks(const Artwork *art, int x, int y) {
    static const char *const ROWS[TILE] = {
        "  6     5    6  ", "  6 5   4   56  ", "   55   4  55   ", "6   44 3   4  66",
        "65   4 3  44 5  ", "  54  22 33 55  ", "    33 212  4   ", "      21122334  ",
        " 6 4432111    55", "  55   21 2    6", " 6    32  23    ", "     33    345  ",
        "   54 4     4 56", "  55  45   54   ", " 66    5  6  5  ", " 6     66    66 "};
    char stage = art->file[strlen("cracks_")], needed = ROWS[y][x];
    return (Rgba){255, 255, 255,
                  (uint8_t)(needed == ' ' || needed > stage ? 0
                            : needed == stage               ? 130
                                                            : 190)};
}

const Artwork PLAYER_ART[] = {
    {"clear.png", .paint = clear},
    {"player_skin.png", .paint = skin},
    {"player_face.png", .paint = face},
    {"player_fringe.png", .paint = fringe},
    {"player_hair_side.png", .paint = hair_side},
    {"player_hair.png", .paint = hair},
    {"player_cloth.png", .paint = cloth},
    {"player_shirt.png", .paint = shirt},
    {"player_sleeve.png", .paint = sleeve},
    {"player_belt.png", .paint = belt},
    {"player_leather.png", .paint = leather},
    {"armour_plate.png", .paint = plate},
    {"armour_helmet_front.png", .paint = visor},
    {"armour_helmet_side.png", .paint = cheek},
    {"armour_cuirass.png", .paint = cuirass},
    {"player_blot.png", .paint = blot},
    {"cracks_1.png", .paint = cracks},
    {"cracks_2.png", .paint = cracks},
    {"cracks_3.png", .paint = cracks},
    {"cracks_4.png", .paint = cracks},
    {"cracks_5.png", .paint = cracks},
    {"cracks_6.png", .paint = cracks},
    {0},
};
