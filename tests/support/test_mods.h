/** @file
 *  Writes mods into the folder "mods", and loads them with no world.
 */
#pragma once

#include "server/mods/mods.h"
#include "support/test.h"

typedef struct Declared {
    Registry *registry;
    Recipe recipe;
    Mods *mods;
} Declared;

/** What the last loading declared. */
extern Declared declared;

/** Copies one of the game's textures to a path, making its folders. */
void test_mods_picture(const char *path);

/** Frees what `declared` held, and loads anew. `request` needs no folders. */
bool test_mods_load_with(ModsRequest request, Error *error);

/** The same with no special wishes. Unless `source` is NULL, it first becomes the code of the mod `gems`. */
bool test_mods_load(const char *source, Error *error);

const BlockType *test_mods_block(const char *name);

const ItemType *test_mods_item(const char *name);

/** Requires as many problems, or warnings, as there are parts, which end with NULL, each holding its part. */
void test_mods_expect(bool of_warnings, const char *const *parts);

#define EXPECT_PROBLEMS(...) test_mods_expect(false, (const char *const[]){__VA_ARGS__, NULL})
#define EXPECT_WARNINGS(...) test_mods_expect(true, (const char *const[]){__VA_ARGS__, NULL})
