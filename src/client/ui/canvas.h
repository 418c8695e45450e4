/** @file
 *  Flat drawing over the scene, gathered into a few draw calls. Places are in units that grow with the
 *  window, from the top left. canvas_text.h adds words.
 */
#pragma once

#include "client/platform/window.h"
#include "client/render/icons.h"
#include "client/ui/glyph_atlas.h"
#include "client/ui/rect.h"
#include "client/ui/theme.h"

/** Whatever the window and the chosen scale, a canvas has at least this many units. */
#define CANVAS_WIDTH_MIN 640.0F
#define CANVAS_HEIGHT_MIN 420.0F

typedef struct CanvasVertex {
    float x, y, u, v, layer;
    float offset[2], shape[4]; /**< See shaders/canvas.frag. */
    Rgba colour;
} CanvasVertex;

/** Vertices that share a texture and a clip. */
typedef struct CanvasBatch {
    size_t first;
    GLuint texture;
    Rect clip;
} CanvasBatch;

typedef struct Canvas {
    GLuint program, vertex_array, buffer;
    GlyphAtlas glyphs;
    ARRAY(CanvasVertex) vertices;
    ARRAY(CanvasBatch) batches;
    PixelSize pixels;
    float scale; /**< Pixels a unit. */
    Rect bounds;
    Rect clip;     /**< Nothing is drawn outside this. The caller may change it at any time. */
    float opacity; /**< Fades all that is drawn. Likewise. */
} Canvas;

/** An image on the GPU. All zero is none. The owner calls picture_free(). */
typedef struct Picture {
    GLuint texture;
    int width, height;
} Picture;

/** A `blocky` picture shows sharp pixels when it is enlarged, and nothing beyond its edges. */
Picture picture_create(const Image *image, bool blocky);

/** Returns none if the file cannot be read. */
Picture picture_load(const char *path);

/** Replaces a part, whose top left corner is at `x`, `y`. */
void picture_update(const Picture *picture, int x, int y, const Image *part);

void picture_free(Picture *picture);

/** Returns NULL on failure; the caller ends with canvas_destroy(). */
Canvas *canvas_create(Error *error);

void canvas_destroy(Canvas *canvas);

/** Drops all that was added. `zoom` is the player's choice of scale, and 1 by default. */
void canvas_begin(Canvas *canvas, PixelSize pixels, float zoom);

/** Draws all that was added since canvas_begin(). */
void canvas_end(Canvas *canvas);

void canvas_rect(Canvas *canvas, Rect rect, Rgba colour);

/** Blends from top to bottom, or with `sideways` from left to right. */
void canvas_gradient(Canvas *canvas, Rect rect, Rgba from, Rgba to, bool sideways);

/** Fills a rectangle with round corners. */
void canvas_box(Canvas *canvas, Rect rect, float radius, Rgba colour);

/** Draws a border inside a box. */
void canvas_outline(Canvas *canvas, Rect rect, float radius, float thickness, Rgba colour);

/** Draws a box whose edge fades over `blur` to either side. */
void canvas_shadow(Canvas *canvas, Rect rect, float radius, float blur, Rgba colour);

/** Draws a line with round ends. */
void canvas_line(Canvas *canvas, Point from, Point to, float thickness, Rgba colour);

void canvas_disc(Canvas *canvas, Point centre, float radius, Rgba colour);

/** Fills a box with a part of a picture, which is given in its pixels. */
void canvas_picture(Canvas *canvas, Rect rect, float radius, const Picture *picture, Rect part);

/** Draws a glyph of the atlas, whose place is given in pixels. */
void canvas_glyph(Canvas *canvas, Point pixel, const Glyph *glyph, Rgba colour);

/** Fills the last `share` of a box, as a clock's hand would sweep it. */
void canvas_sweep(Canvas *canvas, Rect rect, float radius, float share, Rgba colour);

/** Draws an icon, `size` high. */
void canvas_icon(Canvas *canvas, Point centre, float size, const Icon *icon);
