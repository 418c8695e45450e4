#include "common/base/parse.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

static size_t space_length(const char *text) {
    if (isspace((unsigned char)*text)) return 1;
    return text_starts_with(text, "\xc2\xa0") ? 2 : 0;
}

static size_t leading_space(const char *text) {
    size_t length = 0;
    while (space_length(text + length)) length += space_length(text + length);
    return length;
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (text[length] && !space_length(text + length)) length++;
    return length;
}

char *parse_trim(char *text) {
    text += leading_space(text);
    char *end = text;
    for (char *at = text; *at; at = end + leading_space(end)) end = at + word_length(at);
    *end = 0;
    return text;
}

char *parse_word(char **rest) {
    char *word = *rest + leading_space(*rest);
    char *end = word + word_length(word);
    *rest = end + leading_space(end);
    *end = 0;
    return word;
}

int parse_count_words(const char *text) {
    int count = 0;
    for (text += leading_space(text); *text; text += leading_space(text), count++) text += word_length(text);
    return count;
}

bool parse_check_usage(const char *command, const char *syntax, const char *text, Error *error) {
    int most = parse_count_words(syntax), least = most, given = parse_count_words(text);
    for (const char *at = syntax; (at = strchr(at, '[')); at++) {
        size_t length = strcspn(at, "]");
        least--;
        for (size_t i = 0; i < length; i++) least -= at[i] == ' ';
    }
    bool is_open_ended = strstr(syntax, "TEXT") || strstr(syntax, "FILE") || strstr(syntax, "REASON") ||
                         strstr(syntax, "SERVER");
    if (given >= least && (given <= most || is_open_ended)) return true;
    return FAIL(error, "usage: %s%s%s", command, *syntax ? " " : "", syntax);
}

bool parse_integer(const char *text, int64_t low, int64_t high, int64_t *value, Error *error) {
    char *end;
    errno = 0;
    long long parsed = strtoll(text, &end, 10);
    if (end == text || *end) return FAIL(error, "\"%s\" is not a whole number", text);
    if (errno || parsed < low || parsed > high)
        return FAIL(error, "%s is not between %" PRId64 " and %" PRId64, text, low, high);
    *value = parsed;
    return true;
}

bool parse_number(const char *text, double low, double high, double *value, Error *error) {
    char *end;
    double parsed = strtod(text, &end);
    if (end == text || *end) return FAIL(error, "\"%s\" is not a number", text);
    if (!(parsed >= low && parsed <= high))
        return FAIL(error, "%s is not between %.10g and %.10g", text, low, high);
    *value = parsed;
    return true;
}

bool parse_choice(const char *text, const char *const *choices, int *index, Error *error) {
    char list[256] = "";
    for (int i = 0; choices[i]; i++) {
        if (text_same(text, choices[i])) {
            *index = i;
            return true;
        }
        size_t used = strlen(list);
        text_format(list + used, sizeof list - used, "%s%s", i ? ", " : "", choices[i]);
    }
    return FAIL(error, "\"%s\" is not one of %s", text, list);
}

enum { LONGEST_COMPARED = 96 };

static bool same_letter(char a, char b) { return tolower((unsigned char)a) == tolower((unsigned char)b); }

/* Two neighbours that have changed places count as one slip. */
static size_t edit_distance(const char *a, const char *b) {
    size_t rows[3][LONGEST_COMPARED + 1], length = strnlen(b, LONGEST_COMPARED), i = 0;
    for (size_t j = 0; j <= length; j++) rows[0][j] = j;
    for (; a[i] && i < LONGEST_COMPARED; i++) {
        const size_t *above = rows[i % 3], *two_above = rows[(i + 2) % 3];
        size_t *row = rows[(i + 1) % 3];
        row[0] = i + 1;
        for (size_t j = 1; j <= length; j++) {
            row[j] = MIN(above[j - 1] + !same_letter(a[i], b[j - 1]), MIN(above[j], row[j - 1]) + 1);
            if (i && j > 1 && same_letter(a[i], b[j - 2]) && same_letter(a[i - 1], b[j - 1]))
                row[j] = MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[i % 3][length];
}

void suggestion_consider(Suggestion *suggestion, const char *name) {
    /* "stone" is a near miss for "base:stone". */
    const char *colon = strchr(suggestion->typed, ':') ? NULL : strchr(name, ':');
    const char *compared = colon ? colon + 1 : name;
    size_t distance = edit_distance(suggestion->typed, compared);
    if (distance > 1 + strlen(compared) / 4) return;
    if (suggestion->text[0] && distance >= suggestion->distance) return;
    suggestion->distance = distance;
    suggestion->nearest = name;
    text_format(suggestion->text, sizeof suggestion->text, "; did you mean \"%s\"?", name);
}
