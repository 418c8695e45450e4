#include "client/ui/canvas.h"

#include "client/gl/program.h"

#include <string.h>

/* Layers below 0, as shaders/canvas.frag reads them. */
#define LAYER_FLAT (-1.0F)
#define LAYER_GLYPH (-2.0F)
#define LAYER_PICTURE (-3.0F)

Picture picture_create(const Image *image, bool blocky) {
    Picture picture = {texture_create(UNIT_GLYPHS, GL_TEXTURE_2D), image->width, image->height};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image->pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, blocky ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, blocky ? GL_CLAMP_TO_BORDER : GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, blocky ? GL_CLAMP_TO_BORDER : GL_CLAMP_TO_EDGE);
    return picture;
}

Picture picture_load(const char *path) {
    Image image;
    Error error;
    Picture picture = image_load(path, &image, &error) ? picture_create(&image, false) : (Picture){0};
    image_free(&image);
    return picture;
}

void picture_update(const Picture *picture, int x, int y, const Image *part) {
    glActiveTexture(GL_TEXTURE0 + UNIT_GLYPHS);
    glBindTexture(GL_TEXTURE_2D, picture->texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, part->width, part->height, GL_RGBA, GL_UNSIGNED_BYTE,
                    part->pixels);
}

void picture_free(Picture *picture) {
    if (picture->texture) glDeleteTextures(1, &picture->texture);
    *picture = (Picture){0};
}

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
    glUniform1i(uniform(canvas->program, "props"), UNIT_PROPS);
    glUniform1i(uniform(canvas->program, "sheet"), UNIT_GLYPHS);
    glGenVertexArrays(1, &canvas->vertex_array);
    glBindVertexArray(canvas->vertex_array);
    glGenBuffers(1, &canvas->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    attribute(0, 2, GL_FLOAT, offsetof(CanvasVertex, x));
    attribute(1, 3, GL_FLOAT, offsetof(CanvasVertex, u));
    attribute(2, 4, GL_FLOAT, offsetof(CanvasVertex, shape));
    attribute(3, 4, GL_UNSIGNED_BYTE, offsetof(CanvasVertex, colour));
    attribute(4, 2, GL_FLOAT, offsetof(CanvasVertex, offset));
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    if (!canvas) return;
    glyph_atlas_close(&canvas->glyphs);
    glDeleteBuffers(1, &canvas->buffer);
    glDeleteVertexArrays(1, &canvas->vertex_array);
    glDeleteProgram(canvas->program);
    ARRAY_FREE(canvas->vertices);
    ARRAY_FREE(canvas->batches);
    free(canvas);
}

void canvas_begin(Canvas *canvas, PixelSize pixels, float zoom) {
    float width = (float)pixels.width, height = (float)pixels.height;
    /* In steps, so that resizing does not redraw the glyphs at every pixel. */
    float room = fminf(height / 720, width / 800);
    /* Down to 540 pixels a window keeps full-sized text, and then gives up some of it. */
    float fit = fmaxf(roundf((room >= 1 ? room : fminf(room / 0.75F, 1)) * 8) / 8, 0.75F);
    canvas->scale = fminf(fit * zoom, fminf(width / CANVAS_WIDTH_MIN, height / CANVAS_HEIGHT_MIN));
    canvas->pixels = pixels;
    canvas->clip = canvas->bounds = (Rect){0, 0, width / canvas->scale, height / canvas->scale};
    canvas->opacity = 1;
    canvas->vertices.count = canvas->batches.count = 0;
    glyph_atlas_begin(&canvas->glyphs);
}

/* Edges fall between pixels, which keeps them sharp. */
static Rect in_pixels(const Canvas *canvas, Rect rect) {
    float left = roundf(rect.x * canvas->scale), top = roundf(rect.y * canvas->scale);
    return (Rect){left, top, roundf(rect_right(rect) * canvas->scale) - left,
                  roundf(rect_bottom(rect) * canvas->scale) - top};
}

void canvas_end(Canvas *canvas) {
    if (!canvas->vertices.count) return;
    glViewport(0, 0, canvas->pixels.width, canvas->pixels.height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_SCISSOR_TEST);
    glUseProgram(canvas->program);
    glUniform2f(uniform(canvas->program, "screen"), (float)canvas->pixels.width,
                (float)canvas->pixels.height);
    glBindVertexArray(canvas->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(canvas->vertices.count * sizeof(CanvasVertex)),
                 canvas->vertices.items, GL_STREAM_DRAW);
    glActiveTexture(GL_TEXTURE0 + UNIT_GLYPHS);
    for (size_t i = 0; i < canvas->batches.count; i++) {
        const CanvasBatch *batch = &canvas->batches.items[i];
        size_t end = i + 1 < canvas->batches.count ? batch[1].first : canvas->vertices.count;
        Rect clip = in_pixels(canvas, batch->clip);
        glScissor((GLint)clip.x, canvas->pixels.height - (GLint)rect_bottom(clip), (GLsizei)clip.width,
                  (GLsizei)clip.height);
        glBindTexture(GL_TEXTURE_2D, batch->texture);
        glDrawArrays(GL_TRIANGLES, (GLint)batch->first, (GLsizei)(end - batch->first));
    }
    glDisable(GL_SCISSOR_TEST);
}

static bool same_rect(Rect a, Rect b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

/* The corners run top left, top right, bottom right, bottom left. A `picture` of 0 is the glyph atlas. */
static void add_quad(Canvas *canvas, const CanvasVertex corners[4], GLuint picture) {
    static const int ORDER[] = {0, 1, 3, 3, 1, 2};
    CanvasBatch batch = {canvas->vertices.count, picture ? picture : canvas->glyphs.texture, canvas->clip};
    const CanvasBatch *last =
        canvas->batches.count ? &canvas->batches.items[canvas->batches.count - 1] : NULL;
    if (!last || last->texture != batch.texture || !same_rect(last->clip, batch.clip))
        ARRAY_PUSH(canvas->batches, batch);
    for (size_t i = 0; i < COUNT_OF(ORDER); i++) {
        CanvasVertex vertex = corners[ORDER[i]];
        vertex.colour = colour_faded(vertex.colour, canvas->opacity);
        ARRAY_PUSH(canvas->vertices, vertex);
    }
}

/* A box in pixels, which may be turned. */
typedef struct Patch {
    Rect rect;
    float radius, edge; /* See `shape` in shaders/canvas.frag. */
    float turn;         /* Radians, clockwise. */
    Rect source;
    float layer;
    Rgba colour;
} Patch;

static void patch_corners(Patch patch, CanvasVertex corners[4]) {
    static const float SIGNS[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    Point centre = rect_centre(patch.rect), source = rect_centre(patch.source);
    float half_width = patch.rect.width / 2, half_height = patch.rect.height / 2;
    /* A soft or slanted edge reaches beyond the box. */
    float margin = patch.layer == LAYER_FLAT && patch.radius > 0 ? 1 + fmaxf(-patch.edge, 0) : 0;
    float cosine = cosf(patch.turn), sine = sinf(patch.turn);
    for (int i = 0; i < 4; i++) {
        float x = SIGNS[i][0] * (half_width + margin), y = SIGNS[i][1] * (half_height + margin);
        corners[i] =
            (CanvasVertex){.x = centre.x + x * cosine - y * sine,
                           .y = centre.y + x * sine + y * cosine,
                           .u = source.x + SIGNS[i][0] * patch.source.width / 2,
                           .v = source.y + SIGNS[i][1] * patch.source.height / 2,
                           .layer = patch.layer,
                           .offset = {x, y},
                           .shape = {half_width, half_height,
                                     fminf(patch.radius, fminf(half_width, half_height)), patch.edge},
                           .colour = patch.colour};
    }
}

static void add_patch(Canvas *canvas, Patch patch, GLuint picture) {
    if (patch.rect.width <= 0 || patch.rect.height <= 0 || !patch.colour.a) return;
    CanvasVertex corners[4];
    patch_corners(patch, corners);
    add_quad(canvas, corners, picture);
}

static void add_box(Canvas *canvas, Rect rect, float radius, float edge_px, Rgba colour) {
    add_patch(canvas,
              (Patch){in_pixels(canvas, rect), radius * canvas->scale, edge_px, .layer = LAYER_FLAT,
                      .colour = colour},
              0);
}

void canvas_rect(Canvas *canvas, Rect rect, Rgba colour) { add_box(canvas, rect, 0, 0, colour); }

void canvas_gradient(Canvas *canvas, Rect rect, Rgba from, Rgba to, bool sideways) {
    CanvasVertex corners[4];
    patch_corners((Patch){in_pixels(canvas, rect), .layer = LAYER_FLAT, .colour = from}, corners);
    corners[2].colour = corners[sideways ? 1 : 3].colour = to;
    add_quad(canvas, corners, 0);
}

void canvas_box(Canvas *canvas, Rect rect, float radius, Rgba colour) {
    add_box(canvas, rect, radius, 0, colour);
}

void canvas_outline(Canvas *canvas, Rect rect, float radius, float thickness, Rgba colour) {
    add_box(canvas, rect, radius, fmaxf(roundf(thickness * canvas->scale), 1), colour);
}

void canvas_shadow(Canvas *canvas, Rect rect, float radius, float blur, Rgba colour) {
    add_box(canvas, rect, radius + blur, -blur * canvas->scale, colour);
}

void canvas_line(Canvas *canvas, Point from, Point to, float thickness, Rgba colour) {
    float scale = canvas->scale, across = to.x - from.x, down = to.y - from.y;
    Rect rect = rect_around((Point){(from.x + across / 2) * scale, (from.y + down / 2) * scale},
                            (hypotf(across, down) + thickness) * scale, thickness * scale);
    add_patch(canvas,
              (Patch){rect, rect.height, .turn = atan2f(down, across), .layer = LAYER_FLAT, .colour = colour},
              0);
}

void canvas_disc(Canvas *canvas, Point centre, float radius, Rgba colour) {
    canvas_line(canvas, centre, centre, 2 * radius, colour);
}

void canvas_picture(Canvas *canvas, Rect rect, float radius, const Picture *picture, Rect part) {
    float width = (float)picture->width, height = (float)picture->height;
    Rect source = {part.x / width, part.y / height, part.width / width, part.height / height};
    add_patch(canvas,
              (Patch){in_pixels(canvas, rect), radius * canvas->scale, .source = source,
                      .layer = LAYER_PICTURE, .colour = COLOUR_WHITE},
              picture->texture);
}

void canvas_glyph(Canvas *canvas, Point pixel, const Glyph *glyph, Rgba colour) {
    float width = (float)glyph->shape.width, height = (float)glyph->shape.height;
    Rect rect = {pixel.x + (float)glyph->shape.left, pixel.y - (float)glyph->shape.top, width, height};
    add_patch(canvas,
              (Patch){rect, .source = {(float)glyph->x, (float)glyph->y, width, height}, .layer = LAYER_GLYPH,
                      .colour = colour},
              0);
}

/* A fan of wedges that reach beyond the box, which the shader trims them to. */
void canvas_sweep(Canvas *canvas, Rect rect, float radius, float share, Rgba colour) {
    enum { WEDGES = 4 };
    Rect box = in_pixels(canvas, rect);
    CanvasVertex corners[4];
    patch_corners((Patch){box, radius * canvas->scale, .layer = LAYER_FLAT, .colour = colour}, corners);
    for (int wedge = 0; wedge < WEDGES; wedge++) {
        for (int i = 0; i < 4; i++) {
            float angle = 2 * (float)M_PI * CLAMP(share, 0, 1) * ((float)wedge + (float)(i - 1) / 2) / WEDGES;
            float reach = i ? fmaxf(box.width, box.height) * 1.1F : 0;
            corners[i].offset[0] = -reach * sinf(angle);
            corners[i].offset[1] = -reach * cosf(angle);
            corners[i].x = rect_centre(box).x + corners[i].offset[0];
            corners[i].y = rect_centre(box).y + corners[i].offset[1];
        }
        add_quad(canvas, corners, 0);
    }
}

void canvas_icon(Canvas *canvas, Point centre, float size, const Icon *icon) {
    static const float STEPS[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    for (const IconPatch *patch = icon->patches; patch < icon->patches + icon->count; patch++) {
        CanvasVertex corners[4];
        for (int i = 0; i < 4; i++) {
            float s = STEPS[i][0], t = STEPS[i][1];
            corners[i] = (CanvasVertex){
                .x = (centre.x + (patch->x + patch->across[0] * s + patch->down[0] * t) * size) *
                     canvas->scale,
                .y = (centre.y + (patch->y + patch->across[1] * s + patch->down[1] * t) * size) *
                     canvas->scale,
                .u = patch->u + patch->width * s,
                .v = patch->v + patch->height * t,
                .layer = patch->layer,
                .colour = patch->tint};
        }
        add_quad(canvas, corners, 0);
    }
}
