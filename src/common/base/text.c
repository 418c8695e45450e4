#include "common/base/text.h"

#include "common/base/memory.h"
#include "common/base/random.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

enum { REPLACEMENT = 0xfffd };

static void drop_cut_character(char *text, size_t length) {
    size_t start = length;
    while (start > 0 && ((uint8_t)text[start - 1] & 0xc0) == 0x80) start--;
    if (start > 0 && (size_t)utf8proc_utf8class[(uint8_t)text[start - 1]] > length - start + 1)
        text[start - 1] = 0;
}

void text_format_list(char *out, size_t size, const char *format, va_list arguments) {
    int length = vsnprintf(out, size, format, arguments);
    if (length >= 0 && (size_t)length >= size) drop_cut_character(out, size - 1);
}

void text_format(char *out, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_format_list(out, size, format, arguments);
    va_end(arguments);
}

void text_copy(char *out, size_t size, const char *text) { text_format(out, size, "%s", text); }

static size_t decode(const char *bytes, size_t length, int32_t *character) {
    utf8proc_ssize_t used = utf8proc_iterate((const uint8_t *)bytes, (utf8proc_ssize_t)length, character);
    if (used > 0) return (size_t)used;
    *character = REPLACEMENT;
    return 1;
}

int32_t text_next(const char **text) {
    int32_t character = 0;
    if (**text) *text += decode(*text, strnlen(*text, 4), &character);
    return character;
}

static int32_t harmless(int32_t c) {
    if ((c >= '\t' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029) return ' ';
    bool overrides_direction = (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    return overrides_direction || utf8proc_category(c) == UTF8PROC_CATEGORY_CC ? REPLACEMENT : c;
}

void text_clean(char *out, size_t size, const char *bytes, size_t length) {
    size_t written = 0;
    for (size_t at = 0; at < length;) {
        int32_t character;
        at += decode(bytes + at, length - at, &character);
        uint8_t encoded[4];
        size_t needed = (size_t)utf8proc_encode_char(harmless(character), encoded);
        if (written + needed >= size) break;
        memcpy(out + written, encoded, needed);
        written += needed;
    }
    out[written] = 0;
}

static int lower(char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; }

/* Such text folds by case alone, which matters when thousands of names are searched at each key. */
static bool is_ascii(const char *text) {
    while (*text && (uint8_t)*text < 0x80) text++;
    return !*text;
}

void text_fold(char *out, size_t size, const char *text) {
    if (is_ascii(text)) {
        size_t length = strnlen(text, size - 1);
        for (size_t i = 0; i < length; i++) out[i] = (char)lower(text[i]);
        out[length] = 0;
        return;
    }
    uint8_t *folded = utf8proc_NFKC_Casefold((const uint8_t *)text);
    text_copy(out, size, folded ? (const char *)folded : text);
    free(folded);
}

size_t text_grapheme_end(const char *text, size_t at) {
    const char *end = text + at;
    int32_t state = 0, previous = text_next(&end);
    for (const char *next = end; *next; end = next) {
        int32_t character = text_next(&next);
        if (utf8proc_grapheme_break_stateful(previous, character, &state)) break;
        previous = character;
    }
    return (size_t)(end - text);
}

size_t text_grapheme_before(const char *text, size_t at) {
    size_t start = 0;
    for (size_t end = 0; end < at && text[end]; end = text_grapheme_end(text, end)) start = end;
    return start;
}

bool text_starts_with_letter(const char *text) {
    int32_t character = text_next(&text);
    utf8proc_category_t category = utf8proc_category(character);
    return character == '_' || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO);
}

bool text_runs_from_right(int32_t character) {
    int kind = utf8proc_get_property(character)->bidi_class;
    return kind == UTF8PROC_BIDI_CLASS_R || kind == UTF8PROC_BIDI_CLASS_AL;
}

void text_capital(char *out, int32_t character) {
    out[utf8proc_encode_char(utf8proc_toupper(character), (uint8_t *)out)] = 0;
}

static bool contains_ascii(const char *text, const char *part) {
    for (;; text++) {
        size_t same = 0;
        while (part[same] && lower(text[same]) == lower(part[same])) same++;
        if (!part[same] || !text[same]) return !part[same];
    }
}

bool text_contains_folded(const char *text, const char *part) {
    if (is_ascii(text) && is_ascii(part)) return contains_ascii(text, part);
    char *whole = (char *)utf8proc_NFKC_Casefold((const uint8_t *)text),
         *sought = (char *)utf8proc_NFKC_Casefold((const uint8_t *)part);
    bool found = whole && sought && strstr(whole, sought);
    free(whole);
    free(sought);
    return found;
}

uint64_t text_hash(const char *text) {
    uint64_t hash = 0;
    for (; *text; text++) hash = random_mix(hash + (uint8_t)*text);
    return hash;
}

/* Not strcasecmp(), which follows the locale. */
bool text_same(const char *a, const char *b) {
    while (*a && lower(*a) == lower(*b)) a++, b++;
    return *a == *b;
}

bool text_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}
