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

/** Returns where the character that starts at byte `at` ends, as a reader sees it: a letter goes together
 *  with its accents. At the end of the text it returns `at`. */
size_t text_grapheme_end(const char *text, size_t at);

/** Returns where the character before byte `at` starts, or 0. */
size_t text_grapheme_before(const char *text, size_t at);

/** True if the text starts with a letter or a digit of any script, or with an underscore. */
bool text_starts_with_letter(const char *text);

/** True for a letter of a script that runs from the right. */
bool text_runs_from_right(int32_t character);

/** Writes the capital form of one character into `out`, which has room for 5 bytes. */
void text_capital(char *out, int32_t character);

/** True if `part` occurs in `text`, once both are folded. */
bool text_contains_folded(const char *text, const char *part);

/** Hashes the bytes, the same on every machine. */
uint64_t text_hash(const char *text);

/** Compares while ignoring the case of ASCII letters. */
bool text_same(const char *a, const char *b);

bool text_starts_with(const char *text, const char *prefix);
