#include "client/platform/window.h"

#include "client/platform/image.h"
#include "common/base/files.h"
#include "common/base/memory.h"
#include "common/base/text.h"

#include <SDL.h>

struct Window {
    SDL_Window *handle;
    SDL_GLContext context;
    bool paced, fullscreen;
};

static bool start_video(bool offscreen, Error *error) {
    if (offscreen) SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    if (offscreen) return started || FAIL(error, "cannot draw offscreen: %s", SDL_GetError());
    /* With no display SDL picks a driver that shows nothing, and says nothing. */
    const char *driver = started ? SDL_GetCurrentVideoDriver() : NULL;
    if (driver && !text_same(driver, "offscreen") && !text_same(driver, "dummy")) return true;
    return FAIL(
        error,
        "there is no display to open a window on; run Hewn from a desktop, or use --offscreen with --script");
}

/* A window without its icon still works, so a missing file is no failure. */
static void set_icon(SDL_Window *handle) {
    Image icon;
    Error error;
    if (!image_load(path_of_asset("textures/icon/128.png").text, &icon, &error)) return;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        icon.pixels, icon.width, icon.height, 32, icon.width * (int)sizeof(Rgba), SDL_PIXELFORMAT_RGBA32);
    if (surface) SDL_SetWindowIcon(handle, surface);
    SDL_FreeSurface(surface);
    image_free(&icon);
}

static bool create(Window *window, const WindowOptions *options, Error *error) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    window->fullscreen = options->fullscreen && !options->offscreen;
    if (window->fullscreen) flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
    window->handle = SDL_CreateWindow("Hewn", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, options->width,
                                      options->height, flags);
    if (window->handle) window->context = SDL_GL_CreateContext(window->handle);
    if (!window->context)
        return FAIL(
            error,
            "Hewn needs OpenGL 3.3, and the graphics driver does not offer it (%s); update the driver, or install Mesa",
            SDL_GetError());
    SDL_GL_SetSwapInterval(0);
    set_icon(window->handle);
    return true;
}

Window *window_open(const WindowOptions *options, Error *error) {
    Window *window = mem_alloc(sizeof *window);
    if (start_video(options->offscreen, error) && create(window, options, error)) return window;
    window_close(window);
    return NULL;
}

void window_close(Window *window) {
    if (!window) return;
    if (window->context) SDL_GL_DeleteContext(window->context);
    if (window->handle) SDL_DestroyWindow(window->handle);
    SDL_Quit();
    free(window);
}

PixelSize window_pixel_size(const Window *window) {
    PixelSize size;
    SDL_GL_GetDrawableSize(window->handle, &size.width, &size.height);
    return (PixelSize){MAX(size.width, 1), MAX(size.height, 1)};
}

float window_pixel_density(const Window *window) {
    int width;
    SDL_GetWindowSize(window->handle, &width, NULL);
    return (float)window_pixel_size(window).width / (float)MAX(width, 1);
}

void window_present(Window *window, bool paced) {
    if (paced != window->paced) SDL_GL_SetSwapInterval(paced);
    window->paced = paced;
    SDL_GL_SwapWindow(window->handle);
}

void window_set_fullscreen(Window *window, bool fullscreen) {
    if (fullscreen != window->fullscreen)
        SDL_SetWindowFullscreen(window->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    window->fullscreen = fullscreen;
}

void window_set_title(Window *window, const char *title) {
    if (strcmp(title, SDL_GetWindowTitle(window->handle)) != 0) SDL_SetWindowTitle(window->handle, title);
}

bool window_show_folder(const char *path) {
    if (text_same(SDL_GetCurrentVideoDriver(), "offscreen") || *path != '/') return false;
    Buffer url = {0};
    buffer_printf(&url, "file://");
    for (; *path; path++) {
        if (SDL_isalnum(*path) || SDL_strchr("/-._", *path)) buffer_append(&url, path, 1);
        else buffer_printf(&url, "%%%02X", (uint8_t)*path);
    }
    bool opened = SDL_OpenURL(buffer_text(&url)) == 0;
    buffer_free(&url);
    return opened;
}
