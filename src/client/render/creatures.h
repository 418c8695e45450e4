/** @file
 *  The creatures in sight, drawn from their models.
 */
#pragma once

#include "client/render/stage.h"

void creatures_add(Stage *stage);
