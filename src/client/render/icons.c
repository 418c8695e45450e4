#include "client/render/icons.h"

/* How far one block along x or z moves across and down the icon, and one along y moves up it. */
#define RUN 0.45F
#define RISE 0.225F
#define SIDE 0.55F

static const Rgba BRIGHT = {255, 255, 255, 255}, MIDDLE = {214, 214, 220, 255}, DIM = {160, 162, 176, 255};

bool icon_is_flat(const BlockType *type) {
    return type->shape == SHAPE_PANE || type->shape == SHAPE_DOOR || type->shape == SHAPE_LADDER ||
           type->shape == SHAPE_TORCH || type->shape == SHAPE_PLANT;
}

ShapeBoxes icon_boxes(const BlockType *type) {
    return block_boxes(type, 1U << FACING_EAST | 1U << FACING_WEST, BOXES_DRAWN);
}

static void add_box(Icon *icon, ShapeBox box, const Tiles *tiles, Cell cell) {
    float low[3], size[3];
    for (int a = 0; a < 3; a++) {
        low[a] = (float)box.min[a] / SHAPE_UNITS;
        size[a] = (float)(box.max[a] - box.min[a]) / SHAPE_UNITS;
    }
    float top = 1 - low[1] - size[1];
    float x = (low[0] - low[2]) * RUN, y = (low[0] + low[2]) * RISE + top * SIDE - 0.5F;
    float east[2] = {size[0] * RUN, size[0] * RISE}, south[2] = {-size[2] * RUN, size[2] * RISE};
    icon->patches[icon->count++] = (IconPatch){x,
                                               y,
                                               {east[0], east[1]},
                                               {south[0], south[1]},
                                               low[0],
                                               low[2],
                                               size[0],
                                               size[2],
                                               tiles_layer(tiles, cell, FACE_TOP),
                                               BRIGHT};
    x += south[0], y += south[1];
    icon->patches[icon->count++] = (IconPatch){x,
                                               y,
                                               {east[0], east[1]},
                                               {0, size[1] * SIDE},
                                               low[0],
                                               top,
                                               size[0],
                                               size[1],
                                               tiles_layer(tiles, cell, FACE_SOUTH),
                                               MIDDLE};
    x += east[0], y += east[1];
    icon->patches[icon->count++] = (IconPatch){x,
                                               y,
                                               {-south[0], -south[1]},
                                               {0, size[1] * SIDE},
                                               1 - low[2] - size[2],
                                               top,
                                               size[2],
                                               size[1],
                                               tiles_layer(tiles, cell, FACE_EAST),
                                               DIM};
}

/* The icon looks from the positive end of every axis. Of two boxes that cut each other, the one that reaches
 * farther that way is in front. */
static bool is_behind(ShapeBox a, ShapeBox b) {
    bool before = false, beyond = false;
    int lead = 0;
    for (int axis = 0; axis < 3; axis++) {
        before |= a.max[axis] <= b.min[axis];
        beyond |= b.max[axis] <= a.min[axis];
        lead += a.max[axis] - b.max[axis];
    }
    return !beyond && (before || lead < 0);
}

static ShapeBox take_farthest(ShapeBoxes *boxes) {
    int best = 0, fewest = SHAPE_BOXES_MAX;
    for (int i = 0; i < boxes->count; i++) {
        int behind = 0;
        for (int other = 0; other < boxes->count; other++)
            behind += is_behind(boxes->boxes[other], boxes->boxes[i]);
        if (behind < fewest) best = i, fewest = behind;
    }
    ShapeBox box = boxes->boxes[best];
    boxes->boxes[best] = boxes->boxes[--boxes->count];
    return box;
}

Icon icon_of(const Tiles *tiles, Cell cell) {
    const BlockType *type = registry_block(tiles->registry, cell);
    Icon icon = {0};
    if (type->shape == SHAPE_DOOR) {
        for (; icon.count < 2; icon.count++) {
            Cell half = registry_variant(tiles->registry, cell, icon.count ? 0 : DOOR_UPPER);
            icon.patches[icon.count] = (IconPatch){-0.25F,
                                                   icon.count ? 0 : -0.5F,
                                                   {0.5F, 0},
                                                   {0, 0.5F},
                                                   0,
                                                   0,
                                                   1,
                                                   1,
                                                   tiles_layer(tiles, half, FACE_SOUTH),
                                                   BRIGHT};
        }
    } else if (icon_is_flat(type)) {
        icon.patches[icon.count++] = (IconPatch){
            -0.45F, -0.45F, {0.9F, 0}, {0, 0.9F}, 0, 0, 1, 1, tiles_layer(tiles, cell, FACE_SOUTH), BRIGHT};
    } else {
        ShapeBoxes boxes = icon_boxes(type);
        while (boxes.count) add_box(&icon, take_farthest(&boxes), tiles, cell);
    }
    return icon;
}

Icon icon_of_item(const Tiles *tiles, ItemId item) {
    Cell block = tiles_item_block(tiles, item);
    if (block != CELL_AIR) return icon_of(tiles, block);
    uint16_t layer = tiles_icon(tiles, item);
    /* The placeholder fills its tile, and would crowd a slot. */
    float size = layer == TILE_PLACEHOLDER ? 0.7F : 1;
    return (Icon){1, {{-size / 2, -size / 2, {size, 0}, {0, size}, 0, 0, 1, 1, layer, BRIGHT}}};
}
