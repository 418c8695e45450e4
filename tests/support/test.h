/** @file
 *  Declares tests on top of Check. Each runs in a process of its own, inside a fresh temporary folder.
 */
#pragma once

#include "common/base/files.h"
#include "common/base/text.h"

#include <check.h>
#include <string.h>

typedef struct TestCase {
    const char *file, *name;
    void (*run)(int iteration);
    bool needs_data;
} TestCase;

void test_register(TestCase test);

#define DECLARE_TEST(name, needs_data)                                \
    static void name(int iteration);                                  \
    __attribute__((constructor)) static void register_##name(void) {  \
        test_register((TestCase){__FILE__, #name, name, needs_data}); \
    }                                                                 \
    static void name(__attribute__((unused)) int iteration)

#define TEST(name) DECLARE_TEST(name, false)

/** A test that is skipped unless HEWN_TEST_DATA names a folder. */
#define TEST_WITH_DATA(name) DECLARE_TEST(name, true)

Path test_data(const char *name);

/** Unlike Check's own assertions, this costs nothing while it holds, so it suits a loop over cells. */
#define REQUIRE(condition)                                        \
    do {                                                          \
        if (!(condition)) ck_abort_msg("failed: %s", #condition); \
    } while (0)

/** Runs a call that takes `&error`, and fails with that text. */
#define REQUIRE_OK(call)                                        \
    do {                                                        \
        Error error = {""};                                     \
        if (!(call)) ck_abort_msg("%s: %s", #call, error.text); \
    } while (0)

/** Runs a call that takes `&error`, which must fail with `part` in its text. */
#define REQUIRE_ERROR(call, part)           \
    do {                                    \
        Error error = {""};                 \
        REQUIRE(!(call));                   \
        REQUIRE_CONTAINS(error.text, part); \
    } while (0)

#define REQUIRE_CONTAINS(text, part)                                                               \
    do {                                                                                           \
        const char *whole_text = (text);                                                           \
        if (!strstr(whole_text, part)) ck_abort_msg("no \"%s\" in \"%.1500s\"", part, whole_text); \
    } while (0)

/** Writes a file, making its folders. */
void test_write(const char *path, const char *text);

/** Returns a file's text, which lasts until the next call. */
const char *test_read(const char *path);
