/** @file
 *  Draws the world as one client sees it: land, sky, players, creatures, dropped items and the player's own
 * hands.
 */
#pragma once

#include "client/game/client.h"
#include "client/light/lighting.h"
#include "client/render/camera.h"
#include "client/render/tiles.h"

typedef struct Scene Scene;

typedef enum Perspective {
    PERSPECTIVE_FIRST,
    PERSPECTIVE_BEHIND,
    PERSPECTIVE_FRONT,
    PERSPECTIVE_COUNT
} Perspective;

/** Any of these may differ from one frame to the next. */
typedef struct SceneOptions {
    double field_of_view; /**< Vertical, in degrees. */
    int msaa;             /**< Samples a pixel. Below 2 is off, and too many are as many as the driver has. */
    bool smooth_lighting, shadows, view_bobbing, shows_hand;
    Perspective perspective;
} SceneOptions;

/** Loads shaders and textures. Returns NULL on failure; the caller ends with scene_destroy(). */
Scene *scene_create(Error *error);

void scene_destroy(Scene *scene);

/** Shows this client from now on, or none for NULL. A client must be taken off before it is destroyed. */
void scene_attach(Scene *scene, Client *client);

/** Brings light and meshes up to date. With `completely` it waits for them; otherwise it takes what is ready.
 */
void scene_refresh(Scene *scene, const SceneOptions *options, bool completely);

/** Draws a frame into the window, without presenting it. `aimed` is the block to outline, or NULL.
 *  Until a client is playing it only clears the window. */
void scene_draw(Scene *scene, const SceneOptions *options, PixelSize size, const BlockPos *aimed);

/** The light of the attached client, which must be playing. */
Lighting *scene_lighting(Scene *scene);

/** The view of the last frame. */
Camera *scene_camera(Scene *scene);

/** The attached client's textures. They are loaded by the first refresh after it starts to play, and again
 * when its content changes. */
const Tiles *scene_tiles(Scene *scene);

/** Counts the quads of the last frame. */
size_t scene_quads_drawn(const Scene *scene);
