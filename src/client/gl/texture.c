#include "client/gl/texture.h"

#include "common/base/files.h"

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
