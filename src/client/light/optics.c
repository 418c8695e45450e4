#include "client/light/optics.h"

static LightLanes lanes_of(const uint8_t colour[3]) {
    return light_spread(
        (Light)(colour[0] << 4 * LIGHT_RED | colour[1] << 4 * LIGHT_GREEN | colour[2] << 4 * LIGHT_BLUE));
}

Optics optics_of(const BlockType *type) {
    Optics optics = {.loss = 0x01010101 + lanes_of(type->absorbs),
                     .emits = lanes_of(type->light),
                     .closed_in = (uint8_t)block_closed_faces(type)};
    optics.closed_out = optics.emits ? 0 : optics.closed_in;
    if (type->liquid) {
        /* A level for every two blocks of depth. */
        optics.free_fall[1] = (1 << LIGHT_MAX) - 1;
    } else {
        /* Leaves dim the sun to open shade, however thick they are. */
        uint16_t levels = type->draw == DRAW_FOLIAGE ? 1 : 0xf;
        optics.free_fall[0] = optics.free_fall[1] = (uint16_t)(levels << LIGHT_OPEN_SHADE);
    }
    return optics;
}
