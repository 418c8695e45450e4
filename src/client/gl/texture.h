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
    UNIT_PROPS,
    UNIT_SPOTS,
    UNIT_FAR_QUADS
} TextureUnit;

/** Makes a texture and binds it to its unit, which it leaves active. */
GLuint texture_create(TextureUnit unit, GLenum target);

/** Reads a file of `textures/` into memory. */
bool texture_read_file(const char *file, Image *image, Error *error);

/** Loads a smooth, repeating texture with mipmaps. Returns 0 on failure. */
GLuint texture_load(TextureUnit unit, const char *file, Error *error);

/** Reads the frame that has just been drawn. */
Image texture_read_screen(int width, int height);
