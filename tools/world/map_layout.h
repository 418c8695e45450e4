/** @file
 *  Which blocks a map shows, and at which pixels.
 */
#pragma once

#include "server/storage/records.h"

/** Blocks along one axis that are drawn side by side. */
typedef struct Stretch {
    int32_t first, last;
    int64_t offset; /**< Of `first` from the picture's edge, in blocks. */
} Stretch;

/** In rising order. There are several if empty land between them is left out. */
typedef ARRAY(Stretch) MapAxis;

typedef struct MapLayout {
    MapAxis x, z;
    int scale; /**< Blocks to a pixel. */
    int width, height;
} MapLayout;

enum { MAP_SIDE_USUAL = 4096, MAP_SIDE_MAX = 32768, MAP_SCALE_MAX = 1 << 20 };

/** Shows exactly `box`, or if that is NULL all the chunks, of which there is at least one. A `scale` of 0 is
 *  the finest that fits MAP_SIDE_USUAL; with neither given, wide empty strips are left out if that gives a
 *  finer one. The caller frees the layout with map_layout_free(), also on failure. */
bool map_layout_plan(MapLayout *layout, const ChunkList *chunks, const BlockBox *box, int scale,
                     Error *error);

void map_layout_free(MapLayout *layout);

/** Returns -1 for a block that is not shown. */
int map_layout_pixel(const MapLayout *layout, const MapAxis *axis, int32_t block);
