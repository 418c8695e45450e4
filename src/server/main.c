/* hewn-server: the dedicated server, and the child process behind playing alone. */
#include "common/base/log.h"
#include "common/base/process.h"
#include "common/base/text.h"
#include "common/base/world_files.h"
#include "common/protocol/query.h"
#include "server/admin/attach.h"
#include "server/admin/command_list.h"
#include "server/admin/mod_tools.h"
#include "server/admin/server.h"
#include "server/admin/standby.h"
#include "server/storage/postgres_url.h"

#include <stdio.h>
#include <string.h>

#define DATABASE_VARIABLE "HEWN_DATABASE_URL"

static void print_more_help(void) {
    settings_print_help();
    command_list_print();
}

static const Usage USAGE = {
    .program = "hewn-server",
    .synopsis =
        "Usage: hewn-server --world DIR [OPTION]...      serve a world, and make it if there is none\n"
        "       hewn-server --console DIR [COMMAND]...   give commands to the server that runs there\n"
        "       hewn-server --default-config             print a server.ini that explains every setting\n"
        "       hewn-server --check-mods DIR             report all that is wrong with some mods\n"
        "       hewn-server --new-mod NAME               write a mod to start from\n",
    .options =
        (const Option[]){
            {"--world", "DIR", "the world's folder"},
            {"--database", "URL",
             "keep the world in PostgreSQL, under its name; default $" DATABASE_VARIABLE},
            {"--seed", "N", "the seed of a new world; default random"},
            {"--bind", "ADDR", "the address to listen on; default: the setting, or 0.0.0.0"},
            {"--port", "N", "the UDP port, where 0 picks a free one; default: the setting, or 29500"},
            {"--discovery-port", "N", "with lan = on, the UDP port that hears searches; default 29499"},
            {"--config", "FILE", "a file of key = value lines"},
            {"--set", "KEY=VALUE", "one setting; may be repeated"},
            {"--mods", "DIR", "a mod, or a folder of mods, to load besides base; may be repeated"},
            {"--watch", "", "reload the mods whenever one of their files changes"},
            {"--console", "DIR",
             "run the words that follow as a command, or else each line of standard input"},
            {"--default-config", "", "print the commented server.ini that a new world gets"},
            {"--check-mods", "DIR", "check a folder of mods, or one mod; takes --mods, --config and --set"},
            {"--new-mod", "NAME", "make the folder NAME here, with a working mod in it"},
            {0}},
    .print_more_help = print_more_help,
};

/* The words after `--console DIR` are a command, whatever they look like. Returns where they start. */
static int start_of_command(int count, char *const *arguments) {
    int start = count > 2 && !strcmp(arguments[1], "--console") ? 3 : count;
    if (count > 1 && text_starts_with(arguments[1], "--console=")) start = 2;
    return start < count && text_starts_with(arguments[start], "--") ? count : start;
}

static int attach(const Args *args, char *const *words, int count) {
    const char *folder = args_text(args, "--console", "");
    if (!*folder || args->given_count > 1)
        args_reject(args, "--console takes a world's folder, and no other option");
    Buffer command = {0};
    for (int i = 0; i < count; i++) buffer_printf(&command, "%s%s", i ? " " : "", words[i]);
    if (strpbrk(buffer_text(&command), "\r\n")) args_reject(args, "a command is one line");
    Error error;
    bool ok = attach_to_console(folder, count ? buffer_text(&command) : NULL, &error);
    buffer_free(&command);
    return ok ? 0 : args_report(args, &error);
}

static int print_default_config(const Args *args) {
    Buffer text = {0};
    settings_write_example(&text);
    bool ok = fputs(buffer_text(&text), stdout) >= 0 && fflush(stdout) == 0;
    buffer_free(&text);
    return ok ? 0 : args_report(args, &(Error){"cannot write the result"});
}

static void offer_settings_file(const char *folder) {
    Path path = path_join(folder, WORLD_SETTINGS_FILE);
    if (file_exists(path.text)) return;
    Buffer text = {0};
    settings_write_example(&text);
    Error error;
    if (file_create_private(path.text, buffer_span(&text), &error))
        log_info("the settings are in %s", path.text);
    else log_warning("%s", error.text);
    buffer_free(&text);
}

/* Errors quote arguments, so a URL in the wrong place must not get that far. Nor may `ps` show one for longer
 * than it takes to copy it. The caller frees the copy, which is empty for SQLite. */
static Buffer take_database_url(int count, char **arguments) {
    Buffer url = {0};
    const char *variable = getenv(DATABASE_VARIABLE);
    buffer_printf(&url, "%s", variable ? variable : "");
    for (int i = 1; i < count; i++) {
        bool is_joined = text_starts_with(arguments[i], "--database=");
        if (is_joined || (!strcmp(arguments[i - 1], "--database") && !text_starts_with(arguments[i], "--"))) {
            char *value = arguments[i] + (is_joined ? strlen("--database=") : 0);
            buffer_truncate(&url, 0);
            buffer_printf(&url, "%s", value);
            memset(value, '*', strlen(value));
        } else if (strstr(arguments[i], "postgres://") || strstr(arguments[i], "postgresql://")) {
            args_reject(&(Args){.usage = &USAGE}, "a database's URL goes after --database, and nowhere else");
        }
    }
    return url;
}

static bool serve_from_folder(Service *service, Error *error) {
    WorldFolder *world = world_folder_open(service->request, error);
    if (!world) return false;
    offer_settings_file(service->request->folder);
    return server_run(world, service, error) == ENDING_STOPPED;
}

/* A standby with mods that do not load would be found out only when it is needed. */
static bool serve_from_database(Service *service, Error *error) {
    if (!world_request_check_mods(service->request, error) || !service_join_fleet(service, error))
        return false;
    offer_settings_file(service->request->folder);
    return standby_run(service, error);
}

static int serve(const Args *args, const char *database) {
    const char *folder = args_text(args, "--world", NULL);
    if (!folder) args_reject(args, "say which world to serve, with --world DIR");
    if (strchr(args_text(args, "--bind", ""), ':'))
        args_reject(args, "--bind takes an IPv4 address alone; give the port with --port");
    uint16_t discovery_port = (uint16_t)args_integer(args, "--discovery-port", 1, UINT16_MAX, DISCOVERY_PORT);

    Error error;
    if (*database && !postgres_url_check(database, &error)) {
        error_set(&error, "%s: %s", args_has(args, "--database") ? "--database" : DATABASE_VARIABLE,
                  error.text);
        return args_report(args, &error);
    }
    WorldRequest request;
    if (!world_request_read(&request, folder, STORE_WRITE, args, &error)) return args_report(args, &error);
    request.database = *database ? database : NULL;
    request.watches = args_has(args, "--watch");
    const Settings *settings = &request.settings;
    uint16_t port = (uint16_t)args_integer(args, "--port", 0, UINT16_MAX, settings->port);
    log_start_service((LogFormat)settings->log_format, (LogLevel)settings->log_level);
    if (settings->password_may_end_in_comment)
        log_warning("the password is all the rest of its line; put it in quotes if a comment follows it");

    Service service = {.request = &request, .discovery_port = discovery_port};
    if (!address_resolve(args_text(args, "--bind", settings->bind), port, &service.address, &error))
        return args_report(args, &error);
    bool ok = request.database ? serve_from_database(&service, &error) : serve_from_folder(&service, &error);
    service_close(&service, ok ? NULL : &error);
    return ok ? 0 : args_report(args, &error);
}

static int run(int count, char **arguments, int command_at, const char *database) {
    static const char *const JOBS[] = {"--world", "--console", "--default-config", "--check-mods",
                                       "--new-mod"};
    Args args;
    int jobs = 0;
    args_parse(&args, &USAGE, command_at, arguments);
    for (size_t i = 0; i < COUNT_OF(JOBS); i++) jobs += args_has(&args, JOBS[i]);
    if (jobs > 1)
        args_reject(&args,
                    "give only one of --world, --console, --default-config, --check-mods and --new-mod");
    if (args_has(&args, "--console")) return attach(&args, arguments + command_at, count - command_at);
    if (args_has(&args, "--default-config")) return print_default_config(&args);
    if (args_has(&args, "--check-mods")) return mod_tools_check(&args);
    if (args_has(&args, "--new-mod")) return mod_tools_create(&args);
    return serve(&args, database);
}

int main(int count, char **arguments) {
    process_init();
    int command_at = start_of_command(count, arguments);
    Buffer database = take_database_url(command_at, arguments);
    int status = run(count, arguments, command_at, buffer_text(&database));
    buffer_free(&database);
    return status;
}
