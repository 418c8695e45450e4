/** @file
 *  A catalog on the wire: compressed parts that each hold some items, groups and recipes.
 */
#pragma once

#include "common/base/bytes.h"
#include "common/content/catalog.h"

/** The most that a part holds, compressed or not. */
enum { CATALOG_PART_SIZE_MAX = 1 << 17 };

typedef ARRAY(Buffer) CatalogParts;

/** Adds all the parts. The caller frees each. */
void catalog_list_encode(const Catalog *catalog, CatalogParts *parts);

/** Adds what one part holds to the catalog. */
bool catalog_list_decode(Span part, Catalog *catalog, Error *error);
