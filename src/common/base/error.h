/** @file
 *  The cause of a failure, as a sentence for the person who has to mend it.
 */
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct Error {
    char text[1024];
} Error;

/** Replaces the text. An argument may be the old text, which is how a caller adds its context. */
void error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);

/** Sets the error and yields false: `return FAIL(error, "...")`. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
