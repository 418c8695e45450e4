#include "common/protocol/sign_text.h"

#include "common/base/text.h"
#include "common/sim/edit_rules.h"

#include <string.h>

static Span without_trailing_space(Span text) {
    while (text.size && text.data[text.size - 1] && strchr(" \t\r\n", text.data[text.size - 1])) text.size--;
    return text;
}

bool sign_text_read(char out[SIGN_TEXT_SIZE], Span bytes, char separator, Error *error) {
    memset(out, 0, SIGN_TEXT_SIZE);
    size_t written = 0;
    int breaks_owed = 0;
    for (size_t start = 0, number = 1; start < bytes.size; number++, breaks_owed++) {
        const uint8_t *from = bytes.data + start, *end = memchr(from, separator, bytes.size - start);
        Span raw = {from, end ? (size_t)(end - from) : bytes.size - start};
        start += raw.size + 1;
        raw = without_trailing_space(raw);

        char clean[2 * SIGN_LINE_BYTES];
        text_clean(clean, sizeof clean, (const char *)raw.data, raw.size);
        Span line = {(const uint8_t *)clean, strlen(clean)};
        if (line.size > SIGN_LINE_BYTES)
            return FAIL(error, "line %zu is too long; a line of a sign holds %d bytes", number,
                        SIGN_LINE_BYTES);
        line = without_trailing_space(line);
        if (!line.size) continue;
        if (number > SIGN_LINES) return FAIL(error, "a sign holds %d lines", SIGN_LINES);
        for (; breaks_owed; breaks_owed--) out[written++] = '\n';
        memcpy(out + written, line.data, line.size);
        written += line.size;
    }
    return true;
}

bool sign_text_parse(char out[SIGN_TEXT_SIZE], const char *text, char separator, Error *error) {
    return sign_text_read(out, (Span){(const uint8_t *)text, strlen(text)}, separator, error);
}

bool sign_is_at_hand(const WorldView *view, Vec3 feet, BlockPos block, Error *why) {
    if (!edit_in_reach(feet, block)) return FAIL(why, "that is out of reach");
    return view_block(view, block)->shape == SHAPE_SIGN || FAIL(why, "there is no sign there");
}
