#include "server/mods/sources.h"

#include "common/base/text.h"

#include <ctype.h>
#include <string.h>

/* Stands at the start of a token, or at the end of the text. */
typedef struct Cursor {
    const char *at;
    int line;
} Cursor;

static Source *source_of(const Sources *sources, const char *file) {
    for (size_t i = 0; i < sources->count; i++)
        if (!strcmp(sources->items[i].file.text, file)) return &sources->items[i];
    return NULL;
}

void sources_keep(Sources *sources, const char *file, Span text) {
    Source source = {0};
    text_copy(source.file.text, sizeof source.file.text, file);
    if (!text.size || source_of(sources, source.file.text)) return;
    buffer_append(&source.text, text.data, text.size);
    ARRAY_PUSH(*sources, source);
}

void sources_free(Sources *sources) {
    for (size_t i = 0; i < sources->count; i++) buffer_free(&sources->items[i].text);
    ARRAY_FREE(*sources);
}

static void step(Cursor *cursor) {
    const char *at = cursor->at;
    if (!*at) return;
    cursor->line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    cursor->at++;
}

/* Passes over a text between [[ and ]], or [==[ and ]==]. Returns false if none starts here. */
static bool skip_long_text(Cursor *cursor) {
    if (*cursor->at != '[') return false;
    size_t level = strspn(cursor->at + 1, "=");
    if (cursor->at[level + 1] != '[') return false;
    while (*cursor->at &&
           !(*cursor->at == ']' && strspn(cursor->at + 1, "=") == level && cursor->at[level + 1] == ']'))
        step(cursor);
    if (*cursor->at) cursor->at += level + 2;
    return true;
}

static void skip_space(Cursor *cursor) {
    for (;;) {
        while (isspace((uint8_t)*cursor->at)) step(cursor);
        if (!text_starts_with(cursor->at, "--")) return;
        cursor->at += strlen("--");
        if (!skip_long_text(cursor)) cursor->at += strcspn(cursor->at, "\r\n");
    }
}

static size_t word_length(const char *at) {
    size_t length = 0;
    while (isalnum((uint8_t)at[length]) || at[length] == '_') length++;
    return length;
}

static bool is_word(const char *at, const char *word, size_t length) {
    return word_length(at) == length && !strncmp(at, word, length);
}

static void next_token(Cursor *cursor) {
    char first = *cursor->at;
    if (first == '"' || first == '\'') {
        for (step(cursor); *cursor->at && *cursor->at != first; step(cursor))
            if (*cursor->at == '\\') step(cursor);
        step(cursor);
    } else if (word_length(cursor->at)) {
        cursor->at += word_length(cursor->at);
    } else if (!skip_long_text(cursor)) {
        step(cursor);
    }
    skip_space(cursor);
}

/* 1 for a token that opens brackets or a block, and -1 for one that closes them. */
static int nesting_of(const char *at) {
    static const struct {
        const char *word;
        int change;
    } WORDS[] = {{"function", 1}, {"if", 1}, {"do", 1}, {"repeat", 1}, {"end", -1}, {"until", -1}};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (is_word(at, WORDS[i].word, strlen(WORDS[i].word))) return WORDS[i].change;
    return (*at == '{' || *at == '(') - (*at == '}' || *at == ')');
}

/* Goes from the brace of a table, or from the start of an entry, to the next. Returns false after the last.
 */
static bool next_entry(Cursor *cursor, bool at_brace) {
    for (int depth = 0; !at_brace && (depth || !strchr(",;", *cursor->at)); next_token(cursor)) {
        depth += nesting_of(cursor->at);
        if (depth < 0 || !*cursor->at) return false;
    }
    next_token(cursor);
    return *cursor->at && *cursor->at != '}';
}

/* Goes from the brace of a table to the value that the path's first step names, and passes over that step. */
static bool follow(Cursor *cursor, const char **path, int *line) {
    const char *name = *path + (**path == '.');
    size_t length = strcspn(name + 1, ".[") + 1;
    long place = *name == '[' ? strtol(name + 1, NULL, 10) : 0;
    *path = name + length;
    for (bool at_brace = true; next_entry(cursor, at_brace); at_brace = false) {
        Cursor value = *cursor;
        next_token(&value);
        bool is_named = word_length(cursor->at) && value.at[0] == '=' && value.at[1] != '=';
        if (is_named ? !is_word(cursor->at, name, length) : --place != 0) continue;
        *line = cursor->line;
        if (is_named) next_token(&value);
        if (is_named) *cursor = value;
        return true;
    }
    return false;
}

SourceLine sources_find_field(const Sources *sources, SourceLine call, const char *path) {
    SourceLine file = call;
    char *colon = strrchr(file.text, ':');
    if (!colon) return call;
    *colon = 0;
    const Source *source = source_of(sources, file.text);
    if (!source) return call;
    int line = (int)strtol(colon + 1, NULL, 10);
    Cursor cursor = {buffer_text(&source->text), 1};
    while (*cursor.at && cursor.line < line) step(&cursor);
    skip_space(&cursor);
    while (*cursor.at && *cursor.at != '{' && cursor.line == line) next_token(&cursor);
    while (*path && *cursor.at == '{' && follow(&cursor, &path, &line)) continue;
    text_format(call.text, sizeof call.text, "%s:%d", file.text, line);
    return call;
}
