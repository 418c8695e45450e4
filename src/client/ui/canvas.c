#include "client/ui/canvas.h"

#include "client/gl/program.h"

#include <math.h>
#include <string.h>

/* Layers below 0, as shaders/canvas.frag reads them. */
#define LAYER_FLAT (-1.0F)
#define LAYER_GLYPH (-2.0F)

#define FONT_SIZE 16.0F
#define BASELINE 16.0F

static void attribute(GLuint index, GLint count, GLenum type, size_t offset) {
    glEnableVertexAttribArray(index);
    const void *as_pointer = (const void *)offset; /* NOLINT(performance-no-int-to-ptr): OpenGL's way. */
    glVertexAttribPointer(index, count, type, type == GL_UNSIGNED_BYTE, sizeof(CanvasVertex), as_pointer);
}

Canvas *canvas_create(Error *error) {
    Canvas *canvas = mem_alloc(sizeof *canvas);
    canvas->program = program_load("canvas.vert", "canvas.frag", error);
    if (!canvas->program || !glyph_atlas_open(&canvas->glyphs, error)) {
        canvas_destroy(canvas);
        return NULL;
    }
    glUseProgram(canvas->program);
    glUniform1i(uniform(canvas->program, "tiles"), UNIT_TILES);
    glUniform1i(uniform(canvas->program, "glyphs"), UNIT_GLYPHS);
    glGenVertexArrays(1, &canvas->vertex_array);
    glBindVertexArray(canvas->vertex_array);
    glGenBuffers(1, &canvas->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    attribute(0, 2, GL_FLOAT, offsetof(CanvasVertex, x));
    attribute(1, 3, GL_FLOAT, offsetof(CanvasVertex, u));
    attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(CanvasVertex, colour));
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    if (!canvas) return;
    glyph_atlas_close(&canvas->glyphs);
    glDeleteBuffers(1, &canvas->buffer);
    glDeleteVertexArrays(1, &canvas->vertex_array);
    glDeleteProgram(canvas->program);
    ARRAY_FREE(canvas->vertices);
    free(canvas);
}

void canvas_begin(Canvas *canvas, PixelSize pixels) {
    /* In quarter steps, so that resizing does not redraw the glyphs at every pixel. */
    float fit = fminf((float)pixels.height / 720, (float)pixels.width / 800);
    canvas->scale = fmaxf(roundf(fit * 4) / 4, 0.75F);
    canvas->pixels = pixels;
    canvas->width = (float)pixels.width / canvas->scale;
    canvas->height = (float)pixels.height / canvas->scale;
    canvas->vertices.count = 0;
    glyph_atlas_begin(&canvas->glyphs, (int)(FONT_SIZE * canvas->scale));
}

void canvas_end(Canvas *canvas) {
    if (!canvas->vertices.count) return;
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glUseProgram(canvas->program);
    glUniform2f(uniform(canvas->program, "screen"), (float)canvas->pixels.width,
                (float)canvas->pixels.height);
    glBindVertexArray(canvas->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(canvas->vertices.count * sizeof(CanvasVertex)),
                 canvas->vertices.items, GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)canvas->vertices.count);
}

/* A parallelogram in pixels: a corner, and the sides that leave it across and down the texture. */
typedef struct Patch {
    float x, y, across[2], down[2];
} Patch;

static void add_patch(Canvas *canvas, Patch patch, Rect source, float layer, Rgba colour) {
    static const float CORNERS[6][2] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
    for (int i = 0; i < 6; i++) {
        float s = CORNERS[i][0], t = CORNERS[i][1];
        ARRAY_PUSH(canvas->vertices,
                   (CanvasVertex){patch.x + patch.across[0] * s + patch.down[0] * t,
                                  patch.y + patch.across[1] * s + patch.down[1] * t,
                                  source.x + source.width * s, source.y + source.height * t, layer, colour});
    }
}

void canvas_rect(Canvas *canvas, Rect rect, Rgba colour) {
    float left = roundf(rect.x * canvas->scale), top = roundf(rect.y * canvas->scale);
    float right = roundf((rect.x + rect.width) * canvas->scale),
          bottom = roundf((rect.y + rect.height) * canvas->scale);
    add_patch(canvas, (Patch){left, top, {right - left, 0}, {0, bottom - top}}, (Rect){0}, LAYER_FLAT,
              colour);
}

void canvas_frame(Canvas *canvas, Rect rect, float thickness, Rgba colour) {
    float inner = rect.height - 2 * thickness;
    canvas_rect(canvas, (Rect){rect.x, rect.y, rect.width, thickness}, colour);
    canvas_rect(canvas, (Rect){rect.x, rect.y + thickness + inner, rect.width, thickness}, colour);
    canvas_rect(canvas, (Rect){rect.x, rect.y + thickness, thickness, inner}, colour);
    canvas_rect(canvas, (Rect){rect.x + rect.width - thickness, rect.y + thickness, thickness, inner},
                colour);
}

void canvas_text(Canvas *canvas, float x, float y, const char *text, Rgba colour) {
    float left = roundf(x * canvas->scale), baseline = roundf((y + BASELINE) * canvas->scale);
    ShapedLine line = font_shape(canvas->glyphs.font, text);
    for (size_t i = 0; i < line.count; i++) {
        Glyph glyph = glyph_atlas_get(&canvas->glyphs, line.glyphs[i].id);
        float width = (float)glyph.shape.width, height = (float)glyph.shape.height;
        Patch patch = {left + roundf(line.glyphs[i].x) + (float)glyph.shape.left,
                       baseline - roundf(line.glyphs[i].y) - (float)glyph.shape.top,
                       {width, 0},
                       {0, height}};
        add_patch(canvas, patch, (Rect){(float)glyph.x, (float)glyph.y, width, height}, LAYER_GLYPH, colour);
    }
}

float canvas_text_width(Canvas *canvas, const char *text) {
    return font_shape(canvas->glyphs.font, text).width / canvas->scale;
}

size_t canvas_text_fit(Canvas *canvas, const char *text, float width) {
    ShapedLine line = font_shape(canvas->glyphs.font, text);
    size_t length = strlen(text), after_space = 0, at = 0;
    float room = width * canvas->scale;
    if (line.width <= room) return length;
    /* Glyphs are in the order of the screen, and a line is cut in the order of reading. */
    float *advances = mem_alloc(length * sizeof *advances);
    for (size_t i = 0; i < line.count; i++) advances[line.glyphs[i].byte] += line.glyphs[i].advance;
    for (; at < length; at++) {
        room -= advances[at];
        if (room < 0 && at > 0 && advances[at] > 0) break;
        if (text[at] == ' ') after_space = at + 1;
    }
    free(advances);
    return after_space ? after_space : at;
}

void canvas_block(Canvas *canvas, float x, float y, float size, Cell cell, const Tiles *tiles) {
    float half = size * canvas->scale / 2, run = half * 0.9F, rise = half * 0.45F, side = 2 * (half - rise);
    x *= canvas->scale;
    y = y * canvas->scale - half;
    Rect whole = {0, 0, 1, 1};
    add_patch(canvas, (Patch){x, y, {run, rise}, {-run, rise}}, whole, tiles_layer(tiles, cell, FACE_TOP),
              (Rgba){255, 255, 255, 255});
    add_patch(canvas, (Patch){x - run, y + rise, {run, rise}, {0, side}}, whole,
              tiles_layer(tiles, cell, FACE_SOUTH), (Rgba){214, 214, 220, 255});
    add_patch(canvas, (Patch){x, y + 2 * rise, {run, -rise}, {0, side}}, whole,
              tiles_layer(tiles, cell, FACE_EAST), (Rgba){160, 162, 176, 255});
}
