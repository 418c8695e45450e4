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

/* Takes off quotes, straight or curly, and a comment at the end, which it returns. */
static const char *read_value(const char *text, ConfigPair *pair) {
    char copy[sizeof pair->value];
    text_copy(copy, sizeof copy, text);
    char *value = parse_trim(copy);
    for (size_t i = 0; i < COUNT_OF(QUOTES); i++) {
        if (!text_starts_with(value, QUOTES[i][0])) continue;
        char *inside = value + strlen(QUOTES[i][0]), *end = strstr(inside, QUOTES[i][1]);
        if (!end) continue;
        char *after = end + strlen(QUOTES[i][1]);
        after += strspn(after, " \t");
        if (*after && !starts_comment(after)) continue;
        text_format(pair->value, sizeof pair->value, "%.*s", (int)(end - inside), inside);
        return *after ? text + (after - copy) : "";
    }
    char *end = value;
    while (*end && !(end > copy && isblank((unsigned char)end[-1]) && starts_comment(end))) end++;
    const char *comment = *end ? text + (end - copy) : "";
    *end = 0;
    text_copy(pair->value, sizeof pair->value, parse_trim(value));
    return comment;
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

/* inih gets one trimmed line at a time, as it would take an indented one to continue the line before.
 * Its value is not used, because it cuts one at a semicolon even between quotes. */
bool config_parse_line(const char *line, ConfigPair *pair, Error *error) {
    *pair = (ConfigPair){0};
    char *copy = mem_duplicate(line, strlen(line) + 1), *trimmed = parse_trim(copy);
    bool ok = true;
    if (starts_comment(trimmed)) *trimmed = 0;
    if (strlen(trimmed) > INI_MAX_LINE - 3)
        ok = FAIL(error, "the line is longer than %d bytes", INI_MAX_LINE - 3);
    else if (ini_parse_string(trimmed, on_pair, pair) != 0)
        ok = FAIL(error, "\"%s\" is not key = value", trimmed);
    else if (pair->key[0]) read_value(after_key(trimmed), pair);
    free(copy);
    return ok;
}

bool config_parse_assignment(const char *assignment, ConfigPair *pair, Error *error) {
    const char *equals = strchr(assignment, '=');
    if (!equals) return FAIL(error, "\"%s\" is not KEY=VALUE", assignment);
    read_key(assignment, (size_t)(equals - assignment), pair);
    read_value(equals + 1, pair);
    return true;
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
    bool ok = folder_create(path_parent(path).text, error) && file_replace(path, buffer_span(&text), error);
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
