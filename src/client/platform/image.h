/** @file
 *  Pictures in memory, and PNG files.
 */
#pragma once

#include "common/base/bytes.h"

#include <stddef.h>
#include <stdint.h>

typedef struct Rgba {
    uint8_t r, g, b, a;
} Rgba;

/** The top row comes first. The owner calls image_free(). */
typedef struct Image {
    int width, height;
    Rgba *pixels;
} Image;

/** Returns a transparent image. */
Image image_create(int width, int height);

void image_free(Image *image);

static inline Rgba *image_at(const Image *image, int x, int y) {
    return &image->pixels[(size_t)y * (size_t)image->width + (size_t)x];
}

/** Reads any kind of PNG. Gamma is not applied. */
bool image_decode(Span file, Image *image, Error *error);

bool image_load(const char *path, Image *image, Error *error);

/** Returns the size that a PNG claims, without pixels: 0 x 0 if image_decode() would refuse that. */
Image image_measure(Span file);

/** The mean colour of what shows of it, and the mean alpha. */
Rgba image_mean(const Image *image);

bool image_save(const char *path, const Image *image, Error *error);

/** Returns a copy of another size: pixels are repeated to grow, and averaged to shrink. */
Image image_scaled(const Image *image, int width, int height);

/** Returns a square copy. */
static inline Image image_resized(const Image *image, int edge) { return image_scaled(image, edge, edge); }
