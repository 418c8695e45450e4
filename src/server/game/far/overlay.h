/** @file
 *  Lays what players have dug and built over the generator's far land. Any thread may call it.
 */
#pragma once

#include "common/world/far_tile.h"
#include "server/game/far/imprint.h"

typedef ARRAY(Imprint *) ImprintList;

/** Changes the FAR_COLUMNS columns of a tile by imprints that lie within it, and leaves those in another
 * order. */
void overlay_imprints(const Registry *registry, FarPos pos, ImprintList *imprints, FarColumn *columns);
