/** @file
 *  Textures from the PNG files in `textures/`, and reading the picture back.
 */
#pragma once

#include "client/platform/image.h"

#include <epoxy/gl.h>

/** Each texture stays bound to its own unit. */
typedef enum TextureUnit {
    UNIT_TILES,
    UNIT_QUADS,
    UNIT_ORIGINS,
    UNIT_SHAPES,
    UNIT_CLOUDS,
    UNIT_WAVES,
    UNIT_SHADOWS,
    UNIT_SIGNS,
    UNIT_GLYPHS,
    UNIT_PROPS
} TextureUnit;

/** Makes a texture and binds it to its unit, which it leaves active. */
GLuint texture_create(TextureUnit unit, GLenum target);

/** Reads a file of `textures/` into memory. */
bool texture_read_file(const char *file, Image *image, Error *error);

/** Loads a smooth, repeating texture with mipmaps. Returns 0 on failure. */
GLuint texture_load(TextureUnit unit, const char *file, Error *error);

/** What one layer of an array is made of. The names are files of `textures/`. */
typedef struct TileSource {
    const char *file;
    uint8_t tint[3];     /**< Multiplies it. */
    const char *overlay; /**< Lies on top, in its own colours. It may be empty. */
} TileSource;

/** Loads the layers of a mipmapped array, scaled to the largest of them, whose width `*edge` gets. A file
 *  that cannot be read is reported in the log and shows a placeholder, as does an empty name. */
GLuint texture_load_tiles(TextureUnit unit, const TileSource *sources, size_t count, int *edge);

/** Reads the frame that has just been drawn. */
Image texture_read_screen(int width, int height);
