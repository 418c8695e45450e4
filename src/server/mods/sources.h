/** @file
 *  The text of the mods' Lua files. Lua knows only the line on which a call starts, so the line of one field
 *  in its table is looked up here.
 */
#pragma once

#include "common/base/bytes.h"
#include "common/base/memory.h"

/** Such as `mods/gems/init.lua:4`. */
typedef struct SourceLine {
    char text[128];
} SourceLine;

typedef struct Source {
    SourceLine file; /**< With no line. */
    Buffer text;
} Source;

/** All zero is empty. The owner calls sources_free(). */
typedef ARRAY(Source) Sources;

void sources_keep(Sources *sources, const char *file, Span text);

void sources_free(Sources *sources);

/** Follows a path such as `model.boxes[2].size` into the table that opens on the line of a call, as far as
 *  that is written out there. */
SourceLine sources_find_field(const Sources *sources, SourceLine call, const char *path);
