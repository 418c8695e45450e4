#include "client/app/display.h"

#include "client/gl/driver.h"
#include "common/base/clock.h"

static const char *const CAMERAS[] = {"first", "behind", "front", NULL};

static const Setting VIEW_CHOICES[] = {
    {SETTING_FIELD(ViewChoices, hud), "on", .choices = SETTING_SWITCH},
    {SETTING_FIELD(ViewChoices, hand), "on", .choices = SETTING_SWITCH},
    {SETTING_FIELD(ViewChoices, debug), "off", .choices = SETTING_SWITCH},
    {SETTING_FIELD(ViewChoices, camera), "first", .choices = CAMERAS},
};

const SettingTable VIEW_CHOICE_TABLE = {VIEW_CHOICES, COUNT_OF(VIEW_CHOICES)};

bool display_open(Display *display, const WindowOptions *options, const Preferences *preferences,
                  Error *error) {
    *display = (Display){.window = window_open(options, error), .preferences = preferences, .zoom = 1};
    setting_table_reset(VIEW_CHOICE_TABLE, &display->view);
    if (display->window) display->scene = scene_create(error);
    if (display->scene) display->canvas = canvas_create(error);
    if (display->canvas) display->in_software = driver_is_software();
    return display->canvas != NULL;
}

void display_close(Display *display) {
    canvas_destroy(display->canvas);
    scene_destroy(display->scene);
    window_close(display->window);
    *display = (Display){0};
}

static SceneOptions scene_options(const Display *display) {
    const Preferences *chosen = display->preferences;
    return (SceneOptions){.field_of_view = chosen->field_of_view,
                          .msaa = 1 << chosen->msaa,
                          .smooth_lighting = chosen->smooth_lighting,
                          .shadows = chosen->shadows == SHADOWS_AUTO ? !display->in_software
                                                                     : chosen->shadows == SHADOWS_ON,
                          .view_bobbing = chosen->view_bobbing,
                          .shows_hand = display->view.hand,
                          .perspective = (Perspective)display->view.camera};
}

void display_ask_for_far_view(const Display *display, Client *client) {
    static const uint32_t TILES[] = {[DETAIL_LOW] = 4, [DETAIL_MEDIUM] = 6, [DETAIL_HIGH] = 10};
    const Preferences *chosen = display->preferences;
    int detail = chosen->far_detail != DETAIL_AUTO ? chosen->far_detail
                 : display->in_software            ? DETAIL_LOW
                                                   : DETAIL_HIGH;
    client_set_far_view(client, (FarView){(uint32_t)chosen->far_distance, TILES[detail]});
}

void display_refresh(Display *display, bool completely) {
    SceneOptions options = scene_options(display);
    scene_refresh(display->scene, &options, completely);
}

void display_draw_world(Display *display, const Controller *controller) {
    SceneOptions options = scene_options(display);
    options.shows_hand &= controller != NULL;
    bool outlines = controller && controller->aiming && display->view.hud;
    scene_draw(display->scene, &options, window_pixel_size(display->window),
               outlines ? &controller->aim.block : NULL);
}

void display_begin_canvas(Display *display) {
    canvas_begin(display->canvas, window_pixel_size(display->window), display->zoom);
}

void display_present(Display *display, bool paced) {
    window_present(display->window, paced);
    double now = clock_seconds(), seconds = MIN(now - display->drawn_at, 1);
    if (display->drawn_at > 0)
        display->frame_ms += (seconds * 1000 - display->frame_ms) * MIN(seconds * 4, 1);
    display->drawn_at = now;
}

bool display_save(const Display *display, const char *path, int width, Error *error) {
    PixelSize size = window_pixel_size(display->window);
    Image image = texture_read_screen(size.width, size.height);
    Image shrunk = width ? image_scaled(&image, width, MAX(width * size.height / size.width, 1)) : (Image){0};
    bool ok = image_save(path, width ? &shrunk : &image, error);
    image_free(&shrunk);
    image_free(&image);
    return ok;
}
