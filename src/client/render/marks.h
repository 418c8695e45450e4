/** @file
 *  What is drawn on blocks: the outline of the one that is aimed at, and the cracks of those being dug.
 */
#pragma once

#include "client/render/stage.h"

void marks_add_outline(Stage *stage, BlockPos block);

void marks_add_cracks(Stage *stage);
