/** @file
 *  Lua matches a pattern in C, where nothing can stop it, and a pattern that backtracks can take years. No
 *  bound on lengths tells those from the ordinary ones. So a search that might be long is first rehearsed
 * here, with the same steps and under the sandbox's clock. The result still comes from Lua.
 */
#pragma once

#include <lua.h>
#include <stdbool.h>

typedef struct PatternSearch {
    const char *text, *pattern;
    size_t text_length, pattern_length;
    size_t start;
    bool is_plain, may_anchor;
    lua_Integer most_matches;
    size_t replacement_length;
} PatternSearch;

/** True if `string.find` takes the pattern as plain text. */
bool pattern_is_plain(const char *pattern, size_t length);

/** Returns if Lua can be left to do the search, and else stops the running call. */
void pattern_rehearse(lua_State *lua, const PatternSearch *search);

/** Rehearses however short the search is. Returns the number of matches, or -1 if Lua will reject it. */
lua_Integer pattern_count_matches(lua_State *lua, const PatternSearch *search);
