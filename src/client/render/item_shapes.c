#include "client/render/item_shapes.h"

#include "client/render/icons.h"

#define THICKNESS (1.0F / 16)
/* From this many of its own widths away, the edge of a picture is too thin to be worth its strips. */
#define EDGE_RANGE 24.0F

enum { STRIPS_MAX = 32 };

static bool is_picture(const Tiles *tiles, Cell cell) {
    const BlockType *type = registry_block(tiles->registry, cell);
    return cell == CELL_AIR ||
           (icon_is_flat(type) && type->shape != SHAPE_TORCH && type->shape != SHAPE_DOOR);
}

Hold item_hold(const Tiles *tiles, ItemId item) {
    const ItemType *type = catalog_item(&tiles->registry->catalog, item);
    if (!is_picture(tiles, tiles_item_block(tiles, item))) return HOLD_BLOCK;
    if (type->slot == GEAR_MAIN_HAND) return HOLD_TOOL;
    return type->slot == GEAR_OFF_HAND && type->modifiers[STAT_ARMOUR] ? HOLD_SHIELD : HOLD_PICTURE;
}

void item_move_to_grip(Hold hold, mat4 model) {
    static const vec3 GRIPS[HOLD_COUNT] = {[HOLD_BLOCK] = {0.5F, 0, 0.5F},
                                           [HOLD_PICTURE] = {0.5F, 0.2F, 0.5F},
                                           [HOLD_TOOL] = {0.2F, 0.2F, 0.5F},
                                           [HOLD_SHIELD] = {0.5F, 0.5F, 0.5F}};
    if (hold == HOLD_TOOL) glm_rotate_z(model, GLM_PI_4f, model);
    glm_translate(model, (vec3){-GRIPS[hold][0], -GRIPS[hold][1], -GRIPS[hold][2]});
}

static void add_plane(Batch *batch, mat4 model, vec3 corner, vec3 right, vec3 up, TilePart part,
                      Finish finish) {
    glm_mat4_mulv3(model, corner, 1, corner);
    glm_mat4_mulv3(model, right, 0, right);
    glm_mat4_mulv3(model, up, 0, up);
    vec3 normal;
    glm_vec3_cross(right, up, normal);
    /* Either face may be the one that casts the shadow, but a strip matters only to the eyes. */
    bool is_strip = part.left == part.right || part.top == part.bottom;
    if (!is_strip || glm_vec3_dot(normal, corner) < 0) batch_quad(batch, corner, right, up, part, finish);
}

/* Every row and column of pixels gets a strip on each side. A strip has holes where its pixels do, and the
 * two faces hide it where it lies inside the picture, so what shows is just the outline. */
static void add_picture(Batch *batch, mat4 model, uint16_t layer, int strips, Finish finish) {
    float back = (1 - THICKNESS) / 2, front = back + THICKNESS;
    add_plane(batch, model, (vec3){0, 0, front}, (vec3){1, 0, 0}, (vec3){0, 1, 0}, WHOLE_TILE(layer), finish);
    add_plane(batch, model, (vec3){1, 0, back}, (vec3){-1, 0, 0}, (vec3){0, 1, 0},
              (TilePart){layer, 1, 0, 0, 1}, finish);
    for (int i = 0; i < strips; i++) {
        float low = (float)i / (float)strips, high = (float)(i + 1) / (float)strips,
              middle = (low + high) / 2;
        TilePart column = {layer, middle, 0, middle, 1}, row = {layer, 0, 1 - middle, 1, 1 - middle};
        add_plane(batch, model, (vec3){low, 0, back}, (vec3){0, 0, THICKNESS}, (vec3){0, 1, 0}, column,
                  finish);
        add_plane(batch, model, (vec3){high, 0, front}, (vec3){0, 0, -THICKNESS}, (vec3){0, 1, 0}, column,
                  finish);
        add_plane(batch, model, (vec3){0, low, back}, (vec3){1, 0, 0}, (vec3){0, 0, THICKNESS}, row, finish);
        add_plane(batch, model, (vec3){0, high, front}, (vec3){1, 0, 0}, (vec3){0, 0, -THICKNESS}, row,
                  finish);
    }
}

static void add_block(Batch *batch, mat4 model, Cell cell, const Tiles *tiles, Finish finish) {
    const BlockType *type = registry_block(tiles->registry, cell);
    uint16_t layers[FACE_COUNT];
    for (int face = 0; face < FACE_COUNT; face++) layers[face] = tiles_layer(tiles, cell, (Face)face);
    mat4 larger;
    if (type->shape == SHAPE_TORCH) {
        glm_translate_to(model, (vec3){-0.75F, 0, -0.75F}, larger);
        glm_scale_uni(larger, 2.5F);
        batch_shape_box(batch, larger, (ShapeBox){{7, 0, 7}, {9, 8, 9}}, layers, finish);
        /* A cube of flame, whose every side shows the two rows above the stick. */
        size_t first = batch->count;
        batch_box(batch, larger, (vec3){7 / 16.0F, 0.5F, 7 / 16.0F}, (vec3){0.125F, 0.125F, 0.125F}, layers,
                  finish);
        for (BatchVertex *vertex = batch->items + first; vertex < batch->items + batch->count; vertex++)
            for (int i = 0; i < 2; i++)
                vertex->source[i] = ((float)(7 - i) + vertex->source[i] * 2) / SHAPE_UNITS;
    } else if (type->shape == SHAPE_DOOR) {
        for (int half = 0; half < 2; half++) {
            uint16_t layer = tiles_layer(
                tiles, registry_variant(tiles->registry, cell, half ? DOOR_UPPER : 0), FACE_SOUTH);
            batch_box(batch, model, (vec3){0.1F, 0.8F * (float)half, 0.45F}, (vec3){0.8F, 0.8F, 0.1F},
                      (uint16_t[]){layer, layer, layer, layer, layer, layer}, finish);
        }
    } else {
        ShapeBoxes boxes = icon_boxes(type);
        for (int i = 0; i < boxes.count; i++) batch_shape_box(batch, model, boxes.boxes[i], layers, finish);
    }
}

void item_shape_add(Batch *batch, mat4 model, ItemId item, const Tiles *tiles, Finish finish) {
    Cell cell = tiles_item_block(tiles, item);
    finish.glows = block_shines(registry_block(tiles->registry, cell));
    if (!is_picture(tiles, cell)) {
        add_block(batch, model, cell, tiles, finish);
        return;
    }
    uint16_t layer = cell == CELL_AIR ? tiles_icon(tiles, item) : tiles_layer(tiles, cell, FACE_SOUTH);
    int edge = tiles->all.items[layer].edge;
    bool is_near = glm_vec3_norm(model[3]) < glm_vec3_norm(model[0]) * EDGE_RANGE;
    add_picture(batch, model, layer, is_near ? MIN(edge, STRIPS_MAX) : 0, finish);
}
