/** @file
 *  Command lines, from a table that also makes `--help`. Wrong usage ends the program with status 2.
 */
#pragma once

#include "common/base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct Option {
    const char *name;   /**< With its dashes. */
    const char *values; /**< One word for each value that it takes, or "". */
    const char *help;
} Option;

typedef struct Usage {
    const char *program;
    const char *synopsis;  /**< Printed above the options. */
    const Option *options; /**< Ends with a zeroed one. */
    bool takes_words;      /**< Whether arguments that are not options are allowed. */
    void (*print_more_help)(void);
} Usage;

enum { ARGS_MAX = 256 };

typedef struct Args {
    const Usage *usage;
    struct {
        const Option *option;
        const char *const *values;
    } given[ARGS_MAX];
    size_t given_count;
    const char *words[ARGS_MAX]; /**< The arguments that are not options. */
    size_t word_count;
} Args;

/** Reads the command line, and keeps pointers into it. Answers `--help` and `--version` and exits. */
void args_parse(Args *args, const Usage *usage, int count, char **arguments);

_Noreturn void args_reject(const Args *args, const char *format, ...) PRINTF_LIKE(2);

/** Returns the values of the last use of an option, or NULL if it was not given. */
const char *const *args_values(const Args *args, const char *name);

static inline bool args_has(const Args *args, const char *name) { return args_values(args, name) != NULL; }

const char *args_text(const Args *args, const char *name, const char *fallback);

int64_t args_integer(const Args *args, const char *name, int64_t low, int64_t high, int64_t fallback);

double args_number(const Args *args, const char *name, double low, double high, double fallback);

/** Writes the value of every use of an option into `out`, which has room for ARGS_MAX, and counts them. */
size_t args_all(const Args *args, const char *name, const char **out);

/** Prints one row of a table in `--help`. */
void args_print_row(const char *name, const char *values, const char *help);

/** Prints `program: cause` on standard error and returns the exit status for a failure. */
int args_report(const Args *args, const Error *error);
