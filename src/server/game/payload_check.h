/** @file
 *  Tells whether stored bytes can be read as what they are said to be, with no game and no mods.
 */
#pragma once

#include "server/storage/row_rules.h"

/** A PayloadCheck. */
bool payload_check(int kind, Span bytes, Catalog *catalog);
