/** @file
 *  What is wrong with a set of mods. Loading goes on after each problem, so that one run finds them all.
 */
#pragma once

#include "common/base/bytes.h"
#include "common/base/memory.h"

enum { PROBLEMS_MAX = 1000 };

/** Lines of clean text, each starting with its file. All zero is empty. The owner calls ARRAY_FREE(). */
typedef ARRAY(Error) Problems;

/** Adds a line, unless the list has it or is full. */
void problems_add(Problems *problems, const char *format, ...) PRINTF_LIKE(2);

/** Writes as many whole lines as fit with room for a caller's context, and counts the rest. */
void problems_summarise(const Problems *problems, Error *error);
