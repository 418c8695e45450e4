/* hewn-world: works on a world's files, with no server. */
#include "commands.h"

#include "common/base/json.h"
#include "common/base/parse.h"
#include "common/base/process.h"

#include <stdio.h>

static const Usage USAGE = {
    .program = "hewn-world",
    .synopsis =
        "Usage: hewn-world info WORLD                         describe a world\n"
        "       hewn-world check WORLD                        read everything, and name what is damaged\n"
        "       hewn-world get WORLD X Y Z                    name a block\n"
        "       hewn-world pregen WORLD --box X Y Z X Y Z     generate land ahead of play\n\n"
        "WORLD is a folder. All but pregen work beside a running server.\n",
    .options = (const Option[]){{"--json", "", "print the result as one JSON object"},
                                {"--box", "X Y Z X Y Z", "pregen: two opposite corners, in blocks"},
                                {"--seed", "N", "pregen: the seed, if the world is new"},
                                {"--set", "KEY=VALUE", "pregen: a server setting, such as generator=flat"},
                                {"--mods", "DIR", "the server's folder of mods, for the land that they add"},
                                {0}},
    .takes_words = true,
};

enum { INFO, CHECK, GET, PREGEN };

static BlockPos read_block(const Args *args, const char *const *words) {
    BlockPos block;
    Error error;
    if (!block_parse(words, &block, &error)) args_reject(args, "%s", error.text);
    return block;
}

static int report(const Args *args, const Error *error) {
    if (args_has(args, "--json")) json_print_failure(error);
    return args_report(args, error);
}

int main(int count, char **arguments) {
    static const char *const COMMANDS[] = {
        [INFO] = "info", [CHECK] = "check", [GET] = "get", [PREGEN] = "pregen", NULL};
    process_init();
    Args args;
    args_parse(&args, &USAGE, count, arguments);
    Error error;
    int command;
    if (!args.word_count) args_reject(&args, "say what to do: info, check, get or pregen");
    if (!parse_choice(args.words[0], COMMANDS, &command, &error)) args_reject(&args, "%s", error.text);
    if (args.word_count != (command == GET ? 5U : 2U))
        args_reject(&args, "usage: %s WORLD%s", COMMANDS[command], command == GET ? " X Y Z" : "");
    const char *const *corners = args_values(&args, "--box");
    if ((command == PREGEN) != (corners != NULL))
        args_reject(&args, "pregen, and no other command, needs --box X Y Z X Y Z");
    BlockPos block = command == GET ? read_block(&args, args.words + 2) : (BlockPos){0};
    BlockBox box =
        corners ? box_between(read_block(&args, corners), read_block(&args, corners + 3)) : (BlockBox){0};

    WorldRequest request;
    if (!world_request_read(&request, args.words[1], command == PREGEN ? STORE_WRITE : STORE_READ, &args,
                            &error))
        return report(&args, &error);
    WorldFolder *world = world_folder_open(&request, &error);
    if (!world) return report(&args, &error);
    bool ok;
    switch (command) {
    case INFO: ok = world_info(world, &args, &error); break;
    case CHECK: ok = world_check(world, &args, &error); break;
    case GET: ok = world_get(world, &args, block, &error); break;
    default: ok = world_pregen(world, &args, box_chunks(box), &error);
    }
    world_folder_close(world);
    if (ok && ferror(stdout)) ok = FAIL(&error, "cannot write the result");
    if (ok) return 0;
    /* check has printed its own verdict. */
    return command == CHECK ? args_report(&args, &error) : report(&args, &error);
}
