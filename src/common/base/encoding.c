#include "common/base/encoding.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <string.h>
#include <utf8proc.h>

enum { MARK = 0xfeff, REPLACEMENT = 0xfffd };

typedef struct WideForm {
    size_t unit_size;
    bool big_endian;
} WideForm;

/* UTF-32 comes first, because its little-endian mark starts with that of UTF-16. */
static const WideForm WIDE_FORMS[] = {{4, false}, {4, true}, {2, false}, {2, true}};

/* What Windows keeps at 0x80 to 0x9f, where Latin-1 has control characters. */
static const char WINDOWS_EXTRAS[] = "€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";

static uint32_t read_unit(Reader *reader, const WideForm *form) {
    uint32_t unit = (uint32_t)reader_get(reader, form->unit_size);
    return form->big_endian ? __builtin_bswap32(unit) >> (32 - 8 * form->unit_size) : unit;
}

static int32_t read_character(Reader *reader, const WideForm *form) {
    uint32_t unit = read_unit(reader, form);
    if (form->unit_size == 2 && (unit & 0xfc00) == 0xd800)
        unit = 0x10000 + ((unit & 0x3ff) << 10) + (read_unit(reader, form) & 0x3ff);
    return utf8proc_codepoint_valid((int32_t)unit) ? (int32_t)unit : REPLACEMENT;
}

static void append_character(Buffer *text, int32_t character) {
    uint8_t encoded[4];
    buffer_append(text, encoded, (size_t)utf8proc_encode_char(character, encoded));
}

static const WideForm *marked_form(Span bytes) {
    for (size_t i = 0; i < COUNT_OF(WIDE_FORMS); i++)
        if (read_unit(&(Reader){.rest = bytes}, &WIDE_FORMS[i]) == MARK) return &WIDE_FORMS[i];
    return NULL;
}

/* Counts the ASCII characters that the bytes hold in this form, or gives 0 if they are no text in it. */
static size_t count_ascii(Span bytes, const WideForm *form) {
    size_t count = 0;
    for (Reader reader = {.rest = bytes}; reader.rest.size;) {
        int32_t character = read_character(&reader, form);
        if (reader.failed || character < '\t' || character == REPLACEMENT) return 0;
        count += character < 0x80;
    }
    return count;
}

static const WideForm *likeliest_form(Span bytes) {
    const WideForm *best = NULL;
    /* A stray zero in a narrow file must not turn it into ideographs. */
    size_t most = MAX(bytes.size / 16, 1);
    for (size_t i = 0; i < COUNT_OF(WIDE_FORMS); i++) {
        size_t count = count_ascii(bytes, &WIDE_FORMS[i]);
        if (count <= most) continue;
        most = count;
        best = &WIDE_FORMS[i];
    }
    return best;
}

static void convert_wide(Buffer *file, const WideForm *form) {
    Buffer utf8 = {0};
    for (Reader reader = {.rest = buffer_span(file)}; reader.rest.size >= form->unit_size;)
        append_character(&utf8, read_character(&reader, form));
    buffer_free(file);
    *file = utf8;
}

static int32_t legacy_character(uint8_t byte) {
    int32_t character = byte;
    const char *extras = WINDOWS_EXTRAS;
    for (int skipped = 0x80; byte < 0xa0 && skipped <= byte; skipped++) character = text_next(&extras);
    return character;
}

static void convert_legacy_bytes(Buffer *file) {
    Buffer utf8 = {0};
    for (size_t at = 0; at < file->size;) {
        int32_t character;
        utf8proc_ssize_t used =
            utf8proc_iterate(file->data + at, (utf8proc_ssize_t)(file->size - at), &character);
        append_character(&utf8, used > 0 ? character : legacy_character(file->data[at]));
        at += (size_t)MAX(used, 1);
    }
    buffer_free(file);
    *file = utf8;
}

bool encoding_has_wide_mark(Span bytes) { return marked_form(bytes) != NULL; }

void encoding_obey_mark(Buffer *file) {
    const WideForm *form = marked_form(buffer_span(file));
    if (form) convert_wide(file, form);
    if (!text_starts_with(buffer_text(file), "\ufeff")) return;
    mem_remove(file->data, &file->size, 0, strlen("\ufeff"), 1);
    buffer_truncate(file, file->size);
}

void encoding_to_utf8(Buffer *file) {
    encoding_obey_mark(file);
    const WideForm *form = strlen(buffer_text(file)) < file->size ? likeliest_form(buffer_span(file)) : NULL;
    if (form) convert_wide(file, form);
    else convert_legacy_bytes(file);
}
