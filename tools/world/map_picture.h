/** @file
 *  Shades spots and writes them as a PNG, from north to south. It holds only a few rows at a time.
 */
#pragma once

#include "map_survey.h"

typedef struct MapPicture MapPicture;

/** `scale` is the blocks to a pixel. Returns NULL on failure; the caller ends with map_picture_close(). */
MapPicture *map_picture_open(const char *path, int width, int height, int scale, Error *error);

/** Adds a spot to a pixel, at most CHUNK_EDGE rows below the first row that is not finished. */
void map_picture_add(MapPicture *picture, int x, int row, const Spot *spot);

/** Says that nothing more comes for the rows above `row`. */
bool map_picture_finish_rows(MapPicture *picture, int row, Error *error);

/** With `keep`, finishes the picture and only then puts it in the place of any file at its path. Returns
 *  whether it is there. */
bool map_picture_close(MapPicture *picture, bool keep, Error *error);
