#include "client/gl/texture.h"

#include "common/base/files.h"
#include "common/base/log.h"

enum { TILE_EDGE_MIN = 16, TILE_EDGE_MAX = 256 };

GLuint texture_create(TextureUnit unit, GLenum target) {
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    return texture;
}

bool texture_read_file(const char *file, Image *image, Error *error) {
    return image_load(path_join(path_of_asset("textures").text, file).text, image, error);
}

GLuint texture_load(TextureUnit unit, const char *file, Error *error) {
    Image image;
    if (!texture_read_file(file, &image, error)) return 0;
    GLuint texture = texture_create(unit, GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    image_free(&image);
    return texture;
}

/* Made here and not read from a file, because it stands in for files that are missing. */
static Image placeholder(void) {
    Image image = image_create(2, 2);
    for (int i = 0; i < 4; i++)
        image.pixels[i] = i == 0 || i == 3 ? (Rgba){226, 64, 200, 255} : (Rgba){40, 32, 48, 255};
    return image;
}

/* Paint programs leave holes black, which the mipmaps would mix into the edges. */
static void colour_holes(Image *image) {
    Rgba *end = image->pixels + (size_t)image->width * (size_t)image->height;
    uint64_t red = 0, green = 0, blue = 0, count = 0;
    for (Rgba *pixel = image->pixels; pixel < end; pixel++)
        if (pixel->a) red += pixel->r, green += pixel->g, blue += pixel->b, count++;
    for (Rgba *pixel = image->pixels; count && pixel < end; pixel++)
        if (!(pixel->r | pixel->g | pixel->b | pixel->a))
            *pixel = (Rgba){(uint8_t)(red / count), (uint8_t)(green / count), (uint8_t)(blue / count), 0};
}

static Image read_tile(const char *file) {
    Image image = {0};
    Error error;
    if (*file && !texture_read_file(file, &image, &error)) log_error("%s", error.text);
    return image.pixels ? image : placeholder();
}

static Rgba laid_over(Rgba top, Rgba under) {
    int shown = under.a * (255 - top.a) / 255, alpha = top.a + shown;
    if (!alpha) return under;
    return (Rgba){(uint8_t)((top.r * top.a + under.r * shown) / alpha),
                  (uint8_t)((top.g * top.a + under.g * shown) / alpha),
                  (uint8_t)((top.b * top.a + under.b * shown) / alpha), (uint8_t)alpha};
}

static Image compose_tile(const TileSource *source) {
    Image image = read_tile(source->file);
    for (Rgba *pixel = image.pixels; pixel < image_at(&image, 0, image.height); pixel++)
        *pixel =
            (Rgba){(uint8_t)(pixel->r * source->tint[0] / 255), (uint8_t)(pixel->g * source->tint[1] / 255),
                   (uint8_t)(pixel->b * source->tint[2] / 255), pixel->a};
    if (!*source->overlay) return image;

    Image overlay = read_tile(source->overlay);
    int edge = MIN(MAX(image.width, overlay.width), TILE_EDGE_MAX);
    Image both = image_resized(&image, edge), top = image_resized(&overlay, edge);
    for (int i = 0; i < edge * edge; i++) both.pixels[i] = laid_over(top.pixels[i], both.pixels[i]);
    image_free(&top);
    image_free(&overlay);
    image_free(&image);
    return both;
}

GLuint texture_load_tiles(TextureUnit unit, const TileSource *sources, size_t count, int *edge) {
    Image *images = mem_alloc(count * sizeof *images);
    *edge = TILE_EDGE_MIN;
    for (size_t i = 0; i < count; i++) {
        images[i] = compose_tile(&sources[i]);
        while (*edge < MIN(images[i].width, TILE_EDGE_MAX)) *edge *= 2;
    }

    GLuint texture = texture_create(unit, GL_TEXTURE_2D_ARRAY);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, *edge, *edge, (GLsizei)count, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 NULL);
    for (size_t i = 0; i < count; i++) {
        colour_holes(&images[i]);
        Image tile = image_resized(&images[i], *edge);
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, (GLint)i, *edge, *edge, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                        tile.pixels);
        image_free(&tile);
        image_free(&images[i]);
    }
    free(images);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

Image texture_read_screen(int width, int height) {
    Image upside_down = image_create(width, height), image = image_create(width, height);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, upside_down.pixels);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            Rgba pixel = *image_at(&upside_down, x, height - 1 - y);
            *image_at(&image, x, y) = (Rgba){pixel.r, pixel.g, pixel.b, 255};
        }
    image_free(&upside_down);
    return image;
}
