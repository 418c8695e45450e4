#include "client/render/marks.h"

#include "common/sim/digging.h"

static void fill_layers(uint16_t layers[FACE_COUNT], int tile) {
    for (int face = 0; face < FACE_COUNT; face++) layers[face] = (uint16_t)tile;
}

void marks_add_outline(Stage *stage, BlockPos block) {
    const WorldView *view = &stage->client->world->view;
    ShapeBoxes boxes = view_is_liquid(view, block) ? shape_boxes(SHAPE_CUBE, 0, 0, BOXES_AIMED)
                                                   : view_boxes(view, block, BOXES_AIMED);
    if (!boxes.count) return;
    ShapeBox bounds = shape_bounds(&boxes);
    /* Core OpenGL has no wide lines, so each edge is a thin box. */
    float half = 0.0012F * (float)(vec3_distance(stage->frame->camera.eyes, block_centre(block)) + 1);
    mat4 model;
    uint16_t layers[FACE_COUNT];
    stage_place(stage, block_corner(block), model);
    fill_layers(layers, TILE_SKIN);
    for (int edge = 0; edge < 12; edge++) {
        vec3 corner, size;
        for (int i = 0; i < 3; i++) {
            int a = (edge / 4 + i) % 3;
            corner[a] = (float)(i && edge >> (i - 1) & 1 ? bounds.max : bounds.min)[a] / SHAPE_UNITS - half;
            size[a] = (float)(i ? 0 : bounds.max[a] - bounds.min[a]) / SHAPE_UNITS + 2 * half;
        }
        batch_box(&stage->details, model, corner, size, layers,
                  (Finish){.dye = {14, 14, 18, 255}, .glows = true});
    }
}

static void add_cracks(Stage *stage, BlockPos block, double started_at, double seconds) {
    const WorldView *view = &stage->client->world->view;
    if (seconds <= 0 || view_block(view, block)->shape == SHAPE_PLANT) return;
    double progress = (stage->client->now - started_at) / seconds;
    mat4 model;
    uint16_t layers[FACE_COUNT];
    stage_place(stage, block_corner(block), model);
    fill_layers(layers, TILE_CRACKS + (int)CLAMP(progress * CRACK_STAGES, 0, CRACK_STAGES - 1));
    ShapeBoxes boxes = view_boxes(view, block, BOXES_DRAWN);
    for (int i = 0; i < boxes.count; i++)
        batch_shape_box(&stage->decals, model, boxes.boxes[i], layers, (Finish){.dye = {0, 0, 0, 255}});
}

void marks_add_cracks(Stage *stage) {
    const Client *client = stage->client;
    const WorldView *view = &client->world->view;
    const Digging *own = &client->digging;
    if (own->active) add_cracks(stage, own->block, own->started_at, own->seconds);
    for (size_t i = 0; i < client->others.count; i++) {
        const Other *other = &client->others.items[i];
        if (other_is_in_sight(other) && other->digging)
            add_cracks(stage, other->dig_block, other->dig_started_at,
                       digging_seconds(view->registry, view_cell(view, other->dig_block),
                                       other->trail[0].state.held));
    }
}
