#include "common/base/config_file.h"

#include "common/base/files.h"
#include "common/base/parse.h"
#include "common/base/text.h"

#include <ctype.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>

static const char *const QUOTES[][2] = {{"\"", "\""}, {"'", "'"}, {"\u201c", "\u201d"}, {"\u2018", "\u2019"}};

static bool starts_comment(const char *text) { return *text == '#' || *text == ';'; }

typedef struct ValueParts {
    const char *start, *comment; /* The comment is "" if there is none. */
    size_t length;
    bool is_quoted;
} ValueParts;

/* Finds a value between quotes, straight or curly, or else before a comment. */
static ValueParts split_value(const char *text, const char *trimmed) {
    for (size_t i = 0; i < COUNT_OF(QUOTES); i++) {
        if (!text_starts_with(trimmed, QUOTES[i][0])) continue;
        const char *inside = trimmed + strlen(QUOTES[i][0]), *end = strstr(inside, QUOTES[i][1]);
        if (!end) continue;
        const char *after = end + strlen(QUOTES[i][1]);
        after += strspn(after, " \t");
        if (!*after || starts_comment(after))
            return (ValueParts){inside, after, (size_t)(end - inside), true};
    }
    const char *end = trimmed;
    while (*end && !(end > text && isblank((unsigned char)end[-1]) && starts_comment(end))) end++;
    return (ValueParts){trimmed, end, (size_t)(end - trimmed), false};
}

/* Returns the comment at the end of `text`, or NULL if the value is too long. */
static const char *read_value(const char *text, ConfigPair *pair) {
    char *copy = mem_duplicate(text, strlen(text) + 1), *trimmed = parse_trim(copy);
    ValueParts parts = split_value(copy, trimmed);
    const char *comment = *parts.comment ? text + (parts.comment - copy) : "";
    bool ends_at_quote = parts.is_quoted && (!*comment || isblank((unsigned char)comment[-1]));
    text_copy(pair->whole, sizeof pair->whole, trimmed);
    char *value = copy + (parts.start - copy);
    value[parts.length] = 0;
    if (!parts.is_quoted) value = parse_trim(value);
    text_copy(pair->value, sizeof pair->value, value);
    if (ends_at_quote) text_copy(pair->whole, sizeof pair->whole, value);
    bool fits = strlen(value) < sizeof pair->value;
    free(copy);
    return fits ? comment : NULL;
}

static bool take_value(const char *text, ConfigPair *pair, Error *error) {
    return read_value(text, pair) ||
           FAIL(error, "the value is longer than %zu bytes", sizeof pair->value - 1);
}

static void read_key(const char *text, size_t length, ConfigPair *pair) {
    char copy[sizeof pair->key];
    text_format(copy, sizeof copy, "%.*s", (int)length, text);
    text_copy(pair->key, sizeof pair->key, parse_trim(copy));
}

static int on_pair(void *pair, const char *section, const char *key, const char *value) {
    (void)section, (void)value;
    read_key(key, strlen(key), pair);
    return *key != 0;
}

static const char *after_key(const char *line) {
    const char *separator = strpbrk(line, "=:");
    return separator ? separator + 1 : "";
}

/* inih gets one trimmed line at a time, as it would take an indented one to continue the line before. Its
 * value is not used, because it cuts one at a semicolon even between quotes, and a line at 200 bytes.
 * No error quotes the line, which may hold a password. */
bool config_parse_line(const char *line, ConfigPair *pair, Error *error) {
    *pair = (ConfigPair){0};
    char *copy = mem_duplicate(line, strlen(line) + 1), *trimmed = parse_trim(copy), start[INI_MAX_LINE - 3];
    text_copy(start, sizeof start, starts_comment(trimmed) ? "" : trimmed);
    bool ok = ini_parse_string(start, on_pair, pair) == 0 ||
              FAIL(error, "this line is not key = value; start it with # if it is a comment");
    ok = ok && (!pair->key[0] || take_value(after_key(trimmed), pair, error));
    free(copy);
    return ok;
}

bool config_parse_assignment(const char *assignment, ConfigPair *pair, Error *error) {
    const char *equals = strchr(assignment, '=');
    if (!equals) return FAIL(error, "it is not KEY=VALUE, for it has no =");
    *pair = (ConfigPair){0};
    read_key(assignment, (size_t)(equals - assignment), pair);
    return take_value(equals + 1, pair, error);
}

static int key_letter(char letter) {
    return letter == ' ' || letter == '-' ? '_' : tolower((unsigned char)letter);
}

bool config_same_key(const char *a, const char *b) {
    while (*a && key_letter(*a) == key_letter(*b)) a++, b++;
    return !*a && !*b;
}

static bool read_lines(ConfigFile *file, const char *path, Error *error) {
    Buffer text = {0};
    bool ok = file_read_text(path, &text, error);
    for (const char *line = buffer_text(&text); ok && *line;) {
        size_t length = strcspn(line, "\r\n");
        config_put_line(file, file->count, "%.*s", (int)length, line);
        line += length;
        line += text_starts_with(line, "\r\n") ? 2 : *line != 0;
    }
    buffer_free(&text);
    return ok;
}

bool config_read(ConfigFile *file, const char *path, Error *error) {
    return !file_exists(path) || read_lines(file, path, error);
}

void config_visit(const char *path, ConfigVisitor *visit, void *user, ConfigProblems *problems) {
    ConfigFile file = {0};
    Error error;
    if (!read_lines(&file, path, &error)) ARRAY_PUSH(*problems, error);
    for (size_t i = 0; i < file.count; i++) {
        ConfigPair pair;
        bool parsed = config_parse_line(file.items[i], &pair, &error);
        pair.line = i + 1;
        if (parsed && (!pair.key[0] || visit(user, &pair, &error))) continue;
        error_set(&error, "%s:%zu: %s", path, i + 1, error.text);
        ARRAY_PUSH(*problems, error);
    }
    config_free(&file);
}

bool config_write(const ConfigFile *file, const char *path, Error *error) {
    Buffer text = {0};
    for (size_t i = 0; i < file->count; i++) buffer_printf(&text, "%s\n", file->items[i]);
    bool ok = folder_create(path_parent(path).text, error) &&
              (file_exists(path) ? file_replace : file_create_private)(path, buffer_span(&text), error);
    buffer_free(&text);
    return ok;
}

void config_free(ConfigFile *file) {
    for (size_t i = 0; i < file->count; i++) free(file->items[i]);
    ARRAY_FREE(*file);
}

void config_put_line(ConfigFile *file, size_t index, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *line;
    if (vasprintf(&line, format, arguments) < 0) abort();
    va_end(arguments);
    if (index == file->count) ARRAY_PUSH(*file, NULL);
    free(file->items[index]);
    file->items[index] = line;
}

void config_put_pair(ConfigFile *file, size_t index, const char *key, const char *value) {
    ConfigPair pair;
    const char *comment = index < file->count ? read_value(after_key(file->items[index]), &pair) : "";
    if (!comment) comment = "";
    const char *open = "", *close = "";
    read_value(value, &pair);
    bool needs_quotes = !*value || starts_comment(value) || strcmp(pair.value, value) != 0;
    for (size_t i = 0; needs_quotes && !*open && i < COUNT_OF(QUOTES); i++) {
        if (strstr(value, QUOTES[i][1])) continue;
        open = QUOTES[i][0];
        close = QUOTES[i][1];
    }
    config_put_line(file, index, "%s = %s%s%s%s%s", key, open, value, close, *comment ? " " : "", comment);
}

void config_remove_line(ConfigFile *file, size_t index) {
    free(file->items[index]);
    ARRAY_REMOVE(*file, index, 1);
}
