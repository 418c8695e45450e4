#include "common/base/clock.h"
#include "server/mods/mod_code.h"
#include "server/mods/mod_list.h"
#include "server/mods/pattern.h"
#include "server/mods/sandbox.h"
#include "support/test_items.h"
#include "support/test_mods.h"

#include <lauxlib.h>
#include <lualib.h>

#define SHORT_BUDGET 0.01
#define AMPLE_BUDGET 60

static ModContext context;
static Game game;

static bool call(const char *mod_name, const char *function) {
    Mod *mod = mod_list_named(&context.mods, mod_name);
    int top = lua_gettop(context.lua);
    lua_rawgeti(context.lua, LUA_REGISTRYINDEX, mod->globals);
    REQUIRE(lua_getfield(context.lua, -1, function) == LUA_TFUNCTION);
    lua_remove(context.lua, -2);
    bool ok = sandbox_call(&context, mod, 0, 0);
    REQUIRE(lua_gettop(context.lua) == top);
    return ok;
}

static int call_from_lua(lua_State *lua) {
    lua_pushboolean(lua, call(lua_tostring(lua, 1), lua_tostring(lua, 2)));
    return 1;
}

static int work(lua_State *lua) {
    double until = clock_thread_cpu_seconds() + lua_tonumber(lua, 1);
    while (clock_thread_cpu_seconds() < until) continue;
    return 0;
}

static int stand_aside(lua_State *lua) {
    clock_sleep(lua_tonumber(lua, 1));
    return 0;
}

/* Loads the mods `a` and `b` alone. Three more globals stand in for the game's functions. */
static void start(double budget, const char *a, const char *b) {
    test_write("mods/a/init.lua", a);
    test_write("mods/b/init.lua", b);
    ModsRequest request = {(const char *[]){"mods"}, 1, .disabled = "base", .callback_seconds = budget};
    context.request = &request;
    mod_list_find(&context, &request);
    sandbox_open(&context);
    mod_code_prepare(&context);
    lua_register(context.lua, "call", call_from_lua);
    lua_register(context.lua, "work", work);
    lua_register(context.lua, "stand_aside", stand_aside);
    for (size_t i = 0; i < context.mods.count; i++) mod_code_run(&context, context.mods.items[i]);
    if (context.problems.count) ck_abort_msg("%s", context.problems.items[0].text);
    context.request = NULL;
    context.game = &game;
}

static int count_logged(const char *part) {
    int count = 0;
    for (const char *at = test_read("test.log"); (at = strstr(at, part)); at++) count++;
    return count;
}

/* Each case is the body of a function on a line of its own. The mod must still work after it. */
static void expect_each_stopped(double budget, const char *const *bodies, size_t count, const char *cause) {
    Buffer source = {0};
    for (size_t i = 0; i < count; i++) buffer_printf(&source, "function f%zu() %s end\n", i + 1, bodies[i]);
    buffer_printf(&source, "function fine() end\n");
    start(budget, buffer_text(&source), "");
    buffer_free(&source);
    for (size_t line = 1; line <= count; line++, game.tick += 1000) {
        char function[16], expected[128];
        text_format(function, sizeof function, "f%zu", line);
        text_format(expected, sizeof expected, "mod a failed: mods/a/init.lua:%zu: %s", line, cause);
        if (call("a", function)) ck_abort_msg("it came to an end: %s", bodies[line - 1]);
        if (!count_logged(expected)) ck_abort_msg("no \"%s\" for %s", expected, bodies[line - 1]);
    }
    REQUIRE(call("a", "fine"));
}

#define LOOP "function() while true do end end"
#define CLOSING(handler) "local x <close> = setmetatable({}, { __close = " handler " }) "

TEST(a_loop_is_stopped_however_it_guards_itself) {
    static const char *const BODIES[] = {
        "while true do end",
        "::again:: goto again",
        "local function f() return f() end f()",
        "while true do pcall(" LOOP ") end",
        "pcall(" LOOP ")",
        "while true do xpcall(" LOOP ", " LOOP ") end",
        "xpcall(error, " LOOP ")",
        CLOSING(LOOP) "while true do end",
        "local function f() " CLOSING("f") CLOSING("f") "while true do end end f()",
        "coroutine.wrap(" LOOP ")()",
        "while true do coroutine.resume(coroutine.create(" LOOP ")) end",
        "coroutine.wrap(function() " CLOSING(LOOP) "while true do end end)()",
        "local c = coroutine.create(function() " CLOSING(
            LOOP) "coroutine.yield() end) coroutine.resume(c) coroutine.close(c)",
        "error(tostring(setmetatable({}, { __tostring = " LOOP " })))",
        "load(function() return ' ' end)",
        "while true do work(0.005) end",
        "local s = ('x'):rep(1 << 20) while true do local t = s .. s end",
    };
    expect_each_stopped(SHORT_BUDGET, BODIES, COUNT_OF(BODIES), "it ran for too long");
}

TEST(a_coroutine_from_the_time_of_loading_is_stopped_too) {
    start(SHORT_BUDGET,
          "resume = coroutine.wrap(function() coroutine.yield()\nwhile true do end end) resume()", "");
    REQUIRE(!call("a", "resume"));
    REQUIRE(count_logged("mods/a/init.lua:2: it ran for too long"));
}

TEST(a_search_or_a_sort_that_would_take_years_is_stopped) {
    static const char *const BODIES[] = {
        "return ('a'):rep(60):find(('a*'):rep(30) .. 'b')",
        "string.match(('a'):rep(60), ('a?'):rep(60) .. ('a'):rep(60) .. 'b')",
        "return ('a'):rep(5000):gsub('.-.-.-.-b', '')",
        "for _ in ('a'):rep(5000):gmatch('(.*)(.*)(.*)%1b') do end",
        "return ('('):rep(1000):rep(4000):find('%b()')",
        "return ('a'):rep(2000):rep(2000):find(('a'):rep(1000):rep(1000) .. 'b', 1, true)",
        "table.sort(setmetatable({}, { __len = function() return 1 << 30 end, __index = rawlen, __newindex = rawlen }))",
        "table.concat(setmetatable({}, { __index = function() return '' end }), '', 1, math.maxinteger)",
        "table.concat(setmetatable({}, { __index = table.concat }), '', 1, math.maxinteger)",
    };
    expect_each_stopped(SHORT_BUDGET, BODIES, COUNT_OF(BODIES), "it ran for too long");
}

TEST(a_call_that_could_not_be_stopped_is_refused) {
    static const char *const BODIES[] = {
        "string.rep('', math.maxinteger)",
        "string.rep('x', 1 << 40, 'y')",
        "table.move({}, 1, 1 << 60, 2)",
        "table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 0)",
        "table.remove(setmetatable({}, { __len = function() return 1 << 60 end }), 1)",
        "table.unpack({}, 1, 1 << 40)",
        "table.concat({}, '', 1, 1 << 60)",
        "string.gsub(('a'):rep(100000), '', ('%0'):rep(100000))",
        "setmetatable({}, { __gc = function() while true do end end })",
        "collectgarbage('stop')",
        "assert(load('\\27Lua', 'x', 'b'))",
        "local function f() return 1 + f() end f()",
        "local function f() string.gsub('a', 'a', f) end f()",
        "local function f() coroutine.wrap(f)() end f()",
        "error({})",
        "error('no place', 0)",
        "hewn.block { name = 'late' }",
    };
    expect_each_stopped(AMPLE_BUDGET, BODIES, COUNT_OF(BODIES), "");
    REQUIRE(count_logged("attempt to load a binary chunk") && count_logged("cannot have __gc") &&
            count_logged("stack overflow") && count_logged("works only while the mod loads"));
}

TEST(a_mod_that_fills_its_memory_is_stopped_and_the_next_has_its_own) {
    start(AMPLE_BUDGET,
          "local piece, kept = ('x'):rep(1024):rep(8192), {}\n"
          "function hoard() while true do pcall(function() kept[#kept + 1] = piece .. #kept end) end end\n"
          "function gulp() return piece:rep(1000) end\n"
          "function let_go() kept = {} end\n"
          "function churn() for i = 1, 24 do local _ = piece .. i end end",
          "function need() held = ('y'):rep(1024):rep(16384) end");
    REQUIRE(!call("a", "hoard") && count_logged("init.lua:2: it needed more than the 128 MiB"));
    REQUIRE(call("b", "need"));
    game.tick += 1000;
    REQUIRE(!call("a", "gulp") && count_logged("init.lua:3: it needed more than the 128 MiB"));
    game.tick += 1000;
    call("a", "let_go");
    game.tick += 1000;
    REQUIRE(call("a", "churn"));
}

TEST(ordinary_lua_works_under_the_guards) {
    start(
        AMPLE_BUDGET,
        "function check()\n"
        "  local line = ('word '):rep(400)\n"
        "  assert(select('#', line:match('^(%S+)%s+(%S+)%s+(%S+)%s+(%S+)%s+(.-)%s*$')) == 5)\n"
        "  assert(select(2, line:rep(50):gsub('%s*(%w+)%s*', '%1,')) == 20000)\n"
        "  assert(line:rep(500):find('d w', -10, true))\n"
        "  local list = { 3, 1, 2 } table.sort(list) table.insert(list, 1, 0) table.remove(list, 2)\n"
        "  assert(table.concat(table.move(list, 1, 3, 2), ',') == '0,0,2,3')\n"
        "  local next_one = coroutine.wrap(function(a) local _, b = xpcall(coroutine.yield, print, a + 1) return b, 9 end)\n"
        "  assert(next_one(1) == 2 and select(2, next_one(5)) == 9)\n"
        "  assert(select(2, coroutine.resume(coroutine.create(error), list)) == list)\n"
        "  assert(select(2, xpcall(error, function(e) return e .. '!' end, 'x')) == 'x!')\n"
        "  assert(select(2, pcall(function() local _ = string.rep() end)):find(\"'rep'\"))\n"
        "  assert(load('return check')() == check and load('return x', 'x', 't', { x = 1 })() == 1)\n"
        "end",
        "");
    REQUIRE(call("a", "check"));
}

TEST(a_rehearsal_finds_the_matches_that_lua_finds) {
    static const char *const PARTS[] = {"a", "b", ".", "%a", "%D",   "%(", "[ab]", "[^a-c]", "[]%d-]", "*",
                                        "+", "-", "?", "(",  ")",    "()", "%1",   "%b()",   "%f[%w]", "^",
                                        "$", "[", "%", "]",  "(a*)", "%z", "%f",   "%b",     "1",      "%2"};
    start(AMPLE_BUDGET, "", "");
    lua_State *plain = luaL_newstate();
    luaL_openlibs(plain);
    uint64_t state = 1;
    for (int round = 0; round < 50000; round++, lua_settop(plain, 0)) {
        char text[12] = "", pattern[64] = "";
        for (uint64_t i = random_mix(state++) % sizeof text; i--;)
            text[i] = "aaab1()]-"[random_mix(state++) % 9];
        for (uint64_t i = random_mix(state++) % 7; i--;)
            text_copy(pattern + strlen(pattern), 8, PARTS[random_mix(state++) % COUNT_OF(PARTS)]);
        lua_pushstring(plain, text);
        lua_getfield(plain, 1, "gsub");
        lua_pushstring(plain, text);
        lua_pushstring(plain, pattern);
        lua_pushliteral(plain, "");
        lua_Integer expected = lua_pcall(plain, 3, 2, 0) == LUA_OK ? lua_tointeger(plain, -1) : -1;
        PatternSearch search = {
            text, pattern, strlen(text), strlen(pattern), .may_anchor = true, .most_matches = 99};
        if (pattern_count_matches(context.lua, &search) != expected)
            ck_abort_msg("\"%s\" in \"%s\"", pattern, text);
    }
    lua_close(plain);
}

TEST(a_mod_reaches_neither_the_machine_nor_another_mod) {
    start(AMPLE_BUDGET,
          "shared = 1 table.insert, hewn.block, math.pi, string.upper = nil\n"
          "function string.shout(s) return s .. '!' end\n"
          "function check()\n"
          "  assert(not (io or os or debug or package or dofile or loadfile or string.dump or ('').dump))\n"
          "  assert(not pcall(function() getmetatable('').__index.upper = nil end))\n"
          "  assert(not pcall(function() getmetatable(hewn).__index = nil end))\n"
          "  assert(('a'):shout() == 'a!' and _G.shared == 1 and load('return shared')() == 1)\n"
          "end\n"
          "function seed() math.randomseed(2) end",
          "function check()\n"
          "  assert(not shared and table.insert and hewn.block and math.pi and not ('').shout)\n"
          "  assert(('a'):upper() == string.upper('a'))\n"
          "  math.randomseed(1) local first = math.random(1 << 40)\n"
          "  math.randomseed(1) call('a', 'seed') assert(math.random(1 << 40) == first)\n"
          "end");
    REQUIRE(call("a", "check") && call("b", "check"));
}

TEST(neither_a_busy_machine_nor_anothers_runaway_stops_a_callback) {
    start(0.05, "function spin() while true do end end",
          "function wait() stand_aside(0.1) for i = 1, 1000 do end end\n"
          "function set_off() assert(not call('a', 'spin') and not call('a', 'spin')) end\n"
          "function set_off_inside() coroutine.wrap(function() assert(call('b', 'wait')) end)() end");
    REQUIRE(call("b", "wait") && call("b", "set_off") && call("b", "set_off_inside"));
}

TEST(a_callback_that_keeps_running_away_is_rested_and_the_others_run) {
    start(SHORT_BUDGET,
          "runs = 0 function spin() runs = runs + 1 while true do end end\n"
          "function check() assert(runs >= 5 and runs <= 7, runs) end function fine() end",
          "");
    for (; game.tick < 10 * TICKS_PER_SECOND; game.tick++) REQUIRE(!call("a", "spin") && call("a", "fine"));
    REQUIRE(call("a", "check"));
    ck_assert_int_eq(count_logged("it ran for too long"), 1);
    ck_assert_int_eq(count_logged("keeps running away"), 1);
}

TEST(a_mod_takes_only_so_much_of_one_tick) {
    start(AMPLE_BUDGET, "function slow() work(0.13) end function fine() end", "function fine() end");
    int calls = 0;
    while (call("a", "slow")) REQUIRE(++calls <= 4);
    REQUIRE(sandbox_is_resting(&context, context.mods.items[0]) && !call("a", "fine") && call("b", "fine"));
    REQUIRE(count_logged("mod a failed: it takes more than its share"));
    game.tick += 1000;
    REQUIRE(!sandbox_is_resting(&context, context.mods.items[0]) && call("a", "fine"));
}

TEST(operators_hear_of_a_failure_and_its_repeats_are_folded) {
    TestGame test = test_game_open("world");
    Player *host = test_game_join(&test, "Ada"), *guest = test_game_join(&test, "Bo");
    host->known->record.account.role = ROLE_OPERATOR;
    start(AMPLE_BUDGET, "n = 0\nfunction fail() n = n + 1 error('try\\n' .. n) end", "");
    context.game = test.game;
    test.game->events.count = 0;
    for (int i = 0; i < 150; i++) REQUIRE(!call("a", "fail"));
    ck_assert_int_eq(test.game->events.count, 3);
    ck_assert_str_eq(test_last_sent(&test, host, MSG_CHAT)->text,
                     "mod a failed (100 times): mods/a/init.lua:2: try 100");
    REQUIRE(!test_last_sent(&test, guest, MSG_CHAT) && count_logged("mods/a/init.lua:2:") == 3);
    Buffer status = {0};
    sandbox_write_status(&context, &status);
    REQUIRE_CONTAINS(buffer_text(&status), "\"failures\":150},\"b\":{\"ms_per_tick\":0,");
    buffer_free(&status);
    test_game_close(&test);
}

TEST(a_mod_that_never_finishes_loading_is_stopped_and_the_next_is_checked) {
    test_write("mods/a/init.lua", "\nwhile true do pcall(hewn.definition, 'x') end");
    test_write("mods/b/init.lua", "hewn.blok { name = 'b' }");
    Error error;
    REQUIRE(!test_mods_load_with((ModsRequest){.disabled = "base", .load_seconds = 0.05}, &error));
    REQUIRE_CONTAINS(error.text, "mods/a/init.lua:2: it ran for too long");
    REQUIRE_CONTAINS(error.text, "\nmods/b/init.lua:1: there is no hewn.blok; did you mean \"block\"?");
}
