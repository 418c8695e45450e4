/** @file
 *  Reads the headers of a texture or a sound, to bound the work of decoding it. The server does so to tell a
 *  mod's author, and a client before any decoder sees the bytes.
 */
#pragma once

#include "common/base/bytes.h"

enum {
    TEXTURE_PIXELS_MAX = 2048 * 2048,
    TEXTURE_EDGE_MAX = 8192,
    TEXTURES_TOTAL_PIXELS_MAX = 64 * TEXTURE_PIXELS_MAX,
    SOUND_SECONDS_MAX = 30,
    SOUND_RATE_MIN = 8000,
    SOUND_RATE_MAX = 192000,
};

/** Checks a PNG, and adds its pixels to `*total_pixels` if the limit allows. Any bytes are safe to pass. */
bool asset_check_texture(Span file, uint64_t *total_pixels, Error *error);

/** Checks a WAV or an Ogg Vorbis file. Any bytes are safe to pass. */
bool asset_check_sound(Span file, Error *error);
