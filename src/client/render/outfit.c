#include "client/render/outfit.h"

#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/base/text.h"

#include <math.h>

static Rgba pick(Random *random, const uint32_t *colours, size_t count) {
    uint32_t rgb = colours[random_next(random) % count];
    return (Rgba){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
}

static Rgba from_hue(double hue, double low, double high) {
    uint8_t channels[3];
    for (int i = 0; i < 3; i++) {
        double share = fabs(fmod(hue * 6 + (6 - 2 * i), 6) - 3) - 1;
        channels[i] = (uint8_t)(255 * (low + (high - low) * CLAMP(share, 0, 1)));
    }
    return (Rgba){channels[0], channels[1], channels[2], 255};
}

Outfit outfit_of(const char *name) {
    static const uint32_t SKINS[] = {0xffdcbc, 0xf6c8a0, 0xe6ae80, 0xc98e60, 0xa46c46, 0x82553a};
    static const uint32_t HAIRS[] = {0x2e2622, 0x4a3222, 0x75492a, 0xb85c28, 0xe6c060, 0xd0d0d4, 0x8a3626};
    static const uint32_t TROUSERS[] = {0x3c5488, 0x4a4c58, 0x6e5c40, 0x44603e, 0x6a3c44, 0x30384e, 0xa8987a};
    Random random = {text_hash(name)};
    Outfit outfit = {.dyes[DYE_NONE] = {255, 255, 255, 255}};
    outfit.dyes[DYE_SKIN] = pick(&random, SKINS, COUNT_OF(SKINS));
    outfit.dyes[DYE_HAIR] = pick(&random, HAIRS, COUNT_OF(HAIRS));
    outfit.dyes[DYE_TROUSERS] = pick(&random, TROUSERS, COUNT_OF(TROUSERS));
    double hue = random_unit(&random);
    outfit.dyes[DYE_SHIRT] = from_hue(hue, 0.3, 0.7 + 0.22 * random_unit(&random));
    return outfit;
}
