/** @file
 *  Textured quads and boxes that are built anew each frame and lit like the land. Places count from the eyes.
 */
#pragma once

#include "client/light/lighting.h"
#include "client/render/frame_uniforms.h"
#include "client/render/tiles.h"

/** How the next quads look, but for their texture. */
typedef struct Finish {
    Rgba dye;                       /**< On what is solid, its alpha leaves out that share of the pixels. */
    uint8_t levels[LIGHT_CHANNELS]; /**< From 0 to 255. */
    bool glows;
    uint8_t flush; /**< How far it turns red, from 0 to 255. */
} Finish;

/** The part of a tile that a quad shows, from 0 to 1 and from the top left. */
typedef struct TilePart {
    uint16_t layer;
    float left, top, right, bottom;
} TilePart;

#define WHOLE_TILE(layer) ((TilePart){layer, 0, 0, 1, 1})
#define UNDYED ((Rgba){255, 255, 255, 255})

typedef struct BatchVertex {
    vec3 place, source, normal;
    Finish finish;
} BatchVertex;

/** All zero is empty. The owner frees it with ARRAY_FREE. */
typedef ARRAY(BatchVertex) Batch;

/** The light at a point, blended from the cells around it. */
Finish finish_at(const Lighting *lighting, const WorldView *view, Vec3 point);

/** Adds a parallelogram from its bottom left corner, as seen from its front. */
void batch_quad(Batch *batch, const vec3 corner, const vec3 right, const vec3 up, TilePart part,
                Finish finish);

/** Adds a box in the frame `model`, from its lowest corner, with a whole tile on each Face. */
void batch_box(Batch *batch, mat4 model, const vec3 corner, const vec3 size,
               const uint16_t layers[FACE_COUNT], Finish finish);

/** Adds a shape's box, with the parts of the tiles that it would show in a cell from 0 to 1 in `model`. */
void batch_shape_box(Batch *batch, mat4 model, ShapeBox box, const uint16_t layers[FACE_COUNT],
                     Finish finish);

/** Adds a box in the frame `model`, over which its tiles repeat once a block, but for the faces whose bit is
 *  in `stretched`. Those that look away from the eyes matter only if it `casts` a shadow. */
void batch_coated_box(Batch *batch, mat4 model, const vec3 corner, const vec3 size,
                      const uint16_t layers[FACE_COUNT], unsigned stretched, bool casts, Finish finish);

typedef enum BatchPass { BATCH_CASTING, BATCH_SOLID, BATCH_DECALS, BATCH_LETTERS } BatchPass;

typedef struct BatchDrawer {
    GLuint plain, shadowed, casting, letters, vertex_array, buffer;
    bool packed; /**< The first two are made for packed atlases. */
} BatchDrawer;

/** The caller ends with batch_drawer_close(), even after a failure. */
bool batch_drawer_open(BatchDrawer *drawer, Error *error);

void batch_drawer_close(BatchDrawer *drawer);

/** Has the next batches draw from these tiles. */
void batch_drawer_use_tiles(BatchDrawer *drawer, const Tiles *tiles);

/** Decals and letters blend onto what is there. Letters take their layers from UNIT_SIGNS. */
void batch_draw(const BatchDrawer *drawer, const Batch *batch, BatchPass pass, bool shadows);
