/** @file
 *  The benchmarks. Each adds its figures to an open JSON object.
 */
#pragma once

#include "common/base/args.h"
#include "common/base/bytes.h"

bool bench_mesh(const char *path, Buffer *json, Error *error);

/** Times edits from the change to the client's world until their light and meshes are ready to upload. */
bool bench_edit(const char *path, Buffer *json, Error *error);

bool bench_codec(const char *path, Buffer *json, Error *error);

/** Joins a real server through hewn-relay, and watches snapshots and chat while the view downloads. */
bool bench_link(const Args *args, Buffer *json, Error *error);
