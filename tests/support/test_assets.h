/** @file
 *  Textures and sounds for tests, and what the cache holds of them.
 */
#pragma once

#include "client/game/asset_store.h"
#include "client/platform/image.h"
#include "support/test.h"

/** Writes a PNG of one colour, making its folders. */
void test_write_png(const char *path, Rgba colour);

/** Writes a PNG of seeded noise, which takes about 3 bytes a pixel. */
void test_write_noise(const char *path, int edge, uint64_t seed);

/** Writes a mono WAV file of a tone, at 8,000 samples a second. */
void test_write_wav(const char *path, int hertz, double seconds);

/** Returns a file's bytes, which last until the next call. */
Span test_file(const char *path);

/** Describes a file as a server would list it. */
Asset test_asset(const char *name, const char *path);

/** True if the store gives the bytes of this file for the name. */
bool test_store_gives(const AssetStore *store, const char *name, const char *path);

/** Counts the files in the cache. `*last` gets the path of one of them, unless it is NULL. */
size_t test_count_cached(Path *last);
