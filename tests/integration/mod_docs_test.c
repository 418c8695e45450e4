/* Holds the tutorial, the reference and the editors' definitions to what the server does. */
#include "common/base/json.h"
#include "support/programs.h"

#include <glob.h>
#include <regex.h>
#include <stdio.h>
#include <unistd.h>

#define RELOADED "The mods were reloaded"

typedef ARRAY(char *) Texts;

/** Adds the first group of each match. `^` and `$` match at lines. */
static void collect(Texts *found, const char *text, const char *pattern) {
    regex_t regex;
    regmatch_t groups[2];
    REQUIRE(!regcomp(&regex, pattern, REG_EXTENDED | REG_NEWLINE));
    for (int flags = 0; !regexec(&regex, text, COUNT_OF(groups), groups, flags);
         text += groups[0].rm_eo, flags = REG_NOTBOL) {
        regmatch_t group = groups[1];
        ARRAY_PUSH(*found, strndup(text + group.rm_so, (size_t)(group.rm_eo - group.rm_so)));
    }
    regfree(&regex);
}

static void texts_free(Texts *texts) {
    for (size_t i = 0; i < texts->count; i++) free(texts->items[i]);
    free(texts->items);
}

static Texts matches(const char *text, const char *pattern) {
    Texts found = {0};
    collect(&found, text, pattern);
    ck_assert_msg(found.count, "nothing matches %s", pattern);
    return found;
}

static const char *read_asset(const char *name) { return test_read(path_of_asset(name).text); }

/** The fenced blocks of a page, each with its language as its first line. */
static Texts samples_of(const char *page) {
    Texts samples = {0};
    for (const char *start = read_asset(page), *end; (start = strstr(start, "\n```")); start = end + 4) {
        start += 4;
        REQUIRE((end = strstr(start, "\n```")));
        ARRAY_PUSH(samples, strndup(start, (size_t)(end + 1 - start)));
    }
    return samples;
}

/** Someone who follows the tutorial from its top, and skips nothing. */
typedef struct Pupil {
    Texts samples;
    size_t next;
    Buffer init_lua;
    Host server;
    Child bot;
} Pupil;

static char *next_sample(Pupil *pupil, const char *language) {
    REQUIRE(pupil->next < pupil->samples.count);
    char *sample = pupil->samples.items[pupil->next++];
    ck_assert_msg(text_starts_with(sample, language), "expected %s, not %s", language, sample);
    return strchr(sample, '\n') + 1;
}

static const char *run_in_shell(const char *commands) { return expect_exit(0, "/sh", ARGS("-ec", commands)); }

/** The last line starts the game. A server with its options and a bot stand in for the window. */
static void start_playing(Pupil *pupil) {
    char *commands = next_sample(pupil, "sh"), *game = strstr(commands, "build/bin/hewn "), *rest;
    REQUIRE(game);
    const char *options[32] = {"--watch", FLAT, "--set", "mobs=off"};
    size_t count = 5;
    *game = 0;
    strtok_r(game + 1, " ", &rest);
    while ((options[count] = strtok_r(NULL, " \n", &rest))) REQUIRE(++count < COUNT_OF(options));
    run_in_shell(commands);
    pupil->server = start_server(options);
    pupil->bot = join(&pupil->server, "Ada");
    CONSOLE_OK(&pupil->server, "op Ada");
}

static void save_next_sample(Pupil *pupil) {
    buffer_printf(&pupil->init_lua, "%s", next_sample(pupil, "lua"));
    /* In one step, so that there is just one reload to wait for. */
    test_write("draft.lua", buffer_text(&pupil->init_lua));
    REQUIRE(!rename("draft.lua", "my_mods/gems/init.lua"));
}

static void add_next_sample(Pupil *pupil) {
    save_next_sample(pupil);
    await_chat(&pupil->bot, RELOADED);
    MUST(&pupil->bot, "wait");
}

static void await_line(Child *bot, char *line) {
    Buffer json = {0};
    line[strcspn(line, "\n")] = 0;
    json_string(&json, NULL, line);
    await_chat(bot, buffer_text(&json) + strlen("\""));
    buffer_free(&json);
}

TEST(the_tutorial_does_what_it_says) {
    REQUIRE(!symlink(path_of_asset("docs").text, "docs") && !symlink(path_of_program("..").text, "build"));
    Pupil pupil = {.samples = samples_of("docs/modding.md")};
    Child *ada = &pupil.bot;
    start_playing(&pupil);
    REQUIRE_CONTAINS(ask(ada, "place 2 0 0 gems:ruby"), "\"ok\":false");
    run_in_shell(next_sample(&pupil, "sh"));
    await_chat(ada, RELOADED);
    MUST(ada, "place 2 0 0 gems:ruby");
    REQUIRE_CONTAINS(ask(ada, "get 2 1 0"), ",0,0,0]");

    add_next_sample(&pupil);
    MUST(ada, "say /time 22:00");
    REQUIRE_CONTAINS(ask(ada, "get 2 1 0"), ",14,1,1]");

    add_next_sample(&pupil);
    MUST(ada, "place -2 0 0 gems:ruby");
    ck_assert_str_eq(block_seen(ada, -2, 1, 0), "base:red_glass");
    MUST(ada, "dig -2 0 0");
    REQUIRE_CONTAINS(ask(ada, "place -2 0 0 gems:ruby"), "A ruby needs room above it");

    add_next_sample(&pupil);
    CONSOLE_OK(&pupil.server, "mode Ada survival");
    CONSOLE_OK(&pupil.server, "give Ada gems:ruby 3");
    CONSOLE_OK(&pupil.server, "give Ada base:birch_planks");
    MUST(ada, "wait");
    MUST(ada, "craft gems:ruby_sword");
    ck_assert_int_eq(count_in(ask(ada, "bag"), "", "gems:ruby_sword"), 1);

    add_next_sample(&pupil);
    REQUIRE_CONTAINS(ask(ada, "say /home"), "place a ruby first");
    MUST(ada, "place 0 0 -3 gems:ruby");

    size_t sound_size = pupil.init_lua.size;
    save_next_sample(&pupil);
    await_line(ada, next_sample(&pupil, "text"));
    MUST(ada, "say /home");
    leave(ada);
    stop(&pupil.server.child);

    buffer_truncate(&pupil.init_lua, sound_size);
    test_write("my_mods/gems/init.lua", buffer_text(&pupil.init_lua));
    REQUIRE_CONTAINS(run_in_shell(next_sample(&pupil, "sh")), "gems: 1 block, 1 item, 1 recipe, 1 ore");
    ck_assert_uint_eq(pupil.next, pupil.samples.count);
    pupil.server = start_server(ARGS("--world", "my_world", "--mods", "my_mods"));
    *ada = join(&pupil.server, "Ada");
    CONSOLE_OK(&pupil.server, "tp Ada 9 0 9");
    MUST(ada, "say /home");
    MUST(ada, "wait");
    const char *pos = ask(ada, "pos");
    REQUIRE(json_value(pos, "$.x") == 0.5 && json_value(pos, "$.y") == 2 && json_value(pos, "$.z") == -2.5);
    MUST(ada, "item castles:sample");
    leave(ada);
    stop(&pupil.server.child);
    buffer_free(&pupil.init_lua);
    texts_free(&pupil.samples);
}

TEST(every_sample_of_the_reference_loads) {
    Texts samples = samples_of("docs/mod-reference.md");
    REQUIRE(samples.count);
    for (size_t i = 0; i < samples.count; i++) {
        ck_assert_msg(text_starts_with(samples.items[i], "lua\n"), "not Lua: %s", samples.items[i]);
        char path[64];
        text_format(path, sizeof path, "mods/sample_%zu/init.lua", i + 1);
        test_write(path, samples.items[i] + strlen("lua\n"));
    }
    const char *report = expect_exit(0, "hewn-server", ARGS("--check-mods", "mods"));
    ck_assert_msg(!strstr(report, "warning"), "%.1000s", report);
    texts_free(&samples);
}

static void require_all_in(const Texts *names, const char *source, const Texts *others, const char *target) {
    for (size_t i = 0; i < names->count; i++) {
        size_t j = 0;
        while (j < others->count && strcmp(names->items[i], others->items[j]) != 0) j++;
        ck_assert_msg(j < others->count, "\"%s\" is in %s, but not in %s", names->items[i], source, target);
    }
}

/** Requires that what a pattern finds in a text is just what the server has. */
static void require_same(const Texts *live, const char *text, const char *pattern, const char *source) {
    Texts written = matches(text, pattern);
    require_all_in(live, "the server", &written, source);
    require_all_in(&written, source, live, "the server");
    texts_free(&written);
}

static const char *output_of_mod(int status, const char *code) {
    test_write("mods/probe/init.lua", code);
    return expect_exit(status, "hewn-server", ARGS("--check-mods", "mods"));
}

TEST(the_reference_and_the_definitions_have_every_function_and_no_other) {
    Texts live =
        matches(output_of_mod(0, "for name in pairs(hewn) do print('<' .. name .. '>') end"), "<([a-z_]+)>");
    require_same(&live, read_asset("docs/mod-reference.md"), "`hewn\\.([a-z_]+)[`( ]", "the reference");
    require_same(&live, read_asset("mods/hewn.d.lua"), "^function hewn\\.([a-z_]+)", "hewn.d.lua");
    texts_free(&live);
}

TEST(the_reference_and_the_definitions_have_every_event_and_no_other) {
    Texts list = matches(output_of_mod(1, "hewn.on('?', print)"), "is not one of (.*)"),
          live = matches(list.items[0], "([a-z_]+)");
    Texts alias = matches(read_asset("mods/hewn.d.lua"), "@alias hewn.EventName((\n---\\|.*)+)");
    require_same(&live, alias.items[0], "\"([a-z_]+)\"", "hewn.d.lua");

    const char *table = strstr(read_asset("docs/mod-reference.md"), "| event | when |");
    REQUIRE(table);
    Buffer first_column = {0};
    for (const char *row = table; *row == '|'; row = strchr(row, '\n') + 1)
        buffer_append(&first_column, row, 1 + strcspn(row + 1, "|"));
    require_same(&live, buffer_text(&first_column), "`([a-z_]+)`", "the reference");
    buffer_free(&first_column);
    texts_free(&alias);
    texts_free(&live);
    texts_free(&list);
}

/* A running server does not list fields, so they are read from its source, where they are in arrays called
 * KNOWN and in macros called *_FIELDS. */
TEST(the_reference_and_the_definitions_have_every_field) {
    glob_t files;
    REQUIRE(!glob(path_of_asset("src/server/mods/*.[ch]").text, 0, NULL, &files));
    Texts lists = {0}, known = {0}, quoted = {0};
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *source = test_read(files.gl_pathv[i]);
        collect(&lists, source, "KNOWN\\[\\] = \\{(([^}]|\n)*)\\}");
        collect(&lists, source, "^#define [A-Z_]+_FIELDS((.*\\\\\n)*.*)");
        collect(&quoted, source, "\"([a-z_]+)\"");
    }
    for (size_t i = 0; i < lists.count; i++) collect(&known, lists.items[i], "\"([a-z_]+)\"");
    REQUIRE(known.count > 100);

    const char *definitions = read_asset("mods/hewn.d.lua");
    Texts defined = matches(definitions, "@field ([a-z_]+)");
    require_all_in(&known, "the server", &defined, "hewn.d.lua");
    require_all_in(&defined, "hewn.d.lua", &quoted, "the server");
    Texts spans = matches(read_asset("docs/mod-reference.md"), "`([^`]+)`"), described = {0};
    for (size_t i = 0; i < spans.count; i++) collect(&described, spans.items[i], "([a-z_]+)");
    require_all_in(&defined, "hewn.d.lua", &described, "the reference");

    Texts *const all[] = {&lists, &known, &quoted, &defined, &spans, &described};
    for (size_t i = 0; i < COUNT_OF(all); i++) texts_free(all[i]);
    globfree(&files);
}
