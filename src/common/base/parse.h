/** @file
 *  Words and numbers as people type them, and help with their spelling.
 */
#pragma once

#include "common/base/error.h"

#include <stddef.h>
#include <stdint.h>

/** Cuts white space, no-break spaces included, from both ends, in place. Returns the new start. */
char *parse_trim(char *text);

/** Ends the first word of `*rest` in place, steps `*rest` to the next, and returns it: "" at the end. */
char *parse_word(char **rest);

/** Counts the words of a line. */
int parse_count_words(const char *text);

/** Checks that `text` has as many words as `syntax`, such as "X Y Z [COUNT]". A syntax that ends in
 *  "TEXT", "FILE", "REASON" or "SERVER" takes any number more. The error shows how `command` is used. */
bool parse_check_usage(const char *command, const char *syntax, const char *text, Error *error);

bool parse_integer(const char *text, int64_t low, int64_t high, int64_t *value, Error *error);

bool parse_number(const char *text, double low, double high, double *value, Error *error);

/** Finds `text` in `choices`, which ends with NULL, whatever its case. */
bool parse_choice(const char *text, const char *const *choices, int *index, Error *error);

/** Keeps the known name that is nearest to a mistyped one. Start with only `typed` set. */
typedef struct Suggestion {
    const char *typed;
    const char *nearest; /**< One of the names that were considered, or NULL. */
    size_t distance;
    char text[160]; /**< "" or `; did you mean "name"?`, ready to end an error. */
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *name);
