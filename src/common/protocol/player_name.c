#include "common/protocol/player_name.h"

#include "common/base/text.h"

#include <utf8proc.h>

static bool is_visible(int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    /* Symbols that are drawn as nothing, and that folding keeps, would let one name pass for another. */
    if (character == 0x2800 || character == 0xfffc || character == 0x1d159) return false;
    /* The categories from letters to symbols are numbered in a row; spaces and controls follow. */
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_SO && character != 0xfffd;
}

bool player_name_check(const char *name, Error *error) {
    int length = 0;
    const char *at = name;
    for (int32_t character; (character = text_next(&at)); length++)
        if (!is_visible(character))
            return FAIL(error, "a name must be UTF-8 text with no spaces, line breaks or control characters");
    char folded[8];
    text_fold(folded, sizeof folded, name);
    if (folded[0] && length <= PLAYER_NAME_LENGTH_MAX) return true;
    return FAIL(error, "a name must have 1 to %d characters", PLAYER_NAME_LENGTH_MAX);
}
