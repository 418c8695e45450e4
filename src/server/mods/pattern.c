#include "server/mods/pattern.h"

#include "server/mods/sandbox.h"

#include <ctype.h>
#include <lauxlib.h>
#include <string.h>

/* The first two are Lua's own limits. */
enum { CAPTURES_MAX = 32, DEPTH_MAX = 200, STEPS_A_CHECK = 1 << 14, SHORT_SEARCH_STEPS = 1 << 20 };
enum { CAPTURE_OPEN = -1, CAPTURE_POSITION = -2 };

typedef struct Capture {
    const char *start;
    ptrdiff_t length;
} Capture;

typedef struct Matcher {
    lua_State *lua;
    const char *text, *text_end, *pattern_end;
    Capture captures[CAPTURES_MAX];
    int capture_count, depth;
    size_t steps;
    bool is_malformed; /**< Lua raises an error at this point, so the rehearsal is over. */
} Matcher;

static void spend(Matcher *matcher, size_t steps) {
    matcher->steps += steps;
    if (matcher->steps < STEPS_A_CHECK) return;
    matcher->steps = 0;
    sandbox_check(matcher->lua);
}

/* Returns a match, since that ends all backtracking. */
static const char *give_up(Matcher *matcher) {
    matcher->is_malformed = true;
    return matcher->text_end;
}

static bool is_in_class(int letter, int class) {
    static int (*const TESTS[26])(int) = {['a' - 'a'] = isalpha, ['c' - 'a'] = iscntrl, ['d' - 'a'] = isdigit,
                                          ['g' - 'a'] = isgraph, ['l' - 'a'] = islower, ['p' - 'a'] = ispunct,
                                          ['s' - 'a'] = isspace, ['u' - 'a'] = isupper, ['w' - 'a'] = isalnum,
                                          ['x' - 'a'] = isxdigit};
    int index = (class | ' ') - 'a';
    if (index == 'z' - 'a') return (letter == 0) == (class >= 'a');
    if (index < 0 || index >= 26 || !TESTS[index]) return letter == class;
    return (TESTS[index](letter) != 0) == (class >= 'a');
}

/* `item` is one letter, a class or a set, and `end` lies after it. */
static bool accepts(const char *item, const char *end, int letter) {
    const uint8_t *at = (const uint8_t *)item, *close = (const uint8_t *)end - 1;
    if (*at == '%') return is_in_class(letter, at[1]);
    if (*at != '[') return *at == '.' || *at == letter;
    bool is_negated = at[1] == '^';
    for (at += 1 + is_negated; at < close; at++) {
        bool is_range = *at != '%' && at + 2 < close && at[1] == '-';
        bool holds =
            *at == '%' ? is_in_class(letter, at[1]) : letter >= *at && letter <= at[is_range ? 2 : 0];
        if (holds) return !is_negated;
        at += is_range ? 2 : *at == '%';
    }
    return is_negated;
}

/* Returns NULL for an item that the pattern's end cuts short. */
static const char *item_end(const Matcher *matcher, const char *item) {
    const char *at = item + 1, *limit = matcher->pattern_end;
    if (*item == '%') return at < limit ? at + 1 : NULL;
    if (*item != '[') return at;
    at += at < limit && *at == '^';
    const char *first = at;
    while (at < limit && (at == first || *at != ']')) at += *at == '%' && at + 1 < limit ? 2 : 1;
    return at < limit ? at + 1 : NULL;
}

static bool takes(Matcher *matcher, const char *at, const char *item, const char *end) {
    spend(matcher, (size_t)(end - item));
    return at < matcher->text_end && accepts(item, end, (uint8_t)*at);
}

/* NOLINTBEGIN(misc-no-recursion): bounded by DEPTH_MAX. */
static const char *match(Matcher *matcher, const char *at, const char *item);

static const char *open_capture(Matcher *matcher, const char *at, const char *item) {
    if (matcher->capture_count == CAPTURES_MAX) return give_up(matcher);
    bool is_position = item[1] == ')';
    matcher->captures[matcher->capture_count++] =
        (Capture){at, is_position ? CAPTURE_POSITION : CAPTURE_OPEN};
    const char *end = match(matcher, at, item + 1 + is_position);
    if (!end) matcher->capture_count--;
    return end;
}

static const char *close_capture(Matcher *matcher, const char *at, const char *item) {
    for (int i = matcher->capture_count; i--;) {
        Capture *capture = &matcher->captures[i];
        if (capture->length != CAPTURE_OPEN) continue;
        capture->length = at - capture->start;
        const char *end = match(matcher, at, item + 1);
        if (!end) capture->length = CAPTURE_OPEN;
        return end;
    }
    return give_up(matcher);
}

static const char *match_shortest(Matcher *matcher, const char *at, const char *item, const char *end) {
    for (;; at++) {
        const char *found = match(matcher, at, end + 1);
        if (found || !takes(matcher, at, item, end)) return found;
    }
}

static const char *match_longest(Matcher *matcher, const char *least, const char *item, const char *end) {
    const char *at = least;
    while (takes(matcher, at, item, end)) at++;
    for (;; at--) {
        const char *found = match(matcher, at, end + 1);
        if (found || at == least) return found;
    }
}

static const char *skip_balanced(Matcher *matcher, const char *at, char open, char close) {
    if (at == matcher->text_end || *at != open) return NULL;
    for (size_t depth = 1; ++at < matcher->text_end; spend(matcher, 1)) {
        if (*at != close) depth += *at == open;
        else if (!--depth) return at + 1;
    }
    return NULL;
}

/* Matches `%b`, `%f` or `%1`, and steps `*item` past it. */
static const char *match_special(Matcher *matcher, const char *at, const char **item) {
    const char *rest = *item + 2;
    if (rest[-1] == 'b') {
        if (matcher->pattern_end - rest < 2) return give_up(matcher);
        *item = rest + 2;
        return skip_balanced(matcher, at, rest[0], rest[1]);
    }
    if (rest[-1] == 'f') {
        *item = *rest == '[' ? item_end(matcher, rest) : NULL;
        if (!*item) return give_up(matcher);
        spend(matcher, (size_t)(*item - rest));
        int before = at > matcher->text ? (uint8_t)at[-1] : 0;
        return !accepts(rest, *item, before) && accepts(rest, *item, (uint8_t)*at) ? at : NULL;
    }
    int index = rest[-1] - '1';
    if (index < 0 || index >= matcher->capture_count || matcher->captures[index].length == CAPTURE_OPEN)
        return give_up(matcher);
    Capture capture = matcher->captures[index];
    if (capture.length < 0 || capture.length > matcher->text_end - at) return NULL;
    spend(matcher, (size_t)capture.length);
    *item = rest;
    return memcmp(capture.start, at, (size_t)capture.length) ? NULL : at + capture.length;
}

/* Lua's strings end with a 0, so one byte past the text or the pattern can be read. */
static const char *match_items(Matcher *matcher, const char *at, const char *item) {
    while (at && !matcher->is_malformed && item < matcher->pattern_end) {
        if (*item == '(') return open_capture(matcher, at, item);
        if (*item == ')') return close_capture(matcher, at, item);
        if (*item == '$' && item + 1 == matcher->pattern_end) return at == matcher->text_end ? at : NULL;
        if (*item == '%' && item[1] && strchr("bf0123456789", item[1])) {
            at = match_special(matcher, at, &item);
            continue;
        }
        const char *end = item_end(matcher, item), *found;
        if (!end) return give_up(matcher);
        bool is_optional = *end == '*' || *end == '-' || *end == '?';
        if (!takes(matcher, at, item, end)) at = is_optional ? at : NULL;
        else if (*end == '-') return match_shortest(matcher, at, item, end);
        else if (*end == '*' || *end == '+') return match_longest(matcher, at + (*end == '+'), item, end);
        else if (*end != '?') at++;
        else if ((found = match(matcher, at + 1, end + 1))) return found;
        item = end + is_optional;
    }
    return at;
}

static const char *match(Matcher *matcher, const char *at, const char *item) {
    if (matcher->depth > DEPTH_MAX) return give_up(matcher);
    spend(matcher, 1);
    matcher->depth++;
    const char *end = match_items(matcher, at, item);
    matcher->depth--;
    return end;
}
/* NOLINTEND(misc-no-recursion) */

static bool find_plain(Matcher *matcher, const PatternSearch *search) {
    size_t length = search->pattern_length;
    for (const char *at = search->text + search->start; (size_t)(matcher->text_end - at) >= length; at++) {
        if (length && *at != *search->pattern) continue;
        if (!memcmp(at, search->pattern, length)) return true;
        spend(matcher, length);
    }
    return false;
}

lua_Integer pattern_count_matches(lua_State *lua, const PatternSearch *search) {
    if (search->start > search->text_length) return 0;
    Matcher matcher = {.lua = lua,
                       .text = search->text,
                       .text_end = search->text + search->text_length,
                       .pattern_end = search->pattern + search->pattern_length};
    if (search->is_plain) return find_plain(&matcher, search);
    bool is_anchored = search->may_anchor && *search->pattern == '^';
    const char *at = search->text + search->start, *last_end = NULL;
    lua_Integer count = 0;
    while (count < search->most_matches) {
        matcher.capture_count = 0;
        const char *end = match(&matcher, at, search->pattern + is_anchored);
        if (matcher.is_malformed) return -1;
        if (end && end != last_end) {
            count++;
            at = last_end = end;
        } else if (at++ == matcher.text_end) {
            break;
        }
        if (is_anchored) break;
    }
    return count;
}

bool pattern_is_plain(const char *pattern, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (pattern[i] && strchr("^$*+?.([%-", pattern[i])) return false;
    return true;
}

/* More than the search can take: each repetition may try every length, at every start. */
static double most_steps(const PatternSearch *search) {
    double places = (double)search->text_length + 1;
    double steps = places * (double)(search->pattern_length + search->replacement_length + 1);
    for (size_t i = 0; !search->is_plain && i < search->pattern_length && steps <= SHORT_SEARCH_STEPS; i++) {
        const char *at = search->pattern + i;
        if (*at == '?') steps *= 2;
        if (*at == '*' || *at == '+' || *at == '-' ||
            (*at == '%' && (at[1] == 'b' || isdigit((uint8_t)at[1]))))
            steps *= places;
    }
    return steps;
}

void pattern_rehearse(lua_State *lua, const PatternSearch *search) {
    if (most_steps(search) <= SHORT_SEARCH_STEPS) return;
    double replaced = (double)pattern_count_matches(lua, search) * (double)search->replacement_length;
    if (replaced > SANDBOX_MEMORY_MIB << 20) luaL_error(lua, "string.gsub would need too much memory");
}
