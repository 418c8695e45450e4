#include "client/mesh/shape_models.h"

#include <assert.h>

enum { FAR_SIDE = SHAPE_UNITS };

static float texel(int across, int down) { return (float)(across + 32 * down); }

static bool same_face(const ShapeFace *a, const ShapeFace *b) {
    bool same = a->face == b->face && a->on_border == b->on_border;
    for (int i = 0; same && i < 4; i++) {
        same = a->corners[i].texel == b->corners[i].texel;
        for (int axis = 0; axis < 3; axis++) same &= a->corners[i].place[axis] == b->corners[i].place[axis];
    }
    return same;
}

static void add(ShapeModels *models, ShapeFace face) {
    size_t number = 0;
    while (number < models->faces.count && !same_face(&models->faces.items[number], &face)) number++;
    if (number == models->faces.count) ARRAY_PUSH(models->faces, face);
    assert(number < SHAPE_FACES_MAX);
    ARRAY_PUSH(models->numbers, (uint16_t)number);
}

/* One side of a box, with the part of the texture that a whole cube would show there. */
static ShapeFace side_of(ShapeBox box, int face) {
    int across = face / 2, wide = quad_width_axis(face), high = quad_height_axis(face);
    bool runs_backward = face == FACE_EAST || face == FACE_TOP || face == FACE_NORTH;
    int level = (face % 2 ? box.max : box.min)[across];
    ShapeFace side = {.face = (Face)face, .on_border = level == (face % 2 ? FAR_SIDE : 0)};
    for (int i = 0; i < 4; i++) {
        int along = (i % 2 != runs_backward ? box.max : box.min)[wide],
            up = (i / 2 ? box.max : box.min)[high];
        ShapeCorner *corner = &side.corners[i];
        corner->place[across] = (float)level / SHAPE_UNITS;
        corner->place[wide] = (float)along / SHAPE_UNITS;
        corner->place[high] = (float)up / SHAPE_UNITS;
        corner->texel = texel(runs_backward ? FAR_SIDE - along : along, FAR_SIDE - up);
    }
    return side;
}

/* Both sides of a door have the left edge of the texture at the hinge. */
static void turn_to_hinge(ShapeFace *side, int variant) {
    int wide = quad_width_axis((int)side->face);
    Face closed = facing_face(variant), open = facing_face(variant + (variant & DOOR_RIGHT_HINGED ? 3 : 1));
    float hinge = (float)(((int)closed / 2 == wide ? closed : open) % 2);
    for (ShapeCorner *corner = side->corners; side->face / 2 != 1 && corner < side->corners + 4; corner++)
        corner->texel =
            texel((int)(fabsf(corner->place[wide] - hinge) * SHAPE_UNITS), (int)corner->texel / 32);
}

/* The edges of a pane or a door show the top row of the texture, which is its frame. */
static void show_frame(ShapeFace *side) {
    for (int i = 0; i < 4; i++) side->corners[i].texel = texel(2 + i % 2 * 12, i / 2);
}

/* The top of a bed's image points to its head. */
static void turn_to_head(ShapeFace *side, int variant) {
    for (ShapeCorner *corner = side->corners; corner < side->corners + 4; corner++) {
        int across = (int)(corner->place[0] * SHAPE_UNITS), down = (int)(corner->place[2] * SHAPE_UNITS);
        for (int turn = 0; turn < (variant & VARIANT_FACING); turn++) {
            int turned = down;
            down = FAR_SIDE - across;
            across = turned;
        }
        corner->texel = texel(across, down);
    }
}

static void add_boxes(ShapeModels *models, BlockShape shape, int variant, unsigned links) {
    ShapeBoxes boxes = shape_boxes(shape, variant, links, BOXES_DRAWN);
    for (int i = 0; i < boxes.count; i++)
        for (int face = 0; face < FACE_COUNT; face++) {
            ShapeBox box = boxes.boxes[i];
            ShapeFace side = side_of(box, face);
            bool is_level = face / 2 == 1, meets_neighbour = links && side.on_border && !is_level;
            if (meets_neighbour || shape_hides_side(&boxes, box, (Face)face)) continue;
            if (shape == SHAPE_LADDER && face != (int)facing_face(variant + 2)) continue;
            if (shape == SHAPE_DOOR) turn_to_hinge(&side, variant);
            if (shape == SHAPE_BED && face == FACE_TOP) turn_to_head(&side, variant);
            bool is_edge = is_level || box.max[face / 2] - box.min[face / 2] > 3;
            if (is_edge && (shape == SHAPE_PANE || shape == SHAPE_DOOR)) show_frame(&side);
            add(models, side);
        }
}

static void add_torch(ShapeModels *models, int variant) {
    for (int face = 0; face < FACE_COUNT; face++) {
        ShapeFace side = side_of((ShapeBox){{7, 0, 7}, {9, 10, 9}}, face);
        side.on_border = false;
        for (int i = 0; i < 4; i++) {
            float *place = side.corners[i].place;
            if (face / 2 == 1)
                side.corners[i].texel = texel(7 + i % 2 * 2, (face == FACE_TOP ? 6 : 14) + i / 2 * 2);
            if (!variant) continue;
            /* It leans out from the wall. */
            Face wall = facing_face(variant - TORCH_ON_WALL);
            place[wall / 2] += (wall % 2 ? 1.0F : -1.0F) * (0.48F - place[1] * 0.42F);
            place[1] += 0.2F;
        }
        add(models, side);
    }
}

static void add_plant(ShapeModels *models) {
    for (int plane = 0; plane < 2; plane++) {
        ShapeFace side = {.face = FACE_TOP};
        for (int i = 0; i < 4; i++) {
            int right = i % 2, up = i / 2;
            side.corners[i] =
                (ShapeCorner){{right ? 0.88F : 0.12F, (float)up, right == plane ? 0.88F : 0.12F},
                              texel(right * FAR_SIDE, up ? 0 : FAR_SIDE)};
        }
        add(models, side);
    }
}

void shape_models_build(ShapeModels *models) {
    *models = (ShapeModels){0};
    for (BlockShape shape = SHAPE_SLAB; shape < SHAPE_BOXES; shape++) {
        bool linked = block_takes_links(&(BlockType){.shape = shape});
        for (int i = 0; i < (linked ? 1 << FACING_COUNT : shape_variant_count(shape)); i++) {
            size_t first = models->numbers.count;
            if (shape == SHAPE_TORCH) add_torch(models, i);
            else if (shape == SHAPE_PLANT) add_plant(models);
            else add_boxes(models, shape, linked ? 0 : i, linked ? (unsigned)i : 0);
            models->models[shape][i] =
                (ShapeModel){(uint16_t)first, (uint16_t)(models->numbers.count - first)};
        }
    }
}

void shape_models_free(ShapeModels *models) {
    ARRAY_FREE(models->faces);
    ARRAY_FREE(models->numbers);
}
