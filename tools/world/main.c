/* hewn-world: works on a stored world, with no server. */
#include "commands.h"

#include "common/base/json.h"
#include "common/base/parse.h"
#include "common/base/process.h"
#include "common/base/text.h"
#include "server/storage/postgres_url.h"

#include <stdio.h>
#include <string.h>

/* In the order of `--help`. */
static const WorldCommand *const COMMANDS[] = {
    /* clang-format off */
    &INFO_COMMAND,
    &GET_COMMAND,
    &CHECK_COMMAND,
    &REPAIR_COMMAND,
    &BACKUP_COMMAND,
    &RESTORE_COMMAND,
    &COPY_COMMAND,
    &PREGEN_COMMAND,
    &TRIM_COMMAND,
    &MAP_COMMAND,
    &LIST_COMMAND,
    &DROP_COMMAND,
    /* clang-format on */
};

static const Option SHARED_OPTIONS[] = {
    {"--json", "", "print the result as one JSON object"},
    {"--name", "NAME", "which world of a database; needless if it has only one"},
    {"--folder", "DIR", "with a URL: the server's own folder, for its server.ini and mods"},
    {"--mods", "DIR", "the server's folder of mods, for the land and blocks that they add"},
    {0}};

enum { OPTIONS_MAX = 64, SYNOPSIS_SIZE = 4096 };

static bool has_option(const Option *options, const char *name) {
    for (; options && options->name; options++)
        if (!strcmp(options->name, name)) return true;
    return false;
}

static void add_options(Option *all, const Option *options) {
    size_t count = 0;
    while (all[count].name) count++;
    for (; options && options->name && count + 1 < OPTIONS_MAX; options++)
        if (!has_option(all, options->name)) all[count++] = *options;
}

static void write_synopsis(char *out, size_t size) {
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        char form[64];
        text_format(form, sizeof form, "%s %s", COMMANDS[i]->name, COMMANDS[i]->syntax);
        buffer_printf(&text, "%-6s hewn-world %-20s %s\n", i ? "" : "Usage:", form, COMMANDS[i]->help);
    }
    text_format(out, size,
                "%s\nWORLD is a folder, or a URL such as postgresql://USER:PASSWORD@HOST/DATABASE.\n"
                "Whatever leaves it as it is works beside a running server.\n",
                buffer_text(&text));
    buffer_free(&text);
}

static bool holds_url(const char *text) {
    return strstr(text, "postgres://") || strstr(text, "postgresql://");
}

/* A URL in any other place would be quoted in an error, with its password. */
static void check_urls(const Args *args, const WorldCommand *command) {
    char syntax[64], *rest = syntax;
    text_copy(syntax, sizeof syntax, command->syntax);
    bool has_url = false;
    for (size_t i = 1; i < args->word_count; i++) {
        const char *role = parse_word(&rest);
        bool is_url = postgres_url_is_meant(args->words[i]), must_be = !strcmp(role, "URL");
        if (is_url ? !must_be && strcmp(role, "WORLD") != 0 : must_be)
            args_reject(args, "%s %s a database URL; usage: %s %s", role, is_url ? "cannot be" : "must be",
                        command->name, command->syntax);
        has_url |= is_url;
    }
    for (size_t i = 0; i < args->given_count; i++)
        for (int v = 0; v < parse_count_words(args->given[i].option->values); v++)
            if (holds_url(args->given[i].values[v]))
                args_reject(args, "%s does not take a database URL", args->given[i].option->name);
    if (args_has(args, "--folder") && !has_url)
        args_reject(args, "--folder is only for a world in a database");
}

static void check_texts(const Args *args) {
    static const char *const NAMES[] = {"--name", "--as", "--folder"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (!*args_text(args, NAMES[i], "none")) args_reject(args, "%s is empty", NAMES[i]);
    if (strlen(args_text(args, "--name", "")) >= PLAYER_NAME_SIZE ||
        strlen(args_text(args, "--as", "")) >= PLAYER_NAME_SIZE)
        args_reject(args, "a world's name has at most %d bytes", PLAYER_NAME_SIZE - 1);
}

static const WorldCommand *find_command(const Args *args) {
    const char *names[COUNT_OF(COMMANDS) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) names[i] = COMMANDS[i]->name;
    int index;
    Error error;
    if (!args->word_count || postgres_url_is_meant(args->words[0]))
        args_reject(args, "say what to do, such as: info WORLD");
    if (!parse_choice(args->words[0], names, &index, &error)) args_reject(args, "%s", error.text);
    const WorldCommand *command = COMMANDS[index];
    if (args->word_count != 1 + (size_t)parse_count_words(command->syntax))
        args_reject(args, "usage: %s %s", command->name, command->syntax);
    for (size_t i = 1; i < args->word_count; i++)
        if (!*args->words[i])
            args_reject(args, "an argument is empty; usage: %s %s", command->name, command->syntax);
    for (size_t i = 0; i < args->given_count; i++) {
        const char *name = args->given[i].option->name;
        if (!has_option(SHARED_OPTIONS, name) && !has_option(command->options, name))
            args_reject(args, "%s has no use for %s", command->name, name);
    }
    check_urls(args, command);
    check_texts(args);
    return command;
}

BlockPos invocation_block(const Invocation *call, const char *const *words) {
    BlockPos block;
    Error error;
    if (!block_parse(words, &block, &error)) args_reject(call->args, "%s", error.text);
    return block;
}

static bool run(const WorldCommand *command, Invocation *call, Error *error) {
    if (command->access == WORLD_UNOPENED) return command->run(call, error);
    const WorldPlace *place = &call->place;
    if (!place_find(&call->place, call->args, call->words[0], args_text(call->args, "--name", NULL),
                    command->access == WORLD_MAKE, error))
        return false;
    if (place->url && place->folder && !file_exists(place->folder))
        return FAIL(error, "--folder: there is no folder %s", place->folder);
    if (command->access == WORLD_FOUND) return command->run(call, error);
    if (command->access == WORLD_CHANGE && !place->url &&
        !file_exists(world_database_path(place->folder).text))
        return FAIL(error, "cannot open the world %s: there is no world there", place->folder);
    WorldRequest request;
    StoreMode mode = command->access == WORLD_READ ? STORE_READ : STORE_WRITE;
    if (!world_request_read(&request, place->folder, mode, call->args, error)) return false;
    /* It has the settings of the real run, but may neither migrate the world nor note what its mods give. */
    if (args_has(call->args, "--dry-run")) request.mode = STORE_READ;
    request.database = place->url;
    if (place->url) text_copy(request.settings.name, sizeof request.settings.name, place->name);
    call->world = world_folder_open(&request, error);
    if (!call->world) return false;
    bool ok = command->run(call, error);
    world_folder_close(call->world);
    return ok;
}

int main(int count, char **arguments) {
    process_init();
    char synopsis[SYNOPSIS_SIZE];
    write_synopsis(synopsis, sizeof synopsis);
    Option options[OPTIONS_MAX] = {0};
    add_options(options, SHARED_OPTIONS);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) add_options(options, COMMANDS[i]->options);
    Usage usage = {.program = "hewn-world", .synopsis = synopsis, .options = options, .takes_words = true};
    Args args;
    args_parse(&args, &usage, count, arguments);

    const WorldCommand *command = find_command(&args);
    Invocation call = {.args = &args, .words = args.words + 1, .wants_json = args_has(&args, "--json")};
    if (command->check_usage) command->check_usage(&call);
    Error error;
    bool ok = run(command, &call, &error);
    if (ok && ferror(stdout)) ok = FAIL(&error, "cannot write the result");
    if (ok) return 0;
    if (call.wants_json && !call.printed_own_json) json_print_failure(&error);
    return args_report(&args, &error);
}
