#include "client/app/display.h"

#define FIELD_OF_VIEW 72.0
#define SPRINT_FIELD_OF_VIEW 79.0
#define UPLOAD_SECONDS 0.003
/* How far below its cell's top shaders/terrain.vert draws the surface of a liquid. */
#define SURFACE_DROP 0.12

bool display_open(Display *display, const WindowOptions *options, Error *error) {
    *display = (Display){.window = window_open(options, error), .field_of_view = FIELD_OF_VIEW};
    if (display->window) display->scene = scene_create(error);
    if (display->scene) display->canvas = canvas_create(error);
    return display->canvas != NULL;
}

void display_close(Display *display) {
    mesh_queue_destroy(display->meshes);
    canvas_destroy(display->canvas);
    scene_destroy(display->scene);
    window_close(display->window);
    *display = (Display){0};
}

void display_attach(Display *display, Client *client) { display->meshes = mesh_queue_create(client->world); }

void display_refresh(Display *display, const Client *client, bool completely) {
    (completely ? mesh_queue_finish : mesh_queue_update)(display->meshes, client->self.body.position,
                                                         (int)client->welcome.view_distance);
    scene_upload(display->scene, client, display->meshes, completely ? INFINITY : UPLOAD_SECONDS);
}

static Camera camera_of(Display *display, const Client *client, double seconds) {
    const Body *body = &client->self.body;
    bool rushing = client->controls.held_keys & KEY_SPRINT && hypot(body->velocity.x, body->velocity.z) > 5;
    display->field_of_view +=
        ((rushing ? SPRINT_FIELD_OF_VIEW : FIELD_OF_VIEW) - display->field_of_view) * MIN(seconds * 8, 1);
    Camera camera = {.eyes = body_eyes(predictor_drawn_position(&client->self)),
                     .yaw = client->controls.yaw,
                     .pitch = client->controls.pitch,
                     .field_of_view = display->field_of_view,
                     .size = window_pixel_size(display->window),
                     .view_distance = (float)MAX(client->welcome.view_distance, VIEW_DISTANCE_MIN)};
    BlockPos at = block_at(camera.eyes),
             above = block_at(vec3_add(camera.eyes, (Vec3){{0, SURFACE_DROP, 0}}));
    camera.under_water =
        view_is_liquid(&client->world->view, at) && view_is_liquid(&client->world->view, above);
    camera_prepare(&camera);
    return camera;
}

void display_draw(Display *display, const Client *client, const Controller *controller, bool shows_keys) {
    double seconds = MIN(client->now - display->drawn_at, 1);
    display->frame_ms +=
        (seconds * 1000 - display->frame_ms) * (display->drawn_at > 0 ? MIN(seconds * 4, 1) : 0);
    display->drawn_at = client->now;

    Camera camera = camera_of(display, client, seconds);
    scene_draw(display->scene, &camera, client,
               controller->aiming && !controller->hides_hud ? &controller->aim.block : NULL);
    canvas_begin(display->canvas, camera.size);
    hud_draw(display->canvas, &(HudState){client, controller, &display->scene->tiles, &camera, shows_keys,
                                          display->frame_ms, terrain_quads_drawn(display->scene->terrain)});
    canvas_end(display->canvas);
}

bool display_save(const Display *display, const char *path, Error *error) {
    PixelSize size = window_pixel_size(display->window);
    Image image = texture_read_screen(size.width, size.height);
    bool ok = image_save(path, &image, error);
    image_free(&image);
    return ok;
}
