/** @file
 *  A creature's model on the wire.
 */
#pragma once

#include "common/content/creature_model.h"
#include "common/protocol/wire.h"

/** A model that is read without failure is safe to draw: its counts, indices and file names are checked. */
void wire_creature_model(Wire *wire, CreatureModel *model);
