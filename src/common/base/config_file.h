/** @file
 *  Files of `key = value` lines, as people and their editors write them: any encoding and line ending,
 *  indents, quotes, `[sections]` (which mean nothing) and comments after `#` or `;`. Every line is kept as
 *  it was written, so that changing one value loses nothing else.
 */
#pragma once

#include "common/base/error.h"
#include "common/base/memory.h"

typedef struct ConfigPair {
    char key[128]; /**< "" for a line that holds none, such as a comment. */
    char value[512];
    /** The same with nothing taken for a comment unless it follows quotes, for free text. It is cut to fit.
     */
    char whole[516];
    size_t line; /**< Set by config_visit(), from 1. */
} ConfigPair;

/** The lines, without their endings. All zero is empty. The owner calls config_free(). */
typedef ARRAY(char *) ConfigFile;

/** What was wrong with a file, each as `PATH:LINE: cause`. The owner calls ARRAY_FREE(). */
typedef ARRAY(Error) ConfigProblems;

/** Takes one pair of a file. */
typedef bool ConfigVisitor(void *user, const ConfigPair *pair, Error *error);

/** Visits every pair. A line that is wrong or refused adds a problem, and the next is still read. */
void config_visit(const char *path, ConfigVisitor *visit, void *user, ConfigProblems *problems);

/** Reads a file in order to change it. One that is missing is empty. */
bool config_read(ConfigFile *file, const char *path, Error *error);

/** Saves as UTF-8, making the folder if need be. The file changes whole or not at all. Only its owner can
 * read a new one, for it may come to hold a password. */
bool config_write(const ConfigFile *file, const char *path, Error *error);

void config_free(ConfigFile *file);

/** Replaces a line, or adds one if `index` is the count. An argument may be the old line. */
void config_put_line(ConfigFile *file, size_t index, const char *format, ...) PRINTF_LIKE(3);

/** Like config_put_line(), with quotes if the value needs them. A comment on the old line stays. */
void config_put_pair(ConfigFile *file, size_t index, const char *key, const char *value);

void config_remove_line(ConfigFile *file, size_t index);

bool config_parse_line(const char *line, ConfigPair *pair, Error *error);

/** Splits `key=value` from a command line. */
bool config_parse_assignment(const char *assignment, ConfigPair *pair, Error *error);

/** Compares keys whatever their case, and takes a space or a hyphen for an underscore. */
bool config_same_key(const char *a, const char *b);
