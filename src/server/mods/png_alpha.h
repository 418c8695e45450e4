/** @file
 *  Finds out how much can be seen through a PNG. Its header does not tell, since paint programs save an alpha
 *  channel whether or not it is used.
 */
#pragma once

#include "common/base/bytes.h"

typedef enum PngAlpha {
    ALPHA_SOLID,
    ALPHA_HOLES,
    ALPHA_HAZY /**< A tenth of its pixels or more are neither clear nor solid. */
} PngAlpha;

/** Any bytes are safe to pass. What is damaged, or too large for a texture, counts as solid. */
PngAlpha png_alpha(Span file);
