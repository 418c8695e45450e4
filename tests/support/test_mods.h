/** @file
 *  Writes mods into the folder "mods", and loads them with no world.
 */
#pragma once

#include "server/mods/mods.h"
#include "support/test.h"

/** What the last test_mods_load() declared. */
typedef struct Declared {
    Registry *registry;
    Recipe recipe;
    Mods *mods;
} Declared;

/** Copies one of the game's textures to a path, making its folders. */
void test_mods_picture(const char *path);

/** Frees what `declared` held, and loads anew. `request` needs no folders. */
bool test_mods_load(Declared *declared, ModsRequest request, Error *error);

const BlockType *test_mods_block(const Declared *declared, const char *name);

const ItemType *test_mods_item(const Declared *declared, const char *name);

/** Requires as many problems as there are parts, which end with NULL, each holding its part. */
void test_mods_expect_problems(const char *const *parts);

#define EXPECT_PROBLEMS(...) test_mods_expect_problems((const char *const[]){__VA_ARGS__, NULL})
