#include "common/content/shape.h"

#include "common/base/memory.h"
#include "common/base/text.h"

const char *const SHAPE_NAMES[] = {"cube", "pillar", "fronted",   "slab", "stairs", "fence",
                                   "pane", "door",   "ladder",    "sign", "torch",  "plant",
                                   "mat",  "bed",    "headstone", NULL};

static const char *const FACINGS[] = {"north", "east", "south", "west"};

int shape_variant_count(BlockShape shape) {
    static const uint8_t COUNTS[SHAPE_COUNT] = {
        [SHAPE_PILLAR] = 3,   [SHAPE_FRONTED] = 8,         [SHAPE_SLAB] = 3,
        [SHAPE_STAIRS] = 8,   [SHAPE_DOOR] = VARIANTS_MAX, [SHAPE_LADDER] = 4,
        [SHAPE_SIGN] = 8,     [SHAPE_TORCH] = 5,           [SHAPE_BED] = 8,
        [SHAPE_HEADSTONE] = 4};
    return MAX(COUNTS[shape], 1);
}

int block_variant_count(const BlockType *type) {
    if (type->shape == SHAPE_BOXES && type->faces_placer) return FACING_COUNT;
    if (type->shape != SHAPE_CUBE) return shape_variant_count(type->shape);
    return type->liquid ? LIQUID_FALLING + 1 : type->decays ? LEAVES_PLACED + 1 : 1;
}

void shape_variant_name(BlockShape shape, int variant, char out[VARIANT_NAME_SIZE]) {
    /* Either a word for each variant, or a facing and then a word for each higher bit. */
    static const struct {
        const char *whole[5], *bits[3];
    } WORDS[SHAPE_COUNT] = {[SHAPE_PILLAR].whole = {"y", "x", "z"},
                            [SHAPE_SLAB].whole = {"bottom", "top", "double"},
                            [SHAPE_TORCH].whole = {"floor", "north", "east", "south", "west"},
                            [SHAPE_STAIRS].bits = {",top"},
                            [SHAPE_DOOR].bits = {",upper", ",open", ",right"},
                            [SHAPE_SIGN].bits = {",wall"},
                            [SHAPE_FRONTED].bits = {",on"},
                            [SHAPE_BED].bits = {",head"}};
    const char *const *bits = WORDS[shape].bits;
    if (shape_variant_count(shape) == 1) *out = 0;
    else if (WORDS[shape].whole[0]) text_copy(out, VARIANT_NAME_SIZE, WORDS[shape].whole[variant]);
    else
        text_format(out, VARIANT_NAME_SIZE, "%s%s%s%s", FACINGS[variant & VARIANT_FACING],
                    variant & 4 ? bits[0] : "", variant & 8 ? bits[1] : "", variant & 16 ? bits[2] : "");
}

void block_variant_name(const BlockType *type, int variant, char out[VARIANT_NAME_SIZE]) {
    static const char *const LIQUID[] = {"source", "1", "2", "3", "4", "5", "6", "7", "falling"},
                             *const LEAVES[] = {"grown", "placed"};
    if (type->shape == SHAPE_BOXES && type->faces_placer) text_copy(out, VARIANT_NAME_SIZE, FACINGS[variant]);
    else if (type->shape != SHAPE_CUBE || block_variant_count(type) == 1)
        shape_variant_name(type->shape, variant, out);
    else text_copy(out, VARIANT_NAME_SIZE, (type->liquid ? LIQUID : LEAVES)[variant]);
}

#define BOX(x0, y0, z0, x1, y1, z1) ((ShapeBox){{x0, y0, z0}, {x1, y1, z1}})

/* Adds a box that is given as it lies when facing north. */
static void add(ShapeBoxes *boxes, ShapeBox box, int facing) {
    for (int turn = 0; turn < (facing & VARIANT_FACING); turn++)
        box = BOX((uint8_t)(SHAPE_UNITS - box.max[2]), box.min[1], box.min[0],
                  (uint8_t)(SHAPE_UNITS - box.min[2]), box.max[1], box.max[0]);
    boxes->boxes[boxes->count++] = box;
}

static void add_fence(ShapeBoxes *boxes, unsigned links, BoxUse use) {
    uint8_t top = use == BOXES_COLLIDED ? 24 : 16;
    add(boxes, BOX(6, 0, 6, 10, top, 10), 0);
    for (int facing = 0; facing < FACING_COUNT; facing++) {
        if (!(links >> facing & 1)) continue;
        if (use == BOXES_DRAWN) {
            add(boxes, BOX(7, 5, 0, 9, 8, 6), facing);
            add(boxes, BOX(7, 11, 0, 9, 14, 6), facing);
        } else {
            add(boxes, BOX(6, 0, 0, 10, top, 6), facing);
        }
    }
}

static void add_pane(ShapeBoxes *boxes, unsigned links) {
    add(boxes, BOX(7, 0, 7, 9, 16, 9), 0);
    /* Alone it is a cross, which is easier to see than a post. */
    for (int facing = 0; facing < FACING_COUNT; facing++)
        if (!links || links >> facing & 1) add(boxes, BOX(7, 0, 0, 9, 16, 7), facing);
}

static void add_sign(ShapeBoxes *boxes, int variant) {
    if (variant & SIGN_ON_WALL) {
        add(boxes, BOX(0, 3, 0, 16, 13, 2), variant);
    } else {
        add(boxes, BOX(0, 6, 7, 16, 16, 9), variant);
        add(boxes, BOX(7, 0, 7, 9, 6, 9), variant);
    }
}

ShapeBoxes shape_boxes(BlockShape shape, int variant, unsigned links, BoxUse use) {
    ShapeBoxes boxes = {0};
    if (use == BOXES_COLLIDED && (shape == SHAPE_SIGN || shape == SHAPE_TORCH || shape == SHAPE_PLANT))
        return boxes;
    switch (shape) {
    case SHAPE_SLAB: add(&boxes, BOX(0, variant == SLAB_TOP ? 8 : 0, 0, 16, variant ? 16 : 8, 16), 0); break;
    case SHAPE_STAIRS: {
        uint8_t base = variant & STAIRS_UPSIDE_DOWN ? 8 : 0, step = (uint8_t)(8 - base);
        add(&boxes, BOX(0, base, 0, 16, (uint8_t)(base + 8), 16), 0);
        add(&boxes, BOX(0, step, 0, 16, (uint8_t)(step + 8), 8), variant);
        break;
    }
    case SHAPE_FENCE: add_fence(&boxes, links, use); break;
    case SHAPE_PANE: add_pane(&boxes, links); break;
    case SHAPE_DOOR: {
        int swing = variant & DOOR_RIGHT_HINGED ? 3 : 1;
        add(&boxes, BOX(0, 0, 0, 16, 16, 3), variant + (variant & DOOR_OPEN ? swing : 0));
        break;
    }
    case SHAPE_LADDER: add(&boxes, BOX(0, 0, 0, 16, 16, use == BOXES_AIMED ? 2 : 1), variant); break;
    case SHAPE_SIGN: add_sign(&boxes, variant); break;
    case SHAPE_TORCH:
        if (variant) add(&boxes, BOX(5, 3, 0, 11, 14, 6), variant - TORCH_ON_WALL);
        else add(&boxes, BOX(6, 0, 6, 10, 11, 10), 0);
        break;
    case SHAPE_PLANT: add(&boxes, BOX(3, 0, 3, 13, 13, 13), 0); break;
    case SHAPE_MAT: add(&boxes, BOX(0, 0, 0, 16, 1, 16), 0); break;
    case SHAPE_BED: add(&boxes, BOX(0, 0, 0, 16, 9, 16), 0); break;
    case SHAPE_HEADSTONE:
        add(&boxes, BOX(2, 0, 4, 14, 2, 12), variant);
        add(&boxes, BOX(3, 2, 6, 13, 13, 10), variant);
        add(&boxes, BOX(5, 13, 6, 11, 15, 10), variant);
        break;
    default: add(&boxes, BOX(0, 0, 0, 16, 16, 16), 0);
    }
    return boxes;
}

ShapeBoxes block_boxes(const BlockType *type, unsigned links, BoxUse use) {
    if (type->passable && use == BOXES_COLLIDED) return (ShapeBoxes){0};
    return type->shape == SHAPE_BOXES ? type->boxes : shape_boxes(type->shape, type->variant, links, use);
}

ShapeBoxes shape_turned(const ShapeBoxes *boxes, int facing) {
    ShapeBoxes turned = {0};
    for (int i = 0; i < boxes->count; i++) add(&turned, boxes->boxes[i], facing);
    return turned;
}

bool shape_box_is_valid(ShapeBox box) {
    for (int a = 0; a < 3; a++)
        if (box.min[a] >= box.max[a] || box.max[a] > SHAPE_UNITS) return false;
    return true;
}

static bool covers_face(const ShapeBoxes *boxes, int face) {
    int across = face / 2, wide = (across + 1) % 3, high = (across + 2) % 3;
    unsigned rows[SHAPE_UNITS] = {0}, whole = (1U << SHAPE_UNITS) - 1, in_all = whole;
    for (const ShapeBox *box = boxes->boxes; box < boxes->boxes + boxes->count; box++) {
        if (face % 2 ? box->max[across] != SHAPE_UNITS : box->min[across] != 0) continue;
        for (int row = box->min[high]; row < box->max[high]; row++)
            rows[row] |= (1U << box->max[wide]) - (1U << box->min[wide]);
    }
    for (int row = 0; row < SHAPE_UNITS; row++) in_all &= rows[row];
    return in_all == whole;
}

unsigned shape_covered_faces(const ShapeBoxes *boxes) {
    unsigned faces = 0;
    for (int face = 0; boxes->count && face < FACE_COUNT; face++)
        faces |= (unsigned)covers_face(boxes, face) << face;
    return faces;
}

bool shape_hides_side(const ShapeBoxes *boxes, ShapeBox box, Face face) {
    int across = (int)face / 2, beyond = face % 2 ? box.max[across] : box.min[across] - 1;
    for (const ShapeBox *other = boxes->boxes; other < boxes->boxes + boxes->count; other++) {
        bool hides = other->min[across] <= beyond && beyond < other->max[across];
        for (int a = 0; a < 3; a++)
            hides &= a == across || (other->min[a] <= box.min[a] && other->max[a] >= box.max[a]);
        if (hides) return true;
    }
    return false;
}

ShapeBox shape_bounds(const ShapeBoxes *boxes) {
    ShapeBox bounds = boxes->boxes[0];
    for (int i = 1; i < boxes->count; i++)
        for (int a = 0; a < 3; a++) {
            bounds.min[a] = MIN(bounds.min[a], boxes->boxes[i].min[a]);
            bounds.max[a] = MAX(bounds.max[a], boxes->boxes[i].max[a]);
        }
    return bounds;
}

bool block_links_to(const BlockType *type, const BlockType *neighbour) {
    return neighbour->shape == type->shape ||
           (block_is_cube(neighbour) && !block_gives_way(neighbour) && neighbour->draw != DRAW_FOLIAGE);
}

unsigned block_closed_faces(const BlockType *type) {
    if (type->draw != DRAW_OPAQUE || type->liquid) return 0;
    if (block_is_cube(type)) return (1U << FACE_COUNT) - 1;
    if (type->shape == SHAPE_BOXES) return type->covered_faces;
    if (type->shape == SHAPE_SLAB) return 1U << (type->variant == SLAB_TOP ? FACE_TOP : FACE_BOTTOM);
    if (type->shape != SHAPE_STAIRS) return 0;
    return 1U << (type->variant & STAIRS_UPSIDE_DOWN ? FACE_TOP : FACE_BOTTOM) |
           1U << facing_face(type->variant);
}

Face block_other_half(const BlockType *type) {
    bool second = block_is_second_half(type);
    if (type->shape == SHAPE_DOOR) return second ? FACE_BOTTOM : FACE_TOP;
    return type->shape == SHAPE_BED ? facing_face(type->variant + (second ? 2 : 0)) : FACE_COUNT;
}

bool block_holds_up(const BlockType *support, const BlockType *type) {
    if (type->needs_soil) return support->soil;
    /* Reeds are a stack of plants, a door stands on its lower half, and a lily pad floats. */
    if (type->shape == SHAPE_PLANT || block_is_second_half(type))
        if (support->first_variant == type->first_variant) return true;
    if (support->liquid) return type->shape == SHAPE_MAT;
    return !block_gives_way(support) && block_support(support) == FACE_COUNT;
}

Face block_support(const BlockType *type) {
    switch (type->shape) {
    case SHAPE_LADDER: return facing_face(type->variant);
    case SHAPE_SIGN: return type->variant & SIGN_ON_WALL ? facing_face(type->variant) : FACE_BOTTOM;
    case SHAPE_TORCH: return type->variant ? facing_face(type->variant - TORCH_ON_WALL) : FACE_BOTTOM;
    case SHAPE_DOOR:
    case SHAPE_PLANT:
    case SHAPE_MAT: return FACE_BOTTOM;
    default: return FACE_COUNT;
    }
}
