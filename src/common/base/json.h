/** @file
 *  Writes JSON on one line. `key` is NULL for the outermost value and for the items of an array.
 */
#pragma once

#include "common/base/bytes.h"

/** Starts an object with '{' or an array with '['. */
void json_open(Buffer *json, const char *key, char bracket);

void json_close(Buffer *json, char bracket);

/** Writes any bytes as a valid string of clean text, or null for NULL. */
void json_string(Buffer *json, const char *key, const char *value);

void json_integer(Buffer *json, const char *key, int64_t value);

/** Writes a number rounded to four decimals. */
void json_number(Buffer *json, const char *key, double value);

void json_bool(Buffer *json, const char *key, bool value);

/** Closes the outermost object, prints it on standard output, and frees the buffer. */
void json_print(Buffer *json);

/** Prints `{"ok":false,"why":"..."}` on standard output. */
void json_print_failure(const Error *why);
