/** @file
 *  What every fuzz target stands on. An input is a list of steps, each a kind and some bytes, and mutation
 *  keeps that form. A run sees no socket, no real clock and no real randomness, so an input that fails does
 *  so again. All files go to a temporary folder.
 */
#pragma once

#include "common/base/files.h"
#include "common/base/text.h"

#include <string.h>

typedef struct FuzzStep {
    unsigned kind;
    Span bytes;
} FuzzStep;

typedef struct FuzzTarget {
    unsigned kind_count;
    size_t steps_max;
    void (*prepare)(void); /**< Runs once, and makes the seeds. */
    void (*run)(const FuzzStep *steps, size_t count);
} FuzzTarget;

/** Each target defines it. */
extern const FuzzTarget FUZZ_TARGET;

/** Adds a step to the seed that is being made. */
void fuzz_seed_step(unsigned kind, Span bytes);

void fuzz_seed_end(void);

/** A whole seed of one step. */
void fuzz_seed(unsigned kind, Span bytes);

/** Adds each word of a text to the dictionary. */
void fuzz_words(const char *text);

/** A path in the temporary folder. */
Path fuzz_path(const char *name);

/** Writes a file there, making its folders. */
Path fuzz_write(const char *name, Span bytes);

/** Moves the clock on. Each run starts at the same time. */
void fuzz_let_pass(double seconds);

/** The bytes up to the first 0, in a block of just their size. The caller frees it. */
char *fuzz_string(Span bytes);

/** True if a text is UTF-8 that is safe to show on one line. */
bool fuzz_is_clean(const char *text);

static inline Span span_of_text(const char *text) { return (Span){(const uint8_t *)text, strlen(text)}; }

static inline bool spans_equal(Span a, Span b) {
    return a.size == b.size && (!a.size || !memcmp(a.data, b.data, a.size));
}

_Noreturn void fuzz_fail(const char *file, int line, const char *what, const char *detail);

#define REQUIRE_THAT(condition, detail) \
    ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition, detail))
#define REQUIRE(condition) REQUIRE_THAT(condition, "")

/** Runs a call that takes `&error`, and fails with that text. */
#define REQUIRE_OK(call)                \
    do {                                \
        Error error = {""};             \
        REQUIRE_THAT(call, error.text); \
    } while (0)
