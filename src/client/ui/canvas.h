/** @file
 *  Flat drawing over the scene: rectangles, text and block icons, gathered into one draw call. Places
 *  are in units that grow with the window, from the top left.
 */
#pragma once

#include "client/platform/window.h"
#include "client/render/tiles.h"
#include "client/ui/glyph_atlas.h"

#define CANVAS_LINE_HEIGHT 22.0F

typedef struct Rect {
    float x, y, width, height;
} Rect;

typedef struct CanvasVertex {
    float x, y, u, v, layer;
    Rgba colour;
} CanvasVertex;

typedef struct Canvas {
    GLuint program, vertex_array, buffer;
    GlyphAtlas glyphs;
    ARRAY(CanvasVertex) vertices;
    PixelSize pixels;
    float scale;         /**< Pixels a unit. */
    float width, height; /**< In units. */
} Canvas;

/** Returns NULL on failure; the caller ends with canvas_destroy(). */
Canvas *canvas_create(Error *error);

void canvas_destroy(Canvas *canvas);

void canvas_begin(Canvas *canvas, PixelSize pixels);

/** Draws all that was added since canvas_begin(). */
void canvas_end(Canvas *canvas);

void canvas_rect(Canvas *canvas, Rect rect, Rgba colour);

/** Draws a border inside `rect`. */
void canvas_frame(Canvas *canvas, Rect rect, float thickness, Rgba colour);

/** Draws one line of UTF-8 whose top left corner is at `x`, `y`. */
void canvas_text(Canvas *canvas, float x, float y, const char *text, Rgba colour);

float canvas_text_width(Canvas *canvas, const char *text);

/** Counts the bytes of `text` that fit `width`, breaking after a space if there is one. At least one
 *  character always fits. */
size_t canvas_text_fit(Canvas *canvas, const char *text, float width);

/** Draws a block as a small cube, `size` high, around a centre. */
void canvas_block(Canvas *canvas, float x, float y, float size, Cell cell, const Tiles *tiles);
