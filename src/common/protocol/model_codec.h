/** @file
 *  A creature's model on the wire.
 */
#pragma once

#include "common/content/creature_model.h"
#include "common/protocol/wire.h"

/** No model takes more bytes than this. */
enum { MODEL_WIRE_SIZE_MAX = 4 + MODEL_TEXTURES_MAX * BLOCK_NAME_SIZE + MODEL_BOXES_MAX * 32 };

/** A model that is read without failure is safe to draw: its counts, indices and file names are checked. */
void wire_creature_model(Wire *wire, CreatureModel *model);
