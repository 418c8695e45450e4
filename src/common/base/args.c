#include "common/base/args.h"

#include "common/base/log.h"
#include "common/base/parse.h"
#include "common/base/text.h"
#include "common/base/version.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void args_print_row(const char *name, const char *values, const char *help) {
    char form[64];
    text_format(form, sizeof form, "%s %s", name, values);
    printf("  %-25s  %s\n", form, help);
}

static void print_help(const Usage *usage) {
    printf("%s\nOptions:\n", usage->synopsis);
    for (const Option *option = usage->options; option->name; option++)
        args_print_row(option->name, option->values, option->help);
    args_print_row("--help", "", "print this page");
    args_print_row("--version", "", "print the version");
    if (usage->print_more_help) usage->print_more_help();
}

void args_reject(const Args *args, const char *format, ...) {
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(cause, sizeof cause, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s: %s\nSee %s --help.\n", args->usage->program, cause, args->usage->program);
    exit(2);
}

static const Option *find_option(const Args *args, const char *name) {
    Suggestion suggestion = {.typed = name};
    for (const Option *option = args->usage->options; option->name; option++) {
        if (!strcmp(option->name, name)) return option;
        suggestion_consider(&suggestion, option->name);
    }
    args_reject(args, "there is no option %s%s", name, suggestion.text);
}

/* A word may be the rest of a password that was given without quotes. */
static void reject_word(const Args *args, char *const *arguments, int index) {
    if (text_contains_folded(arguments[index - 1], "password"))
        args_reject(args, "argument %d is not an option; a value with spaces needs quotes", index);
    args_reject(args, "\"%s\" is not an option", arguments[index]);
}

void args_parse(Args *args, const Usage *usage, int count, char **arguments) {
    *args = (Args){.usage = usage};
    if (count > ARGS_MAX) args_reject(args, "more than %d arguments", ARGS_MAX);
    for (int i = 1; i < count; i++) {
        char *word = arguments[i];
        if (!strcmp(word, "--help") || !strcmp(word, "-h")) {
            print_help(usage);
            exit(0);
        }
        if (!strcmp(word, "--version")) {
            printf("%s %s\n", usage->program, HEWN_VERSION);
            exit(0);
        }
        if (!text_starts_with(word, "--")) {
            if (!usage->takes_words) reject_word(args, arguments, i);
            args->words[args->word_count++] = word;
            continue;
        }
        char name[64], *equals = strchr(word, '=');
        text_format(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
        const Option *option = find_option(args, name);
        int needed = parse_count_words(option->values);
        if (equals && !needed) args_reject(args, "%s takes no value", name);
        /* In --name=value, the same argument serves again as the first value. */
        if (equals) arguments[i--] = equals + 1;
        if (i + needed >= count) args_reject(args, "%s needs %s", name, option->values);
        args->given[args->given_count].option = option;
        args->given[args->given_count++].values = (const char *const *)arguments + i + 1;
        i += needed;
    }
}

const char *const *args_values(const Args *args, const char *name) {
    for (size_t i = args->given_count; i-- > 0;)
        if (!strcmp(args->given[i].option->name, name)) return args->given[i].values;
    return NULL;
}

const char *args_text(const Args *args, const char *name, const char *fallback) {
    const char *const *values = args_values(args, name);
    return values ? values[0] : fallback;
}

int64_t args_integer(const Args *args, const char *name, int64_t low, int64_t high, int64_t fallback) {
    const char *text = args_text(args, name, NULL);
    Error error;
    if (text && !parse_integer(text, low, high, &fallback, &error))
        args_reject(args, "%s: %s", name, error.text);
    return fallback;
}

double args_number(const Args *args, const char *name, double low, double high, double fallback) {
    const char *text = args_text(args, name, NULL);
    Error error;
    if (text && !parse_number(text, low, high, &fallback, &error))
        args_reject(args, "%s: %s", name, error.text);
    return fallback;
}

size_t args_all(const Args *args, const char *name, const char **out) {
    size_t count = 0;
    for (size_t i = 0; i < args->given_count; i++)
        if (!strcmp(args->given[i].option->name, name)) out[count++] = args->given[i].values[0];
    return count;
}

int args_report(const Args *args, const Error *error) {
    log_last_words(args->usage->program, error->text);
    return 1;
}
