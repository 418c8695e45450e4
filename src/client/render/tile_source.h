/** @file
 *  From the names of PNG files to the texels of a tile. A file that cannot be read is reported in the log and
 *  shows a placeholder, as does an empty name.
 */
#pragma once

#include "client/game/asset_store.h"
#include "client/gl/atlas.h"

enum { TILE_FRAMES_MAX = 256 };

typedef struct TileSource {
    const char *file;
    const char *overlay; /**< Lies on top, in its own colours. It may be empty. */
    uint8_t tint[3];     /**< Multiplies the file. */
    bool framed;         /**< A file that is several times as high as wide is a strip of square frames. */
    uint16_t frame_ms;   /**< With 0, only the first of them shows. */
} TileSource;

/** One file may serve many tiles, so the work of a whole loading is bounded here. Start with `assets` set. */
typedef struct TileReader {
    const AssetStore *assets;
    uint64_t bytes_read, pixels_decoded;
    int failures;
} TileReader;

/** Reads only headers, and returns the edge and the frames that would do the source justice. */
AtlasSpot tile_source_measure(TileReader *reader, const TileSource *source);

/** Returns a chain of mipmaps for each frame of `spot`, one after the other. The caller frees them. */
Rgba *tile_source_paint(TileReader *reader, const TileSource *source, AtlasSpot spot);
