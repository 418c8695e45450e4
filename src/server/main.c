/* hewn-server: the dedicated server, and the child process behind playing alone. */
#include "common/base/process.h"
#include "common/protocol/query.h"
#include "server/admin/console.h"
#include "server/admin/mod_tools.h"
#include "server/admin/server.h"

#include <string.h>

static void print_more_help(void) {
    settings_print_help();
    console_print_help();
}

static const Usage USAGE = {
    .program = "hewn-server",
    .synopsis = "Usage: hewn-server --world DIR [OPTION]...   serve a world, and make it if there is none\n"
                "       hewn-server --check-mods DIR          report all that is wrong with some mods\n"
                "       hewn-server --new-mod NAME            write a mod to start from\n",
    .options =
        (const Option[]){
            {"--world", "DIR", "the world's folder"},
            {"--seed", "N", "the seed of a new world; default random"},
            {"--bind", "ADDR", "the address to listen on; default 0.0.0.0"},
            {"--port", "N", "the UDP port; default 29500, and 0 picks a free one"},
            {"--discovery-port", "N", "with lan = on, the UDP port that hears searches; default 29499"},
            {"--config", "FILE", "a file of key = value lines"},
            {"--set", "KEY=VALUE", "one setting; may be repeated"},
            {"--mods", "DIR", "a folder of mods to load besides base; may be repeated"},
            {"--watch", "", "reload the mods whenever one of their files changes"},
            {"--check-mods", "DIR", "check a folder of mods, or one mod; takes --mods, --config and --set"},
            {"--new-mod", "NAME", "make the folder NAME here, with a working mod in it"},
            {0}},
    .print_more_help = print_more_help,
};

int main(int count, char **arguments) {
    process_init();

    Args args;
    args_parse(&args, &USAGE, count, arguments);
    if (args_has(&args, "--world") + args_has(&args, "--check-mods") + args_has(&args, "--new-mod") > 1)
        args_reject(&args, "give only one of --world, --check-mods and --new-mod");
    if (args_has(&args, "--check-mods")) return mod_tools_check(&args);
    if (args_has(&args, "--new-mod")) return mod_tools_create(&args);

    const char *folder = args_text(&args, "--world", NULL), *bind = args_text(&args, "--bind", "0.0.0.0");
    if (!folder) args_reject(&args, "say which world to serve, with --world DIR");
    if (strchr(bind, ':'))
        args_reject(&args, "--bind takes an IPv4 address alone; give the port with --port");
    uint16_t port = (uint16_t)args_integer(&args, "--port", 0, UINT16_MAX, DEFAULT_PORT);
    uint16_t discovery_port =
        (uint16_t)args_integer(&args, "--discovery-port", 1, UINT16_MAX, DISCOVERY_PORT);

    Error error;
    Address address;
    WorldRequest request;
    if (!address_resolve(bind, port, &address, &error) ||
        !world_request_read(&request, folder, STORE_WRITE, &args, &error))
        return args_report(&args, &error);
    request.watches = args_has(&args, "--watch");
    WorldFolder *world = world_folder_open(&request, &error);
    return world && server_run(world, &request.settings, address, discovery_port, &error)
               ? 0
               : args_report(&args, &error);
}
