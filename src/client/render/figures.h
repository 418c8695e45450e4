/** @file
 *  What is made of single boxes: other players, and the outline of the aimed block. `program` is
 *  shaders/box.vert with box.frag.
 */
#pragma once

#include "client/game/others.h"
#include "client/render/camera.h"
#include "client/render/tiles.h"

void figures_draw_players(GLuint program, Camera *camera, const Others *others, const Tiles *tiles);

void figures_draw_outline(GLuint program, const Camera *camera, BlockPos block);
