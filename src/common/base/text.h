/** @file
 *  UTF-8 strings. A function that writes into `out` always ends it with 0, and cuts text that does
 *  not fit between characters.
 */
#pragma once

#include "common/base/bytes.h"

#include <stdarg.h>

void text_copy(char *out, size_t size, const char *text);

void text_format(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3);

void text_format_list(char *out, size_t size, const char *format, va_list arguments);

/** Makes any bytes safe to show on one line: tabs and line breaks become spaces, while other control
 *  characters, direction overrides and bytes that are not UTF-8 become U+FFFD. */
void text_clean(char *out, size_t size, const char *bytes, size_t length);

/** Writes the form under which two spellings count as the same: NFKC, case folded. */
void text_fold(char *out, size_t size, const char *text);

/** Returns the character at `*text` and steps past it: 0 at the end, U+FFFD for a bad byte. */
int32_t text_next(const char **text);

/** Removes the last character as a reader sees it: a letter goes together with its accents. */
void text_backspace(char *text);

/** Compares while ignoring the case of ASCII letters. */
bool text_same(const char *a, const char *b);

bool text_starts_with(const char *text, const char *prefix);
