#include "client/app/display.h"

bool display_open(Display *display, const WindowOptions *options, Error *error) {
    *display = (Display){
        .window = window_open(options, error),
        .options = {.field_of_view = 72, .smooth_lighting = true, .view_bobbing = true, .shows_hand = true}};
    if (display->window) display->scene = scene_create(error);
    if (display->scene) display->canvas = canvas_create(error);
    return display->canvas != NULL;
}

void display_close(Display *display) {

    canvas_destroy(display->canvas);
    scene_destroy(display->scene);
    window_close(display->window);
    *display = (Display){0};
}

void display_attach(Display *display, Client *client) { scene_attach(display->scene, client); }

void display_refresh(Display *display, const Client *client, bool completely) {
    (void)client;
    scene_refresh(display->scene, &display->options, completely);
}

void display_draw(Display *display, const Client *client, const Controller *controller, bool shows_keys) {
    double seconds = MIN(client->now - display->drawn_at, 1);
    display->frame_ms +=
        (seconds * 1000 - display->frame_ms) * (display->drawn_at > 0 ? MIN(seconds * 4, 1) : 0);
    display->drawn_at = client->now;

    PixelSize size = window_pixel_size(display->window);
    scene_draw(display->scene, &display->options, size,
               controller->aiming && !controller->hides_hud ? &controller->aim.block : NULL);
    canvas_begin(display->canvas, size);
    hud_draw(display->canvas,
             &(HudState){client, controller, scene_tiles(display->scene), scene_camera(display->scene),
                         shows_keys, display->frame_ms, scene_quads_drawn(display->scene)});
    canvas_end(display->canvas);
}

bool display_save(const Display *display, const char *path, Error *error) {
    PixelSize size = window_pixel_size(display->window);
    Image image = texture_read_screen(size.width, size.height);
    bool ok = image_save(path, &image, error);
    image_free(&image);
    return ok;
}
